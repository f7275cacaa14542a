"""Reading an answer as it is handed in: each number, and the unit of its last digit."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Sequence
from math import log10
from typing import Any, NamedTuple

from ...linalg.checks import cells_and_width, is_sequence
from ...linalg.matrix import is_table
from ...model.given import ROUNDED_FROM
from ...render.document import LEVELED
from ..lesson.pasted import cells_of
from ..lesson.question import require_size, typed_number
from .sheet import Row, StepFunction

UNDER = 0.999999  # no rounding moves a number by a whole unit, so 7.6 is not right for 7.5
# A few words and then =, ≈ or a colon: "λ₁ =", "Cov(x, y) ≈", "first share:".
LABEL = r"(?<![^\s,;(\[])([\\$]*[^\W\d][^\s,;=≈:()]*(?:\([^()]*\))?(?: \w+){0,3}) *[=≈:]"
BRACKETED = r"[(\[](?:[^][()]|[(\[][^][()]*[])])*[])]"  # up to two deep
BEFORE_A_SIGN = rf"(?<![^,;\n(\[=≈])(?:[^][(),;\n=≈]|{BRACKETED})*[=≈]"  # and that sign


class Cell(NamedTuple):
    row: int  # where it was typed, counting from 0
    column: int
    text: str
    value: float
    unit: float  # of its last digit; 0 if it is exact


Grid = Sequence[Sequence[Cell]]


class Answer(NamedTuple):
    step: StepFunction
    cells: Sequence[Cell]  # row after row
    shape: tuple[int, int]
    labels: Sequence[str] = ()
    is_transposed: bool = False  # whether its columns are read as rows

    def orientations(self) -> list[Answer]:
        """As it was typed, and with its samples or vectors taken for columns."""
        return [self, self._replace(is_transposed=True)]

    def as_table(self, height: int, width: int) -> Grid | None:
        """Its cells as a table of this shape, if they make one. A list is cut into rows."""
        if self.is_flat:
            has_shape = len(self.cells) == height * width
            if self.is_transposed and 1 in (height, width):
                return None  # a list is the same either way
        else:
            has_shape = self.shape == ((width, height) if self.is_transposed else (height, width))
        if not has_shape:
            return None
        if self.is_transposed:
            return [self.cells[i::height] for i in range(height)]
        return [self.cells[i * width : (i + 1) * width] for i in range(height)]

    @property
    def is_flat(self) -> bool:
        """Whether it is just a list: one row, or one column."""
        return 1 in self.shape

    @property
    def decimals(self) -> int | None:
        """The most that any of its numbers has. None if all are exact."""
        units = [cell.unit for cell in self.cells if cell.unit]
        return round(-log10(min(units))) if units else None

    @property
    def numbers(self) -> list[int]:
        """Those in its labels, such as the 2 of "v₂" or "PC2". None count unless all have one."""
        found = [re.search(r"\d{1,2}", label.translate(LEVELED)) for label in self.labels]
        return [int(digits[0]) for digits in found if digits] if all(found) else []


def values(cells: Sequence[Cell]) -> Row:
    return tuple([cell.value for cell in cells])


def name_of(step: StepFunction) -> str:
    return step.__name__.replace("_", "-")


def read_numbers(given: Any, step: StepFunction) -> Answer:
    """A number, a list or a table, or any of those as text."""
    if not isinstance(given, str):
        return read_table(given, step)
    labels, texts = labels_and_texts(given)
    return read_table(cells_of("\n".join(texts)), step, labels)


def labels_and_texts(text: str) -> tuple[list[str], list[str]]:
    """The labels, and the texts around them. Of a chain such as 6/7 ≈ 0.857, the end counts.

    >>> labels_and_texts("λ1=36, λ2=49/2=24.5")
    (['λ1', 'λ2'], ['', '36, ', '24.5'])
    """
    text = re.sub(r"(?<=[])])(ᵀ|\^T|')|,\s*dtype=[\w.]+", "", text)  # these change no number
    parts = re.split(LABEL, text.replace(" and ", "\n"))
    return parts[1::2], [re.sub(BEFORE_A_SIGN, "", part) for part in parts[::2]]


def read_table(table: Any, step: StepFunction, labels: Sequence[str] = ()) -> Answer:
    if not is_table(table):
        table = [table if is_sequence(table) else [table]]
    entries, width = cells_and_width(table)
    height = len(entries) // width
    require_size(max(height, width), min(height, width))
    cells = [read_cell(*divmod(at, width), x, step) for at, x in enumerate(entries)]
    return Answer(step, cells, (height, width), labels)


def read_cell(row: int, column: int, x: Any, step: StepFunction) -> Cell:
    text = str(x)
    number = x.removesuffix("%") if step.__name__ == "share" and isinstance(x, str) else x
    value, unit = typed_number(number, f"in row {row + 1}, column {column + 1}")
    if abs(value) >= ROUNDED_FROM and text.strip("-−").isdigit():
        unit = 1
    return Cell(row, column, text, float(value), unit * UNDER)


def read_eigenvalues(given: Any, step: StepFunction) -> Answer:
    """Labels may share a number, as in λ1 = λ2 = 36."""
    if not isinstance(given, str):
        return read_table(given, step)
    labels, texts = labels_and_texts(given)
    for i in reversed(range(1, len(texts) - 1)):
        texts[i] = texts[i].strip() or texts[i + 1]
    return read_table(cells_of("\n".join(texts)), step, labels)


def read_shares(given: Any, step: StepFunction) -> Answer:
    """They are percentages if one has a percent sign, or is more than 1."""
    answer = read_numbers(given, step)
    if not any(cell.value > 1 or "%" in cell.text for cell in answer.cells):
        return answer
    cells = [c._replace(value=c.value / 100, unit=(c.unit or UNDER) / 100) for c in answer.cells]
    return answer._replace(cells=cells)


def read_polynomial(given: Any, step: StepFunction) -> Answer:
    """Its coefficients from the highest power, or written out: λ^2 − 7λ + 6."""
    if not isinstance(given, str):
        return read_table(given, step)
    text = re.split("[=≈]", re.sub(r"[=≈] *0\s*$", "", given))[-1]
    return read_table(coefficients(text), step)


def coefficients(text: str) -> list[list[str]]:
    written = re.sub(r"\s", "", re.sub("lambda|(?<![a-z])[lLxt](?![a-z])", "λ", text))
    if "λ" not in written:
        return cells_of(text)
    by_power: dict[int, str] = {}
    for term in filter(None, re.split("(?<![eE(])(?=[-−+])", written.translate(LEVELED))):
        parts = re.fullmatch(r"([-−+]?)([^λ]*?)(\*?λ(?:\^|\*\*)?(\d\d?)?)?(/\d+)?", term)
        if not parts or (power := int(parts[4] or 1) if parts[3] else 0) in by_power:
            raise ValueError(f"all must be multiplied out, got {reprlib.repr(text)}")
        by_power[power] = parts[1] + (parts[2] or "1") + (parts[5] or "")
    return [[by_power.get(power, "0") for power in range(max(by_power), -1, -1)]]

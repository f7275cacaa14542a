"""Reading an answer as it is handed in: each number, and the unit of its last digit."""

import re
from collections.abc import Sequence
from itertools import chain
from math import log10
from numbers import Complex, Real
from typing import Any, NamedTuple

from ...linalg.checks import as_rows, is_sequence
from ...linalg.matrix import is_table
from ...model.given import ROUNDED_FROM
from ...render.document import LEVELED
from ..lesson.pasted import FROM_FULL_WIDTH, cells_of, with_decimal_points
from ..lesson.question import require_size, typed_number
from .polynomials import UNKNOWN, as_written, multiplied_out
from .sheet import FLOAT_ERROR, Row, StepFunction

UNDER = 0.999999  # no rounding moves a number by a whole unit, so 7.6 is not right for 7.5
SECOND = r"(?:,[1-9₁-₉]\}?)?"  # as in λ1,2
# A few words and then =, ≈ or a colon: "λ₁ =", "Cov(x, y) ≈", "first share:".
LABEL = rf"(?<![^\s,;(\[])([\\$]*[^\W\d][^\s,;=≈:()]*{SECOND}(?:\([^()]*\))?(?: \w+){{0,3}}) *[=≈:]"
BRACKETED = r"[(\[](?:[^][()]|[(\[][^][()]*[])])*[])]"  # up to two deep
BEFORE_A_SIGN = rf"(?<![^,;\n(\[=≈])(?:[^][(),;\n=≈]|{BRACKETED})*[=≈]"  # and that sign
# As NumPy, R and MATLAB print a real number among complex ones: 8.+0.j, 8+0i, 8.0000 + 0.0000i.
NO_IMAGINARY_PART = r"(?<=[\d.]) *[-+] *0\.?0*(e[-+]\d+)?[ij]\b|(?<=[^\d.]0)j\b"


class Cell(NamedTuple):
    row: int  # where it was typed, counting from 0
    column: int
    text: str
    value: float
    unit: float  # of its last digit; 0 if it is exact
    is_whole: bool  # and so small that it is read as exact, though it may be rounded


Grid = Sequence[Sequence[Cell]]


class Answer(NamedTuple):
    step: StepFunction
    cells: Sequence[Cell]  # row after row
    shape: tuple[int, int]
    labels: Sequence[str] = ()
    text: str = ""  # if it came as text
    is_transposed: bool = False  # whether its columns are read as rows

    def orientations(self) -> list[Answer]:
        """As it was typed, and with its samples or vectors taken for columns."""
        return [self, self._replace(is_transposed=True)]

    def in_shape(self, height: int, width: int) -> Grid | None:
        """Its cells as a table of this shape, if they make one. A list is cut into rows."""
        if len(self.cells) != height * width:
            return None
        if not self.is_transposed and (self.is_flat or self.shape == (height, width)):
            return [self.cells[i * width : (i + 1) * width] for i in range(height)]
        is_list = 1 in (height, width)  # which is the same either way, and so is read as typed
        if self.is_transposed and not is_list and (self.is_flat or self.shape == (width, height)):
            return [self.cells[i::height] for i in range(height)]
        return None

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


def plain_text(text: str, decimal_comma: bool) -> str:
    """The text with ASCII punctuation, real numbers and decimal points.

    >>> plain_text("［8.+0.j，2,5］", decimal_comma=True)
    '[8.,2.5]'
    """
    if decimal_comma:  # before a full-width comma, which only parts numbers, is made like it
        text = with_decimal_points(text)
    return re.sub(NO_IMAGINARY_PART, "", text.translate(FROM_FULL_WIDTH))


def read_numbers(given: Any, step: StepFunction, suffix: str = "") -> Answer:
    """A number, a list or a table, or any of those as text. A number may have the suffix."""
    if not isinstance(given, str):
        return read_table(given, step, [], suffix)
    labels, texts = labels_and_texts(given)
    return read_table(cells_of("\n".join(texts)), step, labels, suffix)


def labels_and_texts(text: str) -> tuple[list[str], list[str]]:
    """The labels, and the texts around them. Of a chain such as 6/7 ≈ 0.857, the end counts.

    >>> labels_and_texts("λ1=36, λ2=49/2=24.5")
    (['λ1', 'λ2'], ['', '36, ', '24.5'])
    """
    text = re.sub(r"(?<=[])])(ᵀ|\^T|')|,\s*dtype=[\w.]+", "", text)  # these change no number
    parts = re.split(LABEL, text.replace(" and ", "\n"))
    return parts[1::2], [re.sub(BEFORE_A_SIGN, "", part) for part in parts[::2]]


def read_table(
    table: Any, step: StepFunction, labels: Sequence[str] = (), suffix: str = ""
) -> Answer:
    if not is_table(table):
        table = [table if is_sequence(table) else [table]]
    rows = as_rows(table)
    height, width = len(rows), len(rows[0])
    require_size(max(height, width), min(height, width))
    cells = [read_cell(i, j, x, suffix) for i, row in enumerate(rows) for j, x in enumerate(row)]
    return Answer(step, cells, (height, width), labels)


def read_cell(row: int, column: int, x: Any, suffix: str) -> Cell:
    if isinstance(x, Complex) and not isinstance(x, Real) and x.imag == 0:
        x = x.real
    text = str(x)
    number = x.removesuffix(suffix) if isinstance(x, str) else x
    value, unit = typed_number(number, f"in row {row + 1}, column {column + 1}")
    is_whole = text.lstrip("+-−").isdigit()
    if is_whole and abs(value) >= ROUNDED_FROM:
        return Cell(row, column, text, float(value), UNDER, is_whole=False)
    return Cell(row, column, text, float(value), unit * UNDER, is_whole)


def read_eigenvalues(given: Any, step: StepFunction) -> Answer:
    """A list, or the diagonal of a matrix that has nothing else."""
    table, labels = listed(given) if isinstance(given, str) else (given, [])
    answer = read_table(table, step, labels)
    height, width = answer.shape
    diagonal = answer.cells[:: width + 1]
    noise = FLOAT_ERROR * max(map(abs, values(diagonal)))
    if height != width or any(c.row != c.column and abs(c.value) > noise for c in answer.cells):
        return answer
    return answer._replace(cells=[cell._replace(row=0) for cell in diagonal], shape=(1, width))


def listed(text: str) -> tuple[list[list[str]], list[str]]:
    """Eigenvalues and their labels. Two labels may share a number, and a ± makes two numbers.

    >>> listed("λ1 = λ2 = 36, λ3 = 49/2 = 24.5")
    ([['36'], ['36'], ['24.5']], ['λ1', 'λ2', 'λ3'])
    >>> listed("5, (3 ± √5)/2")
    ([['5', '(3+√5)/2', '(3−√5)/2']], [])
    """
    text = re.sub(r" ?(±|\+/?-|\\pm\b) ?", "±", re.sub(r"\bdiag(?=[(\[])", "", text))
    labels, texts = labels_and_texts(text)
    for i in reversed(range(1, len(texts) - 1)):
        texts[i] = texts[i].strip() or texts[i + 1]
    rows = cells_of("\n".join(texts))
    if "±" not in text:
        return rows, labels
    numbers = []
    for cell in chain.from_iterable(rows):
        numbers += [cell.replace("±", "+"), cell.replace("±", "−")] if "±" in cell else [cell]
    return [numbers], labels


def read_shares(given: Any, step: StepFunction) -> Answer:
    """They are percentages if one has a percent sign, or is more than 1."""
    answer = read_numbers(given, step, suffix="%")
    is_percent = any(cell.value > 1 or "%" in cell.text for cell in answer.cells)
    cells = [cell._replace(is_whole=False) for cell in answer.cells]  # 1 will not do for 0.98
    if is_percent:
        cells = [c._replace(value=c.value / 100, unit=(c.unit or UNDER) / 100) for c in cells]
    return answer._replace(cells=cells)


def read_polynomial(given: Any, step: StepFunction) -> Answer:
    """Its coefficients from the highest power, or the polynomial itself."""
    if not isinstance(given, str):
        return read_table(given, step)
    text = re.split("[=≈]", re.sub(r"[=≈] *0\s*$", "", given))[-1]
    if not re.search(UNKNOWN, text):
        return read_table(cells_of(text), step)
    coefficients = multiplied_out(text)
    answer = read_table([as_written(c) for c in coefficients], step)
    cells = [
        cell._replace(value=float(c.value), unit=c.unit * UNDER) if c.unit else cell
        for cell, c in zip(answer.cells, coefficients)
    ]
    return answer._replace(cells=cells)

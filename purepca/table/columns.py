"""Which columns hold the measurements, judged from every cell in them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import hypot, nan
from typing import NamedTuple

from ..linalg.precision import COARSE
from .cells import (
    AMOUNT,
    COMMA,
    EITHER,
    FRACTION,
    MISSING,
    NUMBERS,
    POINT,
    WHOLE,
    WORD,
    kind,
    names_a_label,
    names_an_index,
)

MOST_WORDS = 1000  # a column with this many different words is text, however many numbers it has
SEPARATOR = "\0"  # between the cells of a column, when they are kept as one text
PLAIN = b"0123456789+-eE \0"
ALL_IN_DOUBT = re.compile(r"(?:-?[1-9]\d{0,2}[.,]\d{3}\0|-?\d+\0)*")  # 1.234, or whole
USUAL_GAPS = {"", "NA", "NaN", "nan", "N/A", "#N/A", "null", "?"}


class Profile(NamedTuple):
    low: float
    high: float
    total: float
    rows: int


def extended(before: Profile | None, values: Sequence[float]) -> Profile:
    low, high, total, rows = before or Profile(values[0], values[0], 0, 0)
    return Profile(
        min(low, min(values)), max(high, max(values)), total + sum(values), rows + len(values)
    )


class Column:
    """A tally of the kinds of cell in one column."""

    def __init__(self, position: int, name: str) -> None:
        self.position, self.name = position, name
        self.counts: Counter[str] = Counter()
        self.first: dict[str, tuple[int, str]] = {}  # of each kind: its line and its text
        self.words: set[str] = set()
        self.profile: Profile | None = None  # of the chunks that `float` could read whole
        self.assumed: set[str] = set()  # marks read as decimal there, which might group thousands

    def was_read_as(self, mark: str) -> bool:
        """Whether the values that `tally` gave hold, now that the table's mark is known."""
        return self.assumed <= {mark}

    def tally(self, lines: Sequence[int], cells: Sequence[str], text: str) -> list[float] | None:
        """Count the cells, which `text` joins. If they are plain, return their values too."""
        if (values := self.tally_plain(lines, cells, text)) is not None:
            self.profile = extended(self.profile, values)
            return values
        if not USUAL_GAPS.isdisjoint(cells):  # plain but for some gaps?
            gaps = [i for i, cell in enumerate(cells) if cell in USUAL_GAPS]
            filled = ["0" if cell in USUAL_GAPS else cell for cell in cells]
            if (
                values := self.tally_plain(lines, filled, SEPARATOR.join(filled), len(gaps))
            ) is not None:
                self.note(MISSING, len(gaps), lines[gaps[0]], cells[gaps[0]])
                for i in gaps:
                    values[i] = nan
                return values
        kinds = list(map(kind, cells))
        for found, count in Counter(kinds).items():
            i = kinds.index(found)
            self.note(found, count, lines[i], cells[i])
        if WORD in self.counts and len(self.words) < MOST_WORDS:
            self.words.update(c.strip()[:99] for c, found in zip(cells, kinds) if found == WORD)
        return None

    def tally_plain(
        self, lines: Sequence[int], cells: Sequence[str], text: str, gaps: int = 0
    ) -> list[float] | None:
        """A short cut for the usual case, where `float` can read every cell and is right to."""
        others = text.encode("utf-8", "replace").translate(None, PLAIN)
        mark = chr(others[0]) if others else WHOLE
        if mark not in (POINT, COMMA, WHOLE) or others.count(others[:1] or b".") < len(others):
            return None
        try:
            values = list(
                map(float, text.replace(",", ".").split(SEPARATOR) if mark == COMMA else cells)
            )
        except ValueError:
            return None
        size = hypot(*values)
        if not (size < COARSE or ("e" in text and size < 1e300)):
            return None
        # The mark in 0.5 must be decimal, but that in 1.234 might group thousands.
        found = EITHER if mark != WHOLE and ALL_IN_DOUBT.fullmatch(text + SEPARATOR) else mark
        i = next((i for i, cell in enumerate(cells) if kind(cell) == found), None)
        if i is None:
            return None
        if found == EITHER:
            self.assumed.add(mark)
        self.note(found, len(cells) - gaps, lines[i], cells[i])
        return values

    def note(self, found: str, count: int, line: int, cell: str) -> None:
        if count:
            self.counts[found] += count
            self.first.setdefault(found, (line, cell.strip()))

    @property
    def is_whole(self) -> bool:
        """Whether none of its numbers has a decimal mark, or what may be one."""
        return not any(self.counts[found] for found in (POINT, COMMA, EITHER))

    def reason_to_leave_out(self, named: str | None = None, fractions: bool = False) -> str | None:
        """`named` is the column's cell in the header, if there is a header."""
        numbers = sum(self.counts[found] for found in (*NUMBERS, AMOUNT))
        numbers += self.counts[FRACTION] if fractions else 0
        is_label = names_a_label if self.position else names_an_index
        if named is not None and is_label(named, self.is_whole):
            return "an index" if numbers else "text"
        if not numbers:
            return "empty" if self.counts.keys() <= {MISSING} else "text"
        # A stray word must not turn a column into text, even if it is there on most lines.
        few_words = len(self.words) < MOST_WORDS and numbers >= len(self.words)
        return None if few_words or numbers >= self.counts[WORD] else "text"

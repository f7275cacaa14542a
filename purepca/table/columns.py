"""Which columns hold the measurements, judged from every cell in them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from math import nan
from typing import NamedTuple

from ..linalg.precision import COARSE
from .cells import COMMA, EITHER, FRACTION, MISSING, POINT, TRUTHS, WHOLE, WORD, kind, kinds_of

MOST_WORDS = 1000  # different ones that are remembered, for each column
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


def floats(cells: Sequence[str], mark: str) -> list[float]:
    if mark == COMMA:
        cells = SEPARATOR.join(cells).replace(",", ".").split(SEPARATOR)
    return list(map(float, cells))


class Column:
    """A tally of the kinds of cell in one column."""

    def __init__(self, position: int = 0, name: str = "") -> None:
        self.position, self.name = position, name
        self.counts: Counter[str] = Counter()
        self.first: dict[str, tuple[int, str]] = {}  # of each kind: its line and its text
        self.words: set[str] = set()
        self.profile: Profile | None = None  # of the chunks that `float` could read whole
        self.assumed: set[str] = set()  # marks read as decimal there, which might group thousands

    def tally(self, lines: Sequence[int], cells: Sequence[str], text: str) -> list[float]:
        """Count the cells, which `text` joins. If they are plain, return their values too."""
        if values := self.tally_plain(lines, cells, text):
            return values
        if not self.words and not USUAL_GAPS.isdisjoint(cells):  # plain but for some gaps?
            filled = [cell not in USUAL_GAPS for cell in cells]
            rest, i = list(compress(cells, filled)), filled.index(False)
            if values := self.tally_plain([*compress(lines, filled)], rest, SEPARATOR.join(rest)):
                self.note(MISSING, len(cells) - len(rest), lines[i], cells[i])
                values.reverse()
                return [values.pop() if is_filled else nan for is_filled in filled]
        kinds = kinds_of(cells, text)
        for found in dict.fromkeys(kinds):
            i = kinds.index(found)
            self.note(found, kinds.count(found), lines[i], cells[i])
        if WORD in self.counts and len(self.words) < MOST_WORDS:
            self.words.update(c.strip()[:99] for c in set(cells) if kind(c) == WORD)
        return []

    def tally_plain(self, lines: Sequence[int], cells: Sequence[str], text: str) -> list[float]:
        """A short cut for the usual case, where `float` can read every cell and is right to."""
        others = text.encode("utf-8", "replace").translate(None, PLAIN)
        mark = chr(others[0]) if others else WHOLE
        if not text or mark not in (POINT, COMMA, WHOLE) or others.strip(others[:1]):
            return []
        try:
            values = floats(cells, mark)
        except ValueError:
            return []
        profile = extended(self.profile, values)
        if max(-profile.low, profile.high) >= (1e300 if "e" in text else COARSE):
            return []
        # The mark in 0.5 must be decimal, but that in 1.234 might group thousands.
        found = EITHER if mark != WHOLE and ALL_IN_DOUBT.fullmatch(text + SEPARATOR) else mark
        examples = (i for i, cell in enumerate(cells) if found in self.first or kind(cell) == found)
        if (i := next(examples, None)) is None:
            return []
        if found == EITHER:
            self.assumed.add(mark)
        self.profile = profile
        self.note(found, len(cells), lines[i], cells[i])
        return values

    def note(self, found: str, count: int, line: int, cell: str) -> None:
        self.counts[found] += count
        self.first.setdefault(found, (line, cell.strip()))

    def is_numeric(self, fractions: bool = False) -> bool:
        """Whether it has as many numbers as different words. One word may mark many gaps."""
        others = (WORD, MISSING) if fractions else (WORD, MISSING, FRACTION)
        numbers = sum(count for found, count in self.counts.items() if found not in others)
        words = len(self.words) if len(self.words) < MOST_WORDS else self.counts[WORD]
        return numbers >= max(1, words)

    @property
    def is_true_or_false(self) -> bool:
        words = {word.lower() for word in self.words}
        return self.counts.keys() - {MISSING} == {WORD} and words <= TRUTHS.keys()

    @property
    def is_whole(self) -> bool:
        """Whether none of its numbers has a decimal mark, or what may be one."""
        return not any(self.counts[found] for found in (POINT, COMMA, EITHER))

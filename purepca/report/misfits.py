"""Columns that look unlike measurements. Only the user knows, so they are pointed out, and kept."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations

from ..table.options import Options
from ..table.wording import listed

MOST_ROWS, MOST_CELLS = 5000, 100_000  # that are looked at; but 100 rows, however wide
LEAST_ROWS = 6  # in fewer, any of these signs may be chance
FEW = 10  # different values
MOST_TO_ADD = 200  # columns, among which a sum is looked for
ROUNDING = 0.005  # a sum of rounded parts may be off by this share of its range
ID = re.compile(r"(?<![^\W\d_])(?i:id)(?![^\W\d_])|(?<=[a-z])I[dD](?![a-z])|^(id|ID)(?=[A-Z][a-z])")

Columns = Sequence[Sequence[float]]


class EvenSample:
    """Rows at equal steps through a table of n rows and p columns, which comes a part at a time."""

    def __init__(self, n: int, p: int) -> None:
        self.step, self.seen = n // min(MOST_ROWS, max(100, MOST_CELLS // p)) + 1, 0
        self.columns: list[list[float]] = [[] for _ in range(p)]

    def add(self, columns: Columns) -> None:
        for kept, column in zip(self.columns, columns):
            kept.extend(column[-self.seen % self.step :: self.step])
        self.seen += len(columns[0])


def misfit_note(names: Sequence[str], sample: EvenSample, options: Options) -> str:
    reasons: dict[int, str] = {}
    for j, reason in signs(names, sample.columns):
        reasons.setdefault(j, reason)
    if not 0 < len(reasons) < len(names):
        return ""
    found = listed([f"{names[j]} ({reasons[j]})" for j in sorted(reasons)], 10)
    option = options.say("exclude", *(names[j] for j in sorted(reasons)))
    if len(reasons) == 1:
        return f"{found} went in, but looks unlike a measurement. To leave it out, pass {option}"
    return f"{found} went in, but look unlike measurements. To leave them out, pass {option}"


def signs(names: Sequence[str], columns: Columns) -> Iterator[tuple[int, str]]:
    n = len(columns[0])
    values = {j: set(column) for j, column in enumerate(columns) if column[0] % 1 == 0}
    whole = {j: len(values[j]) for j in values if not any(x % 1 for x in values[j])}
    yield from ((j, "named as an ID") for j in whole if ID.search(names[j]))
    if n < LEAST_ROWS:
        return
    for j, (first, *between, last) in sums(columns):
        yield j, f"the sum of {names[first]} {'to' if between else 'and'} {names[last]}"
    codes = [j for j, count in whole.items() if count == n and is_identifier(columns[j], not j)]
    if 2 * len(codes) <= len(columns):  # or else the table is one of ranks
        yield from ((j, "a different code in every row") for j in codes)
    most = min(FEW, n / 3)
    few = [j for j, count in whole.items() if 1 < count <= most]
    measured = sum(j not in codes and whole.get(j, n) > 2 * most for j in range(len(columns)))
    if measured and len(few) <= max(2, measured):  # or else it is a questionnaire
        yield from ((j, f"only {whole[j]} whole values") for j in few)


def is_identifier(values: Sequence[float], is_first: bool) -> bool:
    """Whether whole numbers that all differ were given out, and not measured."""
    low, high, n = min(values), max(values), len(values)
    # Of n measurements within a range R, two are equal but for a chance of about exp(−n²/2R).
    is_crowded = n * n > 10 * (high - low)
    digits = len(f"{low:.0f}")
    are_equally_long = low >= 0 and digits == len(f"{high:.0f}")
    is_sorted = list(values) == sorted(values)
    return is_crowded or (is_first and are_equally_long and (is_sorted or digits >= 6))


def sums(columns: Columns) -> Iterator[tuple[int, list[int]]]:
    """Each column that is the sum of a run of the others, and those others."""
    if len(columns) > MOST_TO_ADD:
        return
    # Every run is first added up in just one row, which has few zeros to make them alike.
    row = min(zip(*(column[:100] for column in columns)), key=lambda cells: cells.count(0))
    before = [0, *accumulate(row)]
    runs = sorted((before[b] - before[a], a, b) for a, b in combinations(range(len(before)), 2))
    spans = [max(column) - min(column) for column in columns]
    for j, total in enumerate(columns):
        slack = ROUNDING * spans[j]
        for x in {row[j], 2 * row[j]}:  # twice, if the total stands among its parts
            low, high = bisect(runs, (x - slack,)), bisect(runs, (x + slack,))
            for _, a, b in runs[low:high]:
                parts = [i for i in range(a, b) if i != j]
                if len(parts) > 1 and min(spans[parts[0]], spans[parts[-1]]) > 2 * slack:
                    rows = zip(total, *(columns[i] for i in parts))
                    if all(abs(y - sum(cells)) <= slack for y, *cells in rows):
                        yield j, parts
                        break

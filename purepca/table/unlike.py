"""Whether a row at the top or bottom of the numbers is so unlike the rest as to be no sample.

No one sign is enough, since real tables have extremes, and sorting puts them at the ends.
Each sign has a weight, and from a total of 2 the reader asks.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import isfinite
from operator import gt, lt
from typing import NamedTuple

from .cells import value

ENOUGH = 2
MOST_ODD_ROWS = 3  # at one end
LONG_AXIS = 8  # so many numbers are seldom in order by chance
FAR = 3  # times the range of the other rows
FAR_BELOW = 20  # times smaller than the least of them


class SuspectRows(NamedTuple):
    lines: list[int]
    reason: str  # why they may be no samples


class Row(NamedTuple):
    line: int
    label: str | None  # None if the table has no labels
    values: list[float]  # NaN for a gap
    known: list[float]  # the same without the gaps

    @staticmethod
    def of(line: int, cells: Sequence[str], is_labeled: bool, numeric: Sequence[int]) -> Row:
        label = cells[0].strip() if is_labeled else None
        return Row.of_texts(line, label, [cells[j] for j in numeric])

    @staticmethod
    def of_texts(line: int, label: str | None, numbers: Sequence[str]) -> Row:
        values = list(map(value, numbers))
        return Row(line, label, values, list(filter(isfinite, values)))


def odd_rows(from_the_end: Sequence[Row]) -> SuspectRows | None:
    """The longest run of odd rows at this end, and why. Among the rest, one could hide another."""
    for count in range(min(MOST_ODD_ROWS, len(from_the_end) - 3), 0, -1):
        run, rest = sorted(from_the_end[:count]), from_the_end[count:]
        if len(rest) > 2 * MOST_ODD_ROWS:  # the row at the other end may be odd too
            rest = rest[:-1]
        reasons = (why_unlike(row, rest) for row in run)
        if (reason := next(reasons)) and all(reasons):
            return SuspectRows([row.line for row in run], f"has {reason}")
    return None


def why_unlike(row: Row, rest: Sequence[Row], could_be_names: bool = False) -> str | None:
    """The signs against the row, in words, if they are enough."""
    if len(row.known) < 2 or not any(row.known) or not rest:
        return None
    label = label_weight(row, rest)
    signs = {
        "a label of another form": label,
        "numbers far from the others": distance_weight(row, rest),
        "whole numbers among decimals": is_whole_among_decimals(row, rest),
        "numbers that run like an axis": axis_weight(row, rest, label > 0, could_be_names),
        "one number throughout": row.label is not None and is_constant(row, rest),
    }
    found = [sign for sign, weight in signs.items() if weight > 0]
    return " and ".join(found[:2]) if sum(signs.values()) >= ENOUGH else None


def label_weight(row: Row, rest: Sequence[Row]) -> int:
    """2 for `Gain:`, 1 for `Month` above 2020-01, 2020-02, …; −1 for a label like the others."""

    def form(label: str | None) -> str:
        return "coded" if any(map(str.isdigit, label or "")) else "word" if label else "empty"

    if rest and is_caption(row.label) and not any(is_caption(other.label) for other in rest):
        return 2
    if row.label is None or len(rest) < 3:
        return 0
    forms = {form(other.label) for other in rest}
    if any(row.label == other.label for other in rest) or forms == {form(row.label)} == {"coded"}:
        return -1
    return int(len(forms) == 1 and form(row.label) not in forms)


def is_caption(label: str | None) -> bool:
    return (label or "").rstrip().endswith(":")


def distance_weight(row: Row, rest: Sequence[Row]) -> int:
    """2 for 443, 490, 560 above reflectances; 1 if only most are far, or all are well outside."""
    columns = zip(*(other.values for other in rest))
    pairs = [(x, list(filter(isfinite, c))) for x, c in zip(row.values, columns) if isfinite(x)]
    far = [is_far(x, others) for x, others in pairs]
    if len(rest) >= 5 and all(far):
        return 2
    all_outside = len(rest) >= 5 and all(ranges_away(x, others) > 1 for x, others in pairs)
    return int(all_outside or 2 * sum(far) > len(far))


def ranges_away(x: float, others: Sequence[float]) -> float:
    if len(others) < 3 or not x or min(others) == max(others):  # a zero is nothing strange
        return 0
    return max(min(others) - x, x - max(others)) / (max(others) - min(others))


def is_far(x: float, others: Sequence[float]) -> bool:
    """Whether x is far outside the others: in units of their range and, if positive, by ratio.

    Skewed data need the ratio. In Earth masses the Sun is 333,000, and belongs with the planets.

    >>> is_far(443, [0.02, 0.1, 0.4]), is_far(2, [200, 500, 900]), is_far(333_000, [0.06, 0.5, 318])
    (True, True, False)
    """
    away = ranges_away(x, others)
    if away <= 0 or x < 0 or min(others) < 0:
        return away > FAR
    sizes = sorted(filter(None, others))
    quarter = len(sizes) // 4  # x must be off by the square of the ratio across 3/4 of them
    if x > sizes[-1]:
        step = sizes[-1] / sizes[quarter]
        return away > FAR and x / sizes[-1] > step * step
    step = sizes[-1 - quarter] / sizes[0]
    return away > FAR or sizes[0] / x > max(FAR_BELOW, step * step)


def is_whole_among_decimals(row: Row, rest: Sequence[Row]) -> bool:
    """Whether only this row is whole, as the codes 4, 4, 2 are above 889.7, 5216.1, 58.3."""
    if any(x % 1 for x in row.known):
        return False
    with_decimals = sum(any(x % 1 for x in other.known) for other in rest)
    return with_decimals >= max(3, 0.9 * len(rest))


def is_constant(row: Row, rest: Sequence[Row]) -> bool:
    """Whether only this row repeats one number, as a line of gains may. A blank's zeros do not."""
    repeats = len(row.known) > 2 and len(set(row.known)) == 1 and any(row.known)
    return repeats and all(len(set(other.known)) != 1 for other in rest)


def axis_weight(row: Row, rest: Sequence[Row], odd_label: bool, could_be_names: bool) -> int:
    """The evidence that the row is an axis, such as years. A short row may be sorted by chance."""
    if not is_monotonic(row.known):
        return 0
    in_order = sum(is_monotonic(other.known) for other in rest)
    if could_be_names and is_series(row.known) and not is_series(rest[0].known):
        return 2
    if len(row.known) >= LONG_AXIS and not in_order and len(rest) >= 3:
        return 2
    counts = could_be_names and is_count(row.known)
    return int(counts or (len(row.known) > 2 and (odd_label or 2 * in_order < len(rest))))


def is_monotonic(values: Sequence[float]) -> bool:
    """Whether the values strictly rise, or strictly fall."""
    later = values[1:]
    return bool(later) and (all(map(lt, values, later)) or all(map(gt, values, later)))


def is_count(values: Sequence[float]) -> bool:
    """Whether the values run 0, 1, 2, … or 1, 2, 3, …"""
    return any(list(values) == [*range(start, start + len(values))] for start in (0, 1))


def is_series(values: Sequence[float]) -> bool:
    """Years, or five or more equal steps.

    >>> is_series([2019, 2021]), is_series([400, 410, 420, 430, 440]), is_series([1, 2, 3])
    (True, True, False)
    """
    steps = {round(b - a, 6) for a, b in pairwise(values)}
    years = all(x % 1 == 0 and 1900 <= x <= 2100 for x in values)
    return is_monotonic(values) and (years or (len(steps) == 1 and len(values) > 4))

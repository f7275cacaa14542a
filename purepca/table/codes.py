"""Numbers that may be no measurements: a code for a gap, such as −999, or a count of the rows.

A value looks like a code if it is one that people write for a gap. It is suspect if it stands apart
from the values of its column that do not: it is far from them, or is alone in its sign, or recurs
beyond their end. That is no evidence if the table is full of ordinary values that stand as far out.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from .columns import Column, Profile
from .selection import Selection
from .wording import runs

CODE = re.compile(
    r"""
      -? (9+ | 9+[78] | 7{2,} | 8{2,} | 99+0{3,})             # 9, 99, 998, 888, 99000
    | -? (99+\.(9+|25) | 9\.99+)                              # 99.9, -999.25
    | - (1 | [1-9]0{2,3} | (?P<digit>[1-6])(?P=digit){2,})    # -1, -200, -666
    | -? (3276[78] | 65535)                                   # the limits of 16 bits
    | -? (1 | 9\.9\d* | 3\.40\d*) e\+([2-9]\d|\d{3})          # 1e20, and the limit of a float32
    """,
    re.VERBOSE,
)
BESIDE_NINE = (7, 8, -7, -8)  # surveys have these for other kinds of gap, so they must not hide a 9
FAR = 3  # times the range of the other values
MANY = 8  # different values
THIN = 0.05  # of the values that are counted
FULL = 3  # ordinary extremes, at the least, that make a table full of them
COUNTED_ROWS = 10  # fewer may run 1, 2, 3, … by chance


class Extreme(NamedTuple):
    """The value at one end of a column, where that end stands apart."""

    column: Column
    value: float
    with_it: list[float]  # all the values that stand apart there
    distance: float  # from the other values, as a multiple of their range
    times: int


def ask_about_codes(selection: Selection, profiles: Mapping[Column, Profile]) -> None:
    ends = Counter(x for profile in profiles.values() for x in {profile.low, profile.high})
    shared = {x for x, columns in ends.items() if columns > 1}
    likely, others = [], []
    for column, profile in profiles.items():
        if looks_like_a_code(profile.low) or looks_like_a_code(profile.high):
            likely.append(column)
        else:
            others.append(column)
    apart = list(extremes(selection, likely, shared))
    suspects = [x for x in apart if looks_like_a_code(x.value)]
    if not suspects:  # as is usual, and then the other columns need not be read again
        return
    apart += extremes(selection, others, shared)
    ordinary = [x for x in apart if not looks_like_a_code(x.value)]
    if found := unexplained(suspects, ordinary):
        sheet, say = selection.sheet, selection.sheet.options.say
        column, code, *_ = min(found, key=lambda suspect: suspect.value)
        codes = map(as_text, sorted({x for suspect in found for x in suspect.with_it}))
        lines = (zip(chunk.lines, selection.numbers(column, chunk)) for chunk in sheet.chunks())
        line = next(line for part in lines for line, x in part if x == code)
        raise ValueError(
            f"{as_text(code)} {sheet.place(line, column)}, stands apart from its column and "
            f"could be a code for a missing value: pass {say('na', *codes)} if it is, "
            f"or {say('na', 'none')} if it is a measurement"
        )


def looks_like_a_code(x: float) -> bool:
    """
    >>> [x for x in (9, 12, 888, 1000, -1, -99.99, -312, 9.96921e36) if looks_like_a_code(x)]
    [9, 888, -1, -99.99, 9.96921e+36]
    """
    return bool(CODE.fullmatch(as_text(x)))


def as_text(x: float) -> str:
    return repr(float(x)).removesuffix(".0")


def extremes(
    selection: Selection, columns: Sequence[Column], shared: set[float]
) -> Iterator[Extreme]:
    """Each end of these columns that stands apart. `shared` values end more than one column."""
    ends: dict[Column, Counter[float]] = {column: Counter() for column in columns}
    for column, values in selection.known(columns):
        counts = ends[column]
        counts.update(values)
        if len(counts) > 4 * MANY:  # only the values near the ends matter
            in_order = sorted(counts)
            kept = in_order[: 2 * MANY] + in_order[-2 * MANY :]
            ends[column] = Counter({x: counts[x] for x in kept})
    for column, counts in ends.items():
        for inward in sorted(counts), sorted(counts, reverse=True):
            apart, others = parted(inward, counts, shared)
            if apart:
                spread = abs(others[0] - others[-1]) or 1
                distance = abs(apart[0] - others[0]) / spread
                yield Extreme(column, apart[0], apart, distance, counts[apart[0]])


def parted(
    inward: list[float], counts: Counter[float], shared: set[float]
) -> tuple[list[float], list[float]]:
    """The values that stand apart at the end where `inward` starts, and the others.

    Go outward from the values that do not look like codes. On a scale up to 99, each of 97, 98
    and 99 joins those before it. But once 888 stands apart, so does the 999 beyond it.
    """
    if len(inward) < 2:
        return [], inward
    start, stop = 1, len(inward)
    if looks_like_a_code(inward[0]):
        usual = [i for i, x in enumerate(inward) if not (looks_like_a_code(x) or x in BESIDE_NINE)]
        start, stop = (usual[0], usual[-1] + 1) if usual else (stop - 1, stop)
    for cut in range(start, 0, -1):
        recurs = sum(counts[x] for x in inward[:cut]) > 1 or inward[0] in shared
        if stands_apart(inward[cut - 1], inward[cut:stop], counts, recurs):
            return inward[:cut], inward[cut:stop]
    return [], inward


def stands_apart(x: float, others: Sequence[float], counts: Counter[float], recurs: bool) -> bool:
    """`others` are the different values on one side of x, starting with the nearest."""
    if is_a_price(x, others) or is_an_ordinary_digit(x, others, counts):
        return False
    return (
        is_far(x, others)
        or is_alone_in_its_sign(x, others)
        or (recurs and is_beyond_the_end(x, others, counts))
    )


def is_a_price(x: float, others: Sequence[float]) -> bool:
    return x in (9.99, 99.99) and any(as_text(other).endswith(".99") for other in others)


def is_an_ordinary_digit(x: float, others: Sequence[float], counts: Counter[float]) -> bool:
    """A 9 is a code only above smaller numbers, and among a few it may stand apart by chance."""
    is_among_few = sum(counts.values()) < 2 * MANY
    return abs(x) in (7, 8, 9) and (0 < x < others[0] or is_among_few)


def is_far(x: float, others: Sequence[float]) -> bool:
    return abs(x) > 9 and abs(x - others[0]) > FAR * abs(others[0] - others[-1]) > 0


def is_alone_in_its_sign(x: float, others: Sequence[float]) -> bool:
    """As −1 is among many amounts. Among a few it is not, since a scale may run −1, 0, 1."""
    has_other_sign = x < 0 <= others[0] or others[0] < 0 < x
    return has_other_sign and (len(others) >= MANY or (x <= -9 and x % 100 != 0))


def is_beyond_the_end(x: float, others: Sequence[float], counts: Counter[float]) -> bool:
    """Whether a value that recurs is not just the end of a scale, as 5 is after 1, 2, 3 and 4."""
    gap, near = abs(x - others[0]), others[:MANY]
    if abs(x) > 99.5 and x % 100 != 0:  # three digits such as 999 hardly recur by chance
        return gap > 1
    step = max((abs(a - b) for a, b in pairwise(near)), default=inf)
    is_a_heap = counts[x] > 2 * max(counts[y] for y in near)
    # Nothing lies between 5 and 9, though the equally wide stretch of 3, 4 and 5 holds many.
    # A tail that thins out holds few before its last gap.
    beside_the_gap = sum(counts[y] for y in others if abs(y - others[0]) < gap - step)
    is_cut_off = gap >= 2 * step and beside_the_gap >= max(MANY, THIN * sum(counts.values()))
    return gap > step and (is_a_heap or is_cut_off or x < 0 <= others[0])


def unexplained(suspects: Sequence[Extreme], ordinary: Sequence[Extreme]) -> list[Extreme]:
    """The suspects that few ordinary extremes rival. Among 9,000 genes, some count is 99."""
    found = []
    for code in {suspect.value for suspect in suspects}:
        alike = [suspect for suspect in suspects if suspect.value == code]
        distance, times = max((suspect.distance, suspect.times) for suspect in alike)
        rivals = [x for x in ordinary if x.value * code > 0 and x.times >= times]
        as_far = [x for x in rivals if FAR * x.distance >= distance]
        if len(as_far) < max(FULL, len(alike)):
            found += alike
    return found


def ask_about_counter(selection: Selection, profiles: Mapping[Column, Profile]) -> None:
    """Ask about a column that runs 1, 2, 3, … or 0, 1, 2, … down the whole table."""
    sheet, say = selection.sheet, selection.sheet.options.say
    if sheet.n_rows < COUNTED_ROWS or len(selection.used) == 1:
        return
    for column in selection.used:
        low, high, *_ = profiles.get(column, (inf, inf))
        if low in (0, 1) and high == low + sheet.n_rows - 1:
            values = (x for chunk in sheet.chunks() for x in selection.numbers(column, chunk))
            if all(x == low + i for i, x in enumerate(values)):
                spans = (run.split("-") for run in runs(c.position for c in selection.used))
                every = (":".join(sheet.names[int(j)] for j in span) for span in spans)
                raise ValueError(
                    f"column {column.name!r} only counts the rows, from {low:.0f} to {high:.0f}: "
                    f"pass {say('exclude', column.name)} to leave it out, or "
                    f"{say('columns', *every)} to keep it"
                )

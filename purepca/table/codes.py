"""Numbers that may be no measurements: a code for a gap, such as −999, or a count of the rows."""

from __future__ import annotations

import heapq
import re
from collections import Counter
from collections.abc import Mapping
from math import inf

from .columns import Column, Profile
from .selection import Selection
from .unlike import FAR
from .wording import runs

MANY = 8  # different values
COUNTED_ROWS = 10  # fewer may run 1, 2, 3, … by chance

NINES = re.compile(r"-?(9+[789](\.9+|\.25)?|9\.99+|99+0{3,})|-9|-([1-8])\3\3+|-?3276[78]|65535")
ROUND = re.compile(r"-[1-9]0{2,3}|-1")


def ask_about_codes(selection: Selection, profiles: Mapping[Column, Profile]) -> None:
    sheet, say = selection.sheet, selection.sheet.options.say
    suspects = [column for column in profiles if any(map(is_codelike, profiles[column][:2]))]
    ends: dict[Column, Counter[float]] = {column: Counter() for column in suspects}
    for column, values in selection.known(suspects):
        counts = ends[column] + Counter(values)
        kept = heapq.nsmallest(2 * MANY, counts) + heapq.nlargest(2 * MANY, counts)
        ends[column] = Counter({x: counts[x] for x in kept})
    found = {code: column for column in reversed(suspects) for code in codes_among(ends[column])}
    if found:
        code, column = min(found), found[min(found)]
        lines = (zip(chunk.lines, selection.numbers(column, chunk)) for chunk in sheet.chunks())
        line = next(line for part in lines for line, x in part if x == code)
        raise ValueError(
            f"{as_text(code)} {sheet.place(line, column)}, stands apart from its column and "
            f"could be a code for a missing value: pass {say('na', *map(as_text, sorted(found)))} "
            f"if it is, or {say('na', 'none')} if it is a measurement"
        )


def codes_among(counts: Counter[float]) -> list[float]:
    """At each end of a column: the first value that is a code, going outward, and all beyond it.

    >>> codes_among(Counter([-999, 7, 12, 17])), codes_among(Counter([-312, 0, 7, 12, 999.5]))
    ([-999], [])
    """
    found = []
    for values in sorted(counts), sorted(counts, reverse=True):
        ordinary = [i for i, x in enumerate(values) if not is_codelike(x)]
        for i in reversed(range(min(ordinary, default=0))):
            if is_code(values[i], values[i + 1 : ordinary[-1] + 1], counts):
                found += values[: i + 1]
                break
    return found


def is_code(x: float, others: list[float], counts: Counter[float]) -> bool:
    """Whether an extreme that looks like a code is one. `others` start with the nearest to it."""
    gap, near, is_nines = abs(x - others[0]), others[:MANY], NINES.fullmatch(as_text(x))
    is_only_of_its_sign = x < 0 <= others[0] or others[0] < 0 < x
    if is_only_of_its_sign and (len(near) == MANY or (is_nines and x < -9)):
        return True
    if x > 0 and as_text(others[0]).endswith("99"):  # they are prices
        return False
    if counts[x] == 1 and not (is_only_of_its_sign and sum(counts.values()) > 2 * MANY):
        span = abs(others[0] - others[-1])
        return x not in (-1, 97, 98) and gap > FAR * span and (span > 0 or x < -9)
    if is_nines and not -99 <= x < 100 and gap > 1:  # three nines or more hardly recur by chance
        return True
    # The end of a scale recurs too, but no more than its neighbors, and a usual step from them.
    step = max((abs(a - b) for a, b in zip(near, near[1:])), default=inf)
    is_suspect = is_only_of_its_sign or counts[x] > 2 * max(counts[y] for y in near)
    return gap > (1 if is_suspect else FAR) * step


def is_codelike(x: float) -> bool:
    text = as_text(x)
    is_fill_value = 1e20 <= abs(x) < inf and re.match(r"-?(1e|9\.9|3\.40)", text)
    return bool(NINES.fullmatch(text) or ROUND.fullmatch(text) or is_fill_value)


def as_text(x: float) -> str:
    return repr(float(x)).removesuffix(".0")


def ask_about_counter(selection: Selection, profiles: Mapping[Column, Profile]) -> None:
    """Ask about a column that runs 1, 2, 3, … or 0, 1, 2, … down the whole table."""
    sheet, say = selection.sheet, selection.sheet.options.say
    for column in selection.used if sheet.n_rows >= COUNTED_ROWS and selection.used[1:] else ():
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

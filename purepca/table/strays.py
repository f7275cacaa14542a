"""Cells of a numeric column that are not its numbers: other marks, words, and codes for gaps."""

from __future__ import annotations

import heapq
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from math import inf

from .cells import AMOUNT, COMMA, EITHER, FRACTION, POINT, WORD, is_number
from .columns import Column
from .sheet import Sheet

MOST_GAP_WORDS = 4
MOST_CODES = 3  # at one end of a column
FAR = 3  # times the range of the other values

NINES = re.compile(r"-?(9+[789](\.9+|\.25)?|9\.99+|99+0{3,})|-9|-([1-8])\3\3+|-?3276[78]|65535")
ROUND = re.compile(r"-[1-9]0{2,3}|-1")


def decimal_mark(sheet: Sheet, needs_labels: bool) -> str:
    """The mark that most numbers show. If none shows one, 1,234 and 1.234 may be ambiguous."""
    columns, delimiter, say = sheet.used, sheet.body.delimiter, sheet.options.say
    # Whole numbers show no mark, but numbers that are passed on to a comma-separated file need one.
    if needs_labels and delimiter != "," and all(column.is_whole for column in columns):
        columns = [column for column in sheet.labels if not column.reason_to_leave_out()]
    points, commas = (sum(column.counts[mark] for column in columns) for mark in (POINT, COMMA))
    if points or commas:
        return POINT if points >= commas else COMMA
    for column in columns:
        line, cell = column.first.get(EITHER, (0, ""))
        if cell and delimiter != "," and ("," in cell or delimiter == ";"):
            raise ValueError(
                f"{cell!r} {sheet.place(line, column)}, could hold a decimal mark or a thousands "
                f"separator: pass {say('decimal', 'point')} or {say('decimal', 'comma')}"
            )
    return POINT


def require_numeric(sheet: Sheet, columns: Sequence[Column], option: str) -> None:
    """Refuse a column of text, or an empty one, that an option names. Its cells are not gaps."""
    for column in columns:
        if why := column.reason_to_leave_out(fractions=bool(sheet.exact)):
            line, word = column.first.get(WORD, (0, ""))
            example = f": it has {word[:60]!r} on {sheet.body.place(line)}" if word else ""
            raise ValueError(
                f"{sheet.options.name(option)} takes columns of numbers, "
                f"but {column.name!r} is {why}{example}"
            )


def require_numbers(sheet: Sheet, columns: Sequence[Column]) -> None:
    other_mark, say = COMMA if sheet.mark == POINT else POINT, sheet.options.say
    kinds = [WORD, AMOUNT, other_mark] if sheet.exact else [WORD, AMOUNT, other_mark, FRACTION]
    strays = [(*c.first[found], found, c) for c in columns for found in kinds if found in c.first]
    if not strays:
        return
    line, cell, found, column = min(strays, key=lambda stray: stray[0])
    words = sorted(set().union(*(each.words for each in columns)))
    heading = heading_lines(sheet, line)
    leave_out = f"{sheet.body.leaving_out([line])} to leave out that row"
    if found == other_mark:
        advice = f"the table's decimal mark is {sheet.mark!r} (see {sheet.options.name('decimal')})"
    elif heading and len(words) > 1:
        below = sheet.body.leaving_out(heading, and_below=True)
        advice = f"if a second table begins there, pass {below}; or pass {leave_out}"
    else:
        marks = words if found == WORD and len(words) <= MOST_GAP_WORDS else [cell]
        advice = (
            f"write a plain number there, or pass {sheet.options.as_gaps(*marks)} if it marks a "
            f"gap, {leave_out}, or {say('exclude', column.name)} to leave out the column"
        )
    raise ValueError(
        f"a numeric column must hold only numbers, got {cell[:60]!r} "
        f"{sheet.place(line, column)}: {advice}"
    )


def heading_lines(sheet: Sheet, line: int) -> list[int]:
    """The run of rows without a number that ends at this line: a title, then names."""
    chunk = next(chunk for chunk in sheet.spool if line <= chunk.lines[-1])
    rows = zip(chunk.lines, *(chunk.cells(column.position) for column in sheet.used))
    upward = reversed([row for row in rows if row[0] <= line])
    return sorted(row[0] for row in takewhile(lambda row: not any(map(is_number, row[1:])), upward))


def ask_about_codes(sheet: Sheet, ranges: dict[Column, tuple[float, float]]) -> None:
    """A value such as −999 may stand for a gap. `ranges` has each column's least and greatest."""
    suspects = [column for column, ends in ranges.items() if any(map(looks_like_a_code, ends))]
    if sheet.options.no_other_codes or not suspects:
        return
    ends: dict[Column, Counter[float]] = {column: Counter() for column in suspects}
    for column, values in sheet.known(suspects):
        counts = ends[column] + Counter(values)
        kept = heapq.nsmallest(MOST_CODES + 1, counts) + heapq.nlargest(MOST_CODES + 1, counts)
        ends[column] = Counter({x: counts[x] for x in kept})
    found = {code: column for column in reversed(suspects) for code in codes_among(ends[column])}
    if found:
        code = min(found)
        column, say = found[code], sheet.options.say
        lines = (zip(chunk.lines, sheet.numbers(column, chunk)) for chunk in sheet.spool)
        line = next(line for part in lines for line, x in part if x == code)
        raise ValueError(
            f"{as_text(code)} {sheet.place(line, column)}, is far from the rest of its column and "
            f"could be a code for a missing value: pass {say('na', *map(as_text, sorted(found)))} "
            f"if it is, or {say('na', 'none')} if it is a measurement"
        )


def codes_among(counts: Counter[float]) -> list[float]:
    """The values at the ends of a column that look like codes and are far from the others.

    >>> codes_among(Counter([-999, 7, 12, 17])), codes_among(Counter([-312, 0, 7, 12, 999.5]))
    ([-999], [])
    """
    rest = [x for x in counts if not looks_like_a_code(x)]
    if len(rest) < 2:  # as in a column of 0, 1 and −1, or of 0 and −999
        return [x for x in counts if rest and x < -9 and NINES.fullmatch(as_text(x))]
    low, high = min(rest), max(rest)

    def is_code(x: float) -> bool:
        gap, repeats = max(low - x, x - high), counts[x] > 1
        if x < -9 and low >= 0 and NINES.fullmatch(as_text(x)):  # the column has no other sign
            return True
        is_a_price = x % 1 and as_text(high).endswith(".99")
        if is_a_price or (x in (-1, 97, 98) and not repeats):
            return False
        return gap > (high - low) * (1.5 if repeats else FAR)

    return [x for x in counts if x not in rest and is_code(x)]


def looks_like_a_code(x: float) -> bool:
    text = as_text(x)
    is_fill_value = 1e20 <= abs(x) < inf and re.match(r"-?(1e|9\.9|3\.40)", text)
    return bool(NINES.fullmatch(text) or ROUND.fullmatch(text) or is_fill_value)


def as_text(x: float) -> str:
    return repr(float(x)).removesuffix(".0")

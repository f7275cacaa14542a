"""Cells of a numeric column that are not its numbers: words, and those with another mark."""

from collections.abc import Sequence
from itertools import takewhile

from .cells import AMOUNT, COMMA, FRACTION, POINT, WORD, is_number
from .columns import Column
from .sheet import Sheet
from .square import PLAIN_NUMBERS

MOST_GAP_WORDS = 4


def require_numbers(sheet: Sheet, columns: Sequence[Column], mark: str, fractions: bool) -> None:
    other_mark, say = COMMA if mark == POINT else POINT, sheet.options.say
    kinds = [WORD, AMOUNT, other_mark] if fractions else [WORD, AMOUNT, other_mark, FRACTION]
    strays = [(*c.first[found], found, c) for c in columns for found in kinds if found in c.first]
    if not strays:
        return
    line, cell, found, column = min(strays, key=lambda stray: stray[0])
    words = sorted(set().union(*(each.words for each in columns)))
    chunk = next(chunk for chunk in sheet.chunks() if line <= chunk.lines[-1])
    rows = zip(chunk.lines, *(chunk.cells(each.position) for each in columns))
    upward = reversed([row for row in rows if row[0] <= line])
    heading = [row[0] for row in takewhile(lambda row: not any(map(is_number, row[1:])), upward)]
    leave_out = f"{sheet.places.leaving_out([line])} to leave out that row"
    if found == other_mark:
        advice = f"the table's decimal mark is {mark!r} (see {sheet.options.name('decimal')})"
    elif heading and len(words) > 1:  # rows with no number end here: a title, then names
        below = sheet.places.leaving_out(heading[-1:], and_below=True)
        advice = f"if a second table begins there, pass {below}; or pass {leave_out}"
    else:
        marks = words if found == WORD and len(words) <= MOST_GAP_WORDS else [cell]
        advice = (
            f"write a plain number there, or pass {sheet.options.as_gaps(*marks)} if it marks a "
            f"gap, {leave_out}, or {say('exclude', column.name)} to leave out the column"
        )
    rule = PLAIN_NUMBERS if sheet.options.covariance else "a numeric column must hold only numbers"
    raise ValueError(f"{rule}, got {cell[:60]!r} {sheet.place(line, column)}: {advice}")

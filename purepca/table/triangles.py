"""A lower triangle whose rows have 1, 2, 3, … numbers, made into a table with equally long rows."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from .delimiter import rows_of_numbers
from .options import Options
from .records import Record, filled_length, holds_numbers, split
from .square import MATRIX_OR_SAMPLES, NEEDS_ITS_DIAGONAL

LONG = 10  # rows


def is_triangle(sample: list[str], delimiter: str) -> bool:
    """Whether most rows have one cell more than the row above.

    In a long triangle, blanks may stand for the other half. Its first lines then do not show how
    wide it is, so it is filled out like any other.
    """
    rows = rows_of_numbers(sample, delimiter)
    lengths = list(map(filled_length if len(rows) >= LONG else len, rows))
    steps = [b - a for a, b in pairwise(lengths)]
    return 2 * steps.count(1) > len(steps)


def filled_out(lines: list[str], delimiter: str, options: Options) -> Iterator[str]:
    """The lines, with gaps to make every row of numbers as long as the longest."""
    if options.covariance is None:
        raise ValueError(f"each row is longer than the last, as in a triangle: {MATRIX_OR_SAMPLES}")
    rows = split(lines, delimiter)
    lengths = {at: filled_length(cells) for at, cells in rows if holds_numbers(cells)}
    width = max(lengths.values())
    first = min(lengths)
    top = takewhile(lambda record: record[0] <= first, split(lines, delimiter))
    require_a_row_for_each_name(list(top), width)
    blanks_at_the_end = re.compile(rf'(?:[\s{re.escape(delimiter)}]|"")+\Z')
    for at, line in enumerate(lines, 1):
        if at in lengths:
            gaps = f"{delimiter}NA" * (width - lengths[at])
            yield blanks_at_the_end.sub("", line) + gaps + "\n"
        else:
            yield line


def require_a_row_for_each_name(down_to_row_1: list[Record], width: int) -> None:
    """A line that has the first row's name is the header. With no diagonal, it is too long."""
    *above, (_, first_row) = down_to_row_1
    for line, cells in above:
        if first_row[0] in cells and filled_length(cells) > width:
            raise ValueError(f"{NEEDS_ITS_DIAGONAL}, got more names on line {line} than rows")

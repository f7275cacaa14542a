"""A lower triangle whose rows have 1, 2, 3, … numbers, made into a table with equally long rows."""

from __future__ import annotations

from collections.abc import Iterator

from .delimiter import rows_of_numbers
from .options import Options
from .records import filled_length, holds_numbers, split
from .square import MATRIX_OR_SAMPLES, NEEDS_ITS_DIAGONAL


def is_triangle(sample: list[str], delimiter: str) -> bool:
    """Whether most rows have one cell more than the row above."""
    lengths = list(map(len, rows_of_numbers(sample, delimiter)))
    steps = [b - a for a, b in zip(lengths, lengths[1:])]
    return 2 * steps.count(1) > len(steps)


def filled_out(lines: list[str], delimiter: str, options: Options) -> Iterator[str]:
    """The lines, with gaps to make every row of numbers as long as the longest."""
    if options.covariance is None:
        raise ValueError(f"each row is longer than the last, as in a triangle: {MATRIX_OR_SAMPLES}")
    lengths = {at: len(cells) for at, cells in split(lines, delimiter) if holds_numbers(cells)}
    width = max(lengths.values())
    require_a_row_for_each_name(lines[: min(lengths)], delimiter, width)
    for at, line in enumerate(lines, 1):
        gaps = f"{delimiter}NA" * (width - lengths.get(at, width))
        yield line.rstrip("\r\n") + gaps + "\n"


def require_a_row_for_each_name(down_to_row_1: list[str], delimiter: str, width: int) -> None:
    """A line that has the first row's name is the header. With no diagonal, it is too long."""
    *above, (_, first_row) = split(down_to_row_1, delimiter)
    for line, cells in above:
        if first_row[0] in cells and filled_length(cells) > width:
            raise ValueError(f"{NEEDS_ITS_DIAGONAL}, got more names on line {line} than rows")

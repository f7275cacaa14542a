"""Whether the top line of a table holds names, and whether the data begin right below it."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from . import unlike
from .cells import (
    COMMA,
    COUNTER_PATTERN,
    EITHER,
    POINT,
    WORD,
    is_number,
    kind,
    names_a_label,
    value,
)
from .options import Places
from .records import Cells, Record, starts_with_hash
from .shape import Shape
from .square import looks_like_a_covariance
from .unlike import Row, is_caption, why_unlike


def is_header(top: Record, below: Sequence[Record], shape: Shape, places: Places) -> bool:
    """Whether the top line is names, as `id,7,5` is above `p,1,2`. Where that is not plain, ask."""
    line, cells = top
    below = [record for record in below if len(record[1]) >= shape.width]
    corner, labels = cells[0], [row[0].strip() for _, row in below]
    has_corner = is_corner(corner, labels, shape)
    columns = [j for j in shape.numeric if j or not has_corner]
    words = [cells[j] for j in columns if kind(cells[j]) == WORD]
    numbers = [cells[j] for j in columns if is_number(cells[j])]

    if are_mostly_names(words, numbers):
        return True
    if has_corner and corner and not could_be_a_category(corner, labels, shape):
        return True
    if words:
        return places.ask_if_names(line, why_not_names(words, numbers, cells))
    if has_corner and not numbers:
        return WORD in map(kind, cells)

    row, *rest = (Row.of(at, each, shape.is_labeled, columns) for at, each in [top, *below])
    if has_corner:
        if not corner and is_axis(row, rest) and are_row_names(labels, shape):
            return True
        return places.ask_if_names(line, f"numbers such as {', '.join(numbers[:3])}")
    unlikeness = why_unlike(row, rest, could_be_names=True)
    if unlikeness and not looks_like_a_covariance([each.values for each in (row, *rest)]):
        return places.ask_if_names(line, unlikeness)
    return False


def is_corner(cell: str, labels: Sequence[str], shape: Shape) -> bool:
    """Whether the first cell is what a header has above row names: nothing, or a word like `id`."""
    if not cell:
        return shape.has_row_names
    return names_a_label(cell, is_first=True) and cell not in labels


def are_mostly_names(words: Sequence[str], numbers: Sequence[str]) -> bool:
    """Names differ from each other, while a word for a gap repeats, and stands among decimals.

    >>> are_mostly_names(["a", "b"], ["2019"]), are_mostly_names(["ND", "ND"], [])
    (True, False)
    """
    is_one_word_repeated = len(set(words)) == 1 < len(words)
    has_decimals = any(kind(number) in (POINT, COMMA, EITHER) for number in numbers)
    return len(set(words)) > len(numbers) and not is_one_word_repeated and not has_decimals


def why_not_names(words: Sequence[str], numbers: Sequence[str], cells: Cells) -> str:
    if numbers:
        return f"{words[0]!r} in column {cells.index(words[0]) + 1}, among numbers"
    return f"the one word {words[0]!r} in {len(words):,} columns"


def could_be_a_category(corner: str, labels: Sequence[str], shape: Shape) -> bool:
    """`case` or `sample` may head a column, or be one of the categories that repeat in it."""
    labels_repeat = len(set(labels)) < max(2, len(labels))
    return bool(COUNTER_PATTERN.fullmatch(corner)) and shape.is_labeled and labels_repeat


def is_axis(row: Row, rest: Sequence[Row]) -> bool:
    """Whether the numbers are in an order that a sample would hardly have by chance."""
    return unlike.is_monotonic(row.known) and (
        unlike.is_series(row.known)
        or unlike.is_count(row.known)
        or len(row.known) >= unlike.LONG_AXIS
        or unlike.distance_weight(row, rest) >= unlike.ENOUGH
    )


def are_row_names(labels: Sequence[str], shape: Shape) -> bool:
    """Whether the first column is surely no measurement: it holds text, or counts the rows."""
    return shape.is_labeled or unlike.is_count(list(map(value, labels)))


class Line(NamedTuple):
    """A line under the header."""

    row: Row
    words: Cells  # those that stand in numeric columns
    has_numbers: bool

    @staticmethod
    def of(record: Record, shape: Shape) -> Line:
        at, cells = record[0], record[1] + [""] * shape.width
        over = [cells[j].strip() for j in shape.numeric]
        words = [cell for cell in over if kind(cell) == WORD]
        row = Row.of(at, cells, shape.is_labeled, shape.numeric)
        return Line(row, words, any(map(is_number, over)))

    @property
    def has_only_words(self) -> bool:
        return bool(self.words) and not self.has_numbers


def require_no_second_header(
    header_line: int, below: Sequence[Record], shape: Shape, places: Places
) -> None:
    """Ask once about all the lines between the names and the data: units, tickers, Gain:,1,1."""
    lines = [Line.of(record, shape) for record in below if not starts_with_hash(record[1])]
    data = surely_data(lines)
    above = list(takewhile(lambda line: not is_a_sample(line.row, data), lines))
    asks_about_numbers = not places.options.no_other_lines
    doubtful = [
        line
        for line in above
        if line.has_only_words or (asks_about_numbers and is_a_line_of_settings(line.row, data))
    ]
    if not doubtful:
        return
    first = doubtful[0]
    cell = first.words[0] if first.has_only_words else first.row.label
    raise ValueError(
        f"the numbers must follow the names, got {cell!r} on {places.name(first.row.line)}. "
        "For a second header, such as units, tickers or settings, pass "
        f"{places.leaving_out(whole_block(lines, above, data))}"
        f"{other_reading(header_line, doubtful, shape, places)}"
    )


def surely_data(lines: Sequence[Line]) -> list[Row]:
    """The rows of numbers that lie too far down to be part of a header."""
    rows = [line.row for line in lines if line.row.known and not is_caption(line.row.label)]
    return rows[unlike.MOST_ODD_ROWS :] or rows[-1:]


def is_a_sample(row: Row, data: Sequence[Row]) -> bool:
    """Whether its label is plainly like those of the data, or else nothing about it is odd."""
    oddness = unlike.label_weight(row, data)
    return oddness < 0 or (bool(row.known) and not oddness and not why_unlike(row, data))


def is_a_line_of_settings(row: Row, data: Sequence[Row]) -> bool:
    """Whether it has numbers beside a caption, or one number throughout beside an odd label."""
    oddness = unlike.label_weight(row, data) + unlike.is_constant(row, data)
    return bool(row.known) and oddness >= unlike.ENOUGH


def whole_block(lines: Sequence[Line], above: Sequence[Line], data: Sequence[Row]) -> list[int]:
    """The lines down to the last that has words or an odd label, and any odd rows after those."""
    odd = [i for i, line in enumerate(above) if line.words or unlike.label_weight(line.row, data)]
    rows, end = [line.row for line in lines], odd[-1] + 1
    more = unlike.odd_rows(rows[end:])
    return [row.line for row in rows[:end]] + (more.lines if more else [])


def other_reading(header_line: int, doubtful: Sequence[Line], shape: Shape, places: Places) -> str:
    """What else the last of the doubtful lines could be: a sample, a row of gaps, or the names."""
    last, options = doubtful[-1], places.options
    if not last.has_only_words:
        return f"; to keep every row, {options.say('skip', 'none')}"
    if len(doubtful) > 1 and len({word for line in doubtful for word in line.words}) > 1:
        return ""
    if len(set(last.words)) == 1:
        return f"; if it marks a gap, {options.as_gaps(last.words[0])}"
    if len(set(last.words)) == len(shape.numeric):
        return f"; if it has the names, {places.leaving_out([header_line])}"
    return ""

"""Where the table starts in its file, and which line could name its columns."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from .cells import TRUTHS, WORD, is_number, kind
from .header import is_header, require_no_second_header
from .options import SPACES, TAB, Options, Places
from .records import Cells, Record, filled_length, holds_numbers, starts_with_hash
from .shape import Shape, fits, shape_of
from .unlike import is_caption


class Layout(NamedTuple):
    header: Cells | None  # with "" for a column of row names that it does not name
    width: int
    top: int  # the line of the header, or else of the first row


def find_layout(
    as_written: Sequence[Record], header: bool | None, places: Places, delimiter: str
) -> Layout:
    """Read the shape off the numbers, find where they start, and look above them for names."""
    sample = as_meant(as_written, places.options)
    rows = [cells for _, cells in sample]
    shape = shape_of(rows, places.options)
    first = first_row_of_numbers(rows, shape)
    found = line_of_names(sample[: first + 1], shape, delimiter)
    top = start_of_data(rows, first, shape) if found is None else found
    line, below = sample[top][0], sample[top + 1 :]
    if header is None:
        header = is_header((line, aligned(rows[top], shape, delimiter)), below, shape, places)
        if not header and top and delimiter != SPACES:
            require_no_misfit_header(sample[top - 1], rows[top:], shape, places)
    if not header:
        return Layout(None, shape.width, line)
    names = aligned(as_written[top][1], shape, delimiter)
    if len(names) > shape.length:
        raise ValueError(
            f"rows must be equally long, got {len(names)} cells on line {line} and {shape.length} "
            f"below: mend it, or pass {places.leaving_out([line])}"
        )
    if delimiter == SPACES and len(rows[top]) < shape.width:
        require_whole_labels(below)
    if not places.options.covariance:  # in a matrix, `a,-` is a row with a dash for its diagonal
        require_no_second_header(line, below, shape, places)
    return Layout(names, len(names), line)


def as_meant(sample: Sequence[Record], options: Options) -> list[Record]:
    """The lines with NA for each gap that the user has named, since it is no word."""
    meant = [(line, list(options.with_gaps(cells, "NA"))) for line, cells in sample]
    if any(holds_numbers(cells[1:]) for _, cells in meant):
        return meant
    # A table with no numbers beside its first column may still hold True and False.
    return [(line, [TRUTHS.get(cell.lower(), cell) for cell in cells]) for line, cells in meant]


def first_row_of_numbers(rows: Sequence[Cells], shape: Shape) -> int:
    """The first that fits the table, and has a number in most of its numeric columns."""
    fitting = [i for i, cells in enumerate(rows) if fits(cells, shape.width)]
    for i in fitting:
        if 2 * sum(is_number(rows[i][j]) for j in shape.numeric) > len(shape.numeric):
            return i
    return next(i for i in fitting if holds_numbers(rows[i]))


def line_of_names(above: Sequence[Record], shape: Shape, delimiter: str) -> int | None:
    """Of the lines above the last that could name the columns, the likeliest.

    That is the first, unless a later one is plainly fuller. So units under the names, or a first
    row with words for gaps, never take their place.
    """
    lines = {
        i: cells for i, (_, cells) in enumerate(above[:-1]) if could_name(cells, shape, delimiter)
    }
    found = [i for i in lines if not starts_with_hash(lines[i])]
    if not found and delimiter != SPACES:  # "# a,b,c" may be a header, unless spaces part the cells
        found = list(lines)
    blanks_below = {i: above[-1][0] - above[i][0] + i for i in found}
    found = [i for i in found if blanks_below[i] == min(blanks_below.values())]
    found = [i for i in found if not is_setting(lines[i])] or found
    best = None
    for i in found:
        names = aligned(lines[i], shape, delimiter)
        if best is None or is_fuller(names, aligned(lines[best], shape, delimiter), shape):
            best = i
    return best


def is_fuller(names: Cells, other: Cells, shape: Shape) -> bool:
    """Whether the line has more names than the other, both in all and over the numbers."""

    def count(cells: Cells) -> int:
        return sum(map(bool, cells))

    has_more_over_numbers = count(over_numbers(names, shape)) > count(over_numbers(other, shape))
    return has_more_over_numbers and count(names) > count(other)


def is_setting(cells: Cells) -> bool:
    """Whether the line is a caption with one value, such as `Operator:,Ann`."""
    return is_caption(cells[0]) and filled_length(cells) <= 2


def could_name(cells: Cells, shape: Shape, delimiter: str) -> bool:
    """Whether the line has words for most of the numeric columns."""
    names = aligned(cells, shape, delimiter)
    if len(names) > shape.length:
        return False
    if len(cells) < shape.width and not names[-1]:  # it stops short of the last column
        return False
    lacks_a_corner = len(cells) < shape.length and not names[0] and bool(cells[0].strip())
    if lacks_a_corner and not shape.has_row_names:
        return False
    over = over_numbers(names, shape)
    has_words = lacks_a_corner or WORD in map(kind, over)
    return has_words and 2 * sum(map(bool, over)) > len(over)


def over_numbers(names: Cells, shape: Shape) -> Cells:
    """The names of the numeric columns. A first column with no name only numbers the rows."""
    return [names[j] for j in shape.numeric if j or names[0]] or names[1:]


def aligned(cells: Cells, shape: Shape, delimiter: str) -> Cells:
    """The names over their columns."""
    names = [cell.strip() for cell in cells[: filled_length(cells)]]
    if names[0].startswith("#") and len(names[0]) > 1:
        names[0] = names[0].lstrip("# ")
    # Tabs that line columns up leave empty ones, which need not be the same in the header.
    if delimiter == TAB and (spread := over_the_filled_columns(names, shape)):
        return spread
    # R writes a header one cell short, with no name for the row names.
    if names[0] and len(names) == shape.width - 1 > 1 and len(cells) < shape.length:
        return ["", *names]
    return names + [""] * (shape.width - len(names))


def over_the_filled_columns(names: Cells, shape: Shape) -> Cells | None:
    """A name for each column that holds anything, or for all but the row names; if they fit so."""
    given, filled = list(filter(None, names)), shape.filled
    is_padded = len(filled) < shape.width
    if names[0] and len(given) == len(filled):
        name_of = dict(zip(filled, given))
    elif is_padded and shape.has_row_names and len(given) == len(filled) - 1 > 1:
        name_of = dict(zip(filled[1:], given))
    else:
        return None
    return [name_of.get(j, "") for j in range(shape.width)]


def start_of_data(rows: Sequence[Cells], first: int, shape: Shape) -> int:
    """With no header, rows with gaps above the first full one are data too. Titles are not."""
    while first and not is_title(rows[first - 1], shape):
        first -= 1
    return first


def is_title(cells: Cells, shape: Shape) -> bool:
    """Whether a line just above the numbers has words in their place, or nothing."""
    if starts_with_hash(cells) and kind(cells[0]) == WORD:
        return True
    if not fits(cells, shape.width) and ends_in_numbers(cells, shape):
        return False  # it is a row that has too many cells or too few, and will be refused
    telling = [cells[j] for j in shape.numeric] if len(cells) >= shape.width else cells
    return WORD in map(kind, telling) or not any(map(str.strip, telling))


def ends_in_numbers(cells: Cells, shape: Shape) -> bool:
    """Whether the line ends in more than half as many numbers or gaps as a row has."""
    end = takewhile(lambda cell: kind(cell) != WORD, reversed(cells[: filled_length(cells)]))
    return len(list(end)) > max(1, len(shape.numeric) / 2)


def require_no_misfit_header(
    above: Record, rows: Sequence[Cells], shape: Shape, places: Places
) -> None:
    """Several words just above the numbers are no title: "x,y | 1,5,2,5" has decimal commas."""
    line, cells = above
    # Even one word may be a header, if the rows could be one column that was cut at its commas.
    could_be_cut = shape.width == 2 and all(
        r[1].isdigit() and "." not in r[0] for r in rows if r[1:]
    )
    least = max(1 if could_be_cut else 2, len(shape.filled) / 2)
    if sum(map(bool, cells)) >= least and not starts_with_hash(cells):
        raise ValueError(
            f"a header must have a name for each of the {len(shape.filled)} columns, got "
            f"{sum(map(bool, cells))} cells on line {line}: mend it, check "
            f"{places.options.name('delimiter')}, or pass {places.leaving_out([line])}"
        )


def require_whole_labels(rows: Sequence[Record]) -> None:
    """Under a short header, `Plot 1`, `Plot 2`, … are labels that spaces have cut in two."""
    if len(rows) > 1 and len({cells[0] for _, cells in rows}) == 1:
        line, cells = rows[0]
        raise ValueError(
            f"where spaces part the cells, a label with a space must be in quotes, got "
            f"{' '.join(cells[:2])[:60]!r} on line {line}, and one cell more than there are names"
        )

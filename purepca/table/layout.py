"""Where the table starts in its file, and which line names its columns.

The examples write a sample of lines as "a,b | 1,2", which `example` turns into rows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from . import unlike
from .cells import COUNTER_PATTERN, TRUTHS, WORD, is_number, kind, names_a_label, value
from .columns import SEPARATOR, Column
from .options import Options, Places
from .records import Record, filled_length, starts_with_hash
from .square import looks_like_a_covariance
from .unlike import Row, is_caption, is_monotonic, why_unlike

Cells = list[str]


class Layout(NamedTuple):
    header: Cells | None  # with "" for a column of row names that it does not name
    width: int
    top: int  # the line of the header, or else of the first row


class Shape(NamedTuple):
    length: int  # cells in a row of data
    width: int  # the same, less any columns at the end that are always empty
    numeric: list[int]
    has_row_names: bool


def find_layout(
    sample: Sequence[Record], header: bool | None, places: Places, spaced: bool
) -> Layout:
    """Read the shape off the numbers, find where they start, and look above them for names."""
    # A table with no numbers beside its first column may still hold True and False.
    if not any(is_number(cell) for _, cells in sample for cell in cells[1:]):
        sample = [(at, [TRUTHS.get(cell.lower(), cell) for cell in cells]) for at, cells in sample]
    rows, options = [cells for _, cells in sample], places.options
    shape = shape_of(rows, options)
    first = first_row_of_numbers(rows, shape)
    names = line_of_names(sample[: first + 1], shape, spaced)
    top = start_of_data(rows, first, shape) if names is None else names
    line, cells = sample[top]
    if header is None:
        header = is_header(sample[top:], shape, places, found_above=names is not None)
        if not header and top and not spaced:
            require_no_misfit_header(sample[top - 1], rows[top:], shape, options)
    if not header:
        return Layout(None, shape.width, line)
    require_no_second_header(sample[top + 1 :], shape, places)
    found = aligned(cells, shape)
    if len(found) > shape.length:
        raise ValueError(
            f"rows must be equally long, got {len(found)} cells on line {line} and {shape.length} "
            f"below: mend it, or pass {options.say('skip', str(line))}"
        )
    return Layout(found, len(found), line)


def shape_of(rows: Sequence[Cells], options: Options) -> Shape:
    """The table is the rows of the commonest length, among those that hold numbers.

    >>> shape_of(example("Survey 2024 | x,1,2, | y,3,4,"), Options())
    Shape(length=4, width=3, numeric=[1, 2], has_row_names=True)
    """
    numbered = [cells for cells in rows if any(map(is_number, cells))]
    numbered = [cells for cells in numbered if not starts_with_hash(cells)] or numbered
    if not numbered:
        raise ValueError(f"a table needs rows of numbers, got {instead_of_numbers(rows, options)}")
    [(length, _)] = Counter(map(len, reversed(numbered))).most_common(1)
    body = [cells for cells in numbered if len(cells) == length]
    columns = list(zip(*body))[: max(map(filled_length, body))]
    numeric = [j for j, column in enumerate(columns) if is_numeric(column)]
    # A header may be short because of an empty column, and then that is no sign of row names.
    is_solid = all("".join(column).strip() for column in columns)
    below = columns[0][1:]
    is_index = len(set(below)) == len(below) and all(cell.strip().isdigit() for cell in below)
    return Shape(length, len(columns), numeric, 0 not in numeric or (is_solid and is_index))


def first_row_of_numbers(rows: Sequence[Cells], shape: Shape) -> int:
    """The first that fits the table, and has a number in most of its numeric columns.

    >>> first_row_of_numbers(example("Rows,4, | a,b,c | 1,2,3"), Shape(3, 3, [0, 1, 2], False))
    2
    """
    fitting = [i for i, row in enumerate(rows) if len(row) >= shape.width >= filled_length(row)]
    for i in fitting:
        if 2 * sum(is_number(rows[i][j]) for j in shape.numeric) > len(shape.numeric):
            return i
    return next(i for i in fitting if any(map(is_number, rows[i])))


def line_of_names(above: Sequence[Record], shape: Shape, spaced: bool) -> int | None:
    """Of the lines above the last that could name the columns, the likeliest.

    >>> sample = list(enumerate(example("Size,,Other | a,b,c | 1,2,3")))
    >>> line_of_names(sample, Shape(3, 3, [0, 1, 2], False), spaced=False)
    1
    """
    lines = {i: cells for i, (_, cells) in enumerate(above[:-1]) if could_name(cells, shape)}
    found = [i for i in lines if not starts_with_hash(lines[i])]
    if not found and not spaced:  # "# a,b,c" may be a header, unless spaces part the cells
        found = list(lines)
    blanks_below = {i: above[-1][0] - above[i][0] + i for i in found}
    found = [i for i in found if blanks_below[i] == min(blanks_below.values())]
    found = [i for i in found if not is_caption(lines[i][0])] or found
    # Of those nearest the numbers, the fullest; and of equally full ones, the first.
    return max(found, key=lambda i: sum(map(bool, aligned(lines[i], shape))), default=None)


def could_name(cells: Cells, shape: Shape) -> bool:
    """Whether the line has words for most of the numeric columns."""
    names = aligned(cells, shape)
    is_short = len(cells) < shape.length and filled_length(cells) < shape.width
    if len(names) > shape.length or (is_short and (names[0] or not shape.has_row_names)):
        return False
    over_numbers = [names[j] for j in shape.numeric if j or names[0]] or names[1:]
    has_words = is_short or WORD in map(kind, over_numbers)
    return has_words and 2 * sum(map(bool, over_numbers)) > len(over_numbers)


def aligned(cells: Cells, shape: Shape) -> Cells:
    """The names over their columns. R writes a header one cell short, with none for row names.

    >>> aligned(["a", "b"], Shape(3, 3, [1, 2], True))
    ['', 'a', 'b']
    """
    names = [cell.strip() for cell in cells[: filled_length(cells)]]
    if names[0].startswith("#") and len(names[0]) > 1:
        names[0] = names[0].lstrip("# ")
    if len(names) == shape.width - 1 > 1 and len(cells) < shape.length:
        return ["", *names]
    return names + [""] * (shape.width - len(names))


def start_of_data(rows: Sequence[Cells], first: int, shape: Shape) -> int:
    """With no header, rows with gaps above the first full one are data too. Titles are not.

    >>> start_of_data(example("Survey, | NA,1 | 2,3"), 2, Shape(2, 2, [0, 1], False))
    1
    """
    while first:
        cells = rows[first - 1]
        telling = [cells[j] for j in shape.numeric] if len(cells) >= shape.width else cells
        is_title = WORD in map(kind, telling) or not any(telling)
        if is_title or (starts_with_hash(cells) and kind(cells[0]) == WORD):
            break
        first -= 1
    return first


def is_header(sample: Sequence[Record], shape: Shape, places: Places, found_above: bool) -> bool:
    """Whether the top line is names, as in "id,7,5 | p,1,2". Where that is not plain, ask."""
    (line, cells), below = sample[0], [r for r in sample[1:] if len(r[1]) >= shape.width]
    corner, is_labeled = cells[0].strip(), 0 not in shape.numeric
    labels = [row[0].strip() for _, row in below]
    names_the_labels = names_a_label(corner, is_first=True) and corner not in labels
    is_corner = names_the_labels if corner else shape.has_row_names
    columns = [j for j in shape.numeric if j < len(cells) and (j or not is_corner)]
    words = [j for j in columns if kind(cells[j]) == WORD]
    numbers = [cells[j].strip() for j in columns if is_number(cells[j])]
    is_short = found_above and len(cells) < shape.length
    has_joined_cells = not words and " " in corner and is_number(corner.split()[-1])  # "Ohio 5.2"

    if len(words) > len(numbers) or (found_above and not numbers):
        return True
    if is_short and is_labeled and not has_joined_cells:
        return True
    if is_corner and not corner and is_monotonic(list(map(value, numbers))):
        return True
    # "case" or "sample" may also be a category, if the column below holds categories.
    could_be_category = COUNTER_PATTERN.fullmatch(corner) and is_labeled
    if is_corner and corner and not (could_be_category and len(set(labels)) < max(2, len(labels))):
        return True
    if words:
        word = cells[words[0]].strip()
        return places.ask_if_names(line, f"{word!r} in column {words[0] + 1}, among numbers")
    if is_corner or is_short:
        return places.ask_if_names(line, f"numbers such as {', '.join(numbers[:3])}")
    top, *rest = (Row.of(at, row, is_labeled, columns) for at, row in [sample[0], *below])
    reason = why_unlike(top, rest, could_be_names=True)
    is_matrix = reason and looks_like_a_covariance([row.values for row in (top, *rest)])
    return bool(reason and not is_matrix and places.ask_if_names(line, reason))


def require_no_misfit_header(
    above: Record, rows: Sequence[Cells], shape: Shape, options: Options
) -> None:
    """Several words just above the numbers are no title: "x,y | 1,5,2,5" has decimal commas."""
    line, cells = above
    # Even one word may be a header, if the rows could be one column that was cut at its commas.
    could_be_cut = shape.width == 2 and all(
        r[1].isdigit() and "." not in r[0] for r in rows if r[1:]
    )
    least = max(1 if could_be_cut else 2, shape.width / 2)
    if sum(map(bool, cells)) >= least and not starts_with_hash(cells):
        raise ValueError(
            f"a header must have a name for each of the {shape.width} columns, got "
            f"{filled_length(cells)} cells on line {line}: mend it, check "
            f"{options.name('delimiter')}, or pass {options.say('skip', str(line))}"
        )


def require_no_second_header(below: Sequence[Record], shape: Shape, places: Places) -> None:
    """Ask once about all the lines between the names and the data: units, tickers, Gain:,1,1."""
    options, end = places.options, 0
    doubts: list[tuple[int, str, str]] = []  # a line, a cell of it, and another reading
    below = [(at, cells + [""] * shape.width) for at, cells in below if not starts_with_hash(cells)]
    rows = [Row.of(at, cells, 0 not in shape.numeric, shape.numeric) for at, cells in below]
    data = [row for row in rows if row.known and not is_caption(row.label)]
    data = data[unlike.MOST_ODD_ROWS :] or data[-1:]
    for count, (row, (line, cells)) in enumerate(zip(rows, below), 1):
        oddness = unlike.label_weight(row, data)
        if oddness < 0 or (row.known and not oddness and not why_unlike(row, data)):
            break  # the data have begun
        words = [x for j in shape.numeric if kind(x := cells[j]) == WORD and not options.is_gap(x)]
        if words and not any(is_number(cells[j]) for j in shape.numeric):
            is_one_word = len({*words, *(word for _, word, _ in doubts)}) == 1
            as_gap = f"; if it marks a gap, {options.as_gaps(words[0].strip())}"
            doubts.append((line, words[0], as_gap if is_one_word else ""))
        elif (
            row.known and oddness + unlike.is_constant(row, data) > 1 and not options.no_other_lines
        ):
            doubts.append((line, cells[0], f"; to keep every row, {options.say('skip', 'none')}"))
        end = count if oddness or words else end
    if doubts:
        (line, word, _), more = doubts[0], unlike.odd_rows(rows[end:])
        block = [row.line for row in rows[:end]] + (more.lines if more else [])
        raise ValueError(
            f"the numbers must follow the names, got {word.strip()!r} on {places.name(line)}. "
            "For a second header, such as units, tickers or settings, pass "
            f"{places.leaving_out(block)}{doubts[-1][2]}"
        )


def instead_of_numbers(rows: Sequence[Cells], options: Options) -> str:
    if len(rows) < 2:
        return "no rows of data"
    for mark in "|:;/":
        if all(any(map(is_number, "".join(cells).split(mark))) for cells in rows[-2:]):
            return f"cells such as {rows[-1][0][:30]!r}: pass {options.say('delimiter', mark)}"
    return (
        f"only words, such as {rows[-1][-1][:30]!r}. PCA needs measurements: code categories as "
        f"numbers first, or check {options.name('delimiter')}"
    )


def is_numeric(cells: Sequence[str]) -> bool:
    column = Column()
    column.tally(range(len(cells)), cells, SEPARATOR.join(cells))
    return column.is_numeric(fractions=True)


def example(text: str) -> list[Cells]:
    return [line.split(",") for line in text.split(" | ")]

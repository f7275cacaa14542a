"""Where the table starts in its file, and which line names its columns.

The examples write a sample of lines as "a,b | 1,2", which `example` turns into rows.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .cells import COUNTER_PATTERN, WORD, is_number, kind, names_an_index, value
from .options import Options
from .records import Record
from .unlike import Row, is_monotonic, why_unlike
from .wording import runs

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


class Doubt(ValueError):
    """The top line could be names or data."""

    def __init__(self, line: int, reason: str) -> None:
        self.line, self.reason = line, reason


def find_layout(
    sample: Sequence[Record], header: bool | None, options: Options, spaced: bool
) -> Layout:
    """Read the shape off the numbers, find where they start, and look above them for names."""
    rows = [cells for _, cells in sample]
    shape = shape_of(rows, options)
    first = first_row_of_numbers(rows, shape)
    names = line_of_names(sample[: first + 1], shape, spaced)
    top = start_of_data(rows, first, shape) if names is None else names
    line, cells = sample[top]
    if header is None:
        header = is_header(sample[top:], shape, found_above=names is not None)
        if not header and top and not spaced:
            require_no_misfit_header(sample[top - 1], rows[top:], shape, options)
    if not header:
        return Layout(None, shape.width, line)
    require_no_second_header(sample[top + 1 : first], shape, options)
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
    return Shape(
        length, len(columns), numeric, 0 not in numeric or (is_solid and is_index(columns[0][1:]))
    )


def first_row_of_numbers(rows: Sequence[Cells], shape: Shape) -> int:
    """The first that fits the table, and has a number in most of its numeric columns.

    >>> first_row_of_numbers(example("Rows,4, | a,b,c | 1,2,3"), Shape(3, 3, [0, 1, 2], False))
    2
    """
    fitting = [
        i for i, cells in enumerate(rows) if len(cells) >= shape.width >= filled_length(cells)
    ]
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
    # Of those nearest the numbers, the fullest; and of equally full ones, the first.
    return max(found, key=lambda i: sum(map(bool, aligned(lines[i], shape))), default=None)


def could_name(cells: Cells, shape: Shape) -> bool:
    """Whether the line has words for most of the numeric columns."""
    names = aligned(cells, shape)
    is_short = len(cells) < shape.length and filled_length(cells) < shape.width
    if len(names) > shape.length or (is_short and (names[0] or not shape.has_row_names)):
        return False
    over_numbers = [names[j] for j in shape.numeric if j or names[0]]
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


def is_header(sample: Sequence[Record], shape: Shape, found_above: bool) -> bool:
    """Whether the top line is names. Where that is not plain, ask.

    >>> def reading(text):
    ...     rows = example(text)
    ...     return is_header(list(enumerate(rows, 1)), shape_of(rows, Options()), False)
    >>> reading("id,7,5 | p,1,2 | q,3,5"), reading("case,7,5 | control,1,2 | case,3,5")
    (True, False)
    """
    (line, cells), below = sample[0], [r for r in sample[1:] if len(r[1]) >= shape.width]
    corner = cells[0].strip()
    labels = [row[0].strip() for _, row in below]
    is_corner = names_an_index(corner) and corner not in labels if corner else shape.has_row_names
    columns = [j for j in shape.numeric if j < len(cells) and (j or not is_corner)]
    words = [j for j in columns if kind(cells[j]) == WORD]
    numbers = [cells[j].strip() for j in columns if is_number(cells[j])]
    is_short = found_above and len(cells) < shape.length

    if len(words) > len(numbers) or (is_short and 0 not in shape.numeric):
        return True
    if is_corner and not corner and is_monotonic(list(map(value, numbers))):
        return True
    # "case" or "sample" may also be a category, if the column below holds categories.
    could_be_category = COUNTER_PATTERN.fullmatch(corner) and 0 not in shape.numeric
    if is_corner and corner and not (could_be_category and len(set(labels)) < max(2, len(labels))):
        return True
    if words:
        raise Doubt(line, f"{cells[words[0]].strip()!r} in column {words[0] + 1}, among numbers")
    if is_corner or is_short:
        raise Doubt(line, f"numbers such as {', '.join(numbers[:3])}")
    label = None if 0 in shape.numeric else 0
    top, *rest = (Row.of(at, row, label, columns) for at, row in [sample[0], *below])
    if reason := why_unlike(top, rest, could_be_names=True):
        raise Doubt(line, reason)
    return False


def require_no_misfit_header(
    above: Record, rows: Sequence[Cells], shape: Shape, options: Options
) -> None:
    """Several words just above the numbers are no title: "x,y | 1,5,2,5" has decimal commas."""
    line, cells = above
    # Even one word may be a header, if the rows could be one column that was cut at its commas.
    could_be_cut = shape.width == 2 and all(
        row[1].isdigit() and "." not in row[0] for row in rows if len(row) > 1
    )
    least = max(1 if could_be_cut else 2, shape.width / 2)
    if sum(map(bool, cells)) >= least and not starts_with_hash(cells):
        raise ValueError(
            f"a header must have a name for each of the {shape.width} columns, got "
            f"{filled_length(cells)} cells on line {line}: mend it, check "
            f"{options.name('delimiter')}, or pass {options.say('skip', str(line))}"
        )


def require_no_second_header(between: Sequence[Record], shape: Shape, options: Options) -> None:
    """Words between the names and the numbers are units or tickers: "a,b | cm,kg | 1,2"."""
    for line, cells in between:
        if len(cells) < shape.width or starts_with_hash(cells):
            continue
        words = [cells[j].strip() for j in shape.numeric if kind(cells[j]) == WORD]
        words = [word for word in words if not options.is_gap(word)]
        if words and not any(is_number(cells[j]) for j in shape.numeric):
            lines = [at for at, row in between if not any(map(is_number, row[1:]))] or [line]
            as_gap = f"; if it marks a gap, {options.as_gaps(words[0])}"
            raise ValueError(
                f"the numbers must follow the names, got {words[0]!r} on line {line}. For a second "
                f"header, such as units or tickers, pass {options.say('skip', *runs(lines))}"
                + (as_gap if len(set(words)) == 1 else "")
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


def is_numeric(column: Sequence[str]) -> bool:
    kinds = list(map(kind, column))
    numbers = sum(map(is_number, column))
    return numbers > 0 and numbers >= kinds.count(WORD)


def is_index(column: Sequence[str]) -> bool:
    """Whole numbers, all different."""
    return len(set(column)) == len(column) and all(cell.strip().isdigit() for cell in column)


def starts_with_hash(cells: Cells) -> bool:
    return cells[0].lstrip().startswith("#")


def filled_length(cells: Cells) -> int:
    """The number of cells, less any empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def example(text: str) -> list[Cells]:
    return [line.split(",") for line in text.split(" | ")]

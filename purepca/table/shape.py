"""How wide a table is, and which of its columns hold numbers, judged from its first lines.

The examples write a sample of lines as "a,b | 1,2", which `example` turns into rows.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .columns import SEPARATOR, Column
from .options import Options
from .records import Cells, filled_length, holds_numbers, starts_with_hash


class Shape(NamedTuple):
    length: int  # cells in a row of data
    width: int  # the same, less any columns at the end that are always empty
    filled: list[int]  # the columns that hold anything
    numeric: list[int]
    has_row_names: bool

    @property
    def is_labeled(self) -> bool:
        return 0 not in self.numeric


def shape_of(rows: Sequence[Cells], options: Options) -> Shape:
    """
    >>> shape_of(example("Survey 2024 | x,1,2, | y,3,4,"), Options())
    Shape(length=4, width=3, filled=[0, 1, 2], numeric=[1, 2], has_row_names=True)
    """
    body = rows_of_the_table(rows)
    if not body:
        raise ValueError(f"a table needs rows of numbers, got {instead_of_numbers(rows, options)}")
    [(length, _)] = Counter(map(len, reversed(body))).most_common(1)
    columns = list(zip(*body))[: max(map(filled_length, body))]
    filled = [j for j, column in enumerate(columns) if "".join(column).strip()]
    numeric = [j for j, column in enumerate(columns) if is_numeric(column)]
    has_row_names = 0 not in numeric or is_index(columns[0][1:])
    return Shape(length, len(columns), filled, numeric, has_row_names)


def rows_of_the_table(rows: Sequence[Cells]) -> list[Cells]:
    """The rows of numbers that fit one width: that which most of them fit.

    >>> rows_of_the_table(example("Rows,3 | 1,2,3, | 4,5, | 7,8,9"))
    [['1', '2', '3', ''], ['4', '5', ''], ['7', '8', '9']]
    """
    numbered = list(filter(holds_numbers, rows))
    numbered = [cells for cells in numbered if not starts_with_hash(cells)] or numbered
    # Titles come first, so of two widths that as many rows fit, the later one is the table's.
    widths = dict.fromkeys(map(filled_length, reversed(numbered)))
    fitting = ([cells for cells in numbered if fits(cells, width)] for width in widths)
    return max(fitting, key=len, default=[])


def fits(cells: Cells, width: int) -> bool:
    """Whether the row has a cell for each column, and nothing in any cell beyond them."""
    return filled_length(cells) <= width <= len(cells)


def indent_of(rows: Sequence[Cells]) -> int:
    """How many columns on the left are empty in every row of numbers, and have no name.

    >>> indent_of(example("a,b | ,1,2 | ,3,5")), indent_of(example("notes,a,b | ,1,2 | ,3,5"))
    (1, 0)
    """
    body = rows_of_the_table(rows)
    indent = min(map(empty_at_the_start, body), default=0)
    if not indent:
        return 0
    width = max(map(filled_length, body))
    as_wide = [cells for cells in rows if width - indent < filled_length(cells) <= len(body[0])]
    return min([indent, *map(empty_at_the_start, as_wide)])


def without_indent(cells: Cells, indent: int) -> Cells:
    return cells[min(indent, empty_at_the_start(cells)) :]


def empty_at_the_start(cells: Cells) -> int:
    return next(j for j, cell in enumerate(cells) if cell.strip())


def is_numeric(cells: Sequence[str]) -> bool:
    column = Column()
    column.tally(range(len(cells)), cells, SEPARATOR.join(cells))
    return column.is_numeric(fractions=True)


def is_index(cells: Sequence[str]) -> bool:
    """Whether these are whole numbers that all differ, as the numbers of rows are."""
    return len(set(cells)) == len(cells) and all(cell.strip().isdigit() for cell in cells)


def instead_of_numbers(rows: Sequence[Cells], options: Options) -> str:
    if len(rows) < 2:
        return "no rows of data"
    for mark in "|:;/":
        if all(holds_numbers("".join(cells).split(mark)) for cells in rows[-2:]):
            return f"cells such as {rows[-1][0][:30]!r}: pass {options.say('delimiter', mark)}"
    return (
        f"only words, such as {rows[-1][-1][:30]!r}. PCA needs measurements: code categories as "
        f"numbers first, or check {options.name('delimiter')}"
    )


def example(text: str) -> list[Cells]:
    return [line.split(",") for line in text.split(" | ")]

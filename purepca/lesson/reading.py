"""A reader's data as exact fractions, within the size that a lesson can hold."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sequence, Sized
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import gcd, lcm
from numbers import Rational
from typing import Any

from ..linalg.cells import as_fraction, cell_place, is_real, shortest_text
from ..linalg.forms import Names, are_positions, as_cells, columns_of, is_ordered, row_labels
from ..linalg.matrix import Matrix
from .near import Near
from .pasted import cells_of
from .surd import Surd, terms_of
from .typed import Typed, parse

MAX_ROWS = 1000
MAX_COLUMNS = 10
MAX_EXPONENT = 120  # so that variances, being squares, still fit a float
SMALLEST = Fraction(1, 10**MAX_EXPONENT)
MAX_DIGITS = 60  # of the table's entries, when all are written as multiples of one unit
MOST_ROOTS = 3  # different ones in a table; with more, it is worked in rounded numbers

USE_FIT = "use `purepca fit` or PCA().fit instead"


def require_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"a lesson takes at most {MAX_ROWS} rows, got more: {USE_FIT}")
    if columns > MAX_COLUMNS:
        raise ValueError(f"a lesson takes at most {MAX_COLUMNS} columns, got {columns}: {USE_FIT}")


def exact_table(table: Any) -> tuple[Matrix[Any], Names]:
    """Rows of numbers, or of text such as "1/3", or all in one text: "1 2; 3 4".

    >>> print(exact_table("0.1 1/3; 2 -1e2")[0])
    [1/10   1/3]
    [   2  -100]
    """
    rows, names = cells_in_rows(table)
    X = [
        [exact_number(x, cell_place(i, j, names)) for j, x in enumerate(row)]
        for i, row in enumerate(rows)
    ]
    cells = [x for row in X for x in row]
    roots = {d for x in cells if isinstance(x, Surd) for d in x.terms if d > 1}
    require_few_digits([c for x in cells if not isinstance(x, Near) for c in terms_of(x).values()])
    if len(roots) > MOST_ROOTS:
        X = [[Near(x) if isinstance(x, Surd) else x for x in row] for row in X]
    return Matrix.from_rows(X), None if names and are_positions(names) else names


def cells_in_rows(table: Any, transpose: bool = False) -> tuple[list[tuple[Any, ...]], Names]:
    if isinstance(table, str):
        table = cells_of(table)
    if isinstance(table, Sized):
        require_size(0 if isinstance(table, Mapping) else len(table), 0)
    elif is_ordered(table):
        table = list(islice(table, MAX_ROWS + 1))
    columns, names = columns_of(table)
    rows = list(map(tuple, columns) if transpose else zip(*columns))
    require_size(len(rows), len(rows[0]))
    return rows, names


def exact_vector(v: Any, names: Names) -> tuple[Any, ...]:
    """One sample: as text, flat, as a table of one row, or by the names of its columns."""
    if names and row_labels(v):
        v = [column[0] for column in columns_of([v], names)[0]]
    elif not isinstance(v, str) and not is_ordered(v):
        v = [v]
    is_flat = not isinstance(v, str) and not any(map(is_ordered, v := as_cells(v)))
    return tuple(x for row in exact_table([v] if is_flat else v)[0] for x in row)


def require_few_digits(cells: Sequence[Fraction]) -> None:
    largest, top, bottom = max(map(abs, cells), default=0), gcd(*(x.numerator for x in cells)), 1
    for x in cells:
        bottom = lcm(bottom, x.denominator)
        if largest * bottom > top * 10**MAX_DIGITS:
            raise ValueError(
                f"a lesson's numbers may have {MAX_DIGITS} digits over a common denominator, "
                f"got more: {USE_FIT}"
            )


def exact_number(x: object, place: str) -> Any:
    return typed_number(x, place).value


def typed_number(x: object, place: str) -> Typed:
    if isinstance(x, Rational) and is_real(type(x)):
        found = Typed(as_fraction(x), 0.0)
    elif isinstance(x, Surd):
        found = Typed(x, 0.0)
    else:
        # The float 0.1 is not a tenth, but its shortest text is what the reader typed.
        text = str(x) if isinstance(x, (str, Decimal)) else shortest_text(x, place)
        try:
            found = parse(text)
        except OverflowError:
            raise out_of_range(text, place) from None
        except ValueError:
            raise ValueError(
                "every cell must be a number such as 2, 0.1, 1/3, √2 or 1/(2√3), "
                f"got {reprlib.repr(x)} {place}"
            ) from None
    if found.value and not SMALLEST <= abs(found.value) <= 1 / SMALLEST:
        raise out_of_range("one beyond that" if isinstance(x, Rational) else str(x), place)
    return found


def out_of_range(found: str, place: str) -> ValueError:
    return ValueError(
        f"a lesson takes numbers from 1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT} in size, "
        f"got {found} {place}: rescale the data, or {USE_FIT}"
    )

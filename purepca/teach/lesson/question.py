"""An exercise as it is set: its options checked, and its data as exact numbers."""

import reprlib
import struct
from collections.abc import Mapping, Sequence, Sized
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, islice
from math import gcd, inf, lcm
from numbers import Rational
from typing import Any, NamedTuple

from ...linalg.checks import (
    Names,
    as_float,
    as_fraction,
    as_rows,
    cell_place,
    is_real,
    is_sequence,
    require_divisor,
    require_possible,
)
from ...linalg.matrix import Matrix
from ...linalg.precision import Long
from ...model.forms import are_positions, as_cells, row_labels, rows_and_names
from ...model.given import require_no_negative, rounding_along
from ...table.square import looks_like_a_covariance, mirrored, require_diagonal
from .algebra import Entries, Numbers, diagonal, floats
from .bigfloat import BigFloat
from .pasted import cells_of, filled_out
from .rotations import spectrum
from .surd import Surd, terms_of
from .typed import Typed, parse

WORKED_EXAMPLE = "-1 -2; -1 0; 0 0; 2 1; 0 1"

MAX_ROWS = 1000
MAX_COLUMNS = 10
MAX_EXPONENT = 120  # so that variances, being squares, still fit a float
SMALLEST = Fraction(1, 10**MAX_EXPONENT)
MAX_DIGITS = 60  # of the table's entries, when all are written as multiples of one unit
MOST_ROOTS = 3  # different ones in a table; with more, it is worked in rounded numbers

Units = Sequence[Sequence[float]]  # the worth of the last digit of each cell

USE_FIT = "use `purepca fit` or PCA().fit instead"


class Question(NamedTuple):
    given: Entries  # the data, or else their covariance matrix
    names: Names = None
    k: int | None = None
    standardize: bool = False
    ddof: int = 1
    from_covariance: bool = False
    point: Numbers | None = None
    whiten: bool = False
    is_rounded: bool = False  # so much that the matrix has a negative eigenvalue
    steps: Sequence[str] = ()  # those of `check` that a practice problem asks for


def question(
    X: Any = None,
    k: int | None = None,
    *,
    standardize: bool = False,
    ddof: int | None = None,
    covariance: bool = False,
    point: Any = None,
    whiten: bool = False,
) -> Question:
    """With no X, this is the worked example."""
    if X is None and covariance:
        raise ValueError(
            'a lesson from a covariance matrix needs one, such as "5 2; 2 2", got none'
        )
    given, names, units = typed_table(WORKED_EXAMPLE if X is None else X, is_matrix=covariance)
    n, p = given.shape
    ddof = ddof_for(X, ddof)
    is_rounded = False
    if covariance:
        given, units = Matrix.from_rows(mirrored(given)), mirrored(units, like=given)
        is_rounded = require_covariance(given, units)
    else:
        require_divisor(n, ddof)
    if not any(map(any, given)) or (not covariance and all(row == given[0] for row in given)):
        raise ValueError("the data must vary, got no variance at all: every row is the same")
    if k is not None:
        require_possible(k, n, p)
    if point is not None and len(point := exact_vector(point, names)) != p:
        raise ValueError(f"the point must have a value for each of {p} columns, got {len(point)}")
    return Question(
        given, names, k and int(k), standardize, ddof, covariance, point, whiten, is_rounded
    )


def ddof_for(X: Any, ddof: int | None) -> int:
    """As given. Otherwise 1, or 0 for the worked example, as textbooks have it."""
    if ddof is not None:
        return ddof
    return 0 if X is None else 1


def require_covariance(C: Entries, units: Units) -> bool:
    """Also says whether it has a negative eigenvalue, which its rounding must explain."""
    if len(C) != len(C[0]):
        raise ValueError(f"a covariance matrix must be square, got {len(C)} x {len(C[0])}")
    require_diagonal(C)
    for i, j in combinations(range(len(C)), 2):
        if C[i][j] != C[j][i]:
            raise ValueError(
                f"a covariance matrix must be symmetric, got {float(C[i][j]):g} in row {i + 1}, "
                f"column {j + 1} and {float(C[j][i]):g} in row {j + 1}, column {i + 1}: both are "
                "the covariance of the same two columns"
            )
    _, values, vectors = spectrum(C)
    A, has_variances = list(map(floats, C)), all(x > 0 for x in diagonal(C))
    for value, v in zip(values[::-1], vectors[::-1]):
        require_no_negative(value, rounding_along(floats(v), A, units) if has_variances else 0)
    return bool(values[-1] < 0)


def could_be_a_covariance(asked: Question) -> bool:
    return not asked.from_covariance and looks_like_a_covariance(asked.given)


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
    return typed_table(table)[:2]


def typed_table(table: Any, is_matrix: bool = False) -> tuple[Matrix[Any], Names, Units]:
    """The same, with the worth of each cell's last digit. A matrix may be a lower triangle."""
    rows, names = cells_in_rows(table, is_matrix=is_matrix)

    def place(i: int, j: int) -> str:
        """Python counts a list from 0, and a reader counts a text from 1."""
        is_text = isinstance(table, str)
        return f"in row {i + 1}, column {j + 1}" if is_text else cell_place(i, j, names)

    typed = [[typed_number(x, place(i, j)) for j, x in enumerate(r)] for i, r in enumerate(rows)]
    X, units = [[x for x, _ in row] for row in typed], [[unit for _, unit in row] for row in typed]
    cells = [x for row in X for x in row]
    roots = {d for x in cells if isinstance(x, Surd) for d in x.terms if d > 1}
    require_few_digits(
        [c for x in cells if not isinstance(x, BigFloat) for c in terms_of(x).values()]
    )
    if len(roots) > MOST_ROOTS:
        X = [[BigFloat(x) if isinstance(x, Surd) else x for x in row] for row in X]
    return Matrix.from_rows(X), None if names and are_positions(names) else names, units


def cells_in_rows(
    table: Any, transpose: bool = False, is_matrix: bool = False
) -> tuple[list[tuple[Any, ...]], Names]:
    if isinstance(table, str):
        table = cells_of(table, is_matrix)
    elif is_matrix and isinstance(table, (list, tuple)):
        table = filled_out(table)
    if isinstance(table, Sized):
        require_size(0 if isinstance(table, Mapping) else len(table), 0)
    elif is_sequence(table):
        table = list(islice(table, MAX_ROWS + 1))
    given, names = rows_and_names(table)
    columns = list(zip(*as_rows(given)))
    rows = columns if transpose else list(zip(*columns))
    require_size(len(rows), len(rows[0]))
    return rows, names


def exact_vector(v: Any, names: Names) -> tuple[Any, ...]:
    """One sample: as text, flat, as a table of one row, or by the names of its columns."""
    if names and row_labels(v):
        [v], _ = rows_and_names([v], names)
    elif not isinstance(v, str) and not is_sequence(v):
        v = [v]
    is_flat = not isinstance(v, str) and not any(map(is_sequence, v := as_cells(v)))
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


def shortest_text(x: Any, place: str) -> str:
    """The shortest decimal that gives this float at its own precision: 0.1 for a float32's 0.1."""
    value = as_float(x, place)
    if isinstance(value, Long):
        return str(value.exact)
    code = {"float32": "f", "float16": "e"}.get(type(x).__name__.lower())
    if not code:
        return repr(value)
    texts = (f"{value:.{digits}g}" for digits in range(1, 10))
    return next(text for text in texts if rounded_to(float(text), code) == value)


def rounded_to(value: float, code: str) -> float:
    """The nearest float of the width that this `struct` code names."""
    try:
        return float(struct.unpack(code, struct.pack(code, value))[0])
    except OverflowError:
        return inf

"""The checks at the door. Input passes them once, and the mathematics then takes it for granted.

A table comes in as rows of anything. It goes on as equally long rows of numbers, which are either
all finite floats or all Fractions. There is no linear algebra here, and a reader may skip it.
"""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, combinations, repeat, starmap
from math import hypot, isfinite
from numbers import Integral, Rational, Real
from os import PathLike
from typing import Any

from .precision import COARSE, Long

Cells = Sequence[Sequence[Any]]  # the rows of a table
Names = tuple[str, ...] | None  # of the columns, if they have any

FOR_TEXT = ": to read a file, use purepca.read_table(path)"

# A product such as P C Pᵀ is symmetric only up to rounding. Mirror entries may differ by
# this share of the largest entry: a few thousand roundings, far less than any typing slip.
ASYMMETRY = 1e-12


def as_rows(table: Any) -> Cells:
    """The rows of a table, which must be equally long. They may still hold anything.

    >>> as_rows(iter([[1, 2], range(2)]))
    [[1, 2], [0, 1]]
    """
    rows = table if isinstance(table, (list, tuple)) else list_of_rows(table)
    if not all(map(isinstance, rows, repeat((list, tuple)))):
        rows = [as_row(row, i) for i, row in enumerate(rows)]
    widths = set(map(len, rows))
    if len(widths) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise ValueError(
            f"rows must be equally long, got {len(rows[i])} values in row {i} "
            f"and {len(rows[0])} in row 0"
        )
    if not any(widths):
        raise ValueError("a table needs at least 1 row and 1 column, got an empty one")
    return rows


def list_of_rows(table: Any) -> list[Any]:
    if not is_sequence(table):
        advice = FOR_TEXT if isinstance(table, (str, bytes, PathLike)) else ""
        raise TypeError(f"a table is a sequence of rows, got {reprlib.repr(table)}{advice}")
    if hasattr(table, "dtypes") and hasattr(table, "columns"):  # a DataFrame loops by column
        return list(zip(*(table[name] for name in table.columns)))
    # Each row is copied as it comes, since a generator may fill the same list again.
    return [as_row(row, i) for i, row in enumerate(in_order(table))]


def as_row(row: Any, i: int) -> list[Any]:
    if not is_sequence(row):
        shapes = ": write one sample as [[1, 2, 3]] and one column as [[1], [2], [3]]"
        raise TypeError(
            f"each row must be a sequence of numbers, got {reprlib.repr(row)} as row {i}"
            + (FOR_TEXT if isinstance(row, (str, bytes)) else shapes)
        )
    return list(in_order(row))


def cell_place(i: int, j: int, names: Names = None) -> str:
    return f"in row {i}, column {names[j] if names else j!r} (counting from 0)"


def as_numbers(
    rows: Cells, kind: type | None = None, place: Callable[[int, int], str] = cell_place
) -> Cells:
    """The cells as floats; or as Fractions, if they are all exact and at least one is a Fraction.

    With `kind=float` they become floats regardless. With `kind=Fraction`, ints alone stay exact.
    Rows that hold only floats come back as they are. `place` says where a bad cell is.

    >>> as_numbers([[1, 2]]), as_numbers([[1, Fraction(1, 2)]])
    ([(1.0, 2.0)], [(Fraction(1, 1), Fraction(1, 2))])
    """
    types = set(map(type, chain.from_iterable(rows)))
    if types == {float} and isfinite(sum(map(sum, rows))):  # one NaN or inf would spoil the sum
        return rows
    if all(map(is_real, types)):
        wants_exact = kind is Fraction or (kind is None and Fraction in types)
        if wants_exact and all(issubclass(each, Rational) for each in types):
            return [tuple(map(as_fraction, row)) for row in rows]
        with suppress(OverflowError, ValueError):
            floats = [tuple(map(float, row)) for row in rows]
            if hypot(*starmap(hypot, floats)) < COARSE:
                return floats
    return [as_floats_one_by_one(row, i, place) for i, row in enumerate(rows)]


def as_floats_one_by_one(
    row: Sequence[Any], i: int, place: Callable[[int, int], str]
) -> list[float]:
    """For a table with a bad cell or a very large one: say where it is, or keep all its digits."""
    return [
        float(x) if type(x) in (int, float) and abs(x) < COARSE else as_float(x, place(i, j))
        for j, x in enumerate(row)
    ]


class OwnArithmetic:
    """A further kind of number, such as a lesson's √2, which the operators take as it is."""

    __slots__ = ()


def as_entries(other: Any, like: Sequence[Any]) -> Sequence[Any]:
    """What meets each entry of a vector in an operation: those of `other`, or a number repeated.

    >>> as_entries([1, 2], like=(0.5, 0.5)), as_entries(3, like=(0.5, 0.5))
    ((1.0, 2.0), [3, 3])
    """
    if type(other) is int and abs(other) < COARSE:  # it suits floats and Fractions as it is
        return [other] * len(like)
    entries = list(in_order(other)) if is_sequence(other) else [other] * len(like)
    if len(entries) != len(like):
        raise ValueError(f"the lengths must be equal, got {len(like)} and {len(entries)}")
    types = set(map(type, entries))
    if types == {float} and isfinite(sum(entries)):
        return entries
    if any(issubclass(each, OwnArithmetic) for each in types):
        return entries
    is_exact = any(isinstance(x, (Fraction, OwnArithmetic)) for x in like)
    [numbers] = as_numbers([entries], Fraction if is_exact else float)
    return numbers


def as_fraction(x: Rational) -> Fraction:
    return Fraction(int(x.numerator), int(x.denominator))  # NumPy's own integers could overflow


def as_float(x: Any, place: str) -> float:
    if not is_real(type(x)):
        advice = FOR_TEXT if isinstance(x, str) else ""
        raise TypeError(f"every cell must be a real number, got {reprlib.repr(x)} {place}{advice}")
    try:
        value = float(x)
    except OverflowError:
        raise ValueError(f"every cell must fit a float, got one beyond 1e308 {place}") from None
    if not isfinite(value):
        raise ValueError(f"every cell must be finite, got {x} {place}: no NaN or inf")
    if abs(value) >= COARSE and isinstance(x, (Rational, Decimal)):  # a float would drop digits
        return Long(int(x) if is_whole(x) else Fraction(x))  # type: ignore[arg-type]
    return x if isinstance(x, Long) else value


def is_sequence(value: object) -> bool:
    """Whether it holds items in an order. Text, a dict, a set and a NumPy scalar do not count."""
    if isinstance(value, (list, tuple)):
        return True
    is_indexed = isinstance(value, Sized) and hasattr(value, "__getitem__")
    is_collection = (isinstance(value, Iterable) or is_indexed) and getattr(value, "ndim", 1) > 0
    return is_collection and not isinstance(value, (str, bytes, Mapping, Set))


def in_order(values: Any) -> Iterable[Any]:
    """The items, to loop over. A ctypes array or a Blender vector gives them only by position."""
    return values if hasattr(values, "__iter__") else [values[i] for i in range(len(values))]


def is_real(kind: type) -> bool:
    """Whether this type holds a real number. Python's own test is wrong for two of NumPy's."""
    if kind.__name__ in ("int", "float", "bool", "bool_"):
        return True
    return issubclass(kind, (Real, Decimal)) and kind.__name__ != "timedelta64"


def is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def as_symmetric(rows: Sequence[Sequence[float]]) -> list[list[float]]:
    """A copy of a symmetric matrix, with mirror entries averaged to even out their rounding."""
    A = [list(row) for row in rows]
    if len(A) != len(A[0]):
        raise ValueError(f"the matrix must be square, got {len(A)} x {len(A[0])}")
    unequal = [(i, j) for i, j in combinations(range(len(A)), 2) if A[i][j] != A[j][i]]
    allowed = ASYMMETRY * max(map(abs, chain(*A))) if unequal else 0
    for i, j in unequal:
        x, y = A[i][j], A[j][i]
        if abs(x - y) > allowed:
            raise ValueError(
                f"the matrix must be symmetric, got {x} at [{i}, {j}] and {y} at [{j}, {i}]"
            )
        A[i][j] = A[j][i] = x + (y - x) / 2
    return A


def require_divisor(n: int, ddof: int) -> None:
    if n < 2:
        raise ValueError(
            f"variance needs at least 2 samples, got {n} sample{'' if n == 1 else 's'}: "
            "spread is measured by comparing rows"
        )
    if not is_whole(ddof) or not 0 <= ddof < n:
        raise ValueError(
            f"ddof must be a whole number from 0 to {n - 1}, got {ddof!r}: "
            f"variance divides by n - ddof, and n is {n}"
        )


def require_possible(k: int, n: int, p: int) -> None:
    """n samples of p columns have no more components than they have rows or columns."""
    if not is_whole(k) or not 1 <= k <= min(n, p):
        raise ValueError(
            f"the number of components must be whole, at least 1 and at most {min(n, p)} "
            f"for {n} samples of {p} columns, got {k!r}"
        )


def require_direction(u: Sequence[Any], shape: tuple[int, int]) -> None:
    if shape != (len(u), len(u)) or not any(u):
        raise ValueError(f"C must be p x p and u a nonzero vector of p, got {shape} and {u}")


def require_lengths(vectors: Cells) -> None:
    for i, v in enumerate(vectors):
        if not any(v):
            raise ValueError(f"a direction needs a length above 0, got zeros in row {i}")


def require_width(found: int, wanted: int) -> None:
    if found != wanted:
        raise ValueError(f"each row must have {wanted} values to suit this model, got {found}")


def require_finite(values: Iterable[object], what: str) -> None:
    """Finite input can still overflow on the way. `what` names a value, with {} for its place."""
    for j, value in enumerate(values):
        if isinstance(value, float) and not isfinite(value):
            raise ValueError(
                f"{what.format(j)} overflows a float, which ends near 1e308: "
                "express the data in larger units"
            )

"""The checks at the door. Input passes them once, and the mathematics then takes it for granted.

A table comes in as rows of anything. It goes on as one tuple of numbers, row after row, that are
either all finite floats or all Fractions.
"""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, combinations
from math import hypot, isfinite
from numbers import Integral, Rational, Real
from os import PathLike
from typing import Any, Optional

from .precision import COARSE, LONG, Long

Names = Optional[tuple[str, ...]]  # of the columns, if they have any

FOR_TEXT = ": to read a file, use purepca.read_table(path)"

# A product such as P C Pᵀ is symmetric only up to rounding. Mirror entries may differ by
# this share of the largest entry: a few thousand roundings, far less than any typing slip.
ASYMMETRY = 1e-12


def cells_and_width(table: Any) -> tuple[tuple[Any, ...], int]:
    """The cells, row after row, and how many each row has.

    >>> cells_and_width([[1, 2], [3, 4], [5, 6]])
    ((1, 2, 3, 4, 5, 6), 2)
    """
    if not is_sequence(table):
        advice = FOR_TEXT if isinstance(table, (str, bytes, PathLike)) else ""
        raise TypeError(f"a table is a sequence of rows, got {reprlib.repr(table)}{advice}")
    if hasattr(table, "dtypes") and hasattr(table, "columns"):  # a DataFrame loops by column
        table = zip(*(table[name] for name in table.columns))
    cells: list[Any] = []
    for i, row in enumerate(in_order(table)):
        if not isinstance(row, (list, tuple)):
            row = as_row(row, i)
        if i == 0:
            width = len(row)
        elif len(row) != width:
            raise ValueError(
                f"rows must be equally long, got {len(row)} values in row {i} and {width} in row 0"
            )
        cells.extend(row)
    if not cells:
        raise ValueError("a table needs at least 1 row and 1 column, got an empty one")
    return tuple(cells), width


def as_row(row: Any, i: int) -> list[Any]:
    if not is_sequence(row):
        shapes = ": write one sample as [[1, 2, 3]] and one column as [[1], [2], [3]]"
        raise TypeError(
            f"each row must be a sequence of numbers, got {reprlib.repr(row)} as row {i}"
            + (FOR_TEXT if isinstance(row, (str, bytes)) else shapes)
        )
    return list(in_order(row))


def as_numbers(
    cells: tuple[Any, ...], width: int, kind: type | None = None, names: Names = None
) -> tuple[Any, ...]:
    """The cells as floats; or as Fractions, if they are all exact and at least one is a Fraction.

    With `kind=float` they become floats regardless. With `kind=Fraction`, ints alone stay exact.

    >>> as_numbers((1, 2), 2), as_numbers((1, Fraction(1, 2)), 2)
    ((1.0, 2.0), (Fraction(1, 1), Fraction(1, 2)))
    """
    types = set(map(type, cells))
    if types == {float} and isfinite(sum(cells)):  # one NaN or infinity would spoil the sum
        return cells
    if all(map(is_real, types)):
        wants_exact = kind is Fraction or (kind is None and Fraction in types)
        if wants_exact and all(issubclass(each, Rational) for each in types):
            return tuple(map(as_fraction, cells))
        with suppress(OverflowError, ValueError):
            floats = tuple(map(float, cells))
            if hypot(*floats) < COARSE:
                return floats
    # Some cell is bad, or very large. Go one by one, to say where it is or to keep all its digits.
    return tuple(
        float(x)
        if type(x) in (int, float) and abs(x) < COARSE
        else as_float(x, cell_place(at // width, at % width, names))
        for at, x in enumerate(cells)
    )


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
    if abs(value) >= LONG and isinstance(x, (Rational, Decimal)):  # a float would drop digits
        return Long(int(x) if is_whole(x) else Fraction(x))  # type: ignore[arg-type]
    return x if isinstance(x, Long) else value


def cell_place(i: int, j: int, names: Names) -> str:
    return f"in row {i}, column {names[j] if names else j!r} (counting from 0)"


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


def symmetric(rows: Sequence[Sequence[float]]) -> list[list[float]]:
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

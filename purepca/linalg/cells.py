"""What may stand in a matrix, and how finely it was known when it was given."""

from __future__ import annotations

import reprlib
import struct
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import fmod, hypot, inf, isfinite
from numbers import Integral, Rational, Real
from typing import Any, TypeVar

N = TypeVar("N", float, Fraction)  # a matrix holds one kind of number or the other

EPSILON = sys.float_info.epsilon  # 2.2e-16, the gap between 1 and the next float
LONG = 2**53  # from here up, floats skip whole numbers
COARSE = 2.0**48  # from here up, they are so far apart that a file's whole numbers are Longs too
WHOLE_PRECISION = EPSILON**2  # a Long keeps twice the digits of a float

FOR_TEXT = ": to read a file, use purepca.read_table(path)"


class Long(float):
    """A float that remembers the digits it had to drop, and uses them when it is subtracted.

    Floats near a nanosecond timestamp are 256 apart. PCA needs only the differences.

    >>> a, b = 17 * 10**17 + 300, 17 * 10**17 + 100
    >>> float(a) - float(b), Long(a) - Long(b)
    (256.0, 200.0)
    """

    def __init__(self, exact: int | Fraction) -> None:
        self.dropped = float(exact - int(self)) - fmod(self, 1)  # its whole part, and the rest

    def __sub__(self, other: float) -> float:
        return (float(self) - float(other)) + (self.dropped - getattr(other, "dropped", 0.0))

    def __rsub__(self, other: float) -> float:
        return -(self - other)


class Float32(float):
    """A number that came from an array of such floats, which hold about 7 digits."""


class Float16(float):
    """Likewise, with about 3 digits."""


NARROW_PRECISION = {"float32": 2.0**-23, "float16": 2.0**-10}  # NumPy's types have these names too


def precision_of(kind: type) -> float:
    """The gap between neighboring numbers of this type, relative to their size."""
    if issubclass(kind, (Integral, Long)):
        return WHOLE_PRECISION
    return NARROW_PRECISION.get(kind.__name__.lower(), EPSILON)


def is_real(kind: type) -> bool:
    """NumPy's booleans do not register as numbers, and its spans of time do."""
    name = kind.__name__
    return name in ("bool", "bool_") or (
        issubclass(kind, (Real, Decimal)) and name != "timedelta64"
    )


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def checked_columns(
    columns: Sequence[Sequence[Any]], names: Sequence[str] | None = None, kind: type | None = None
) -> Iterator[tuple[Sequence[Any], float]]:
    """Each column with its precision: all as finite floats, or all as Fractions.

    Unless `kind` says which to aim for, they become Fractions only if they hold one.
    """
    could_be_exact = kind is not float and all(is_rational(set(map(type, c))) for c in columns)
    if could_be_exact and (kind is Fraction or any(Fraction in map(type, c) for c in columns)):
        return ((list(map(as_fraction, column)), EPSILON) for column in columns)
    return (float_column(column, j, names) for j, column in enumerate(columns))


def is_rational(kinds: set[type]) -> bool:
    return all(issubclass(kind, Rational) and is_real(kind) for kind in kinds)


def float_column(
    column: Sequence[Any], j: int, names: Sequence[str] | None
) -> tuple[Sequence[float], float]:
    kinds = set(map(type, column))
    if kinds == {float} and isfinite(sum(column)):  # one NaN or infinity would spoil the sum
        return column, EPSILON
    with suppress(OverflowError, ValueError):
        is_short = Long not in kinds and all(map(is_real, kinds))
        if is_short and hypot(*(found := tuple(map(float, column)))) < LONG:
            return found, max(map(precision_of, kinds))
    # Something is long, or amiss. Go cell by cell, to keep it or to say where.
    cells = [as_float(x, cell_place(i, j, names)) for i, x in enumerate(column)]
    return cells, max(map(precision_of, {Long} if set(map(type, cells)) == {Long} else kinds))


def cell_place(i: int, j: int, names: Sequence[str] | None) -> str:
    return f"in row {i}, column {names[j] if names else j!r} (counting from 0)"


def as_fraction(x: Rational) -> Fraction:
    return Fraction(int(x.numerator), int(x.denominator))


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
    if abs(value) >= LONG and isinstance(x, (Rational, Decimal)):
        return Long(as_fraction(x) if isinstance(x, Rational) else Fraction(x))
    return x if isinstance(x, Long) else value


def shortest_text(x: Any, place: str) -> str:
    """The shortest decimal that gives this float at its own precision: 0.1 for a float32's 0.1."""
    value = as_float(x, place)
    if isinstance(value, Long):
        return str(Fraction(value) + Fraction(value.dropped))  # exact, so it needs no shortening
    code = {"float32": "f", "float16": "e"}.get(type(x).__name__.lower())
    if not code:
        return repr(value)
    texts = (f"{value:.{digits}g}" for digits in range(1, 10))
    return next(text for text in texts if narrow(float(text), code) == value)


def narrow(value: float, code: str) -> float:
    """The nearest float of the width that this `struct` code names."""
    try:
        return float(struct.unpack(code, struct.pack(code, value))[0])
    except OverflowError:
        return inf

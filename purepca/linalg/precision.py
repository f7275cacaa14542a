"""Keeping the digits of numbers that are too long for a float. A reader may skip this file.

It is enough to know that `total` is the sum, and that EPSILON is 2.2e-16.
"""

import sys
from collections.abc import Sequence
from fractions import Fraction
from math import fmod, fsum, hypot, isfinite, ulp
from typing import Any

EPSILON = sys.float_info.epsilon  # the gap between 1 and the next float
COARSE = 2.0**48  # from here up, floats are 1/16 or more apart, and an exact number is made a Long


class Long(float):
    """A float that remembers the digits it had to drop, and uses them when it is subtracted.

    Floats near a nanosecond timestamp are 256 apart. PCA needs only the differences.

    >>> a, b = 17 * 10**17 + 300, 17 * 10**17 + 100
    >>> float(a) - float(b), Long(a) - Long(b)
    (256.0, 200.0)
    """

    def __init__(self, exact: int | Fraction) -> None:
        self.exact = exact
        self.dropped = float(exact - int(self)) - fmod(self, 1)  # exact − self

    def __sub__(self, other: float) -> float:
        return (float(self) - float(other)) + (self.dropped - getattr(other, "dropped", 0.0))

    def __rsub__(self, other: float) -> float:
        return -(self - other)


def total(column: Sequence[Any]) -> Any:
    """The sum, with no rounding on the way.

    >>> total([1e20, 3.0, -1e20]), total([Long(10**17 + 1), Long(-(10**17))]) / 2
    (3.0, 0.5)
    """
    if type(next(iter(column))) not in (float, Long):  # Fractions never round
        return sum(column)
    size = hypot(*column)
    if size < COARSE or (isfinite(size * len(column)) and Long not in map(type, column)):
        return fsum(column)
    return LongSum(exact_sum(column))


def exact_sum(column: Sequence[float]) -> Fraction:
    return Fraction(sum(x.exact if isinstance(x, Long) else Fraction(x) for x in column))


class LongSum(Fraction):
    """A sum of floats that is too long or too large to be one. Dividing it gives a float again."""

    def __truediv__(self, n: int) -> float:  # type: ignore[override]
        return float(Fraction(self) / n)


def is_constant(column: Sequence[float], standard_deviation: float) -> bool:
    """Whether the column varies by no more than the gap between floats of its size.

    >>> is_constant([0.3, 0.1 + 0.2], 4e-17), is_constant([0.3, 0.3000001], 7e-8)
    (True, False)
    """
    gap = ulp(max(map(abs, column)))
    if all(isinstance(x, Long) for x in column):  # these have twice the digits
        gap *= EPSILON
    return standard_deviation <= gap

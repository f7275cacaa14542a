"""How many digits the input has, and how to keep them all. A first reading may skip this file.

It is enough to know that `average` is the sum over the count, and that EPSILON is 2.2e-16.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import fmod, fsum, hypot, isfinite, remainder, ulp
from numbers import Integral
from typing import Any

EPSILON = sys.float_info.epsilon  # the gap between 1 and the next float
LONG = 2**53  # from here up, floats skip whole numbers
COARSE = 2.0**48  # from here up, floats are 1/16 or more apart. No smaller number is made a Long.
SHORT_FLOATS = {"float32": 2.0**-23, "float16": 2.0**-10}  # their EPSILON, by the name of the type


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


def average(column: Sequence[Any]) -> tuple[Any, Any]:
    """The sum over the count: the nearest float to it, and the remainder that this float lacks.

    >>> average([2.0**52, 2.0**52 + 1])
    (4503599627370496.0, 0.5)
    """
    n, total = len(column), sum(column)
    rough = total / n
    if not isinstance(rough, float):  # Fractions never round
        return rough, Fraction(0)
    if hypot(*column) >= COARSE and (Long in map(type, column) or not isfinite(rough)):
        exact = sum(x.exact if isinstance(x, Long) else Fraction(x) for x in column)
        return float_and_remainder(Fraction(exact, n))
    # Both the sum and the division have rounded, but `fsum` and `remainder` are exact.
    lost_in_sum = fsum(chain(column, [-total]))
    lost_in_division = remainder(total, rough) if rough else total  # total − n·rough
    error = (lost_in_sum + lost_in_division) / n
    mean = rough + error
    return mean, error - (mean - rough)


def float_and_remainder(x: Fraction) -> tuple[float, float]:
    return float(x), float(x - Fraction(float(x)))


def precision_of(given: Sequence[Any], column: Sequence[Any]) -> float:
    """The EPSILON of the coarsest type among the cells that were `given` for this column."""
    types = {kind for kind in set(map(type, given)) if not issubclass(kind, (Integral, Long))}
    if not types or all(isinstance(x, Long) for x in column):
        return EPSILON**2  # whole numbers keep twice the digits of a float
    return max(SHORT_FLOATS.get(kind.__name__.lower(), EPSILON) for kind in types)


def input_error(mean: float, spread: float, precision: float) -> float:
    """The gap between a column's larger values, in the type that it was given in.

    A smaller spread is only rounding, as that between 0.3 and 0.1 + 0.2 is.
    """
    gap = 4 * ulp(abs(mean) / 4 + spread)  # between floats near |mean| + 4·spread
    return gap * (precision / EPSILON)

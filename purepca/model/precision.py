"""How many digits each column came with, and its mean to all of them.

`center` finds the rounding of the mean and throws it away. A model must keep it, to move new rows
exactly as it moved the old ones.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from math import fsum, hypot, isfinite, remainder, ulp
from numbers import Integral
from typing import Any

from ..linalg.precision import COARSE, EPSILON, Long, exact_sum

SHORT_FLOATS = {"float32": 2.0**-23, "float16": 2.0**-10}  # their EPSILON, by the name of the type


def mean_and_remainder(column: Sequence[float]) -> tuple[float, float]:
    """The nearest float to the mean, and the remainder that this float lacks.

    >>> mean_and_remainder([2.0**52, 2.0**52 + 1])
    (4503599627370496.0, 0.5)
    """
    n, rough_sum = len(column), sum(column)
    rough = rough_sum / n
    if hypot(*column) >= COARSE and (Long in map(type, column) or not isfinite(rough)):
        return float_and_remainder(exact_sum(column) / n)
    # Both the sum and the division have rounded, but `fsum` and `remainder` are exact.
    lost_in_sum = fsum(chain(column, [-rough_sum]))
    lost_in_division = remainder(rough_sum, rough) if rough else rough_sum  # sum − n·rough
    error = (lost_in_sum + lost_in_division) / n
    mean = rough + error
    return mean, error - (mean - rough)


def float_and_remainder(x: Fraction) -> tuple[float, float]:
    return float(x), float(x - Fraction(float(x)))


def precision_of(given: Sequence[Any], column: Sequence[float]) -> float:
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

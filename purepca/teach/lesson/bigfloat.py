"""Floats of 300 digits. They are not exact, but every digit that is printed is right.

Floats will not do. A lesson's data may have 60 digits, a covariance then has 120, and in a nearly
dependent table all of those cancel before the smallest eigenvalue begins.

>>> big = BigFloat(10**40)
>>> float((big + BigFloat(2) ** 0.5) - big)
1.4142135623730951
"""

from decimal import Context, Decimal
from fractions import Fraction
from functools import total_ordering
from typing import Any

from ...linalg.checks import OwnArithmetic

WORKING = Context(prec=300)
# A sum this many digits smaller than its terms is only their rounding, and counts as 0.
CANCELLED_DIGITS = 200


@total_ordering
class BigFloat(OwnArithmetic):
    """Arithmetic with any other number gives a BigFloat again."""

    __slots__ = ("value",)

    def __init__(self, x: Any) -> None:
        self.value: Decimal = x if type(x) is Decimal else as_decimal(x)

    def __add__(self, other: Any) -> BigFloat:
        total = WORKING.add(self.value, as_decimal(other))
        has_cancelled = self.value and total.adjusted() < self.value.adjusted() - CANCELLED_DIGITS
        return BigFloat(0 if has_cancelled else total)

    def __mul__(self, other: Any) -> BigFloat:
        return BigFloat(WORKING.multiply(self.value, as_decimal(other)))

    def __truediv__(self, other: Any) -> BigFloat:
        return BigFloat(WORKING.divide(self.value, as_decimal(other)))

    def __pow__(self, exponent: float) -> BigFloat:
        if exponent == 0.5:
            return BigFloat(WORKING.sqrt(self.value))
        return BigFloat(WORKING.power(self.value, Decimal(exponent)) if exponent else 1)

    def __neg__(self) -> BigFloat:
        return BigFloat(self.value.copy_negate())

    def __abs__(self) -> BigFloat:
        return BigFloat(self.value.copy_abs())

    def __sub__(self, other: Any) -> BigFloat:
        return self + -BigFloat(other)

    def __rsub__(self, other: Any) -> BigFloat:
        return BigFloat(other) + -self

    def __rtruediv__(self, other: Any) -> BigFloat:
        return BigFloat(other) / self

    __radd__ = __add__
    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return hasattr(other, "__float__") and not self - other

    def __lt__(self, other: Any) -> bool:
        return (self - BigFloat(other)).value < 0

    def __float__(self) -> float:
        return float(self.value) + 0.0

    def __repr__(self) -> str:
        return f"BigFloat({float(self)})"


def as_decimal(x: Any) -> Decimal:
    if isinstance(x, BigFloat):
        return x.value
    if isinstance(x, Fraction):
        return WORKING.divide(x.numerator, x.denominator)
    if isinstance(x, (int, float, Decimal)):
        return Decimal(x)
    return sum((BigFloat(d) ** 0.5 * c for d, c in x.terms.items()), BigFloat(0)).value  # a Surd

"""Numbers that are not exact, but carry so many digits that every printed one is right.

Floats will not do. A lesson's data may have 60 digits, a covariance then has 120, and in a nearly
dependent table all of those cancel before the smallest eigenvalue begins.

>>> big = Near(10**40)
>>> float((big + Near(2) ** 0.5) - big)
1.4142135623730951
"""

from __future__ import annotations

from decimal import Context, Decimal
from fractions import Fraction
from functools import total_ordering
from typing import Any

WORKING = Context(prec=300)
DUST = 200  # a sum this many digits smaller than its terms is only their rounding, and counts as 0


@total_ordering
class Near:
    """Arithmetic with any other number gives a Near again."""

    __slots__ = ("value",)

    def __init__(self, x: Any) -> None:
        self.value: Decimal = x if type(x) is Decimal else as_decimal(x)

    def __add__(self, other: Any) -> Near:
        total = WORKING.add(self.value, as_decimal(other))
        is_dust = self.value and total.adjusted() < self.value.adjusted() - DUST
        return Near(0 if is_dust else total)

    def __mul__(self, other: Any) -> Near:
        return Near(WORKING.multiply(self.value, as_decimal(other)))

    def __truediv__(self, other: Any) -> Near:
        return Near(WORKING.divide(self.value, as_decimal(other)))

    def __pow__(self, exponent: float) -> Near:
        if exponent == 0.5:
            return Near(WORKING.sqrt(self.value))
        return Near(WORKING.power(self.value, Decimal(exponent)) if exponent else 1)

    def __neg__(self) -> Near:
        return Near(self.value.copy_negate())

    def __abs__(self) -> Near:
        return Near(self.value.copy_abs())

    def __sub__(self, other: Any) -> Near:
        return self + -Near(other)

    def __rsub__(self, other: Any) -> Near:
        return Near(other) + -self

    def __rtruediv__(self, other: Any) -> Near:
        return Near(other) / self

    __radd__ = __add__
    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return hasattr(other, "__float__") and not self - other

    def __lt__(self, other: Any) -> bool:
        return (self - Near(other)).value < 0

    def __float__(self) -> float:
        return float(self.value) + 0.0

    def __repr__(self) -> str:
        return f"Near({float(self)})"


def as_decimal(x: Any) -> Decimal:
    if isinstance(x, Near):
        return x.value
    if isinstance(x, Fraction):
        return WORKING.divide(x.numerator, x.denominator)
    if isinstance(x, (int, float, Decimal)):
        return Decimal(x)
    return sum((Near(d) ** 0.5 * c for d, c in x.terms.items()), Near(0)).value  # a Surd

"""Exact arithmetic with square roots.

>>> golden = (1 + root(Fraction(5))) / 2
>>> golden * golden - golden
Fraction(1, 1)
>>> golden
Surd(1/2 + 1/2*sqrt(5))
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import total_ordering
from math import gcd, isqrt, sqrt
from typing import Any

from ...linalg.checks import OwnArithmetic
from .bigfloat import BigFloat

SMALL_PRIMES = [q for q in range(2, 200) if all(q % d for d in range(2, q))]


@total_ordering
class Surd(OwnArithmetic):
    """An irrational sum c₁√d₁ + c₂√d₂ + …, held as `terms` = {d: c}, with d = 1 for a fraction.

    A result that is rational comes back as a Fraction. Mixed with a float or a BigFloat, it is one.
    """

    def __init__(self, terms: dict[int, Fraction]) -> None:
        self.terms = terms

    def __add__(self, other: Number) -> Any:
        if isinstance(other, float):
            return float(self) + other
        if isinstance(other, BigFloat):
            return other + self
        return collect([*self.terms.items(), *terms_of(other).items()])

    def __mul__(self, other: Number) -> Any:
        if isinstance(other, float):
            return float(self) * other
        if isinstance(other, BigFloat):
            return other * self
        return collect(
            (d * e // gcd(d, e) ** 2, a * b * gcd(d, e))
            for d, a in self.terms.items()
            for e, b in terms_of(other).items()
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Surd:
        return Surd({d: -c for d, c in self.terms.items()})

    def __abs__(self) -> Surd:
        return -self if self < 0 else self

    def __sub__(self, other: Number) -> Any:
        return self + -other

    def __rsub__(self, other: Number) -> Any:
        return -self + other

    def __pow__(self, exponent: int) -> Any:
        if exponent < 0:
            return 1 / self**-exponent
        return self * self ** (exponent - 1) if exponent else Fraction(1)

    def __truediv__(self, other: Number) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Number) -> Any:
        # 1/(x + y) = (x − y)/(x² − y²), and the square of a single term is rational.
        (d, c), *rest = self.terms.items()
        if len(rest) > 1:
            return other / BigFloat(self)
        conjugate = Surd({d: c, **{e: -b for e, b in rest}})
        return conjugate * other / (self * conjugate)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Surd, BigFloat)) and not self - other

    def __lt__(self, other: Number) -> bool:
        return approximate(self - other) < 0

    def __hash__(self) -> int:
        return hash(frozenset(c * abs(c) * d for d, c in self.terms.items()))

    def __float__(self) -> float:
        return float(approximate(self))

    def __repr__(self) -> str:
        terms = (f"{c}*sqrt({d})" if d > 1 else str(c) for d, c in self.terms.items())
        return f"Surd({' + '.join(terms)})"


Exact = Fraction | Surd
Number = Fraction | Surd | BigFloat | float  # floats come only from marking


def terms_of(x: Number) -> dict[int, Fraction]:
    return x.terms if isinstance(x, Surd) else {1: approximate(x)}


def collect(terms: Iterable[tuple[int, Fraction]]) -> Exact:
    """The sum of the terms c√d, with like ones joined."""
    sums = {1: Fraction(0)}
    for d, c in terms:
        if d not in sums:
            # √d is a multiple of √e just when de is a square, which takes no factoring to see.
            like = next((e for e in sums if isqrt(d * e) ** 2 == d * e), None)
            if like:
                d, c = like, c * isqrt(d * like) / like
        sums[d] = sums.get(d, 0) + c
    kept = {d: c for d, c in sorted(sums.items()) if c}
    return Surd(kept) if kept.keys() - {1} else sums[1]


def root(x: Fraction) -> Exact:
    """√x, for x ≥ 0. Only small primes are taken out: factoring a long number could take years."""
    if not x:
        return x
    inside, outside = x.numerator * x.denominator, Fraction(1, x.denominator)
    for q in SMALL_PRIMES:
        while inside % (q * q) == 0:
            inside, outside = inside // (q * q), outside * q
    return collect([(inside, outside)])


def square_root(x: Any) -> Any:
    """Exact unless that would put a root inside a root. A float just below 0 is a rounded 0."""
    if isinstance(x, float):
        return sqrt(max(x, 0))
    return root(Fraction(x)) if isinstance(x, (int, Fraction)) else BigFloat(x) ** 0.5


def is_exact(*values: object) -> bool:
    return not any(isinstance(x, (BigFloat, float)) for x in values)


def approximate(x: Number) -> Fraction:
    """A fraction that agrees with x beyond a float's digits, however much its terms cancel."""
    if not isinstance(x, Surd):
        return Fraction(x.value if isinstance(x, BigFloat) else x)
    bits = 80
    while True:
        terms = [c * Fraction(isqrt(d << 2 * bits), 1 << bits) for d, c in x.terms.items()]
        total = sum(terms, Fraction(0))
        if abs(total) * 2 ** (bits - 70) > max(map(abs, terms)):
            return total
        bits *= 2

"""Long sums that keep their digits. Python's own `sum` may round at every addition."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import dist, fsum, isqrt
from operator import mul
from typing import Any

from .cells import COARSE, Long, N

SHORT = 64  # this many additions in a row lose next to nothing
SQUARABLE = 1e60  # the quotient of two squares is then within 1e240, with room for rounding
GRAINS = 2**1074  # every float is a whole number of grains of 1/GRAINS, and ints never round


def sum_of_products(u: Sequence[Any], v: Sequence[Any]) -> Any:
    """u₁v₁ + u₂v₂ + …, for Pythons before 3.12, which lack math.sumprod."""
    if len(u) <= SHORT:
        return sum(map(mul, u, v))
    # A running total of a million terms can lose five digits. Subtotals keep every run short.
    products, run = map(mul, u, v), max(SHORT, isqrt(len(u)))
    return sum([sum(islice(products, run)) for _ in range(0, len(u), run)])


sumprod: Callable[[Sequence[N], Sequence[N]], N] = getattr(math, "sumprod", sum_of_products)


def length(v: Sequence[float]) -> float:
    """√(v·v), with no overflow in v·v. The distance from 0 is the quickest way to it."""
    return dist(v, (0.0,) * len(v))


def are_squarable(lengths: Iterable[float]) -> bool:
    """Whether their squares, and the quotient of any two squares, are well within float range."""
    return all(1 / SQUARABLE < size < SQUARABLE for size in lengths if size)


def average(values: Sequence[N]) -> N:
    """The sum over the count: exact for Fractions, and for floats right to the last digit or so."""
    if isinstance(next(iter(values)), Fraction):
        return sum(values, Fraction(0)) / len(values)  # type: ignore[return-value]
    try:
        return fsum(terms(values)) / len(values)  # type: ignore[return-value]
    except OverflowError:  # the sum may pass 1e308 though the average does not
        return exact_total(values) / (len(values) * GRAINS)  # type: ignore[return-value]


def exact_total(values: Sequence[Any]) -> int:
    """The sum of floats to twice a float's digits, as a count of grains."""
    parts = terms(values)
    try:
        first = sum(parts) if parts is values else fsum(parts)  # then fsum finds what that lacks
        return grains(first) + grains(fsum(chain(parts, [-first])))
    except OverflowError:
        return sum(map(grains, parts))


def grains(x: float) -> int:
    top, bottom = x.as_integer_ratio()
    return top << (GRAINS.bit_length() - bottom.bit_length())  # both are powers of two


def terms(values: Sequence[Any]) -> Sequence[float]:
    """The values, followed by whatever digits the long ones among them dropped."""
    if length(values) < COARSE:
        return values
    return [*values, *(x.dropped for x in values if isinstance(x, Long))]

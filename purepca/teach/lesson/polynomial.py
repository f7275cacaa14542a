"""The characteristic polynomial and its roots, exact wherever a square root is enough.

A polynomial is its list of coefficients, highest power first.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, combinations, pairwise
from math import lcm
from typing import Any

from .algebra import Entries, inner, shifted, trace
from .bigfloat import BigFloat
from .surd import Number, approximate, root

Polynomial = tuple[Fraction, ...]

BITS = 320  # roots are located to this many binary digits,
DENOMINATOR = 10**40  # which is enough to recognize a fraction with a denominator up to this


def characteristic(A: Entries) -> tuple[Any, ...]:
    """det(A − λI), made to start with +1, by the Faddeev–LeVerrier recurrence.

    >>> [str(c) for c in characteristic([[Fraction(5), 2], [2, 2]])]
    ['1', '-7', '6']
    """
    coefficients: list[Number] = [Fraction(1)]
    M = A  # as plain rows, since one from a wrong answer may overflow, which a Matrix refuses
    for k in range(1, len(A) + 1):
        coefficients.append(-trace(M) / k)
        columns = list(zip(*shifted(M, -coefficients[-1])))
        M = [[inner(row, column) for column in columns] for row in A]
    return tuple(coefficients)


def value_at(f: Sequence[Any], x: Any) -> Any:
    return reduce(lambda value, c: value * x + c, f)


def derivative(f: Sequence[Any]) -> list[Any]:
    return [c * (len(f) - i) for i, c in enumerate(f[:-1], 1)]


def whole_multiple(f: Sequence[Any], most: int = 1000) -> tuple[int, Polynomial]:
    """The least m for which f, written in μ = mλ, has whole coefficients, and those; or 0."""
    if not all(isinstance(c, Fraction) for c in f):
        return 0, ()
    for m in range(1, most + 1):
        if all(m**i % c.denominator == 0 for i, c in enumerate(f)):
            return m, tuple(c * m**i for i, c in enumerate(f))
    return 0, ()


def newton_steps(f: Sequence[Any], most: int = 60) -> Iterator[tuple[BigFloat, BigFloat, BigFloat]]:
    """λ, f(λ) and the slope f′(λ), as Newton's method comes down on the largest root.

    It starts from the sum of the roots, and stops when five digits stand.
    """
    slope = derivative(f)
    x = BigFloat(-f[1])
    for _ in range(most):
        yield x, value_at(f, x), value_at(slope, x)
        if abs(value_at(f, x)) <= abs(value_at(slope, x) * x) / 10**6:
            return
        x -= value_at(f, x) / value_at(slope, x)


def factorize(f: Polynomial) -> tuple[list[Polynomial], list[Number]]:
    """The factors of f, and its roots, largest first. They must be real and not negative.

    Every factor is linear or quadratic, except perhaps the last, whose roots are rounded.
    """
    factors: list[Polynomial] = []
    roots: list[Number] = []
    while not f[-1]:
        f = f[:-1]
        roots.append(Fraction(0))

    # Measured as shares of their sum, the roots do not depend on the unit of the data.
    total = -f[1]
    shares = dict(enumerate(locate([c / total**i for i, c in enumerate(f)])))
    for group in [*combinations(shares, 1), *combinations(shares, 2)]:
        if len(f) <= 3 or not set(group) <= shares.keys():
            continue
        r, *other = (shares[i] for i in group)
        guess = recognized([1, -r - other[0], r * other[0]] if other else [1, -r])
        factor = tuple(c * total**i for i, c in enumerate(guess))
        # The guess comes from rounded roots, so accept it only if it divides f exactly.
        if factor and (quotient := divide(f, factor)):
            f = quotient
            factors.append(factor)
            shares = {i: share for i, share in shares.items() if i not in group}

    irrational = []
    for factor in [*factors, f]:
        found = roots_by_formula(factor) or [BigFloat(share * total) for share in shares.values()]
        roots += found
        if not isinstance(found[0], Fraction):
            irrational.append(factor)
    roots.sort(key=approximate, reverse=True)
    return [(Fraction(1), -r) for r in roots if isinstance(r, Fraction)] + irrational, roots


def roots_by_formula(f: Polynomial) -> list[Number]:
    """The roots of a linear or quadratic f; none for a higher degree."""
    if len(f) != 3:
        return [-f[1]] if len(f) == 2 else []
    middle = -f[1] / 2
    half_gap = root(middle**2 - f[2])
    return [middle + half_gap, middle - half_gap]


def recognized(near: Sequence[Fraction | int]) -> Polynomial:
    """The simple fractions that these numbers seem to be, or () if one seems to be none."""
    simple = tuple(Fraction(x).limit_denominator(DENOMINATOR) for x in near)
    return simple if all(abs(a - b) * 2 ** (BITS - 4) < 1 for a, b in zip(simple, near)) else ()


def divide(f: Polynomial, factor: Polynomial) -> Polynomial:
    """f / factor by long division, or () if there is a remainder. `factor` starts with 1."""
    rest, steps = list(f), len(f) - len(factor) + 1
    for i in range(steps):
        for j in range(1, len(factor)):
            rest[i + j] -= rest[i] * factor[j]
    return () if any(rest[steps:]) else tuple(rest[:steps])


def locate(f: Sequence[Fraction]) -> Iterator[Fraction]:
    """The roots, which lie in (0, 1], by bisection: largest first, each as often as it occurs."""
    common = lcm(*(c.denominator for c in f))
    whole = [int(c * common) for c in f]
    for rank in range(1, len(f)):
        low, bits = 0, 0  # the root is in (low, low + 1] / 2**bits
        while low.bit_length() < BITS:
            low, bits = 2 * low, bits + 1
            low += count_above(whole, low + 1, bits) >= rank
        yield Fraction(low + 1, 1 << bits)


def count_above(f: Sequence[int], top: int, bits: int) -> int:
    """How many roots exceed x = top / 2**bits.

    Rewrite f in powers of (λ − x), and count the sign changes in its coefficients.
    This is Descartes' rule, which is exact when every root is real.
    """
    rest, signs = [c << (bits * i) for i, c in enumerate(f)], []
    while rest:
        *rest, remainder = accumulate(rest, lambda value, c: value * top + c)
        if remainder:
            signs.append(remainder > 0)
    return sum(a != b for a, b in pairwise(signs))

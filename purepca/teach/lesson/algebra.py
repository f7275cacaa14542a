"""Eigenvectors as they are found by hand, by solving (C − λI)v = 0."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from ...linalg.jacobi import orient
from ...linalg.matrix import Matrix
from ...linalg.vector import dot
from .bigfloat import BigFloat
from .surd import Number, is_exact, square_root, terms_of

Numbers = Sequence[Number]
Entries = Sequence[Numbers]
NumberMatrix = Matrix[Number]  # type: ignore[type-var]  # the core names only floats and Fractions


def inner(u: Numbers, v: Numbers) -> Number:
    """`dot`, for a type checker's sake."""
    return dot(u, v)  # type: ignore[type-var]


def reciprocals[Same: (float, Number)](values: Sequence[Same]) -> tuple[Same, ...]:
    """1/x, and 0 for 0: what has no spread stays at zero."""
    return tuple(1 / x if x else x for x in values)


def shifted(A: Entries, value: Number) -> Entries:
    """A − λI."""
    return tuple(
        tuple(x - value if i == j else x for j, x in enumerate(row)) for i, row in enumerate(A)
    )


def diagonal[Same: (float, Number)](A: Sequence[Sequence[Same]]) -> tuple[Same, ...]:
    return tuple(row[i] for i, row in enumerate(A))


def trace(A: Entries) -> Number:
    return sum(diagonal(A), Fraction(0))


def magnitude(x: Number) -> Number:
    """|x|. A type checker cannot tell what `abs` gives for one of several types."""
    return -x if x < 0 else x


def floats(v: Numbers) -> tuple[float, ...]:
    return tuple(map(float, v))


class Substitution(NamedTuple):
    """One equation is solved for one unknown, which is then put into the others."""

    unknown: int
    equals: Numbers  # the coefficients of the other unknowns
    left: Entries  # the equations that still say something


def substitutions(A: Entries) -> list[Substitution]:
    """The steps that solve Av = 0."""
    steps, left = [], [row for row in A if any(row)]
    for j in range(len(A)):
        i = next((i for i, row in enumerate(left) if row[j]), None)
        if i is not None:
            used = left.pop(i)
            equals = [Fraction(0) if k == j else -x / used[j] for k, x in enumerate(used)]
            left = [row for row in (substituted(row, j, equals) for row in left) if any(row)]
            steps.append(Substitution(j, equals, tuple(left)))
    return steps


def substituted(row: Numbers, j: int, equals: Numbers) -> Numbers:
    return [Fraction(0) if k == j else x + row[j] * y for k, (x, y) in enumerate(zip(row, equals))]


def null_space(A: Entries) -> list[Numbers]:
    """A basis for the solutions of Av = 0: set one free unknown to 1, and work backward."""
    steps, basis = substitutions(A), []
    for free in sorted(set(range(len(A))) - {step.unknown for step in steps}):
        v: list[Number] = [Fraction(j == free) for j in range(len(A))]
        for step in reversed(steps):
            v[step.unknown] = inner(step.equals, v)
        basis.append(v)
    return list(basis)


def orthogonal(vectors: Entries, weights: Numbers) -> list[Numbers]:
    """Gram–Schmidt, for the inner product Σ weight·u·v. No square root is needed."""
    done: list[Numbers] = []
    for v in vectors:
        for u in filter(any, done):
            weighted = [w * x for w, x in zip(weights, u)]
            amount = inner(weighted, v) / inner(weighted, u)
            v = [x - amount * y for x, y in zip(v, u)]
        done.append(v)
    return done


def tidy(v: Numbers) -> Numbers:
    """The multiple of v that one would write down: no fractions, and the agreed sign.

    >>> [str(x) for x in tidy([Fraction(-2, 3), Fraction(1, 2)])]
    ['4', '-3']
    """
    last = next(x for x in reversed(v) if x)
    v = [x / last for x in v]
    if is_exact(*v):
        parts = [c for x in v for c in terms_of(x).values()]
        factor = Fraction(lcm(*(c.denominator for c in parts)), gcd(*(c.numerator for c in parts)))
        v = [x * factor for x in v]
    return oriented(v)


def oriented(v: Numbers) -> Numbers:
    near = list(floats(normalized(list(map(BigFloat, v)))))
    return tuple(v) if orient(near) == near else tuple(-x for x in v)


def normalized(v: Numbers) -> Numbers:
    """v divided by its length: exact unless that puts a root inside a root."""
    length = square_root(inner(v, v))
    return tuple(x / length for x in v)

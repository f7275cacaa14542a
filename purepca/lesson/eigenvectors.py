"""Eigenvectors as they are found by hand: by solving (A − λI)v = 0."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from ..linalg.jacobi import orient
from ..linalg.matrix import dot
from ..steps import normalize
from .surd import Number, approximate, root, terms_of

Numbers = tuple[Number, ...]


def shifted(A: Sequence[Sequence[Any]], value: Number) -> tuple[Numbers, ...]:
    """A − λI."""
    return tuple(
        tuple(x - value if i == j else x for j, x in enumerate(row)) for i, row in enumerate(A)
    )


def null_space(A: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """A basis for the solutions of Av = 0, by Gauss–Jordan elimination."""
    p = len(A)
    waiting = [list(row) for row in A]
    solved: dict[int, list[Any]] = {}  # for each unknown that is not free, its equation
    for j in range(p):
        pivot = next((row for row in waiting if row[j]), None)
        if pivot:
            waiting.remove(pivot)
            equation = [x / pivot[j] for x in pivot]
            for row in [*waiting, *solved.values()]:
                row[:] = [x - row[j] * y for x, y in zip(row, equation)]
            solved[j] = equation
    return [
        [-solved[j][free] if j in solved else Fraction(j == free) for j in range(p)]
        for free in range(p)
        if free not in solved
    ]


def orthogonal(vectors: Sequence[Sequence[Any]], weights: Sequence[Fraction]) -> list[list[Any]]:
    """Gram–Schmidt, for the inner product Σ weight·u·v. No square root is needed."""
    done: list[list[Any]] = []
    for v in vectors:
        for u in done:
            weighted = [w * x for w, x in zip(weights, u)]
            amount = dot(weighted, v) / dot(weighted, u)
            v = [x - amount * y for x, y in zip(v, u)]
        done.append(list(v))
    return done


def tidy(v: Sequence[Any]) -> Numbers:
    """The multiple of v that one would write down: no fractions, and the agreed sign.

    >>> [str(x) for x in tidy([Fraction(-2, 3), Fraction(1, 2)])]
    ['4', '-3']
    """
    last = next(x for x in reversed(v) if x)
    v = [x / last for x in v]
    parts = [c for x in v for c in terms_of(x).values()]
    factor = Fraction(lcm(*(c.denominator for c in parts)), gcd(*(c.numerator for c in parts)))
    near = direction(v)
    sign = 1 if orient(near) == near else -1
    return tuple(x * factor * sign for x in v)


def direction(v: Sequence[Number]) -> list[float]:
    """The unit vector along v, in floats, however large its entries."""
    near = [approximate(x) for x in v]
    largest = max(map(abs, near))
    return list(normalize([[x / largest for x in near]])[0])


def normalized(v: Sequence[Any]) -> tuple[Number, Numbers]:
    """v·v, and v divided by its length: exact unless that puts a root inside a root."""
    square = dot(v, v)
    if not isinstance(square, Fraction):
        return square, tuple(direction(v))
    length = root(square)
    return square, tuple(x / length for x in v)

"""A whole sweep of tiny rotations, as one matrix product.

A rotation by a tiny angle t adds t times one row to another, and takes t times the other from the
one. Doing two in either order differs only by the product of their angles. Below 1e-8 that is
rounding, so all of them can be done at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from operator import add

from .cells import EPSILON
from .cosines import combinations, inner_products

TINY = 1e-8
UNRELATED = 4 * EPSILON  # a smaller cosine is the rounding of the inner product


def small_turns(rows: Sequence[Sequence[float]]) -> list[Sequence[float]] | None:
    """The rows made orthogonal, or None if some pair needs more than a tiny turn."""
    G = inner_products(rows).tolist()
    squares = [row[i] for i, row in enumerate(G)]
    angles = []
    for i, (a, products) in enumerate(zip(squares, G)):
        links = [
            b if abs(b) > UNRELATED * sqrt(a) * sqrt(d) else 0.0 for b, d in zip(products, squares)
        ]
        links[i] = 0.0
        if any(abs(b) > TINY * abs(a - d) for b, d in zip(links, squares)):
            return None
        angles.append([b / (a - d) if b else 0.0 for b, d in zip(links, squares)])
    return [tuple(map(add, row, change)) for row, change in zip(rows, combinations(angles, rows))]

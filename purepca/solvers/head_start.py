"""A head start for one-sided Jacobi, in fewer than half its rotations.

Jacobi's rotations refill each other's zeros, so it sweeps six times or more. Givens (1954) chose
the angles so that zeros stay. After one such sweep each row is orthogonal to all but its two
neighbors, and the matrix T of their inner products is tridiagonal. tridiagonal.py then finds
the turns that remove the last links.

The angles come from T, which holds squares and so has lost the digits of small eigenvalues. But
the rows themselves are only rotated, and lose nothing. svd.py finishes the job.
"""

from __future__ import annotations

from math import hypot

from .products import Vectors, sumprod
from .progress import tell
from .tridiagonal import diagonalize, turn

CLOSE_ENOUGH = 1e-12  # a link this weak, beside its ends, is left for svd.py


def nearly_orthogonal(F: Vectors) -> list[list[float]]:
    """The rows of F, turned among themselves."""
    rows = [list(row) for row in F]
    links = [link_only_to_the_next(rows, i) for i in range(len(rows) - 1)]
    diagonal = [sumprod(row, row) for row in rows]
    # A rehearsal without the rows costs little, and tells each eigenvalue beforehand.
    values = diagonal.copy()
    total = sum(1 for _ in diagonalize(values, links.copy()))
    for done, (i, c, s) in enumerate(diagonalize(diagonal, links, values, CLOSE_ENOUGH)):
        if not done % len(rows):
            tell(f"short sweeps, turn {done:,} of up to {total:,}")
        turn(rows, i, c, s)
    return rows


def link_only_to_the_next(rows: list[list[float]], i: int) -> float:
    """Turn the rows below row i, until only the next has an inner product with it. Return that."""
    tell(f"first sweep, row {i + 1} of {len(rows)}")
    link = sumprod(rows[i], rows[-1])
    for j in range(len(rows) - 2, i, -1):
        above = sumprod(rows[i], rows[j])
        if link:
            both = hypot(above, link)
            turn(rows, j, above / both, link / both)
        link = both if link else above
    return link

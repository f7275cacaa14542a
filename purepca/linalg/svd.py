"""The singular value decomposition, by one-sided Jacobi.

Turning two rows of F never changes FᵀF. Keep turning pairs until all rows are orthogonal.
Then row i is σᵢvᵢ for a unit vector vᵢ, and FᵀF = Σ σᵢ² vᵢvᵢᵀ: the rows themselves have become
the eigenvectors of FᵀF, and their squared lengths are its eigenvalues.

This is jacobi.py applied to F Fᵀ without writing it down. The 2 × 2 block for rows u and v is
[[u·u, u·v], [u·v, v·v]], and the rotation is the same. Each step turns two rows, where
jacobi.py turns two rows, two columns and two eigenvectors.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import dist, hypot, sqrt

from .cells import EPSILON
from .jacobi import MAX_SWEEPS, rotate, tangent
from .matrix import dot
from .zero import is_zero_row, solver_error

Eigenpairs = list[tuple[float, Sequence[float]]]

# A sweep that moves no row by more than this share of its length leaves errors near the square.
SETTLED = 1e-9
# A cosine of 1e-16 is not small enough if one row is 1e18 times longer than the other: scores
# along the short row would be mostly a leak from the long one. That leak is u·v over the smaller
# squared length, and it is held below this.
LEAK = 1e-11


def svd(F: Sequence[Sequence[float]]) -> Eigenpairs:
    """(σ², v) for each singular value above rounding error, largest first.

    >>> [round(value, 9) for value, _ in svd([[2.0, 1.0], [1.0, 2.0]])]
    [9.0, 1.0]
    """
    error = solver_error(len(F), 0)
    floors = [error * hypot(*column) for column in zip(*F)]
    rows = list(F)
    for _ in range(MAX_SWEEPS):
        # A row that depends on the others shrinks forever and never turns orthogonal: drop it.
        moves = [(old, new) for old, new in zip(rows, sweep(rows)) if not is_zero_row(new, floors)]
        rows = sorted((new for _, new in moves), key=lambda row: -hypot(*row))
        if all(dist(old, new) <= SETTLED * hypot(*new) for old, new in moves):
            return [(hypot(*row) ** 2, unit(row)) for row in rows]
    raise ArithmeticError(f"one-sided Jacobi did not converge in {MAX_SWEEPS} sweeps")


def sweep(F: Sequence[Sequence[float]]) -> list[Sequence[float]]:
    """The rows after each pair has been made orthogonal once."""
    rows = list(F)
    squares = [hypot(*row) ** 2 for row in rows]
    orthogonal = EPSILON * sqrt(len(rows[0]))  # a smaller cosine is the inner product's rounding
    waiting = list(range(len(rows)))
    while waiting:
        i = max(waiting, key=squares.__getitem__)  # longest first saves turns (de Rijk, 1989)
        waiting.remove(i)
        for j in waiting:
            a, b, d = squares[i], dot(rows[i], rows[j]), squares[j]
            if abs(b) <= orthogonal * sqrt(a) * sqrt(d) and abs(b) <= LEAK * min(a, d):
                continue
            t = tangent(a, b, d)
            rows[i], rows[j] = rotate(rows[i], rows[j], t)
            squares[i], squares[j] = a - t * b, d + t * b
            if squares[i] < a / 4 or squares[j] < d / 4:  # the update cancelled: measure afresh
                squares[i], squares[j] = dot(rows[i], rows[i]), dot(rows[j], rows[j])
    return rows


def unit(v: Sequence[float]) -> list[float]:
    length = hypot(*v)
    return [x / length for x in v]

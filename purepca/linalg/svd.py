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
from .head_start import nearly_orthogonal
from .jacobi import MAX_SWEEPS, rotate, tangent
from .progress import tell
from .small_turns import small_turns
from .sums import are_squarable, length, sumprod
from .tridiagonal import Rows
from .zero import is_zero_row, row_floors

Eigenpairs = list[tuple[float, Sequence[float]]]

# A sweep that moves no row by more than this share of its length leaves errors near the square.
SETTLED = 1e-9
# A cosine of 1e-16 is not small enough if one row is 1e18 times longer than the other: scores
# along the short row would be mostly a leak from the long one. That leak is u·v over the smaller
# squared length, and it is held below this.
LEAK = 1e-11
MANY_ROWS = 16  # from here up, a head start pays,
MOST_GRADING = 1e7  # for rows so close in length that no square is lost beside the others


def svd(F: Sequence[Sequence[float]]) -> Eigenpairs:
    """(σ², v) for each singular value above rounding error, largest first.

    >>> [round(value, 9) for value, _ in svd([[2.0, 1.0], [1.0, 2.0]])]
    [9.0, 1.0]
    """
    if len(F) >= MANY_ROWS and are_squarable(map(length, F)):
        alike, odd = without_outliers(F)
        if len(odd) <= len(F) / 4:
            return finished([*odd, *nearly_orthogonal(alike)], is_close=True)
    return finished(F, is_close=False)


def without_outliers(F: Sequence[Sequence[float]]) -> tuple[Rows, Rows]:
    """The rows that a head start can take together, and the others, such as a timestamp's."""
    alike, odd = sorted(F, key=length, reverse=True), []
    while length(alike[0]) > MOST_GRADING * length(alike[-1]):
        first, middle, last = (length(alike[i]) for i in (0, len(alike) // 2, -1))
        odd.append(alike.pop(0 if first / middle > middle / last else -1))
    return alike, odd


def finished(F: Sequence[Sequence[float]], is_close: bool) -> Eigenpairs:
    """Sweep until the rows stay put. If they start close, one product may do for that."""
    floors = row_floors(len(F), map(hypot, *F))
    # A row that depends on the others shrinks forever and never turns orthogonal: drop it.
    rows = [row for row in (is_close and small_turns(F)) or () if not is_zero_row(row, floors)]
    if rows and grading(rows) * EPSILON <= LEAK:
        return as_pairs(rows)
    rows = rows or list(F)
    for number in range(1, MAX_SWEEPS + 1):
        moves = [(old, new) for old, new in zip(rows, sweep(rows)) if not is_zero_row(new, floors)]
        rows = sorted((new for _, new in moves), key=lambda row: -hypot(*row))
        most = max(dist(old, new) / hypot(*new) for old, new in moves)
        if most <= SETTLED:
            return as_pairs(rows)
        tell(f"sweep {number} moved the rows by {most:.0e}, of {SETTLED:.0e} allowed")
    raise ArithmeticError(f"one-sided Jacobi did not converge in {MAX_SWEEPS} sweeps")


def grading(rows: Sequence[Sequence[float]]) -> float:
    """How many times longer the longest row is than the shortest."""
    lengths = [hypot(*row) for row in rows]
    return max(lengths) / min(lengths)


def as_pairs(rows: Sequence[Sequence[float]]) -> Eigenpairs:
    return sorted(((hypot(*row) ** 2, unit(row)) for row in rows), key=lambda pair: -pair[0])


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
            a, b, d = squares[i], sumprod(rows[i], rows[j]), squares[j]
            if abs(b) <= orthogonal * sqrt(a) * sqrt(d) and abs(b) <= LEAK * min(a, d):
                continue
            t = tangent(a, b, d)
            rows[i], rows[j] = rotate(rows[i], rows[j], t)
            squares[i], squares[j] = a - t * b, d + t * b
            if squares[i] < a / 4 or squares[j] < d / 4:  # the update cancelled: measure afresh
                squares[i], squares[j] = sumprod(rows[i], rows[i]), sumprod(rows[j], rows[j])
    return rows


def unit(v: Sequence[float]) -> list[float]:
    size = hypot(*v)
    return [x / size for x in v]

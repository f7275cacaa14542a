"""The singular value decomposition, by one-sided Jacobi.

Rotating two rows of F never changes FᵀF. Keep rotating pairs until all rows are orthogonal.
Then row i is σᵢvᵢ for a unit vector vᵢ, and FᵀF = Σ σᵢ² vᵢvᵢᵀ: the rows themselves have become
the eigenvectors of FᵀF, and their squared lengths are its eigenvalues.

This is jacobi.py applied to F Fᵀ without writing it down. The 2 × 2 block for rows u and v is
[[u·u, u·v], [u·v, v·v]], and the rotation is the same. Each step rotates two rows, where
jacobi.py rotates two rows, two columns and two eigenvectors.
"""

from math import dist, hypot, sqrt, sumprod

from ..linalg.jacobi import MAX_SWEEPS, rotate, tangent
from ..linalg.precision import EPSILON
from ..linalg.vector import length
from .basis import unit
from .precondition import nearly_orthogonal
from .products import Eigenpairs, Vectors
from .progress import tell
from .rounding import are_squarable, is_zero_row, row_floors

# Jacobi converges quadratically. So a sweep that moves no row by more than this share of its length
# leaves errors near 1e-18, and is the last.
SETTLED = 1e-9
# A cosine of 1e-16 is not small enough if row u is 1e18 times longer than row v: the scores along
# v would be mostly a share of those along u. That cross term is |u·v| / v·v.
MOST_CROSS_TERM = 1e-11
MANY_ROWS = 16  # from here up, preconditioning pays
MOST_GRADING = 1e7  # longest row over shortest. Preconditioning squares this, in 16 digits.


def svd(F: Vectors) -> Eigenpairs:
    """(σ², v) for each singular value above rounding error, largest first.

    >>> [round(value, 9) for value, _ in svd([[2.0, 1.0], [1.0, 2.0]])]
    [9.0, 1.0]
    """
    if len(F) >= MANY_ROWS and are_squarable(map(length, F)):
        alike, odd = without_outliers(F)
        if len(odd) <= len(F) / 4:
            F = [*odd, *nearly_orthogonal(alike)]
    return one_sided_jacobi(F)


def without_outliers(F: Vectors) -> tuple[Vectors, Vectors]:
    """The rows whose lengths are within MOST_GRADING, and the others, such as a timestamp's."""
    alike, odd = sorted(F, key=length, reverse=True), []
    while length(alike[0]) > MOST_GRADING * length(alike[-1]):
        first, middle, last = (length(alike[i]) for i in (0, len(alike) // 2, -1))
        odd.append(alike.pop(0 if first / middle > middle / last else -1))
    return alike, odd


def one_sided_jacobi(rows: Vectors) -> Eigenpairs:
    """Sweep until the rows no longer move."""
    floors = row_floors(len(rows), map(hypot, *rows))
    for number in range(1, MAX_SWEEPS + 1):
        # A row that depends on the others shrinks forever and never becomes orthogonal: drop it.
        moves = [(old, new) for old, new in zip(rows, sweep(rows)) if not is_zero_row(new, floors)]
        rows = sorted((new for _, new in moves), key=length, reverse=True)
        most = max(dist(old, new) / length(new) for old, new in moves)
        if most <= SETTLED:
            return as_pairs(rows)
        tell(f"sweep {number} moved the rows by {most:.0e}, of {SETTLED:.0e} allowed")
    raise ArithmeticError(f"one-sided Jacobi did not converge in {MAX_SWEEPS} sweeps")


def as_pairs(orthogonal_rows: Vectors) -> Eigenpairs:
    """Each row is σv, so its squared length is the eigenvalue and its direction the eigenvector."""
    return [(length(row) ** 2, unit(row)) for row in orthogonal_rows]


def sweep(F: Vectors) -> Vectors:
    """The rows after each pair has been made orthogonal once."""
    rows = [list(row) for row in F]
    squares = [length(row) ** 2 for row in rows]
    orthogonal = EPSILON * sqrt(len(rows[0]))  # a smaller cosine is the inner product's rounding
    waiting = list(range(len(rows)))
    while waiting:
        i = max(waiting, key=squares.__getitem__)  # longest first saves rotations (de Rijk, 1989)
        waiting.remove(i)
        for j in waiting:
            a, b, d = squares[i], sumprod(rows[i], rows[j]), squares[j]
            if abs(b) <= orthogonal * sqrt(a) * sqrt(d) and abs(b) <= MOST_CROSS_TERM * min(a, d):
                continue
            t = tangent(a, b, d)
            c = 1 / sqrt(1 + t * t)
            rotate(rows[i], rows[j], c, t * c)
            squares[i], squares[j] = a - t * b, d + t * b
            if squares[i] < a / 4 or squares[j] < d / 4:  # that update cancelled, so recompute
                squares[i], squares[j] = sumprod(rows[i], rows[i]), sumprod(rows[j], rows[j])
    return rows

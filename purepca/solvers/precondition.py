"""Preconditioning for one-sided Jacobi: most of its work, in fewer than half its rotations.

Each of Jacobi's rotations undoes zeros that earlier ones made, so it takes six sweeps or more.
Givens (1954) chose the angles so that zeros stay. After one such sweep each row is orthogonal to
all but its two neighbors, so the matrix T of their inner products is tridiagonal. The QR algorithm
of tridiagonal.py then finds the rotations that make T diagonal.

The angles come from T, which holds squares and so has lost the digits of small eigenvalues. But
the rows themselves are only rotated, which loses nothing. svd.py finishes the job.
"""

from math import hypot, sumprod

from .products import Vectors
from .progress import tell
from .tridiagonal import diagonalize, turn

CLOSE_ENOUGH = 1e-12  # an entry of T this far below its diagonal entries is left for svd.py


def nearly_orthogonal(F: Vectors) -> list[list[float]]:
    """The rows of F, after rotations of neighboring pairs."""
    rows = [list(row) for row in F]
    subdiagonal = [tridiagonalize_row(rows, i) for i in range(len(rows) - 1)]
    diagonal = [sumprod(row, row) for row in rows]
    # Solve T alone first, which is cheap. With its eigenvalues as shifts, the rows turn less often.
    values = diagonal.copy()
    total = sum(1 for _ in diagonalize(values, subdiagonal.copy()))
    for done, (i, c, s) in enumerate(diagonalize(diagonal, subdiagonal, values, CLOSE_ENOUGH)):
        if not done % len(rows):
            tell(f"short sweeps, turn {done:,} of up to {total:,}")
        turn(rows, i, c, s)
    return rows


def tridiagonalize_row(rows: list[list[float]], i: int) -> float:
    """Rotate the rows below row i until all but the next are orthogonal to it. Give T[i][i + 1]."""
    tell(f"first sweep, row {i + 1} of {len(rows)}")
    entry = sumprod(rows[i], rows[-1])
    for j in range(len(rows) - 2, i, -1):
        above = sumprod(rows[i], rows[j])
        if entry:
            both = hypot(above, entry)
            turn(rows, j, above / both, entry / both)
        entry = both if entry else above
    return entry

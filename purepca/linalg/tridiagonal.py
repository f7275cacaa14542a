"""A head start for one-sided Jacobi, in fewer than half its rotations.

Jacobi's rotations refill each other's zeros, so it sweeps six times or more. Givens (1954) chose
the angles so that zeros stay. After one such sweep each row is orthogonal to all but its two
neighbors, and the matrix T of their inner products is tridiagonal. The QR algorithm then removes
the last links, with a short sweep or two for each eigenvalue.

The angles come from T, which holds squares and so has lost the digits of small eigenvalues. But
the rows themselves are only rotated, and lose nothing. svd.py finishes the job.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import copysign, hypot

from .cells import EPSILON
from .jacobi import rotated
from .progress import tell
from .sums import sumprod

Rows = list[Sequence[float]]

CLOSE_ENOUGH = 1e-12  # a link this weak, beside its ends, is left for svd.py
MAX_STEPS = 50  # for one eigenvalue; two or three are usual


def nearly_orthogonal(F: Sequence[Sequence[float]]) -> Rows:
    """The rows of F, turned among themselves."""
    rows = list(F)
    links = [link_only_to_the_next(rows, i) for i in range(len(rows) - 1)]
    diagonal = [sumprod(row, row) for row in rows]
    # A rehearsal without the rows costs little, and tells each eigenvalue beforehand.
    values = diagonal.copy()
    diagonalize(values, links.copy(), [])
    diagonalize(diagonal, links, rows, values)
    return rows


def link_only_to_the_next(rows: Rows, i: int) -> float:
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


def diagonalize(
    diagonal: list[float], links: list[float], rows: Rows, known: Sequence[float] = ()
) -> None:
    """Make a tridiagonal matrix diagonal, in place, and turn the rows along with its axes."""
    broken = CLOSE_ENOUGH if known else EPSILON
    for last in range(len(links), 0, -1):
        tell(f"eigenvalue {len(diagonal) - last} of {len(diagonal)}")
        for step in range(MAX_STEPS):
            first = last
            while first and not abs(links[first - 1]) <= broken * (
                abs(diagonal[first - 1]) + abs(diagonal[first])
            ):
                first -= 1
            if first == last:
                break
            shift = known[last] if known and not step else estimate(diagonal, links, last)
            qr_step(diagonal, links, rows, range(first, last), shift)
        else:
            raise ArithmeticError(f"the QR algorithm did not converge in {MAX_STEPS} steps")


def estimate(diagonal: list[float], links: list[float], last: int) -> float:
    """The eigenvalue of the last 2 × 2 block that is nearer its corner (Wilkinson's shift)."""
    half_gap, b = (diagonal[last - 1] - diagonal[last]) / 2, links[last - 1]
    return diagonal[last] - b * (b / (half_gap + copysign(hypot(half_gap, b), half_gap)))


def qr_step(
    diagonal: list[float], links: list[float], rows: Rows, chain: range, shift: float
) -> None:
    """One sweep down the chain. The nearer the shift is to an eigenvalue, the weaker it ends."""
    first, last = chain.start, chain.stop
    # The first turn is aimed by the shift. It leaves a bulge outside the three diagonals, and each
    # later turn moves that one place down, until it drops off the end.
    link, bulge = diagonal[first] - shift, links[first]
    for i in chain:
        both = hypot(link, bulge)
        c, s = (link / both, bulge / both) if both else (1.0, 0.0)
        if i > first:
            links[i - 1] = both
        a, b, d = diagonal[i], links[i], diagonal[i + 1]
        moved = s * (s * (d - a) + 2 * c * b)
        diagonal[i], diagonal[i + 1] = a + moved, d - moved
        link = links[i] = c * s * (d - a) + (c * c - s * s) * b
        if i + 1 < last:
            bulge, links[i + 1] = s * links[i + 1], c * links[i + 1]
        if rows:
            turn(rows, i, c, s)


def turn(rows: Rows, i: int, c: float, s: float) -> None:
    """Rows i and i + 1, rotated. The angle may pass 45°, so it is given by its cosine and sine."""
    rows[i + 1], rows[i] = rotated(rows[i + 1], rows[i], c, s)

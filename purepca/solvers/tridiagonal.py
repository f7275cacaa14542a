"""The eigenvalues of a symmetric tridiagonal matrix, by the QR algorithm.

The matrix is held as its `diagonal` and its `subdiagonal`, the entries just below that. Each step
is a sweep of rotations of neighboring axes that shrinks the last subdiagonal entry. Once that is
negligible, the last diagonal entry is an eigenvalue, and the rest is a smaller problem
("deflation"). Two or three steps are usual for each.
"""

from collections.abc import Iterator, Sequence
from math import copysign, hypot

from ..linalg.jacobi import rotate
from ..linalg.precision import EPSILON

Turn = tuple[int, float, float]  # of axes i and i + 1, by the angle with this cosine and sine

MAX_STEPS = 50  # for one eigenvalue


def diagonalize(
    diagonal: list[float],
    subdiagonal: list[float],
    known: Sequence[float] = (),
    weak: float = EPSILON,
) -> Iterator[Turn]:
    """The rotations that make the matrix diagonal. It is changed in place as they are yielded.

    Eigenvalues that are `known` serve as shifts, which saves steps. A subdiagonal entry is
    negligible if it is at most `weak` times the sum of the two diagonal entries beside it.
    """
    for last in range(len(subdiagonal), 0, -1):
        for step in range(MAX_STEPS):
            first = last
            while first and not abs(subdiagonal[first - 1]) <= weak * (
                abs(diagonal[first - 1]) + abs(diagonal[first])
            ):
                first -= 1
            if first == last:
                break
            shift = known[last] if known and not step else estimate(diagonal, subdiagonal, last)
            yield from qr_step(diagonal, subdiagonal, range(first, last), shift)
        else:
            raise ArithmeticError(f"the QR algorithm did not converge in {MAX_STEPS} steps")


def estimate(diagonal: list[float], subdiagonal: list[float], last: int) -> float:
    """The eigenvalue of the last 2 × 2 block that is nearer its corner (Wilkinson's shift)."""
    half_gap, b = (diagonal[last - 1] - diagonal[last]) / 2, subdiagonal[last - 1]
    return diagonal[last] - b * (b / (half_gap + copysign(hypot(half_gap, b), half_gap)))


def qr_step(
    diagonal: list[float], subdiagonal: list[float], chain: range, shift: float
) -> Iterator[Turn]:
    """One implicit QR step. The nearer the shift is to an eigenvalue, the sooner it deflates."""
    first, last = chain.start, chain.stop
    # The shift sets the first angle. That rotation leaves an entry outside the three diagonals,
    # the "bulge". Each later one moves the bulge a row down, until it leaves the matrix.
    entry, bulge = diagonal[first] - shift, subdiagonal[first]
    for i in chain:
        both = hypot(entry, bulge)
        c, s = (entry / both, bulge / both) if both else (1.0, 0.0)
        if i > first:
            subdiagonal[i - 1] = both
        a, b, d = diagonal[i], subdiagonal[i], diagonal[i + 1]
        moved = s * (s * (d - a) + 2 * c * b)
        diagonal[i], diagonal[i + 1] = a + moved, d - moved
        entry = subdiagonal[i] = c * s * (d - a) + (c * c - s * s) * b
        if i + 1 < last:
            bulge, subdiagonal[i + 1] = s * subdiagonal[i + 1], c * subdiagonal[i + 1]
        yield i, c, s


def turn(rows: list[list[float]], i: int, c: float, s: float) -> None:
    """Rotate rows i and i + 1 in place, to c·rowᵢ + s·rowᵢ₊₁ and c·rowᵢ₊₁ − s·rowᵢ."""
    rotate(rows[i + 1], rows[i], c, s)


# Applying every rotation to the identity would give all eigenvectors. Lanczos needs much less.


def values_and_last_entries(
    diagonal: Sequence[float], subdiagonal: Sequence[float]
) -> list[tuple[float, float]]:
    """Each eigenvalue, largest first, with the last entry of its eigenvector."""
    values, ends = list(diagonal), [0.0] * len(subdiagonal) + [1.0]
    for i, c, s in diagonalize(values, list(subdiagonal)):
        ends[i], ends[i + 1] = c * ends[i] + s * ends[i + 1], c * ends[i + 1] - s * ends[i]
    return sorted(zip(values, ends), key=lambda pair: -pair[0])


def largest_pairs(
    diagonal: Sequence[float], subdiagonal: Sequence[float], count: int
) -> list[tuple[float, Sequence[float]]]:
    """A few eigenpairs. In the rotated axes an eigenvector is (0, …, 1, …, 0): rotate that back."""
    values = list(diagonal)
    turns = list(diagonalize(values, list(subdiagonal)))
    best = sorted(range(len(values)), key=lambda j: -values[j])[:count]
    entries = [[float(i == j) for j in best] for i in range(len(values))]
    for i, c, s in reversed(turns):
        turn(entries, i, c, -s)
    return [(values[j], vector) for j, vector in zip(best, zip(*entries))]

"""The SVD of a matrix A with few rows and very many columns, with no p × p matrix anywhere.

One-sided Jacobi already needs nothing but the n rows. Its many sweeps are slow on long rows,
though, and all their angles depend only on the small n × n matrix G = A Aᵀ. So find the
eigenvectors U of G, which are the product of all those rotations, and form U A at once.

G holds squares and has lost digits, so the rows of U A are only nearly orthogonal. But U is
orthogonal all the same, so U A has the singular values of A. A last correction finishes the job,
unless the caller can do without the few digits that were lost.
"""

from collections.abc import Sequence
from itertools import combinations
from math import sqrt
from operator import add

from ..linalg.precision import EPSILON
from ..linalg.vector import length
from .factor import cholesky
from .products import Eigenpairs, Vectors, gram_matrix, matrix_product
from .rounding import is_zero, is_zero_row, loss, row_floors
from .svd import MOST_CROSS_TERM, as_pairs, one_sided_jacobi, svd

# Adding a multiple of the identity moves no eigenvector. This share of the trace makes G safely
# positive definite, so that it has a Cholesky factor and U has a full set of rows.
SHIFT = 1e-10
TINY_ANGLE = 1e-8  # its square is rounding
SHORT_ROW = 1e-3  # G gives accurate angles only for rows above this share of the longest
# QR, which pivots, keeps more digits of a singular value that is below:
LEAST_OF_LARGEST = 1e-10  # this share of the largest,
LEAST_OF_COLUMNS = 1e-6  # or this share of the columns that its vector combines


def wide_svd(A: Vectors, rank: int = 0, harmless_loss: float = 0) -> Eigenpairs:
    """What svd(A) gives, sooner; or no pairs, if QR would keep more digits.

    If A has at most this `rank`, and G magnifies the rounding of none of that many rows by more
    than `harmless_loss`, the last correction is left out.
    """
    U = eigenvectors_of_gram(A)
    rows = matrix_product(U, A)
    sizes = list(map(length, A))
    losses = [loss(length(row) ** 2, u, sizes) for u, row in zip(U[:rank], rows)]
    if losses and max(losses) < harmless_loss:
        return as_pairs(rows[:rank])
    return corrected(rows, list(map(length, zip(*A))))


def eigenvectors_of_gram(rows: Vectors) -> Vectors:
    """U, largest eigenvalue first. The rows of U A are nearly orthogonal, and longest first."""
    G = gram_matrix(rows)
    shift = SHIFT * sum(row[i] for i, row in enumerate(G))
    for i, row in enumerate(G):
        row[i] += shift
    return [u for _, u in svd(cholesky(G))]


def corrected(rows: Vectors, column_lengths: Sequence[float]) -> Eigenpairs:
    """The SVD of the rows of U A; or no pairs, if QR would keep more digits."""
    rows = with_short_rows_rotated(rows, column_lengths)
    if not rows:
        return []
    pairs = by_tiny_rotations(rows, column_lengths) or one_sided_jacobi(rows)
    floors = [size * LEAST_OF_COLUMNS for size in column_lengths]
    is_graded = pairs[-1][0] < LEAST_OF_LARGEST**2 * pairs[0][0]
    return [] if is_graded or any(is_zero(value, v, floors) for value, v in pairs) else pairs


def with_short_rows_rotated(rows: Vectors, column_lengths: Sequence[float]) -> Vectors:
    """G = A Aᵀ rounds away rows far shorter than the longest, as they are beside a timestamp.

    So the short rows are rotated again by a G of their own, and then any that are shorter still.
    Rows below LEAST_OF_LARGEST are only rounding, unless some column is that small too. In that
    case QR is needed, and no rows come back.
    """
    floors = row_floors(len(rows), column_lengths)
    tiny = LEAST_OF_LARGEST * length(rows[0])
    has_tiny_column = any(0 < size < tiny for size in column_lengths)
    done: list[Sequence[float]] = []
    while True:
        least = SHORT_ROW * length(rows[0])
        done += [row for row in rows if length(row) > least]
        short = [row for row in rows if length(row) <= least and not is_zero_row(row, floors)]
        if len(short) < 2:
            return done + short
        if has_tiny_column and length(short[0]) < tiny:
            return []
        rows = matrix_product(eigenvectors_of_gram(short), short)


def by_tiny_rotations(rows: Vectors, column_lengths: Sequence[float]) -> Eigenpairs:
    """The SVD of nearly orthogonal rows; or no pairs, if that takes a sweep of real rotations.

    A rotation by a tiny angle t = b/(a − d) adds t times one row to the other, and subtracts t
    times the other from the one. Their order matters only by t², so a whole sweep is one product.
    """
    G = gram_matrix(rows)
    angles = [[0.0] * len(G) for _ in G]
    for i, j in combinations(range(len(G)), 2):
        a, b, d = G[i][i], G[i][j], G[j][j]
        if abs(b) > 4 * EPSILON * sqrt(a) * sqrt(d):  # or else b is only rounding
            if abs(b) > TINY_ANGLE * abs(a - d):
                return []
            angles[i][j], angles[j][i] = b / (a - d), b / (d - a)
    floors = row_floors(len(rows), column_lengths)
    turned = [tuple(map(add, *both)) for both in zip(rows, matrix_product(angles, rows))]
    kept = sorted((row for row in turned if not is_zero_row(row, floors)), key=length, reverse=True)
    if EPSILON * length(kept[0]) > MOST_CROSS_TERM * length(kept[-1]):  # a cosine of ε is too much
        return one_sided_jacobi(kept)
    return as_pairs(kept)

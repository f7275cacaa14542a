"""The SVD of a matrix with few rows and very many columns, with no p × p matrix anywhere.

One-sided Jacobi already needs nothing but the n rows. Its many sweeps are slow on long rows,
though, and all their angles depend only on the small n × n matrix G = A Aᵀ. So find the whole
turn U from G, and apply it once. G is a product and has lost digits, so the rows of U A are
only nearly orthogonal. U is a true rotation all the same, and U A has lost nothing: a few more
turns of the long rows finish the job to full accuracy.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from .cosines import combinations, inner_products
from .factor import cholesky, loss
from .matrix import Matrix
from .sums import length
from .svd import Eigenpairs, as_pairs, finished, svd
from .tridiagonal import Rows
from .zero import is_zero, is_zero_row, row_floors

# Adding a multiple of the identity moves no eigenvector. This share of the trace makes G safely
# positive definite, so that it has a Cholesky factor and U has a full set of rows.
SHIFT = 1e-10
SEEN = 1e-3  # G gives good angles for rows down to this share of the longest one's length
DEPTH = 1e-10  # what is shorter than this share of the longest may need the pivoting of QR
CANCELLED = 1e-6  # QR keeps a digit more of a row that is only this share of its columns


def wide_svd(A: Matrix[float], harmless_loss: float = 0.0) -> Eigenpairs | None:
    """What svd(A) gives, sooner. None if QR would keep more digits.

    If A is centered, and G magnifies no rounding by more than `harmless_loss`, one turn is enough.
    """
    U = whole_turn(A.rows)
    rows = combinations(U, A.rows)
    if harmless_loss:
        kept = rows[:-1]  # centered rows add up to 0, so the last one ends up as mere rounding
        sizes = list(map(length, A.rows))
        if all(loss(length(row) ** 2, u, sizes) < harmless_loss for u, row in zip(U, kept)):
            return as_pairs(kept)
    turned = with_short_rows_turned(rows, A.column_lengths)
    if turned is None:
        return None
    pairs = finished(turned, is_close=True)
    return None if needs_qr(pairs, A) else pairs


def needs_qr(pairs: Eigenpairs, A: Matrix[float]) -> bool:
    """Whether some row is past DEPTH, or is what remains of columns that all but cancel."""
    floors = A.column_lengths * CANCELLED
    is_deep = pairs[-1][0] < DEPTH**2 * pairs[0][0]
    return is_deep or any(is_zero(sqrt(value), v, floors) for value, v in pairs)


def whole_turn(rows: Sequence[Sequence[float]]) -> Rows:
    """U: the eigenvectors of G, largest eigenvalue first."""
    G = inner_products(rows).tolist()
    shift = SHIFT * sum(row[i] for i, row in enumerate(G))
    for i, row in enumerate(G):
        row[i] += shift
    F = cholesky(Matrix.from_rows(G))
    assert F is not None
    return [u for _, u in svd(F)]


def with_short_rows_turned(rows: Rows, column_lengths: Sequence[float]) -> Rows | None:
    """Beside a long row, as a timestamp makes, short ones leave no trace in G.

    So they are turned again by a G of their own, and then any that are far shorter still. Rows
    past DEPTH are only rounding, unless a column is that small too. Then the answer is None.
    """
    floors, deep = row_floors(len(rows), column_lengths), DEPTH * length(rows[0])
    has_deep_column = any(0 < size < deep for size in column_lengths)
    done: Rows = []
    while True:
        least = SEEN * length(rows[0])
        done += [row for row in rows if length(row) > least]
        short = [row for row in rows if length(row) <= least and not is_zero_row(row, floors)]
        if len(short) < 2:
            return done + short
        if has_deep_column and length(short[0]) < deep:
            return None
        rows = combinations(whole_turn(short), short)

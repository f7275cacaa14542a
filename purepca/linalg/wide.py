"""The SVD of a matrix with few rows and very many columns, with no p × p matrix anywhere.

One-sided Jacobi already needs nothing but the n rows. Its many sweeps are slow on long rows,
though, and all their angles depend only on the small n × n matrix G = A Aᵀ. So find the whole
turn U from G, and apply it once. G is a product and has lost digits, so the rows of U A are
only nearly orthogonal. U is a true rotation all the same, and U A has lost nothing: a few more
turns of the long rows finish the job to full accuracy.
"""

from __future__ import annotations

from .cosines import combinations, inner_products
from .factor import cholesky
from .matrix import Matrix
from .svd import Eigenpairs, finished, svd

# Adding a multiple of the identity moves no eigenvector. This share of the trace makes G safely
# positive definite, so that it has a Cholesky factor and U has a full set of rows.
SHIFT = 1e-10


def wide_svd(A: Matrix[float]) -> Eigenpairs | None:
    """What svd(A) gives, sooner. None if G has lost too many digits to tell the angles."""
    G = inner_products(A.rows).tolist()
    shift = SHIFT * sum(row[i] for i, row in enumerate(G))
    for i, row in enumerate(G):
        row[i] += shift
    F = cholesky(Matrix.from_rows(G))
    assert F is not None
    values, U = zip(*svd(F))
    if sum(value - shift < shift / 100 for value in values) > 1:  # centering accounts for one
        return None
    return finished(combinations(U, A.rows), is_close=True)

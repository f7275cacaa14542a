"""Two ways to a triangular factor F with FᵀF = AᵀA: from A itself, or from the product.

F has the same column lengths and angles as A, in at most as many rows as A has columns.
Both ways take the longest remaining column first ("pivoting"). That puts the rows of F in
falling order of size and leaves them roughly orthogonal, which is a head start for svd.py.
F is triangular once its columns are put in that order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import hypot, sqrt

from .matrix import Matrix
from .progress import tell
from .sums import sumprod
from .zero import solver_error


def qr(A: Matrix[float]) -> Iterator[list[float]]:
    """The rows of R in A = QR, by modified Gram–Schmidt, as many as A has rank.

    No product AᵀA is formed, so small differences between columns survive. Q is not kept.
    It may drift from orthogonal, but R is as good as Householder's (Björck and Paige, 1992).

    >>> list(qr(Matrix([[3, 2], [4, 1]])))
    [[5.0, 2.0], [0.0, 1.0]]
    """
    rest: dict[int, Sequence[float]] = dict(enumerate(A.columns))
    floors = [solver_error(*A.shape) * hypot(*column) for column in A.columns]
    for done in range(min(A.shape)):
        tell(f"QR, column {done + 1} of {min(A.shape)}")
        # A column worn down to rounding error depends on those before it. Drop it now, or it
        # might be picked ahead of a real column in tiny units, and blur that one.
        lengths = {j: size for j in rest if (size := hypot(*rest[j])) > floors[j]}
        if not lengths:
            return
        pivot = max(lengths, key=lengths.__getitem__)
        row = [0.0] * A.shape[1]
        length = row[pivot] = lengths.pop(pivot)
        q = [x / length for x in rest[pivot]]
        for j in lengths:  # record how much of q each other column holds, and take it out
            r = row[j] = sumprod(q, rest[j])
            rest[j] = [x - r * y for x, y in zip(rest[j], q)]
        rest = {j: rest[j] for j in lengths}
        yield row


def cholesky(C: Matrix[float], least: float = 0.0) -> list[list[float]] | None:
    """The same rows, from C = AᵀA alone.

    What is left of a column's squared length is found by subtraction. If no more than the share
    `least` is left, too many of its digits have cancelled, and the answer is None.

    >>> cholesky(Matrix([[25, 10], [10, 5]]))
    [[5.0, 2.0], [0.0, 1.0]]
    """
    left = {j: row[j] for j, row in enumerate(C) if row[j]}
    columns: list[list[float]] = [[] for _ in C]  # of F, so far
    F = []
    while left:
        tell(f"Cholesky, {len(left)} columns to go")
        pivot = max(left, key=left.__getitem__)
        if left[pivot] <= least * C[pivot, pivot]:
            return None
        row, products = [0.0] * len(C), list(C[pivot])
        length = row[pivot] = sqrt(left.pop(pivot))
        for j in left:
            r = row[j] = (products[j] - sumprod(columns[pivot], columns[j])) / length
            columns[j].append(r)
            left[j] -= r * r
        F.append(row)
    return F

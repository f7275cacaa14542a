"""Two ways to a triangular factor F with FᵀF = AᵀA: from A itself, or from the product.

F has the same column lengths and angles as A, in at most as many rows as A has columns.
Both ways take the longest remaining column first ("pivoting"). That puts the rows of F in
falling order of size and leaves them roughly orthogonal, which is a head start for svd.py.
F is triangular once its columns are put in that order.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import hypot, inf, sqrt, ulp
from operator import mul

from .matrix import Matrix
from .progress import tell
from .sums import sumprod
from .zero import solver_error


def qr(A: Matrix[float], in_any_units: bool = False) -> Iterator[list[float]]:
    """The rows of R in A = QR, by modified Gram–Schmidt, as many as A has rank.

    No product AᵀA is formed, so small differences between columns survive. Q is not kept.
    It may drift from orthogonal, but R is as good as Householder's (Björck and Paige, 1992).

    A pivot that is long only by its unit magnifies the rounding in smaller columns, which shows as
    rank once those are scaled up. For an R to be used `in_any_units`, each column's size is
    therefore divided out, as a power of two, when the pivot is chosen.

    >>> list(qr(Matrix([[3, 2], [4, 1]])))
    [[5.0, 2.0], [0.0, 1.0]]
    """
    rest: dict[int, Sequence[float]] = dict(enumerate(A.columns))
    floors = [solver_error(*A.shape) * size for size in A.column_lengths]
    units = [ulp(size) if in_any_units else 1.0 for size in A.column_lengths]
    for done in range(min(A.shape)):
        tell(f"QR, column {done + 1} of {min(A.shape)}")
        # A column worn down to rounding error depends on those before it. Drop it now, or it
        # might be picked ahead of a real column in tiny units, and blur that one.
        lengths = {j: size for j in rest if (size := hypot(*rest[j])) > floors[j]}
        if not lengths:
            return
        pivot = max(lengths, key=lambda j: lengths[j] / units[j])
        row = [0.0] * A.shape[1]
        length = row[pivot] = lengths.pop(pivot)
        q = [x / length for x in rest[pivot]]
        for j in lengths:  # record how much of q each other column holds, and take it out
            r = row[j] = sumprod(q, rest[j])
            rest[j] = [x - r * y for x, y in zip(rest[j], q)]
        rest = {j: rest[j] for j in lengths}
        yield row


def cholesky(C: Matrix[float], most_loss: float = inf) -> list[list[float]] | None:
    """The same rows, from C = AᵀA alone; or None, if the rounding in C would spoil them.

    What is left of a column is a combination of it and the earlier pivots: a column of F⁻¹. It is
    the loss of that combination which counts, and not the share left of the column itself. Six
    pivots that each keep 1/100 of their squared length can lose 12 digits between them.

    >>> cholesky(Matrix([[25, 10], [10, 5]]))
    [[5.0, 2.0], [0.0, 1.0]]
    """
    left = {j: row[j] for j, row in enumerate(C) if row[j]}
    columns: list[list[float]] = [[] for _ in C]  # of F, so far
    inverse: list[list[float]] = []  # the rows of F⁻¹ so far, each from the diagonal on
    F, sizes = [], []
    while left:
        tell(f"Cholesky, {len(left)} columns to go")
        pivot = max(left, key=left.__getitem__)
        above, square = columns[pivot], left.pop(pivot)
        weights = [-sumprod(line, above[i:]) for i, line in enumerate(inverse)] + [1.0]
        products = list(C.rows[pivot])
        sizes.append(sqrt(products[pivot]))
        if loss(square, weights, sizes) >= most_loss:
            return None
        row = [0.0] * len(C)
        length = row[pivot] = sqrt(square)
        for j in left:
            r = row[j] = (products[j] - sumprod(above, columns[j])) / length
            columns[j].append(r)
            left[j] -= r * r
        F.append(row)
        inverse.append([])
        for line, weight in zip(inverse, weights):
            line.append(weight / length)
    return F


def loss(square: float, weights: Sequence[float], sizes: Sequence[float]) -> float:
    """The factor by which cancellation magnifies the rounding in a matrix of inner products.

    Vectors of these sizes, combined with these weights, have the squared length `square`. Had they
    been perpendicular, it would be Σ (weight·size)². A loss of 10ᵈ costs it d of its 16 digits.

    >>> loss(0.25, [1, -1], [3, 4])
    100.0
    """
    uncancelled = hypot(*map(mul, weights, sizes))
    if square <= 0:  # everything has cancelled, unless there was nothing but constant columns
        return inf if uncancelled else 0.0
    return uncancelled / square * uncancelled

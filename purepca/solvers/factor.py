"""Two ways to a triangular factor F with FᵀF = AᵀA: from A itself, or from the product.

F has the same column lengths and angles as A, in at most as many rows as A has columns.
Both ways take the longest remaining column first ("pivoting"). That puts the rows of F in
falling order of size and leaves them roughly orthogonal, which saves svd.py rotations.
F is triangular once its columns are put in that order.
"""

from collections.abc import Iterator
from math import inf, sqrt, sumprod, ulp

from ..linalg.vector import length
from .products import Vectors
from .progress import tell
from .rounding import loss, solver_error


def qr(columns: Vectors, in_any_units: bool = False) -> Iterator[list[float]]:
    """The rows of R in A = QR, by modified Gram–Schmidt on A's columns: as many as A has rank.

    No product AᵀA is formed, so small differences between columns survive. Q is not kept.
    It may drift from orthogonal, but R is as good as Householder's (Björck and Paige, 1992).

    If the columns may later be rescaled, pass `in_any_units`. The pivot is then the column with the
    most left of its original length. Otherwise a nearly dependent column in large units could come
    first, and its rounding would show in the small columns as rank that is not there.

    >>> list(qr([[3, 4], [2, 1]]))
    [[5.0, 2.0], [0.0, 1.0]]
    """
    n, p, sizes = len(columns[0]), len(columns), list(map(length, columns))
    rest = dict(enumerate(columns))
    floors = [solver_error(n, p) * size for size in sizes]
    units = [ulp(size) if in_any_units else 1.0 for size in sizes]  # powers of two
    for done in range(min(n, p)):
        tell(f"QR, column {done + 1} of {min(n, p)}")
        # A column of which only rounding is left depends on the earlier pivots. Drop it now, or it
        # could be longer than a real column in tiny units, and be taken as the next pivot.
        lengths = {j: size for j in rest if (size := length(rest[j])) > floors[j]}
        if not lengths:
            return
        pivot = max(lengths, key=lambda j: lengths[j] / units[j])
        row = [0.0] * p
        size = row[pivot] = lengths.pop(pivot)
        q = [x / size for x in rest[pivot]]
        for j in lengths:  # record each other column's projection on q, and subtract it
            r = row[j] = sumprod(q, rest[j])
            rest[j] = [x - r * y for x, y in zip(rest[j], q)]
        rest = {j: rest[j] for j in lengths}
        yield row


def cholesky(C: Vectors, most_loss: float = inf) -> list[list[float]]:
    """The same rows, from C = AᵀA alone; or none, if some step's `loss` reaches `most_loss`.

    Each step finds the squared length of a column's residual after the earlier pivots. That
    residual is a combination of A's columns, with a column of F⁻¹ as its weights, so F⁻¹ is built
    alongside. Looking at the step alone would not do: six pivots that each keep 1/100 of their
    squared length can lose 12 digits between them.

    >>> cholesky([[25, 10], [10, 5]])
    [[5.0, 2.0], [0.0, 1.0]]
    """
    left = {j: row[j] for j, row in enumerate(C) if row[j]}  # each squared residual
    columns: list[list[float]] = [[] for _ in C]  # of F, so far
    inverse: list[list[float]] = []  # the rows of F⁻¹ so far, each from the diagonal on
    F, sizes = [], []
    while left:
        tell(f"Cholesky, {len(left)} columns to go")
        pivot = max(left, key=left.__getitem__)
        above, square = columns[pivot], left.pop(pivot)
        weights = [-sumprod(line, above[i:]) for i, line in enumerate(inverse)] + [1.0]
        products = C[pivot]
        sizes.append(sqrt(products[pivot]))
        if loss(square, weights, sizes) >= most_loss:
            return []
        row = [0.0] * len(C)
        size = row[pivot] = sqrt(square)
        for j in left:
            r = row[j] = (products[j] - sumprod(above, columns[j])) / size
            columns[j].append(r)
            left[j] -= r * r
        F.append(row)
        inverse.append([])
        for line, weight in zip(inverse, weights):
            line.append(weight / size)
    return F

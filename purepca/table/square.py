"""A covariance matrix as books print it: whole, or as a triangle beside zeros or blanks."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

Square = Sequence[Sequence[Any]]

MATRIX_OR_SAMPLES = (
    "pass --covariance if it is a covariance or correlation matrix, or --no-covariance if its rows "
    "are samples"
)
COVARIANCE_OR_SAMPLES = f"the table is square, and symmetric or triangular: {MATRIX_OR_SAMPLES}"
PLAIN_NUMBERS = "a matrix must hold plain numbers, on its diagonal too"
NEEDS_ITS_DIAGONAL = "a matrix needs its diagonal, which holds the variances, or 1 for correlations"


def mirrored(C: Square, like: Square = ()) -> Square:
    """C with an empty half filled in from the other. `like` has the values, if C does not.

    >>> mirrored([[5, 0], [2, 2]])
    [[5, 2], [2, 2]]
    """
    values, every = like or C, range(len(C))
    for row, column in (max, min), (min, max):  # the lower half is given, or else the upper
        other_half = (values[column(pair)][row(pair)] for pair in combinations(every, 2))
        if len(C) == len(C[0]) and all(not x or x != x for x in other_half):
            return [[C[row(i, j)][column(i, j)] for j in every] for i in every]
    return C


def looks_like_a_covariance(C: Square) -> bool:
    """Whether it is square, and symmetric once mirrored. A misprint or a gap changes nothing."""
    if len(C) < 2 or len(C) != len(C[0]):
        return False
    C = mirrored(C)
    pairs = [(C[i][j], C[j][i]) for i, j in combinations(range(len(C)), 2) if C[i][j] or C[j][i]]
    return 10 * sum(abs(a - b) * 10**9 > abs(a) for a, b in pairs) <= len(pairs)


def require_diagonal(C: Square) -> None:
    """Journals print correlations with nothing on the diagonal, or with zeros."""
    diagonal = [row[i] for i, row in enumerate(C)]
    for i, x in enumerate(diagonal, 1):
        if x != x:
            raise ValueError(f"{NEEDS_ITS_DIAGONAL}, got a gap there in row {i}")
    if not any(diagonal) and any(map(any, C)):
        raise ValueError(f"{NEEDS_ITS_DIAGONAL}, got only zeros there")


def note_on_the_diagonal(C: Square) -> list[str]:
    """A triangle of small covariances looks just like one of correlations that lacks its ones."""
    whole = mirrored(C)
    is_triangle = any(a != b for given, row in zip(C, whole) for a, b in zip(given, row))
    if is_triangle and all(abs(x) < 1 for row in whole for x in row):
        return [
            "The triangle's diagonal is taken as the variances. If these are correlations, add "
            "their diagonal of ones."
        ]
    return []

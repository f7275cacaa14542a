"""A covariance matrix as books print it: whole, or as a triangle beside zeros or blanks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import Any

Square = Sequence[Sequence[Any]]

COVARIANCE_OR_SAMPLES = (
    "the table is square, and symmetric or triangular: pass --covariance if it is a covariance or "
    "correlation matrix, or --no-covariance if its rows are samples"
)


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

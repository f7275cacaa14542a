"""An exercise as it is set, checked."""

from __future__ import annotations

from itertools import combinations
from typing import Any, NamedTuple

from ..linalg.forms import Names
from ..steps import divisor, require_possible
from .formulas import Entries, Numbers
from .reading import exact_table, exact_vector
from .rotations import spectrum

WORKED_EXAMPLE = "-1 -2; -1 0; 0 0; 2 1; 0 1"


class Question(NamedTuple):
    given: Entries  # the data, or else their covariance matrix
    names: Names = None
    k: int | None = None
    standardize: bool = False
    ddof: int = 1
    from_covariance: bool = False
    point: Numbers | None = None
    whiten: bool = False


def question(
    X: Any = None,
    k: int | None = None,
    *,
    standardize: bool = False,
    ddof: int | None = None,
    covariance: bool = False,
    point: Any = None,
    whiten: bool = False,
) -> Question:
    """With no X, this is the worked example, which divides by n."""
    if X is None and covariance:
        raise ValueError(
            'a lesson from a covariance matrix needs one, such as "5 2; 2 2", got none'
        )
    given, names = exact_table(WORKED_EXAMPLE if X is None else X)
    n, p = given.shape
    ddof = int(X is not None) if ddof is None else ddof
    if covariance:
        require_covariance(given)
    else:
        divisor(n, ddof)
    if not any(map(any, given)) or (not covariance and all(row == given[0] for row in given)):
        raise ValueError("the data must vary, got no variance at all: every row is the same")
    if k is not None:
        require_possible(k, n, p)
    if point is not None and len(point := exact_vector(point, names)) != p:
        raise ValueError(f"the point must have a value for each of {p} columns, got {len(point)}")
    return Question(given, names, k and int(k), standardize, ddof, covariance, point, whiten)


def require_covariance(C: Entries) -> None:
    if len(C) != len(C[0]):
        raise ValueError(f"a covariance matrix must be square, got {len(C)} x {len(C[0])}")
    if place := first_asymmetry(C):
        i, j = place
        raise ValueError(
            f"a covariance matrix must be symmetric, got {float(C[i][j]):g} in row {i + 1}, column "
            f"{j + 1} and {float(C[j][i]):g} in row {j + 1}, column {i + 1}: both are the "
            "covariance of the same two columns"
        )
    if (least := spectrum(C).values[-1]) < 0:
        raise ValueError(
            f"a covariance matrix can have no negative eigenvalue, got {float(least):.4g}: "
            "that would be the variance along some direction, and variance is a mean of squares"
        )


def first_asymmetry(C: Entries) -> tuple[int, int] | None:
    rows = list(map(tuple, C))
    return next(
        ((i, j) for i, j in combinations(range(len(C)), 2) if rows[i][j] != rows[j][i]), None
    )

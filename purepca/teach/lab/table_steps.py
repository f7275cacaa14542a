"""The steps of the lab that are one formula each, with the wrong formulas that learners write."""

from collections.abc import Callable
from itertools import accumulate
from math import sqrt
from operator import add
from typing import Any

from ...linalg.matrix import Matrix
from ...linalg.vector import Vector, dot
from ...steps import center, covariance, mean, project, reconstruct, standardize
from .attempt import Attempt, Mistake, Step, as_parts
from .results import entries, same
from .slips import (
    DIVISOR,
    NO_DIVISOR,
    NO_MEAN,
    NOT_CENTERED,
    ROWS_FOR_COLUMNS,
    TRANSPOSED,
    WRONG_COUNT,
    Slip,
)

# In the larger examples n and p differ by more than 1, so that no wrong divisor is right by chance.
TABLES = [
    Matrix([[1, 10], [3, 20], [8, 30]]),
    Matrix([[2, -1, 4, 0, 7], [1, 3, -2, 5, 4], [4, 2, 0, -1, 9]]),
    Matrix([[1, 0, 2], [4, 1, -1], [0.5, 3, 2], [2, -2, 0], [3, 1, 1], [-1, 4, 3]]),
]
THREE_ROWS = Matrix([[-4, -3], [5, 0], [-1, 3]])
TURNED_AXES = Matrix([[0.8, 0.6], [-0.6, 0.8]])
TWO_AXES_OF_THREE = Matrix([[2, 3, 6], [-6, -2, 3]]) / 7


def gives(formula: Callable[..., Any]) -> Callable[[Attempt], bool]:
    """The test for a mistake that comes to this wrong formula."""

    def shows_in(attempt: Attempt) -> bool:
        wrong = Matrix(formula(*attempt.arguments))
        [came] = as_parts(attempt.returned, [wrong.shape])
        return same(came, wrong)

    return shows_in


def has_one_for_each_row(attempt: Attempt) -> bool:
    """Whether a result that should have p entries, or p × p, has n, or n × n."""
    n = len(attempt.arguments[0])
    return attempt.came[0].shape in ((1, n), (n, n))


def has_equal_rows(attempt: Attempt) -> bool:
    return len(attempt.came[0]) > 1 and len(set(attempt.came[0])) == 1


def is_transposed(attempt: Attempt) -> bool:
    return same(attempt.came[0].T, attempt.right[0])


def grand_mean(X: Matrix[float]) -> float:
    return sum(entries(X)) / len(entries(X))


def outer(u: Vector[float], v: Vector[float]) -> Matrix[float]:
    return Matrix(x * v for x in u)


def inner_products(A: Matrix[float], B: Matrix[float]) -> list[list[float]]:
    """Each row of A · each row of B. Like a learner's `zip`, it stops at the shorter row's end."""
    return [[dot(a, b) for b in B] for a in A]


SHARED_ROWS = Mistake(
    Slip(
        "",
        "made one row and used it again and again, since all your rows are equal",
        "[[0] * p] * n is n times the same list. Make a new list for each row, inside the loop "
        "over the rows, or with [[0] * p for _ in range(n)].",
    ),
    has_equal_rows,
)
SAMPLES_AS_COLUMNS = Mistake(
    TRANSPOSED._replace(
        mend="Your numbers are right, but the result should have a row for each sample. Make the "
        "loop over the samples the outer one, or transpose the result."
    ),
    is_transposed,
)

MEAN = Step(
    name="mean",
    parameters={"X": "X"},
    returns="a list with the mean of each column",
    examples=[(X,) for X in TABLES],
    formulas={"": lambda X: (Matrix([mean(X)]),)},
    mistakes=[
        Mistake(TRANSPOSED, has_one_for_each_row),
        Mistake(NO_DIVISOR, gives(lambda X: [mean(X) * len(X)])),
        Mistake(DIVISOR, gives(lambda X: [mean(X) * len(X) / len(X.T)])),
        Mistake(DIVISOR, gives(lambda X: [mean(X) * len(X) / (len(X) - 1)])),
        Mistake(
            Slip(
                "",
                "taken one mean of the whole table",
                "Take a mean for each column. In NumPy, that is X.mean(axis=0).",
            ),
            gives(lambda X: [[grand_mean(X)]]),
        ),
        Mistake(
            Slip(
                "",
                "carried the sum of one column on into the next",
                "Set the sum back to 0 for each column, inside the loop over the columns.",
            ),
            gives(lambda X: [accumulate(mean(X))]),
        ),
    ],
    hint="Add up each column, and divide by the number of rows, with / and not with //.",
    on_error="X has n = len(X) rows of p = len(X[0]) numbers, and X[i][j] is in row i and column "
    "j. See that each loop runs over the right one of the two.",
)

STANDARDIZED = Slip("", "standardized as well", "Here, only subtract the mean. Do not divide.")

CENTER = Step(
    name="center",
    parameters={"X": "X"},
    returns="a new table, in which each column has had its own mean subtracted",
    examples=[(X,) for X in TABLES],
    formulas={"": lambda X: (center(X),)},
    mistakes=[
        Mistake(NOT_CENTERED, gives(lambda X: X)),
        Mistake(NOT_CENTERED, gives(lambda X: X - grand_mean(X))),
        Mistake(TRANSPOSED, gives(lambda X: center(X.T).T)),
        SAMPLES_AS_COLUMNS,
        SHARED_ROWS,
        Mistake(
            Slip("", "subtracted the wrong way round", "Take each entry minus its column's mean."),
            gives(lambda X: -center(X)),
        ),
        Mistake(STANDARDIZED, gives(lambda X: standardize(X, ddof=0))),
        Mistake(STANDARDIZED, gives(lambda X: standardize(X, ddof=1))),
    ],
    hint="From the entry in row i and column j, subtract the mean of column j.",
    on_error="X has n rows of p numbers, and there are p means. In X[i][j] - m[j], the mean goes "
    "with the column j, and not with the row i.",
)

COVARIANCE = Step(
    name="covariance",
    parameters={"Z": "Z"},
    returns="the p × p covariance matrix, with a row and a column for each column of Z",
    examples=[(center(X),) for X in TABLES],
    formulas={
        "dividing by n − 1": lambda Z: (covariance(Z),),
        "dividing by n": lambda Z: (covariance(Z, ddof=0),),
    },
    mistakes=[
        Mistake(TRANSPOSED, has_one_for_each_row),
        Mistake(NO_DIVISOR, gives(lambda Z: Z.T @ Z)),
        Mistake(DIVISOR, gives(lambda Z: Z.T @ Z / len(Z.T))),
        Mistake(DIVISOR, gives(lambda Z: Z.T @ Z / (len(Z.T) - 1))),
        Mistake(DIVISOR, gives(lambda Z: Z.T @ Z / len(Z) - 1)),
        SHARED_ROWS,
        Mistake(
            Slip(
                "",
                "given the correlations",
                "Do not divide by the standard deviations. The diagonal holds the variances.",
            ),
            gives(lambda Z: covariance(standardize(Z))),
        ),
    ],
    hint="For entry (i, j), multiply column i by column j entry by entry, add the products up, "
    "and divide by n − 1.",
    on_error="Z has n rows of p numbers, and C has p rows of p. So i and j run over the p columns, "
    "and the sum runs over the n rows. In NumPy, the product is Z.T @ Z, since * goes entry by "
    "entry.",
)

NOT_OUTER = Slip(
    "",
    "multiplied v by itself in another way than vvᵀ",
    "vvᵀ is a whole matrix, whose entry (i, j) is v[i] * v[j]. In NumPy that is np.outer(v, v), "
    "since v @ v.T is one number, and v * v is a vector.",
)

DEFLATE = Step(
    name="deflate",
    parameters={"C": "C", "variance": "λ", "v": "v"},
    returns="the new matrix C − λvvᵀ",
    examples=[
        (Matrix([[41, 12], [12, 34]]), 50.0, TURNED_AXES[0]),
        (Matrix([[5, 2, -2], [2, 5, -2], [-2, -2, 5]]), 9.0, Vector([1.0, 1.0, -1.0]) / sqrt(3)),
    ],
    formulas={"": lambda C, variance, v: (C - variance * outer(v, v),)},
    mistakes=[
        Mistake(
            Slip("", "left out λ", "Multiply each v[i] * v[j] by the variance, and subtract that."),
            gives(lambda C, variance, v: C - outer(v, v)),
        ),
        Mistake(NOT_OUTER, gives(lambda C, variance, v: C - variance * dot(v, v))),
        Mistake(NOT_OUTER, gives(lambda C, variance, v: C - variance * v * v)),
        Mistake(NOT_OUTER, gives(lambda C, variance, v: (C - variance * v * v).T)),
        Mistake(
            Slip("", "added λvvᵀ", "Subtract it, so that no variance is left along v."),
            gives(lambda C, variance, v: C + variance * outer(v, v)),
        ),
        SHARED_ROWS,
    ],
    hint="From entry (i, j) of C, subtract variance * v[i] * v[j]. The result times v must be 0.",
    on_error="C has p rows of p numbers, the variance is one number, and v is a vector of p.",
)

PROJECT = Step(
    name="project",
    parameters={"Z": "Z", "P": "P"},
    returns="the scores, with a row for each row of Z and a column for each row of P",
    examples=[  # P is square at first, so that ZP raises no error, and can be told for what it is
        (THREE_ROWS, TURNED_AXES),
        (THREE_ROWS, TURNED_AXES[:1]),
        (center(TABLES[2]), TWO_AXES_OF_THREE),
    ],
    formulas={"": lambda Z, P: (project(Z, P),)},
    mistakes=[
        Mistake(
            ROWS_FOR_COLUMNS._replace(
                mend="The components are the rows of P, so a score is a row of Z · a row of P. In "
                "NumPy that is Z @ P.T, and not Z @ P."
            ),
            gives(lambda Z, P: inner_products(Z, P.T)),
        ),
        SAMPLES_AS_COLUMNS,
        Mistake(
            WRONG_COUNT._replace(mend="Give each sample a score for every row of P."),
            gives(lambda Z, P: project(Z, P[:1])),
        ),
        SHARED_ROWS,
    ],
    hint="The score in row i and column j is the inner product of row i of Z and row j of P.",
    on_error="Z has n rows of p numbers, and P has k rows of p, where k may be less than p. In "
    "NumPy, the product is Z @ P.T.",
)

RECONSTRUCT = Step(
    name="reconstruct",
    parameters={"Y": "Y", "P": "P", "mean": "m"},
    returns="a table with a row for each row of Y, in the units of the data",
    examples=[
        (project(Z, P), P, Vector([1.0, 2.0, -3.0])[: len(P.T)]) for Z, P in PROJECT.examples
    ],
    formulas={"": lambda Y, P, m: (reconstruct(Y, P) + m,)},
    mistakes=[
        Mistake(
            NO_MEAN._replace(mend="Add the mean to each row. In NumPy that is Y @ P + mean."),
            gives(lambda Y, P, m: Y @ P),
        ),
        Mistake(
            ROWS_FOR_COLUMNS._replace(
                mend="On the way back, an entry is a row of Y · a column of P, and zip(*P) gives "
                "the columns. In NumPy that is Y @ P, and not Y @ P.T."
            ),
            gives(lambda Y, P, m: [map(add, row, m) for row in inner_products(Y, P)]),
        ),
        Mistake(
            Slip("", "subtracted the mean", "Centering subtracted it, so now add it back."),
            gives(lambda Y, P, m: Y @ P - m),
        ),
        Mistake(
            Slip(
                "",
                "added the mean once for each component",
                "Add up the components first, and then add the mean, only once.",
            ),
            gives(lambda Y, P, m: Y @ P + len(P) * m),
        ),
        SAMPLES_AS_COLUMNS,
        SHARED_ROWS,
    ],
    hint="Each row is the mean, plus each component times that row's score on it.",
    on_error="Y has n rows of k numbers, and P has k rows of p, where k may be less than p. In "
    "NumPy, the product is Y @ P. Here mean is a vector of p numbers, and not your function.",
)

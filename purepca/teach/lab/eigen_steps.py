"""The two steps of the lab that find eigenvectors, with the mistakes that learners make in them.

A wrong result here is not one formula, since signs and lengths are free. So each mistake is known
by a property of the eigenvalues and the eigenvectors that came.
"""

from itertools import combinations
from math import sqrt

from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import Vector, length
from .attempt import Attempt, Mistake, Parts, Step, as_parts
from .results import NEARLY_RIGHT, TOLERANCE, are_read_across, gap, gap_up_to_signs, near
from .slips import (
    DIAGONAL,
    DROPPED_MINUS,
    NOT_NORMALIZED,
    NOT_VARIANCES,
    ROWS_FOR_COLUMNS,
    SQUARE_ROOT,
    WRONG_COMPONENT,
    WRONG_COUNT,
    Slip,
)

# In each matrix, an eigenvalue is at most 0.3 times the one before. So twenty rounds of power
# iteration leave less than 1e-10 of the next eigenvector, and are plenty.
TILTED = Matrix([[5, 2], [2, 2]])
C_OF_FIVE_POINTS = Matrix([[1.2, 0.8], [0.8, 1.2]])  # Jacobi's τ is 0 here
BLANK_COLUMN = Matrix([[0, 0, 0], [0, 5, 2], [0, 2, 2]])  # Jacobi must not divide by these zeros
THREE = Matrix([[9, 4, -3], [4, 5, -3], [-3, -3, 2]])
FOUR = Matrix([[3, 2, -4, 1], [2, 3, -3, -1], [-4, -3, 16, -6], [1, -1, -6, 6]])

# A fixed start can be another eigenvector than the first, and then it never moves. The start (1, 1)
# fails on the five points, and (1, 0, …) on the digits, whose first pixel is always blank. These
# show both faults where they are easiest to see.
FALLING = Matrix([[3, -2], [-2, 3]])
UPRIGHT = Matrix([[1, 0], [0, 4]])


def leading(C: Matrix[float], k: int = 1) -> Parts:
    """The k largest eigenvalues as a table of one row, and their eigenvectors as rows."""
    values, P = jacobi(C)
    return Matrix([values[:k]]), P[:k]


def eigenvectors_of(attempt: Attempt) -> Matrix[float]:
    """All the eigenvectors of the matrix that was given, and not only the leading ones."""
    C = attempt.arguments[0]
    _, P = jacobi(C)
    return P


def directions(vectors: Matrix[float]) -> Matrix[float]:
    """Each vector scaled to length 1. Unlike `normalize`, this lets a zero vector pass."""
    return Matrix(v / (length(v) or 1) for v in vectors)


def lie_on_one_line(u: Vector[float], v: Vector[float]) -> bool:
    return near(u, v) or near(u, -v)


def without_signs(A: Matrix[float]) -> Matrix[float]:
    return Matrix([abs(x) for x in row] for row in A)


def has_vectors_first(attempt: Attempt) -> bool:
    right_values, right_vectors = attempt.right
    _, values = as_parts(attempt.returned, [right_vectors.shape, right_values.shape])
    return gap(values, right_values) <= NEARLY_RIGHT


def has_vectors_as_columns(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    _, right_vectors = attempt.right
    return gap_up_to_signs(vectors.T, right_vectors) <= TOLERANCE


def has_another_count(attempt: Attempt) -> bool:
    values, vectors = attempt.came
    _, right_vectors = attempt.right
    k, p = right_vectors.shape
    is_well_formed = len(values) == 1 and len(vectors.T) == p
    return is_well_formed and (len(values[0]) != k or len(vectors) != k)


def repeats_a_vector(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    return any(lie_on_one_line(u, v) for u, v in combinations(directions(vectors), 2))


def has_other_eigenvectors(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    _, right_vectors = attempt.right
    U, P = directions(vectors), eigenvectors_of(attempt)
    are_eigenvectors = all(any(lie_on_one_line(u, v) for v in P) for u in U)
    return are_eigenvectors and gap_up_to_signs(U, right_vectors) > NEARLY_RIGHT


def has_other_lengths(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    _, right_vectors = attempt.right
    points_right = gap_up_to_signs(directions(vectors), right_vectors) <= NEARLY_RIGHT
    return points_right and any(abs(length(v) - 1) > NEARLY_RIGHT for v in vectors)


def has_other_signs_inside(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    _, right_vectors = attempt.right
    is_wrong = gap_up_to_signs(vectors, right_vectors) > NEARLY_RIGHT
    return is_wrong and gap(without_signs(vectors), without_signs(right_vectors)) <= TOLERANCE


def has_vectors_read_across(attempt: Attempt) -> bool:
    _, vectors = attempt.came
    _, right_vectors = attempt.right
    if vectors.shape != right_vectors.shape:
        return False
    is_wrong = gap_up_to_signs(vectors, right_vectors) > NEARLY_RIGHT
    return is_wrong and are_read_across(vectors, eigenvectors_of(attempt))


def has_roots(attempt: Attempt) -> bool:
    values, _ = attempt.came
    right_values, _ = attempt.right
    return near(values[0], [sqrt(value) for value in right_values[0]])


def has_the_diagonal(attempt: Attempt) -> bool:
    values, _ = attempt.came
    right_values, _ = attempt.right
    C = attempt.arguments[0]
    diagonal = [C[i, i] for i in range(len(C))]
    are_on_it = all(any(near([value], [entry]) for entry in diagonal) for value in values[0])
    return are_on_it and gap(values, right_values) > NEARLY_RIGHT


def has_only_the_values_wrong(attempt: Attempt) -> bool:
    values, vectors = attempt.came
    right_values, right_vectors = attempt.right
    if values.shape != right_values.shape:
        return False
    has_right_vectors = gap_up_to_signs(vectors, right_vectors) <= NEARLY_RIGHT
    return has_right_vectors and gap(values, right_values) > NEARLY_RIGHT


VECTORS_FIRST = Mistake(
    Slip("", "returned the two parts in the other order", "Put the eigenvalue part first."),
    has_vectors_first,
)
IN_BOTH_STEPS = [
    Mistake(
        NOT_NORMALIZED._replace(
            mend="Divide the vector by its length, which is the square root of v·v, and not v·v "
            "itself. In an iteration, do that in every round, and return the divided vector."
        ),
        has_other_lengths,
    ),
    Mistake(DROPPED_MINUS, has_other_signs_inside),
    Mistake(ROWS_FOR_COLUMNS, has_vectors_read_across),
    Mistake(SQUARE_ROOT, has_roots),
]

FIRST_COMPONENT = Step(
    name="first_component",
    parameters={"C": "C"},
    returns="two things: the largest eigenvalue, and then its eigenvector of length 1",
    examples=[(TILTED,), (FALLING,), (UPRIGHT,), (THREE,), (FOUR,)],
    formulas={"": leading},
    mistakes=[
        VECTORS_FIRST,
        Mistake(
            WRONG_COMPONENT._replace(
                mend="Power iteration never moves if it starts on another eigenvector, as a fixed "
                "start such as (1, 1) or (1, 0) can. Start from random numbers. If you use NumPy's "
                "eig or eigh instead, take the column np.argmax(values)."
            ),
            has_other_eigenvectors,
        ),
        *IN_BOTH_STEPS,
        Mistake(DIAGONAL, has_the_diagonal),
        Mistake(
            NOT_VARIANCES._replace(
                mend="Your vector is right. The eigenvalue is the length of w = Cv, before w is "
                "scaled to length 1. It is also v·Cv."
            ),
            has_only_the_values_wrong,
        ),
    ],
    hint="A right pair has Cv = λv. See that each round goes on from the v of the round before, "
    "that you work out all of w before you change v, and that the return comes after the loop. "
    "Too few rounds would explain it too.",
    on_error="v and w = Cv have len(C) entries each. Start from random numbers and not from zeros, "
    "and scale v to length 1 in every round. In NumPy, the product is C @ v.",
)

EIGENPAIRS = Step(
    name="eigenpairs",
    parameters={"C": "C", "k": "k"},
    returns="two things: a list of the k largest eigenvalues, and then a table with their "
    "eigenvectors of length 1 as its k rows",
    examples=[
        (TILTED, 2),
        (C_OF_FIVE_POINTS, 2),
        (BLANK_COLUMN, 2),
        (THREE, 1),
        (THREE, 2),
        (FOUR, 3),
    ],
    formulas={"": leading},
    mistakes=[
        VECTORS_FIRST,
        Mistake(
            ROWS_FOR_COLUMNS._replace(
                mend="Your eigenvectors are right, but they are columns. Return them as rows."
            ),
            has_vectors_as_columns,
        ),
        Mistake(WRONG_COUNT, has_another_count),
        Mistake(
            WRONG_COMPONENT._replace(
                did="found the same eigenvector twice",
                mend="Each turn of the loop must go on with the matrix that the turn before left, "
                "so write C = deflate(C, variance, v).",
            ),
            repeats_a_vector,
        ),
        Mistake(WRONG_COMPONENT, has_other_eigenvectors),
        *IN_BOTH_STEPS,
        Mistake(
            DIAGONAL._replace(
                mend="With Jacobi's method, read them from the turned matrix A, and not from C. Or "
                "it may be that the axes never turned: sign(τ) must be 1 when τ = 0."
            ),
            has_the_diagonal,
        ),
        Mistake(
            NOT_VARIANCES._replace(
                mend="Your vectors are right. Return the eigenvalue of each, in the same order."
            ),
            has_only_the_values_wrong,
        ),
    ],
    hint="Each right pair has Cv = λv. With Jacobi's method, see that both new rows are worked out "
    "from the two old ones, that the columns of A are turned as well as its rows, and that the "
    "rows of V are turned with the same signs. Too few rounds or sweeps would explain it too.",
    on_error="first_component gives the pair λ, v, and deflate takes C, λ and v. With Jacobi's "
    "method, skip a pair of axes whose entry b is 0 already, or very nearly, since τ divides by b.",
)

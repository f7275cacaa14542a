"""Practice problems, built backward from their answers.

Pick perpendicular axes with small whole entries. Along each, pick scores that sum to zero and
are uncorrelated with the others. The points with those scores then have exactly these axes
as eigenvectors, and the variances of the scores as eigenvalues.
"""

from fractions import Fraction
from functools import cache
from itertools import product
from math import gcd, prod
from random import Random
from typing import NamedTuple

from ...linalg.checks import is_whole
from ...linalg.jacobi import orient
from ...linalg.matrix import Matrix
from ...linalg.vector import dot
from ...steps import covariance, mean, normalize, reconstruct
from ..lesson.question import Question

MAX_COUNT = 100
OF_A_KIND = 30  # so many in turn have different covariances. The smallest kind has only about 50.
KINDS = ("data", "covariance", "point", "zero")  # the last has an eigenvalue of 0
# What keeps a problem within reach of a whiteboard.
LARGEST_AXIS_ENTRY = {2: 4, 3: 2}  # by the number of features
LARGEST_DEVIATION = 9
LARGEST_EIGENVALUE = {2: 60, 3: 18}
LARGEST_PRODUCT = 200  # of three eigenvalues: the constant of the cubic

Axes = list[tuple[int, ...]]


class Problem(NamedTuple):
    kind: str
    question: Question
    eigenvalues: tuple[Fraction, ...]  # dividing by n − 1; largest first
    eigenvectors: tuple[tuple[int, ...], ...]  # up to sign


def problems(seed: int, count: int = 1, features: int = 2, kind: str = "") -> list[Problem]:
    """Problems with different covariances, of one kind or each in turn. A seed repeats them."""
    if not is_whole(seed):
        raise TypeError(f"the seed must be a whole number, got {seed!r}")
    if kind and kind not in KINDS:
        raise ValueError(f"the kind must be one of {', '.join(KINDS)}, got {kind!r}")
    if not is_whole(features) or features not in LARGEST_EIGENVALUE:
        raise ValueError(f"a problem has 2 or 3 features, got {features!r}")
    if not is_whole(count) or not 1 <= count <= MAX_COUNT:
        raise ValueError(f"the count must be from 1 to {MAX_COUNT}, got {count!r}")
    rng = Random(str(seed))  # as text, so that 7 and −7 differ
    kinds = [kind] if kind else rng.sample(KINDS, len(KINDS))
    found: dict[tuple[Matrix[Fraction], int], Problem] = {}
    while len(found) < count:
        kind = kinds[len(found) % len(kinds)]
        axes = perpendicular(rng, features, features, LARGEST_AXIS_ENTRY[features], centered=False)
        # Try these axes many times, or most problems would have the axes that succeed most often.
        for _ in range(40 if axes else 0):
            if made := (from_covariance if kind == "covariance" else from_data)(rng, axes, kind):
                found.setdefault((made[0], len(found) // (OF_A_KIND * len(kinds))), made[1])
                break
    return list(found.values())


def from_data(rng: Random, axes: Axes, kind: str) -> tuple[Matrix[Fraction], Problem] | None:
    n, rank = rng.choice([4, 5, 6] if len(axes) == 2 else [5, 6, 7]), len(axes) - (kind == "zero")
    largest = rng.randint(1, 1 if n == 7 else 4 if rank == 1 and n < 6 else 5 - len(axes))
    scores = perpendicular(rng, rank, n, largest, centered=True)
    if not scores or len(set(zip(*scores))) < n:  # no row may repeat
        return None
    values = [Fraction(int(dot(s, s) * dot(v, v)), n - 1) for s, v in zip(scores, axes)]
    if not (ordered := eigenpairs([*values, Fraction(0)], axes)):
        return None
    Z = reconstruct(Matrix(map(Fraction, s) for s in scores).T, axes[:rank])
    if (
        not is_correlated(C := covariance(Z))
        or max(abs(z) for row in Z for z in row) > LARGEST_DEVIATION
    ):
        return None
    X = Z + [Fraction(rng.randint(1, 9)) for _ in axes]
    point = new_point(rng, X, ordered[1][0]) if kind == "point" else None
    return C, Problem(kind, Question(X, k=1, point=point), *ordered)


def from_covariance(rng: Random, axes: Axes, kind: str) -> tuple[Matrix[Fraction], Problem] | None:
    """C = Σ λ uuᵀ, for whole eigenvalues that leave its entries whole."""
    values = [Fraction(rng.randint(1, LARGEST_EIGENVALUE[len(axes)] // 2)) for _ in axes]
    values[1:] = [x - (x - values[0]) % int(dot(v, v)) for x, v in zip(values[1:], axes[1:])]
    if min(values) <= 0 or not (ordered := eigenpairs(values, axes)):
        return None
    V = Matrix([map(Fraction, v) for v in axes])
    C = V.T * [x / int(dot(v, v)) for x, v in zip(values, axes)] @ V
    if not is_correlated(C) or any(x.denominator > 1 for row in C for x in row):
        return None
    point = tuple(Fraction(rng.choice([-3, -2, -1, 1, 2, 3])) for _ in axes)
    return C, Problem(kind, Question(C, k=1, from_covariance=True, point=point), *ordered)


def eigenpairs(
    values: list[Fraction], axes: Axes
) -> tuple[tuple[Fraction, ...], tuple[tuple[int, ...], ...]] | None:
    """The pairs in falling order, if they make a good exercise."""
    ordered, vectors = zip(*sorted(zip(values, axes), reverse=True))
    if len(set(ordered)) < len(axes) or ordered[0] > LARGEST_EIGENVALUE[len(axes)]:
        return None
    # The roots of a cubic are found by trying the divisors of its constant.
    if len(axes) == 3 and (
        any(x.denominator > 1 for x in ordered) or prod(ordered) > LARGEST_PRODUCT
    ):
        return None
    # If the first row of P were also its first column, mixing the two up would go unnoticed.
    P = Matrix(map(orient, normalize(vectors)))
    return None if abs(P[0] @ P[:, 0]) > 0.999 else (ordered, vectors)


def is_correlated(C: Matrix[Fraction]) -> bool:
    return all(sum(map(bool, row)) > 1 for row in C)


def new_point(rng: Random, X: Matrix[Fraction], axis: tuple[int, ...]) -> tuple[Fraction, ...]:
    """One that is no row of X, and whose score is not 0."""
    while True:
        point = tuple(Fraction(rng.randint(0, 9)) for _ in axis)
        if point not in X and (point - mean(X)) @ tuple(map(Fraction, axis)):
            return point


def perpendicular(
    rng: Random, count: int, length: int, largest: int, centered: bool
) -> list[tuple[int, ...]]:
    """`count` perpendicular vectors of small whole numbers, or none if the draw leads nowhere."""
    options = candidates(length, largest, centered)
    chosen: list[tuple[int, ...]] = []
    while options and len(chosen) < count:
        chosen.append(rng.choice(options))
        options = [v for v in options if not dot(v, chosen[-1])]
    return chosen if len(chosen) == count else []


@cache
def candidates(length: int, largest: int, centered: bool) -> list[tuple[int, ...]]:
    """Scores, which sum to zero; or else axes, in lowest terms and not along one column."""
    every = product(range(-largest, largest + 1), repeat=length)
    if centered:
        return [v for v in every if any(v) and not sum(v)]
    return [v for v in every if gcd(*v) == 1 and v.count(0) < length - 1]

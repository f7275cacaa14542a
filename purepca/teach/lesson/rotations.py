"""Jacobi's rotations as the library makes them, but worked in BigFloats."""

from itertools import combinations
from math import atan
from typing import Any, NamedTuple

from ...linalg.jacobi import Rotation, negligible, sweeps, turn_axes
from ...linalg.matrix import Matrix
from .algebra import Entries, NumberMatrix, Numbers, oriented
from .bigfloat import CANCELLED_DIGITS, BigFloat

ROUNDING = BigFloat(10) ** -CANCELLED_DIGITS  # an entry of a unit vector this small is a zero
CONVERGED = ROUNDING / 10**50  # a correlation this small changes no digit that is kept


class Spectrum(NamedTuple):
    turns: tuple[Rotation, ...]  # whose matrices hold BigFloats
    values: Numbers
    vectors: NumberMatrix


def spectrum(C: Entries) -> Spectrum:
    """The rotations that floats would need, to show; and the eigenpairs to all our digits."""
    A: Any = [list(map(BigFloat, row)) for row in C]
    V: Any = [[BigFloat(i == j) for j in range(len(A))] for i in range(len(A))]
    turns = []
    for i, j in sweeps(A, negligible):
        t = turn(A, V, i, j)
        turns.append(Rotation(i, j, atan(t), Matrix.from_rows(A)))
    for i, j in sweeps(A, has_converged):
        turn(A, V, i, j)
    order = sorted(range(len(A)), key=lambda i: -A[i][i])
    vectors = [oriented([zero_below(ROUNDING, x) for x in V[i]]) for i in order]
    least = CONVERGED * abs(A[order[0]][order[0]])  # what is left of a zero, with either sign
    values = tuple(zero_below(least, A[i][i]) for i in order)
    return Spectrum(tuple(turns), values, Matrix.from_rows(vectors))


def turn(A: Any, V: Any, i: int, j: int) -> float:
    """One rotation, in place. Gives its tangent."""
    t: Any = tangent(A[i][i], A[i][j], A[j][j])  # `turn_axes` is declared for floats
    turn_axes(A, V, i, j, t)
    A[i][j] = A[j][i] = BigFloat(0)  # in place of a float
    return float(t)


def zero_below(least: BigFloat, x: BigFloat) -> BigFloat:
    return x if abs(x) > least else BigFloat(0)


def has_converged(a: BigFloat, b: BigFloat, d: BigFloat) -> bool:
    return bool(b * b <= CONVERGED * CONVERGED * abs(a * d))


def tangent(a: BigFloat, b: BigFloat, d: BigFloat) -> BigFloat:
    """The formula of jacobi.py, without the functions that only floats have."""
    tau = (d - a) / (2 * b)
    is_negative = tau < 0 if tau else b < 0
    return (-1 if is_negative else 1) / (abs(tau) + (1 + tau * tau) ** 0.5)


def off_diagonal(A: Entries) -> BigFloat:
    """The root of the sum of squares off the diagonal, which Jacobi drives to zero."""
    squares = [2 * BigFloat(A[i][j]) ** 2 for i, j in combinations(range(len(A)), 2)]
    return sum(squares, BigFloat(0)) ** 0.5

"""Jacobi's rotations as the library makes them, but worked in Nears."""

from __future__ import annotations

from itertools import combinations
from math import atan
from typing import Any, NamedTuple

from ...linalg.jacobi import MAX_SWEEPS, negligible, turn_axes
from .algebra import Entries, Numbers, oriented
from .near import DUST, Near

FINISHED = Near(10) ** (-DUST - 50)  # a correlation this small changes no digit that is kept
SPECK = Near(10) ** -DUST  # an entry of a unit vector this small is a zero


class Turn(NamedTuple):
    """A `Rotation` of jacobi.py, whose matrix holds Nears."""

    i: int
    j: int
    angle: float
    matrix: Entries


class Spectrum(NamedTuple):
    turns: tuple[Turn, ...]
    values: Numbers
    vectors: Entries


def spectrum(C: Entries) -> Spectrum:
    """The rotations that floats would need, to show; and the eigenpairs to a Near's precision."""
    A: Any = [list(map(Near, row)) for row in C]
    V: Any = [[Near(i == j) for j in range(len(A))] for i in range(len(A))]
    turns = []
    for recorded, is_done in (True, negligible), (False, is_finished):
        for _ in range(MAX_SWEEPS):
            turned = False
            for i, j in combinations(range(len(A)), 2):
                if not is_done(A[i][i], A[i][j], A[j][j]):
                    t = tangent(A[i][i], A[i][j], A[j][j])
                    turn_axes(A, V, i, j, t)
                    A[i][j] = A[j][i] = Near(0)
                    turned = True
                    if recorded:
                        turns.append(Turn(i, j, atan(t), tuple(map(tuple, A))))
            if not turned:
                break
    order = sorted(range(len(A)), key=lambda i: -A[i][i])
    vectors = tuple(oriented([x if abs(x) > SPECK else Near(0) for x in V[i]]) for i in order)
    dust = FINISHED * abs(A[order[0]][order[0]])  # what is left of a zero, with either sign
    values = tuple(A[i][i] if abs(A[i][i]) > dust else Near(0) for i in order)
    return Spectrum(tuple(turns), values, vectors)


def is_finished(a: Any, b: Any, d: Any) -> bool:
    return bool(b * b <= FINISHED * FINISHED * abs(a * d))


def tangent(a: Any, b: Any, d: Any) -> Any:
    """The formula of jacobi.py, without the functions that only floats have."""
    tau = (d - a) / (2 * b)
    is_negative = tau < 0 if tau else b < 0
    return (-1 if is_negative else 1) / (abs(tau) + (1 + tau * tau) ** 0.5)


def off_diagonal(A: Entries) -> Near:
    """The root of the sum of squares off the diagonal, which Jacobi drives to zero."""
    return sum((2 * Near(A[i][j]) ** 2 for i, j in combinations(range(len(A)), 2)), Near(0)) ** 0.5

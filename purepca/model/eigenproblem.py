"""What every route is given to solve, and how the rounding in its answer is judged."""

from collections.abc import Callable, Sequence
from sys import float_info
from typing import Any, NamedTuple

from ..linalg.matrix import Matrix
from ..solvers.products import Eigenpairs, Vectors
from ..solvers.rounding import loss
from .quick import FEW_COLUMNS

# Forming C rounds each entry near its 16th digit. A component's `loss` magnifies that rounding.
REPAIRABLE_LOSS = 2e4  # up to here the eigenvector v is accurate, and ‖Zv‖² gives the eigenvalue
HARMLESS_LOSS = 300  # up to here the eigenvalue is taken as it is
HARMLESS_LOSS_IF_FEW = 16  # with few columns, ‖Zv‖² costs little


class Eigenproblem(NamedTuple):
    columns: Vectors  # of Z
    n: int
    ddof: int
    spreads: Sequence[float]  # the standard deviation of each column
    floors: Sequence[float]  # the part of that which may be only rounding

    @property
    def Z(self) -> Matrix[float]:
        return Matrix.from_rows(zip(*self.columns))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.columns[0]), len(self.columns)

    @property
    def divisor(self) -> int:
        return self.n - self.ddof

    def divided(self, scales: Sequence[float]) -> Eigenproblem:
        """The same with each column divided by its scale, or set to 0 if that is 0."""
        columns, spreads, floors = [], [], []
        for z, spread, floor, scale in zip(self.columns, self.spreads, self.floors, scales):
            columns.append(tuple([x / scale for x in z]) if scale else (0.0,) * len(z))
            spreads.append(spread / scale if scale else 0.0)
            floors.append(floor / scale if spreads[-1] else 0.0)  # zeros hold no rounding
        return Eigenproblem(columns, self.n, self.ddof, spreads, floors)


def repaired(
    pairs: Eigenpairs, spreads: Sequence[float], variance_along: Callable[[Any], float]
) -> Eigenpairs:
    """The pairs of C, with each doubtful eigenvalue recomputed from the data as ‖Zv‖² / divisor.

    The variance is stationary at an eigenvector, so an error of δ in v moves it by only δ².
    """
    harmless = HARMLESS_LOSS_IF_FEW if len(spreads) <= FEW_COLUMNS else HARMLESS_LOSS
    found = []
    for value, v in pairs:
        lost = loss(value, v, spreads)
        if lost > REPAIRABLE_LOSS:
            return []
        found.append((variance_along(v) if lost > harmless else value, v))
    return found


def require_no_underflow(variance: float, whose: str) -> None:
    if variance < float_info.min:  # below this a float has fewer digits, and then none
        raise ValueError(
            f"the variance of {whose} underflows a float, which ends near 1e-308: "
            "express the smallest columns in smaller units, or standardize"
        )

"""A lesson's last step: the same answer by rotations."""

from fractions import Fraction
from math import degrees
from typing import Any

from ...render.document import Block, Grid, Over, Prose, Tabular, WebOnly
from ...table.wording import counted
from . import figures
from .bigfloat import BigFloat
from .derivation import Derivation
from .notation import (
    MOST_COLUMNS,
    MOST_ROWS,
    Blocks,
    elided,
    factor,
    grids,
    line,
    matrix,
    outcome,
    rounded,
    spelled,
    summand,
    vector,
)
from .rotations import off_diagonal, tangent

IN_FULL, LISTED, ON_THE_WEB = 2, 8, 60  # rotations


def rotations(d: Derivation) -> Blocks:
    count = len(d.jacobi.turns)
    yield Prose(
        "With many columns the polynomial is hopeless. The library instead turns two axes at a "
        "time, by the angle θ that makes their covariance b vanish. With a and d for their "
        "variances, tan(2θ) = 2b/(a − d). A positive θ is counterclockwise: it turns the first "
        "axis of the pair toward the second."
    )
    yield Prose(
        "The rotation R is the identity, except that the pair has the rows (cos θ, sin θ) and "
        "(−sin θ, cos θ). C then becomes R C Rᵀ. Its off-diagonal mass, the root of the sum of "
        "squares off the diagonal, shrinks at every turn. It starts at "
        f"≈ {rounded(off_diagonal(d.covariance))}, and this C takes {counted(count, 'rotation')}."
    )
    if count:
        brief = [block for i in range(count)[:IN_FULL] for block in rotation(d, i)]
        if later := elided(range(IN_FULL, count), LISTED):
            rows = [["⋮"] * 4 if i is None else rotation_row(d, i) for i in later]
            brief.append(Tabular(["Rotation", "Pair", "Angle ≈", "Mass left ≈"], rows, "rrrr"))
        yield WebOnly(lambda: figures.stepping_panel(frames(d)), brief)
    if count and d.p == 2:
        after = d.jacobi.turns[-1].matrix
        if after[0][0] > after[1][1]:
            yield Prose("The greater variance is now on the first axis, so that is PC1.")
        else:
            yield Prose(
                "The greater variance is now on the second axis, so that is PC1. It is at right "
                f"angles to the first, in the direction ≈ {rounded(figures.plane(d).peak)}°."
            )
    others = ", or others in the same subspace" if d.has_equal_eigenvalues else ""
    yield Prose(
        "Sorted, the diagonal holds the eigenvalues, and the turned axes are the rows "
        f"of P{others}."
    )
    yield line("λ", vector(d.jacobi.values))
    yield line("P", matrix(d.jacobi.vectors))


def rotation_row(d: Derivation, number: int) -> list[str]:
    i, j, angle, after = d.jacobi.turns[number]
    turned = rounded(-degrees(angle))  # the library counts the other way around
    return [str(number + 1), f"({i + 1}, {j + 1})", f"{turned}°", rounded(off_diagonal(after))]


def rotation(d: Derivation, number: int, most: int = MOST_COLUMNS) -> Blocks:
    i, j, _, after = d.jacobi.turns[number]
    C = d.jacobi.turns[number - 1].matrix if number else d.covariance
    about = "Rotation {}: pair {}, angle ≈ {}, off-diagonal mass ≈ {}."
    yield Prose(about.format(*rotation_row(d, number)))
    relation, [first, b, second] = spelled([C[i][i], C[i][j], C[j][j]], d.has_decimals)
    worked = (f"{relation} ", Over(("2·", *factor(b)), (*first, " − ", *summand(second))))
    gap = C[i][i] - C[j][j]
    yield line("tan(2θ)", [worked], outcome(relation, 2 * C[i][j] / gap, False) if gap else [])
    if not gap:
        yield Prose("That is infinite, so 2θ is a right angle, in either direction.")
    t = -tangent(BigFloat(C[i][i]), BigFloat(C[i][j]), BigFloat(C[j][j]))
    cos = 1 / (1 + t * t) ** 0.5
    R: list[list[Any]] = [[Fraction(row == column) for column in range(d.p)] for row in range(d.p)]
    R[i][i], R[i][j], R[j][i], R[j][j] = cos, t * cos, -t * cos, cos
    yield line("R", matrix(R, most=most))
    yield line("R C Rᵀ", [("≈ ", Grid(grids(after, decimals=False, most=most)[0][1], (i, j)))])


def frames(d: Derivation) -> list[list[Block]]:
    count = len(d.jacobi.turns)
    relation, entries = grids(d.covariance, decimals=False, most=MOST_ROWS)[-1]
    start: list[Block] = [
        Prose(f"Before any rotation: off-diagonal mass ≈ {rounded(off_diagonal(d.covariance))}."),
        line("C", [(f"{relation} ", Grid(entries))]),
    ]
    shown = sorted({*range(count)[:ON_THE_WEB], count - 1})
    return [start, *([*rotation(d, i, MOST_ROWS)] for i in shown)]

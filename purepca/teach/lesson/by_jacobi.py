"""A lesson's last step: the same answer by rotations."""

from __future__ import annotations

from math import degrees

from ...render.document import Block, Grid, Prose, Tabular, WebOnly
from ...table.wording import counted
from . import figures
from .derivation import Derivation
from .figures import plane
from .notation import MOST_COLUMNS, MOST_ROWS, Blocks, elided, grids, line, matrix, rounded, vector
from .rotations import off_diagonal

IN_FULL, LISTED, ON_THE_WEB = 2, 8, 60  # rotations


def rotations(d: Derivation) -> Blocks:
    count = len(d.jacobi.turns)
    yield Prose(
        "With many columns the polynomial is hopeless. The library instead turns two axes at a "
        "time, by the angle that makes their covariance 0. A positive angle is counterclockwise: "
        "it turns the first axis of the pair toward the second. The off-diagonal mass, the root "
        "of the sum of squares off the diagonal, shrinks at every turn. "
        + (
            f"It starts at ≈ {rounded(off_diagonal(d.covariance))}, and this C takes "
            f"{counted(count, 'rotation')}."
            if count
            else "This C needs no turn."
        )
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
                f"angles to the first, in the direction ≈ {rounded(plane(d).peak)}°."
            )
    others = ", or others in the same subspace" if d.has_equal_eigenvalues else ""
    yield Prose(
        "Sorted, the diagonal holds the eigenvalues, and the turned axes are the rows "
        f"of P{others}."
    )
    yield line("λ", vector(d.jacobi.values))
    yield line("P", matrix(d.jacobi.vectors))


def rotation_row(d: Derivation, i: int) -> list[str]:
    turn = d.jacobi.turns[i]
    angle = rounded(-degrees(turn.angle))  # the library counts the other way around
    return [
        str(i + 1),
        f"({turn.i + 1}, {turn.j + 1})",
        f"{angle}°",
        rounded(off_diagonal(turn.matrix)),
    ]


def rotation(d: Derivation, i: int, most: int = MOST_COLUMNS) -> list[Block]:
    turn = d.jacobi.turns[i]
    number, pair, angle, mass = rotation_row(d, i)
    [(_, entries)] = grids(turn.matrix, False, most)
    return [
        Prose(f"Rotation {number}: pair {pair}, angle ≈ {angle}, off-diagonal mass ≈ {mass}."),
        line("C", [("≈ ", Grid(entries, (turn.i, turn.j)))]),
    ]


def frames(d: Derivation) -> list[list[Block]]:
    count = len(d.jacobi.turns)
    relation, entries = grids(d.covariance, False, MOST_ROWS)[-1]
    start: list[Block] = [
        Prose(f"Before any rotation: off-diagonal mass ≈ {rounded(off_diagonal(d.covariance))}."),
        line("C", [(f"{relation} ", Grid(entries))]),
    ]
    shown = sorted({*range(count)[:ON_THE_WEB], count - 1})
    return [start, *(rotation(d, i, MOST_ROWS) for i in shown)]

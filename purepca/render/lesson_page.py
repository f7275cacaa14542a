"""The words and formulas of a lesson, one step of the derivation at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import degrees

from ..lesson.derivation import DEFAULT_SHARE, Derivation
from ..table.wording import counted, listed
from . import lesson_figures as figures
from .document import (
    Block,
    Equation,
    Formula,
    Grid,
    Heading,
    Parens,
    Prose,
    Tabular,
    WebOnly,
    divisor_name,
    shorten,
    sub,
    sup,
)
from .notation import (
    MOST_COLUMNS,
    MOST_ROWS,
    cells,
    elided,
    equals,
    factor,
    matrix,
    polynomial,
    rounded,
    said,
    vector,
)
from .text import inline

Blocks = Iterator[Block]

ROTATIONS_IN_FULL, ROTATIONS_LISTED, ROTATIONS_ON_THE_WEB = 2, 8, 60


def lesson_page(d: Derivation, notes: Sequence[Block] = ()) -> list[Block]:
    return [
        Heading("Principal Component Analysis, step by step", 1),
        Prose(
            "The goal is a new set of perpendicular axes for the data, along which nothing is "
            "correlated and the first axis holds the most variance. "
            "Below, = is exact and ≈ is rounded."
        ),
        *notes,
        *steps(d, level=2),
    ]


def steps(d: Derivation, level: int) -> Blocks:
    sections = [
        ("The data", data),
        ("The means", means),
        ("Center the data", centering),
        *[("Standardize", standardizing)] * d.standardized,
        ("The covariance matrix", covariance),
        ("The characteristic polynomial", characteristic),
        ("The eigenvalues", eigenvalues),
        ("The eigenvectors", eigenvectors),
        ("Normalize", normalizing),
        ("The covariance in the new axes", diagonalizing),
        ("Choose k", choosing),
        ("Project", projection),
        ("Reconstruct, and see what was lost", reconstruction),
        ("The same answer by Jacobi rotations", rotations),
    ]
    for number, (title, section) in enumerate(sections, 1):
        yield Heading(f"{number}. {title}", level)
        yield from section(d)


def line(name: str, *pieces: Sequence[Formula]) -> Equation:
    return Equation([(name,), *(piece for group in pieces for piece in group)])


def in_decimals(d: Derivation) -> bool:
    """Whether the data were given as decimals, and so read best that way."""
    bottoms = {x.denominator for row in d.data for x in row}
    return bottoms != {1} and all(10**20 % bottom == 0 for bottom in bottoms)


def data(d: Derivation) -> Blocks:
    n, p = d.data.shape
    names = f": {listed([shorten(name, 40) for name in d.names])}" if d.names else ""
    reading = " Decimals are read exactly, so 0.1 is 1/10." * in_decimals(d)
    yield Prose(
        f"X has a row for each of n = {n} samples, and {counted(p, 'column')}{names}.{reading}"
    )
    yield line("X", matrix(d.data, in_decimals(d)))


def means(d: Derivation) -> Blocks:
    yield Prose("Spread is measured from the middle of the cloud: the average of each column.")
    exact, short = vector(d.mean), vector(d.mean, in_decimals(d))
    yield line("m", exact if exact != short and exact[0][0] == "= " else [], short)


def centering(d: Derivation) -> Blocks:
    already = " These means are 0 already, so nothing moves." * (not any(d.mean))
    yield Prose(f"Subtract m from each row. The cloud keeps its shape, at the origin.{already}")
    yield line("X − m" if d.standardized else "Z = X − m", matrix(d.centered, in_decimals(d)))
    yield Prose("Each column now sums to 0.", "Check")
    if d.plane:
        yield WebOnly(lambda: figures.cloud_figure(d))


def standardizing(d: Derivation) -> Blocks:
    constant = " A constant column stays at 0." * (not all(map(any, d.centered.columns)))
    yield Prose(
        "Divide each centered column by its standard deviation s, so that no column counts for "
        f"more because of its unit. The covariances will then be correlations.{constant}"
    )
    yield line("s", vector(d.scale))
    yield line("Z", matrix(d.Z))


def covariance(d: Derivation) -> Blocks:
    j = min(1, len(d.mean) - 1)
    yield Prose(
        "Multiply two columns of Z row by row, add up, and divide by "
        f"{divisor_name(len(d.data), d.ddof)} (ddof = {d.ddof}). The result is positive if they "
        "rise together and negative if one falls as the other rises. A column with itself gives "
        f"its variance. For columns 1 and {j + 1}:"
    )
    relation, pairs = cells([(z[0], z[j]) for z in d.Z], in_decimals(d))
    products = [("⋯",) if a == ("⋮",) else (*factor(a), "·", *factor(b)) for a, b in pairs]
    entry, value = f"C₁{sub(j + 1)}", d.covariance[0][j]
    yield line(
        f"{d.divisor}·{entry}",
        [("+ " if i else f"{relation} ", *product) for i, product in enumerate(products)],
        equals(value * d.divisor if relation == "=" else float(value * d.divisor))[:1],
    )
    yield Prose(f"So {entry} {said(value)}. The same for each pair of columns gives")
    yield line(f"C = ZᵀZ/{d.divisor}", matrix(d.covariance))
    if d.plane:
        yield WebOnly(lambda: figures.turning_panel(d))


def characteristic(d: Derivation) -> Blocks:
    yield Prose(
        "The axes we want are the directions v that C only stretches: Cv = λv. Such a v, other "
        "than 0, exists just when the determinant of λI − C is 0."
    )
    relation, terms = polynomial(d.polynomial)
    exactness, entries = cells(d.covariance)
    if len(entries) == 2 and exactness == "=" and isinstance(d.covariance[0][0], Fraction):
        [a, b], [_, c] = entries
        diagonal = ("= ", Parens(("λ − ", *a)), Parens(("λ − ", *c)))
        yield line("det(λI − C)", [diagonal, ("− ", Parens(b, 2))])
    yield line("det(λI − C)", [(f"{relation} ", *terms[0]), *terms[1:]])
    factors = [(polynomial(f), len(list(copies))) for f, copies in groupby(d.factors)]
    if len(d.factors) > 1 and all(exactness == "=" for (exactness, _), _ in factors):
        pieces: list[Formula] = []
        for (_, terms), copies in factors:
            inside = tuple(part for term in terms for part in (" ", *term))[1:]
            pieces.append(
                (Parens(inside, copies) if terms[1:] else "λ" + sup(copies) * (copies > 1),)
            )
        yield line("det(λI − C) =", pieces)


def eigenvalues(d: Derivation) -> Blocks:
    kinds = set(map(type, d.eigenvalues))
    how = " The quadratic formula gives those with a square root." * bool(kinds - {Fraction, float})
    if float in kinds:
        how += " A factor of degree 3 or more does not split, so its roots are rounded."
    yield Prose(f"Its roots are the eigenvalues: the variances along the new axes.{how}")
    for i, value in enumerate(d.eigenvalues, 1):
        yield line(f"λ{sub(i)}", equals(value))
    yield Prose(f"They add up to the diagonal of C: total variance {said(d.total)}.", "Check")
    other = divisor_name(len(d.data), len(d.data) - d.other_divisor)
    if d.standardized:
        yield Prose(f"Dividing by {other} instead gives the same eigenvalues.")
    else:
        values = inline(vector(d.other_eigenvalues)[0])
        yield Prose(f"Dividing by {other} instead gives λ {values} and the same axes.")


def eigenvectors(d: Derivation) -> Blocks:
    repeated = len(set(d.eigenvalues)) < len(d.eigenvalues)
    yield Prose(
        "For each λ, solve (C − λI)v = 0. Any multiple of v would do. We make the largest entry "
        "positive, and of tied entries the last."
        + " Equal eigenvalues fix only a subspace; we pick perpendicular vectors in it."
        * repeated
    )
    for i, (v, A) in enumerate(zip(d.eigenvectors, d.shifted), 1):
        system = matrix(A)
        if len(v) <= 3 and system[0][0] == "= ":
            yield line(f"C − λ{sub(i)}I", [(*system[0], ",  "), (f"v{sub(i)} ", *vector(v)[0])])
        else:
            yield line(f"v{sub(i)}", vector(v))
    yield Prose(f"Cv₁ {inline(vector(d.image)[0])}, which is λ₁ times v₁.", "Check")


def normalizing(d: Derivation) -> Blocks:
    lengths = ""
    if all(isinstance(square, Fraction) for square in d.squared_lengths):
        lengths = f" In order, v·v {inline(vector(d.squared_lengths)[0])}."
    elif float not in map(type, d.eigenvalues):
        lengths = " That puts a root inside a root, so from here on we round."
    else:
        lengths = " The rounded ones were given at length 1 already."
    yield Prose(
        "Divide each v by its length √(v·v), so that measuring along it stretches nothing."
        f"{lengths} These unit vectors are the principal components, and the rows of P."
    )
    yield line("P", matrix(d.components))
    yield Prose("Each row times itself gives 1, and times any other row gives 0.", "Check")


def diagonalizing(d: Derivation) -> Blocks:
    yield Prose(
        "Measured along the rows of P, the data have covariance P C Pᵀ. Off the diagonal it is 0, "
        "so nothing is correlated any more. On the diagonal are the eigenvalues."
    )
    yield line("P C Pᵀ", matrix(d.diagonalized))


def choosing(d: Derivation) -> Blocks:
    if d.k_was_given:
        why = "as asked"
    elif d.cumulative[d.k - 1] >= DEFAULT_SHARE:
        why = f"the fewest that reach {DEFAULT_SHARE * 100}%"
    else:
        why = "all but the last, to see what dropping one costs"
    yield Prose(
        "An eigenvalue over their total is that component's share of the variance. "
        f"We keep k = {d.k}, {why}."
    )
    rows: list[list[str | Formula]] = [
        [f"PC{i}", equals(share)[0], f"≈ {rounded(total * 100)}%"]
        for i, (share, total) in enumerate(zip(d.shares, d.cumulative), 1)
    ]
    yield Tabular(["Component", "Share", "Cumulative"], rows, "llr")


def projection(d: Derivation) -> Blocks:
    kept = "first row" if d.k == 1 else f"first {d.k} rows"
    yield Prose(
        "A sample's score on a component is its row of Z times that row of P, entry by entry and "
        f"summed: how far it lies along the new axis. With W for the {kept} of P:"
    )
    yield line("Y = Z Wᵀ", matrix(d.scores))
    check = f"The squares in the first column, summed and divided by {d.divisor}, give λ₁."
    yield Prose(check, "Check")
    if d.plane:
        yield WebOnly(lambda: figures.projection_figure(d))


def reconstruction(d: Derivation) -> Blocks:
    undo = "multiply each column by its s, " * d.standardized
    yield Prose(
        f"To go back, walk along each kept component by its score, {undo}and add the means. "
        "What lay along the other components is gone: that is the error E."
    )
    formula = "X′ = (Y W)·s + m" if d.standardized else "X′ = Y W + m"
    yield line(formula, matrix(d.reconstruction, in_decimals(d)))
    yield line("E = Z − Y W", matrix(d.residual, in_decimals(d)))
    yield Prose(
        f"Square the entries of E: their sum {said(d.squared_error)}. Divided by {d.divisor}, it "
        f"is the sum of the eigenvalues left out. So the variance lost {said(d.lost)}.",
        "Check",
    )


def rotations(d: Derivation) -> Blocks:
    count = len(d.rotations)
    yield Prose(
        "With many columns the polynomial is hopeless. The library instead turns two axes at a "
        "time, by the angle that makes their covariance 0. The off-diagonal mass, the root of the "
        "sum of squares off the diagonal, shrinks at every turn. "
        f"At the start, mass {said(d.off_diagonal[0] or Fraction(0))}. "
        + (f"This C takes {counted(count, 'rotation')}." if count else "This C needs no turn.")
    )
    if count:
        brief = [block for i in range(count)[:ROTATIONS_IN_FULL] for block in rotation(d, i)]
        later = elided(range(ROTATIONS_IN_FULL, count), ROTATIONS_LISTED)
        if later:
            rows = [["⋮"] * 4 if i is None else rotation_row(d, i) for i in later]
            brief.append(Tabular(["Rotation", "Pair", "Angle ≈", "Mass left ≈"], rows, "rrrr"))
        yield WebOnly(lambda: figures.stepping_panel(frames(d)), brief)
    dust = " (a 0 may keep a trace of rounding)" * (not all(d.eigenvalues))
    yield Prose(
        f"Sorted, the diagonal holds the eigenvalues{dust}, and the turned axes are the rows of P"
        + ", or others in the same subspace" * (len(set(d.eigenvalues)) < len(d.eigenvalues))
        + "."
    )
    yield line("λ", vector(d.jacobi_values))
    yield line("P", matrix(d.jacobi_vectors))


def rotation_row(d: Derivation, i: int) -> list[str]:
    step = d.rotations[i]
    angle, mass = rounded(degrees(step.angle)), rounded(d.off_diagonal[i + 1])
    return [str(i + 1), f"({step.i + 1}, {step.j + 1})", f"{angle}°", mass]


def rotation(d: Derivation, i: int, most: int = MOST_COLUMNS) -> list[Block]:
    step = d.rotations[i]
    number, pair, angle, mass = rotation_row(d, i)
    return [
        Prose(f"Rotation {number}: pair {pair}, angle ≈ {angle}, off-diagonal mass ≈ {mass}."),
        line("C", [("≈ ", Grid(cells(step.matrix, most=most)[1], (step.i, step.j)))]),
    ]


def frames(d: Derivation) -> list[list[Block]]:
    count = len(d.rotations)
    relation, entries = cells(d.covariance, most=MOST_ROWS)
    start: list[Block] = [
        Prose(f"Before any rotation: off-diagonal mass ≈ {rounded(d.off_diagonal[0])}."),
        line("C", [(f"{relation} ", Grid(entries))]),
    ]
    shown = sorted({*range(count)[:ROTATIONS_ON_THE_WEB], count - 1})
    return [start, *(rotation(d, i, MOST_ROWS) for i in shown)]

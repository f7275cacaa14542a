"""A lesson from the components to the scores, and back."""

from ...render.document import Formula, Prose, Root, Tabular, sub
from . import figures
from .derivation import BY_HAND, DEFAULT_SHARE, Derivation
from .notation import (
    Blocks,
    Why,
    arithmetic,
    factor,
    line,
    matrix,
    outcome,
    quotient,
    rounded,
    spelled,
    vector,
)


def first_share(d: Derivation) -> Blocks:
    yield line("λ₁/T", quotient(d.eigenvalues[0], d.total, d.has_decimals))


def fewest(d: Derivation) -> Blocks:
    yield Prose(f"Nothing varies along an eigenvector with λ = 0, so k = {d.rank} loses nothing.")


def choosing(d: Derivation) -> Blocks:
    if d.question.k:
        why = "as asked"
    elif d.cumulative[d.k - 1] >= DEFAULT_SHARE:
        why = f"the fewest that reach {DEFAULT_SHARE * 100}%"
    else:
        why = "all but the last, to see what dropping one costs"
    yield Prose("An eigenvalue over the total T is that component's share of the variance.")
    yield from first_share(d)
    rows = [
        [f"PC{i}", rounded(value), f"{rounded(share * 100)}%", f"{rounded(total * 100)}%"]
        for i, (value, share, total) in enumerate(zip(d.variances, d.shares, d.cumulative), 1)
    ]
    yield Tabular(["Component", "Variance ≈", "Its share ≈", "Cumulative ≈"], rows, "lrrr")
    yield Prose(f"We keep k = {d.k}, {why}.")


def correlations(d: Derivation) -> Blocks:
    decimals = d.has_decimals
    yield Prose(
        "To see what a component means, correlate its scores with each column. That is the "
        "column's weight in the component, times √λ, over the column's own standard deviation."
        + (" For PC1 and the first column:" if d.covariance[0][0] else "")
    )
    if d.covariance[0][0]:
        relation, [u, value, variance] = spelled(
            [d.components[0][0], d.eigenvalues[0], d.covariance[0][0]], decimals
        )
        worked = (f"{relation} ", *factor(u), "·", Root(value), " ÷ ", Root(variance))
        yield line("r", [worked], outcome(relation, d.correlations[0][0], decimals))
    names = d.question.names or [f"column {j + 1}" for j in range(d.p)]
    for start in range(0, d.p, 5):
        shown = range(d.p)[start : start + 5]
        rows = [
            [name, *(rounded(d.correlations[i][j]) for i in shown)] for j, name in enumerate(names)
        ]
        yield Tabular(
            ["Correlation ≈", *(f"PC{i + 1}" for i in shown)],
            rows,
            "l" + "r" * len(shown),
            name_width=16,
        )


def first_score(d: Derivation) -> Blocks:
    yield Why(
        "A sample's score on a component is its row of Z times that row of P, entry by entry and "
        "summed: how far it lies along the new axis. For the first sample and PC1:"
    )
    yield line("Y₁₁", arithmetic(list(zip(d.Z[0], d.kept[0])), d.scores[0][0], d.has_decimals))


def projection(d: Derivation) -> Blocks:
    yield from first_score(d)
    kept = "first row" if d.k == 1 else f"first {d.k} rows"
    yield Why(f"For all of them, with W for the {kept} of P:")
    yield line("Y = Z Wᵀ", matrix(d.scores, d.has_decimals))


def projection_check(d: Derivation) -> Blocks:
    yield Prose("The variance of the first column of scores must be λ₁.", "Check")
    squares = [(y, y) for y in d.scores.columns[0]]
    yield line("λ₁", arithmetic(squares, d.eigenvalues[0], d.has_decimals, d.divisor))
    if d.p > 1:
        yield figures.projection_figure(d)


def whitening(d: Derivation) -> Blocks:
    decimals = d.has_decimals
    zero = " A component with λ = 0 keeps scores of 0." if not all(d.variances[: d.k]) else ""
    yield Prose(
        "Divide the scores on each component by √λ, their standard deviation. They then all have "
        f"variance 1.{zero}"
    )
    yield line("√λ", vector(d.spreads[: d.k], decimals))
    if d.data:
        yield line("Y₁₁/√λ₁", quotient(d.scores[0][0], d.spreads[0], decimals))
        yield line("Y/√λ", matrix(d.whitened, decimals))
    yield Prose(
        "To whiten any centered sample z in one step, multiply it by the kept rows of P, each "
        "divided by its √λ:"
    )
    yield line("W/√λ", matrix(d.whitening, decimals))


def back_formula(d: Derivation, scores: str) -> str:
    return f"({scores} W)·s + m" if d.question.standardize else f"{scores} W + m"


def one_entry_back(d: Derivation, rows: Derivation) -> list[Formula]:
    scale = [d.scale[0]] if d.question.standardize else []
    terms = [(y, u[0], *scale) for y, u in zip(rows.scores[0], d.kept)]
    return arithmetic([*terms, d.mean[:1]], rows.reconstruction[0][0], d.has_decimals)


def reconstruction(d: Derivation) -> Blocks:
    undo = "multiply each column by its s, " if d.question.standardize else ""
    yield Prose(
        f"To go back, walk along each kept component by its score, {undo}and add the means. "
        "What lay along the other components is gone: that is the error E."
    )
    if d.p <= BY_HAND:
        yield line("X′₁₁", one_entry_back(d, d))
    yield line(f"X′ = {back_formula(d, 'Y')}", matrix(d.reconstruction, d.has_decimals))
    yield line("E = Z − Y W", matrix(d.residual, d.has_decimals))
    if d.lost:
        yield Prose(
            f"The squares in E, summed and divided by {d.divisor}, must equal the "
            "eigenvalues left out.",
            "Check",
        )
        squares = [(e, e) for row in d.residual for e in row]
        yield line(f"Σ E²/{d.divisor}", arithmetic(squares, d.lost, d.has_decimals, d.divisor))
        left_out = [[value] for value in d.eigenvalues[d.k :]]
        name = " + ".join(f"λ{sub(i + 1)}" for i in range(d.k, d.p))
        pieces = arithmetic(left_out, d.lost, d.has_decimals)
        yield line(name, pieces if len(left_out) > 1 else outcome("=", d.lost, d.has_decimals))
    else:
        yield Prose("Nothing is lost, since no component that varies was left out.")


def new_point(d: Derivation) -> Blocks:
    new, decimals = d.new, d.has_decimals
    assert new
    if d.data:
        yield Why("A new sample is measured from the mean of the old ones, and along their axes.")
    else:
        yield Why("No mean is given, so the point is taken as centered already: m = 0.")
    yield line("x", vector(new.data[0], decimals))
    yield line(
        "z = (x − m)/s" if d.question.standardize else "z = x − m", vector(new.Z[0], decimals)
    )
    for i, u in enumerate(d.kept[:BY_HAND]):
        yield line(
            f"y{sub(i + 1)} = z·u{sub(i + 1)}",
            arithmetic(list(zip(new.Z[0], u)), new.scores[0][i], decimals),
        )
    if d.k > 1:
        yield line("y", vector(new.scores[0], decimals))
    if d.question.whiten:
        yield line("y/√λ", vector(new.whitened[0], decimals))
    yield Why(
        "Going back from its scores y, with W for the kept rows of P, gives the nearest point that "
        "they can describe:"
    )
    yield line("x′₁", one_entry_back(d, new))
    yield line(f"x′ = {back_formula(d, 'y')}", vector(new.reconstruction[0], decimals))

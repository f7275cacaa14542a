"""A lesson from the data to their covariance."""

from fractions import Fraction

from ...render.document import Prose, Root, divisor_name, sub
from ...table.wording import counted, listed
from . import figures
from .algebra import diagonal
from .derivation import BY_HAND, Derivation
from .notation import (
    Blocks,
    Why,
    arithmetic,
    equals,
    factor,
    line,
    matrix,
    outcome,
    product,
    spelled,
    vector,
)


def column_names(d: Derivation) -> str:
    return f": {listed(d.question.names)}" if d.question.names else ""


def data(d: Derivation) -> Blocks:
    reading = " Decimals are read exactly, so 0.1 is 1/10." if d.has_decimals else ""
    yield Prose(
        f"X has a row for each of n = {d.n} samples, and "
        f"{counted(d.p, 'column')}{column_names(d)}.{reading}"
    )
    yield line("X", matrix(d.data, d.has_decimals))


def given_covariance(d: Derivation) -> Blocks:
    yield Prose(
        f"We are given the covariances of {counted(d.p, 'variable')}{column_names(d)}. The "
        "diagonal holds their variances. That is all that the axes depend on, so no samples are "
        "needed."
    )
    yield line("S" if d.question.standardize else "C", matrix(d.raw_covariance, d.has_decimals))


def to_correlations(d: Derivation) -> Blocks:
    yield Why(
        "Scale each variable to variance 1, so that none counts for more because of its unit. Its "
        "standard deviation s is the root of its entry on the diagonal. Dividing each covariance "
        "by the two deviations makes it a correlation."
    )
    yield line("s", vector(d.scale, d.has_decimals))
    if d.p > 1:
        relation, [top, *scales] = spelled([d.raw_covariance[0][1], *d.scale[:2]], d.has_decimals)
        worked = (f"{relation} ", *factor(top), " ÷ (", *product(scales), ")")
        result = outcome(relation, d.covariance[0][1], d.has_decimals)
        yield line("C₁₂ = S₁₂ ÷ (s₁·s₂)", [worked], result)
    yield line("C", matrix(d.covariance, d.has_decimals))


def means(d: Derivation) -> Blocks:
    yield Why("Spread is measured from the middle of the cloud: the average of each column.")
    yield line("m₁", arithmetic([row[:1] for row in d.data], d.mean[0], d.has_decimals, d.n))
    yield line("m", vector(d.mean, d.has_decimals))


def centering(d: Derivation) -> Blocks:
    already = "" if any(d.mean) else " These means are 0 already, so nothing moves."
    yield Why(f"Subtract m from each row. The cloud keeps its shape, at the origin.{already}")
    yield line(
        "X − m" if d.question.standardize else "Z = X − m", matrix(d.centered, d.has_decimals)
    )


def centering_check(d: Derivation) -> Blocks:
    if d.p <= BY_HAND:
        yield Prose("Each column must now sum to 0. For the first:", "Check")
        yield line("Σ", arithmetic([row[:1] for row in d.centered], Fraction(0), d.has_decimals))
    if d.p > 1:
        yield figures.cloud_figure(d)


def standardizing(d: Derivation) -> Blocks:
    decimals, variances = d.has_decimals, diagonal(d.raw_covariance)
    constant = "" if all(variances) else " A constant column is given s = 1, and stays at 0."
    yield Why(
        "Divide each centered column by its standard deviation s, so that no column counts for "
        f"more because of its unit. The covariances will then be correlations.{constant} To find "
        f"s, square the column, add up, divide by {divisor_name(d.n, d.question.ddof)}, and take "
        "the root."
    )
    if variances[0]:
        yield line(
            "s₁²",
            arithmetic([(row[0], row[0]) for row in d.centered], variances[0], decimals, d.divisor),
        )
        relation, [inside] = spelled(variances[:1], decimals)
        root = equals(d.scale[0], decimals)
        yield line(
            "s₁",
            [(f"{relation} ", Root(inside))],
            root[-1:] if relation == "=" else outcome("≈", d.scale[0], decimals),
        )
    yield line("s", vector(d.scale, decimals))
    yield line("Z", matrix(d.Z, decimals))


def covariance(d: Derivation) -> Blocks:
    j, columns = min(1, d.p - 1), d.Z.columns
    yield Why(
        "Multiply two columns of Z row by row, add up, and divide by "
        f"{divisor_name(d.n, d.question.ddof)}. The result is positive "
        "if they rise together and negative if one falls as the other rises. A column with "
        "itself gives its variance."
    )
    products = list(zip(columns[0], columns[j]))
    yield line(
        f"C₁{sub(j + 1)}", arithmetic(products, d.covariance[0][j], d.has_decimals, d.divisor)
    )
    yield Why("The same for each pair of columns gives")
    yield line(f"C = ZᵀZ/{d.divisor}", matrix(d.covariance))


def turning(d: Derivation) -> Blocks:
    if d.p > 1:
        yield figures.turning(d)

"""Mistakes that students often make. Each is the derivation over again, with that slip made."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..lesson.algebra import (
    Entries,
    Numbers,
    diagonal,
    inner,
    mean_products,
    plus,
    stretched,
    transposed,
)
from ..lesson.derivation import Derivation
from ..lesson.near import Near
from .answers import Answer, as_values

Answers = Mapping[str, Answer]


def other_divisor(d: Derivation, _: Answers) -> list[Derivation]:
    by_n_then_n_minus_1 = d.but(divisor=d.other_divisor, scale=d.scale)
    return [
        d.but(divisor=d.other_divisor),
        by_n_then_n_minus_1,
        d.but(scale=d.but(divisor=d.other_divisor).scale),
    ]


def no_divisor(d: Derivation, _: Answers) -> list[Derivation]:
    return [d.but(divisor=1, scale=d.scale), d.but(mean=[m * d.n for m in d.mean])]


def not_centered(d: Derivation, _: Answers) -> list[Derivation]:
    zero = [0 * m for m in d.mean]
    return [
        d.but(centered=d.data, scale=d.scale),
        d.but(
            centered=d.data,
            scale=d.scale,
            covariance=d.covariance,
            new=d.new and d.new.but(mean=zero),
        ),
    ]


def transposed_data(d: Derivation, _: Answers) -> list[Derivation]:
    if not 1 < d.n <= 10:
        return []
    turned = type(d)(d.question._replace(given=transposed(d.data), k=1, point=None))
    found = [d.but(covariance=mean_products(transposed(d.Z), d.divisor), p=d.n, Z=d.Z, mean=d.mean)]
    return [*found, turned] if turned.divisor > 0 else found


def square_root(d: Derivation, _: Answers) -> list[Derivation]:
    return [d.but(eigenvalues=[abs(value) ** 0.5 for value in d.eigenvalues])]


def wrong_component(d: Derivation, _: Answers) -> list[Derivation]:
    last_first = list(reversed(range(d.p)))
    found = []
    for order in [last_first, *([i, *range(i), *range(i + 1, d.p)] for i in range(1, d.p - 1))]:
        values, P = [d.eigenvalues[i] for i in order], [d.components[i] for i in order]
        shares = [d.shares[i] for i in order]
        found += [
            d.but(eigenvalues=values, components=P),
            d.but(shares=shares),
            d.but(kept=P[: d.k]),
        ]
    return found


def not_normalized(d: Derivation, answers: Answers) -> list[Derivation]:
    """The axes at the lengths that the answers suggest, or at those that one would write down."""
    lengths: list[Numbers] = [[1 / abs(u[j]) if u[j] else 1 for u in d.kept] for j in range(d.p)]
    lengths.append([Near(inner(v, v)) ** 0.5 for v in Derivation(d.question).eigenvectors])
    if "eigenvectors" in answers:
        typed = as_values(answers["eigenvectors"])
        readings = [V for V in (typed, transposed(typed)) if len(V[0]) == d.p]
        lengths = [[max(abs(inner(u, v)) for v in V) for u in d.kept] for V in readings]
        if any(all(abs(length - 1) < 0.01 for length in each) for each in lengths):
            return []
    if "scores" in answers and d.data:
        Y = as_values(answers["scores"])
        pairs = zip(transposed(Y) if len(Y) == d.n else Y, transposed(d.scores))
        lengths.append([inner(y, ours) / (inner(ours, ours) or 1) for y, ours in pairs])
    return [d.but(kept=transposed(stretched(transposed(d.kept), each))) for each in lengths]


def rows_for_columns(d: Derivation, answers: Answers) -> list[Derivation]:
    """A column of P in place of a row, under any signs that the student's P may have."""
    signs = [[-1 if bits >> i & 1 else 1 for i in range(d.p)] for bits in range(2 ** min(d.p, 4))]
    return [d.but(kept=stretched(transposed(d.components), each)[: d.k]) for each in signs]


def swapped_entries(d: Derivation, _: Answers) -> list[Derivation]:
    P = d.components
    return [d.but(components=[u[::-1] for u in P]), d.but(components=[P[0][::-1], *P[1:]])]


def dropped_minus(d: Derivation, _: Answers) -> list[Derivation]:
    return [d.but(components=[(-u[0], *u[1:]) for u in d.components])]


def diagonal_of_c(d: Derivation, _: Answers) -> list[Derivation]:
    return [d.but(eigenvalues=sorted(diagonal(d.covariance), reverse=True))]


def not_standardized(d: Derivation, _: Answers) -> list[Derivation]:
    return [type(d)(d.question._replace(standardize=False))] if d.question.standardize else []


def no_mean(d: Derivation, _: Answers) -> list[Derivation]:
    def without(e: Derivation) -> Entries:
        return plus(e.reconstruction, [-m for m in d.mean])

    return [
        d.but(reconstruction=without(d), new=d.new and d.new.but(reconstruction=without(d.new)))
    ]


class Slip(NamedTuple):
    name: str
    redo: Callable[[Derivation, Answers], list[Derivation]]
    advice: str


SLIPS = [
    Slip(
        "divisor",
        other_divisor,
        "You may have mixed up n and n − 1: this exercise divides by {divisor}.",
    ),
    Slip(
        "no-divisor",
        no_divisor,
        "You may have stopped at the sum: divide it by n for a mean, and by {divisor} for "
        "a covariance.",
    ),
    Slip(
        "not-centered",
        not_centered,
        "You may have used the raw data: subtract each column's mean first.",
    ),
    Slip(
        "transposed",
        transposed_data,
        "You may have taken rows for columns: samples are rows, so average down each column, and "
        "form ZᵀZ, not ZZᵀ.",
    ),
    Slip(
        "not-standardized",
        not_standardized,
        "You may have skipped standardizing: divide each centered column by its "
        "standard deviation.",
    ),
    Slip(
        "square-root",
        square_root,
        "You may have used standard deviations: the eigenvalues are variances, so take no "
        "square root.",
    ),
    Slip(
        "diagonal",
        diagonal_of_c,
        "You may have read the eigenvalues off the diagonal of C: solve det(C − λI) = 0 instead.",
    ),
    Slip(
        "wrong-component",
        wrong_component,
        "You may have taken the wrong component: start from the largest eigenvalue.",
    ),
    Slip(
        "swapped-entries",
        swapped_entries,
        "You may have swapped the entries of an eigenvector: ax + by = 0 gives (b, −a), "
        "not (−a, b).",
    ),
    Slip(
        "dropped-minus",
        dropped_minus,
        "You may have lost a minus sign in solving for v: put your v back into (C − λI)v = 0.",
    ),
    Slip(
        "not-normalized",
        not_normalized,
        "You may have projected on a vector that is not of length 1: divide it by √(v·v) first.",
    ),
    Slip(
        "rows-for-columns",
        rows_for_columns,
        "You may have read across the eigenvectors instead of along one: a score uses all the "
        "entries of a single eigenvector.",
    ),
    Slip(
        "no-mean",
        no_mean,
        "You may have stopped in centered coordinates: add the mean back to each row.",
    ),
]

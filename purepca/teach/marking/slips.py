"""Mistakes that students often make. Each is worked from their own right answers so far."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Any

from ...linalg.matrix import Matrix
from ...linalg.vector import length
from ..lesson.algebra import diagonal, mean_products
from ..lesson.derivation import BY_HAND, Derivation
from .working import Working, Written, each

ADVICE = {  # each follows "You may have"
    "divisor": "mixed up n and n − 1: this exercise divides by {divisor}",
    "no-divisor": "stopped at the sum: divide by n for a mean, and by {divisor} for a covariance",
    "not-centered": "used the raw data: subtract each variable's mean first",
    "transposed": "taken samples for variables: average over the samples, and give C a row and a "
    "column for each variable",
    "not-standardized": "skipped standardizing: divide each variable by its standard deviation",
    "square-root": "used standard deviations: the eigenvalues are variances, so take no root",
    "diagonal": "read the eigenvalues off the diagonal of C: solve det(C − λI) = 0 instead",
    "wrong-component": "taken the wrong component: start from the largest eigenvalue",
    "swapped-entries": "swapped an eigenvector's entries: ax + by = 0 gives (b, −a), not (−a, b)",
    "dropped-minus": "lost a minus sign in solving for v: put your v back into (C − λI)v = 0",
    "not-normalized": "projected on a vector that is not of length 1: divide it by √(v·v) first",
    "rows-for-columns": "read across the eigenvectors instead of along one: a score uses all the "
    "entries of a single eigenvector",
    "no-mean": "stopped in centered coordinates: add the mean back to each sample",
}
FEW_SAMPLES = 10  # more are not mistaken for variables
CLEARLY_STRETCHED = 0.03  # a length this far from 1 is not just rounded

Slip = tuple[str, Mapping[str, Any]]  # its name, and the values that it gives to some steps


def slips(w: Working, step: str, theirs: Written) -> Iterator[Slip]:
    every, V, P = list(range(w.p)), Matrix(w.eigenvectors), Matrix(w.components)
    for order in [every[::-1], *([i, *every[:i], *every[i + 1 :]] for i in every[1:-1])]:
        yield "wrong-component", {"eigenvectors": V[order]}
        shares = [w.eigenvalues[i] / w.exact.total for i in order]
        yield "wrong-component", {"axes": P[order], "shares": shares}
    yield "not-standardized", {"scale": [1] * w.p}
    if step == "error":  # one number, in many forms: some other slip would fit it by chance
        return
    yield from with_samples(w, w.n) if w.n else ()
    yield "square-root", {"eigenvalues": w.spreads}
    yield "diagonal", {"eigenvalues": sorted(diagonal(w.covariance), reverse=True)}
    for count in 1, w.p:  # in the first vector, or in all
        yield "swapped-entries", {"eigenvectors": [*V[:count, ::-1], *V.rows[count:]]}
        for signs in ([-1 if i == j else 1 for j in every] for i in every):
            yield "dropped-minus", {"eigenvectors": [*V[:count] * signs, *V.rows[count:]]}
    for axes in long_axes(w, V, P, theirs if step == "scores" else {}):
        if any(abs(length(v) - 1) > CLEARLY_STRETCHED for v in axes):
            yield "not-normalized", {"axes": axes}
    for either in islice(product((1, -1), repeat=w.p), 16):  # all signs, for up to four rows of P
        yield "rows-for-columns", {"axes": P.T * either}
    yield "no-mean", {"origin": [0] * w.p}


def with_samples(w: Working, n: int) -> Iterator[Slip]:
    X, s, other = Matrix(w.data), w.scale, w.exact.other_divisor
    yield "divisor", {"divisor": other}
    yield "divisor", {"divisor": other, "scale": s}
    yield "divisor", {"scale": w.but(instead={"divisor": other}).scale}
    yield "no-divisor", {"mean": [m * n for m in w.mean]}
    yield "no-divisor", {"divisor": 1, "scale": s}
    yield "not-centered", {"centered": X, "scale": s}
    yield "not-centered", {"covariance": mean_products(X[:n] / s, w.divisor)}
    yield "not-centered", {"Z": X / s, "covariance": w.covariance}
    if n <= FEW_SAMPLES and w.p > w.question.ddof:
        turned = Working(Derivation(w.question._replace(given=X[:n].T, point=None)))
        yield "transposed", {"mean": turned.mean}
        yield "transposed", {"centered": [*zip(*turned.centered)]}
        yield "transposed", {"covariance": turned.covariance}
        yield "transposed", {"covariance": mean_products([*zip(*w.Z[:n])], w.divisor)}


def long_axes(w: Working, V: Matrix[float], P: Matrix[float], scores: Written) -> Iterator[Any]:
    """The eigenvectors as handed in, with an entry of 1, whole, or as long as the scores show."""
    yield from (V, *([u / (u[j] or 1) for u in P] for j in range(w.p)))
    yield from [each(float, w.exact.eigenvectors)] if w.p <= BY_HAND else ()
    if len(scores) > w.p:
        yield P * length([*scores.values()]) / (length([w.scores[i][j] for i, j in scores]) or 1)

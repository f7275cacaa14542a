"""The exercise as a student may have worked it: from their own numbers, rounding as they go."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, product
from math import floor, log10, sqrt, trunc
from typing import Any

from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import dot, length
from ..lesson import algebra
from ..lesson.algebra import Entries, floats, mean_products, plus, stretched, times, transposed
from ..lesson.derivation import BY_HAND, Derivation
from ..lesson.polynomial import characteristic, derivative, value_at

Written = Mapping[tuple[int, int], float]  # some entries of a step's table, by row and column

# The steps that a student writes down and goes on from, and those that some round on the way.
# "axes" are what a slip projects on, in place of the components.
MAIN = {
    *("mean", "centered", "covariance", "eigenvalues"),
    *("components", "axes", "scores", "reconstruction"),
}
ASIDE = {"scale", "Z", "polynomial", "eigenvectors", "lengths", "shares", "spreads"}
NEWTON_STEPS = 8


class Working:
    """A `Derivation` in floats, in which any step can be written in, rounded, or done wrongly."""

    def __init__(self, exact: Derivation, **changes: Any) -> None:
        self.exact, self.question, self.changes = exact, exact.question, changes
        self.n, self.p, self.k = exact.n, exact.p, 1
        self.written: Mapping[str, Any] = {}  # the student's own numbers, by step
        self.instead: Mapping[str, Any] = {}  # of the result of a step's formula
        self.decimals: int | None = None  # to which unseen steps may have been rounded
        self.rounds, self.to_whole = frozenset[str](), round  # a habit: which steps, and how
        self.free: int | None = None  # by hand: this unknown is made 1, and its equation not used
        vars(self).update(changes)

    def but(self, **changes: Any) -> Working:
        return Working(self.exact, **{**self.changes, **changes})

    def taking(self, step: str, ours: Entries, theirs: Written) -> Working:
        rows = [[theirs.get((i, j), x) for j, x in enumerate(row)] for i, row in enumerate(ours)]
        is_list = step in ("mean", "polynomial", "eigenvalues", "variances", "shares")
        return self.but(written={**self.written, step: rows[0] if is_list else rows})

    def __getattr__(self, step: str) -> Any:
        """The value that later steps use. Python asks here only once, since we then keep it."""
        value = self.written[step] if step in self.written else self.result(step)
        vars(self)[step] = self.rounded(value) if step in self.rounds else value
        return vars(self)[step]

    def result(self, step: str) -> Any:
        if step in self.instead:
            return each(float, self.instead[step])
        return each(float, FORMULAS[step](self) if step in FORMULAS else by_lesson(self, step))

    def rounded(self, value: Any) -> Any:
        largest = max(abs(x) for row in as_rows(value) for x in row) or 1
        per = 10.0 ** max(self.decimals or 0, 1 - floor(log10(2 * largest)))  # not 0.1 for 0.14
        # As a float, 0.29 is 0.28999…, which must not be cut off to 0.28.
        return each(lambda x: self.to_whole(x * per * (1 + 1e-14)) / per, value)

    def outcome(self, step: str) -> list[Entries]:
        """The step's result as a table; or none, since a wrong number can lead nowhere."""
        with suppress(ArithmeticError, ValueError, IndexError):
            return [as_rows(self.result(step))]
        return []


def truth(d: Derivation) -> Working:
    """The working with the lesson's own values, wherever floats could lose their digits."""
    rows = d.but(data=with_point(d), mean=d.mean, scale=d.scale, kept=d.jacobi.vectors)
    exact = {"centered": rows.centered, "covariance": d.covariance, "polynomial": d.polynomial}
    exact.update(eigenvalues=d.jacobi.values, eigenvectors=d.jacobi.vectors, scores=rows.scores)
    return Working(d, instead=exact)


def outcomes(w: Working, step: str) -> Iterator[Entries]:
    """What the step comes to. With `decimals`: by each route, and each habit of rounding."""
    if w.decimals is None:
        yield from w.outcome(step)
        return
    for free in None, *range(w.p if w.p <= BY_HAND else 1):
        plain = w.but(free=free)
        yield from plain.outcome(step)
        # `plain` now holds the steps that this one needs, in order. Rounding may start at any.
        unseen = [name for name in vars(plain) if name not in w.written]
        tails = product(range(len(unseen)), (MAIN, ASIDE, MAIN | ASIDE))
        habits = dict.fromkeys(frozenset(unseen[i:]) & kind for i, kind in tails)
        for rounds, to_whole in product(filter(None, habits), (round, trunc)):
            yield from plain.but(rounds=rounds, to_whole=to_whole).outcome(step)


def along_their_axes(true: Working, step: str, theirs: Written) -> Working:
    """Equal eigenvalues fix only a subspace. Take the axes in it that these numbers point along."""
    every, rows = range(true.p), sorted({i for i, _ in theirs})
    if step == "reconstruction":  # the rows of R lie along their axes, and most along the first
        R: Entries = [[(theirs[i, j] - true.mean[j]) / true.scale[j] for j in every] for i in rows]
    else:
        Y = [[theirs.get((i, j), 0) * (true.p - j) for i in rows] for j in every]
        R = times(Y, [true.Z[i] for i in rows])
    axes: list[Sequence[float]] = []
    for _, equal in groupby(every, key=true.eigenvalues.__getitem__):
        subspace = [true.components[j] for j in equal]
        axes += times(jacobi(mean_products(times(R, transposed(subspace)), 1))[1], subspace)
    return Working(true.exact, instead={"axes": axes})


def each(f: Callable[[Any], Any], value: Any) -> Any:
    return tuple([each(f, x) for x in value]) if hasattr(value, "__iter__") else f(value)


def as_rows(value: Entries) -> Entries:
    return value if hasattr(value[0], "__iter__") else (value,)


def with_point(d: Derivation) -> Entries:
    """A new point goes through the same steps as the samples, as one more row."""
    return [*d.data, *filter(None, [d.question.point])]


def by_lesson(w: Working, step: str) -> Any:
    return vars(Derivation)[step].func(w)  # the function inside its cached_property


def eigenvalues(w: Working) -> Any:
    """By a calculator; or as the roots of their polynomial, which lie near the true ones."""
    if "polynomial" not in w.written and (w.free is None or w.p > BY_HAND):
        return w.jacobi[0]
    f, slope, roots = w.polynomial, derivative(w.polynomial), floats(w.exact.jacobi.values)
    for _ in range(NEWTON_STEPS):
        roots = tuple(x - value_at(f, x) / (value_at(slope, x) or 1) for x in roots)
    return sorted(roots, reverse=True)


def eigenvectors(w: Working) -> Iterator[Sequence[float]]:
    """By a calculator; or by hand, where a rounded λ makes it matter which equations are used."""
    for i, u in enumerate(w.jacobi[1]):
        if w.free is not None and w.p <= BY_HAND:
            equations = list(algebra.shifted(w.covariance, w.eigenvalues[i]))
            equations[w.free] = [0] * w.p
            v = floats(algebra.null_space(equations)[0])
            if v[w.free] and abs(dot(u, v)) > length(v) / sqrt(2):  # the others must fix v
                u = [x / v[w.free] for x in v]
        yield with_true_sign(w, i, u)


def with_true_sign(w: Working, i: int, v: Sequence[float]) -> Sequence[float]:
    """Eigenvector i, pointing as the true one does, so that scores and vectors go together."""
    return v if dot(v, floats(w.exact.jacobi.vectors[i])) >= 0 else [-x for x in v]


def error(w: Working) -> Entries:
    """The squared errors summed, that over n, that over the divisor, the point's; and the roots."""
    n, divisor = (w.n, w.divisor) if w.n else (1, 1)
    pairs = zip(w.data, w.data and w.reconstruction)
    squares = [sum(((x - y) / s) ** 2 for x, y, s in zip(*pair, w.scale)) for pair in pairs]
    is_summed = w.n and (w.free is not None or "axes" in w.instead)  # or read off the eigenvalues
    total = sum(squares[:n]) if is_summed else w.lost * divisor
    kinds = total, total / n, total / divisor, *squares[w.n :]
    return kinds, [sqrt(abs(x)) for x in kinds]


# Where a student's steps differ from the lesson's.
FORMULAS: Mapping[str, Callable[[Working], Any]] = {
    "data": lambda w: with_point(w.exact),
    "divisor": lambda w: w.exact.divisor,
    "mean": lambda w: w.exact.mean,
    "raw_covariance": lambda w: mean_products(w.centered[: w.n], w.divisor) or w.question.given,
    "covariance": lambda w: mean_products(w.Z[: w.n], w.divisor) or by_lesson(w, "covariance"),
    "polynomial": lambda w: characteristic(w.covariance),
    "jacobi": lambda w: jacobi((Matrix(w.covariance) + transposed(w.covariance)) / 2),
    "eigenvalues": eigenvalues,
    "eigenvectors": eigenvectors,
    "lengths": lambda w: map(length, w.eigenvectors),
    "components": lambda w: [[x / size for x in v] for v, size in zip(w.eigenvectors, w.lengths)],
    "total": lambda w: sum(w.eigenvalues) if w.free is None else algebra.trace(w.covariance),
    "rank": lambda w: [w.exact.rank],
    "correlations": lambda w: transposed(by_lesson(w, "correlations")),
    "kept": lambda w: w.axes if "axes" in w.instead else w.components,
    "projected": lambda w: times(w.scores, w.kept[: w.k]),
    "origin": lambda w: w.mean,
    "reconstruction": lambda w: plus(stretched(w.projected, w.scale), w.origin),
    "error": error,
}

"""What one result of a learner's PCA is, and which slips would give it.

With n, p and k all different, its shape tells what it can be. Scores and reconstructions are
linear in the centered data, Y = ZW + b. So solve for W and b: then b shows the centering, and W
shows which vectors were used.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import isclose, sqrt
from typing import NamedTuple

from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import length
from ...steps import center, covariance, mean, normalize, project, standardize, variance
from .results import (
    NEARLY_RIGHT,
    TOLERANCE,
    are_read_across,
    entries,
    gap,
    gap_up_to_signs,
    is_ordinary,
    near,
    same,
)

DROPPED = 10 * TOLERANCE  # rounding leaves less than this of a component that was not kept

# A fault is the name of a slip, or one of these.
UNEXPLAINED = "unexplained"  # the result is wrong, and no slip would give it
INEXACT = "inexact"  # it is nearly right

U_OF_SVD = "left singular vectors"


class Finding(NamedTuple):
    kind: str  # such as "scores"; empty for a result that cannot be placed
    faults: set[str]
    used: Sequence[int] = ()  # the components in it, from 1; negative where the sign is flipped
    gap: float = 0.0  # from the right result, if it is nearly right


class Right(NamedTuple):
    """A right result. Scores have a row for each component here, as the components do."""

    kind: str
    table: Matrix[float]

    def gap_of(self, A: Matrix[float]) -> float:
        if self.kind == "reconstruction":  # beside a large mean, any error would look small
            size = length(entries(self.table)) / length(entries(center(self.table)))
            return size * min(gap(A, self.table), gap(A.T, self.table))
        measure = gap_up_to_signs if has_free_signs(self.kind) else gap
        return min(measure(A, self.table), measure(A.T, self.table))


def has_free_signs(kind: str) -> bool:
    return kind.endswith(("scores", "components", U_OF_SVD))


def implausibility(*findings: Finding) -> tuple[float, ...]:
    """The likeliest account of some results explains the most of them, with the fewest slips."""
    faults = [fault for finding in findings for fault in finding.faults]
    unplaced = sum(not finding.kind for finding in findings)
    return (
        faults.count(UNEXPLAINED),
        unplaced,
        faults.count("rows-for-columns"),
        len(faults) - faults.count(INEXACT),
        sum(finding.gap for finding in findings),
    )


class Method:
    """One way to take a PCA of X. `ddof` is that of standardizing, and None leaves that out."""

    def __init__(self, X: Matrix[float], k: int, ddof: int | None, centered: bool) -> None:
        self.X, self.k, self.ddof, self.centered = X, k, ddof, centered
        self.n, self.p = n, p = X.shape
        ddofs = (0, 1) if ddof is None else [ddof]  # code that does not standardize may use either
        self.deviations = [[sqrt(v) for v in variance(X, each)] for each in ddofs]
        self.scale = [1.0] * p if ddof is None else self.deviations[0]
        self.Z, self.m = center(X) / self.scale, mean(X) / self.scale
        squares, P = jacobi(self.Z.T @ self.Z)  # each component's squared scores add up to these
        self.solver = P.T / squares @ P @ self.Z.T  # (ZᵀZ)⁻¹Zᵀ, which takes Y to W
        if not centered:
            raw = X / self.scale
            squares, P = jacobi(raw.T @ raw)
        self.squares, self.P = squares, P
        self.measures = {
            "variances, dividing by n − 1": [x / (n - 1) for x in squares],
            "variances, dividing by n": [x / n for x in squares],
            "eigenvalues of ZᵀZ": list(squares),
            "singular values": [sqrt(x) for x in squares],
            "shares": [x / sum(squares) for x in squares],
            "shares in percent": [100 * x / sum(squares) for x in squares],
            "cumulative shares": [x / sum(squares) for x in accumulate(squares)],
        }

    def place(self, A: Matrix[float] | None) -> Finding:
        """The likeliest account of a result, if the code follows this method."""
        n, p, k = self.n, self.p, self.k
        if A is None:
            return Finding("", set())
        found = [*self.findings(A), *self.findings(A.T)] if is_ordinary(A) else []
        if self.centered and all(finding.faults for finding in found):
            found += self.nearly_right(A)
        best = min(found, key=implausibility, default=Finding("", {UNEXPLAINED}))
        if UNEXPLAINED not in best.faults:
            return best
        kinds = {(n, p): "reconstruction", (p, p): "components", (1, p): "mean or variances"}
        kinds |= {(n, k): "scores", (k, p): "components", (1, k): "variances or shares"}
        if k == p:
            kinds[n, p] = "scores or reconstruction"
        kind = kinds.get(A.shape) or kinds.get(A.T.shape, "")
        if is_ordinary(A) and is_transposed(A, self.X):
            return Finding(kind or "components", {"transposed"})
        return Finding(kind, best.faults if kind else set())

    def right_results(self, count: int) -> Iterator[Right]:
        """Every kind of result that this method gives, with this many components."""
        P = self.P[:count]
        Y = project(self.Z, P)
        yield Right("components", P)
        yield Right("scores", Y.T)
        for ddof in 1, 0:
            spreads = [sqrt(v) for v in variance(Y, ddof)]
            yield Right("whitened components", (P.T / spreads).T)
            yield Right("whitened scores", (Y / spreads).T)
        yield Right(U_OF_SVD, normalize(Y.T))
        yield Right("reconstruction", Y @ P * self.scale + mean(self.X))
        yield Right("mean", Matrix([mean(self.X)]))
        for deviations in self.deviations:
            yield Right("standard deviations", Matrix([deviations]))
        for kind, values in self.measures.items():
            yield Right(kind, Matrix([values[:count]]))

    def nearly_right(self, A: Matrix[float]) -> Iterator[Finding]:
        for count in range(1, self.p + 1):
            for right in self.right_results(count):
                if right.kind == "reconstruction" and count == self.p:
                    continue  # that is X itself
                if (distance := right.gap_of(A)) <= NEARLY_RIGHT:
                    is_of_columns = right.kind in ("mean", "standard deviations")
                    used = [] if is_of_columns else range(1, count + 1)
                    yield Finding(right.kind, {INEXACT}, used, distance)

    def findings(self, A: Matrix[float]) -> Iterator[Finding]:
        """All that A may be, with its samples or its vectors as rows."""
        if A.shape == self.X.shape:
            yield self.reconstruction(A / self.scale)
            yield self.reconstruction(A)  # left in standardized units
        if len(A) == self.n:
            yield self.scores(A)
        if A.shape == (self.n, self.n):  # a full U, whose last columns have no singular value
            yield self.scores(A[:, : self.p])
        if len(A.T) == self.p:
            yield self.components(A)
        if near(entries(A), mean(self.X)):
            yield Finding("mean", set())
        if any(near(entries(A), right) for right in self.deviations):
            yield Finding("standard deviations", set())
        for kind, right in self.measures.items():
            used = [i for x in A[0] for i, y in enumerate(right, 1) if is_close(x, y)]
            if len(used) == len(entries(A)):
                yield Finding(kind, self.choice(used), used)

    def scores(self, Y: Matrix[float]) -> Finding:
        W, b = self.solver @ Y, mean(Y)
        if not same(self.Z @ W + b, Y):
            return Finding("scores", {UNEXPLAINED})
        kind, faults, used, _ = self.components(W.T)
        if not is_centered(Y) and (used or near(b, self.m @ W)):
            faults.add("not-centered")
        if "not-normalized" in faults and all(is_close(length(y), 1) for y in Y.columns):
            return Finding(U_OF_SVD, faults - {"not-normalized"}, used)
        return Finding(kind.replace("components", "scores"), faults, used)

    def components(self, W: Matrix[float]) -> Finding:
        U = [w / (length(w) or 1) for w in W]
        signed = {sign * i: sign * v for i, v in enumerate(self.P, 1) for sign in (1, -1)}
        used = [i for u in U for i, v in signed.items() if near(u, v)]
        if len(used) == len(W):
            faults = self.choice(used)
        elif are_read_across(U, self.P):
            used, faults = [*range(1, len(W) + 1)], self.choice([]) | {"rows-for-columns"}
        else:
            return Finding("components", {UNEXPLAINED})
        squares = [w @ w * self.squares[abs(i) - 1] for w, i in zip(W, used)]  # of the scores on w
        if any(near(squares, [divisor] * len(W)) for divisor in (self.n, self.n - 1)):
            return Finding("whitened components", faults, used)
        if not same(W, Matrix(U)):
            faults.add("not-normalized")
        return Finding("components", faults, used)

    def reconstruction(self, R: Matrix[float]) -> Finding:
        """A right W is PᵀP: it leaves a kept component as it is, and takes any other to 0."""
        W, b = self.solver @ R, mean(R)
        kept = [v for v in self.P @ W if length(v) > DROPPED]
        if not kept or not same(self.Z @ W + b, R):
            return Finding("reconstruction", {UNEXPLAINED})
        kind, faults, used, _ = self.components(Matrix(kept))
        if not used:  # vectors read across P would still give W's rows these lengths
            choices = [*combinations(self.P, self.k), *combinations(self.P.T, self.k)]
            lengths = (sorted(map(length, zip(*vectors))) for vectors in choices)
            if any(near(sorted(map(length, W)), each) for each in lengths):
                faults = self.choice([]) | {"rows-for-columns"}
        elif min(used) < 0 or kind != "components":
            faults.add(UNEXPLAINED)
        raw, off = self.m @ W, b - self.m  # what projecting X would add; what has been added
        if is_centered(R):
            faults.add("no-mean")
        elif near(b, raw):
            faults |= {"no-mean", "not-centered"}
        elif not near(b, self.m):  # any wrong center moves R along the kept components alone
            faults.add("not-centered" if near(off, raw) or near(off @ W, off) else UNEXPLAINED)
        return Finding("reconstruction", faults, used)

    def choice(self, used: Sequence[int]) -> set[str]:
        """The slips in using these components of this method."""
        faults = set() if self.centered else {"not-centered"}
        if [*map(abs, used)] != [*range(1, len(used) + 1)]:
            faults.add("wrong-component")
        return faults


def is_working(A: Matrix[float], X: Matrix[float]) -> bool:
    """Whether A is just a step on the way: the data, a scale of ones, or symmetric, as C is."""
    ones = Matrix([[1.0] * len(X[0])])
    data = X, center(X), standardize(X, ddof=0), standardize(X, ddof=1), ones
    return is_ordinary(A) and any(same(A, B) for B in (A.T, *data, *(B.T for B in data)))


def is_transposed(A: Matrix[float], X: Matrix[float]) -> bool:
    """Whether two lines of A are, but for scale and center, components or scores of Xᵀ or Zᵀ."""
    theirs = [u for B in (A, A.T) if len(B) > 2 for u in standardize(B).columns]
    for T in X.T, center(X).T:
        P = jacobi(covariance(T))[1][:2]
        Y = project(center(T), P)
        ours = *standardize(P.T).columns, *standardize(Y).columns
        if sum(near(u, v) or near(u, -v) for u in theirs for v in ours) >= 2:
            return True
    return False


def is_centered(Y: Matrix[float]) -> bool:
    return length(mean(Y)) <= TOLERANCE * length(entries(Y))


def is_close(x: float, y: float) -> bool:
    return isclose(x, y, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 2)

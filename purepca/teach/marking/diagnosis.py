"""What one result of a learner's PCA is, and which slips would give it.

With n, p and k all different, its shape tells what it can be. Scores and reconstructions are
linear in the centered data, Y = ZW + b. So solve for W and b: then b shows the centering, and W
shows which vectors were used.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import dist, isclose, sqrt
from typing import NamedTuple

from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import Vector, length
from ...steps import center, covariance, mean, project, standardize, variance

TOLERANCE = 2e-4  # relative: it admits float32, and a unit vector rounded to four decimals
DROPPED = 10 * TOLERANCE  # rounding leaves less than this of a component that was not kept
UNEXPLAINED = "unexplained"  # the fault of a wrong result that no slip would give


class Finding(NamedTuple):
    kind: str  # such as "scores"; empty for a result that cannot be placed
    faults: set[str]
    used: Sequence[int] = ()  # the components in it, from 1; negative where the sign is flipped


def implausibility(*findings: Finding) -> tuple[int, ...]:
    """The likeliest account of some results explains the most of them, with the fewest slips."""
    faults = [fault for finding in findings for fault in finding.faults]
    unplaced = sum(not finding.kind for finding in findings)
    return faults.count(UNEXPLAINED), unplaced, faults.count("rows-for-columns"), len(faults)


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
            "sums of squares": list(squares),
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
        best = min(found, key=implausibility, default=Finding("", {UNEXPLAINED}))
        if UNEXPLAINED not in best.faults:
            return best
        kinds = {(n, k): "scores", (k, p): "components", (1, k): "variances or shares"}
        kinds |= {(n, p): "reconstruction", (p, p): "components", (1, p): "mean or variances"}
        kind = kinds.get(A.shape) or kinds.get(A.T.shape, "")
        if is_ordinary(A) and is_transposed(A, self.X):
            return Finding(kind or "components", {"transposed"})
        return Finding(kind, best.faults if kind else set())

    def findings(self, A: Matrix[float]) -> Iterator[Finding]:
        """All that A may be, with its samples or its vectors as rows."""
        if A.shape == self.X.shape:
            yield self.reconstruction(A / self.scale)
            yield self.reconstruction(A)  # left in standardized units
        if len(A) == self.n:
            yield self.scores(A)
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
        kind, faults, used = self.components(W.T)
        if not is_centered(Y) and (used or near(b, self.m @ W)):
            faults.add("not-centered")
        return Finding(kind.replace("components", "scores"), faults, used)

    def components(self, W: Matrix[float]) -> Finding:
        U = [w / (length(w) or 1) for w in W]
        signed = {sign * i: sign * v for i, v in enumerate(self.P, 1) for sign in (1, -1)}
        used = [i for u in U for i, v in signed.items() if near(u, v)]
        if len(used) == len(W):
            faults = self.choice(used)
        elif self.is_read_across(U):
            used, faults = [*range(1, len(W) + 1)], self.choice([]) | {"rows-for-columns"}
        else:
            return Finding("components", {UNEXPLAINED})
        squares = [w @ w * self.squares[abs(i) - 1] for w, i in zip(W, used)]  # of the scores on w
        if any(near(squares, [divisor] * len(W)) for divisor in (self.n, self.n - 1)):
            return Finding("whitened components", faults, used)
        if not same(W, Matrix(U)):
            faults.add("not-normalized")
        return Finding("components", faults, used)

    def is_read_across(self, U: Sequence[Vector[float]]) -> bool:
        """Whether these are rows or columns of P, with the entries in any order and of any sign."""
        lines = [sorted(map(abs, v)) for v in (*self.P, *self.P.T)]
        are_lines = all(any(near(sorted(map(abs, u)), line) for line in lines) for u in U)
        return are_lines and all(abs(u @ v) < TOLERANCE for u, v in combinations(U, 2))

    def reconstruction(self, R: Matrix[float]) -> Finding:
        """A right W is PᵀP: it leaves a kept component as it is, and takes any other to 0."""
        W, b = self.solver @ R, mean(R)
        kept = [v for v in self.P @ W if length(v) > DROPPED]
        if not kept or not same(self.Z @ W + b, R):
            return Finding("reconstruction", {UNEXPLAINED})
        kind, faults, used = self.components(Matrix(kept))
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


def is_ordinary(A: Matrix[float]) -> bool:
    """Whether it is free of NaN, complex numbers, and numbers whose powers would overflow."""
    return all(isinstance(x, float) and abs(x) < 1e50 for x in entries(A))


def is_centered(Y: Matrix[float]) -> bool:
    return length(mean(Y)) <= TOLERANCE * length(entries(Y))


def entries(A: Matrix[float]) -> list[float]:
    return [x for row in A for x in row]


def is_close(x: float, y: float) -> bool:
    return isclose(x, y, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 2)


def near(u: Sequence[float], v: Sequence[float]) -> bool:
    return len(u) == len(v) and dist(u, v) <= TOLERANCE * length(v)


def same(A: Matrix[float], B: Matrix[float]) -> bool:
    return A.shape == B.shape and near(entries(A), entries(B))

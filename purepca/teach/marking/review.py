"""`check_code`, and what it tells a learner about their own PCA."""

import linecache
import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...linalg.matrix import Matrix
from ...render.document import Block, Equation, Grid, Heading, Prose, Tabular
from ...render.page import Page
from ...steps import mean, standardize
from ..lesson.pasted import cells_of
from .diagnosis import UNEXPLAINED, Method
from .slips import ADVICE
from .trial import Trial, new_rows

# Each table, with its k. They hide no bug: the means are far from 0, P is far from symmetric,
# and NumPy's `eig` gives the eigenvalues out of order, whether or not the columns are standardized.
TABLES = {
    "11 31 23; 14 25 24; 6 32 21; 9 32 12": 2,
    "-18 15.5 42 -2; -23.5 21.5 41.5 -14.5; -21 13.5 38.5 -14; -23 13.5 38.5 -11; "
    "-14.5 17 39 -7; -17 11 42 -7": 2,
    "28 17 44 21 40; 29 13 50 21 43; 29 13 55 21 40; 28 17 50 19 42; 28 18 53 23 39; "
    "31 19 54 22 39; 30 17 47 19 44; 37 6 47 14 33": 3,
}
SLIPS = ADVICE | {  # each follows "You may have"
    "wrong-count": "kept more or fewer components than k asks for",
    "own-mean": "centered new rows on their own mean, and not on that of the rows in fit",
    "changes-input": "changed the caller's table",
}
MENDS = {
    "raises": "The call is f(X, k) or MyPCA(k), and X is a list with a row for each sample: pass "
    "convert=numpy.array if you need an array, adapt another call with a lambda, or mend the line.",
    "changes-input": "Write Z = X - mean, which makes a new table; X -= mean overwrites the old.",
    "transposed": "Each row of X is a sample, so write X.mean(axis=0) and cov(Z, rowvar=False).",
    "not-centered": "Set Z = X - X.mean(axis=0), and use Z for both the covariance and the scores.",
    "rows-for-columns": "eig and eigh give eigenvectors as columns, so take V[:, order] and not "
    "V[order]; svd gives them as rows, so take Vt[:k].",
    "wrong-component": "eigh sorts smallest first, and eig not at all, so take both the values and "
    "the vectors in the order argsort(values)[::-1].",
    "wrong-count": "Keep the first k with the slice [:k], and use the k that is passed in.",
    "not-normalized": "Use v / norm(v) for each v; from svd, the scores are U * S, not U alone.",
    "no-mean": "Return Y @ P + mean, or Y @ P * std + mean if you standardized.",
    "own-mean": "Keep self.mean in fit; in transform, subtract that and fit nothing anew.",
}
NO_SLIP = {
    "opposite-signs": "A component and its scores have opposite signs. If you flip one, flip both.",
    "not-variances": "These are singular values S, or their squares. Return S ** 2 / (n - 1).",
    UNEXPLAINED: "No usual slip gives this, to four digits. To find the step that goes wrong, "
    "compare your values with those of explain(X).",
}
NOT_PLACED = (
    "Only scores (n × k), components (k × p), variances, the mean and a reconstruction (n × p) "
    "are checked, as rows or as columns, alone or in a tuple or a dict. X, Z and C are not."
)


def check_code(code: Callable[..., Any], *, convert: Callable[[Any], Any] = list) -> Review:
    """Run a function `code(X, k)`, or a class `code(k)`, on small tables, and say what is wrong.

    X is a list of rows, which goes through `convert` first.

    >>> from purepca import covariance, jacobi, project
    >>> check_code(lambda X, k: project(X, jacobi(covariance(X))[1][:k])).slips
    ('not-centered',)
    """
    for given in code, convert:
        if not callable(given):
            raise TypeError(f"check_code takes a function or a class, got {given!r}")
    return Review([Trial(code, convert, X, k) for X, k in tables()])


def tables() -> Iterator[tuple[Matrix[float], int]]:
    for text, k in TABLES.items():
        yield Matrix(map(float, row) for row in cells_of(text)), k


class Review(Page):
    """Whether the code is `correct`, and the `slips` that it makes."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        faults = {fault for t in trials for each in t.findings.values() for fault in each.faults}
        unchecked = [t for t in trials if not any(each.kind for each in t.findings.values())]
        self.correct = not faults and not unchecked
        self.slips = tuple(name for name in MENDS if name in faults)

        title = "Your PCA has a bug" if faults - {"raises"} else "Your PCA could not be checked"
        self.blocks: list[Block] = [Heading("Right on every table" if self.correct else title, 1)]
        wrong = [t for t in trials if any(each.faults for each in t.findings.values())]
        first = [*wrong, *unchecked, *trials][0]
        if not first.error:
            self.blocks += overview(first)
        if self.correct:
            self.blocks.append(Prose(choices(trials), "Choices"))
        untold = [*self.slips] or [*NO_SLIP]  # a slip spoils other results, so mend it first
        for trial in wrong:  # the smallest table comes first
            for name, finding in trial.findings.items():
                if new := [fault for fault in untold if fault in finding.faults]:
                    untold = [fault for fault in untold if fault not in new]
                    self.blocks += [*advice(new, trial), *evidence(trial, name)]

    def _blocks(self) -> Sequence[Block]:
        return self.blocks


def overview(trial: Trial) -> Iterator[Block]:
    rows = []
    for name, (kind, faults, _) in trial.findings.items():
        verdict = "wrong" if faults else "right"
        rows.append([name, f"{verdict} {kind}" if kind else "not checked"])
    yield Tabular(["What came", "Verdict"], rows, "ll")
    if not rows or not all(each.kind for each in trial.findings.values()):
        yield Prose(NOT_PLACED)


def choices(trials: Sequence[Trial]) -> str:
    divisor = {1: "n − 1", 0: "n", None: ""}[trials[0].method.ddof]
    scaling = f"standardized, dividing by {divisor}" if divisor else "left in their own units"
    is_flipped = any(i < 0 for t in trials for each in t.findings.values() for i in each.used)
    signs = " Some signs are opposite to purepca's, which is just as right." if is_flipped else ""
    return f"The columns are {scaling}.{signs}"


def advice(faults: Sequence[str], trial: Trial) -> Iterator[Block]:
    for fault in faults:
        yield Heading(fault)
        if fault == "raises" and trial.error:
            yield from own_line(trial.error)
        else:
            yield Prose(NO_SLIP.get(fault) or f"You may have {SLIPS[fault]}.")
        if fault in MENDS:
            yield Prose(MENDS[fault], "To mend it")


def own_line(error: BaseException) -> Iterator[Block]:
    """The error, and the last line that ran outside Python's library, a package and purepca."""
    yield Prose(f"{type(error).__name__}: {error}")
    libraries = os.path.dirname(os.__file__), __file__.rpartition("teach")[0]
    for frame, number in reversed([*traceback.walk_tb(error.__traceback__)]):
        module, path = frame.f_globals.get("__file__") or "", frame.f_code.co_filename
        if not module.startswith(libraries) and "-packages" not in module:
            yield Prose(f"It came from line {number} of {os.path.basename(path)}.")
            if line := linecache.getline(path, number).strip():
                yield Prose(line, "Your line")
            return


def evidence(trial: Trial, name: str) -> Iterator[Block]:
    """The table, what came, and what the learner's own choices should have given."""
    X, k, ddof = trial.method.X, trial.method.k, trial.method.ddof
    came, kinds = trial.came[name], trial.findings[name].kind.removeprefix("whitened ")
    yield from shown(f"With k = {k}, the smallest table that shows it", X)
    if kinds == "new scores":
        yield from shown("The new rows", new_rows(X))
    if not came:
        return
    yield from shown(f"What came, as {name}", came)
    method = Method(X, k, ddof, centered=True)
    P, Y = method.P[:k], method.Z @ method.P[:k].T
    is_whitened = any(each.kind == "whitened scores" for each in trial.findings.values())
    scores = standardize(Y) if is_whitened else Y
    right = {kind: Matrix([values[:k]]) for kind, values in method.measures.items()}
    right |= {"variances": right["variances, dividing by n − 1"], "mean": Matrix([mean(X)])}
    right |= {"data": X, "scores": scores, "new scores": new_rows(scores), "components": P}
    right["reconstruction"] = Y @ P * method.scale + mean(X)
    for kind in kinds.split(" or "):
        A, signs = right[kind], ", up to signs" if kind.endswith(("scores", "components")) else ""
        yield from shown(f"The right {kind}{signs}", A.T if came.shape == A.T.shape else A)


def shown(caption: str, A: Matrix[float]) -> Iterator[Block]:
    yield Prose(f"{caption}:")
    cells = [[(f"{x:.5g}".replace("e+", "e").replace("-", "−"),) for x in row] for row in A]
    yield Equation([(Grid(cells),)])

"""One run of a learner's code on one table: what came back, and what is wrong with it."""

from collections.abc import Callable, Iterator
from itertools import permutations, product
from typing import Any, NamedTuple

from ...linalg.matrix import Matrix
from .calling import NEW_SCORES, Code, Given, parameter_for_k
from .diagnosis import (
    INEXACT,
    U_OF_SVD,
    UNEXPLAINED,
    Finding,
    Method,
    has_free_signs,
    implausibility,
    is_centered,
    is_working,
)
from .results import NEARLY_RIGHT, TOLERANCE, Convert, Inputs, as_table, gap, is_ordinary, same

DISAGREES = "disagrees"  # the fault of a result that is right alone, but not beside the others
CHANGED_X = "X, afterwards"


class Submission(NamedTuple):
    """A learner's code, and how it wants its tables."""

    code: Code
    convert: Convert
    samples: str  # "rows" or "columns"

    def laid_out(self, X: Matrix[float]) -> Matrix[float]:
        return X if self.samples == "rows" else X.T


class Account(NamedTuple):
    """One reading of what was returned, and what is found in it if the code follows one method."""

    method: Method
    came: dict[str, Matrix[float] | None]  # by name; None for what is no table of numbers
    findings: dict[str, Finding]


class Trial:
    """What `came`, the `findings` on it, and the `method` that the code seems to follow."""

    def __init__(
        self, submission: Submission, call: Callable[[Code, Given], Any], X: Matrix[float], k: int
    ) -> None:
        inputs = Inputs(submission.convert)
        copies = [inputs.copy_of(submission.laid_out(rows)) for rows in (X, X, new_rows(X))]
        self.error: BaseException | None = None
        try:
            returned = call(submission.code, Given(copies[0], copies[1], copies[2], k))
        except (Exception, SystemExit) as error:
            self.error, returned = error, {}

        is_class = isinstance(submission.code, type)
        new_scores = as_table(returned.pop(NEW_SCORES, None)) if is_class else None
        self.takes_k = parameter_for_k(submission.code) is not None
        self.method, self.came, self.findings = likeliest(returned, X, k if self.takes_k else None)

        self.check_names()
        self.check_left_vectors()
        self.check_signs()
        self.check_empty_scores(returned)
        if self.takes_k:
            self.check_counts()
        if is_class:
            self.check_shortcut()
            self.check_new_rows(new_scores)
        if changed := inputs.changed():
            self.came[CHANGED_X] = as_table(changed[0])
            self.findings[CHANGED_X] = Finding("data", {"changes-input"})

    def is_checked(self) -> bool:
        """Whether any of the PCA itself came, and whether each method for scores gave some."""
        kinds = [finding.kind for finding in self.findings.values()]
        methods = [name for name in ("transform(X)", "fit_transform(X)") if name in self.findings]
        has_pca = any(kind.endswith(("scores", "components", "reconstruction")) for kind in kinds)
        return has_pca and all(self.findings[name].kind.endswith("scores") for name in methods)

    # Each method below finds a fault that the numbers of one result do not show by themselves.

    def check_names(self) -> None:
        """Singular values and their squares are right, unless they go by the name of variances."""
        for name, finding in self.findings.items():
            if finding.kind in ("singular values", "eigenvalues of ZᵀZ") and "var" in name.lower():
                faults = finding.faults | {"not-variances"}
                self.findings[name] = finding._replace(kind="variances", faults=faults)

    def check_left_vectors(self) -> None:
        """U is right beside S, even if that S is wrong. Without one, U stands for the scores."""
        for finding in self.findings.values():
            if finding.kind == "singular values" or ("var" in finding.kind and finding.faults):
                return
        for name, finding in self.findings.items():
            if finding.kind == U_OF_SVD:
                faults = finding.faults | {"not-normalized"}
                self.findings[name] = finding._replace(kind="scores", faults=faults)

    def check_signs(self) -> None:
        so_far: set[int] = set()
        for finding in self.findings.values():
            if has_free_signs(finding.kind) and not finding.faults:
                if any(-i in so_far for i in finding.used):
                    finding.faults.add("opposite-signs")
                else:
                    so_far.update(finding.used)

    def check_empty_scores(self, returned: Any) -> None:
        """An empty row for each sample is scores too, on no components."""
        for layout in layouts(returned):
            for name, value in layout.items():
                if name in self.findings and value == [[]] * self.method.n:
                    self.findings[name] = Finding("scores", {"wrong-count"})

    def check_counts(self) -> None:
        """Scores and a reconstruction must keep k. The rest of a decomposition may be whole."""
        p, k = self.method.p, self.method.k
        for finding in self.findings.values():
            counts = [k] if finding.kind.endswith(("scores", "reconstruction")) else [k, p]
            if finding.used and len(finding.used) not in counts:
                finding.faults.add("wrong-count")

    def check_shortcut(self) -> None:
        """`fit_transform` must give just what `transform` gives after it."""
        names = "fit_transform(X)", "transform(X)"
        short, long = (self.came.get(name) for name in names)
        if not short or not long or any(self.findings[name].faults for name in names):
            return
        if not same(short, long):
            self.findings["fit_transform(X)"].faults.add(DISAGREES)

    def check_new_rows(self, new: Matrix[float] | None) -> None:
        """New scores that follow from the old ones are as right, or as wrong, as those are."""
        Y, old = self.came.get("transform(X)"), self.findings.get("transform(X)")
        if Y and old and old.used and old.kind.endswith("scores"):
            faults = with_new_rows(Y, new, self.method.n) or set(old.faults)
            self.came[NEW_SCORES] = new
            self.findings[NEW_SCORES] = Finding("new scores", faults)


def likeliest(returned: Any, X: Matrix[float], k: int | None) -> Account:
    """The likeliest account of what was returned. If the code was given no k, it chose its own."""
    tried = []
    for account in accounts(returned, X, k):
        if not any(implausibility(*account.findings.values())):
            return account
        tried.append(account)
    best = min(tried, key=lambda account: implausibility(*account.findings.values()))
    for other in tried:
        for name, finding in other.findings.items():
            is_right_there = other.came is best.came and finding.kind and not finding.faults
            if is_right_there and best.findings[name].faults:
                best.findings[name] = finding._replace(faults={DISAGREES})
    return best


def accounts(returned: Any, X: Matrix[float], k: int | None) -> Iterator[Account]:
    """Each way to read what was returned, under each method that the code may follow."""
    for layout in layouts(returned):
        came = {name: as_result(value) for name, value in layout.items()}
        results = {name: None if A and is_working(A, X) else A for name, A in came.items()}
        for centered, ddof in product((True, False), (None, 1, 0)):
            method = Method(X, k or own_count(came, X), ddof, centered)
            yield Account(method, came, {name: method.place(A) for name, A in results.items()})


def layouts(returned: Any) -> Iterator[dict[str, Any]]:
    """The results by name. A tuple of rows may be one result, or several, as (mean, variances)."""
    if isinstance(returned, dict):
        yield returned
        return
    is_one_table = as_result(returned) is not None or not isinstance(returned, (list, tuple))
    if is_one_table or all(item == [] for item in returned):
        yield {"result": returned}
    if isinstance(returned, tuple) or not is_one_table:
        yield {f"result[{i}]": item for i, item in enumerate(returned)}


def as_result(value: Any) -> Matrix[float] | None:
    """A table, but not a lone number or a list of indices. A diagonal matrix lists its diagonal."""
    if not isinstance(value, (list, tuple)) or all(type(x) is int for x in value):
        return None
    A = as_table(value)
    if A is None or len(A) != len(A.T) or not is_ordinary(A):
        return A
    diagonal = [A[i, i] for i in range(len(A))]
    off_diagonal = [A[i, j] for i, j in permutations(range(len(A)), 2)]
    if 0 not in diagonal and not any(off_diagonal):
        return Matrix([diagonal])
    return A


def own_count(came: dict[str, Matrix[float] | None], X: Matrix[float]) -> int:
    """How many components these results keep, to judge by their shapes."""
    p = len(X.T)
    sizes = [size for A in came.values() if A for size in A.shape]
    return min((size for size in sizes if 1 < size < p), default=p)


def new_rows(X: Matrix[float]) -> Matrix[float]:
    """Rows with another mean. Scores are linear, so `new_rows` of the scores gives theirs."""
    return 2 * X[1:] - X[0]


def with_new_rows(Y: Matrix[float], new: Matrix[float] | None, n: int) -> set[str]:
    """The faults in the scores of the new rows, given the scores Y of the n old rows."""
    if not new or not is_ordinary(new) or n not in Y.shape:
        return {UNEXPLAINED}
    if len(Y) != n:
        Y, new = Y.T, new.T
    distance = gap(new, new_rows(Y))
    if distance <= TOLERANCE:
        return set()
    if distance <= NEARLY_RIGHT:
        return {INEXACT}
    return {"own-mean" if len(new) == n - 1 and is_centered(new) else UNEXPLAINED}

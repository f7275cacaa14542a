"""One run of a learner's code on one table: what came back, and what is wrong with it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...linalg.checks import as_rows, in_order, is_sequence
from ...linalg.matrix import Matrix
from .diagnosis import (
    UNEXPLAINED,
    Finding,
    Method,
    implausibility,
    is_centered,
    is_ordinary,
    is_working,
    same,
)

Results = dict[str, Matrix[float] | None]  # by name; None for what is no table of numbers
REAL = 1e-9  # an imaginary part up to this is rounding


class Trial:
    """What `came`, the `findings` on it, and the `method` that the code seems to follow."""

    def __init__(self, code: Any, convert: Callable[[Any], Any], X: Matrix[float], k: int) -> None:
        given = [convert(rows.tolist()) for rows in (X, X, new_rows(X))]
        before = as_lists(given)
        self.error: BaseException | None = None
        try:
            returned, new_scores = run(code, k, *given)
        except (Exception, SystemExit) as error:
            self.error, returned, new_scores = error, {}, None

        self.method, self.came, self.findings = min(
            accounts(returned, X, k), key=lambda account: implausibility(*account[2].values())
        )
        self.compare()
        Y = self.came.get("transform(X)")
        if isinstance(code, type) and Y and self.findings["transform(X)"].used:
            new = as_table(new_scores)
            self.add("transform(new)", new, "new scores", with_new_rows(Y, new, len(X)))
        if changed := [now for was, now in zip(before, as_lists(given)) if now != was]:
            self.add("X, afterwards", as_table(changed[0]), "data", {"changes-input"})
        if self.error:
            self.add("an exception", None, "", {"raises"})

    def add(self, name: str, came: Matrix[float] | None, kind: str, faults: set[str]) -> None:
        self.came[name], self.findings[name] = came, Finding(kind, faults)

    def compare(self) -> None:
        """Add the faults that a result does not show alone. Beside k scores, p axes may come."""
        findings, k, p = self.findings.values(), self.method.k, self.method.p
        has_k = any(len(each.used) == k for each in findings)
        signs = {i for f in findings if "scores" in f.kind and not f.faults for i in f.used}
        for name, (kind, faults, used) in self.findings.items():
            if kind == "sums of squares" or (kind == "singular values" and "var" in name.lower()):
                faults.add("not-variances")
                self.findings[name] = Finding("variances", faults)
            if "components" in kind and not faults and any(-i in signs for i in used):
                faults.add("opposite-signs")
            is_all = len(used) == p and has_k and "scores" not in kind
            if used and len(used) != k and not is_all:
                faults.add("wrong-count")


def run(code: Any, k: int, X: Any, same_X: Any, new: Any) -> tuple[Any, Any]:
    """What the code returns; and, for a class, its scores of the new rows."""
    if not isinstance(code, type):
        return as_lists(code(X, k)), None
    model = code(k)
    model.fit(X)
    Y = model.transform(same_X)  # a copy, in case fit has changed the first
    returned = {"transform(X)": as_lists(Y)}
    if hasattr(model, "inverse_transform"):
        returned["inverse_transform(Y)"] = as_lists(model.inverse_transform(Y))
    return returned, as_lists(model.transform(new))


def accounts(
    returned: Any, X: Matrix[float], k: int
) -> Iterator[tuple[Method, Results, dict[str, Finding]]]:
    """Each way to read what was returned, under each method that the code may follow."""
    methods = [Method(X, k, ddof, centered) for centered in (True, False) for ddof in (None, 1, 0)]
    for came in layouts(returned):
        results = {name: None if A and is_working(A, X) else A for name, A in came.items()}
        for method in methods:
            yield method, came, {name: method.place(A) for name, A in results.items()}


def new_rows(X: Matrix[float]) -> Matrix[float]:
    """Rows with another mean. Scores are linear, so `new_rows` of the scores gives theirs."""
    return 2 * X[1:] - X[0]


def with_new_rows(Y: Matrix[float], new: Matrix[float] | None, n: int) -> set[str]:
    """The faults in the scores of the new rows, given the scores Y of the n old ones."""
    if not new or not is_ordinary(new) or n not in Y.shape:
        return {UNEXPLAINED}
    Y, new = (Y, new) if len(Y) == n else (Y.T, new.T)
    if same(new, new_rows(Y)):
        return set()
    return {"own-mean" if len(new) == n - 1 and is_centered(new) else UNEXPLAINED}


def as_lists(value: Any) -> Any:
    """A copy in lists, tuples and dicts. A list of one item stands for that item."""
    if isinstance(value, Mapping):
        return {str(key): as_lists(item) for key, item in value.items()}
    value = value.to_numpy() if hasattr(value, "dtypes") else value  # a DataFrame
    value = value.tolist() if hasattr(value, "tolist") else value
    if not is_sequence(value):
        return value
    items = [as_lists(item) for item in in_order(value)]
    if len(items) == 1:
        return items[0]
    return tuple(items) if isinstance(value, tuple) else items


def layouts(returned: Any) -> Iterator[Results]:
    """A tuple of rows may be one result, or several such as (mean, variances)."""
    whole = as_table(returned)
    if isinstance(returned, dict):
        yield {name: as_table(item) for name, item in returned.items()}
    elif whole or not isinstance(returned, (list, tuple)):
        yield {"result": whole}
    if isinstance(returned, tuple) or (isinstance(returned, list) and not whole):
        yield {f"result[{i}]": as_table(item) for i, item in enumerate(returned)}


def as_table(value: Any) -> Matrix[float] | None:
    """Rows of numbers, or one row that is not just indices. Imaginary parts of 0 are dropped."""
    if not isinstance(value, (list, tuple)) or all(type(x) is int for x in value):
        return None
    rows = value if all(isinstance(row, (list, tuple)) for row in value) else [value]
    try:
        numbers = [[complex(x + 0) for x in row] for row in as_rows(rows)]  # + 0 refuses text
    except TypeError, ValueError:
        return None
    return Matrix.from_rows([z if abs(z.imag) > REAL else z.real for z in row] for row in numbers)

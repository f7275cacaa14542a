"""A run of `pca`, recorded line by line with `sys.settrace`.

Both the source and the values come from the run, so neither can go stale.
"""

import ast
import pkgutil
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ... import steps
from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix
from ...linalg.vector import dot

MAX_ROWS, MAX_COLUMNS = 12, 4
FILES = {steps.__name__: "steps.py", jacobi.__module__: "jacobi.py", dot.__module__: "vector.py"}
# The trace goes into these functions. Of any other it shows only the result.
ENTERED = {"pca", "center", "mean", "covariance", "jacobi", "tangent", "project", "dot"}


class Statement(NamedTuple):
    first: int  # its lines; for a loop or an `if`, only those of its head
    last: int
    body: range
    kind: type
    reads: Sequence[str]
    sets: Sequence[str]
    is_check: bool


class Function(NamedTuple):
    name: str
    file: str
    source: dict[int, str]  # by line number, with only the first line of its docstring
    statements: list[Statement]


class Step(NamedTuple):
    """A statement has run; or it is `pending`, and the steps of its call come next."""

    stack: tuple[str, ...]
    function: Function
    statement: Statement
    read: dict[str, Any]  # the variables that it reads, as they were before it ran
    values: dict[str, Any]  # those that it set or changed, and what it will "return"
    earlier: int  # how many calls of the same function its caller had made before
    pending: bool = False


def record(X: Matrix[float], k: int, ddof: int) -> list[Step]:
    n, p = X.shape
    if n > MAX_ROWS or p > MAX_COLUMNS:
        raise ValueError(
            f"a trace takes at most {MAX_ROWS} rows and {MAX_COLUMNS} columns, got {n} x {p}: "
            "use `purepca explain` for more"
        )
    recorder, before = Recorder(p), sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        steps.pca(X, k, ddof)
    finally:
        sys.settrace(before)
    return recorder.steps


class Recorder:
    def __init__(self, p: int) -> None:
        self.functions = {(module, f.name): f for module in FILES for f in functions_in(module)}
        self.calls: list[Call] = []
        self.steps: list[Step] = []
        # Of these repeated calls, one is shown. A product calls `dot` for each entry, row by row,
        # so the second call is for an entry of C that is off the diagonal.
        self.call_shown = {
            ("center", "mean"): 0,
            ("covariance", "dot"): min(1, p - 1),
            ("project", "dot"): 0,
        }

    def on_call(self, frame: FrameType, event: str, result: object) -> Any:
        function = self.functions.get((frame.f_globals["__name__"], frame.f_code.co_name))
        if not function:
            return None
        earlier = 0
        if self.calls:
            caller = self.calls[-1]
            earlier = caller.has_called[function.name]
            caller.has_called[function.name] += 1
            pair = caller.function.name, function.name
            if pair in self.call_shown and earlier != self.call_shown[pair]:
                return None
            caller.report(None, pending=True)
        self.calls.append(Call(self, function, earlier))
        return self.calls[-1].on_event


class Call:
    """One call of a function. What a statement did is known when the next one starts."""

    def __init__(self, recorder: Recorder, function: Function, earlier: int) -> None:
        self.recorder, self.function, self.earlier = recorder, function, earlier
        self.stack = (*(call.function.name for call in recorder.calls), function.name)
        self.running: Statement | None = None
        self.before: dict[str, Any] = {}
        self.read: dict[str, Any] = {}
        self.has_called: Counter[str] = Counter()

    def on_event(self, frame: FrameType, event: str, result: object) -> Any:
        statement = next(
            (s for s in self.function.statements if s.first <= frame.f_lineno <= s.last), None
        )
        if event == "return":
            self.report(frame, result)
            self.recorder.calls.pop()
        elif event == "line" and statement != self.running:  # a comprehension repeats its line
            self.report(frame)
            self.running, self.before = statement, numbers_in(frame.f_locals)
            if statement:
                known = self.before
                self.read = {name: known[name] for name in statement.reads if name in known}
        return self.on_event

    def report(self, frame: FrameType | None, result: object = None, pending: bool = False) -> None:
        statement, recorded = self.running, self.recorder.steps
        if not statement or statement.is_check:
            return
        enters_body = bool(frame and frame.f_lineno in statement.body)
        if statement.kind is ast.For and not enters_body:  # the loop has only run out
            return
        now = numbers_in(frame.f_locals) if frame else {}
        values = {
            name: x
            for name, x in now.items()
            if name in statement.sets or self.before.get(name, x) != x
        }
        if result is not None:
            values["return"] = copied(result)
        recorded.append(
            Step(self.stack, self.function, statement, self.read, values, self.earlier, pending)
        )


def numbers_in(variables: Mapping[str, Any]) -> dict[str, Any]:
    named = {name: x for name, x in variables.items() if name != "_"}
    return {name: copied(x) for name, x in named.items() if isinstance(x, (int, float, Sequence))}


def copied(value: Any) -> Any:
    """Nested tuples, since Jacobi changes its lists in place."""
    return tuple(map(copied, value)) if isinstance(value, Sequence) else value


def functions_in(module: str) -> list[Function]:
    text = (pkgutil.get_data(module, FILES[module]) or b"").decode()
    lines, found = ["", *text.splitlines()], []
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef) and node.name in ENTERED:
            source = {i: lines[i] for i in range(node.lineno, end(node) + 1)}
            if ast.get_docstring(node) and (first := node.body[0].lineno) < end(node.body[0]):
                source = {
                    i: line for i, line in source.items() if not first < i <= end(node.body[0])
                }
                source[first] += '"""'
            statements = [
                statement(inner) for inner in ast.walk(node) if isinstance(inner, ast.stmt)
            ]
            found.append(Function(node.name, FILES[module], source, statements[1:]))
    return found


def statement(node: ast.stmt) -> Statement:
    head: Any = getattr(node, "iter", None) or getattr(node, "test", None) or node
    targets = [*getattr(node, "targets", ()), *filter(None, [getattr(node, "target", None)])]
    sets = [name for target in targets for name in names_in(target, ast.Store)]
    reads = names_in(head, ast.Load)
    code = ast.unparse(head)
    is_check = code.startswith(("require_", "on_rotation")) or code[1:].startswith(" = as_matrix(")
    body = range(end(head) + 1, end(node) + 1)
    return Statement(node.lineno, end(head), body, type(node), reads, sets, is_check)


def names_in(node: ast.AST, use: type) -> list[str]:
    """Those that are loaded, or those that are stored to, from left to right."""
    names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]
    return [n.id for n in sorted(names, key=lambda n: (n.lineno, n.col_offset))]


def end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno

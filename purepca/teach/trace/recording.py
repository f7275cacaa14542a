"""A run of `pca`, recorded line by line with `sys.settrace`.

Both the source and the values come from the run, so neither can go stale.
"""

from __future__ import annotations

import ast
import pkgutil
import sys
from collections.abc import Mapping, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ... import steps
from ...linalg.jacobi import jacobi
from ...linalg.matrix import Matrix

MAX_ROWS, MAX_COLUMNS = 12, 4
WATCHED = {steps.__name__: "steps.py", jacobi.__module__: "jacobi.py"}
# These functions teach nothing here, so the trace does not enter them.
PLUMBING = {"divisor", "identity", "mean_and_remainder", "require_possible"}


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
    values: dict[str, Any]  # those that it set or changed, with "return" and "if" for outcomes
    pending: bool = False


def record(X: Matrix[float], k: int, ddof: int) -> list[Step]:
    n, p = X.shape
    if n > MAX_ROWS or p > MAX_COLUMNS:
        raise ValueError(
            f"a trace takes at most {MAX_ROWS} rows and {MAX_COLUMNS} columns, got {n} x {p}: "
            "use `purepca explain` for more"
        )
    recorder, before = Recorder(), sys.gettrace()
    sys.settrace(recorder.on_call)
    try:
        steps.pca(X, k, ddof)
    finally:
        sys.settrace(before)
    return recorder.steps


class Recorder:
    def __init__(self) -> None:
        self.functions = {(module, f.name): f for module in WATCHED for f in functions_in(module)}
        self.calls: list[Call] = []
        self.steps: list[Step] = []

    def on_call(self, frame: FrameType, event: str, result: object) -> Any:
        function = self.functions.get((frame.f_globals["__name__"], frame.f_code.co_name))
        if not function or function.name in PLUMBING:
            return None
        if self.calls:
            self.calls[-1].report(None, pending=True)
        self.calls.append(Call(self, function))
        return self.calls[-1].on_event


class Call:
    """One call of a function. What a statement did is known when the next one starts."""

    def __init__(self, recorder: Recorder, function: Function) -> None:
        self.recorder, self.function = recorder, function
        self.stack = (*(call.function.name for call in recorder.calls), function.name)
        self.running: Statement | None = None
        self.before: dict[str, Any] = {}
        self.read: dict[str, Any] = {}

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
            seen = {**frame.f_globals, **frame.f_locals}
            reads = statement.reads if statement else ()
            self.read = numbers_in({name: seen.get(name) for name in reads})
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
        if statement.kind is ast.If and not pending:
            values["if"] = enters_body
        if result is not None:
            values["return"] = copied(result)
        recorded.append(Step(self.stack, self.function, statement, self.read, values, pending))


def numbers_in(variables: Mapping[str, Any]) -> dict[str, Any]:
    named = {name: x for name, x in variables.items() if name != "_"}
    return {name: copied(x) for name, x in named.items() if isinstance(x, (int, float, Sequence))}


def copied(value: Any) -> Any:
    """Nested tuples, since Jacobi changes its lists in place."""
    return tuple(map(copied, value)) if isinstance(value, Sequence) else value


def functions_in(module: str) -> list[Function]:
    text = (pkgutil.get_data(module, WATCHED[module]) or b"").decode()
    lines, found = ["", *text.splitlines()], []
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef):
            source = {i: lines[i] for i in range(node.lineno, end(node) + 1)}
            if ast.get_docstring(node) and (first := node.body[0].lineno) < end(node.body[0]):
                source = {
                    i: line for i, line in source.items() if not first < i <= end(node.body[0])
                }
                source[first] += '"""'
            statements = [
                statement(inner) for inner in ast.walk(node) if isinstance(inner, ast.stmt)
            ]
            found.append(Function(node.name, WATCHED[module], source, statements[1:]))
    return found


def statement(node: ast.stmt) -> Statement:
    head: Any = getattr(node, "iter", None) or getattr(node, "test", None) or node
    targets = [*getattr(node, "targets", ()), *filter(None, [getattr(node, "target", None)])]
    sets = [name for target in targets for name in names_in(target, ast.Store)]
    updated = sets if isinstance(node, ast.AugAssign) else []  # x += 1 reads x too
    reads = updated + names_in(head, ast.Load)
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

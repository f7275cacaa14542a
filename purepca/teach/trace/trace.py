"""A recorded run of `pca`: as a walk to read, and as a page to step through."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from ...linalg.matrix import Matrix, as_floats
from ...render.document import divisor_name
from ...render.html import as_script_data, asset, document, escape
from ...render.text import spell
from ..lesson.question import WORKED_EXAMPLE, ddof_for, exact_table
from .recording import Step, record

ALWAYS_OPENED = ("pca", "jacobi", "sweep")  # the others are opened only on their first call
MEANINGS = {
    "X": "the data",
    "Z": "centered",
    "C": "covariance",
    "A": "C in the turned axes",
    "V": "the turned axes",
    "P": "components",
    "Y": "scores",
}


def trace(X: Any = None, k: int = 1, ddof: int | None = None) -> Trace:
    """Run `pca` on a small table, or on the worked example, and record each line of it.

    As in a lesson, `ddof` is 1 unless given, and 0 for the worked example.
    """
    return Trace(X, k, ddof)


class Trace:
    """A run that prints as a walk through the source. Its `html` is a page to step through."""

    def __init__(self, table: Any, k: int, ddof: int | None) -> None:
        exact, _ = exact_table(WORKED_EXAMPLE if table is None else table)
        self.X = as_floats(
            [[x if isinstance(x, Fraction) else float(x) for x in row] for row in exact]
        )
        ddof = ddof_for(table, ddof)
        self.steps = record(self.X, k, ddof)
        self.call = f"pca(X, {k}, ddof={ddof})"
        self.divisor = divisor_name(len(self.X), ddof)

    def text(self, encoding: str = "utf-8") -> str:
        return as_text(self, encoding)

    def html(self) -> str:
        return as_html(self)

    def __repr__(self) -> str:
        return self.text(getattr(sys.stdout, "encoding", None) or "utf-8")


def as_text(run: Trace, encoding: str) -> str:
    lines = [
        f"{run.call}, line by line. Variance divides by {run.divisor}.",
        "Below each line is what it changed. A helper is opened only on its first call.",
        "",
        *labeled("X", run.X.rows),
    ]
    shown = list(worth_reading(run.steps))
    for before, step, after in zip([None, *shown], shown, [*shown[1:], None]):
        bar = "│ " * (len(step.stack) - 1)
        resumes = before is not None and len(before.stack) > len(step.stack)
        if before is None or len(before.stack) < len(step.stack):
            lines.append(
                f"{bar[:-2]}{'┌ ' if bar else ''}{step.function.name}, in {step.function.file}"
            )
        if not resumes:
            number, source = step.statement.first, step.function.source
            lines.append(f"{bar}{number:>3}  {source[number].strip()}")
            lines += (
                f"{bar}       {source[i].strip()}"
                for i in range(number + 1, step.statement.last + 1)
            )
        # A result is shown once: where the caller gives it a name.
        is_passed_on = (
            after
            and len(after.stack) < len(step.stack)
            and step.values.get("return") in after.values.values()
            and "if" not in after.values
        )
        if not is_passed_on:
            lines += (f"{bar}       {line}" for line in results(step.values))
    return "\n".join(spell(line, encoding).rstrip() for line in lines)


def worth_reading(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps, less the repeated calls of helpers."""
    opened: set[str] = set()
    hidden_below = 0  # a depth, while such a call is being passed over
    for step, following in zip(steps, [*steps[1:], steps[-1]]):
        if hidden_below and len(step.stack) > hidden_below:
            continue
        hidden_below = 0
        if step.pending and following.function.name in opened.difference(ALWAYS_OPENED):
            hidden_below = len(step.stack)
            continue
        if step.pending:
            opened.add(following.function.name)
        yield step


def results(values: dict[str, Any]) -> list[str]:
    """Single numbers on one line, and then each vector or matrix."""
    single = [f"{name_of(name)} {number(x)}" for name, x in values.items() if type(x) is not tuple]
    others = [labeled(name, x) for name, x in values.items() if type(x) is tuple]
    return [*filter(None, [", ".join(single)]), *(line for lines in others for line in lines)]


def name_of(name: str) -> str:
    return {"return": "returns", "if": "this is"}.get(name, f"{name} =")


def labeled(name: str, value: tuple[Any, ...]) -> list[str]:
    rows = drawn(value)
    return [
        f"{name_of(name) if i == 0 else ' ' * len(name_of(name))} {row}"
        for i, row in enumerate(rows)
    ]


def drawn(value: tuple[Any, ...]) -> list[str]:
    if not value or not isinstance(value[0], tuple):
        return [f"({', '.join(map(number, value))})"]
    if any(isinstance(row[0], tuple) for row in value):  # several results at once
        return [line for part in value for line in drawn(part)]
    return str(Matrix.from_rows(value)).splitlines()


def number(x: object) -> str:
    return f"{x:.6g}" if isinstance(x, float) else str(x)


def as_html(run: Trace) -> str:
    X, steps = run.X, run.steps
    functions = {step.function.name: step.function for step in steps}
    data = {
        "functions": {
            name: {"file": f.file, "source": list(f.source.items())}
            for name, f in functions.items()
        },
        "meanings": MEANINGS,
        "X": cells(X.rows),
        "steps": [
            {
                "stack": step.stack,
                "lines": step.statement[:2],
                "pending": step.pending,
                "read": results(step.read),
                "said": results(small_values(step)),
                "matrices": {name: cells(x) for name, x in matrices(step).items()},
            }
            for step in steps
        ],
    }
    about = f"This is a real run of {run.call}, which divides variance by {run.divisor}."
    content = f"""<h1>PCA, line by line</h1>
<p>{escape(about)} The marked entries are what the marked line changed.</p>
<div class="controls">
<button id="back" title="Left arrow">← Back</button>
<button id="into" title="Right arrow">Into →</button>
<button id="over" title="Down arrow">Over ↓</button>
<input id="place" type="range" min="0" max="{len(steps) - 1}" value="0" aria-label="Step">
</div>
<div class="sides">
<section><p id="stack"></p><pre id="source"></pre>
<div aria-live="polite"><pre id="said"></pre><pre id="read"></pre></div></section>
<section id="matrices"></section>
</div>
<noscript><p>This page needs JavaScript. Without it, use purepca trace --format text.</p></noscript>
{as_script_data("run", data)}"""
    return document(
        "PCA, line by line", content, asset(__name__, "trace.css"), asset(__name__, "trace.js")
    )


def matrices(step: Step) -> dict[str, Any]:
    found = {name: x for name, x in step.values.items() if name in MEANINGS}
    if step.stack[-1] == "covariance" and "return" in step.values:
        found["C"] = step.values["return"]
    if step.stack[-1] in ("pca", "project") and "return" in step.values:
        found["Y"] = step.values["return"]
    return found


def small_values(step: Step) -> dict[str, Any]:
    shown = list(matrices(step).values())
    return {name: x for name, x in step.values.items() if not any(x is each for each in shown)}


def cells(rows: Sequence[Sequence[float]]) -> list[list[str]]:
    return [[f"{x + 0.0:.4g}".replace("-", "−") for x in row] for row in rows]

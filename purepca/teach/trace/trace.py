"""A recorded run of `pca`: as a walk to read, and as a page to step through."""

import ast
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...linalg.matrix import Matrix, as_floats
from ...render.document import divisor_name
from ...render.html import as_script_data, asset, document, escape
from ...render.text import spell
from ..lesson.question import WORKED_EXAMPLE, ddof_for, exact_table
from .recording import Step, record

MOST_ROTATIONS = 2  # in the text. The page has them all.
MEANINGS = {
    "X": "the data",
    "m": "the mean",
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
        self.divisor, self.divisor_name = len(self.X) - ddof, divisor_name(len(self.X), ddof)

    def text(self, encoding: str = "utf-8") -> str:
        return as_text(self, encoding)

    def html(self) -> str:
        return as_html(self)

    def __repr__(self) -> str:
        return self.text(getattr(sys.stdout, "encoding", None) or "utf-8")


def as_text(run: Trace, encoding: str) -> str:
    lines = [
        f"{run.call}, line by line. Variance divides by {run.divisor_name}.",
        "Below each line is what it changed. Of each product, one entry is written out.",
        "",
        *labeled("X", run.X.rows),
    ]
    shown, left_out = without_later_rotations(run.steps)
    for before, step in zip([None, *shown], shown):
        bar = "│ " * (len(step.stack) - 1)
        resumes = before is not None and len(before.stack) > len(step.stack)
        if before is None or len(before.stack) < len(step.stack):
            lines.append(
                f"{bar[:-2]}{'┌ ' if bar else ''}{step.function.name}, in {step.function.file}"
            )
        if left_out and step.function.name == "jacobi" and "return" in step.values:
            lines.append(f"{bar}       … and {left_out} more, after which")
            lines += (f"{bar}       {line}" for line in labeled("A", step.read["A"]))
        if not resumes:
            number = step.statement.first
            lines.append(f"{bar}{number:>3}  {step.function.source[number].strip()}")
        lines += (f"{bar}       {line}" for line in written_out(step, run.divisor))
        # A result is shown once: where the caller gives it a name, as it does for all but these.
        if "return" not in step.values or step.function.name in ("pca", "mean"):
            lines += (f"{bar}       {line}" for line in results(step.values))
    return "\n".join(spell(line, encoding).rstrip() for line in lines)


def without_later_rotations(steps: Sequence[Step]) -> tuple[list[Step], int]:
    """The steps, less those of all rotations but the first few; and how many rotations that is."""
    kept, rotations = [], 0
    for step in steps:
        rotations += step.statement.kind is ast.For  # the loop of `jacobi` is the only one
        has_ended = step.function.name == "jacobi" and "return" in step.values
        if rotations <= MOST_ROTATIONS or "jacobi" not in step.stack or has_ended:
            kept.append(step)
    return kept, max(0, rotations - MOST_ROTATIONS)


def written_out(step: Step, divisor: int) -> list[str]:
    """The arithmetic of one entry, where a line does a whole column of it at once."""
    if "return" not in step.values:
        return []
    result = step.values["return"]
    if step.function.name == "mean":
        column, n = [row[0] for row in step.read["X"]], step.read["n"]
        added = " + ".join(map(term, column))
        return ["For column 0:", f"({added}) / {n} {relation(result[0], *column)}"]
    if step.function.name == "dot":
        u, v = step.read["u"], step.read["v"]
        products = " + ".join(f"{term(x)}·{term(y)}" for x, y in zip(u, v))
        products += f" {relation(result, *u, *v)}"
        if step.stack[-2] == "project":
            return ["The first score is row 0 of Z · row 0 of P:", products]
        j = step.earlier
        return [
            f"Entry (0, {j}) of Z.T @ Z is column 0 of Z · column {j} of Z:",
            products,
            f"That entry of C is {number(result)} / {divisor} {relation(result / divisor, result)}",
        ]
    return []


def term(x: float) -> str:
    return f"({number(x)})" if x < 0 else number(x)


def relation(result: float, *terms: float) -> str:
    """= and the result, or ≈ if any number has been rounded to be shown."""
    is_exact = all(float(number(x)) == x for x in (result, *terms))
    return f"{'=' if is_exact else '≈'} {number(result)}"


def results(values: dict[str, Any]) -> list[str]:
    """Single numbers on one line, and then each vector or matrix."""
    single = [f"{name_of(name)} {number(x)}" for name, x in values.items() if type(x) is not tuple]
    others = [labeled(name, x) for name, x in values.items() if type(x) is tuple]
    return [*filter(None, [", ".join(single)]), *(line for lines in others for line in lines)]


def name_of(name: str) -> str:
    return "returns" if name == "return" else f"{name} ="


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
        "X": cells(X),
        "steps": [
            {
                "stack": step.stack,
                "lines": step.statement[:2],
                "pending": step.pending,
                "read": as_items(step.read),
                "worked": written_out(step, run.divisor),
                "said": as_items(small_values(step)),
                "matrices": {name: cells(x) for name, x in matrices(step).items()},
            }
            for step in steps
        ],
    }
    about = f"This is a real run of {run.call}, which divides variance by {run.divisor_name}."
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
<div aria-live="polite"><div id="said"></div><div id="read"></div></div></section>
<section id="matrices"></section>
</div>
<noscript><p>This page needs JavaScript. Without it, use purepca trace --format text.</p></noscript>
{as_script_data("run", data)}"""
    return document(
        "PCA, line by line", content, asset(__name__, "trace.css"), asset(__name__, "trace.js")
    )


def matrices(step: Step) -> dict[str, Any]:
    found = {name: x for name, x in step.values.items() if name in MEANINGS}
    if step.stack[-1] == "mean" and "return" in step.values:
        found["m"] = (step.values["return"],)
    if step.stack[-1] == "covariance" and "return" in step.values:
        found["C"] = step.values["return"]
    if step.stack[-1] in ("pca", "project") and "return" in step.values:
        found["Y"] = step.values["return"]
    return found


def small_values(step: Step) -> dict[str, Any]:
    shown = list(matrices(step).values())
    return {name: x for name, x in step.values.items() if not any(x is each for each in shown)}


def as_items(values: dict[str, Any]) -> list[tuple[str, Any]]:
    """Each value with its name: a matrix as rows of cells, and anything else as text that wraps."""
    items: list[tuple[str, Any]] = []
    for name, value in values.items():
        if type(value) is not tuple:
            items.append((name_of(name), number(value)))
        elif type(value[0]) is not tuple:
            items.append((name_of(name), drawn(value)[0]))
        elif type(value[-1][0]) is not tuple:
            items.append((name_of(name), cells(value)))
        else:  # several results at once
            items += (item for part in value for item in as_items({name: part}))
    return items


def cells(rows: Sequence[Sequence[float]]) -> list[list[str]]:
    return [[f"{x + 0.0:.4g}".replace("-", "−") for x in row] for row in rows]

"""The playground: the page that holds the package, and what that page asks of the package."""

from __future__ import annotations

import base64
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from typing import Any

from ... import steps
from ...linalg.matrix import Matrix
from ...model.pca import PCA
from ...render.document import Block, Heading, Prose
from ...render.html import body
from ...table.table import read_table
from ..lesson.derivation import Derivation
from ..lesson.explain import lesson_page
from ..lesson.question import exact_table, question
from ..marking.check import Marking
from ..practice.problems import Problem, problems
from ..practice.sheet import as_set, statement
from .page import PRESETS, REACH, overlay, playground_page, readout

PYODIDE_VERSION = "314.0.8"
OFFICIAL_RUNTIME = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

State = dict[str, str]  # what follows the # in the page's address


def playground(runtime: str | None = None) -> str:
    """The whole page. `runtime` is the address of a folder with Pyodide's files."""
    folder = (runtime or OFFICIAL_RUNTIME).removesuffix("pyodide.mjs").rstrip("/") + "/"
    if re.match(r"(?!https?://)[a-z][\w+.-]*:", folder, re.IGNORECASE):
        raise ValueError(
            f"the runtime must be an http or https address, or a relative one, got {runtime!r}"
        )
    [(first, _), *_] = PRESETS.values()
    return playground_page(view(first, True), folder, packed())


def packed() -> str:
    """This package as a zip file, in base 64."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents(files(steps.__package__ or ""), "purepca"):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return base64.b64encode(buffer.getvalue()).decode()


def contents(folder: Any, path: str) -> Iterator[tuple[str, bytes]]:
    for item in sorted(folder.iterdir(), key=lambda item: item.name):
        if item.is_dir():
            yield from contents(item, f"{path}/{item.name}")
        elif item.name.endswith(".py"):
            yield f"{path}/{item.name}", item.read_bytes()


# What follows runs in the student's browser.


def call_with_json(message: str) -> str:
    name, *arguments = json.loads(message)
    functions: dict[str, Any] = {"view": view, "problem": problem, "verdict": verdict}
    return json.dumps(functions[name](*arguments))


def view(state: State, with_lesson: bool) -> dict[str, Any]:
    """The points if they lie on the grid, what to draw over them, and the lesson."""
    shown: dict[str, Any] = {
        "points": None,
        "overlay": "",
        "readout": "",
        "lesson": "",
        "error": "",
    }
    is_matrix, standardize = bool(state.get("covariance")), bool(state.get("standardize"))
    ddof = 0 if state.get("ddof") == "0" else 1
    if not state["data"].strip():
        return {
            **shown,
            "points": None if is_matrix else [],
            "error": "Add some points, or a table.",
        }
    try:
        table, notes = pasted(state["data"])
        X = exact_table(table)[0]
        if (
            not is_matrix
            and X.shape[1] == 2
            and all(x in range(-REACH, REACH + 1) for row in X for x in row)
        ):
            shown["points"] = [list(map(int, row)) for row in X]
            shown.update(picture(Matrix(shown["points"]), standardize, ddof))
        if with_lesson:
            asked = question(
                table,
                standardize=standardize,
                ddof=ddof,
                covariance=is_matrix,
                point=state.get("point"),
            )
            shown["lesson"] = section(lesson_page(Derivation(asked), notes))
    except ValueError as error:
        shown["error"] = sentence(error)
    return shown


def picture(X: Matrix[float], standardize: bool, ddof: int) -> dict[str, str]:
    fit = PCA(standardize=standardize, ddof=ddof).fit(X).result_
    C = steps.covariance(steps.standardize(X, ddof) if standardize else X, ddof)
    return {"overlay": overlay(X, fit), "readout": readout(C, fit)}


def pasted(text: str) -> tuple[Any, list[Block]]:
    """The text as typed; or, if that fails and it has lines, as the contents of a file."""
    with suppress(ValueError):
        exact_table(text)
        return text, []
    if "\n" not in text.strip() or re.search(r"^\s*[\[({]", text, re.MULTILINE):
        return text, []
    table = read_table(io.StringIO(text))
    return table, list(map(Prose, table.notes))


def problem(seed: str) -> dict[str, Any]:
    found = problem_for(seed)
    asked = as_set(found)
    state = {"data": "; ".join(" ".join(map(str, row)) for row in asked.given)}
    if asked.from_covariance:
        state["covariance"] = "1"
    if asked.point:
        state["point"] = " ".join(map(str, asked.point))
    return {"statement": body(statement(found)), "steps": asked.steps, "state": state}


def verdict(seed: str, answers: dict[str, str]) -> str:
    given = {step: text for step, text in answers.items() if text.strip()}
    if not given:
        return body([Prose("Type at least one answer.")])
    try:
        return section(Marking(as_set(problem_for(seed)), given).blocks)
    except ValueError as error:
        return body([Prose(sentence(error))])


def problem_for(seed: str) -> Problem:
    return problems(int(seed) if re.fullmatch("[0-9]{1,9}", seed) else 0)[0]


def section(blocks: list[Block]) -> str:
    """A page as part of ours, so with its headings a level down."""
    return body([Heading(b.text, b.level + 1) if isinstance(b, Heading) else b for b in blocks])


def sentence(error: ValueError) -> str:
    return f"{str(error)[:1].upper()}{str(error)[1:]}."

"""What the playground shows. This runs in the student's browser.

All that the student has done is one `state`, a dict of texts that is kept in the page's address:

data, covariance, standardize, ddof, k, point    the exercise
header, decimal, na, skip, …                     the readings of the data that were chosen
classes, problem                                 what a preset or a practice problem adds
show                                             "answers", "nothing" while typing, or the working
answer.mean, …, checked                          the answers, and whether they are handed in
"""

import csv
import io
import json
from contextlib import suppress
from typing import Any

from ...render.html import escape
from ...render.svg import Point
from ...render.text import inline
from ...table.naming import unique
from ...table.options import Options
from ..lesson.derivation import Derivation
from ..lesson.exercise import Exercise
from ..lesson.explain import lesson_page
from ..lesson.notation import decimal, exact
from ..lesson.question import WORKED_EXAMPLE, exact_table
from .answering import answering, problem, section
from .board import FAR, Board, Frame, legend, readout
from .readings import State, current

PRESETS = {
    "Five points": {"data": WORKED_EXAMPLE, "ddof": "0"},
    "An outlier": {"data": "-3 -2; -2 -2; -1 0; 0 0; 1 1; 2 1; 3 3; -7 8"},
    "Unequal units": {"data": "-8 0; -6 -1; -3 1; 0 -1; 2 1; 6 0; 8 1"},
    "A circle": {"data": "5 0; 4 3; 3 4; 0 5; -3 4; -4 3; -5 0; -4 -3; -3 -4; 0 -5; 3 -4; 4 -3"},
    "Two classes": {
        "data": "-8 -1; -5 0; -3 1; 2 4; 5 5; -5 -5; -2 -4; 3 -1; 5 0; 8 1",
        "classes": "0000011111",
    },
}
CAPTIONS = {  # by the preset, and by whether it is standardized
    ("Five points", False): "The worked example. Drag a point, and watch the axes turn.",
    ("An outlier", False): "One far point has taken the first axis. Drag it back to the others.",
    ("Unequal units", False): "Column 1 is in smaller units, so it takes PC1. Tick Standardize.",
    ("Unequal units", True): "Now both columns have variance 1, and PC1 takes from both alike.",
    ("A circle", False): "Every direction has the same variance, so the axes are arbitrary.",
    ("Two classes", False): "Along PC1 the two classes mix. It is PC2 that parts them.",
}
PARTS = "readout", "picture", "notes", "caption", "legend", "question", "verdict", "lesson"
# Once we have written a table ourselves, nothing about it is in doubt.
AS_WRITTEN = {"delimiter": "tab", "decimal": "point", "skip": "none"}


def call_with_json(message: str) -> str:
    name, *arguments = json.loads(message)
    functions: dict[str, Any] = {"view": view, "moved": moved, "problem": problem}
    return json.dumps(functions[name](*arguments))


def view(state: State, frame: Frame = (), with_lesson: bool = True) -> dict[str, Any]:
    """The markup of each part of the page, the handles of the points, and any doubt."""
    parts: dict[str, Any] = {**dict.fromkeys(PARTS, ""), "doubt": ("", {})}
    if state.get("show") == "nothing":
        return parts
    given, asked, parts["doubt"] = current(state)
    parts["notes"] = escape(" ".join(given.notes))
    if state.get("show") == "answers":
        return parts | (answering(state, asked) if asked else {})
    d, classes = Derivation(asked) if asked else None, state.get("classes", "")
    if board := board_for(state, given, d, frame):
        parts["picture"] = board.picture(classes)
        parts["handles"] = None if board.X is None else board.handles()
    if d:
        parts |= {"caption": caption(state), "readout": readout(d), "legend": legend(d, classes)}
        parts["lesson"] = section(lesson_page(d)) if with_lesson else ""
    return parts


def board_for(state: State, given: Exercise, d: Derivation | None, frame: Frame) -> Board | None:
    if d:
        can_move = d.data and d.p == 2
        return Board(d.data if can_move else None, d.question.names, d, frame) if d.p > 1 else None
    with suppress(ValueError):  # points that have no PCA yet, such as a single one, are drawn too
        if len(given.columns) == 2 and not state.get("covariance"):
            X, names = exact_table(given.table) if given.rows else ((), None)
            if all(abs(x) < FAR for row in X for x in row):
                return Board(X, names, None, frame)
    return None


def moved(state: State, frame: Frame, i: int, place: Point | None) -> State:
    """The state with point i moved to this place, added there, or removed. Other cells stay."""
    given, asked, _ = current(state)
    board = board_for(state, given, Derivation(asked) if asked else None, frame)
    assert board and board.X is not None
    cells, classes = list(map(list, given.cells)), state.get("classes", "")
    if place is None:
        del cells[given.rows[i]]
        classes = classes[:i] + classes[i + 1 :]
    elif i == len(board.X):
        new = dict(zip(given.columns, map(as_typed, board.toward((0, 0), place))))
        cells.append([new.get(j, "") for j in range(len(cells[0]) if cells else 2)])
    else:
        for j, old, x in zip(given.columns, board.X[i], board.toward(board.X[i], place)):
            if x != old:
                cells[given.rows[i]][j] = as_typed(x)
    if cells == list(map(list, given.cells)):
        return state
    return state | {"classes": classes} | written(state, given, cells)


def as_typed(x: Any) -> str:
    return inline(decimal(x) or exact(x) or (repr(float(x)),)).replace("−", "-").replace(" ", "")


def written(state: State, given: Exercise, cells: list[list[str]]) -> State:
    if "\n" not in state["data"].strip():
        return {"data": "; ".join(map(" ".join, cells))}
    text, header = io.StringIO(), given.header
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(filter(None, [header, *cells]))
    gaps = Options(na=state.get("na")).with_earlier("na", ["none"])
    names = unique(header or [""] * (max(given.columns) + 1))
    columns = Options().with_earlier("columns", [names[j] for j in given.columns])
    readings = {"header": "yes" if header else "no", "na": gaps, "columns": columns, **AS_WRITTEN}
    return {"data": text.getvalue(), **readings}


def caption(state: State) -> str:
    """A preset's, for as long as the points are the preset's own."""
    for name, preset in PRESETS.items():
        if all(state.get(key) == preset.get(key) for key in ("data", "classes")):
            return CAPTIONS.get((name, bool(state.get("standardize"))), "")
    return ""

"""The playground's page, and the parts of it that Python draws as the student plays."""

from __future__ import annotations

from collections.abc import Sequence
from math import cos, pi, sin
from typing import Any

from ...linalg.matrix import Matrix
from ...model.fitted import Fit, Placed
from ...render.document import Equation, Grid
from ...render.html import as_script_data, asset, body, document, escape
from ...render.svg import GRAY, GREEN, RED
from ..lesson import figures
from ..lesson.notation import rounded
from ..lesson.question import WORKED_EXAMPLE

REACH = 8  # the grid runs from −8 to 8

PRESETS = {  # name: the state of the page, and what to notice
    "Five points": (
        {"data": WORKED_EXAMPLE, "ddof": "0"},
        "The worked example. Drag a point, and watch the axes turn.",
    ),
    "An outlier": (
        {"data": "-3 -2; -2 -2; -1 0; 0 0; 1 1; 2 1; 3 3; -7 8"},
        "One far point has taken the first axis. Drag it back to the others.",
    ),
    "Unequal units": (
        {"data": "-8 0; -6 -1; -3 1; 0 -1; 2 1; 6 0; 8 1"},
        "The first column is in smaller units, so it takes the first axis. Tick Standardize.",
    ),
    "A circle": (
        {"data": "5 0; 4 3; 3 4; 0 5; -3 4; -4 3; -5 0; -4 -3; -3 -4; 0 -5; 3 -4; 4 -3"},
        "Every direction has the same variance, so the axes are arbitrary. Move any point.",
    ),
    "Two classes": (
        {
            "data": "-7 -2; -4 -1; -1 1; 2 3; 5 4; -5 -4; -2 -3; 1 -1; 4 1; 7 2",
            "classes": "0000011111",
        },
        "On the first axis the two classes mix. It is the second that parts them.",
    ),
}


def overlay(X: Matrix[float], fit: Fit) -> str:
    """The ellipse, the axes, and each point's drop onto the first. SVG counts y downward."""

    def at(scores: Sequence[Sequence[float]]) -> list[tuple[str, str]]:
        return [(f"{x:.3f}", f"{-y:.3f}") for x, y in fit.restored(Matrix(scores))]

    def line(ends: Sequence[tuple[str, str]], color: str, kind: str) -> str:
        (x1, y1), (x2, y2) = ends
        return f'<line class="{kind}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{color}"/>'

    a, b = fit.spreads * 2
    ring = at([(a * cos(i * pi / 30), b * sin(i * pi / 30)) for i in range(60)])
    parts = [f'<polygon class="ellipse" points="{" ".join(map(",".join, ring))}"></polygon>']
    far = 4 * REACH / min(fit.scale)
    parts += [
        line(at([(0, -far), (0, far)]), GREEN, "axis"),
        line(at([(-far, 0), (far, 0)]), RED, "axis"),
    ]
    for (x, y), foot in zip(X, at([(score, 0) for score, _ in Placed(fit, X).scores])):
        parts.append(line([(str(x), str(-y)), foot], GRAY, "drop"))
        parts.append(f'<circle cx="{foot[0]}" cy="{foot[1]}" r="0.14" fill="{RED}"></circle>')
    return "".join(parts)


def readout(C: Matrix[float], fit: Fit) -> str:
    entries = Grid([[(rounded(round(x, 12)),) for x in row] for row in C])
    values = "".join(
        f'<p><b class="pc{i}">PC{i}</b> λ ≈ {rounded(value)}, or {share:.1%} of the variance</p>'
        for i, (value, share) in enumerate(zip(fit.variances, fit.shares), 1)
    )
    skew = '<p class="hint">The axes are perpendicular in standardized units, not on this grid.</p>'
    return body([Equation([("C ≈ ", entries)])]) + values + (skew if fit.standardized else "")


def grid_lines() -> str:
    ticks = range(-REACH, REACH + 1)
    path = "".join(f"M{i} {-REACH}V{REACH}M{-REACH} {i}H{REACH}" for i in ticks)
    numbers = "".join(
        f'<text x="{i}" y="{REACH + 0.7}">{i}</text>'
        f'<text x="{-REACH - 0.55}" y="{0.16 - i}">{i}</text>'
        for i in ticks[::4]
    ).replace(">-", ">−")
    zero = f"M0 {-REACH}V{REACH}M{-REACH} 0H{REACH}"
    return f'<path class="grid" d="{path}"></path><path class="zero" d="{zero}"></path>{numbers}'


def playground_page(start: dict[str, Any], runtime: str, package: str) -> str:
    """`start` is what Python gives for the first preset, to show while Python itself loads."""
    buttons = "".join(f"<button>{escape(name)}</button>" for name in PRESETS)
    settings = {"runtime": runtime, "package": package, "reach": REACH, "presets": PRESETS}
    box = f"{-REACH - 1} {-REACH - 0.6} {2 * REACH + 1.6} {2 * REACH + 1.6}"
    content = f"""<h1>PCA playground</h1>
<p id="status" class="aside" role="status">Loading Python, about 14 MB. Meanwhile, here is the
worked example.</p>
<noscript><p class="aside">Playing needs JavaScript.</p></noscript>
<fieldset id="play" disabled>
<div id="presets" class="buttons">{buttons}</div>
<p id="about"></p>
<div class="stage">
<div id="board">
<svg id="grid" viewBox="{box}" role="group" aria-label="Points on a grid">{grid_lines()}
<g id="overlay">{start["overlay"]}</g><g id="points"></g></svg>
<div class="buttons"><button id="add">Add a point</button>
<button id="remove">Remove it</button></div>
<p class="hint">Drag a point, or tap the grid to add one. By keyboard: Tab to a point, move it with
the arrows, remove it with Delete. The ellipse lies two standard deviations out.</p>
</div>
<div>
<div id="readout">{start["readout"]}</div>
<label><input type="checkbox" id="standardize"> Standardize</label>
<label><input type="checkbox" id="ddof"> Divide by n, not n − 1</label>
<label for="data">Or type or paste your own table:</label>
<textarea id="data" rows="3" spellcheck="false"></textarea>
<label><input type="checkbox" id="covariance"> It is a covariance matrix</label>
<div class="buttons"><button id="use">Use this table</button></div>
<p id="error" role="alert"></p>
<p class="hint">The data stay in this page's address, after the #. Copy it to share them. They are
sent nowhere.</p>
</div>
</div>
<details id="practice"><summary>Practice: solve a problem, and have it marked</summary>
<div class="buttons"><button id="fresh">New problem</button></div>
<div id="problem"></div>
<form id="answers" hidden><div id="fields"></div>
<p class="hint">Answer any of them. Part rows with a semicolon, as in 5 2; 2 2. Fractions such as
2/3 and roots such as 1/sqrt(5) are fine.</p>
<div class="buttons"><button>Check</button>
<button type="button" id="solve">Show the working</button></div></form>
<div id="verdict" aria-live="polite"></div>
</details>
</fieldset>
<div id="lesson">{start["lesson"]}</div>
{as_script_data("settings", settings)}"""
    script = asset(figures.__name__, "lesson.js") + asset(__name__, "board.js", "playground.js")
    return document("PCA playground", content, asset(__name__, "playground.css"), script)

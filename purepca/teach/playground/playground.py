"""The playground's one file: a page that holds this package, and runs it in the browser."""

import base64
import io
import re
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from ... import steps
from ...render.html import as_script_data, asset, document
from ..lesson import figures
from .readings import OPTIONS
from .view import PARTS, PRESETS, view

PYODIDE_VERSION = "314.0.8"
OFFICIAL_RUNTIME = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"


def playground(runtime: str | None = None) -> str:
    """The whole page. `runtime` is the address of a folder with Pyodide's files."""
    folder = (runtime or OFFICIAL_RUNTIME).removesuffix("pyodide.mjs").rstrip("/") + "/"
    if re.match(r"(?!https?://)[a-z][\w+.-]*:", folder, re.IGNORECASE):
        raise ValueError(
            f"the runtime must be an http or https address, or a relative one, got {runtime!r}"
        )
    start = PRESETS["Five points"]  # there to be read while Python itself loads
    buttons = "".join(f"<button>{name}</button>" for name in PRESETS)
    content = asset(__name__, "playground.html").format(**view(start), **start, presets=buttons)
    settings = {"runtime": folder, "package": packed(), "presets": PRESETS, "start": start}
    settings |= {"parts": PARTS, "readings": OPTIONS}
    content += as_script_data("settings", settings)
    script = asset(figures.__name__, "lesson.js") + asset(__name__, "board.js", "playground.js")
    return document("PCA playground", content, asset(__name__, "playground.css"), script)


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

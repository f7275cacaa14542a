"""A status line for long jobs, shown only on a terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..linalg.progress import listener

PATIENCE = 1.5  # seconds before anything is shown
TICK = 0.25


@contextmanager
def progress_line(wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with what is being done. A thread shows it, even mid-solve."""
    if not (wanted and sys.stderr.isatty()) or sys.platform == "emscripten":
        yield lambda task: None
        return
    import threading

    start, finished = time.monotonic(), threading.Event()
    task, step = "reading", ""

    def on_task(name: str) -> None:
        nonlocal task, step
        task, step = name, ""

    def on_step(message: str) -> None:
        nonlocal step
        step = f": {message}"

    def show() -> None:
        shown = 0
        while not finished.wait(TICK):
            if (elapsed := time.monotonic() - start) >= PATIENCE:
                text = f"{(task + step)[:68]} ({elapsed:.0f} s)".ljust(shown)
                print(f"\r{text}", end="", file=sys.stderr, flush=True)
                shown = len(text)
        if shown:
            print(f"\r{' ' * shown}\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    token = listener.set(on_step)
    try:
        yield on_task
    finally:
        listener.reset(token)
        finished.set()
        thread.join()

"""Where a table comes from and results go, and keeping those from harming what is there."""

import errno
import io
import os
import stat
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from typing import TextIO

from ..render.document import Prose
from ..render.text import to_text
from ..solvers.limits import require_solvable
from ..solvers.progress import listener
from ..table.records import Source
from ..table.sheet import Sheet, read_sheet

STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
PATIENCE = 1.5  # seconds before anything is shown
TICK = 0.25


def source(path: str) -> Source:
    if path == "-" and not sys.stdin:
        raise ValueError("standard input is closed, so there is no table to read")
    return sys.stdin.buffer if path == "-" else path


def read_with_progress(
    options: Namespace, progress: Callable[[str], object]
) -> AbstractContextManager[Sheet]:
    reading = options.reading
    is_whole_matrix = reading.covariance and not (reading.columns or reading.exclude)

    def tell(rows: int, width: int) -> None:
        if is_whole_matrix:
            require_solvable(width)  # at once, and not after reading all of it
        progress(f"reading: {rows:,} rows")

    return read_sheet(source(options.file), reading, tell)


def require_distinct(inputs: Sequence[str], outputs: Sequence[str]) -> None:
    """No output may be an input or another output, under any name."""

    def identity(path: str, stream: TextIO) -> object:
        try:
            status = os.fstat(stream.fileno()) if path == "-" else os.stat(path)
        except OSError, AttributeError:
            status = None
        if status and not stat.S_ISREG(status.st_mode):
            return path, id(stream)
        if status and status.st_ino:  # some file systems give every file the number 0
            return status.st_dev, status.st_ino
        return id(stream) if path == "-" else os.path.normcase(os.path.realpath(path))

    taken = {identity(path, sys.stdin): "an input" for path in inputs}
    for path in outputs:
        key = identity("-" if path in STANDARD_OUTPUT else path, sys.stdout)
        if key in taken:
            name = "standard output" if path == "-" else path
            raise ValueError(f"an output must not overwrite {taken[key]}, got {name} for both")
        taken[key] = "another output"


def destination(path: str) -> AbstractContextManager[TextIO]:
    from ..model.saved import replacing  # a plain fit starts sooner without it

    return nullcontext(utf8_stdout()) if path in STANDARD_OUTPUT else replacing(path)


@contextmanager
def destinations(paths: Mapping[str, str]) -> Iterator[dict[str, TextIO]]:
    """Several outputs. They take their places one by one, so a failure says how far that got."""
    files = [path for path in paths.values() if path not in STANDARD_OUTPUT]
    replaced: list[str] = []

    @contextmanager
    def recorded(path: str) -> Iterator[TextIO]:
        with destination(path) as output:
            yield output
        if path in files:
            replaced.append(path)

    try:
        with ExitStack() as stack:
            yield {name: stack.enter_context(recorded(path)) for name, path in paths.items()}
    except OSError as error:
        if replaced:
            old = [path for path in files if path not in replaced]
            error.strerror = (
                f"{error.strerror}. Replaced by this run: {', '.join(replaced)}. "
                f"Not replaced: {', '.join(old)}"
            )
        raise


def utf8_stdout() -> TextIO:
    """Standard output for a document or a table, which is UTF-8 whatever the terminal is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return sys.stdout


def note(*messages: str) -> None:
    for message in messages:
        print(to_text([Prose(message)], sys.stderr.encoding or "utf-8"), file=sys.stderr)


def is_closed_pipe(error: OSError) -> bool:
    """Windows may report one as an invalid argument."""
    return isinstance(error, BrokenPipeError) or (
        error.errno == errno.EINVAL and not error.filename
    )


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

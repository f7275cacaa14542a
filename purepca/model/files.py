"""Writing a file so that a failure leaves the old one as it was."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO, Union

Path = Union[str, "os.PathLike[str]"]

OPEN_STREAM = re.compile(r"/dev/std(out|err)|(/dev|/proc/[^/]+)/fd/\d+")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to a draft beside `path`, which takes its place only if the block succeeds."""
    exists = os.path.exists(path)
    # A pipe or a device has no contents to protect, and /dev/stdout may lead to a log.
    if exists and (not os.path.isfile(path) or OPEN_STREAM.fullmatch(os.path.abspath(path))):
        with open(path, "a", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".purepca-{os.urandom(6).hex()}.tmp")
    try:
        if exists:
            open(path, "a").close()  # a file that may not be written may not be replaced either
        with open(draft, "x", encoding="utf-8", newline="") as stream:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            yield stream
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)

"""A review of a learner's code, and the paragraphs that it is made of."""

import linecache
import os
import traceback
from collections.abc import Iterator, Sequence
from math import inf
from types import FrameType

from ... import steps
from ...linalg.matrix import Matrix
from ...render.document import Block, Equation, Grid, Heading, Prose
from ...render.page import Page
from .results import NEARLY_RIGHT, entries, is_ordinary
from .slips import RAISES, Slip

# Code in these folders is not the learner's: Python's own library, and purepca.
LIBRARIES = tuple(os.path.dirname(module.__file__ or "") + os.sep for module in (os, steps))

NOISE = 1e-12  # relative; some thousands of roundings


class Review(Page):
    """Whether the code is `correct`, and the `slips` that it makes."""

    def __init__(self, correct: bool, slips: Sequence[str], blocks: Sequence[Block]) -> None:
        self.correct = correct
        self.slips = tuple(slips)
        self.blocks = blocks

    def _blocks(self) -> Sequence[Block]:
        return self.blocks


def advice(slip: Slip) -> Iterator[Block]:
    yield Heading(slip.name or "What is wrong")
    yield Prose(f"You may have {slip.did}.")
    yield Prose(slip.mend, "To mend it")


def how_near(gap: float) -> Iterator[Block]:
    """For a result that no slip would give. Its gap is infinite if it cannot be measured."""
    percent = f"{100 * gap:.2g}%" if gap < 0.9 else f"{100 * gap:,.0f}%"
    if gap <= NEARLY_RIGHT:
        yield Heading("Nearly right")
        yield Prose(
            f"Your result is only {percent} away from the right one, but it has to agree to about "
            "four digits. Rounding would explain that, and so would too few rounds of an iteration."
        )
        yield Prose("Round a number only to print it, and run more rounds.", "To mend it")
    elif gap < inf:
        yield Heading("No usual slip")
        yield Prose(f"Your result is {percent} away from the right one.")
    else:
        yield Heading("No usual slip")
        yield Prose("Your result has the wrong shape, or holds NaN, complex or huge numbers.")


def exception(error: BaseException) -> Iterator[Block]:
    """The error, and the last line of the learner's own that ran."""
    yield Heading(RAISES)
    yield Prose(f"{type(error).__name__}: {error}")
    if own := own_frames(error):
        frame, number = own[-1]
        yield Prose(f"It came from line {number} of {place_of(frame)}.")
        if line := linecache.getline(frame.f_code.co_filename, number).strip():
            yield Prose(line, "Your line")


def own_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The calls that led to the error, with their lines, but for those inside a library."""
    frames = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        module = frame.f_globals.get("__file__") or ""
        if not module.startswith(LIBRARIES) and "-packages" not in module:
            frames.append((frame, number))
    return frames


def place_of(frame: FrameType) -> str:
    """The file. A notebook's cell has only a made-up name, so there the function must tell."""
    path = frame.f_code.co_filename
    names = [name for name in frame.f_code.co_qualname.split(".") if name.isidentifier()]
    function = ".".join(names) or "your function"
    if path == frame.f_globals.get("__file__"):
        return f"{os.path.basename(path)}, in {function}"
    return f"the code that defines {function}"


def for_arrays(error: BaseException) -> Iterator[Block]:
    """Advice for code that was given lists, if this is what code for NumPy would raise."""
    lacks_a_method = isinstance(error, AttributeError) and isinstance(error.obj, list)
    if lacks_a_method or (isinstance(error, TypeError) and own_frames(error)):
        yield Prose(
            "Your code was given plain lists, on which +, -, * and / do not work entry by entry. "
            "If it is written for NumPy, set convert=numpy.array."
        )


def shown(caption: str, A: Matrix[float]) -> Iterator[Block]:
    yield Prose(f"{caption}:")
    yield Equation([(grid(A),)])


def grid(A: Matrix[float]) -> Grid:
    """The table, with 0 in place of what is only rounding error beside its largest entry."""
    noise = NOISE * max(map(abs, entries(A))) if is_ordinary(A) else 0
    return Grid([[(written(0 if abs(x) < noise else x),) for x in row] for row in A])


def written(x: float) -> str:
    return f"{x + 0:.5g}".replace("e+", "e").replace("-", "−")

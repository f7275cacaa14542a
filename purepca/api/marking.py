"""A student's answers, marked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..lesson.marking import Marks, mark
from ..lesson.question import question
from ..render.document import Block
from ..render.pages.marking import marking_page
from .page import Page


class Marking(Page):
    """Whether all is `correct`; if not, the first wrong `step`, and the `slips` that explain it."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self.step = next((each.step for each in marks.marks if each.fault), None)
        self.correct = self.step is None
        self.slips = tuple(slip.name for slip in marks.slips)

    def _blocks(self) -> Sequence[Block]:
        return marking_page(self._marks)


def check(
    X: Any,
    answers: Mapping[str, Any],
    k: int | None = None,
    *,
    standardize: bool = False,
    ddof: int | None = None,
    covariance: bool = False,
    point: Any = None,
    whiten: bool = False,
) -> Marking:
    """Mark answers to any of the steps of `explain`, without giving the right ones away.

    >>> marking = check("4 11; 8 4; 13 5; 7 14", {"covariance": "10.5 -8.25; -8.25 17.25"})
    >>> marking.step, marking.slips
    ('covariance', ('divisor',))
    """
    asked = question(
        X, k, standardize=standardize, ddof=ddof, covariance=covariance, point=point, whiten=whiten
    )
    return Marking(mark(asked, answers))

"""`check`: a student's answers go in, and a page of verdicts comes out."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...render.document import Block, Prose
from ...render.page import Page
from ..lesson.derivation import Derivation
from ..lesson.question import Question, question
from .answers import Answer, name_of, plain_text
from .marking import first_wrong, mark
from .slips import ADVICE
from .steps import NAMED, TASKS, can_answer
from .verdicts import page, wanted_shape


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
    decimal: str = "point",
) -> Marking:
    """Mark answers to any of the steps of `explain`, without giving the right ones away.

    `decimal` is the decimal mark of the answers that are text: "point" or "comma".

    >>> marking = check("4 11; 8 4; 13 5; 7 14", {"covariance": "10.5 -8.25; -8.25 17.25"})
    >>> marking.step, marking.slips
    ('covariance', ('divisor',))
    """
    if decimal not in ("point", "comma"):
        raise ValueError(f"decimal must be 'point' or 'comma', got {decimal!r}")
    asked = question(
        X, k, standardize=standardize, ddof=ddof, covariance=covariance, point=point, whiten=whiten
    )
    return Marking(asked, answers, decimal_comma=decimal == "comma")


class Marking(Page):
    """Whether all is `correct`; if not, the first wrong `step`, and the `slips` that explain it."""

    def __init__(
        self, asked: Question, answers: Mapping[str, Any], decimal_comma: bool = False
    ) -> None:
        marks, approach = mark(Derivation(asked), read_answers(answers, asked, decimal_comma))
        wrong = first_wrong(marks)
        if wrong and not wrong.judgement and not wrong.explained:  # we cannot tell what it means
            raise ValueError(wanted_shape(wrong.answer, asked))
        made = {each.slip.name for each in wrong.explained} if wrong else set()

        self.correct = wrong is None
        self.step = name_of(wrong.answer.step) if wrong else None
        self.slips = tuple(name for name in ADVICE if name in made)
        self.blocks = page(marks, approach)

    def _blocks(self) -> Sequence[Block]:
        more = Prose("When you want the full working, run explain on the same data.")
        return self.blocks if self.correct else [*self.blocks, more]


def read_answers(given: Mapping[str, Any], asked: Question, decimal_comma: bool) -> list[Answer]:
    """In the order of the steps."""
    if not isinstance(given, Mapping):
        raise TypeError(f"the answers must be a dict of steps, got {type(given).__name__}")
    for name in given or [None]:
        if name not in NAMED:
            raise ValueError(f"an answer must be to one of {', '.join(NAMED)}, got {name!r}")
        if not can_answer(NAMED[name], asked):
            raise ValueError(f"{name!r} needs samples, got only a covariance matrix")
    return [read_answer(name, given[name], decimal_comma) for name in NAMED if name in given]


def read_answer(name: str, given: Any, decimal_comma: bool) -> Answer:
    step = NAMED[name]
    text = plain_text(given, decimal_comma) if isinstance(given, str) else ""
    try:
        return TASKS[step].read(text or given, step)._replace(text=text)
    except ValueError as error:
        raise ValueError(f"in the answer for {name}, {error}") from None

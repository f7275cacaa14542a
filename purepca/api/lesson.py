"""Lessons and practice sheets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..lesson.derivation import WORKED_EXAMPLE, Derivation
from ..lesson.practice import problems
from ..lesson.reading import exact_table
from ..render.document import Block, Command, Prose
from ..render.lesson_page import lesson_page
from ..render.practice_page import practice_page
from .page import Page


class Lesson(Derivation, Page):
    """A worked derivation. Its attributes hold the value of every step."""

    notes: Sequence[Block] = ()

    def _blocks(self) -> Sequence[Block]:
        return lesson_page(self, self.notes)


class Practice(Page):
    """A sheet of problems, as `purepca practice` prints it."""

    def __init__(self, seed: int, count: int, features: int, answers: bool) -> None:
        self.problems = problems(seed, count, features)
        self.solutions = [Derivation(problem.data, k=1) for problem in self.problems if answers]
        self.command = f"purepca practice --seed {seed} --count {count} --features {features}"

    def _blocks(self) -> Sequence[Block]:
        return practice_page(self.problems, self.solutions, self.command)


def explain(
    X: Any = None, k: int | None = None, *, standardize: bool = False, ddof: int | None = None
) -> Lesson:
    """PCA of a small table, worked exactly and step by step, keeping k components.

    `ddof` is 1 unless given. With no data, this is the worked example, which has `ddof=0`.

    >>> [str(value) for value in explain().eigenvalues]
    ['2', '2/5']
    """
    data, names = exact_table(WORKED_EXAMPLE if X is None else X)
    ddof = int(X is not None) if ddof is None else ddof
    lesson = Lesson(data, k, standardize=standardize, ddof=ddof, names=names)
    if X is None:
        options = f"--ddof {ddof}" + f" -k {k}" * bool(k) + " --standardize" * standardize
        lesson.notes = [
            Prose("This is the worked example. The same command takes your own numbers:"),
            Command(f'purepca explain --data "{WORKED_EXAMPLE}" {options}'),
        ]
    return lesson

"""Handing in answers: the question with its fields, and the verdict."""

import re
from collections.abc import Sequence

from ...render.document import Block, Heading, Prose, divisor_name
from ...render.html import body, escape
from ..lesson.question import Question
from ..marking import steps as marked
from ..marking.check import Marking
from ..practice.problems import Problem, problems
from ..practice.sheet import TASKS, as_set, given_as, lettered, shown
from .readings import State, sentence


def problem(seed: str) -> State:
    """The state that sets this practice problem."""
    asked = problem_for(seed).question
    return {
        "data": "; ".join(" ".join(map(str, row)) for row in asked.given),
        "covariance": "1" if asked.from_covariance else "",
        "point": " ".join(map(str, asked.point or ())),
        "k": str(asked.k),
        "problem": seed,
        "show": "answers",
    }


def problem_for(seed: str) -> Problem:
    return problems(int(seed) if re.fullmatch("[0-9]{1,9}", seed) else 0)[0]


def answering(state: State, asked: Question) -> dict[str, str]:
    """The question with a field for each of its parts, and the verdict once they are handed in."""
    divisor = f" Variance divides by {divisor_name(len(asked.given), asked.ddof)}."
    about = given_as(asked) + ("" if asked.from_covariance else divisor)
    about += " The columns are to be standardized." if asked.standardize else ""
    is_given = asked.from_covariance and not asked.standardize
    possible = [name for name, step in marked.NAMED.items() if marked.can_answer(step, asked)]
    steps: Sequence[str] = [x for x in possible if not (x == "covariance" and is_given)]
    tasks = {"Answer the parts that you were set.": steps}
    if "problem" in state and (found := problem_for(state["problem"])).question == asked:
        asked = as_set(found)
        tasks = dict(zip(lettered(found), (task.steps for task in TASKS[found.kind])))
    form = body([Prose(about), shown(asked)])
    for task, steps in tasks.items():
        fields = "".join(field(step, asked) for step in steps)
        form += f"<fieldset><legend>{escape(task)}</legend>{fields}</fieldset>"
    typed = {step: state.get(f"answer.{step}", "") for steps in tasks.values() for step in steps}
    if "checked" not in state:
        return {"question": form, "verdict": ""}
    return {"question": form, "verdict": verdict(asked, typed, state.get("decimal") == "comma")}


def field(name: str, asked: Question) -> str:
    step = marked.NAMED[name]
    title, shape = marked.TASKS[step].title, marked.shape_of(step, asked)
    return (
        f'<label>{title} <span class="hint">{shape}</span>'
        f'<textarea name="answer.{name}" rows="2"></textarea></label>'
    )


def verdict(asked: Question, typed: dict[str, str], decimal_comma: bool) -> str:
    if not (answers := {step: text for step, text in typed.items() if text.strip()}):
        return body([Prose("Type at least one answer.")])
    try:
        return section(Marking(asked, answers, decimal_comma).blocks)
    except ValueError as error:
        return body([Prose(sentence(str(error)))])


def section(blocks: list[Block]) -> str:
    """A page as part of ours, so with its headings a level down."""
    return body([Heading(b.text, b.level + 1) if isinstance(b, Heading) else b for b in blocks])

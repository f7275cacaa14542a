"""Reading the exercise. Where its table can be read in two ways, each gets a button."""

import re
from collections.abc import Sequence
from typing import Any

from ...table.options import Options
from ..lesson.exercise import Exercise, from_text
from ..lesson.pasted import IN_DOUBT
from ..lesson.question import USE_FIT, Question, could_be_a_covariance, question

State = dict[str, str]
Doubt = tuple[str, dict[str, State]]  # a message, and what each of its buttons changes

OPTIONS = "header", "decimal", "delimiter", "missing", "na", "skip", "exclude", "columns"
BUTTONS = {  # for an option with this value, or else with any
    "header yes": "It holds column names",
    "header no": "It holds data",
    "decimal point": "Decimal point, as in 1,234.5",
    "decimal comma": "Decimal comma, as in 1.234,5",
    "delimiter": "Split the cells at {}",
    "missing drop": "Leave out the rows with gaps",
    "missing mean": "Fill each gap with its column's mean",
    "na none": "It is a measurement",
    "na": "Read {} as missing",
    "skip none": "Keep every row",
    "skip": "Leave out line {}",
    "exclude": "Leave out column {}",
    "columns": "Keep every column",
}
AS_A_MATRIX = {"covariance": "1"}
MATRIX_BUTTON = {"It is a covariance matrix": AS_A_MATRIX}
IN_WORDS = {"delimiter": "what parts the cells", "decimal": "its other numbers"}
UNIT = r"(?<=\d)[^\S\t\n]?[%$€£¥]|[$€£¥](?=\d)"
COMMAS = {  # within typed numbers: what each reading finds, and what it puts there
    "The commas group thousands": (r"(?<=\d),(?=\d{3}\b)", ""),
    "The commas are decimal marks": (r"(?<=\d),(?=\d)", "."),
}


def current(state: State) -> tuple[Exercise, Question | None, Doubt]:
    """The table and the question, as far as they can be read; and a message with its buttons."""
    if not state.get("data", "").strip():
        return Exercise(None, columns=(0, 1)), None, ("Type a table, or add some points.", {})
    k: Any = state.get("k", "").strip()
    given, is_matrix = Exercise(None), bool(state.get("covariance"))
    buttons: dict[str, State] = {}
    try:
        given = from_text(state["data"], Readings(state, buttons))
        asked = question(
            given.table,
            int(k) if k.isdecimal() else k or None,
            standardize=bool(state.get("standardize")),
            ddof=0 if state.get("ddof") == "0" else 1,
            covariance=is_matrix,
            point=state.get("point", "").strip() or None,
        )
    except ValueError as error:
        if given.table is None and not is_matrix and current(state | AS_A_MATRIX)[1]:  # a triangle
            return given, None, ("This table can only be read as a matrix.", MATRIX_BUTTON)
        return given, None, doubt(error, state["data"], buttons)
    if could_be_a_covariance(asked):
        message = (
            "This table is square, and symmetric or triangular. Its rows are taken for samples."
        )
        return given, asked, (message, MATRIX_BUTTON)
    return given, asked, ("", {})


class Readings(Options):
    """The readings chosen so far. Those that a refusal goes on to name are put among `buttons`."""

    def __init__(self, state: State, buttons: dict[str, State]) -> None:
        chosen: dict[str, Any] = {name: state.get(name) for name in OPTIONS}
        super().__init__(**chosen, covariance=bool(state.get("covariance")))
        self.buttons = buttons

    def name(self, option: str) -> str:
        return IN_WORDS.get(option, "the table")

    def say(self, option: str, *values: str) -> str:
        return self.say_with_effect(option, values, "")

    def say_with_effect(self, option: str, values: Sequence[str], effect: str) -> str:
        words = BUTTONS.get(f"{option} {values[0]}") or BUTTONS.get(option, "{}")
        label = re.sub(r"(line \d+)-$", r"\1 and below", words.format(", ".join(values)))
        if effect:
            label += f" ({effect})"
        self.buttons[label] = {option: self.with_earlier(option, values)}
        return f"“{label}”"


def doubt(error: ValueError, text: str, buttons: dict[str, State]) -> Doubt:
    """The refusal of this text, with buttons in place of its advice."""
    message = re.sub(f"(:|, or) {re.escape(USE_FIT)}", "", str(error))
    named = sorted((message.index(f"“{x}”"), x) for x in buttons if f"“{x}”" in message)
    if named:  # the advice is the clause in which the first is named, and all that follows
        message = re.sub(r"(.*)[:.] .*", r"\1", message[: named[0][0]])
    offered = {}
    if re.search(UNIT, message):
        offered["Read the numbers without their % or currency"] = {"data": re.sub(UNIT, "", text)}
    if message.startswith(IN_DOUBT.partition("{")[0]):  # its words before the row that it quotes
        for label, (comma, mark) in COMMAS.items():
            if re.search(comma, message):
                offered[label] = {"data": re.sub(comma, mark, text)}
    return sentence(message), offered | {label: buttons[label] for _, label in named}


def sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."

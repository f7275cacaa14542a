"""A page as data. A lesson or a report composes one; text, markdown, latex and html draw it.

Prose and table cells are plain text, which each format escapes. Users' names go only there.
A formula is a tuple of parts, whose strings are our own, in Unicode notation: "P C Pᵀ", "λ₁".
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple, Union

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ"
LEVELED = str.maketrans(SUBSCRIPTS + SUPERSCRIPTS, "0123456789" * 2 + "T")
NAME_WIDTH = 25


class Over(NamedTuple):
    top: Formula
    bottom: Formula


class Root(NamedTuple):
    inside: Formula


class Parens(NamedTuple):
    inside: Formula
    power: int = 1


class Grid(NamedTuple):
    rows: Sequence[Sequence[Formula]]
    marked: tuple[int, int] | None = None  # a pair of mirror entries to point out
    is_determinant: bool = False


Formula = tuple[Union[str, Over, Root, Parens, Grid], ...]


class Heading(NamedTuple):
    text: str
    level: int = 2


class Prose(NamedTuple):
    text: str
    label: str = ""  # such as "Check"


class Command(NamedTuple):
    text: str  # our own, to be shown exactly as it is typed


class Equation(NamedTuple):
    pieces: Sequence[Formula]  # a long equation may break between these
    label: str = ""  # such as "(a)"; then it stands at the left, as in a list


class Tabular(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str | Formula]]
    align: str  # "l" or "r" for each column
    name_width: int = NAME_WIDTH

    def with_short_names(self) -> Tabular:
        """For a format that cannot wrap the first column."""
        names = shortened([str(row[0]) for row in self.rows], self.name_width)
        return self._replace(rows=[[name, *row[1:]] for name, row in zip(names, self.rows)])


class NewPage(NamedTuple):
    """What follows starts on a fresh sheet of paper."""


class Figure(NamedTuple):
    """A picture, drawn on demand. Only a web page and a notebook show it."""

    draw: Callable[[], str]  # gives SVG
    caption: str
    has_rows: bool = False  # whether a tap on a point names it


class WebOnly(NamedTuple):
    """A control, made on demand. Other formats, and print, draw `instead`."""

    markup: Callable[[], str]
    instead: Sequence[Block]


Block = Union[Heading, Prose, Command, Equation, Tabular, NewPage, Figure, WebOnly]


def printed(blocks: Sequence[Block], figures: bool = False) -> list[Block]:
    """The blocks with no controls, and with no figures unless they are wanted."""
    still = (b for a in blocks for b in (a.instead if isinstance(a, WebOnly) else [a]))
    return [block for block in still if figures or not isinstance(block, Figure)]


def tokens(notation: str) -> list[tuple[str, str, str]]:
    """Each symbol of a formula's string, with its subscript and its superscript.

    >>> tokens("2λ₁²")
    [('2', '', ''), ('λ', '1', '2')]
    """
    base = "[0-9.]+(?:e−?[0-9]+)?|det|tan|  |[−+±] |[^ ]"  # with a space after it, − subtracts
    pattern = f"({base})([{SUBSCRIPTS}]*)([{SUPERSCRIPTS}]*)"
    found = re.findall(pattern, notation)
    return [(base, low.translate(LEVELED), high.translate(LEVELED)) for base, low, high in found]


def sub(i: int) -> str:
    return "".join(SUBSCRIPTS[int(digit)] for digit in str(i))


def sup(i: int) -> str:
    return "".join(SUPERSCRIPTS[int(digit)] for digit in str(i))


def tame(text: str) -> str:
    """The text on one line, without characters that would steer a terminal or break XML."""
    unsafe = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
    return unicodedata.normalize("NFC", text if text.isprintable() else re.sub(unsafe, " ", text))


def cut_in_the_middle(text: str, most: int) -> str:
    """Names that begin alike tend to differ at the end."""
    return text if len(text) <= most else text[: most - most // 2 - 1] + "…" + text[-(most // 2) :]


def shortened(names: Sequence[str], most: int) -> list[str]:
    """The names, cut to this length in such a way that different ones stay different.

    >>> shortened(["Happy with price (1-10)", "Happy with service (1-10)", "Age"], 12)
    ['Ha…price (1…', 'Ha…service …', 'Age']
    """
    different = list(dict.fromkeys(names))
    if any(
        unicodedata.east_asian_width(c) in "WF"
        for name in different
        if len(name) > most // 2 and not name.isascii()
        for c in name
    ):
        most //= 2  # such a character takes the room of two
    cut = {name: cut_in_the_middle(name, most) for name in different}
    for group in clashes(cut):  # cut these again, to show the place where they differ
        start = next(
            (i for i, cs in enumerate(zip(*group)) if len(set(cs)) > 1), min(map(len, group))
        )
        start = max(group[0].rfind(" ", 0, start) + 1, start - most // 3)  # from a whole word
        for name in group:
            head, rest = name[: most // 5], name[start:]
            room = most - len(head) - 1
            cut[name] = f"{head}…{rest if len(rest) <= room else rest[: room - 1] + '…'}"
    for group in clashes(cut):  # as a last resort, number them
        for number, name in enumerate(group, 1):
            cut[name] = f"{cut[name][: most - len(str(number)) - 2]} #{number}"
    return [cut[name] for name in names]


def clashes(cut: dict[str, str]) -> list[list[str]]:
    groups: dict[str, list[str]] = {}
    for name, short in cut.items():
        groups.setdefault(short, []).append(name)
    return [group for group in groups.values() if len(group) > 1]


def divisor_name(n: int, ddof: int) -> str:
    return f"n − {ddof} = {n - ddof:,}" if ddof else f"n = {n:,}"

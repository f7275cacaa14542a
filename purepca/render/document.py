"""A page as data. A lesson or a report composes one; text, markdown, latex and html draw it.

Prose and table cells are plain text, which each format escapes. Users' names go only there.
A formula is a tuple of parts, whose strings are our own, in Unicode notation: "P C Pᵀ", "λ₁".
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Union

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ"
LEVELED = str.maketrans(SUBSCRIPTS + SUPERSCRIPTS, "0123456789" * 2 + "T")
NAME_WIDTH = 25
# A name's words, each with the marks that follow it. In Chinese, each character is one.
LETTER = r"[^\W\d_\u2e80-\uffef]"
WORDS = (
    rf"(?:\d{{1,9}}|[A-Z]{{2,9}}(?![a-z])|{LETTER}(?:(?![A-Z]){LETTER}){{,13}}|[\s\S])[\W_]{{,3}}"
)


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


def width(text: str) -> int:
    """Terminal columns: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def shortened(names: Sequence[str], most: int) -> list[str]:
    """The names, with each that is wider than this cut to fit. Different ones stay different.

    >>> shortened(["Happy with the price paid", "Happy with the service paid", "Age"], 18)
    ['Happy with…price…', 'Happy…service…', 'Age']
    """
    if all(width(name) <= most for name in names):
        return list(names)
    cut = {name: name for name in names}
    taken = Counter(name for name in cut if width(name) <= most)
    usual = Counter(word.strip() for name in cut for word in set(re.findall(WORDS, name)))
    for name in [name for name in cut if name not in taken]:
        cut[name] = short = without_usual_words(name, most, usual)
        while cut[name] in taken:  # as a last resort, number them
            taken[short] += 1
            number = f" #{taken[short]}"
            cut[name] = leading(short, most - len(number)) + number
        taken[cut[name]] = 1
    return [cut[name] for name in names]


def without_usual_words(name: str, most: int, usual: Counter[str]) -> str:
    """Keep the rarest words for as long as they fit; of equally rare ones, the first."""
    words = re.findall(WORDS, name)
    order = sorted(range(len(words)), key=lambda i: usual[words[i].strip()])
    kept, best = ["…"] * len(words), leading(words[order[0]], most - 1) + "…"
    for i in order:
        kept[i] = words[i]
        if width(text := re.sub(r"[ _(,]*…[ _…]*", "…", "".join(kept))) > most:
            break
        best = text
    return best


def leading(text: str, most: int) -> str:
    return next(text[:n] for n in range(most, -1, -1) if width(text[:n]) <= most)


def divisor_name(n: int, ddof: int) -> str:
    return f"n − {ddof} = {n - ddof:,}" if ddof else f"n = {n:,}"

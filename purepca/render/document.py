"""A page as data. A lesson or a report composes one; text, markdown, latex and html draw it.

Prose and table cells are plain text, which each format escapes. Users' names go only there.
A formula is a tuple of parts, whose strings are our own, in Unicode notation: "P C Pᵀ", "λ₁".
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ"
LEVELED = str.maketrans(SUBSCRIPTS + SUPERSCRIPTS, "0123456789" * 2 + "T")
NAME_WIDTH = 25
LONGEST_NAME = 200  # characters; a plot or a sentence shows no more of one name
# An option that ends a sentence of advice, as in: pass --exclude "arm span". It stays on one line.
OPTION_TO_COPY = re.compile(r"""--\w+[ =](["'].*|\S+)$""")

# A name's words, each with the marks that follow it. Chinese and Japanese put no spaces between
# words, so there a whole run of characters is one.
EAST_ASIAN = r"(?:(?=\w)[\u2e80-\uffef])+"
LETTER = r"[^\W\d_\u2e80-\uffef]"
SPELLED = rf"[A-Z]{{2,9}}(?![a-z])|{LETTER}(?:(?![A-Z]){LETTER}){{,13}}"
WORDS = rf"(?:\d{{1,9}}|{EAST_ASIAN}|{SPELLED}|[\s\S])[\W_]{{,3}}"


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


Formula = tuple[str | Over | Root | Parens | Grid, ...]


class Heading(NamedTuple):
    text: str
    level: int = 2


class Prose(NamedTuple):
    text: str
    label: str = ""  # such as "Check"


class Command(NamedTuple):
    text: str  # our own, to be shown exactly as it is typed
    language: str = "sh"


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


Block = Heading | Prose | Command | Equation | Tabular | NewPage | Figure | WebOnly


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
    too_wide = [name for name in dict.fromkeys(names) if width(clipped(name, 2 * most)) > most]
    if not too_wide:
        return list(names)
    words = {name: re.findall(WORDS, clipped(name, 2 * LONGEST_NAME)) for name in set(names)}
    usual = Counter(word.strip() for each in words.values() for word in set(each))
    cut = {name: without_usual_words(words[name], most, usual) for name in too_wide}
    alike = Counter(cut.values())
    taken = Counter(name for name in words if name not in cut)
    for name in too_wide:
        if alike[cut[name]] > 1:  # they begin alike, so their ends may tell them apart
            cut[name] = "…" + trailing(name, most - 1)
        short = cut[name]
        while cut[name] in taken:  # as a last resort, number them
            taken[short] += 1
            number = f" #{taken[short]}"
            cut[name] = leading(short, most - len(number)) + number
        taken[cut[name]] = 1
    return [cut.get(name, name) for name in names]


def clipped(name: str, most: int = LONGEST_NAME) -> str:
    """No more than this many characters. It takes no time, even if the name is a whole book."""
    return name if len(name) <= most else name[: most - 1] + "…"


def without_usual_words(words: Sequence[str], most: int, usual: Counter[str]) -> str:
    """Keep the rarest words for as long as they fit; of equally rare ones, the first."""

    def joined(parts: Sequence[str]) -> str:
        return re.sub(r"[ _(,]*…[ _…]*", "…", "".join(parts))

    order = sorted(range(len(words)), key=lambda i: usual[words[i].strip()])
    kept = ["…"] * len(words)
    for i in order:
        with_it = [*kept[:i], words[i], *kept[i + 1 :]]
        if width(joined(with_it)) <= most:
            kept = with_it
            continue
        # A word that could never fit keeps as much of its start as there is room for.
        if i == order[0] or width(words[i]) > most:
            kept[i] = leading(words[i], most - width(joined(kept)) - 1) + "…"
        break
    return joined(kept)


def leading(text: str, most: int) -> str:
    return next((text[:n] for n in range(most, 0, -1) if width(text[:n]) <= most), "")


def trailing(text: str, most: int) -> str:
    return leading(text[-most:][::-1], most)[::-1]


def divisor_name(n: int, ddof: int) -> str:
    return f"n − {ddof} = {n - ddof:,}" if ddof else f"n = {n:,}"

"""What one cell of a table is: a number, a gap or a word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import nan

# The kinds of cell. A number is WHOLE if it reads the same under either decimal mark, POINT or
# COMMA if it reads under only one, and EITHER if it reads under both but differently: 1,234.
WHOLE, POINT, COMMA, EITHER = NUMBERS = "whole", ".", ",", "either"
FRACTION = "fraction"  # 1/3, which only a lesson reads
AMOUNT = "amount"  # $12, 5%, <0.1, .5** or inf: meant as a quantity, but not one we can read
MISSING, WORD = "missing", "word"

SPACERS = " '’\xa0\u202f\u2009"  # which, like the mark not used for decimals, may group thousands
MINUSES = "−–"
LONGEST_NUMBER = 1000  # characters


def number_pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{other}{SPACERS}])(?:\d{{3}}\1)*\d{{3}}"
    digits = rf"(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[-+{MINUSES}]?(?:{digits})(?:[eE][-+{MINUSES}]?\d+)?")


PATTERNS = {POINT: number_pattern(".", ","), COMMA: number_pattern(",", ".")}
TO_PLAIN = {
    mark: str.maketrans(mark + MINUSES, ".--", other + SPACERS) for mark, other in (".,", ",.")
}
MISSING_PATTERN = re.compile(
    r"|na|#?n/a|nan|null|\?|\*+|#(?:div/0!|value!|ref!|num!|null!|name\?)", re.IGNORECASE
)
# A pattern that few files need is left as text. `re` compiles it when it is first used.
FRACTION_PATTERN = rf"[-{MINUSES}]?[1-9]\d*/[1-9]\d*"
AMOUNT_SIGNS = set("<>($€£¥%*†‡")
AMOUNT_PATTERN = r"[-−<>=($€£¥ ]*[.,]?\d[\d.,\s]*[$€£¥%)*†‡]*"
INFINITIES = {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity")}
# Finds every cell that is no word, and few others, among cells that are joined by NUL characters.
NOT_PLAINLY_WORDS = re.compile(
    rf"\0([^\0\w]*\d[\d.,\s{SPACERS}]*(?:(?:/\d+|e[-+{MINUSES}]?\d+|[$€£¥%)*†‡]+)\s*)?"
    rf"|\s*(?:{MISSING_PATTERN.pattern}|[-+]?inf(?:inity)?)(?:(?<=\S)\s+)?)(?=\0)",
    re.IGNORECASE,
)
TRUTHS = {"true": "1", "false": "0"}
INDEX_PATTERN = re.compile(r"|#|row[ ._]?names?|unnamed: 0|\.\.\.1|name", re.IGNORECASE)
COUNTER_PATTERN = re.compile(  # only for whole numbers: "index" may be a price index
    r"no\.|nr\.?|index|idx|row([ ._]?(number|num|no))?|obs(ervation)?|sample|subject|case",
    re.IGNORECASE,
)
LABEL_PATTERN = re.compile(
    r"(?i:(.*[ ._])?id([ ._]?(number|num|no\.?|nr\.?|#))?|date)|.*[a-z]I[dD]"
)
KEY_PATTERN = re.compile(r"[fgiopsu]id|(object|geo|subj|user)id", re.IGNORECASE)  # if whole, too


@lru_cache(maxsize=4096)
def kind(cell: str) -> str:
    """
    >>> [kind(cell) for cell in ["−7", "1,5", "1,234.5", "1,234", " N/A", "5%", "2024-01-31"]]
    ['whole', ',', '.', 'either', 'missing', 'amount', 'word']
    """
    cell = cell.strip()
    if len(cell) > LONGEST_NUMBER or (len(cell) > len("infinity") and cell[0].isalpha()):
        return WORD
    marks = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell)]
    if len(marks) == 2:
        return EITHER if "." in cell or "," in cell else WHOLE
    if marks:
        return marks[0]
    if MISSING_PATTERN.fullmatch(cell):
        return MISSING
    if "/" in cell and re.fullmatch(FRACTION_PATTERN, cell):
        return FRACTION
    if len(cell) < 40 and AMOUNT_SIGNS.intersection(cell) and re.fullmatch(AMOUNT_PATTERN, cell):
        return AMOUNT
    return AMOUNT if cell.lower() in INFINITIES else WORD


def kinds_of(cells: Sequence[str], text: str) -> list[str]:
    """The `kind` of each cell, which `text` joins. One search spares a look at each label."""
    others = {cell: kind(cell) for cell in set(NOT_PLAINLY_WORDS.findall(f"\0{text}\0"))}
    return list(map(others.get, cells, repeat(WORD))) if others else [WORD] * len(cells)


def is_number(cell: str) -> bool:
    return kind(cell) not in (WORD, MISSING)


@lru_cache(maxsize=4096)
def plain(cell: str, mark: str) -> str:
    """A number as Python writes it."""
    return cell.strip().translate(TO_PLAIN[mark])


def value(cell: str) -> float:
    """The number, or NaN. Where the decimal mark is in doubt, it is taken for a point."""
    try:
        return float(cell)
    except ValueError:
        found = kind(cell)
    return float(plain(cell, COMMA if found == COMMA else POINT)) if found in NUMBERS else nan


def last_digit(text: str) -> float:
    """What a unit in the last digit of a plain number is worth.

    >>> last_digit("4.98"), last_digit("120"), last_digit("1.5e3")
    (0.01, 1.0, 100.0)
    """
    digits, _, exponent = text.lower().partition("e")
    return float(f"1e{int(exponent or 0) - len(digits.partition('.')[2])}")


def names_a_label(name: str, is_first: bool, whole: bool = True) -> bool:
    """Whether a column of this name holds no measurement. A first one may count the rows."""
    patterns = [LABEL_PATTERN, INDEX_PATTERN] if is_first else [LABEL_PATTERN]
    if whole:
        patterns += [KEY_PATTERN, COUNTER_PATTERN] if is_first else [KEY_PATTERN]
    return any(pattern.fullmatch(name.strip()) for pattern in patterns)

"""A table that was typed or pasted as one text, cut into its cells. Nothing is ever evaluated.

>>> cells_of("1 2; 3 4") == cells_of("array([[1, 2], [3, 4]])") == cells_of("(1,2), (3,4)")
True
>>> cells_of("(1 + √5)/2 -1; (1, 1)/√2")
[['(1+√5)/2', '-1'], ['(1)/√2', '(1)/√2']]
"""

import re
from collections.abc import Iterator
from typing import Any

from ...table.wording import counted
from .typed import LONGEST_NUMBER

type Group = list[list[str | Group]]  # the lines between two brackets; each has cells or groups

LONGEST, DEEPEST = 1_000_000, 8
# A Chinese or Japanese keyboard has a wide form of each ASCII character, and some marks of its own.
FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
FROM_FULL_WIDTH |= str.maketrans("\u3000、【】", " ,[]")
BRACKETS = str.maketrans("{⎡⎢⎣}⎤⎥⎦−–×·\r", "[[[[]]]]--**\n")
TRIMMINGS = [  # what is dropped or respelled before the text is cut, in this order
    (r"^\s*\w+\s*(=|<-)|,\s*dtype=[\w.]+", ""),
    (r"\b(\w+\.)?(array|matrix|Matrix|tensor|c|(float|int|complex)\d+)(?=\()", ""),
    (r"\b(\w+\.)?sqrt ?|√ ?", "√"),
    (r"[^\S\n]+", " "),
    (" - ", "−"),  # as in MATLAB, "1 - 2" is one cell and "1 -2" two
    (r" ?([*/]) ?| (\+) | (%)", r"\1\2\3"),
]
# Rows in which a comma or a space may lie within a number, since they have another separator too.
COMMA_IN_DOUBT = r"(?=.*\d,\d).*(\d [^, ]|\d;)|(?=.*\d,\d{3}\b).*, "
SPACE_IN_DOUBT = r"(?=.*\t).*\d[^\S\t]\d{3}\b"
IN_DOUBT = (
    "numbers must be parted in one way, got two in {!r}: "
    "write decimals with a point, and no thousands separator"
)
CELL = r"[^][,;\s]"
TOKEN = re.compile(rf"{CELL}*\[|\](?:[*/]{CELL}+)?|[;\n]|{CELL}+")


def cells_of(text: str, is_matrix: bool = False) -> list[list[str]]:
    if len(text) > LONGEST:
        raise ValueError(f"a typed table may have {LONGEST:,} characters, got {len(text):,}")
    text = text.translate(FROM_FULL_WIDTH).translate(BRACKETS)
    require_none(SPACE_IN_DOUBT, text.splitlines(), IN_DOUBT)
    for pattern, replacement in TRIMMINGS:
        text = re.sub(pattern, replacement, text)
    # Parentheses with no separator inside belong to a number. Any others hold a row.
    for _ in range(DEEPEST):
        text = re.sub(r"\( ?([^()\[\],;\s]+) ?\)", r"⟨\1⟩", text)
    text = text.translate(str.maketrans("()⟨⟩", "[]()"))
    if text.count("[") != text.count("]"):
        raise ValueError(
            f"brackets must come in pairs, got {text.count('[')} that open and "
            f"{text.count(']')} that close"
        )
    ends_cells = semicolons_end_cells(text)
    rows = re.findall(r"[^\n]+" if ends_cells else r"[^;\n\[\]]+", text)
    require_none(COMMA_IN_DOUBT, rows, IN_DOUBT)
    require_none(".*[,;] ?[,;]", rows, "every cell must be a number, got an empty one in {!r}")
    text = text.replace(";", " ") if ends_cells else text
    cells = rows_of(group(iter(TOKEN.findall(text)), depth=0))
    return equally_long(filled_out(cells) if is_matrix else cells)


def with_decimal_points(text: str) -> str:
    """For a text whose decimal mark is the comma.

    >>> with_decimal_points("2,5 -0,75; 1,2,3; 0.5,0.8")
    '2.5 -0.75; 1,2,3; 0.5,0.8'
    """
    return re.sub(r"(?<![\w.,])(\d+),(\d+)(?![.,]?\d)", r"\1.\2", text)


def filled_out(rows: Any) -> Any:
    """A lower triangle with zeros above it. Any other table stays as it is."""
    if all(isinstance(row, (list, tuple)) and len(row) == i for i, row in enumerate(rows, 1)):
        return [[*row, *["0"] * (len(rows) - len(row))] for row in rows]
    return rows


def semicolons_end_cells(text: str) -> bool:
    """They end rows, except within lines such as 1;5 that have no spaces or brackets for that."""
    within_a_line = "\n" in text.strip() and re.search(r"[^;\s] ?; ?[^;\s]", text)
    return bool(within_a_line) and not re.search(r"\[|[^;\s] [^;\s]", text)


def require_none(pattern: str, rows: list[str], message: str) -> None:
    for row in rows:
        if re.match(pattern, row.strip()):
            raise ValueError(message.format(row.strip()[:60]))


def equally_long(rows: list[list[str]]) -> list[list[str]]:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"rows must be equally long, got {counted(len(row), 'value')} in row {number} "
                f"and {len(rows[0])} in row 1"
            )
    return rows


def group(tokens: Iterator[str], depth: int, factor: str = "") -> Group:
    """Everything up to the closing bracket. A factor before or after it goes to every cell."""
    if depth > DEEPEST:
        raise ValueError(f"brackets may be nested {DEEPEST} deep, got more")
    lines: Group = [[]]
    for token in tokens:
        if token.startswith("]"):
            if not depth:
                raise ValueError("brackets must come in pairs, got one that closes before it opens")
            return scaled(lines, factor, token[1:]) if factor or token[1:] else lines
        if token in ";\n":
            lines.append([])
        else:
            lines[-1].append(group(tokens, depth + 1, token[:-1]) if token.endswith("[") else token)
    return lines


def scaled(item: str | Group, before: str, after: str) -> Any:
    if not isinstance(item, str):
        return [[scaled(x, before, after) for x in line] for line in item]
    if len(cell := f"{before}({item}){after}") > LONGEST_NUMBER:  # before it is made for every cell
        raise ValueError(f"a number may have {LONGEST_NUMBER} characters, got {len(cell):,}")
    return cell


def rows_of(lines: Group) -> list[list[str]]:
    """A line of cells is a row. So is each of several groups, even if it was wrapped."""
    items = [item for line in lines for item in line]
    if len(items) == 1 and not isinstance(items[0], str):
        return rows_of(items[0])
    rows: list[list[str]] = []
    for line in filter(None, lines):
        cells = [item for item in line if isinstance(item, str)]
        if cells and len(cells) < len(line):
            raise ValueError(
                f"a row must be wholly in brackets or out, got {cells[0][:30]!r} outside"
            )
        groups = (rows_of(item) for item in line if not isinstance(item, str))
        rows += (
            [cells] if cells else ([cell for part in parts for cell in part] for parts in groups)
        )
    return rows

"""A page as aligned text, for an 80-column terminal."""

import unicodedata
from collections.abc import Sequence

from .document import (
    OPTION_TO_COPY,
    SUPERSCRIPTS,
    Block,
    Command,
    Equation,
    Formula,
    Grid,
    Heading,
    Over,
    Parens,
    Prose,
    Root,
    Tabular,
    printed,
    sup,
    tame,
    width,
)

WIDTH = 79
INDENT = "    "

# For output that cannot carry Unicode, such as a pipe on Windows.
ASCII = {
    **dict(zip("−≈·×÷█⋮⋯…⋱⎡⎢⎣⎤⎥⎦─═±′", "-~**/#:~~\\[[[]]]-=~'")),
    **{c: f"^{digit}" for c, digit in zip(SUPERSCRIPTS, "0123456789T")},
    **{
        "░": ".",
        "▒": ":",
        "▓": "*",
        "λ": "lambda",
        "√": "sqrt",
        "Σ": "sum",
        "°": " deg",
        "±": "+/-",
        "│": "|",
        "┌": "+",
        "τ": "tau",
        "θ": "theta",
        "μ": "mu",
        "σ": "sigma",
        "…": "...",
        "⋯": "...",
    },
}


def to_text(blocks: Sequence[Block], encoding: str = "utf-8") -> str:
    paragraphs = []
    for block in printed(blocks):
        if isinstance(block, Heading):
            title = spell(block.text, encoding)
            lines = [title, spell("═─·"[block.level - 1], encoding) * min(width(title), WIDTH)]
        elif isinstance(block, Prose):
            words = spell(f"{block.label}: {block.text}" if block.label else block.text, encoding)
            lines = wrapped(words)
        elif isinstance(block, Command):
            lines = [INDENT + spell(line, encoding) for line in block.text.splitlines()]
        elif isinstance(block, Equation):
            lines = equation(block, encoding)
        elif isinstance(block, Tabular):
            lines = table(block, encoding)
        else:
            paragraphs.append("\f")  # a printer takes a new sheet, and a screen leaves a gap
            continue
        paragraphs.append("\n".join(line.rstrip() for line in lines))
    return "\n\n".join(paragraphs)


def spell(text: str, encoding: str) -> str:
    """The text in characters that the encoding has."""

    def letter(c: str) -> str:
        if c.encode(encoding, "ignore") != "".encode(encoding):
            return c
        unaccented = unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode()
        return ASCII.get(c) or unaccented or ascii(c)[1:-1]

    return tame(text) if text.isascii() else "".join(map(letter, tame(text)))


def wrapped(text: str) -> list[str]:
    """Lines that break only at spaces, and never at the sign of a formula or within an option."""
    for sign in "−=≈":
        text = text.replace(f" {sign} ", f"\0{sign}\0")
    text = OPTION_TO_COPY.sub(lambda option: option[0].replace(" ", "\0"), text)
    lines: list[str] = []
    room = 0  # on the last line. `textwrap` would count characters, some of which are wide.
    for word in text.split(" "):
        word = word.replace("\0", " ")  # the spaces at which it must not break
        if width(word) < room:
            lines[-1] += f" {word}"
            room -= 1 + width(word)
        elif word:
            lines.append(word)
            room = WIDTH - width(word)
    return lines


def aligned(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows)]
    return [
        "  ".join(
            cell + " " * (w - width(cell)) if side == "l" else " " * (w - width(cell)) + cell
            for cell, w, side in zip(row, widths, align)
        )
        for row in rows
    ]


def table(block: Tabular, encoding: str) -> list[str]:
    rows = [block.header, *block.with_short_names().rows]
    cells = [[spell(c if isinstance(c, str) else inline(c), encoding) for c in row] for row in rows]
    return aligned(cells, block.align)


def inline(formula: Formula) -> str:
    """A formula with no matrix in it, on one line."""
    text = ""
    for part in formula:
        if isinstance(part, Over):
            top, bottom = inline(part.top), inline(part.bottom)
            top = f"({top})" if " " in top else top
            text += f"{top}/({bottom})" if len(part.bottom) > 1 else f"{top}/{bottom}"
        elif isinstance(part, Parens):
            power = sup(part.power) if part.power > 1 else ""
            text += f"({inline(part.inside)}){power}"
        elif isinstance(part, Root):
            inside = inline(part.inside)
            text += f"√{inside}" if inside.replace(".", "").isdigit() else f"√({inside})"
        else:
            text += str(part)
    return text


def box(formula: Formula, encoding: str) -> list[str]:
    """A formula as lines of equal width."""
    boxes = []
    for part in formula:
        if isinstance(part, Grid):
            cells = [[spell(inline(cell), encoding) for cell in row] for row in part.rows]
            rows = aligned(cells, "r" * len(cells[0]))
            ends = ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"] if rows[1:] else ["[]"]
            ends = ["││"] * len(rows) if part.is_determinant else ends
            boxes.append([f" {row} ".join(spell(pair, encoding)) for row, pair in zip(rows, ends)])
        else:
            boxes.append([spell(inline((part,)), encoding)])
    return beside(boxes)


def beside(boxes: Sequence[Sequence[str]]) -> list[str]:
    height = max(map(len, boxes))
    lines = [""] * height
    for rows in boxes:
        blank, above = " " * width(rows[0]), (height - len(rows)) // 2
        padded = [blank] * above + list(rows) + [blank] * (height - len(rows) - above)
        lines = [left + right for left, right in zip(lines, padded)]
    return lines


def broken(block: Equation, encoding: str = "utf-8") -> list[list[Formula]]:
    """The pieces of an equation, in lines that fit."""
    lines: list[list[Formula]] = []
    used = WIDTH
    for piece in block.pieces:
        needed = width(box(piece, encoding)[0]) + 1
        if used + needed > WIDTH - len(INDENT) + 1:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += needed
    return lines


def equation(block: Equation, encoding: str) -> list[str]:
    lines: list[str] = []
    for pieces in broken(block, encoding):
        formula = tuple(part for piece in pieces for part in (" ", *piece))
        rows = box(formula, encoding)
        margins = [INDENT] * len(rows)
        if not lines:
            margins[(len(rows) - 1) // 2] = block.label.ljust(len(INDENT))
        lines += [margin + row[1:] for margin, row in zip(margins, rows)]
    return lines

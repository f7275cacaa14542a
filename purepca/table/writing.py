"""Rows back to CSV."""

import re
from collections.abc import Sequence

from .cells import NUMBERS, kind

NEEDS_CARE = re.compile('[,"\r\n]|(^|\0)[-=+@]')


def as_csv(columns: Sequence[Sequence[str]]) -> str:
    """Lines of these columns, whose cells are ready to write."""
    # A line with nothing in it would be skipped on reading, and shift all those below.
    blank, gaps = "," * (len(columns) - 1), ",".join(["NA"] * len(columns))
    lines = [gaps if line == blank else line for line in map(",".join, zip(*columns))]
    return "\n".join([*lines, ""])


def text_cells(texts: Sequence[str]) -> Sequence[str]:
    """Cells that a spreadsheet will show as they are, and not run as formulas.

    >>> text_cells(["=1+1", "-3.5", "a, b"])
    ["'=1+1", '-3.5', '"a, b"']
    """
    return list(map(text_cell, texts)) if NEEDS_CARE.search("\0".join(texts)) else texts


def text_cell(text: str) -> str:
    if text.startswith(("=", "+", "-", "@")) and kind(text) not in NUMBERS:
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('[,"\r\n]', text) else text


def number_cells(values: Sequence[float], kept: Sequence[bool]) -> list[str]:
    """The values at full precision, with an empty cell for each row that was not kept."""
    texts = map(repr, values)
    return list(texts) if len(values) == len(kept) else [next(texts) if ok else "" for ok in kept]

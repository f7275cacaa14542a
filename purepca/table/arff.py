"""Weka's ARFF files: the names in @attribute lines, then an @data line, and the rows below it.

% a comment
@attribute 'arm span' numeric
@data
1.62
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from .records import SAMPLE_LINES

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = rf"(?i)\s*@attribute\s+({QUOTED}|[^\s{{]+)"
DATA = r"(?i)\s*@data\s*(%.*\s*)?"
QUOTED_OR_COMMENT = rf"(?<![^,\s])(?:{QUOTED})|%.*"


class Declared(NamedTuple):
    names: list[str]
    line: int  # that of @data


def declarations(lines: Iterator[str]) -> tuple[Declared | None, Iterator[str]]:
    """What the file declares, if it has an @data line; and its lines again from the first."""
    above: list[str] = []
    others = 0  # lines that declare nothing and are no comments
    for line in lines:
        above.append(line)
        declares = line.lstrip().startswith("@")
        if declares and re.fullmatch(DATA, line):
            names = [unquoted(found[1]) for each in above if (found := re.match(ATTRIBUTE, each))]
            return Declared(names, len(above)), chain(["\n"] * len(above), map(as_csv, lines))
        is_attribute = declares and re.match(ATTRIBUTE, line)
        if line.strip() and not line.lstrip().startswith("%") and not is_attribute:
            others += 1
        if others >= SAMPLE_LINES:
            break
    return None, chain(above, lines)


def as_csv(line: str) -> str:
    """A row without its comment, and with its text quoted as CSV has it.

    >>> as_csv("1.5,'5%, dry',2 % checked")
    '1.5,"5%, dry",2 '
    """
    if line.lstrip().startswith("{"):
        raise ValueError(
            f"an ARFF file must list every value of a row, got the sparse {line.strip()[:30]!r}: "
            "save it as dense ARFF, or as CSV"
        )

    def respelled(found: re.Match[str]) -> str:
        if found[0].startswith("%"):
            return ""
        return '"' + unquoted(found[0]).replace('"', '""') + '"'

    return re.sub(QUOTED_OR_COMMENT, respelled, line)


def unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] in "'\"" else text

"""A page as Markdown with math, which is also what a notebook shows."""

import html
import re
from collections.abc import Sequence

from .document import Block, Command, Equation, Figure, Heading, Prose, Tabular, printed, tame
from .html import with_images
from .latex import equation, formula

NEW_PAGE = '<div style="break-before: page"></div>'


def to_markdown(blocks: Sequence[Block], figures: bool = False) -> str:
    parts = []
    for block in printed(blocks, figures):
        if isinstance(block, Heading):
            parts.append(f"{'#' * block.level} {escape(block.text)}")
        elif isinstance(block, Prose):
            parts.append((f"> **{block.label}.** " if block.label else "") + escape(block.text))
        elif isinstance(block, Command):
            parts.append(f"```{block.language}\n{block.text}\n```")
        elif isinstance(block, Equation):
            parts += filter(None, [block.label, displayed(block)])
        elif isinstance(block, Figure):
            parts += [with_images(block.draw()), escape(block.caption)]
        else:
            parts.append(table(block) if isinstance(block, Tabular) else NEW_PAGE)
    return "\n\n".join(parts)


def displayed(block: Equation) -> str:
    """GitHub would take a first line that starts with a minus for a list."""
    return "$$\n" + re.sub("^-", "{-}", equation(block)) + "\n$$"


def escape(text: str) -> str:
    marked = r"[`*_\[\]|~#@]|:(?=//)|(?<=www)\."  # the last three would start a link
    # A notebook looks for math after it has drawn the Markdown, when \$ has become $ again.
    # It never matches a delimiter across elements, so each gets an element of its own.
    return re.sub(rf"[$\\]|{marked}", as_plain, html.escape(tame(text), quote=False))


def as_plain(match: re.Match[str]) -> str:
    return f"<span>&#{ord(match[0])};</span>" if match[0] in "$\\" else f"\\{match[0]}"


def table(block: Tabular) -> str:
    header, *rows = (
        [escape(c) if isinstance(c, str) else f"${formula(c)}$" for c in row]
        for row in [block.header, *block.rows]
    )
    rule = ["---" if side == "l" else "---:" for side in block.align]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])

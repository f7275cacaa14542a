"""A page as Markdown with math, which is also what a notebook shows."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence

from .document import Block, Command, Equation, Heading, Prose, Tabular, printed, tame
from .latex import equation, formula


def to_markdown(blocks: Sequence[Block]) -> str:
    parts = []
    for block in printed(blocks):
        if isinstance(block, Heading):
            parts.append(f"{'#' * block.level} {escape(block.text)}")
        elif isinstance(block, Prose):
            parts.append((f"> **{block.label}.** " if block.label else "") + escape(block.text))
        elif isinstance(block, Command):
            parts.append(f"```sh\n{block.text}\n```")
        elif isinstance(block, Equation):
            parts.append(f"$$\n{equation(block)}\n$$")
        else:
            parts.append(table(block))
    return "\n\n".join(parts)


def escape(text: str) -> str:
    marked = r"[\\`*_\[\]|$~#@]|:(?=//)|(?<=www)\."  # the last three would start a link
    return re.sub(marked, r"\\\g<0>", html.escape(tame(text), quote=False))


def table(block: Tabular) -> str:
    header, *rows = (
        [escape(c) if isinstance(c, str) else f"${formula(c)}$" for c in row]
        for row in [block.header, *block.rows]
    )
    rule = ["---" if side == "l" else "---:" for side in block.align]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])

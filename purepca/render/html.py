"""A page as one HTML file that needs no network: MathML, inline SVG, and its own style."""

import html
import json
import pkgutil
import re
from base64 import b64encode
from collections.abc import Sequence

from .document import (
    OPTION_TO_COPY,
    Block,
    Command,
    Equation,
    Figure,
    Formula,
    Grid,
    Heading,
    NewPage,
    Over,
    Parens,
    Prose,
    Root,
    Tabular,
    tame,
    tokens,
)


def to_html(blocks: Sequence[Block], script: str = "") -> str:
    title = next(block.text for block in blocks if isinstance(block, Heading))
    return document(title, body(blocks), script=script)


def document(title: str, content: str, style: str = "", script: str = "") -> str:
    style = asset(__name__, "page.css") + style
    return in_ascii(
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n<main>\n{content}\n</main>\n"
        + (f"<script>\n{script}</script>\n" if script else "")
        + "</body>\n</html>"
    )


def in_ascii(markup: str) -> str:
    """With &#955; for λ and so on, the markup is safe from any shell's or editor's encoding.

    A script or a style sheet would not understand these, so ours are written in ASCII.
    """
    return markup.encode("ascii", "xmlcharrefreplace").decode()


def with_images(markup: str) -> str:
    """Each SVG as an <img>. A notebook that is not trusted keeps those, and strips inline SVG."""

    def image(svg: re.Match[str]) -> str:
        address = f"data:image/svg+xml;base64,{b64encode(svg[0].encode()).decode()}"
        return f'<img alt="{svg[1]}" src="{address}">'

    return re.sub('<svg .*?aria-label="(.*?)".*?</svg>', image, markup, flags=re.DOTALL)


def as_script_data(name: str, data: object) -> str:
    """JSON for a script to read. With no < in it, it cannot end its element."""
    text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'


def asset(module: str, *names: str) -> str:
    """The text of these scripts or style sheets, which lie beside the module."""
    return "".join((pkgutil.get_data(module, name) or b"").decode() for name in names)


def escape(text: str) -> str:
    return html.escape(tame(text))


def body(blocks: Sequence[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Heading):
            parts.append(f"<h{block.level}>{escape(block.text)}</h{block.level}>")
        elif isinstance(block, Prose):
            start = f'<p class="aside"><b>{block.label}.</b> ' if block.label else "<p>"
            parts.append(f"{start}{prose(block.text)}</p>")
        elif isinstance(block, Command):
            start = "<pre>" if block.language == "sh" else '<pre class="unbroken">'
            parts.append(f"{start}{html.escape(block.text, quote=False)}</pre>")
        elif isinstance(block, Equation):
            pieces = "".join(f"<span>{math(piece)}</span>" for piece in block.pieces)
            start = f'labeled"><b>{block.label}</b' if block.label else '"'
            parts.append(f'<div class="equation {start}>{pieces}</div>')
        elif isinstance(block, Tabular):
            parts.append(table(block))
        elif isinstance(block, NewPage):
            parts.append('<hr class="new-page">')
        elif isinstance(block, Figure):
            name = "<output></output>" if block.has_rows else ""  # of the point that was tapped
            caption = f"<figcaption>{escape(block.caption)}</figcaption>"
            parts.append(f"<figure>{block.draw()}{name}{caption}</figure>")
        else:
            parts.append(f'<div class="on-screen">{block.markup()}</div>')
            parts.append(f'<div class="in-print">{body(block.instead)}</div>')
    return "\n".join(parts)


def prose(text: str) -> str:
    option = OPTION_TO_COPY.search(text)
    if not option:
        return escape(text)
    return f'{escape(text[: option.start()])}<span class="option">{escape(option[0])}</span>'


def table(block: Tabular) -> str:
    def row(cells: Sequence[str | Formula], tag: str) -> str:
        contents = (escape(c) if isinstance(c, str) else math(c) for c in cells)
        starts = (f'{tag} class="left"' if side == "l" else tag for side in block.align)
        return f"<tr>{''.join(f'<{s}>{c}</{tag}>' for s, c in zip(starts, contents))}</tr>"

    rows = "\n".join(row(cells, "td") for cells in block.rows)
    head = f"<thead>{row(block.header, 'th')}</thead>"
    return f'<div class="table" tabindex="0"><table>{head}<tbody>{rows}</tbody></table></div>'


def math(formula: Formula) -> str:
    return f'<math displaystyle="true">{mathml(formula)}</math>'


def mathml(formula: Formula) -> str:
    out = []
    for part in formula:
        if isinstance(part, Over):
            out.append(f"<mfrac>{mathml(part.top)}{mathml(part.bottom)}</mfrac>")
        elif isinstance(part, Root):
            out.append(f"<msqrt>{mathml(part.inside)}</msqrt>")
        elif isinstance(part, Parens):
            stretch = str(any(not isinstance(inner, str) for inner in part.inside)).lower()
            mo = f'<mo stretchy="{stretch}">'
            group = f"<mrow>{mo}(</mo>{mathml(part.inside)}{mo})</mo></mrow>"
            out.append(f"<msup>{group}<mn>{part.power}</mn></msup>" if part.power > 1 else group)
        elif isinstance(part, Grid):
            out.append(grid(part))
        else:
            out += [symbol(*token) for token in tokens(part)]
    return f"<mrow>{''.join(out)}</mrow>"


def grid(part: Grid) -> str:
    """The brackets are drawn by the style sheet, since not every device has a math font."""
    rows = (
        "".join(
            ('<mtd class="marked">' if part.marked in ((i, j), (j, i)) else "<mtd>")
            + f"{mathml(cell)}</mtd>"
            for j, cell in enumerate(row)
        )
        for i, row in enumerate(part.rows)
    )
    kind = "determinant" if part.is_determinant else "matrix"
    lines = "".join(f"<mtr>{row}</mtr>" for row in rows)
    return f'<mtable class="{kind}" displaystyle="true">{lines}</mtable>'


def symbol(base: str, low: str, high: str) -> str:
    if base == "  ":
        return '<mspace width="1em"></mspace>'
    if base[0].isdigit():
        digits, e, power = base.partition("e")
        times = f"<mo>×</mo><msup><mn>10</mn><mn>{power}</mn></msup>" if e else ""
        element = f"<mn>{digits}</mn>{times}"
    elif base.isalpha() and base != "Σ":
        element = f"<mi>{base}</mi>"
    elif base[0] in "−+±":
        element = f'<mo form="{"infix" if base[1:] else "prefix"}">{base[0]}</mo>'
    else:
        element = f'<mo stretchy="false">{base}</mo>' if base in "()[]/" else f"<mo>{base}</mo>"
    if low:
        element = f"<msub>{element}<mn>{low}</mn></msub>"
    return f"<msup>{element}<mn>{high}</mn></msup>" if high else element

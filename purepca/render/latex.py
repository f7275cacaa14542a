"""A page as a LaTeX document. Markdown borrows its formulas."""

import re
import unicodedata
from collections.abc import Sequence

from .document import (
    LEVELED,
    SUBSCRIPTS,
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
    tame,
    tokens,
)
from .text import broken, spell

PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern,amsmath,longtable}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\renewcommand{\arraystretch}{1.3}
\sloppy
\predisplaypenalty=10000
\begin{document}"""

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho "
    "varsigma sigma tau upsilon phi chi psi omega"
)
SYMBOLS = {
    **{chr(ord("α") + i): f"\\{name}" for i, name in enumerate(GREEK.split()) if name != "o"},
    **{"−": "-", "≈": r"\approx", "·": r"\cdot", "×": r"\times", "÷": r"\div", "±": r"\pm"},
    **{"⋮": r"\vdots", "⋯": r"\cdots", "⋱": r"\ddots", "…": r"\ldots", "′": "'", "√": r"\surd"},
    **{"Σ": r"\Sigma", "Δ": r"\Delta", "Ω": r"\Omega", "µ": r"\mu", "°": r"{}^\circ"},
    **{
        "█": r"\rule{0.5em}{1.2ex}",
        "det": r"\det",
        "tan": r"\tan",
        "− ": "-",
        "+ ": "+",
        "± ": r"\pm",
        "  ": r"\quad",
    },
}
ESCAPES = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{{{c}}}" for c in "[]*-,<>`"},  # braces stop ligatures and optional arguments
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}"},
    **{"Ł": r"\L{}", "œ": r"\oe{}", "’": "'", "–": "--", "—": "---", "\xa0": "~"},
    **{"đ": r"\dj{}", "Đ": r"\DJ{}", "ı": r"\i{}", "Œ": r"\OE{}"},
}
# The file is ASCII, with \v{s} for š. Typed as it is, š is right in pdfLaTeX, but LuaLaTeX and
# XeLaTeX look for it in a font of 256 letters, and leave it out without a word.
ABOVE = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING MACRON}": "=",
    "\N{COMBINING BREVE}": "u",
    "\N{COMBINING DOT ABOVE}": ".",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": "H",
    "\N{COMBINING CARON}": "v",
}
BELOW = {
    "\N{COMBINING DOT BELOW}": "d",
    "\N{COMBINING COMMA BELOW}": "textcommabelow",
    "\N{COMBINING CEDILLA}": "c",
    "\N{COMBINING OGONEK}": "k",
}


def to_latex(blocks: Sequence[Block]) -> str:
    parts = [PREAMBLE]
    for block in printed(blocks):
        if isinstance(block, Heading):
            parts.append(f"\\{'sub' * (block.level - 1)}section*{{{escape(block.text)}}}")
        elif isinstance(block, Prose):
            parts.append(
                (rf"\textbf{{{block.label}.}} " if block.label else "") + escape(block.text)
            )
        elif isinstance(block, Command):
            lines = [spell(line, "ascii") for line in block.text.splitlines()]
            parts.append("\n".join([r"\begin{verbatim}", *lines, r"\end{verbatim}"]))
        elif isinstance(block, Equation) and block.label:
            parts.append(f"{block.label} \\ $\\displaystyle {equation(block)}$")
        elif isinstance(block, Equation):
            parts[-1] += f"\n\\[\n{equation(block)}\n\\]"
        else:
            parts.append(table(block) if isinstance(block, Tabular) else r"\newpage")
    return "\n\n".join([*parts, r"\end{document}"])


def escape(text: str) -> str:
    def letter(c: str) -> str:
        if c in SYMBOLS:
            return f"${SYMBOLS[c]}$"
        if c in SUBSCRIPTS + SUPERSCRIPTS:
            return rf"\text{'sub' if c in SUBSCRIPTS else 'super'}script{{{c.translate(LEVELED)}}}"
        return ESCAPES.get(c) or (c if c.isascii() else accented(c))

    return re.sub(r"\{,\}(?= )", ",", "".join(map(letter, tame(text))))


def accented(c: str) -> str:
    r"""A letter with one accent, as a command. The fonts lack any other, so it is given by number.

    >>> print(accented("š"), accented("í"), accented("驹"))
    \v{s} \'{\i} {[}U+9A79]
    """
    parts = unicodedata.normalize("NFD", c)
    base, accent = parts[0], parts[1:]
    if base.isascii() and base.isalpha():
        if accent in ABOVE:
            dotless = rf"\{base}" if base in "ij" else base
            return rf"\{ABOVE[accent]}{{{dotless}}}"
        if accent in BELOW:
            return rf"\{BELOW[accent]}{{{base}}}"
    return f"{{[}}U+{ord(c):04X}]"


def table(block: Tabular) -> str:
    header, *rows = (
        " & ".join(escape(c) if isinstance(c, str) else f"${formula(c)}$" for c in row) + r" \\"
        for row in [block.header, *block.with_short_names().rows]
    )
    begin = rf"\begin{{longtable}}{{{block.align}}}"
    return "\n".join([begin, header, r"\hline\endhead", *rows, r"\end{longtable}"])


def equation(block: Equation) -> str:
    lines = [" ".join(map(formula, pieces)) for pieces in broken(block)]
    if len(lines) == 1:
        return lines[0]
    return "\\begin{gathered}\n" + " \\\\\n{} ".join(lines) + "\n\\end{gathered}"


def formula(parts: Formula) -> str:
    out = []
    for part in parts:
        if isinstance(part, Over):
            out.append(rf"\frac{{{formula(part.top)}}}{{{formula(part.bottom)}}}")
        elif isinstance(part, Root):
            out.append(rf"\sqrt{{{formula(part.inside)}}}")
        elif isinstance(part, Parens):
            power = f"^{{{part.power}}}" if part.power > 1 else ""
            out.append(rf"\left({formula(part.inside)}\right){power}")
        elif isinstance(part, Grid):
            out.append(grid(part))
        else:
            out += [symbol(*token) for token in tokens(part)]
    return " ".join(out)


def grid(part: Grid) -> str:
    """GitHub needs each row on its own line, and would take one that starts with - for a list."""
    rows = [" & ".join(f"{{{formula(cell)}}}" for cell in row) for row in part.rows]
    room = r" \rule[-1.3ex]{0pt}{3.8ex}" if any("frac" in row for row in rows) else ""
    body = " \\\\\n".join(row + room for row in rows)
    left, right = "||" if part.is_determinant else "[]"
    columns = "r" * len(part.rows[0])
    return rf"\left{left}\begin{{array}}{{{columns}}} {body} \end{{array}}\right{right}"


def symbol(base: str, low: str, high: str) -> str:
    digits, e, power = base.partition("e") if base[0].isdigit() else (base, "", "")
    text = rf"{digits} \times 10^{{{power.replace('−', '-')}}}" if e else SYMBOLS.get(base, base)
    high = high.replace("T", r"\mathsf{T}")
    return text + (f"_{{{low}}}" if low else "") + (f"^{{{high}}}" if high else "")

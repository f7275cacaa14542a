"""A result that can be read in any format.

All but text is imported on use: on a small table, loading the drawing code would take longer
than the PCA.
"""

import sys
from collections.abc import Sequence

from .document import Block
from .text import to_text


class Page:
    """Something to read. It prints as text, and shows in a notebook as Markdown with pictures."""

    def _blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def text(self, encoding: str = "utf-8") -> str:
        """Aligned text, using only characters that the encoding has."""
        return to_text(self._blocks(), encoding)

    def markdown(self) -> str:
        from .markdown import to_markdown

        return to_markdown(self._blocks())

    def latex(self) -> str:
        from .latex import to_latex

        return to_latex(self._blocks())

    def html(self) -> str:
        from .html import to_html

        return to_html(self._blocks())

    def __repr__(self) -> str:
        return self.text(getattr(sys.stdout, "encoding", None) or "utf-8")

    def _repr_markdown_(self) -> str:
        from .markdown import to_markdown

        return to_markdown(self._blocks(), figures=True)

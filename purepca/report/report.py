"""The summary and the plots of a fitted model."""

from __future__ import annotations  # some name a class that is imported only for type checking

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..render.document import Block
from ..render.page import Page
from .facts import Summary
from .summary import furthest_rows, summary_page

if TYPE_CHECKING:
    from ..render.svg import Svg


class Report(Summary, Page):
    """The summary of a fitted model. As HTML, and in a notebook, it has plots too."""

    lists_rows = False  # whether the text, too, has the furthest rows

    def _blocks(self) -> Sequence[Block]:
        return summary_page(self) + (furthest_rows(self) if self.lists_rows else [])

    def html(self) -> str:
        from ..render.html import asset, to_html
        from .page import report_page

        return to_html(report_page(self), asset(__name__, "points.js") if self.samples else "")

    def _repr_html_(self) -> str:
        from ..render.html import body, with_images
        from .page import report_page

        content = with_images(body(report_page(self)[1:]))
        # These classes keep a notebook from reading a $ in a name as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'

    def scree(self) -> Svg:
        """Each component's share of the variance."""
        return self._plot("scree")

    def scatter(self, i: int = 0, j: int = 1) -> Svg:
        """The scores on components i and j, counting from 0."""
        return self._plot("scatter", (i, j))

    def biplot(self, i: int = 0, j: int = 1) -> Svg:
        """The scores, with an arrow for each column's weights."""
        return self._plot("biplot", (i, j))

    def circle(self, i: int = 0, j: int = 1) -> Svg:
        """An arrow for each column's correlations with two components."""
        return self._plot("circle", (i, j))

    def distances(self) -> Svg:
        """Each row's Q against its T²."""
        return self._plot("distances")

    def _plot(self, name: str, *axes: tuple[int, int]) -> Svg:
        from . import plots

        picture: Svg = getattr(plots, name)(self, *axes)
        return picture

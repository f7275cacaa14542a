"""The summary and the plots of a fitted model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..model.data import read
from ..model.pca import PCA
from ..model.summary import Sample, Summary
from ..render.document import Block
from ..render.pages.summary import summary_page
from ..table.table import Table
from .page import Page

if TYPE_CHECKING:
    from ..render.svg import Svg


class Report(Summary, Page):
    """The summary of a fitted model. As HTML it is the full report, with its plots."""

    def _blocks(self) -> Sequence[Block]:
        return summary_page(self)

    def html(self) -> str:
        from ..render.html import to_html
        from ..render.pages.report import report_page

        return to_html(report_page(self))

    def scree(self) -> Svg:
        """Each component's share of the variance, and the cumulative share."""
        from ..render.pages.plots import scree

        return scree(self)

    def scatter(self) -> Svg:
        """The scores on the first two components."""
        from ..render.pages.plots import scatter

        return scatter(self)

    def biplot(self) -> Svg:
        """The scores, with an arrow for each column."""
        from ..render.pages.plots import biplot

        return biplot(self)


def summary(
    model: PCA,
    X: Any = None,
    *,
    labels: Iterable[object] | None = None,
    color: Iterable[object] | None = None,
) -> Report:
    """What `purepca fit` prints. Give X, and a label or a color value per row, to plot scores."""
    if not isinstance(model, PCA):
        raise TypeError(f"summary takes a fitted PCA, got {type(model).__name__}")
    result = model.result_.leading(2)
    scores = () if X is None else result.scores(read(X, result.names).X, model.whiten)
    n = len(scores)
    names = [""] * n if labels is None else list(map(str, labels))
    groups: Sequence[str | None] = [None] * n if color is None else list(map(str, color))
    if not len(names) == len(groups) == n:
        raise ValueError(
            f"labels and color need a value for each of the {n} rows of X, "
            f"got {len(names)} and {len(groups)}"
        )
    samples = (Sample(i + 1, scores[i], names[i], groups[i]) for i in range(n))
    return Report(model, samples, notes=X.notes if isinstance(X, Table) else ())

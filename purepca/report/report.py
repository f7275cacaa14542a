"""The summary and the plots of a fitted model."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..model.forms import read
from ..model.pca import PCA
from ..render.document import Block
from ..render.page import Page
from ..table.options import Options
from ..table.table import Table
from .facts import Picker, Summary
from .misfits import EvenSample, misfit_note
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
    fit = model.result_
    rows = None if X is None else read(X, fit.names)[0]
    n = len(rows) if rows else 0
    names = list(map(str, own_labels(X, n) if labels is None else labels))
    groups = None if color is None else list(map(str, color))
    if len(names) != n or (groups is not None and len(groups) != n):
        raise ValueError(
            f"labels and color need a value for each of the {n} rows of X, "
            f"got {len(names)} and {n if groups is None else len(groups)}"
        )
    picker = Picker(fit, n, (0, 1))
    if rows:
        picker.add(fit.projection(rows, range(1, n + 1)), names, groups)
    notes, columns = (X.notes, fit.names or X.names) if isinstance(X, Table) else ((), None)
    report = Report(fit, bool(model.whiten), picker, columns, notes)
    if rows and n == fit.n:  # or else they are not the training rows
        some_rows = EvenSample(*rows.shape)
        values = rows.columns
        some_rows.add(values)
        report.ranges = [(min(column), max(column)) for column in values]
        report.misfits = misfit_note(report.columns, some_rows, fit, Options(as_flags=True))
    return report


def own_labels(X: Any, n: int) -> Iterable[object]:
    """A table's most distinct label column, or a DataFrame's index."""
    if isinstance(X, Table) and X.row_names:
        return X.labels[X.row_names]
    return X.index if hasattr(X, "iloc") else [""] * n

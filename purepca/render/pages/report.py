"""The report: the summary, with plots and fuller tables."""

from __future__ import annotations

from collections.abc import Callable

from ...model.summary import Summary
from ..document import Block, Heading, Prose, Tabular, WebOnly
from ..html import figure
from . import plots
from .summary import by_column, heaviest, opening, variances

MOST_COMPONENTS = 7  # side by side


def report_page(s: Summary) -> list[Block]:
    def picture(draw: Callable[[Summary], str], caption: str) -> WebOnly:
        return WebOnly(lambda: figure(draw(s), caption))

    table = variances(s)
    blocks = [
        Heading("Principal Component Analysis", 1),
        *opening(s),
        Heading("Variance"),
        picture(plots.scree, "Each component's share of the variance, and their running total."),
        Tabular(table.header[:-1], [row[:-1] for row in table.rows], table.align),  # with no bar
    ]
    if s.samples:
        caption = "Each point is a row. Hover over one for its label."
        if len(s.samples) < s.samples_seen:
            caption += (
                f" {len(s.samples):,} of {s.samples_seen:,} rows are drawn: "
                "a random sample, and those furthest out."
            )
        blocks += [Heading("Scores"), picture(plots.scatter, caption)]
    if len(s.variances) > 1:
        caption = (
            "Each arrow is a column's weights on the two components, and points where that column "
            "grows. All arrows are stretched by one factor, and both axes have the same scale."
        )
        if len(s.columns) > plots.MOST_ARROWS:
            caption += f" Of {len(s.columns):,} columns, the longest in each direction are drawn."
        blocks += [Heading("Biplot"), picture(plots.biplot, caption)]

    shown = range(min(len(s.variances), MOST_COMPONENTS))
    columns, note = heaviest(s, shown)
    return [
        *blocks,
        Heading("Components"),
        Prose("Each component is a unit vector: the weight that it gives to each column."),
        by_column(s, columns, shown, s.components.__getitem__, ".4f"),
        *note,
        Heading("Correlations with the columns"),
        Prose("How closely each column follows the scores on a component, from −1 to 1."),
        by_column(s, columns, shown, s.correlations, ".3f"),
        Heading("Contributions"),
        Prose("Each column's share of a component: its weight squared."),
        by_column(s, columns, shown, s.contributions, ".1%"),
    ]

"""The report: how many components, which rows, and which columns."""

from itertools import accumulate

from ..model.choose import SHARE_ROUNDING
from ..render.document import Block, Figure, Heading, Prose, Tabular, clipped
from ..table.wording import counted, with_and
from . import plots
from .facts import Summary
from .summary import by_column, furthest_rows, heaviest, opening, supplementary, variances

MOST_COMPONENTS = 7  # side by side
MOST_IN_WORDS = 3  # components, besides those that are plotted


def report_page(s: Summary) -> list[Block]:
    return [
        Heading("Principal Component Analysis", 1),
        *opening(s),
        *how_many(s),
        *which_rows(s),
        *which_columns(s),
    ]


def how_many(s: Summary) -> list[Block]:
    known = [*s.variances, *s.fit.other_variances]
    totals = [total / s.total / (1 - SHARE_ROUNDING) for total in accumulate(known)]
    counts = [
        f"{goal:.0%} takes {1 + sum(total < goal for total in totals)}"
        for goal in (0.8, 0.9, 0.95)
        if totals[-1] >= goal
    ]
    reach = f" Of the variance, {', '.join(counts)}." if counts else ""
    above = sum(value > s.total / len(s.columns) * (1 + SHARE_ROUNDING) for value in known)
    at_least = "at least " if above == len(known) and totals[-1] < 1 else ""
    table = variances(s)
    return [
        Heading("How many components?"),
        Prose(
            f"The model keeps {len(s.variances)}.{reach} The average column's variance is "
            f"exceeded by {at_least}{counted(above, 'component')}."
            + (" The rule -k parallel keeps those that stand out from chance." if s.fit.n else "")
        ),
        Figure(
            lambda: plots.scree(s),
            "Each component's share of the variance. Those before the bend stand out "
            "from the rest.",
        ),
        Tabular(table.header[:-1], [row[:-1] for row in table.rows], table.align),  # with no bar
    ]


def which_rows(s: Summary) -> list[Block]:
    if not s.samples:
        return []
    caption = "Each point is a row, and the furthest are named."
    if len(s.samples) < s.samples_seen:
        drawn = f"{len(s.samples):,} of {s.samples_seen:,}"
        caption += f" {drawn} rows are drawn: a random sample, and those furthest out."
    about, table = furthest_rows(s)
    return [
        Heading("Which rows stand out?"),
        Figure(lambda: plots.scatter(s, s.axes), caption, has_rows=True),
        about,
        table,
        Figure(
            lambda: plots.distances(s),
            "A row far to the right is extreme in the usual ways. One high up is of another kind.",
            has_rows=True,
        ),
    ]


def which_columns(s: Summary) -> list[Block]:
    blocks: list[Block] = [Heading("Which columns matter?")]
    leading = [i for i, v in enumerate(s.variances) if v and (i < MOST_IN_WORDS or i in s.axes)]
    blocks += [Prose(in_words(s, i)) for i in leading]
    shown, positions = range(min(len(s.variances), MOST_COMPONENTS)), s.column_positions()
    if positions:
        curved = shown[: plots.MOST_CURVES]
        blocks += [
            Figure(
                lambda: plots.curves(s, positions, [s.components[i] for i in curved], "weight"),
                "Each component is a unit vector: the weight that it gives to each column.",
            ),
            Figure(
                lambda: plots.curves(
                    s, positions, list(map(s.correlations, curved)), "correlation"
                ),
                "How closely each column follows the scores on a component.",
            ),
        ]
    if len(s.variances) > 1:
        blocks += arrows(s)
    if s.supplementary:
        about = "These took no part in the PCA. The table gives their correlation with the scores."
        blocks += [Heading("Supplementary columns", 3), Prose(about), supplementary(s, shown)]
    return blocks if positions else blocks + tables(s, shown)


def in_words(s: Summary, i: int) -> str:
    """One sentence on component i, which names its heaviest columns."""
    weights, heaviest = s.components[i], s.heaviest_columns(i)
    signed = {j: f"{weights[j]:#.2g}".replace("-", "−") for j in heaviest}
    named = [f"{clipped(s.columns[j])} ({weight})" for j, weight in signed.items()]
    sentence = (
        f"PC{i + 1} holds {s.shares[i]:.1%} of the variance, and gives the most weight to "
        f"{with_and(named)}"
    )
    # Of a thousand nearly equal weights, the greatest three tell little.
    others = len(s.heavy_columns(i)) - len(heaviest)
    if others:
        return f"{sentence}, with {counted(others, 'other')} at least half as heavy as the first."
    return f"{sentence}."


def arrows(s: Summary) -> list[Block]:
    in_biplot = in_circle = ""
    if len(s.columns) > plots.MOST_ARROWS:
        of_many = f" Of {len(s.columns):,} columns,"
        in_biplot = f"{of_many} the heaviest are drawn, and the longest in each other direction."
        in_circle = f"{of_many} the longest in each direction are drawn."
    biplot = (
        "Each arrow is a column's weights on the two components, and points where that column "
        "grows. All arrows are stretched by one factor, and both axes have the same scale."
    )
    circle = (
        "Each arrow is a column's correlations with the two components. One that reaches the "
        "circle is fully described by them; a short one lies mostly in other directions."
    )
    return [
        Figure(lambda: plots.biplot(s, s.axes), biplot + in_biplot, has_rows=bool(s.samples)),
        Figure(lambda: plots.circle(s, s.axes), circle + in_circle),
    ]


def tables(s: Summary, shown: range) -> list[Block]:
    columns, note = heaviest(s, shown)
    return [
        Heading("Weights", 3),
        Prose("Each component is a unit vector: the weight that it gives to each column."),
        by_column(s, columns, shown, s.components.__getitem__, ".4f"),
        *note,
        Heading("Correlations", 3),
        Prose("How closely each column follows the scores on a component, from −1 to 1."),
        by_column(s, columns, shown, s.correlations, ".3f"),
        Heading("Contributions", 3),
        Prose("Each column's share of a component: its weight squared."),
        by_column(s, columns, shown, s.contributions, ".1%"),
    ]

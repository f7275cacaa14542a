"""The summary that `purepca fit` prints."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...model.summary import Summary
from ...table.wording import counted, listed
from ..document import (
    Block,
    Prose,
    Tabular,
    divisor_name,
    shorten,
)
from ..text import WIDTH, width

BAR = 30
MOST_VARIANCES = 20
MOST_COLUMNS = 64
MOST_COMPONENTS = 12
NAME_WIDTH, ENTRY_WIDTH = 25, 9


def summary_page(s: Summary) -> list[Block]:
    k = len(s.variances)
    side_by_side = (WIDTH - max(width(name(c)) for c in s.columns)) // ENTRY_WIDTH
    shown = range(k if k <= MOST_COMPONENTS else side_by_side)
    columns, note = heaviest(s, shown)
    return [
        *opening(s),
        variances(s),
        Prose("Components, as the weight of each column:"),
        *(
            by_column(s, columns, shown[i : i + side_by_side], s.components.__getitem__, ".4f")
            for i in shown[::side_by_side]
        ),
        *note,
    ]


def opening(s: Summary) -> list[Block]:
    treated = "centered and standardized" if s.standardized else "centered, not standardized"
    constant = [column for column, v in zip(s.columns, s.column_variances) if not v]
    return [
        Prose(
            f"PCA of {counted(s.n_samples, 'row')} and {counted(len(s.columns), 'column')}, "
            f"{treated}.{' Scores are whitened.' * s.whitened} "
            f"Variance divides by {divisor_name(s.n_samples, s.ddof)}."
        ),
        Prose(
            f"Columns used: {listed(s.columns)}."
            + f" Constant, so of no weight: {listed(constant)}." * bool(constant)
        ),
        *map(Prose, s.notes),
    ]


def variances(s: Summary) -> Tabular:
    rows = [
        [
            f"PC{i}",
            f"{value:#.5g}".rstrip("."),
            f"{share:.2%}",
            f"{total:.2%}",
            "█" * round(BAR * share / s.shares[0]),
        ]
        for i, (value, share, total) in enumerate(zip(s.variances, s.shares, s.cumulative), 1)
    ]
    if len(rows) > MOST_VARIANCES:
        rows[MOST_VARIANCES - 2 : -1] = [["…", "", "", "", ""]]
    return Tabular(["Component", "Variance", "Share", "Cumulative", ""], rows, "lrrrl")


def heaviest(s: Summary, shown: range) -> tuple[Sequence[int], list[Block]]:
    """The columns to tabulate, and a note if that leaves columns or components out."""
    k, p = s.components.shape
    weight = [max(map(abs, column)) for column in zip(*s.components.rows[: len(shown)])]
    columns = sorted(sorted(range(p), key=lambda j: -weight[j])[: p if p <= MOST_COLUMNS else 30])
    parts = [f"the first {len(shown)} of {k} components"] * (len(shown) < k)
    parts += [f"the {len(columns)} columns of greatest weight, out of {p:,}"] * (len(columns) < p)
    note = f"Shown: {' and '.join(parts)}. The rest are in --json, or in components_."
    return columns, [Prose(note)] if parts else []


def by_column(
    s: Summary,
    columns: Sequence[int],
    shown: range,
    values: Callable[[int], Sequence[float]],
    form: str,
) -> Tabular:
    found = [values(i) for i in shown]
    rows = [[name(s.columns[j]), *(number(row[j], form) for row in found)] for j in columns]
    return Tabular(["Column", *(f"PC{i + 1}" for i in shown)], rows, "l" + "r" * len(shown))


def number(x: float, form: str) -> str:
    text = format(x, form)
    return text if text.strip("-0.") else text.lstrip("-")  # never −0.0000


def name(column: str) -> str:
    return shorten(column, NAME_WIDTH if width(column) == len(column) else NAME_WIDTH // 2)

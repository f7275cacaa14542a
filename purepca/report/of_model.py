"""`summary`: the report of a fitted PCA, and of any rows that come with it."""

from collections.abc import Iterable
from typing import Any

from ..model.forms import read_rows
from ..model.pca import PCA
from ..table.options import Options
from ..table.table import Table
from .gathering import Picker
from .misfits import EvenSample, misfit_note
from .report import Report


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
    rows = None if X is None else read_rows(X, fit.names)[0]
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
        some_rows = EvenSample(n, len(fit.mean))
        values = list(zip(*rows))
        some_rows.add(values)
        report.ranges = [(min(column), max(column)) for column in values]
        report.misfits = misfit_note(report.columns, some_rows, fit, Options(as_flags=True))
    return report


def own_labels(X: Any, n: int) -> Iterable[object]:
    """A table's most distinct label column, or a DataFrame's index."""
    if isinstance(X, Table) and X.row_names:
        return X.labels[X.row_names]
    return X.index if hasattr(X, "iloc") else [""] * n

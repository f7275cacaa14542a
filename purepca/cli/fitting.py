"""The commands `fit` and `transform`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TextIO

from ..api.report import Report
from ..linalg.matrix import Matrix
from ..model import saved
from ..model.data import Data
from ..model.limits import MAX_CELLS, require_time, streaming_work
from ..model.pca import PCA
from ..model.routes import require_feasible
from ..model.settings import Settings
from ..model.summary import Sample
from .cells import MISSING, kind
from .columns import Column, find
from .output import destination, inert, note, require_distinct, write_rows
from .progress import progress_line
from .records import opened
from .table import Table

# A table is streamed through `partial_fit` once it is both large and tall. Otherwise its factor
# would be little smaller than the table itself, and `fit` has quicker routes.
LARGE, TALL = 200_000, 30


def fit(options: Namespace) -> None:
    paths = {name: path for name in ("scores", "save", "report") if (path := vars(options)[name])}
    require_distinct([options.file], [*paths.values(), "-" if options.json else None])
    if options.color and not options.report:
        raise ValueError("--color colors the points of a report, so it needs --report")
    model = PCA(
        options.k, whiten=options.whiten, standardize=options.standardize, ddof=options.ddof
    )
    settings = Settings.of(model)
    piped = "-" in paths.values()

    # The files are drafts until this block ends, and are put in place only if all went well.
    with ExitStack() as stack:
        file = stack.enter_context(opened(options.file, options.encoding))
        outputs = {name: stack.enter_context(destination(path)) for name, path in paths.items()}
        progress = stack.enter_context(progress_line(not (piped and sys.stdout.isatty())))
        table = Table(file, options, progress)
        table.settle_missing(options.missing)
        color = find(table.columns, [options.color], "--color")[0] if options.color else None
        learn(model, table)
        if "scores" in outputs:
            write_table(outputs["scores"], table, model.transform, score_names(model))
        if "save" in outputs:
            outputs["save"].write(saved.dumps(settings, model.result_))
        points = samples(table, model, color) if "report" in outputs else ()
        report = Report(model, points, table.names, table.notes, color.name if color else "")
        if "report" in outputs:
            outputs["report"].write(report.html() + "\n")
        for output in outputs.values():
            output.flush()  # a full disk must show before the first file is put in place

    if options.json or piped:
        note(*table.notes)
    if options.json:
        print(as_json(model, table))
    elif not piped:
        print(report)


def learn(model: PCA, table: Table) -> None:
    n, p = table.n_complete, len(table.names)
    require_feasible(n, p, Settings.of(model))  # before the rows are read
    names = table.names if table.header else None
    if n * p <= LARGE or (n <= TALL * p and n * p <= MAX_CELLS):
        rows = [row for batch in table.batches("reading") for row in batch.complete]
        table.progress("solving")
        model.fit(Data(Matrix(rows), names))
        return
    require_time(streaming_work(n, p), n, p)
    for batch in table.batches("fitting"):
        if rows := batch.complete:
            model.partial_fit(Data(Matrix(rows), names))
    table.progress("solving")


def as_json(model: PCA, table: Table) -> str:
    fields = {
        "columns": table.names,
        "columns_not_used": [column.name for column in table.labels],
        "n_samples": model.n_samples_,
        "rows_dropped": table.n_rows - table.n_complete,
        "ddof": model.ddof,
        "standardize": model.standardize,
        "whiten": model.whiten,
        "solver": model.solver_,
        "mean": model.mean_,
        "scale": model.scale_,
        "explained_variance": model.explained_variance_,
        "explained_variance_ratio": model.explained_variance_ratio_,
        "singular_values": model.singular_values_,
        "noise_variance": model.noise_variance_,
        "components": model.components_.rows,
    }
    return saved.line_per_field(fields)


def score_names(model: PCA) -> list[str]:
    return [f"PC{i + 1}" for i in range(model.n_components_)]


def mapped(
    table: Table, mapping: Callable[[Any], Matrix[float]], labels: Sequence[Column]
) -> Iterator[tuple[list[str], Sequence[float] | None]]:
    """For every row of the table: its labels, and its image unless it was dropped."""
    for batch in table.batches("scoring"):
        rows = batch.complete
        images = iter(mapping(Matrix(rows)) if rows else ())
        columns = [batch.cells[column.position] for column in labels]
        for row, *cells in zip(batch.rows, *columns):
            yield list(map(table.label, cells)), row and next(images)


def write_table(
    file: TextIO, table: Table, mapping: Callable[[Any], Matrix[float]], names: Sequence[str]
) -> None:
    labels = [column for column in table.labels if column.name not in names]
    write_rows(file, [[inert(name) for name in (*(column.name for column in labels), *names)]])
    blank = [""] * len(names)
    rows = mapped(table, mapping, labels)
    write_rows(file, ([*map(inert, cells), *(image or blank)] for cells, image in rows))


def samples(table: Table, model: PCA, color: Column | None) -> Iterator[Sample]:
    name = table.labels[:1]
    plane = model.result_.leading(2)
    rows = mapped(table, lambda X: plane.scores(X, model.whiten), [*name, color] if color else name)
    for row, (cells, scores) in enumerate(rows, 1):
        if scores:
            group = ("" if kind(cells[-1]) == MISSING else cells[-1]) if color else None
            yield Sample(row, scores, cells[0] if name else "", group)


def transform(options: Namespace) -> None:
    require_distinct([options.model, options.file], [options.output])
    model = PCA.load(options.model)
    columns = model.result_.names
    with ExitStack() as stack:
        file = stack.enter_context(opened(options.file, options.encoding))
        output = stack.enter_context(destination(options.output))
        progress = stack.enter_context(progress_line(not output.isatty()))
        if options.inverse:
            table = Table(file, options, progress, wanted=score_names(model))
            means: Sequence[float] = [0.0] * model.n_components_
            mapping, names = model.inverse_transform, Report(model).columns
        else:
            table = Table(file, options, progress, wanted=columns)
            means, mapping, names = model.mean_, model.transform, tuple(score_names(model))
        if len(table.names) != len(means):
            raise ValueError(
                f"the table must have {len(means)} numeric columns to suit this model, "
                f"got {len(table.names)}: see --columns"
            )
        table.settle_missing(options.missing, means)
        write_table(output, table, mapping, names)
    note(*table.notes)

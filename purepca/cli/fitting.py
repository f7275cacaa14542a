"""The commands `fit` and `transform`."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from itertools import compress, count
from typing import TextIO

from ..api.report import Report
from ..linalg.limits import MAX_CELLS, require_time, streaming_work
from ..linalg.matrix import Matrix
from ..model import saved
from ..model.data import Data
from ..model.pca import PCA
from ..model.routes import require_feasible
from ..model.settings import Settings
from ..model.summary import Sample
from ..table.cells import MISSING, kind
from ..table.columns import Column
from ..table.reader import Reader, as_float, as_matrix
from ..table.writing import as_csv, number_cells, text_cells
from .output import STANDARD_OUTPUT, destination, is_closed_pipe, note, require_distinct, source
from .progress import progress_line

# A table is streamed through `partial_fit` once it is both large and tall. Otherwise its factor
# would be little smaller than the table itself, and `fit` has quicker routes.
LARGE, TALL = 200_000, 30

Mapping = Callable[[Matrix[float]], Matrix[float]]


def fit(options: Namespace) -> None:
    paths = {name: path for name in ("scores", "save", "report") if (path := vars(options)[name])}
    piped = any(path in STANDARD_OUTPUT for path in paths.values())
    prints = options.json or not piped
    require_distinct([options.file], [*paths.values(), "-"] if prints else [*paths.values()])
    if options.color and not options.report:
        raise ValueError("--color colors the points of a report, so it needs --report")
    model = PCA(
        options.k, whiten=options.whiten, standardize=options.standardize, ddof=options.ddof
    )
    settings, reading = Settings.of(model), options.reading

    # The files are drafts until this block ends, and are put in place only if all went well.
    with ExitStack() as stack:
        outputs = {name: stack.enter_context(destination(path)) for name, path in paths.items()}
        with progress_line(not (piped and sys.stdout.isatty())) as progress:
            reader = stack.enter_context(Reader(source(options.file), reading, progress))
            reader.settle()
            reader.settle_missing()
            color = reader.sheet.find([options.color], "--color")[0] if options.color else None
            learn(model, reader)
            if "scores" in outputs:
                write_table(outputs["scores"], reader, model.transform, score_names(model))
            if "save" in outputs:
                outputs["save"].write(saved.dumps(settings, model.result_))
            points = samples(reader, model, color) if "report" in outputs else ()
            report = Report(model, points, reader.names, reader.notes, color.name if color else "")
            if "report" in outputs:
                outputs["report"].write(report.html() + "\n")
        for output in outputs.values():
            output.flush()  # a full disk must show before the first file is put in place
        if options.json or piped:
            note(*reader.notes)
        try:
            if prints:
                print(as_json(model, reader) if options.json else report, flush=True)
        except OSError as error:
            if is_closed_pipe(error):  # as after `| head`: nothing went wrong with the files
                stack.close()
            raise


def learn(model: PCA, reader: Reader) -> None:
    n, p = reader.n_complete, len(reader.names)
    require_feasible(n, p, Settings.of(model))  # before the rows are read
    names = reader.names if reader.sheet.header else None
    if n * p <= LARGE or (n <= TALL * p and n * p <= MAX_CELLS):
        X = as_matrix(reader.all_columns())
        reader.progress("solving")
        model.fit(Data(X, names))
        return
    require_time(streaming_work(n, p), n, p)
    for batch in reader.batches("fitting"):
        if any(batch.kept):
            model.partial_fit(Data(as_matrix(batch.columns), names))
    reader.progress("solving")


def as_json(model: PCA, reader: Reader) -> str:
    fields = {
        "columns": reader.names,
        "columns_not_used": [column.name for column in reader.sheet.labels],
        "n_samples": model.n_samples_,
        "rows_dropped": reader.n_rows - reader.n_complete,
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


def write_table(file: TextIO, reader: Reader, mapping: Mapping, names: Sequence[str]) -> None:
    labels = [column for column in reader.sheet.labels if column.name not in names]
    file.write(as_csv([text_cells([name]) for name in (*(c.name for c in labels), *names)]))
    for batch in reader.batches("scoring"):
        images = mapping(as_matrix(batch.columns)).columns if any(batch.kept) else [()] * len(names)
        texts = [text_cells(reader.labels(column, batch)) for column in labels]
        file.write(as_csv([*texts, *(number_cells(column, batch.kept) for column in images)]))


def samples(reader: Reader, model: PCA, color: Column | None) -> Iterator[Sample]:
    plane, numbers = model.result_.leading(2), count(1)
    for batch in reader.batches("drawing"):
        size = len(batch.kept)
        names = reader.labels(reader.sheet.labels[0], batch) if reader.sheet.labels else [""] * size
        groups: Sequence[str | None] = [None] * size
        if color:
            groups = ["" if kind(cell) == MISSING else cell for cell in reader.labels(color, batch)]
        rows = list(compress(zip(names, groups, numbers), batch.kept))
        for (name, group, row), scores in zip(
            rows, plane.scores(as_matrix(batch.columns), model.whiten) if rows else ()
        ):
            yield Sample(row, scores, name, group)


def transform(options: Namespace) -> None:
    require_distinct([options.model, options.file], [options.output])
    model, reading = PCA.load(options.model), options.reading
    result = model.result_
    with ExitStack() as stack:
        output = stack.enter_context(destination(options.output))
        progress = stack.enter_context(progress_line(not output.isatty()))
        reader = stack.enter_context(Reader(source(options.file), reading, progress))
        mapping: Mapping
        if options.inverse:
            reader.settle(score_names(model), are_samples=False)
            means = [0.0] * model.n_components_
            mapping, names = model.inverse_transform, Report(model).columns
        else:
            reader.settle(result.names, are_samples=False)
            parts = zip(result.mean, result.mean_remainder)
            means = [as_float(Fraction(mean) + Fraction(remainder)) for mean, remainder in parts]
            mapping, names = model.transform, tuple(score_names(model))
        if len(reader.names) != len(means):
            raise ValueError(
                f"the table must have {len(means)} numeric columns to suit this model, "
                f"got {len(reader.names)}: see --columns"
            )
        reader.settle_missing(means)
        write_table(output, reader, mapping, names)
        output.flush()
    note(*reader.notes)

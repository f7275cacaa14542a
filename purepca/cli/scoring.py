"""The command `transform`, and the one pass over a table for all that needs its scores."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from fractions import Fraction
from itertools import compress, count, islice
from typing import TextIO

from ..model.fitted import Fit, Placed
from ..model.forms import by_position
from ..model.pca import PCA
from ..report.facts import Picker, Summary, Supplementary, typical_distances
from ..table.cells import MISSING, kind
from ..table.columns import Column
from ..table.reader import Batch, Reader, float_or_long, matrix_of
from ..table.writing import as_csv, number_cells, text_cells
from .output import destination, note, progress_line, require_distinct, source


def transform(options: Namespace) -> None:
    require_distinct([options.model, options.file], [options.output])
    model = PCA.load(options.model)
    with ExitStack() as stack:
        output = stack.enter_context(destination(options.output))
        progress = stack.enter_context(progress_line(not output.isatty()))
        reader = stack.enter_context(Reader(source(options.file), options.reading, progress))
        if options.inverse:
            backward(reader, model, output)
        else:
            forward(reader, model, output, options.distances)
        output.flush()
    note(*reader.notes)
    if options.distances:
        t_squared, error = typical_distances(model.result_)
        note(f"A typical training row has T2 ≈ {t_squared} and Q ≈ {error:.3g}.")


def forward(reader: Reader, model: PCA, output: TextIO, distances: bool) -> None:
    fit = model.result_
    parts = zip(fit.mean, fit.mean_remainder)
    match(
        reader, fit.names, [float_or_long(Fraction(mean) + Fraction(rest)) for mean, rest in parts]
    )
    go_through(reader, fit, output=output, whiten=model.whiten, distances=distances)


def backward(reader: Reader, model: PCA, output: TextIO) -> None:
    fit = model.result_
    match(reader, score_names(fit), [0.0] * len(fit.variances))
    writer = Writer(output, reader, Summary(fit).columns)
    for batch in reader.batches("restoring"):
        restored = (
            fit.restored(matrix_of(batch.columns), model.whiten).columns if any(batch.kept) else ()
        )
        writer.write(batch, restored)


def match(reader: Reader, names: Sequence[str] | None, means: Sequence[float]) -> None:
    """Take the columns that the model wants, and fill any gaps from its means."""
    by_name = names and reader.sheet.header and not by_position(reader.sheet.all_names, names)
    reader.settle(names if by_name else None, needs_labels=True)
    if len(reader.names) != len(means):
        raise ValueError(
            f"the table must have {len(means)} numeric columns to suit this model, "
            f"got {len(reader.names)}: see --columns"
        )
    reader.ask(about_rows=False)
    reader.settle_missing(means)


class Writer:
    """A table with the labels of the one that is read, and then new columns."""

    def __init__(self, file: TextIO, reader: Reader, names: Sequence[str]) -> None:
        self.file, self.reader, self.width = file, reader, len(names)
        self.labels = [column for column in reader.sheet.labels if column.name not in names]
        file.write(
            as_csv([text_cells([name]) for name in (*(c.name for c in self.labels), *names)])
        )

    def write(self, batch: Batch, columns: Sequence[Sequence[float]]) -> None:
        """`columns` are empty if every row of the batch was dropped."""
        texts = [text_cells(self.reader.sheet.texts(column, batch.chunk)) for column in self.labels]
        numbers = [number_cells(column, batch.kept) for column in columns or [()] * self.width]
        self.file.write(as_csv([*texts, *numbers]))


def score_names(fit: Fit, distances: bool = False) -> list[str]:
    return [f"PC{i + 1}" for i in range(len(fit.variances))] + (["T2", "Q"] if distances else [])


def go_through(
    reader: Reader,
    fit: Fit,
    *,
    output: TextIO | None = None,
    whiten: bool = False,
    distances: bool = False,
    picker: Picker | None = None,
    label: Column | None = None,
    color: Column | None = None,
    supplementary: Mapping[Column, Supplementary] | None = None,
) -> None:
    """Write the scores, pick the rows for a report, and gather supplementary correlations."""
    writer, numbers = output and Writer(output, reader, score_names(fit, distances)), count(1)

    def texts(column: Column, batch: Batch) -> list[str]:
        return list(compress(reader.sheet.texts(column, batch.chunk), batch.kept))

    for batch in reader.batches("scoring"):
        rows = list(compress(islice(numbers, len(batch.kept)), batch.kept))
        if not rows:
            if writer:
                writer.write(batch, [])
            continue
        placed = Placed(fit, matrix_of(batch.columns), rows)
        if writer:
            extra = [placed.t_squared(), placed.squared_error()] if distances else []
            writer.write(batch, [*(placed.whitened if whiten else placed.scores).columns, *extra])
        for column, sums in (supplementary or {}).items():
            cells = compress(reader.sheet.numbers(column, batch.chunk), batch.kept)
            sums.add(list(cells), placed.whitened)
        if picker:
            names = texts(label, batch) if label else [""] * len(rows)
            groups = (
                ["" if kind(cell) == MISSING else cell for cell in texts(color, batch)]
                if color
                else None
            )
            picker.add(placed, names, groups)

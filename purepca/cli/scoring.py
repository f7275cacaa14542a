"""The command `transform`, and the one pass over a table for all that needs its scores."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import compress, count, islice
from typing import TextIO

from ..model.fitted import Fit
from ..model.forms import by_position
from ..model.pca import PCA
from ..report.facts import Summary, typical_distances
from ..report.gathering import Picker, Supplementary
from ..table.cells import MISSING, kind
from ..table.columns import Column
from ..table.reader import Batch, Progress, Samples, float_or_long, matrix_of
from ..table.selection import Selection
from ..table.sheet import Sheet
from ..table.writing import as_csv, number_cells, text_cells
from .output import destination, note, progress_line, read_with_progress, require_distinct


def transform(options: Namespace) -> None:
    require_distinct([options.model, options.file], [options.output])
    model = PCA.load(options.model)
    fit = model.result_
    with (
        destination(options.output) as output,
        progress_line(not output.isatty()) as progress,
        read_with_progress(options, progress) as sheet,
    ):
        if options.inverse:
            samples = match(sheet, score_names(fit), [0.0] * len(fit.variances), progress)
            restore(samples, fit, output, model.whiten)
        else:
            parts = zip(fit.mean, fit.mean_remainder)
            means = [float_or_long(Fraction(mean) + Fraction(rest)) for mean, rest in parts]
            samples = match(sheet, fit.names, means, progress)
            go_through(
                samples, fit, output=output, whiten=model.whiten, distances=options.distances
            )
        output.flush()
    note(*samples.notes)
    if options.distances:
        t_squared, error = typical_distances(fit)
        note(f"A typical training row has T2 ≈ {t_squared} and Q ≈ {error:.3g}.")


def match(
    sheet: Sheet, names: Sequence[str] | None, means: Sequence[float], progress: Progress
) -> Samples:
    """Take the columns that the model wants, and fill any gaps from its means."""
    by_name = names and sheet.header and not by_position(sheet.names, names)
    selection = Selection(sheet, wanted=names if by_name else None, needs_labels=True)
    if len(selection.used) != len(means):
        raise ValueError(
            f"the table must have {len(means)} numeric columns to suit this model, "
            f"got {len(selection.used)}: see --columns"
        )
    return Samples(selection, progress, means)


def restore(samples: Samples, fit: Fit, output: TextIO, whiten: bool) -> None:
    writer = Writer(output, samples.selection, Summary(fit).columns)
    for batch in samples.batches("restoring"):
        columns = fit.restored(matrix_of(batch.columns), whiten).columns if any(batch.kept) else ()
        writer.write(batch, columns)


class Writer:
    """A table with the labels of the one that is read, and then new columns."""

    def __init__(self, file: TextIO, selection: Selection, names: Sequence[str]) -> None:
        self.file, self.selection, self.width = file, selection, len(names)
        self.labels = [column for column in selection.labels if column.name not in names]
        file.write(
            as_csv([text_cells([name]) for name in (*(c.name for c in self.labels), *names)])
        )

    def write(self, batch: Batch, columns: Sequence[Sequence[float]]) -> None:
        """`columns` are empty if every row of the batch was dropped."""
        texts = [text_cells(self.selection.texts(column, batch.chunk)) for column in self.labels]
        numbers = [number_cells(column, batch.kept) for column in columns or [()] * self.width]
        self.file.write(as_csv([*texts, *numbers]))


def score_names(fit: Fit, distances: bool = False) -> list[str]:
    return [f"PC{i + 1}" for i in range(len(fit.variances))] + (["T2", "Q"] if distances else [])


def go_through(
    samples: Samples,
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
    writer = output and Writer(output, samples.selection, score_names(fit, distances))
    numbers = count(1)
    for batch in samples.batches("scoring"):
        rows = list(compress(islice(numbers, len(batch.kept)), batch.kept))
        if not rows:
            if writer:
                writer.write(batch, [])
            continue
        projection = fit.projection(list(zip(*batch.columns)), rows)
        if writer:
            Y = projection.whitened if whiten else projection.scores
            extra = [projection.t_squared(), projection.squared_error()] if distances else []
            writer.write(batch, [*Y.columns, *extra])
        for column, sums in (supplementary or {}).items():
            values = compress(samples.selection.numbers(column, batch.chunk), batch.kept)
            sums.add(list(values), projection.whitened)
        if picker:
            names = samples.texts(label, batch) if label else [""] * len(rows)
            cells = samples.texts(color, batch) if color else []
            groups = ["" if kind(cell) == MISSING else cell for cell in cells]
            picker.add(projection, names, groups)

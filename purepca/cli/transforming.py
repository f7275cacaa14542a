"""The command `transform`."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from fractions import Fraction
from typing import TextIO

from ..model.pca import PCA
from ..model.summary import Summary, typical_distances
from ..table.reader import Reader, as_float, as_matrix
from .output import destination, note, require_distinct, source
from .progress import progress_line
from .scoring import Writer, go_through, score_names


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
    match(reader, fit.names, [as_float(Fraction(mean) + Fraction(rest)) for mean, rest in parts])
    go_through(reader, fit, output=output, whiten=model.whiten, distances=distances)


def backward(reader: Reader, model: PCA, output: TextIO) -> None:
    fit = model.result_
    match(reader, score_names(fit), [0.0] * len(fit.variances))
    writer = Writer(output, reader, Summary(fit).columns)
    for batch in reader.batches("restoring"):
        restored = (
            fit.restored(as_matrix(batch.columns), model.whiten).columns if any(batch.kept) else ()
        )
        writer.write(batch, restored)


def match(reader: Reader, names: Sequence[str] | None, means: Sequence[float]) -> None:
    """Take the columns that the model wants, and fill any gaps from its means."""
    reader.settle(names, needs_labels=True)
    if len(reader.names) != len(means):
        raise ValueError(
            f"the table must have {len(means)} numeric columns to suit this model, "
            f"got {len(reader.names)}: see --columns"
        )
    reader.ask(about_rows=False)
    reader.settle_missing(means)

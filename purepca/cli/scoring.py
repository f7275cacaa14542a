"""One pass over a table's rows, for all that needs their scores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress, count, islice
from typing import TextIO

from ..model.distances import Placed
from ..model.result import Fit
from ..model.samples import Picker
from ..model.supplementary import Supplementary
from ..table.cells import MISSING, kind
from ..table.columns import Column
from ..table.reader import Batch, Reader, as_matrix
from ..table.writing import as_csv, number_cells, text_cells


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
        placed = Placed(fit, as_matrix(batch.columns), rows)
        if writer:
            extra = [placed.t_squared, placed.squared_error] if distances else []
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

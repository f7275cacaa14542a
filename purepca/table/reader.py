"""A file as people save it, read in three steps. Each is complete once it is made.

    with read_sheet(source, options, on_rows) as sheet:   # its cells, read once
        selection = Selection(sheet)                      # which columns hold the numbers
        samples = Samples(selection)                      # or covariance_in(selection)

So every fault and doubt is found before any work starts. After that the samples can be streamed
as often as needed, a batch at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import compress
from operator import eq, iadd
from typing import Any, NamedTuple

from ..linalg.checks import as_rows
from ..linalg.matrix import Matrix
from ..linalg.precision import COARSE, Long, total
from .cells import MISSING
from .codes import ask_about_codes, ask_about_counter
from .columns import Column, Profile, extended
from .covariances import holds_a_covariance
from .ends import Ends
from .selection import Selection
from .sheet import Stored
from .square import COVARIANCE_OR_SAMPLES
from .wording import counted

Progress = Callable[[str], object]  # is told what is being done


class Batch(NamedTuple):
    columns: list[Sequence[Any]]  # those that are used, without the rows that were dropped
    kept: list[bool]  # for every row
    chunk: Stored


class Samples:
    def __init__(
        self,
        selection: Selection,
        progress: Progress = lambda task: None,
        means: Sequence[float] | None = None,
    ) -> None:
        """`means` are a model's, if these are new rows for it. Those may be as odd as they like."""
        self.selection, self.progress, options = selection, progress, selection.sheet.options
        self.n_rows = self.n_complete = selection.sheet.n_rows
        if options.covariance is None and holds_a_covariance(selection):
            raise ValueError(COVARIANCE_OR_SAMPLES)
        self.profiles = selection.profiles()  # in the end, of the rows that are kept
        if not options.no_other_codes:
            ask_about_codes(selection, self.profiles)
        if not options.no_other_lines:
            Ends(selection, self.profiles).ask(about_samples=not means)
        if not (means or options.columns or options.transpose):
            ask_about_counter(selection, self.profiles)
        self.fill: Sequence[Any] | None = None
        self.notes = [*selection.notes, *self.settle_gaps(means)]

    def settle_gaps(self, means: Sequence[float] | None) -> list[str]:
        """Decide what becomes of rows with a missing cell, and say so."""
        sheet, used = self.selection.sheet, self.selection.used
        if not (gappy := [column for column in used if column.counts[MISSING]]):
            return []
        policy, say = sheet.options.missing, sheet.options.say
        earliest = min(gappy, key=lambda column: column.first[MISSING])
        first = f"first {sheet.place(earliest.first[MISSING][0], earliest)}"
        cells = counted(sum(column.counts[MISSING] for column in gappy), "missing cell")
        worst = max(gappy, key=lambda column: column.counts[MISSING])
        if policy == "error":
            raise ValueError(f"{say('missing', 'error')} allows no gaps, got {cells} ({first})")
        if policy == "mean":
            if not means and worst not in self.profiles:
                rule = f"{say('missing', 'mean')} needs a number in column {worst.name!r}"
                raise ValueError(f"{rule}, got none")
            self.fill = means or self.means()
            return [f"Filled {cells} with the column's mean ({first})."]
        kept: dict[Column, Profile] = {}
        for batch in self.batches("counting gaps"):
            self.n_complete -= batch.kept.count(False)
            kept |= {c: extended(kept.get(c), x) for c, x in zip(used, batch.columns) if x}
        self.profiles, dropped = kept, self.n_rows - self.n_complete
        if policy is None and dropped > self.n_complete:
            raise ValueError(
                f"most rows have a missing cell, {dropped:,} of {self.n_rows:,}: pass "
                f"{say('missing', 'mean')} or {say('missing', 'drop')}, or "
                f"{say('exclude', worst.name)} for the column that lacks the most"
            )
        return [f"Dropped {counted(dropped, 'row')} with a missing cell ({first})."]

    def means(self) -> list[Any]:
        exact, sums = self.selection.exact, dict.fromkeys(self.selection.used, Fraction(0))
        for column, values in self.selection.known(self.selection.used):
            sums[column] += total(values) if exact else Fraction(total(values))
        means = [each / self.profiles[column].rows for column, each in sums.items()]
        return means if exact else list(map(float_or_long, means))

    def batches(self, task: str) -> Iterator[Batch]:
        used, done = self.selection.used, 0
        gappy = [j for j, column in enumerate(used) if column.counts[MISSING]]
        for chunk in self.selection.sheet.chunks():
            self.progress(f"{task}: {done:,} of {self.n_rows:,} rows")
            columns = [self.selection.numbers(column, chunk) for column in used]
            kept = [True] * len(chunk.lines)
            if self.fill:
                for j in gappy:
                    columns[j] = [x if x == x else self.fill[j] for x in columns[j]]
            elif gappy:  # only NaN differs from itself
                kept = list(map(all, zip(*(map(eq, columns[j], columns[j]) for j in gappy))))
                columns = [list(compress(column, kept)) for column in columns]
            yield Batch(columns, kept, chunk)
            done += len(kept)

    def texts(self, column: Column, batch: Batch) -> list[str]:
        """A label's cells, in the rows that are kept."""
        return list(compress(self.selection.texts(column, batch.chunk), batch.kept))


def columns_of(batches: Sequence[Batch]) -> list[Sequence[Any]]:
    return [reduce(iadd, parts, []) for parts in zip(*(batch.columns for batch in batches))]


def float_or_long(x: Fraction) -> float:
    """x as a float; or as a Long, if a file's whole numbers of that size would be."""
    return Long(x) if abs(x) >= COARSE else float(x)


def matrix_of(columns: Sequence[Sequence[float]]) -> Matrix[float]:
    """The numbers are checked already. `as_rows` refuses a table that has no rows left."""
    return Matrix.from_rows(as_rows(list(zip(*columns))))

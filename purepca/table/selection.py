"""The columns of a sheet that are used, and their numbers. The other columns are labels."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isfinite, nan
from struct import unpack
from typing import Any

from ..linalg.precision import COARSE, Long
from .cells import COMMA, EITHER, MISSING, POINT, TRUTHS, WHOLE, WORD, kind, names_a_label, plain
from .columns import USUAL_GAPS, Column, Profile, extended, floats
from .options import MARKS
from .sheet import Sheet, Stored
from .strays import require_numbers
from .wording import listed

Exact = Callable[[str, str], Fraction]  # reads a cell for a lesson, given its text and its place


class Selection:
    def __init__(
        self,
        sheet: Sheet,
        *,
        wanted: Sequence[str] | None = None,
        label: Column | None = None,
        supplementary: Sequence[Column] = (),
        needs_labels: bool = False,
        exact: Exact | None = None,
    ) -> None:
        """`wanted` are a model's columns. `needs_labels` if numbers among the labels matter too."""
        self.sheet, self.supplementary, self.exact = sheet, supplementary, exact
        options, name = sheet.options, sheet.options.name
        aside = dict.fromkeys(sheet.excluded, "excluded") | ({label: "the label"} if label else {})
        aside |= dict.fromkeys(supplementary, "supplementary")
        why = {column: aside.get(column) or self.kind_of_label(column) for column in sheet.columns}
        if named := wanted or options.columns:
            found = sheet.find(named, "the model" if wanted else name("columns"))
            self.used = [column for column in found if column not in aside]
        else:
            self.used = [column for column in sheet.columns if not why[column]]
        self.names, used = tuple(column.name for column in self.used), set(self.used)
        self.labels = [
            column
            for column, title in zip(sheet.columns, sheet.header or [""] * len(why))
            if column not in used and (title or column.counts.keys() - {MISSING})
        ]

        otherwise = "not in the model" if wanted else "not chosen"
        left_out = listed([f"{column.name} ({why[column] or otherwise})" for column in self.labels])
        if not self.used:
            raise ValueError(
                f"a table needs a numeric column, got only {left_out}: see {name('columns')}"
            )
        self.notes = [f"Columns not used: {left_out or 'none'}.", *sheet.notes]
        self.mark = options.decimal or self.decimal_mark(needs_labels)
        self.require_numeric([] if wanted else [c for c in self.used if c.words], "columns")
        self.require_numeric(supplementary, "supplementary")
        numeric = [column for column in (*self.used, *supplementary) if not column.is_true_or_false]
        require_numbers(sheet, numeric, self.mark, fractions=bool(exact))

    def kind_of_label(self, column: Column) -> str | None:
        """Why a column holds no measurement, if it does not."""
        if column.is_true_or_false:
            return "True or False"
        if not column.is_numeric(fractions=bool(self.exact)):
            return "empty" if column.counts.keys() <= {MISSING} else "text"
        header, j = self.sheet.header, column.position
        return "an index" if header and names_a_label(header[j], not j, column.is_whole) else None

    def decimal_mark(self, needs_labels: bool) -> str:
        """The mark that most numbers show. If none shows one, 1,234 and 1.234 may be ambiguous."""
        columns, delimiter, say = self.used, self.sheet.delimiter, self.sheet.options.say
        # Whole numbers show no mark, but numbers passed on to a comma-separated file need one.
        if needs_labels and delimiter != "," and all(column.is_whole for column in columns):
            columns = [column for column in self.labels if column.is_numeric()]
        points, commas = (sum(column.counts[mark] for column in columns) for mark in (POINT, COMMA))
        if points or commas:
            return POINT if points >= commas else COMMA
        for column in columns:
            line, cell = column.first.get(EITHER, (0, ""))
            if cell and delimiter != "," and ("," in cell or delimiter == ";"):
                raise ValueError(
                    f"{cell!r} {self.sheet.place(line, column)}, could hold a decimal mark or a "
                    f"thousands separator: pass {' or '.join(say('decimal', x) for x in MARKS)}"
                )
        return POINT

    def require_numeric(self, columns: Sequence[Column], option: str) -> None:
        """Refuse a column of text, or an empty one, that an option names. Words are not gaps."""
        for column in columns:
            if (why := self.kind_of_label(column)) in ("text", "empty"):
                line, word = column.first.get(WORD, (0, ""))
                example = f": it has {word[:60]!r} on {self.sheet.places.name(line)}"
                raise ValueError(
                    f"{self.sheet.options.name(option)} takes columns of numbers, "
                    f"but {column.name!r} is {why}{example if word else ''}"
                )

    def row_names(self) -> Column | None:
        """The column of text or indexes with the most different cells near the table's ends."""
        rows = dict([*self.sheet.head, *self.sheet.tail]).values()

        def distinctness(column: Column) -> tuple[int, bool]:
            return len({cells[column.position] for cells in rows}), bool(column.words)

        return max(filter(self.kind_of_label, self.labels), key=distinctness, default=None)

    def as_plain(self, cells: Sequence[str]) -> list[str]:
        """Numbers as Python writes them, and "nan" for gaps."""
        return [
            "nan" if kind(c) == MISSING else TRUTHS.get(c.strip().lower()) or plain(c, self.mark)
            for c in self.sheet.options.with_gaps(cells)
        ]

    def numbers(self, column: Column, chunk: Stored) -> Sequence[Any]:
        """One column of a chunk, with NaN for a missing cell."""
        stored = chunk.values[column.position]
        is_plain = stored is not None and not self.exact and column.assumed <= {self.mark}
        if is_plain and stored:
            return unpack(f"{len(chunk.lines)}d", stored)
        cells = chunk.cells(column.position)
        if is_plain and column.counts[MISSING]:
            cells = ["nan" if c in USUAL_GAPS else c for c in self.sheet.options.with_gaps(cells)]
        if is_plain:
            return floats(cells, self.mark)
        texts = zip(chunk.lines, self.as_plain(cells))
        return [nan if text == "nan" else self.number(text, line, column) for line, text in texts]

    def number(self, text: str, line: int, column: Column) -> float | Fraction:
        if self.exact:
            return self.exact(text, self.sheet.place(line, column))
        if not isfinite(value := float(text)):
            place = self.sheet.place(line, column)
            raise ValueError(f"every cell must fit a float, up to 1e308, got {text[:30]} {place}")
        is_written_out = abs(value) >= COARSE and "e" not in text.lower()
        return Long(exact) if is_written_out and (exact := Fraction(text)) % 1 == 0 else value

    def known(self, columns: Sequence[Column]) -> Iterator[tuple[Column, Sequence[Any]]]:
        """The numbers of these columns without their gaps, a part at a time."""
        if not columns:
            return
        for chunk in self.sheet.chunks():
            for column in columns:
                values = self.numbers(column, chunk)
                if values := [x for x in values if x == x] if column.counts[MISSING] else values:
                    yield column, values

    def profiles(self) -> dict[Column, Profile]:
        """Each column's range and total. Those that the first reading lacks take another pass."""
        columns, n = [*self.used, *self.supplementary], self.sheet.n_rows
        found = {
            c: c.profile
            for c in columns
            if c.profile and c.profile.rows + c.counts[MISSING] == n and c.assumed <= {self.mark}
        }
        for column, values in self.known([column for column in columns if column not in found]):
            found[column] = extended(found.get(column), values)
        return found

    def texts(self, column: Column, chunk: Stored) -> list[str]:
        """One column of a chunk, to be written out again. Its decimal commas become points."""
        cells, counts = map(str.strip, chunk.cells(column.position)), column.counts
        follows_the_comma = counts[COMMA] or (counts[EITHER] and not counts[POINT])
        if self.mark == POINT or not follows_the_comma or not column.is_numeric():
            return list(cells)
        return [plain(c, COMMA) if kind(c) in (WHOLE, COMMA, EITHER) else c for c in cells]

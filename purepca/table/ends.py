"""The rows at the top and bottom of the numbers, which may not be samples."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite

from . import totals
from .cells import last_digit, value
from .columns import Column, Profile
from .records import Record
from .selection import Selection
from .unlike import Row, SuspectRows, odd_rows


class Ends:
    def __init__(self, selection: Selection, profiles: Mapping[Column, Profile]) -> None:
        self.selection, self.sheet, self.profiles = selection, selection.sheet, profiles
        self.head, self.tail = self.sheet.head, list(self.sheet.tail)
        self.rows = {
            line: Row.of_texts(line, self.label(cells), self.texts(cells))
            for line, cells in dict(self.head + self.tail).items()
        }

    def label(self, cells: Sequence[str]) -> str | None:
        return next((cells[column.position].strip() for column in self.selection.labels), None)

    def texts(self, cells: Sequence[str]) -> list[str]:
        return self.selection.as_plain([cells[column.position] for column in self.selection.used])

    def ask(self, about_samples: bool) -> None:
        """Raise one question for both ends. Skipping lines at an end settles that end."""
        places, rows = self.sheet.places, list(self.rows.values())
        top = bottom = None
        if about_samples and not places.leaves_out(self.sheet.top, rows[0].line):
            top = odd_rows(rows) or self.sum_of_the_others(self.head[:1])
        if self.sheet.footer:
            bottom = self.doubtful_footer()
        elif about_samples and not places.leaves_out(rows[-1].line, None):
            bottom = next(filter(None, self.questions_at_the_bottom()), None)
        if questions := [question for question in (top, bottom) if question]:
            lines = sorted({line for question in questions for line in question.lines})
            doubts = (
                f"{places.name(q.lines[0])} may not be a sample, since it {q.reason}"
                for q in questions
            )
            them = "it" if len(lines) == 1 else "them"
            raise ValueError(
                f"{'; and '.join(doubts)}: pass {places.leaving_out(lines)} to leave {them} out, "
                f"or {self.sheet.options.say('skip', 'none')} to keep every row"
            )

    def questions_at_the_bottom(self) -> Iterator[SuspectRows | None]:
        for count in range(min(totals.MOST_ROWS, len(self.tail) - 1), 0, -1):
            yield self.sum_of_the_others(self.tail[-count:])
        yield odd_rows(list(self.rows.values())[::-1])
        yield self.statistics()

    def sum_of_the_others(self, records: Sequence[Record]) -> SuspectRows | None:
        """Whether the first of these rows is the sum or the mean of all but them."""
        cells, lines = records[0][1], [line for line, _ in records]
        # A row that is named as a total needs only to match. Any other must do so beyond chance.
        is_named = totals.word_in(cells) and not self.is_category(cells)
        enough = 0.999 if is_named else totals.COINCIDENCE
        if self.sheet.n_rows - len(records) >= 3:
            for name in ("sum", "mean") if len(lines) == 1 or is_named else ("sum",):
                if self.chance_of_match(cells, name, without=lines) < enough:
                    return SuspectRows(lines, f"is the {name} of the other rows")
        return None

    def chance_of_match(self, cells: Sequence[str], name: str, without: Sequence[int]) -> float:
        """How likely the cells are to be the "sum" or "mean" by accident; or 1 if they are not."""
        chance = 1.0
        for j, (column, text) in enumerate(zip(self.selection.used, self.texts(cells))):
            if isfinite(x := value(text)) and column in self.profiles:
                low, high, total, count = self.profiles[column]
                left_out = list(filter(isfinite, (self.rows[line].values[j] for line in without)))
                wanted = total - sum(left_out)
                wanted /= max(1, count - len(left_out)) if name == "mean" else 1
                if abs(x - wanted) > last_digit(text) + 1e-9 * abs(wanted):
                    return 1.0
                chance *= min(1, 2 * last_digit(text) / (high - low)) if high > low else 1
        return chance

    def doubtful_footer(self) -> SuspectRows | None:
        """Ask about the totals only if their label may be a category, or statistics precede it."""
        footer = self.sheet.footer
        lines, words = [line for line, _ in footer], [totals.word_in(cells) for _, cells in footer]
        word, above = words[0] or "", [row.label for row in self.rows.values()]
        has_categories = None not in above and len(set(above)) < len(above)
        could_be_a_rating = word.lower() == "average" and has_categories
        if (
            any(word in column.words for column in self.selection.labels)
            or words.count(word) > 1
            or (could_be_a_rating and self.chance_of_match(footer[0][1], "mean", []) == 1)
        ) and not self.sheet.places.leaves_out(lines[-1], None):
            return SuspectRows(lines, f"is labeled {word!r}, which could be a total or a category")
        return self.statistics()

    def statistics(self) -> SuspectRows | None:
        """Two or more last rows such as Min and Max, with any totals below them."""
        named = []
        for line, cells in reversed(self.tail):
            if not totals.word_in(cells[:1], totals.STATISTIC) or self.is_category(cells):
                break
            named.append(line)
        lines = sorted(named + [line for line, _ in self.sheet.footer])
        return SuspectRows(lines, "is named as a statistic") if len(named) > 1 else None

    def is_category(self, cells: Sequence[str]) -> bool:
        """Whether the row's label is on other rows too."""
        return sum(row.label == self.label(cells) for row in self.rows.values()) > 1

"""The rows at the top and bottom of the numbers, which may not be samples."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import isfinite, nan
from typing import NamedTuple

from . import totals
from .cells import MISSING, NUMBERS, kind, plain
from .columns import Column, Profile, extended
from .records import Record
from .sheet import Sheet
from .unlike import Row, why_unlike

MOST_ODD_ROWS = 3  # at one end


class Question(NamedTuple):
    lines: list[int]
    reason: str


def profiles(sheet: Sheet, columns: Sequence[Column]) -> dict[Column, Profile]:
    """Each column's range and total. Those that the first reading lacks take another pass."""
    found = {
        c: c.profile
        for c in columns
        if c.profile and c.profile.rows == sheet.n_rows and c.was_read_as(sheet.mark)
    }
    if others := [column for column in columns if column not in found]:
        for column, values in sheet.known(others):
            found[column] = extended(found.get(column), values)
    return {column: found[column] for column in columns if column in found}


class Ends:
    def __init__(self, sheet: Sheet, profiles: dict[Column, Profile]) -> None:
        self.sheet, self.profiles = sheet, profiles
        self.label = sheet.labels[0] if sheet.labels else None
        self.head, self.tail = list(sheet.head), list(sheet.tail)
        self.rows = {line: self.row(line, cells) for line, cells in self.head + self.tail}

    def row(self, line: int, cells: Sequence[str]) -> Row:
        name = cells[self.label.position].strip() if self.label else None
        return Row(line, name, [x for x, _ in self.numbers(cells)])

    def numbers(self, cells: Sequence[str]) -> list[tuple[float, float]]:
        """Each used cell's value, and the worth of its last digit."""
        used = self.sheet.with_gaps([cells[column.position] for column in self.sheet.used])
        texts = [plain(cell, self.sheet.mark) if kind(cell) in NUMBERS else "nan" for cell in used]
        return [(float(text), totals.last_digit(text)) for text in texts]

    def ask(self, about_samples: bool) -> None:
        """Raise one question for both ends. Skipping lines at an end settles that end."""
        body, options = self.sheet.body, self.sheet.options
        if options.no_other_lines:
            return
        first, last = self.head[0][0], self.tail[-1][0]
        top = bottom = None
        if about_samples and not body.leaves_out(body.layout.top, first):
            top = self.odd_rows(self.head) or self.sum_of_the_others(self.head[:1])
        if body.footer:
            bottom = self.doubtful_footer()
        elif about_samples and not body.leaves_out(last, None):
            bottom = next(filter(None, self.questions_at_the_bottom()), None)
        questions = [question for question in (top, bottom) if question]
        if questions:
            lines = sorted({line for question in questions for line in question.lines})
            doubts = (
                f"{body.place(q.lines[0])} may not be a sample, since it {q.reason}"
                for q in questions
            )
            them = "it" if len(lines) == 1 else "them"
            raise ValueError(
                f"{'; and '.join(doubts)}: pass {body.leaving_out(lines)} to leave {them} out, "
                f"or {options.say('skip', 'none')} to keep every row"
            )

    def questions_at_the_bottom(self) -> Iterator[Question | None]:
        for count in range(min(totals.MOST_ROWS, len(self.tail) - 1), 0, -1):
            yield self.sum_of_the_others(self.tail[-count:])
        yield self.odd_rows(self.tail[::-1])
        named = [line for line, cells in self.tail[-2:] if self.is_statistic(cells)]
        if len(named) == 2:
            yield Question(named, "is named as a statistic, as the next is")

    def odd_rows(self, from_the_end: Sequence[Record]) -> Question | None:
        """The longest run of odd rows at this end. Left among the rest, one could hide another."""
        for count in range(min(MOST_ODD_ROWS, len(self.rows) - 3), 0, -1):
            lines = [line for line, _ in from_the_end[:count]]
            rest = [row for line, row in self.rows.items() if line not in lines]
            if len(rest) > 2 * MOST_ODD_ROWS:  # the row at the other end may be odd too
                rest = rest[:-1] if lines[0] == self.head[0][0] else rest[1:]
            reasons = (why_unlike(self.rows[line], rest) for line in sorted(lines))
            if (reason := next(reasons)) and all(reasons):
                return Question(sorted(lines), f"has {reason}")
        return None

    def sum_of_the_others(self, records: Sequence[Record]) -> Question | None:
        """Whether the first of these rows is the sum or the mean of all but them."""
        cells = records[0][1]
        # A row that is named as a total needs only to match. Any other must do so beyond chance.
        enough = (
            0.999 if totals.word_in(cells) and not self.is_category(cells) else totals.COINCIDENCE
        )
        if self.sheet.n_rows - len(records) >= 3:
            for name, chance in self.chances(
                cells, [self.rows[line] for line, _ in records]
            ).items():
                if chance < enough and (name == "sum" or len(records) == 1 or enough > 0.5):
                    return Question(
                        [line for line, _ in records], f"is the {name} of the other rows"
                    )
        return None

    def chances(self, cells: Sequence[str], without: Sequence[Row]) -> dict[str, float]:
        """How likely the cells are to match the sum and the mean of the columns by accident."""
        sums, means, ranges = [], [], []
        for j, column in enumerate(self.sheet.used):
            low, high, total, _ = self.profiles.get(column, (0, 0, nan, 0))
            left_out = [row.values[j] for row in without if isfinite(row.values[j])]
            count = self.sheet.n_rows - column.counts[MISSING] - len(left_out)
            sums.append(total - sum(left_out))
            means.append(sums[-1] / count if count > 0 else nan)
            ranges.append(high - low)
        numbers = self.numbers(cells)
        return {
            "sum": totals.chance_of_match(numbers, sums, ranges),
            "mean": totals.chance_of_match(numbers, means, ranges),
        }

    def doubtful_footer(self) -> Question | None:
        """Ask about the totals only if their label may be a category, or statistics precede it."""
        footer = self.sheet.body.footer
        lines, words = [line for line, _ in footer], [totals.word_in(cells) for _, cells in footer]
        word = words[0] or ""
        above = [row.label for row in self.rows.values()]
        could_be_a_rating = (
            word.lower() == "average" and len(set(above)) < len(above) and self.label
        )
        if (
            any(word in column.words for column in self.sheet.labels)
            or words.count(word) > 1
            or (could_be_a_rating and self.chances(footer[0][1], [])["mean"] == 1)
        ) and not self.sheet.body.leaves_out(lines[-1], None):
            return Question(lines, f"is labeled {word!r}, which could be a total or a category")
        named = [line for line, cells in self.tail[-totals.MOST_ROWS :] if self.is_statistic(cells)]
        if len(named) > 1 and named[-1] == self.tail[-1][0]:
            return Question(named + lines, "is named as a statistic")
        return None

    def is_statistic(self, cells: Sequence[str]) -> bool:
        return bool(totals.word_in(cells[:1], totals.STATISTIC)) and not self.is_category(cells)

    def is_category(self, cells: Sequence[str]) -> bool:
        """Whether the row's label is on other rows too."""
        name = cells[self.label.position].strip() if self.label else None
        return sum(row.label == name for row in self.rows.values()) > 1

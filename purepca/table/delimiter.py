"""What parts the cells of a file: tabs, semicolons, commas or spaces."""

import re
from collections.abc import Sequence

from .cells import is_number
from .options import SPACES, TAB, TABS, Options
from .records import Cells, holds_numbers, split, starts_with_hash
from .shape import rows_of_the_table


def find_delimiter(sample: list[str], options: Options) -> str:
    """The first of tab, semicolon, comma and spaces that parts most lines into numbers."""
    lines = [line for line in sample if line.strip() and not starts_with_hash([line])]
    bare = [line.strip() for line in lines]  # a tab that indents or ends a line parts nothing
    order = "\t; ," if commas_are_in_numbers(bare) else "\t;, "
    parted = {d: lines_parted(bare, d) for d in order}
    found = next((d for d in order if parted[d] > max(parted.values()) / 2), ",")
    if found == SPACES and order.endswith(",") and parted[","] >= parted[SPACES]:
        require_numbers_beside_each_other(bare, options)
    return tabs_or_spaces(lines, options) if found == TAB else found


def lines_parted(lines: list[str], delimiter: str) -> int:
    """How many lines of numbers have several cells."""
    if delimiter != SPACES and delimiter not in "".join(lines):
        return 0
    return sum(len(cells) > 1 and holds_numbers(cells) for cells in rows_in(lines, delimiter))


def rows_in(lines: list[str], delimiter: str) -> list[Cells]:
    """The lines as cells; or none, if this delimiter leaves a quote open."""
    try:
        return [cells for _, cells in split(lines, delimiter)]
    except ValueError:
        return []


def rows_of_numbers(lines: list[str], delimiter: str) -> list[Cells]:
    return list(filter(holds_numbers, rows_in(lines, delimiter)))


def commas_are_in_numbers(lines: list[str]) -> bool:
    """Whether the table looks like 1,5 2,5, in which case spaces come before the comma."""
    bare = [re.sub('"[^"]*"', "text", line) for line in lines]
    # In a comma-separated table, each line has as many commas as the next. A title seldom has.
    table = (a for a, b in zip(bare, bare[1:] + bare[-1:]) if a.count(",") == b.count(","))
    words = (word for line in table for word in line.split() if "," in word)
    return all(is_number(word) and word == word.strip(",") for word in words)


def require_numbers_beside_each_other(lines: list[str], options: Options) -> None:
    """In `1,5 2,5` the space parts the cells. In `Plot 7,35` either it or the comma may."""
    rows = rows_of_numbers(lines, SPACES)
    if all(sum(map(is_number, cells)) == 1 for cells in rows):
        raise ValueError(
            f"a comma or a space could part the cells of {' '.join(rows[-1])[:60]!r}: "
            f"pass {options.say('delimiter', ',')} or {options.say('delimiter', 'space')}"
        )


def tabs_or_spaces(lines: list[str], options: Options) -> str:
    """Each tab ends a cell, unless more rows are equally long when a run of blanks does."""
    table = [x for x in lines if TAB in x or sum(map(is_number, x.split())) > 1]  # no titles
    choices = [TAB, TABS] if has_spaces_within_cells(table) else [TAB, TABS, SPACES]
    rows = {d: rows_of_the_table(rows_in(table, d)) for d in choices}
    best = max(choices, key=lambda d: len(rows[d]))
    is_a_tie = best == TAB and len(rows[TABS]) == len(rows[TAB])
    if is_a_tie and has_gaps(rows[TAB]) and not has_gaps(rows[TABS]):
        return gaps_or_padding(table, len(rows[TABS][0]), options)
    return best


def has_spaces_within_cells(lines: list[str]) -> bool:
    """Whether a row of numbers has a cell such as `Plot 7` or `1 200`, which spaces would cut."""
    for line in lines:
        if not holds_numbers(line.split()):
            continue
        for cell in re.split(r"\t| {2,}", re.sub('"[^"]*"', "text", line)):
            words = cell.split()
            if len(words) > 1 and (is_number(cell) or not all(map(is_number, words))):
                return True
    return False


def has_gaps(rows: Sequence[Cells]) -> bool:
    """Whether the empty cells lie in different columns from one row to another."""
    return len({tuple(j for j, cell in enumerate(cells) if cell.strip()) for cells in rows}) > 1


def gaps_or_padding(lines: list[str], filled: int, options: Options) -> str:
    """Every row has this many cells filled, and others empty. Only more names would prove gaps."""
    if any(len(cells) > filled for cells in rows_in(lines, TABS)):
        return TAB
    raise ValueError(
        f"every row has extra tabs, in different places: pass {options.say('delimiter', 'tabs')} "
        f"if they only line the columns up, or {options.say('delimiter', 'tab')} if they mark gaps"
    )

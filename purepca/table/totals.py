"""Rows that sum up the others: Total, Mean, SD and the like."""

import re
from collections.abc import Sequence

TOTAL = re.compile(r"((grand )?totals?|sum|mean|average)\s*:?", re.IGNORECASE)
# These mean a statistic only beside a total. Alone, SD is a state and Max is a name.
STATISTIC = re.compile(
    r"(s\.?d|s\.?e\.?m?|st(an)?d(ard)?\.? ?(dev(iation)?|err(or)?)?|stdev|var(iance)?|cv|rsd|median"
    r"|min(imum)?|max(imum)?|range|count|n|avg)\.?\s*:?",
    re.IGNORECASE,
)
MOST_ROWS = 8  # at the foot of a table
COINCIDENCE = 1e-5  # a match that is less likely than this is no accident


def word_in(cells: Sequence[str], pattern: re.Pattern[str] = TOTAL) -> str | None:
    return next((cell.strip() for cell in cells if pattern.fullmatch(cell.strip())), None)


def footer_length(rows: Sequence[Sequence[str]]) -> int:
    """How many of the last rows are a total, and the statistics that follow it.

    >>> footer_length([["ND", "1"], ["SD", "3"], ["Mean", "2"], ["SD", "1.4"]])
    2
    """
    length = 0
    for count, cells in enumerate(reversed(rows), 1):
        if word_in(cells):
            length = count
        elif not word_in(cells[:1], STATISTIC):
            break
    return length

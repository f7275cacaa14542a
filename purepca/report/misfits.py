"""Columns that look unlike measurements. Only the user knows, so they are pointed out, and kept."""

import re
from collections import Counter
from collections.abc import Sequence

from ..model.fitted import Fit
from ..table.options import Options
from ..table.wording import with_and
from .totals import Columns, totals

MOST_ROWS, MOST_CELLS = 5000, 100_000  # that are looked at; but 100 rows, however wide
LEAST_ROWS = 6  # in fewer, any sign but a name may be chance
MOST_POINTED_OUT = 3
MANY_ALIKE = 3  # so many columns with one sign are the kind of thing that this table measures
FEW = 10  # different values
ID = r"(?<![^\W\d_])(?i:id)(?![^\W\d_])|(?<=[a-z])I[dD](?![a-z])|^(id|ID)(?=[A-Z][a-z])"
CLASS_WORDS = {"class", "type", "kind", "group", "category", "cluster", "label", "target", "code"}

Reasons = dict[int, str]  # for each column that shows a sign


class EvenSample:
    """Rows at equal steps through a table of n rows and p columns, which comes a part at a time."""

    def __init__(self, n: int, p: int) -> None:
        self.step, self.seen = n // min(MOST_ROWS, max(100, MOST_CELLS // p)) + 1, 0
        self.columns: list[list[float]] = [[] for _ in range(p)]

    def add(self, columns: Columns) -> None:
        for kept, column in zip(self.columns, columns):
            kept.extend(column[-self.seen % self.step :: self.step])
        self.seen += len(columns[0])


def misfit_note(names: Sequence[str], sample: EvenSample, fit: Fit, options: Options) -> str:
    """A few columns at most, those with the strongest signs, and the option to leave them out."""
    reasons: Reasons = {}
    for sign in signs(names, sample.columns, fit):
        if len(sign) <= MOST_POINTED_OUT:
            reasons |= {j: reason for j, reason in sign.items() if j not in reasons}
    shown = sorted(list(reasons)[:MOST_POINTED_OUT])
    if not 0 < len(shown) < len(names):
        return ""
    found = ", ".join(f"{names[j]} ({reasons[j]})" for j in shown)
    option = options.say("exclude", *(names[j] for j in shown))
    if len(shown) == 1:
        return f"{found} went in, but looks unlike a measurement. To leave it out, pass {option}"
    return f"{found} went in, but look unlike measurements. To leave them out, pass {option}"


def signs(names: Sequence[str], columns: Columns, fit: Fit) -> list[Reasons]:
    """The columns that show each sign, from the strongest sign to the weakest."""
    whole = {j: column for j, column in enumerate(columns) if not any(x % 1 for x in column)}
    named_ids = {j: "named as an ID" for j in whole if re.search(ID, names[j])}
    if len(columns[0]) < LEAST_ROWS:
        return [named_ids]
    sums = {j: f"the sum of {parts_named(parts, names)}" for j, parts in totals(columns, fit)}
    return [named_ids, sums, class_codes(whole, names), identifiers(whole, names)]


def parts_named(parts: Sequence[int], names: Sequence[str]) -> str:
    """
    >>> parts_named([0, 2], "abcde"), parts_named([1, 2, 3, 4], "abcde")
    ('a and c', 'b to e')
    """
    first, *between, last = (names[j] for j in parts)
    if between and parts[-1] - parts[0] == len(parts) - 1:
        return f"{first} to {last}"
    if len(parts) > 4:
        return f"{len(parts)} columns from {first} to {last}"
    return with_and([first, *between, last])


def class_codes(whole: dict[int, Sequence[float]], names: Sequence[str]) -> Reasons:
    """Columns of a few whole values that are named as a class, or that stand first or last."""
    few: dict[int, frozenset[float]] = {}
    for j, column in whole.items():
        if 1 < len(values := frozenset(column)) <= min(FEW, len(column) / 3):
            few[j] = values
    # In a questionnaire, "kind" is rated on the same scale as "calm" and "shy".
    on_one_scale = Counter(few.values())
    found = [j for j in few if is_named_as_a_class(names[j]) and on_one_scale[few[j]] < MANY_ALIKE]
    if len(few) < min(MANY_ALIKE, len(names)):
        found += [j for j in (0, len(names) - 1) if j in few]
    return {j: f"only {len(few[j])} whole values" for j in found}


def is_named_as_a_class(name: str) -> bool:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return any(word.lower() in CLASS_WORDS for word in words)


def identifiers(whole: dict[int, Sequence[float]], names: Sequence[str]) -> Reasons:
    """A first or last column of whole numbers that all differ, and were given out, not measured."""
    distinct = {j: column for j, column in whole.items() if len(set(column)) == len(column)}
    found = [j for j, column in distinct.items() if is_crowded(column)]
    if 0 in distinct and names[0] == "x1":  # the digits tell only if it has no name of its own
        found += [j for j, column in distinct.items() if j not in found and is_serial(column)]
    if len(found) >= min(MANY_ALIKE, len(names)):  # as in a table of ranks
        return {}
    return {j: "a different code in every row" for j in found if j in (0, len(names) - 1)}


def is_crowded(values: Sequence[float]) -> bool:
    """Whether so many measurements, so close together, would hardly all differ."""
    # Of n measurements within a range R, two are equal but for a chance of about exp(−n²/2R).
    return len(values) ** 2 > 10 * (max(values) - min(values))


def is_serial(values: Sequence[float]) -> bool:
    """Whether the numbers all have as many digits, and are in order or are long."""
    low, high = min(values), max(values)
    digits = len(f"{low:.0f}")
    are_equally_long = low >= 0 and digits == len(f"{high:.0f}")
    return are_equally_long and (list(values) == sorted(values) or digits >= 6)

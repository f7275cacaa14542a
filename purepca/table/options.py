"""How to read a table, and how to spell an option for whoever is to type it."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any

from .cells import NUMBERS, kind, value
from .wording import counted, runs

END = sys.maxsize  # the last line of a range such as 40-
MARKS = {"point": ".", "comma": ","}
TAB, TABS, SPACES = "\t", "\t\t", " "  # for the last two, a run of them counts as one
DELIMITERS = {"tab": TAB, r"\t": TAB, "tabs": TABS, "space": SPACES}


class Options:
    """The keywords of `read_table`, checked. With `as_flags`, messages spell them as --flags."""

    def __init__(
        self,
        *,
        columns: str | Iterable[str] | None = None,
        exclude: str | Iterable[str] | None = None,
        transpose: bool = False,
        missing: str | None = None,
        header: bool | str | None = None,
        skip: str | int | Iterable[int | str] | None = None,
        na: str | float | Iterable[str | float] | None = None,
        encoding: str = "utf-8",
        delimiter: str | None = None,
        decimal: str | None = None,
        covariance: bool | None = False,  # None if that is to be asked
        as_flags: bool = False,
    ) -> None:
        self.as_flags, self.covariance = as_flags, covariance
        self.transpose, self.encoding = transpose, encoding
        self.columns, self.exclude = items(columns), items(exclude)
        self.missing = self.one_of("missing", missing, {x: x for x in ("drop", "mean", "error")})
        self.header = self.one_of("header", header, {"yes": True, "no": False})
        self.decimal = self.one_of("decimal", decimal, MARKS)
        self.delimiter = DELIMITERS.get(delimiter or "", delimiter)
        if delimiter not in (None, *DELIMITERS) and not re.fullmatch('[^"\r\n]', delimiter or ""):
            rule = "one character, or tab, tabs or space"
            raise ValueError(f"{self.name('delimiter')} must be {rule}, got {delimiter!r}")

        # "none", alone or in a list, means "no other lines or codes", so nothing is asked.
        self.skip = [item for item in items(skip) if item != "none"]
        self.skipped = list(map(self.line_range, self.skip))
        self.no_other_lines = skip is not None and ("none" in items(skip) or not self.skip)
        self.na = [item for item in items(na) if item != "none"]
        self.gap_words = {item.lower() for item in self.na}
        self.codes = {value(item) for item in self.na if kind(item) in NUMBERS}
        self.no_other_codes = na is not None and ("none" in items(na) or not self.na or self.codes)
        self.leave_any_out = any([self.columns, self.exclude, self.skip, self.na, self.header])

    def one_of(self, option: str, given: Any, meanings: dict[str, Any]) -> Any:
        if given is None or given in meanings.values():
            return given
        if given not in list(meanings):
            raise ValueError(f"{self.name(option)} must be {' or '.join(meanings)}, got {given!r}")
        return meanings[given]

    def line_range(self, text: str) -> tuple[int, int]:
        if match := re.fullmatch(r"([1-9]\d*)(-(\d*))?", text):
            first, last = int(match[1]), int(match[3] or (END if match[2] else match[1]))
            if first <= last:
                return first, last
        rule = "line numbers from 1, such as 2,5-7,40-, or none"
        raise ValueError(f"{self.name('skip')} must be {rule}, got {text!r}")

    def is_gap(self, cell: str) -> bool:
        """Whether `na` names this cell, in any spelling: ND is nd, and -999 is -999.00 too."""
        is_code = bool(self.codes) and value(cell) in self.codes
        return is_code or cell.strip().lower() in self.gap_words

    def with_gaps(self, cells: Sequence[str], gap: str = "") -> Sequence[str]:
        """The cells, with `gap` in place of those that `na` names."""
        gaps = set(filter(self.is_gap, set(cells))) if self.na else ()
        return [gap if cell in gaps else cell for cell in cells] if gaps else cells

    def as_gaps(self, *words: str) -> str:
        """The option that names these words. In lower case, "none" would mean no word at all."""
        return self.say("na", *("None" if word == "none" else word for word in words))

    def name(self, option: str) -> str:
        return f"--{option}" if self.as_flags else f"{option}="

    def say(self, option: str, *values: str) -> str:
        """The option as it would be typed.

        >>> print(Options(skip=2).say("skip", "9-"), Options(as_flags=True).say("na", "-9", "n d"))
        skip='2,9-' --na="-9,n d"
        """
        text = self.with_earlier(option, values)
        if not self.as_flags:
            return f"{option}={text!r}"
        return f"--{option}{'=' if text.startswith('-') else ' '}{for_any_shell(text)}"

    def say_with_effect(self, option: str, values: Sequence[str], effect: str) -> str:
        return f"{self.say(option, *values)} ({effect})"

    def with_earlier(self, option: str, values: Sequence[str]) -> str:
        """The values as one text, after any of a list that were given already."""
        if option not in ("skip", "na", "exclude", "columns"):
            return values[0]
        return ",".join(f"'{x}'" if "," in x else x for x in [*getattr(self, option), *values])


# Says how many lines of numbers are among the given lines, and how many are not.
Count = Callable[[Container[int]], tuple[int, int]]


def count_among(lines: Container[int], numbered: Iterable[int]) -> tuple[int, int]:
    among = Counter(line in lines for line in numbered)
    return among[True], among[False]


class Places:
    """How a message names the rows of a table, and the options for them. Here they are lines."""

    def __init__(self, options: Options, count: Count) -> None:
        self.options, self.count = options, count

    def name(self, line: int) -> str:
        return f"line {line}"

    def leaves_out(self, after: int, before: int | None) -> bool:
        """Whether an option leaves out any row between these two."""
        return any(b > after and (not before or a < before) for a, b in self.options.skipped)

    def leaving_out(self, lines: Sequence[int], and_below: bool = False) -> str:
        """The option that leaves out these rows, and what that would cost."""
        values = [f"{lines[0]}-"] if and_below else runs(lines)
        return self.options.say_with_effect("skip", values, self.effect(lines, and_below, "line"))

    def effect(self, lines: Sequence[int], and_below: bool, noun: str) -> str:
        lost, kept = self.count(range(lines[0], END) if and_below else set(lines))
        return f"drops {counted(lost, noun)} of numbers and keeps {kept:,}"

    def ask_if_names(self, line: int, reason: str) -> bool:
        raise ValueError(
            f"line {line} could be column names or data, since it has {reason}: "
            f"pass {self.options.say('header', 'yes')} or {self.options.say('header', 'no')}"
        )


def for_any_shell(text: str) -> str:
    """Double quotes suit sh, PowerShell and cmd.exe, unless sh would expand what they hold."""
    if re.search(r'["`!\\]|\$[^\s)]', text):
        import shlex  # seldom needed

        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:-]+", text) else f'"{text}"'


def items(given: Any) -> list[str]:
    """A list as it is, or the parts of a text. A part with a comma is in quotes, of either kind.

    >>> items("a,'b, c',it's"), items('"b, c",d')
    (['a', 'b, c', "it's"], ['b, c', 'd'])
    """
    if isinstance(given, str):
        given = re.sub(r"(?<![^,]) *'((?:[^',]|'(?!,))*,[^\"]*?)'(?![^,])", r'"\1"', given)
        given = next(csv.reader([given.replace("\n", " ")], skipinitialspace=True), [])
    elif not isinstance(given, Iterable):
        given = [] if given is None else [given]
    return list(dict.fromkeys(text for item in given if (text := str(item).strip())))

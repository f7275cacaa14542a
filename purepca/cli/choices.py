"""What the options of `fit` make of a table, and the questions that they may raise."""

from __future__ import annotations

from argparse import Namespace
from math import isnan
from typing import NamedTuple

from ..linalg.matrix import Matrix
from ..table.columns import Column
from ..table.options import items
from ..table.reader import Reader
from ..table.square import looks_like_a_covariance, square_part
from ..table.strays import require_numbers, require_numeric

NEED_ROWS = ("scores", "save", "whiten", "distances", "supplementary", "color", "label")
MOST_CLASSES = 30


class Roles(NamedTuple):
    label: Column | None
    color: Column | None
    supplementary: list[Column]


def require_compatible(options: Namespace) -> None:
    for name in NEED_ROWS if options.covariance else ():
        if getattr(options, name):
            raise ValueError(f"--{name} needs samples, and with --covariance the table has none")
    for name in "color", "axes":
        if getattr(options, name) and not options.report:
            raise ValueError(f"--{name} is for the plots of a report, so it needs --report")


def roles_of_columns(reader: Reader, options: Namespace) -> Roles:
    """Settle the columns, the doubts and the gaps of a table of samples."""
    sheet = reader.sheet
    [label] = sheet.find([options.label], "--label")[:1] if options.label else [None]
    [color] = sheet.find([options.color], "--color")[:1] if options.color else [None]
    supplementary = sheet.find(items(",".join(options.supplementary or ())), "--supplementary")
    aside = dict.fromkeys(supplementary, "supplementary")
    reader.settle(
        aside={label: "the label", **aside} if label else aside,
        needs_labels=bool(options.scores or supplementary or color),
    )
    require_numeric(sheet, supplementary, "supplementary")
    require_numbers(sheet, supplementary)
    if options.covariance is None and looks_like_a_covariance(reader):
        raise ValueError(
            "the table is square and symmetric, with the same names on both sides: pass "
            "--covariance if it is a covariance or correlation matrix, or --no-covariance if its "
            "rows are samples"
        )
    reader.ask(also=supplementary)
    if color in sheet.used and not options.columns and is_class_code(reader, color):
        raise ValueError(
            f"{color.name!r} looks like a class code. Inside the PCA it would itself part the "
            f"colors: pass {reader.options.say('exclude', color.name)}, or name it in --columns "
            "to keep it in"
        )
    reader.settle_missing()
    return Roles(label or sheet.row_names(), color, supplementary)


def is_class_code(reader: Reader, column: Column) -> bool:
    codes: set[float] = set()
    for _, values in reader.sheet.known([column]):
        codes.update(values)
        if len(codes) > MOST_CLASSES:
            return False
    return len(codes) < reader.n_rows and not any(code % 1 for code in codes)


def covariance_matrix(reader: Reader) -> Matrix[float]:
    reader.settle()
    columns, names = square_part(reader), reader.names
    if len(columns[0]) != len(columns):
        raise ValueError(
            f"a covariance matrix must be square, got {len(columns[0])} x {len(columns)}"
        )
    for name, column in zip(names, columns):
        if any(map(isnan, column)):
            raise ValueError(
                f"a covariance matrix must have both its halves, got a gap in {name!r}"
            )
    return Matrix.from_columns(columns)

"""A reader's data as exact fractions, within the size that a lesson can hold."""

from __future__ import annotations

import re
import reprlib
from collections.abc import Mapping, Sized
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import gcd, lcm
from numbers import Rational
from typing import Any

from ..linalg.cells import cell_place, is_real, shortest_text
from ..linalg.forms import Names, are_positions, columns_of, is_ordered
from ..linalg.matrix import Matrix

MAX_ROWS = 1000
MAX_COLUMNS = 10
MAX_EXPONENT = 120  # so that variances, being squares, still fit a float
MAX_DIGITS = 60  # of the table's entries, when all are written as multiples of one unit

USE_FIT = "use `purepca fit` or PCA().fit instead"
NUMBER = re.compile(r"[+-]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?(\d+))?)")


def require_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"a lesson takes at most {MAX_ROWS} rows, got more: {USE_FIT}")
    if columns > MAX_COLUMNS:
        raise ValueError(f"a lesson takes at most {MAX_COLUMNS} columns, got {columns}: {USE_FIT}")


def exact_table(table: Any) -> tuple[Matrix[Fraction], Names]:
    """Rows of numbers, or of text such as "1/3", or all in one string: "1 2; 3 4".

    >>> print(exact_table("0.1 1/3; 2 -1e2")[0])
    [1/10   1/3]
    [   2  -100]
    """
    if isinstance(table, str):
        table = [typed_row(row) for row in re.split("[;\n]", table) if row.strip()]
    if isinstance(table, Sized):
        require_size(0 if isinstance(table, Mapping) else len(table), 0)
    elif is_ordered(table):
        table = list(islice(table, MAX_ROWS + 1))
    columns, names = columns_of(table)
    require_size(len(columns[0]), len(columns))
    X = Matrix(
        [exact_number(x, cell_place(i, j, names)) for j, x in enumerate(row)]
        for i, row in enumerate(zip(*columns))
    )
    cells = [x for row in X for x in row]
    largest, top, bottom = max(map(abs, cells)), gcd(*(x.numerator for x in cells)), 1
    for x in cells:
        bottom = lcm(bottom, x.denominator)
        if largest * bottom > top * 10**MAX_DIGITS:
            raise ValueError(
                f"a lesson's numbers may have {MAX_DIGITS} digits over a common denominator, "
                f"got more: {USE_FIT}"
            )
    return X, None if names and are_positions(names) else names


def typed_row(text: str) -> list[str]:
    if re.search(r"\d,\d", text) and re.search(r"\d\s+[^,\s]", text):
        raise ValueError(
            f"numbers are parted by spaces or by commas, got both in {text.strip()!r}: "
            "write decimals with a point"
        )
    return re.split(r"\s*,\s*|\s+", text.strip())


def exact_number(x: object, place: str) -> Fraction:
    if isinstance(x, Rational) and is_real(type(x)):
        value = Fraction(int(x.numerator), int(x.denominator))
    else:
        # The float 0.1 is not a tenth, but its repr is what the reader typed.
        text = str(x) if isinstance(x, (str, Decimal)) else shortest_text(x, place)
        text = text.strip().replace("−", "-")
        match = NUMBER.fullmatch(text) if len(text) <= 2 * MAX_EXPONENT else None
        if not match:
            raise ValueError(
                f"every cell must be a number such as 2, 0.1 or 1/3, got {reprlib.repr(x)} {place}"
            )
        if int(match[1] or 0) > 4 * MAX_EXPONENT:  # writing it out is what would take forever
            raise out_of_range(text, place)
        value = Fraction(text)
    if value and not Fraction(1, 10**MAX_EXPONENT) <= abs(value) <= 10**MAX_EXPONENT:
        raise out_of_range("one beyond that" if isinstance(x, Rational) else str(x), place)
    return value


def out_of_range(found: str, place: str) -> ValueError:
    return ValueError(
        f"a lesson takes numbers from 1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT} in size, "
        f"got {found} {place}: rescale the data, or {USE_FIT}"
    )

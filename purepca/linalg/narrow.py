"""A tall, narrow matrix times a vector, with no step of Python for each row.

When rows are short, calling a function on each costs more than its arithmetic. But A w is also
w₁ times the first column, plus w₂ times the second, and so on, and `map` can run down the columns
by itself. The same products are added in the same order, so not a digit changes.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import mul

from .cells import N
from .sums import sum_of_products, sumprod

LEAST_ROWS, MOST_COLUMNS = 200, 20


def is_narrow(rows: int, columns: int) -> bool:
    return rows >= LEAST_ROWS and columns <= MOST_COLUMNS


def narrow_times(columns: Sequence[Sequence[N]], w: Sequence[N]) -> Iterable[N]:
    """A w, from the columns of A.

    >>> list(narrow_times([[1, 2, 3], [10, 20, 30]], [2, 1]))
    [12, 24, 36]
    """
    if sumprod is not sum_of_products:  # from Python 3.12 it is built in, and needs no step either
        return map(sumprod, zip(*columns), repeat(tuple(w)))
    multiples = [map(mul, column, repeat(weight)) for column, weight in zip(columns, w)]
    return map(sum, zip(*multiples))  # type: ignore[arg-type]

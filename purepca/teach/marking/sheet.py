"""The records that marking works with: a sheet of steps, and how a student goes about them."""

from collections.abc import Callable
from itertools import chain
from math import floor, log10, trunc
from typing import Any, NamedTuple

from ..lesson.derivation import Derivation

FLOAT_ERROR = 1e-12  # relative: ours, and that of a program whose output is pasted in

Row = tuple[float, ...]
Table = tuple[Row, ...]
Value = float | Row | Table


class Sheet(NamedTuple):
    """The steps that later ones are worked from. An empty field is not on this sheet.

    Each field has the name of the function in formulas.py that works it out.
    """

    data: Table = ()
    divisor: int = 0
    mean: Row = ()
    centered: Table = ()
    scale: Row = ()
    Z: Table = ()
    covariance: Table = ()
    polynomial: Row = ()
    eigenvalues: Row = ()
    eigenvectors: Table = ()
    lengths: Row = ()
    components: Table = ()
    variances: Row = ()
    total: float = 0
    shares: Row = ()
    spreads: Row = ()
    other_axes: Table = ()
    scores: Table = ()
    origin: Row = ()
    reconstruction: Table = ()
    squared_errors: Table = ()


class Rounding(NamedTuple):
    decimals: int
    cuts_off: bool

    def of(self, table: Table) -> Table:
        """A table of small numbers gets more decimals: nobody goes on from 0.1 for 0.14.

        >>> Rounding(2, cuts_off=True).of(((1.296, 0.29),)), Rounding(1, False).of(((0.144,),))
        (((1.29, 0.29),), ((0.14,),))
        """
        per = 10.0 ** max(self.decimals, 1 - floor(log10(2 * largest_in(table) or 1)))
        to_whole: Callable[[float], int] = trunc if self.cuts_off else round
        nudged = per * (1 + 1e-14)  # as a float, 0.29 is 0.28999…, which must not become 0.28
        return tuple([tuple([to_whole(x * nudged) / per for x in row]) for row in table])


def largest_in(table: Table) -> float:
    return max(map(abs, chain.from_iterable(table)), default=0)


class Approach(NamedTuple):
    """The exercise, and the choices that a student is free to make in working it."""

    exact: Derivation
    k: int = 1
    by_hand: bool = False  # and not with a calculator that finds eigenvectors
    free: int = 0  # by hand, the entry of an eigenvector that is set to 1
    products: Rounding | None = None  # if each product in a sum is rounded before it is added
    as_standard_scaler: bool = False  # standardizing divides by n, and the covariance by n − 1


StepFunction = Callable[[Approach, Sheet], Value]


def field_of(sheet: Sheet, step: StepFunction) -> Value:
    """A step that no other is worked from has no field, and so is on no sheet."""
    return getattr(sheet, step.__name__, ())


def with_field(sheet: Sheet, step: StepFunction, value: Value) -> Sheet:
    if step.__name__ not in Sheet._fields:
        return sheet
    return sheet._replace(**{step.__name__: value})  # type: ignore[arg-type]


def as_table(value: Any) -> Table:
    """A table as it is, and a row as a table of one row."""
    return (value,) if is_row(value) else tuple(value)


def shaped_like(value: Value, table: Table) -> Value:
    """The way back from `as_table(value)`."""
    return table[0] if is_row(value) else table


def is_row(value: Any) -> bool:
    return bool(value) and not isinstance(value[0], tuple)

"""Vectors: their inner product, their length, and arithmetic entry by entry.

A name that begins with `as_` or `require_` is a check, and you can read past it.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from importlib import import_module
from itertools import compress
from math import hypot
from operator import add, mul, sub, truediv
from typing import Any, NoReturn, SupportsIndex, TypeVar, overload

from .checks import as_entries, is_sequence, require_finite

N = TypeVar("N", float, Fraction)  # a vector or a matrix holds one kind of number or the other


def dot(u: Sequence[N], v: Sequence[N]) -> N:
    """u·v = u₁v₁ + u₂v₂ + …

    If v has length 1, this is how far u reaches along v. It is 0 if they are perpendicular.

    >>> dot([3, 4], [0, 1]), dot([3, 4], [-4, 3])
    (4, 0)
    """
    return sum(map(mul, u, v))  # `map` multiplies u₁ by v₁, u₂ by v₂, and so on


def length(v: Sequence[float]) -> float:
    """√(v·v), by Pythagoras.

    >>> length([3, 4])
    5.0
    """
    return hypot(*v)


class Vector(tuple[N, ...]):
    """A tuple of numbers. +, -, * and / go entry by entry, and @ is the inner product.

    >>> v = Vector([3.0, 4.0])
    >>> v + (1, 2), v * 10, v @ v
    ((4.0, 6.0), (30.0, 40.0), 25.0)
    """

    def __add__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(add, other)

    def __sub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(sub, other)

    def __mul__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(mul, other)

    def __truediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(truediv, other)

    def __neg__(self) -> Vector[N]:
        return self * -1

    def __matmul__(self, other: Any) -> Any:
        if is_matrix_or_array(other) or not is_sequence(other):
            return NotImplemented  # v @ A is left to A
        return dot(self, as_entries(other, like=self))

    def _entrywise(self, operation: Callable[[N, N], N], other: Any) -> Vector[N]:
        """For `add`, this is (u₁ + v₁, u₂ + v₂, …). A single number meets every entry."""
        if is_matrix_or_array(other):
            return NotImplemented  # v + A is left to A
        v = as_entries(other, like=self)
        return as_vector(map(operation, self, v))

    # ----------------------------------------------------------------------------------------------
    # On a first reading, stop here. The rest of this file imitates NumPy, and checks results.
    # ----------------------------------------------------------------------------------------------

    __slots__ = ()

    # Python calls these when the vector stands on the right, as in 1 - v.

    def __rsub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(lambda x, y: y - x, other)

    def __rtruediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(lambda x, y: y / x, other)

    __radd__ = __add__
    __rmul__ = __mul__
    __rmatmul__ = __matmul__

    # An @overload only tells a type checker what comes back. The last definition is what runs.

    @overload
    def __getitem__(self, key: SupportsIndex) -> N: ...
    @overload
    def __getitem__(self, key: slice | list[int] | list[bool]) -> Vector[N]: ...
    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(key) if is_position(key) else Vector(pick(self, key))

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("vectors have no order: compare their entries, or compare tuple(v)")

    __le__ = __gt__ = __ge__ = __lt__

    def tolist(self) -> list[N]:
        return list(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return numpy_array(self.tolist(), dtype, copy)


def as_vector(results: Iterable[Any], what: str = "column {}") -> Vector[Any]:
    """The results of some arithmetic, which may have overflowed or come to -0.0."""
    v = Vector([x + 0 for x in results])  # + 0 turns -0.0 into 0.0
    require_finite(v, what)
    return v


def is_matrix_or_array(operand: object) -> bool:
    return bool(getattr(operand, "ndim", 0))


def is_position(key: object) -> bool:
    """Whether an index picks one item, and not several."""
    if isinstance(key, bool):
        raise TypeError(f"an index must be a position, a slice or a list, got {key}")
    return isinstance(key, int) or not (key is ... or isinstance(key, slice) or is_sequence(key))


def pick(sequence: Sequence[Any], key: Any) -> tuple[Any, ...]:
    """The items that `...`, a slice, a list of positions or a list of booleans selects."""
    items = tuple(sequence)
    if key is ...:
        return items
    if isinstance(key, slice):
        return items[key]
    if isinstance(key, tuple):
        raise IndexError(f"several positions must be given as a list, got {key}")
    keys = list(key)
    if keys and all(type(x).__name__ in ("bool", "bool_") for x in keys):
        if len(keys) != len(items):
            raise IndexError(f"the mask must have {len(items)} entries, got {len(keys)}")
        return tuple(compress(items, keys))
    return tuple(items[i] for i in keys)


def numpy_array(values: Sequence[Any], dtype: Any, copy: bool | None) -> Any:
    """What NumPy and pandas get when they ask for an array, so NumPy is there to import."""
    if copy is False:
        raise ValueError(
            "an array of these numbers is always a copy, got copy=False: leave that out"
        )
    return import_module("numpy").array(values, dtype)


# A tuple's + and * join and repeat, and a type checker is told here that ours differ on purpose.
# mypy: disable-error-code="override, assignment, no-any-return"

"""The inner product, and a tuple whose operators do arithmetic."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from importlib import import_module
from itertools import compress
from operator import mul
from typing import Any, NoReturn, SupportsIndex, TypeVar, overload

from .checks import as_numbers, in_order, is_sequence, require_finite
from .precision import LONG

N = TypeVar("N", float, Fraction)  # a vector or a matrix holds one kind of number or the other

sumprod = getattr(math, "sumprod", None)  # the sum of products, built in from Python 3.12


def dot(u: Sequence[N], v: Sequence[N]) -> N:
    """u·v = u₁v₁ + u₂v₂ + …

    If v has length 1, this is how far u reaches along v. It is 0 if they are perpendicular.

    >>> dot([3, 4], [0, 1]), dot([3, 4], [-4, 3])
    (4, 0)
    """
    return sumprod(u, v) if sumprod else sum(map(mul, u, v))  # type: ignore[no-any-return]


def length(v: Sequence[float]) -> float:
    """√(v·v). `hypot` finds it even where v·v itself would overflow.

    >>> length([3, 4])
    5.0
    """
    return math.hypot(*v)


class Vector(tuple[N, ...]):
    """+, -, * and / go entry by entry, with a number or an equally long sequence. @ is u·v.

    >>> v = Vector([3.0, 4.0])
    >>> v * 10 + (1, 2), v @ v, v[:1] / 2
    ((31.0, 42.0), 25.0, (1.5,))
    """

    __slots__ = ()

    def __add__(self, other: N | int | Sequence[N]) -> Vector[N]:  # type: ignore[override]
        return self._entrywise(other, lambda x, y: x + y)

    def __sub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(other, lambda x, y: x - y)

    def __mul__(self, other: N | int | Sequence[N]) -> Vector[N]:  # type: ignore[override]
        return self._entrywise(other, lambda x, y: x * y)

    def __truediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(other, lambda x, y: x / y)

    def __neg__(self) -> Vector[N]:
        return self * -1

    def __matmul__(self, other: Any) -> Any:
        if not is_sequence(other) or hasattr(other, "ndim"):
            return NotImplemented
        return dot(self, partners(other, self))

    def _entrywise(self, other: Any, operation: Callable[[N, N], N]) -> Vector[N]:
        if getattr(other, "ndim", 0):  # a matrix or an array: Python will ask it instead
            return NotImplemented  # type: ignore[no-any-return]
        results = [operation(x, y) for x, y in zip(self, partners(other, self))]
        require_finite(results, "column {}")
        return Vector(x + 0 for x in results)  # + 0 turns -0.0 into 0.0

    # Python calls these when the vector stands on the right, as in 1 - v.

    def __rsub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(other, lambda x, y: y - x)

    def __rtruediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._entrywise(other, lambda x, y: y / x)

    __radd__ = __add__
    __rmul__ = __mul__  # type: ignore[assignment]
    __rmatmul__ = __matmul__

    # The rest makes it behave as a NumPy array would, or refuse.
    # (An @overload only tells a type checker what comes back. The last definition is what runs.)

    @overload
    def __getitem__(self, key: SupportsIndex) -> N: ...
    @overload
    def __getitem__(self, key: slice | list[int] | list[bool]) -> Vector[N]: ...
    def __getitem__(self, key: Any) -> Any:
        return super().__getitem__(key) if is_position(key) else Vector(pick(tuple(self), key))

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("vectors have no order: compare their entries, or compare tuple(v)")

    __le__ = __gt__ = __ge__ = __lt__

    def tolist(self) -> list[N]:
        return list(self)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        """NumPy and pandas call this to get an array, so NumPy is there to import."""
        return import_module("numpy").array(self.tolist(), dtype)


def partners(other: Any, v: Sequence[N]) -> Sequence[N]:
    """What meets each entry of v in an operation: the entries of `other`, or one number repeated.

    >>> partners([1, 2], (0.5, 0.5)), partners(3, (0.5, 0.5))
    ((1.0, 2.0), (3, 3))
    """
    if type(other) is int and abs(other) < LONG:  # it suits floats and Fractions as it is
        return (other,) * len(v)  # type: ignore[return-value]
    if not (isinstance(other, Vector) and set(map(type, other)) <= {float, Fraction}):
        # It is not one of our own results, so check it.
        cells = tuple(in_order(other)) if is_sequence(other) else (other,) * len(v)
        other = as_numbers(cells, len(cells), Fraction if Fraction in map(type, v) else float)
    if len(other) != len(v):
        raise ValueError(f"the lengths must be equal, got {len(v)} and {len(other)}")
    return other  # type: ignore[no-any-return]


def is_position(key: object) -> bool:
    """Whether an index picks one item, and not several."""
    if isinstance(key, bool):
        raise TypeError(f"an index must be a position, a slice or a list, got {key}")
    return isinstance(key, int) or not (key is ... or isinstance(key, slice) or is_sequence(key))


def pick(items: tuple[Any, ...], key: Any) -> tuple[Any, ...]:
    """The items that `...`, a slice, a list of positions or a list of booleans selects."""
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

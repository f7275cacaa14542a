"""A tuple whose operators do arithmetic, where a plain tuple's would join or repeat it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import add, mul, sub, truediv
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, overload

from .cells import N, checked_columns
from .checks import has_overflowed, require_finite
from .forms import as_list, is_ordered
from .sums import sumprod

if TYPE_CHECKING:
    from .matrix import Matrix

Operation = Callable[[Any, Any], Any]


class Vector(tuple[N, ...]):
    """+, -, * and / go entry by entry, with a number or an equally long sequence. @ is u·v.

    >>> v = Vector([3.0, 4.0])
    >>> v * 10 + (1, 2), v @ v, v[:1] / 2
    ((31.0, 42.0), 25.0, (1.5,))
    """

    __slots__ = ()

    def __add__(self, other: N | int | Sequence[N]) -> Vector[N]:  # type: ignore[override]
        return self._with(other, add)

    def __sub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._with(other, sub)

    def __mul__(self, other: N | int | Sequence[N]) -> Vector[N]:  # type: ignore[override]
        return self._with(other, mul)

    def __truediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._with(other, truediv)

    def __rsub__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._with(other, lambda x, y: y - x)

    def __rtruediv__(self, other: N | int | Sequence[N]) -> Vector[N]:
        return self._with(other, lambda x, y: y / x)

    __radd__ = __add__
    __rmul__ = __mul__  # type: ignore[assignment]

    def __neg__(self) -> Vector[N]:
        return self * -1

    @overload
    def __matmul__(self, other: Matrix[N]) -> Vector[N]: ...
    @overload
    def __matmul__(self, other: Sequence[N]) -> N: ...
    def __matmul__(self, other: Any) -> Any:
        if not is_ordered(other) or hasattr(other, "ndim"):
            return NotImplemented
        return sumprod(self, entries(other, self))

    __rmatmul__ = __matmul__

    def _with(self, other: Any, operation: Operation) -> Vector[N]:
        if getattr(other, "ndim", 0):  # a matrix or an array knows how to meet a vector
            return NotImplemented  # type: ignore[no-any-return]
        result = entrywise(operation, self, entries(other, self))
        if has_overflowed([result]):
            require_finite(result, "column {}")
        return result

    @overload
    def __getitem__(self, key: SupportsIndex) -> N: ...
    @overload
    def __getitem__(self, key: slice | list[int] | list[bool]) -> Vector[N]: ...
    def __getitem__(self, key: Any) -> Any:
        return tuple.__getitem__(self, key) if is_single(key) else Vector(pick(tuple(self), key))

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError("vectors have no order: compare their entries, or compare tuple(v)")

    __le__ = __gt__ = __ge__ = __lt__

    def tolist(self) -> list[N]:
        return list(self)


def entries(other: Any, like: Sequence[N]) -> Sequence[N]:
    """A number or a sequence, as one number for each entry of `like`. Beside Fractions, exact."""
    if type(other) is Vector and len(other) == len(like) and set(map(type, other)) == {float}:
        return other
    given = as_list(other) if is_ordered(other) else [other]
    if is_ordered(other) and len(given) != len(like):
        raise ValueError(f"the lengths must be equal, got {len(like)} and {len(given)}")
    if not like:
        return ()
    [(found, _)] = checked_columns(
        [given], kind=Fraction if isinstance(like[0], Fraction) else float
    )
    return found if len(found) == len(like) else [found[0]] * len(like)


def entrywise(operation: Operation, u: Iterable[N], v: Iterable[N]) -> Vector[N]:
    result = Vector(map(operation, u, v))
    return result if all(result) else Vector([x + 0 for x in result])  # + 0 turns -0.0 into 0.0


def is_single(key: object) -> bool:
    if isinstance(key, bool):
        raise TypeError(f"an index must be a position, a slice or a list, got {key}")
    return not (key is ... or isinstance(key, slice) or is_ordered(key))


def pick(items: tuple[Any, ...], key: Any) -> tuple[Any, ...]:
    """The items that a slice, `...`, a list of positions or a mask selects."""
    if key is ... or isinstance(key, slice):
        return items if key is ... else items[key]
    if isinstance(key, tuple):
        raise IndexError(f"several positions must be given as a list, got {key}")
    keys = as_list(key)
    if keys and all(type(x).__name__ in ("bool", "bool_") for x in keys):
        if len(keys) != len(items):
            raise IndexError(f"the mask must have {len(items)} entries, got {len(keys)}")
        return tuple(compress(items, keys))
    return tuple(items[i] for i in keys)

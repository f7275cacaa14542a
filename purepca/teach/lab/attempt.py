"""A step of the lab, and one try of a learner's function for it on one example."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from ...linalg.matrix import Matrix
from .results import Convert, Inputs, as_lists, as_table, gap, gap_up_to_signs, is_ordinary
from .slips import Slip

type Function = Callable[..., Any]
type Parts = tuple[Matrix[float], ...]  # a result: one table, or eigenvalues and eigenvectors


class Mistake(NamedTuple):
    slip: Slip
    shows_in: Callable[[Attempt], bool]  # whether this wrong result is one that it would give


@dataclass(frozen=True)
class Step:
    name: str
    parameters: Mapping[str, str]  # each name, with its letter in the formulas
    returns: str  # this follows "It should return"
    examples: Sequence[tuple[Any, ...]]  # of the arguments, the smallest first
    formulas: Mapping[str, Callable[..., Parts]]  # the right ones, by the words for that choice
    mistakes: Sequence[Mistake]  # the likeliest first
    hint: str  # for a wrong result that none of those would give
    on_error: str  # for an exception, or for numbers that are not finite

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


@dataclass(frozen=True)
class Attempt:
    arguments: tuple[Any, ...]
    right: Parts = ()
    returned: Any = None  # in plain lists
    changed: Sequence[Any] = ()  # the arguments that are no longer as they were
    error: BaseException | None = None

    @cached_property
    def came(self) -> Parts:
        """The result as tables. It is empty if that is not what was returned."""
        return as_parts(self.returned, [A.shape for A in self.right])

    @property
    def has_numbers(self) -> bool:
        return bool(self.came) and all(map(is_ordinary, self.came))

    @property
    def gap(self) -> float:
        """How far the result is from the right one. It is infinite if that cannot be measured."""
        if self.changed or not self.came:
            return inf
        if len(self.came) == 1:
            return gap(self.came[0], self.right[0])
        values, vectors = self.came
        right_values, right_vectors = self.right
        return max(gap(values, right_values), gap_up_to_signs(vectors, right_vectors))


def attempt(function: Function, arguments: tuple[Any, ...], convert: Convert) -> Attempt:
    inputs = Inputs(convert)
    copies = [inputs.copy_of(argument) for argument in arguments]
    try:
        returned = as_lists(function(*copies))
    except (Exception, SystemExit) as error:
        return Attempt(arguments, error=error)
    return Attempt(arguments, returned=returned, changed=inputs.changed())


def as_parts(returned: Any, shapes: Sequence[tuple[int, int]]) -> Parts:
    """A table for each shape that is expected, or none. A vector may be a row or a column."""
    values = [returned] if len(shapes) == 1 else returned
    if not isinstance(values, (list, tuple)) or len(values) != len(shapes):
        return ()
    parts = []
    for value, shape in zip(values, shapes):
        A = as_table(value)
        if A is None:
            return ()
        parts.append(A.T if 1 in shape and A.T.shape == shape else A)
    return tuple(parts)

"""What the parts of a lesson share: lines of arithmetic, written out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..document import Block, Equation, Formula, Parens, Prose
from ..notation import MOST_ROWS, elided, equals, factor, in_decimals, is_plain, spelled, summand

Blocks = Iterator[Block]


class Why(Prose):
    """The reason for a step. A compact solution leaves it out."""


def line(name: str, *pieces: Sequence[Formula]) -> Equation:
    return Equation([(name,), *(piece for group in pieces for piece in group)])


def stated(relation: str, terms: Sequence[Formula]) -> list[Formula]:
    return [(f"{relation} ", *terms[0]), *terms[1:]]


def arithmetic(
    terms: Sequence[Sequence[Any]], result: Any, decimals: bool, over: int = 1
) -> list[Formula]:
    """The pieces "= (2·3 + (−1)²) ÷ 2 = 7/2 = 3.5". A term is the numbers to multiply."""
    shown = elided(terms, MOST_ROWS)
    relation, forms = spelled([x for term in shown for x in term or ()], decimals)
    each = iter(forms)
    pieces: list[Formula] = []
    for term in shown:
        factors = [next(each) for _ in term or ()]
        is_square = term is not None and len(term) == 2 and term[0] is term[1]
        written = squared(factors[0]) if is_square else product(factors)
        pieces.append(("+ ", *written) if pieces else written)
    if over != 1:
        pieces[0] = ("(", *pieces[0])
        pieces[-1] = (*pieces[-1], f") ÷ {over}")
    return [*stated(relation, pieces), *outcome(relation, result, decimals)]


def product(factors: Sequence[Formula]) -> Formula:
    if len(factors) < 2:
        return summand(factors[0]) if factors else ("⋯",)
    return tuple(part for form in factors for part in ("·", *factor(form)))[1:]


def squared(form: Formula) -> Formula:
    is_bare = is_plain(form) and factor(form) == form
    return ("".join(map(str, form)) + "²",) if is_bare else (Parens(form, 2),)


def outcome(relation: str, x: Any, decimals: bool) -> list[Formula]:
    """What follows a line of arithmetic. After rounded numbers, even an exact result gets ≈."""
    return equals(x, decimals) if relation == "=" else [("≈ ", *in_decimals([x])[1][0])]

"""Numbers and arithmetic as a textbook writes them: exact after =, and rounded after ≈."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from math import lcm
from typing import Any

from ...render.document import Block, Equation, Formula, Grid, Over, Parens, Prose, Root, sup
from ...render.text import inline
from .algebra import Entries
from .bigfloat import BigFloat
from .surd import Number, approximate, terms_of

Cells = Sequence[Sequence[Formula]]

DIGITS_ALONE = 24  # the most digits in an exact number that stands alone,
DIGITS_IN_GRID = 10  # and in a fraction among others
DIGITS_IN_TWO_COLUMNS = DIGITS_IF_WHOLE = 16
DIGITS_BESIDE_DECIMALS = 5
GRID_WIDTH = 70
MOST_ROWS, MOST_COLUMNS = 10, 6


def rounded(x: Number | float) -> str:
    """To four significant digits, or to the last whole one.

    >>> rounded(Fraction(-2, 3)), rounded(1234567.8), rounded(1.5e-7)
    ('−0.6667', '1234568', '1.500e−7')
    """
    near = approximate(x)
    if not near:
        return "0"
    short = Context(prec=4).divide(near.numerator, near.denominator)
    size = short.adjusted()
    if 3 < size < 10:
        return str(round(near)).replace("-", "−")
    text = f"{short:.{3 - size}f}" if -5 < size < 4 else f"{short:.3e}".replace("+", "")
    return text.replace("-", "−")


def exact(x: Number, most: int = DIGITS_ALONE) -> Formula | None:
    """x as a textbook writes it, or None if it is rounded or has more than `most` digits."""
    if isinstance(x, BigFloat):
        return None
    terms = terms_of(x)
    bottom = lcm(*(c.denominator for c in terms.values()))
    if max(bottom, *terms, *(abs(c) * bottom for c in terms.values())) > 10**DIGITS_ALONE:
        return None
    (d, c), *rest = terms.items()
    sign: Formula = ("−",) if c < 0 and not rest else ()
    if not rest and d % bottom == 0 and d < bottom**2:  # 3/√2, rather than 3√2/2
        formula: Formula = (*sign, Over((str(abs(c) * d),), (Root((str(d),)),)))
    else:
        top = signed_sum([(c * bottom * (-1 if sign else 1), d) for d, c in terms.items()])
        formula = (*sign, Over(top, (str(bottom),))) if bottom > 1 else (*sign, *top)
    if isinstance(x, Fraction) and bottom == 1:
        most = max(most, DIGITS_IF_WHOLE)
    return formula if sum(map(str.isdigit, inline(formula))) <= most else None


def signed_sum(terms: Sequence[tuple[Fraction, int]]) -> Formula:
    """c₁√d₁ + c₂√d₂ + …, for terms (c, d). A factor of 1 and a √1 are not written."""
    formula: Formula = ()
    for c, d in terms:
        plus, minus = (" + ", " − ") if formula else ("", "−")
        size = str(abs(c)) if d == 1 or abs(c) != 1 else ""
        if factor := (minus if c < 0 else plus) + size:
            formula += (factor,)
        if d > 1:
            formula += (Root((str(d),)),)
    return formula


def decimal(x: Number, most: int = 16) -> Formula | None:
    """x as a decimal, if it has one of at most this many digits that is exact."""
    if not isinstance(x, Fraction):
        return None
    context = Context(prec=most)
    value: Decimal = context.divide(x.numerator, x.denominator)
    text = f"{value:f}".replace("-", "−")
    return None if context.flags[Inexact] or len(text) > 18 else (text,)


def spelled(
    values: Sequence[Number], decimals: bool = False, digits: int = DIGITS_IN_GRID
) -> tuple[str, list[Formula]]:
    """The relation, = or ≈, and the values: all exact if all are readable so, else all rounded.

    With `decimals`, exact decimals are preferred: beside 5.1, 1499/1500 is more puzzle than help.
    """
    forms = [decimal(x, 8) for x in values] if decimals else [None]
    if None in forms:
        forms = [exact(x, DIGITS_BESIDE_DECIMALS if decimals else digits) for x in values]
    return in_decimals(values) if None in forms else ("=", list(filter(None, forms)))


def in_decimals(values: Sequence[Number]) -> tuple[str, list[Formula]]:
    forms = [decimal(x, 4) for x in values]
    return "≈" if None in forms else "=", [form or (rounded(x),) for x, form in zip(values, forms)]


def equals(x: Number, decimals: bool = False) -> list[Formula]:
    """The pieces "= 2", or "= 2/3" and "≈ 0.6667", or "≈ 4.228"."""
    form = (decimals and decimal(x, 8)) or exact(x, DIGITS_IN_GRID if decimals else DIGITS_ALONE)
    relation, [short] = in_decimals([x])
    if form and is_plain(form):
        return [("= ", *form)]
    return [*([("= ", *form)] if form else []), (f"{relation} ", *short)]


def is_plain(form: Formula) -> bool:
    """Whether it is a whole number or a decimal, with no fraction and no root."""
    return all(isinstance(part, str) for part in form)


def said(x: Number, decimals: bool = False) -> str:
    """`equals`, for use in a sentence."""
    return " ".join(map(inline, equals(x, decimals)))


def elided[Item](items: Sequence[Item], most: int) -> list[Item | None]:
    """The items, or the first few and the last, with None for those left out."""
    return list(items) if len(items) <= most else [*items[:4], None, items[-1]]


def grids(rows: Entries, decimals: bool, most: int) -> list[tuple[str, Cells]]:
    """The relation and the entries to show of a matrix; and again in decimals, if they differ."""
    shown = [
        elided(row, most) if row else None for row in elided(list(map(tuple, rows)), MOST_ROWS)
    ]
    values = [x for row in shown for x in row or () if x is not None]
    width = len(shown[0] or ())

    def laid_out(relation: str, forms: list[Formula]) -> tuple[str, Cells]:
        each = iter(forms)
        dots = [("⋱" if x is None else "⋮",) for x in shown[0] or ()]
        return relation, [
            [("⋯",) if x is None else next(each) for x in row] if row else dots for row in shown
        ]

    digits = DIGITS_IN_TWO_COLUMNS if width <= 2 else DIGITS_IN_GRID
    relation, forms = spelled(values, decimals, digits)
    first, second = laid_out(relation, forms), laid_out(*in_decimals(values))
    if sum(max(len(inline(cell)) + 2 for cell in column) for column in zip(*first[1])) > GRID_WIDTH:
        return [second]
    return [first] if all(map(is_plain, forms)) else [first, second]


def matrix(rows: Entries, decimals: bool = False, most: int = MOST_COLUMNS) -> list[Formula]:
    return [(f"{relation} ", Grid(shown)) for relation, shown in grids(rows, decimals, most)]


def vector(v: Sequence[Number], decimals: bool = False, most: int = MOST_COLUMNS) -> list[Formula]:
    return [
        (f"{relation} ", Parens(tuple(part for cell in shown for part in (", ", *cell))[1:]))
        for relation, [shown] in grids([v], decimals, most)
    ]


def factor(formula: Formula) -> Formula:
    """The formula, in parentheses unless it is a bare positive number or root."""
    return formula if inline(formula).lstrip("√").replace(".", "").isdigit() else (Parens(formula),)


def summand(formula: Formula) -> Formula:
    """The formula, in parentheses if it is negative or a sum."""
    is_sum = " " in inline(formula) and not isinstance(formula[-1], Over)
    return (Parens(formula),) if is_sum or inline(formula).startswith("−") else formula


def combination(
    coefficients: Sequence[Any], symbols: Sequence[str], decimals: bool = False
) -> tuple[str, list[Formula]]:
    """The relation, and the terms of a sum such as 2x − y.

    >>> relation, terms = combination([Fraction(2), Fraction(0), Fraction(-1)], "xyz")
    >>> relation, inline(sum_of(terms))
    ('=', '2x − z')
    """
    relation, sizes = spelled([abs(c) for c in coefficients], decimals, DIGITS_IN_GRID + 2)
    terms: list[Formula] = []
    for c, size, symbol in zip(coefficients, sizes, symbols):
        if c:
            sign = ("− " if c < 0 else "+ ") if terms else "−" if c < 0 else ""
            written = (factor(size) if size != ("1",) else ()) if symbol else summand(size)
            terms.append((sign, *written, symbol))
    return relation, terms or [("0",)]


def polynomial(
    coefficients: Sequence[Any], decimals: bool = False, letter: str = "λ"
) -> tuple[str, list[Formula]]:
    powers = ["", letter, *(f"{letter}{sup(i)}" for i in range(2, len(coefficients)))]
    return combination(coefficients, powers[: len(coefficients)][::-1], decimals)


def sum_of(terms: Sequence[Formula]) -> Formula:
    return tuple(part for term in terms for part in (" ", *term))[1:]


# Lines of arithmetic, which every part of a lesson writes out.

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


def quotient(top: Any, bottom: Any, decimals: bool) -> list[Formula]:
    """The pieces "= 6 ÷ 9 = 2/3 ≈ 0.6667"."""
    relation, [a, b] = spelled([top, bottom], decimals)
    worked = (f"{relation} ", *factor(a), " ÷ ", *factor(b))
    return [worked, *outcome(relation, top / bottom, decimals)]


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

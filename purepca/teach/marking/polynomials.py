"""Reading a polynomial as it is typed, such as λ² − 7λ + 6 or (λ − 6)(λ − 1).

sum      =  product, then any number of + or − and a product
product  =  power, then any number of *, / or nothing, and a power
power    =  − power  |  factor, perhaps with ^ and a whole number
factor   =  λ  |  ( sum )  |  a numeral or a root, as in a table

Here a polynomial is the list of its coefficients, with the constant first. They are BigFloats,
which cancel to an exact 0 and do not grow longer as they are multiplied.
"""

import re
import reprlib
from fractions import Fraction
from itertools import zip_longest
from math import floor, isfinite, log10

from ...render.document import LEVELED
from ..lesson import typed
from ..lesson.bigfloat import BigFloat
from ..lesson.question import MAX_COLUMNS
from ..lesson.typed import Typed

UNKNOWN = r"\\?lambda|λ|(?<![a-z])[lLxt](?![a-z])"
MOST_TOKENS = 200
ZERO, ONE = Typed(BigFloat(0), 0.0), Typed(BigFloat(1), 0.0)

Coefficients = list[Typed]


def multiplied_out(text: str) -> Coefficients:
    """The coefficients, from the highest power.

    >>> [as_written(c) for c in multiplied_out("(5 - λ)(2 - λ) - 2^2")]
    ['1', '-7', '6']
    """
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", re.sub(UNKNOWN, "λ", text)).translate(LEVELED)
    text = text.replace("**", "^").translate(str.maketrans("[{]}·×–", "(())**-"))
    tokens = typed.stack_of_tokens(text)
    if len(tokens) > MOST_TOKENS:
        raise ValueError(f"a polynomial may have {MOST_TOKENS} numbers and signs, got more")
    try:
        f = read_sum(tokens)
        if tokens == [""] and all(isfinite(c.value) and isfinite(c.unit) for c in f):
            return f[::-1]
    except ValueError, ArithmeticError:
        pass
    raise ValueError(
        "a polynomial must be like λ^2 - 7λ + 6 or (λ - 6)(λ - 1), with powers up to "
        f"{MAX_COLUMNS}, got {reprlib.repr(text)}"
    )


def as_written(coefficient: Typed) -> str:
    """With the decimals that it was typed with, or else as a fraction if it is one."""
    value, unit = float(coefficient.value), coefficient.unit
    if unit:
        return f"{value:.{max(-floor(log10(unit)), 0)}f}"
    fraction = Fraction(value).limit_denominator(10**6)
    return str(fraction) if float(fraction) == value else repr(value)


def read_sum(tokens: list[str]) -> Coefficients:
    f = read_product(tokens)
    while tokens[-1] in ("+", "-"):  # the sign is read as part of the next power
        f = [a.plus(b) for a, b in zip_longest(f, read_product(tokens), fillvalue=ZERO)]
    return f


def read_product(tokens: list[str]) -> Coefficients:
    f = read_power(tokens)
    while tokens[-1] in ("*", "/", "√", "(", "λ"):
        operator = tokens.pop() if tokens[-1] in ("*", "/") else "*"
        g = read_power(tokens)
        if operator == "/":
            if len(g) > 1:
                raise ValueError("a polynomial is never divided by λ")
            g = [g[0].reciprocal()]
        f = times(f, g)
    return f


def read_power(tokens: list[str]) -> Coefficients:
    if tokens[-1] in ("+", "-"):
        sign = Typed(BigFloat(-1 if tokens.pop() == "-" else 1), 0.0)
        return times([sign], read_power(tokens))
    base = read_factor(tokens)
    if tokens[-1] != "^":
        return base
    tokens.pop()
    exponent = typed.read_factor(tokens).value
    if exponent not in range(MAX_COLUMNS + 1):
        raise ValueError("a power must be a small whole number")
    f = [ONE]
    for _ in range(int(exponent)):
        f = times(f, base)
    return f


def read_factor(tokens: list[str]) -> Coefficients:
    if tokens[-1] == "λ":
        tokens.pop()
        if tokens[-1].isdigit():  # λ² loses its raised 2 when it is copied from many a PDF
            tokens.append("^")
        return [ZERO, ONE]
    if tokens[-1] == "(":
        tokens.pop()
        inside = read_sum(tokens)
        if tokens.pop() != ")":
            raise ValueError("a parenthesis must be closed")
        return inside
    value, unit = typed.read_factor(tokens)
    return [Typed(BigFloat(value), unit)]


def times(f: Coefficients, g: Coefficients) -> Coefficients:
    degree = len(f) + len(g) - 2
    if degree > MAX_COLUMNS:
        raise ValueError("no lesson has a polynomial of so high a degree")
    found = [ZERO] * (degree + 1)
    for i, a in enumerate(f):
        for j, b in enumerate(g):
            found[i + j] = found[i + j].plus(a.times(b))
    return found

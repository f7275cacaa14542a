"""One number as it is typed, such as -0.25, 1/3, 2√3 or (3+sqrt(5))/4.

sum      =  product, then any number of + or − and a product
product  =  factor, then any number of *, / or nothing, and a factor
factor   =  a numeral  |  − factor  |  √ factor  |  ( sum )
"""

import re
from fractions import Fraction
from typing import Any, NamedTuple

from ...table.cells import last_digit
from .bigfloat import BigFloat
from .surd import Surd, square_root

LONGEST_NUMBER = 240  # characters
MOST_TERMS = 4  # a longer sum of square roots is rounded
NUMERAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
DATE_OR_RANGE = r"[\d.]+(-[\d.]+)+|\d+(/\d+){2,}|0\d+/\d+|\d+/0\d+"  # these are no arithmetic
LARGEST_EXPONENT = 480  # writing a larger power of ten out is what would take forever


class Typed(NamedTuple):
    value: Any
    unit: float  # how far a unit in the last digit of its decimals moves it; 0 if it has none

    def plus(self, other: Typed) -> Typed:
        return Typed(self.value + other.value, self.unit + other.unit)

    def times(self, other: Typed) -> Typed:
        (x, unit), (y, more) = self, other
        return Typed(x * y, (unit and unit * abs(float(y))) + (more and more * abs(float(x))))

    def reciprocal(self) -> Typed:
        x, unit = self
        return Typed(1 / x, unit and unit / float(x) / float(x))


def parse(text: str) -> Typed:
    """Raises ValueError if it is no number, and OverflowError if its exponent is out of reach.

    >>> parse("(1+√9)/8"), parse("0.25")
    (Typed(value=Fraction(1, 2), unit=0.0), Typed(value=Fraction(1, 4), unit=0.01))
    """
    if len(text := text.strip()) > LONGEST_NUMBER or re.fullmatch(DATE_OR_RANGE, text):
        raise ValueError(text)
    tokens = stack_of_tokens(text)
    try:
        found = read_sum(tokens)
    except ZeroDivisionError:
        raise ValueError(text) from None
    if tokens != [""]:
        raise ValueError(text)
    return found


def stack_of_tokens(text: str) -> list[str]:
    """Its numerals and its other characters, with the first on top and "" for the end."""
    text = text.replace("−", "-").replace("sqrt", "√")
    return ["", *reversed(re.findall(rf"{NUMERAL}|\S", text))]


def read_sum(tokens: list[str]) -> Typed:
    found = read_product(tokens)
    while tokens[-1] in ("+", "-"):  # the sign is read as part of the next factor
        found = found.plus(read_product(tokens))
    return found


def read_product(tokens: list[str]) -> Typed:
    found, operator = read_factor(tokens), ""
    while tokens[-1] in ("*", "/", "√", "("):
        if operator == "/" and tokens[-1] == "√":
            raise ValueError("1/2√3 could be 1/(2√3) or (1/2)√3")
        operator = tokens.pop() if tokens[-1] in ("*", "/") else "*"
        factor = read_factor(tokens)
        found = found.times(factor.reciprocal() if operator == "/" else factor)
        if isinstance(found.value, Surd) and len(found.value.terms) > MOST_TERMS:
            found = found._replace(value=BigFloat(found.value))
    return found


def read_factor(tokens: list[str]) -> Typed:
    token = tokens.pop()
    if token in ("+", "-"):
        x, unit = read_factor(tokens)
        return Typed(-x if token == "-" else x, unit)
    if token == "√":
        x, unit = read_factor(tokens)
        if x < 0:
            raise ValueError("a negative number has no square root")
        return Typed(square_root(x), unit and (float(x) + unit) ** 0.5 - float(x) ** 0.5)
    if token == "(":
        inside = read_sum(tokens)
        if tokens.pop() != ")":
            raise ValueError("a parenthesis must be closed")
        return inside
    if not re.fullmatch(NUMERAL, token):
        raise ValueError(token)
    digits, _, exponent = token.lower().partition("e")
    if abs(int(exponent or 0)) > LARGEST_EXPONENT:
        raise OverflowError(token)
    return Typed(
        Fraction(token), last_digit(token) if "." in digits.rstrip(".") or exponent else 0.0
    )

"""A lesson from the covariance to its eigenvalues."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from ...model.given import taken_as_zero
from ...render.document import (
    Equation,
    Formula,
    Grid,
    Over,
    Parens,
    Prose,
    Root,
    Tabular,
    divisor_name,
    sub,
    sup,
)
from .algebra import diagonal, magnitude, trace
from .derivation import BY_HAND, Derivation
from .notation import (
    Blocks,
    Why,
    arithmetic,
    elided,
    equals,
    factor,
    line,
    outcome,
    polynomial,
    quotient,
    rounded,
    said,
    spelled,
    squared,
    stated,
    sum_of,
    summand,
    vector,
)
from .polynomial import derivative, newton_steps, value_at, whole_multiple
from .surd import is_exact, square_root

NAME = "det(C − λI)"
LARGEST_TO_TRY = 100_000  # a constant whose divisors one would still try by hand


def characteristic(d: Derivation) -> Blocks:
    yield Why(
        "The axes we want are the directions v that C only stretches: Cv = λv, or (C − λI)v = 0. "
        "That has a solution other than v = 0 just when the determinant of C − λI is 0."
    )
    if 1 < d.p <= BY_HAND:
        yield from expansion(d)
    relation, terms = polynomial(d.determinant, d.has_decimals)
    yield line(NAME, stated(relation, terms))
    factors = [(polynomial(f), len(list(copies))) for f, copies in groupby(d.factored[0])]
    if (
        d.p > BY_HAND
        and len(d.factored[0]) > 1
        and all(exactness == "=" for (exactness, _), _ in factors)
    ):
        pieces: list[Formula] = [("−",)] if d.p % 2 else []
        for (_, terms), copies in factors:
            power = sup(copies) if copies > 1 else ""
            pieces.append((Parens(sum_of(terms), copies) if terms[1:] else f"λ{power}",))
        yield line(f"{NAME} =", pieces)


def expansion(d: Derivation) -> Blocks:
    """The determinant with the numbers in it."""
    relation, forms = spelled([x for row in d.covariance for x in row], d.has_decimals)
    A = [forms[i * d.p : (i + 1) * d.p] for i in range(d.p)]
    for i, row in enumerate(A):
        row[i] = (*row[i], " − λ")

    def determinant(rows: Sequence[int], columns: Sequence[int]) -> Grid:
        return Grid([[A[i][j] for j in columns] for i in rows], is_determinant=True)

    whole = (f"{relation} ", determinant(range(d.p), range(d.p)))
    if d.p == 2:
        diagonals = [(Parens(A[0][0]), Parens(A[1][1])), ("− ", *squared(A[0][1]))]
        yield line(NAME, [whole], stated(relation, diagonals))
        return
    yield line(NAME, [whole])
    yield Why(
        "Expand along the first row: each entry times the 2 × 2 determinant that is left without "
        "its row and column, with signs +, −, +. Each of those is ad − bc."
    )
    signs, others = ("", "− ", "+ "), ((1, 2), (0, 2), (0, 1))
    minors = [determinant((1, 2), columns) for columns in others]
    yield Equation(
        stated(relation, [(s, *factor(a), "·", m) for s, a, m in zip(signs, A[0], minors)])
    )
    (_, b, c), (_, e, f), (_, _, g) = d.covariance
    worked = [1, -e - g, e * g - f * f], [-b, b * g - f * c], [c, b * f - e * c]
    parts = [polynomial([Fraction(0) + x for x in minor], d.has_decimals) for minor in worked]
    relation = relation if all(exactness == "=" for exactness, _ in parts) else "≈"
    terms = [
        (s, *factor(a), "·", Parens(sum_of(part))) for s, a, (_, part) in zip(signs, A[0], parts)
    ]
    yield Equation(stated(relation, terms))
    yield Why("Multiply out, and collect the powers of λ:")


def roots(d: Derivation) -> Blocks:
    rough = " Those with no exact form are rounded." if not is_exact(*d.eigenvalues) else ""
    yield Why(
        f"The eigenvalues are the roots, largest first: the variances along the new axes.{rough}"
    )
    if d.p == 2:
        yield from quadratic(d, *d.eigenvalues)
    elif d.p == 3:
        yield from cubic(d)
    for i, value in enumerate(d.eigenvalues, 1):
        yield line(f"λ{sub(i)}", equals(value, d.has_decimals))


def equal_to_zero(f: Sequence[Any], decimals: bool, letter: str = "λ") -> list[Formula]:
    relation, terms = polynomial(f, decimals, letter)
    return [*terms, (f"{relation} 0",)]


def quadratic(d: Derivation, high: Any, low: Any) -> Blocks:
    total, both, decimals = high + low, high * low, d.has_decimals
    yield Equation(equal_to_zero([Fraction(1), -total, both], decimals))
    yield Why("By the quadratic formula:")
    discriminant = total * total - 4 * both
    gap = square_root(discriminant)
    relation, [b, c, inside] = spelled([total, both, discriminant], decimals)
    roots: list[Formula] = [(Root((*squared(b), " − 4·", *factor(c))),), (Root(inside),)]
    exactness, [size] = spelled([gap], decimals)
    if isinstance(gap, Fraction) or relation == "≈":
        roots.append(size)
    relations = [relation, relation, relation if exactness == "=" else "≈"]
    yield line(
        "λ",
        [(f"{r} ", Over((*summand(b), " ± ", *root), ("2",))) for r, root in zip(relations, roots)],
    )


def cubic(d: Derivation) -> Blocks:
    f, decimals = d.polynomial, d.has_decimals
    yield Why("Set the determinant to 0, and change all its signs:")
    yield line(
        "f(λ) =" if polynomial(f, decimals)[0] == "=" else "f(λ) ≈", equal_to_zero(f, decimals)
    )
    if not f[-1]:
        yield Prose("There is no constant term, so λ = 0 is a root. Dividing by λ leaves")
        yield from quadratic(d, *sorted(d.eigenvalues, key=magnitude, reverse=True)[:2])
        return
    rational = [i for i, value in enumerate(d.eigenvalues) if isinstance(value, Fraction)]
    scale, whole = whole_multiple(f) if rational else (0, ())
    by_trying = bool(scale) and abs(whole[-1]) <= LARGEST_TO_TRY
    i = rational[-1] if by_trying else 0
    first, (high, low) = d.eigenvalues[i], [*d.eigenvalues[:i], *d.eigenvalues[i + 1 :]]
    if by_trying and isinstance(first, Fraction):
        yield from trying_divisors(whole, scale, first)
    else:
        yield from newton(d)
    yield Why(
        "The three roots add up to the size of the λ² coefficient, and multiply to the size of the "
        "constant."
    )
    yield Prose("The other two roots have this sum s and product q, and solve λ² − sλ + q = 0.")
    relation, [total, root] = spelled([-f[1], first], decimals)
    difference = (f"{relation} ", *total, " − ", *summand(root))
    yield line("s", [difference], outcome(relation, high + low, decimals))
    yield line("q", quotient(-f[3], first, decimals))
    yield from quadratic(d, high, low)


def trying_divisors(g: Sequence[Fraction], scale: int, root: Fraction) -> Blocks:
    name, letter = ("f", "λ") if scale == 1 else ("g", "μ")
    if scale != 1:
        yield Prose(f"To clear the fractions, put λ = μ/{scale} and multiply by {scale}³:")
        yield line("g(μ) =", equal_to_zero(g, False, "μ"))
    constant, found = int(-g[-1]), int(root * scale)
    tried = [x for x in range(1, found + 1) if constant % x == 0]
    misses = [f"{name}({x}) = {value_at(g, x)}".replace("-", "−") for x in tried[:-1]]
    results = "".join(f" {miss or '…'}," for miss in elided(misses, 8))
    yield Why(
        "With whole coefficients, any rational root is a whole number that divides the "
        f"constant, {constant}."
    )
    yield Prose(f"Try the divisors of {constant} in turn:{results}{' and then' if misses else ''}")
    terms = [(c, Fraction(found**power)) for c, power in zip(g[1:-1], (2, 1))]
    yield line(
        f"{name}({found})", arithmetic([(Fraction(found**3),), *terms, g[-1:]], Fraction(0), False)
    )
    yield Prose(
        f"So {letter} = {found} is a root." if scale == 1 else f"So λ {said(root)} is a root."
    )


def newton(d: Derivation) -> Blocks:
    relation, slope = polynomial(derivative(d.polynomial), d.has_decimals)
    yield Prose(
        "No root is easy to guess, so use Newton's method. Start at the sum of the diagonal of C, "
        "which no root exceeds, and replace λ by λ − f(λ)/f′(λ) until it stays put. The slope is"
    )
    yield line("f′(λ)", stated(relation, slope))
    steps = elided(list(newton_steps(d.polynomial)), 9)
    yield Tabular(
        ["λ ≈", "f(λ) ≈", "f′(λ) ≈"],
        [list(map(rounded, step)) if step else ["⋮"] * 3 for step in steps],
        "rrr",
    )
    yield Prose(f"So the largest root is λ ≈ {rounded(d.eigenvalues[0])}.")


def roots_check(d: Derivation) -> Blocks:
    total, decimals = trace(d.covariance), d.has_decimals
    yield Prose(
        "Turning the axes keeps the total variance T, the sum of the diagonal of C.", "Check"
    )
    yield line("T", arithmetic([[x] for x in diagonal(d.covariance)], total, decimals))
    yield line("Σ λ", arithmetic([[x] for x in d.eigenvalues], total, decimals))
    if d.question.is_rounded:
        yield Prose(f"{why_zero(d)} For the shares, the total then becomes")
        yield line("T", equals(d.total, decimals))


def why_zero(d: Derivation) -> str:
    return taken_as_zero([float(value) for value in d.eigenvalues if value < 0])


def other_conventions(d: Derivation) -> Blocks:
    if not d.data:
        return
    yield Prose(
        f"Many courses use the scatter matrix ZᵀZ = {d.divisor}C. It has the same axes, and its "
        f"eigenvalues are {d.divisor}λ. Their roots are the singular values of Z:"
    )
    singular = [square_root(value * d.divisor) for value in d.eigenvalues]
    yield Equation([("σ = ", Root((f"{d.divisor}λ",))), *vector(singular, d.has_decimals)])
    other = divisor_name(d.n, d.n - d.other_divisor)
    if d.question.standardize:
        yield Prose(
            f"Dividing by {other} throughout gives the same eigenvalues. But scaling by n and then "
            "dividing by n − 1, as scikit-learn's StandardScaler followed by its PCA does, "
            f"multiplies them by {d.n}/{d.n - 1}:"
        )
        yield line(
            "λ", vector([value * d.n / (d.n - 1) for value in d.eigenvalues], d.has_decimals)
        )
    else:
        yield Prose(f"Dividing by {other} instead gives the same axes, and")
        yield line("λ", vector(d.other_eigenvalues, d.has_decimals))

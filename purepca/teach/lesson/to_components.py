"""A lesson from the eigenvalues to the principal components."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...render.document import Equation, Prose, Root, sub
from .algebra import Entries, Numbers, inner, magnitude, shifted, substitutions
from .derivation import BY_HAND, Derivation
from .notation import (
    Blocks,
    Why,
    arithmetic,
    combination,
    line,
    matrix,
    said,
    spelled,
    stated,
    vector,
)

UNKNOWNS, ORDINALS = "xyz", ("first", "second", "third")


def written(d: Derivation, i: int) -> Numbers:
    """Eigenvector i, or a handier multiple if its exact form is too long to read."""
    v = d.eigenvectors[i]
    if spelled(v, d.has_decimals)[0] == "=":
        return v
    last = magnitude(next(x for x in reversed(v) if x))
    return [x / last for x in v] if d.p <= BY_HAND else d.components[i]


def eigenvectors(d: Derivation) -> Blocks:
    by_hand = 1 < d.p <= BY_HAND
    unknowns = f", for v = ({', '.join(UNKNOWNS[: d.p])})" if by_hand else ""
    yield Prose(
        f"For each λ, solve (C − λI)v = 0{unknowns}. Any multiple of v would do. We make the "
        "largest entry positive, and of tied entries the last."
    )
    for i, value in enumerate(d.eigenvalues):
        copies = [j for j, other in enumerate(d.eigenvalues) if other == value]
        if by_hand and i == copies[0]:
            yield from solving(d, copies)
        elif not by_hand:
            yield line(f"v{sub(i + 1)}", vector(written(d, i), d.has_decimals))
    if d.has_equal_eigenvalues:
        yield Prose(
            "Equal eigenvalues fix only a subspace: any perpendicular vectors in it would do."
        )


def eigenvectors_in_brief(d: Derivation) -> Blocks:
    for i, (value, v) in enumerate(zip(d.eigenvalues, d.eigenvectors), 1):
        [system, *_], [entries] = matrix(shifted(d.covariance, value)), vector(v)
        unit = (f"u{sub(i)} = v{sub(i)}/", Root((str(inner(v, v)),)))
        yield line(f"C − λ{sub(i)}I", [(*system, ",  "), (f"v{sub(i)} ", *entries, ",  "), unit])


def solving(d: Derivation, copies: Sequence[int]) -> Blocks:
    """The equations for one eigenvalue, and their solution by substitution."""
    value, decimals = d.eigenvalues[copies[0]], d.has_decimals
    A = shifted(d.covariance, value)
    yield Prose(
        f"Subtract λ{sub(copies[0] + 1)} {said(value, decimals)} from the diagonal of C. Each row "
        "is then an equation:"
    )
    yield from equations(A, decimals)
    steps = substitutions(A)
    for step, rows in zip(steps, [A, *(step.left for step in steps)]):
        letter = UNKNOWNS[step.unknown]
        which = next(place for place, row in zip(ORDINALS, rows) if row[step.unknown])
        yield Prose(f"Solve {f'the {which}' if rows[1:] else 'it'} for {letter}:")
        yield line(letter, stated(*combination(step.equals, UNKNOWNS, decimals)))
        if step.left:
            yield Prose("Putting that into the others leaves")
            yield from equations(step.left, decimals)

    free = [j for j in range(d.p) if j not in {step.unknown for step in steps}]
    letters = " and ".join(UNKNOWNS[j] for j in free)
    why = "With that, the rest becomes 0 = 0" if steps else "These say nothing"
    are_free = f"{why}, so {letters} may be anything."
    for i in copies:
        v = written(d, i)
        choice = " and ".join(f"{UNKNOWNS[j]} {said(v[j], decimals)}" for j in free)
        start = (
            f"{are_free} Choose"
            if i == copies[0]
            else "For one that is perpendicular to that, choose"
        )
        if free:
            yield Prose(f"{start} {choice}.")
            for step in reversed(steps):
                terms = [pair for pair in zip(step.equals, v) if pair[0]]
                if terms and d.p > 2:
                    yield line(UNKNOWNS[step.unknown], arithmetic(terms, v[step.unknown], decimals))
        else:
            yield Prose("That leaves only the size of v to choose.")
        yield line(f"v{sub(i + 1)}", vector(v, decimals))


def equations(A: Entries, decimals: bool) -> Blocks:
    for row in A:
        relation, terms = combination(row, UNKNOWNS, decimals)
        yield Equation([*terms, (f"{relation} 0",)])


def eigenvectors_check(d: Derivation) -> Blocks:
    v, value, decimals = written(d, 0), d.eigenvalues[0], d.has_decimals
    yield Prose("Cv₁ must be λ₁v₁. Compare their first entries:", "Check")
    yield line("(Cv₁)₁", arithmetic(list(zip(d.covariance[0], v)), value * v[0], decimals))
    yield line("(λ₁v₁)₁", arithmetic([(value, v[0])], value * v[0], decimals))


def normalizing(d: Derivation) -> Blocks:
    decimals = d.has_decimals
    yield Why(
        "Divide each v by its length √(v·v), so that measuring along it stretches nothing. These "
        "unit vectors u are the principal components, and the rows of P."
    )
    for i in range(d.p if d.p <= BY_HAND else 0):
        v, name = written(d, i), f"v{sub(i + 1)}"
        yield line(f"{name}·{name}", arithmetic([(x, x) for x in v], inner(v, v), decimals))
    yield line("P", matrix(d.components, decimals))


def normalizing_check(d: Derivation) -> Blocks:
    P: Any = d.components
    yield Prose("A row times itself must give 1, and times another row 0.", "Check")
    for j in range(min(2, d.p)):
        yield line(
            f"u₁·u{sub(j + 1)}",
            arithmetic(list(zip(P[0], P[j])), Fraction(j == 0), d.has_decimals),
        )


def diagonalizing(d: Derivation) -> Blocks:
    yield Prose(
        "Measured along the rows of P, the data have covariance P C Pᵀ. Off the diagonal it is 0, "
        "so nothing is correlated any more. On the diagonal are the eigenvalues."
    )
    yield line("P C Pᵀ", matrix(d.diagonalized, d.has_decimals))

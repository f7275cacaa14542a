"""Whether an answer agrees with a derivation, to the digits typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, hypot, log10
from typing import Any, NamedTuple

from ..lesson.algebra import Entries, floats, orthogonal, transposed
from ..lesson.derivation import Derivation
from ..lesson.near import Near
from .answers import STEPS, Answer, as_values, eigenspace, part_in, results, with_their_axes

FLOAT_ERROR = 1e-12  # of the largest entry: what an answer pasted from a program may be off by
SHORT_EQUATION = 8  # a row of C − λI may be this many times smaller than the gap to the next λ
MOST_LEEWAY = 0.05  # radians
# The steps that a student writes down rounded, and then works on from; and the answer for each.
CARRIED = {
    "mean": "mean",
    "centered": "centered",
    "scale": "centered",
    "Z": "centered",
    "covariance": "covariance",
    "eigenvalues": "eigenvalues",
    "components": "eigenvectors",
    "scores": "scores",
}


class Fault(NamedTuple):
    """Where an answer first differs, counting from 0 in the answer as it was typed."""

    kind: str  # "shape", "entry", "vector" or "repeat"
    row: int = 0
    column: int = 0


def fault(d: Derivation, step: str, answers: Mapping[str, Answer]) -> Fault | None:
    """None if the answer to this step is right, in any of the forms allowed."""
    answer = answers[step]
    if step in ("scores", "reconstruction"):
        d = with_their_axes(d, step, answer)
    rounded = list(with_rounding(d, step, answers))
    if step == "eigenvectors":
        found = [vector_fault(d, rounded, vectors) for vectors in (answer, transposed(answer))]
    else:
        if step in ("scores", "reconstruction") and "eigenvectors" not in answers and rounded:
            rounded.append(d.but(kept=[turned(d, i, leeway(d, rounded, i)) for i in range(d.k)]))
        forms = zip(results(d, step), *(results(other, step) for other in rounded))
        found = [entry_fault(step, answer, exact, others) for exact, *others in forms]
    return None if None in found else min(filter(None, found), key=lambda f: f.kind == "shape")


def with_rounding(d: Derivation, step: str, answers: Mapping[str, Answer]) -> Iterator[Derivation]:
    """The derivation again for each earlier step, with that one rounded as this student rounds."""
    places = {name: decimals(answer) for name, answer in answers.items() if name != "share"}
    usual = min(filter(None, [*places.values(), decimals(answers[step])]), default=0)
    for name, answered_in in CARRIED.items():
        is_earlier = STEPS.index(answered_in) < STEPS.index(step)
        repeats = name in ("scale", "Z") and not d.question.standardize
        digits = places.get(answered_in) or usual
        if is_earlier and digits and not repeats and len(value := getattr(d, name)):
            # Keep the signs, and the choice among equal eigenvalues, that the axes have now.
            other = d.but(**{name: to_decimals(value, digits)})
            if name == "components":
                other = other.but(kept=to_decimals(d.kept, digits))
            elif STEPS.index(step) > STEPS.index("share") and "kept" not in d.given_steps:
                other = other.but(kept=[nearest(u, other, d, i) for i, u in enumerate(d.kept)])
            if name != "covariance" or any(other.eigenvalues):
                yield other


def turned(d: Derivation, i: int, angle: float) -> Sequence[Any]:
    """Axis i, turned by this small angle toward the next component."""
    return [x + angle * y for x, y in zip(d.kept[i], d.components[(i + 1) % d.p])]


def nearest(u: Sequence[Any], other: Derivation, d: Derivation, i: int) -> Sequence[Any]:
    """The other derivation's version of our axis i."""
    return part_in(
        u, [v for v, value in zip(other.components, d.eigenvalues) if value == d.eigenvalues[i]]
    )


def decimals(answer: Answer) -> int:
    """The most decimal places that any entry has: beside 0.557, a 0.5 stands for 0.500."""
    slacks = [cell.slack for row in answer for cell in row if 0 < cell.slack < 0.5]
    return -floor(log10(2 * min(slacks)) + 1e-9) if slacks else 0


def to_decimals(x: Any, digits: int) -> Any:
    if isinstance(x, Sequence):
        return tuple(to_decimals(each, digits) for each in x)
    return round(Fraction(Near(x).value), digits)


def entry_fault(
    step: str, answer: Answer, exact: Entries, rounded: Sequence[Entries]
) -> Fault | None:
    """Each entry may be off by its last digit, plus all that earlier rounding could move it."""
    places = [[(i, j) for j in range(len(row))] for i, row in enumerate(answer)]
    if step == "eigenvalues" and len(answer) == 1 and len(answer[0]) <= len(exact[0]):
        places[0].sort(key=lambda at: -answer[0][at[1]].value)  # any order; all, or the leading
        exact = [exact[0][: len(answer[0])]]
    elif len(answer) == len(exact[0]) and 1 in (len(exact), len(exact[0])) and step == "scores":
        places = [list(column) for column in zip(*places)] if len(answer) != len(exact) else places
    if (len(places), len(places[0])) != (len(exact), len(exact[0])):
        return Fault("shape")

    least = FLOAT_ERROR * max(abs(float(x)) for row in exact for x in row)

    def wrong_in(j: int, sign: int) -> list[tuple[int, int]]:
        wrong = []
        for i, row in enumerate(exact):
            cell = answer[places[i][j][0]][places[i][j][1]]
            moved = sum(abs(float(other[i][j] - row[j])) for other in rounded)
            if (
                abs(float(Near(cell.value) * sign - row[j]))
                > cell.slack * (1 + 1e-9) + moved + least
            ):
                wrong.append(places[i][j])
        return wrong

    signs = (1, -1) if step == "scores" else (1,)
    columns = (min((wrong_in(j, sign) for sign in signs), key=len) for j in range(len(exact[0])))
    wrong = [place for column in columns for place in column]
    return Fault("entry", *min(wrong)) if wrong else None


def vector_fault(d: Derivation, rounded: Sequence[Derivation], vectors: Answer) -> Fault | None:
    """Each vector must belong to a leading eigenvalue that no earlier vector has used up."""
    if len(vectors[0]) != d.p or len(vectors) > d.p:
        return Fault("shape")
    open_places = list(range(len(vectors)))
    accepted: list[Sequence[Any]] = []
    for number, (typed, v) in enumerate(zip(vectors, as_values(vectors))):
        slack, length = hypot(*(cell.slack for cell in typed)), hypot(*floats(v))

        def lies_along(
            i: int, v: Sequence[Any] = v, slack: float = slack, length: float = length
        ) -> bool:
            allowed = slack + length * leeway(d, rounded, i)
            return distance(v, part_in(v, eigenspace(d, i))) <= allowed < length / 2

        matches = [i for i in open_places if lies_along(i)]
        if not matches:
            return Fault(
                "repeat" if any(map(lies_along, range(len(vectors)))) else "vector", number
            )
        if (
            hypot(*floats(orthogonal([*accepted, v], [1] * d.p)[-1]))
            <= slack + length * FLOAT_ERROR
        ):
            return Fault("repeat", number)
        open_places.remove(matches[0])
        accepted.append(v)
    return None


def leeway(d: Derivation, rounded: Sequence[Derivation], i: int) -> float:
    """The angle by which earlier rounding could turn eigenvector i."""
    u, value = d.components[i], d.eigenvalues[i]
    angle = FLOAT_ERROR + sum(distance(u, nearest(u, other, d, i)) for other in rounded)
    # By hand, v is solved from one equation of (C − λI)v = 0, with the rounded λ in it.
    moved = max((abs(float(other.eigenvalues[i] - value)) for other in rounded), default=0)
    gaps = [abs(float(other - value)) for other in d.eigenvalues if other != value]
    return angle + (min(MOST_LEEWAY, SHORT_EQUATION * moved / min(gaps)) if gaps else 0)


def distance(u: Sequence[Any], v: Sequence[Any]) -> float:
    difference = [Near(x) - y for x, y in zip(u, v)]
    return hypot(*floats(difference))

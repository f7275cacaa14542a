"""A right sheet with one entry changed: `check` stops at that step, and points to that entry."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from purepca import Matrix, check, explain
from purepca.teach.practice.problems import problems


def practice_sheet(seed):
    """Whole numbers where the key has them, and eigenvectors as they come by hand."""
    [problem] = problems(seed, 1, features=2 + seed % 2)
    asked = problem.question
    options = {"covariance": asked.from_covariance, "point": asked.point, "k": 1}
    lesson = explain(asked.given, **options)
    return asked.given, options, sheet_of(lesson, lesson.eigenvectors, decimals=3)


def random_sheet(seed):
    rng = Random(seed)
    p = rng.choice([2, 2, 3, 4])
    X = [[rng.randint(-9, 20) for _ in range(p)] for _ in range(p + rng.randint(2, 4))]
    options = {"standardize": p > 2 and rng.random() < 0.3, "k": rng.randint(1, p - 1)}
    lesson = explain(X, **options)
    vectors = [[sign * x for x in u] for u in lesson.components for sign in [rng.choice([1, -1])]]
    return X, options, sheet_of(lesson, vectors, decimals=rng.randint(2, 4))


def sheet_of(lesson, vectors, decimals):
    """Each step as rows of text. The signs of what follows go with those of the vectors."""
    pairs = zip(vectors, lesson.components)
    signs = [1 if sum(float(x * y) for x, y in zip(v, u)) > 0 else -1 for v, u in pairs]
    k, has_point = lesson.k, lesson.point_scores is not None
    scores = [lesson.point_scores] if has_point else lesson.scores
    steps = {
        "mean": [lesson.mean] if lesson.data else [],
        "centered": lesson.centered,
        "covariance": lesson.covariance,
        "polynomial": [lesson.polynomial],
        "eigenvalues": [lesson.eigenvalues],
        "eigenvectors": vectors,
        "share": [[lesson.cumulative[k - 1]]],
        "correlations": [[x * s for x, s in zip(r[:k], signs)] for r in zip(*lesson.correlations)],
        "scores": [[y * sign for y, sign in zip(row, signs)] for row in scores],
        "reconstruction": [lesson.point_reconstruction] if has_point else lesson.reconstruction,
    }

    def text(x):
        is_whole = isinstance(x, Fraction) and x.denominator == 1 and abs(x) < 50
        return str(x) if is_whole else f"{float(x):.{decimals}f}"

    return {step: [list(map(text, row)) for row in rows] for step, rows in steps.items() if rows}


def changes(step, rows, rng):
    """For each entry in turn, the new texts by place: another sign, another digit, a swap."""
    places = list(product(range(len(rows)), range(len(rows[0]))))
    for i, j in places:
        text = rows[i][j]
        if abs(float(text)) > 0.2:
            yield "sign", {(i, j): text[1:] if text[0] == "-" else f"-{text}"}
        at = text.index(".") + 1 if "." in text else len(text) - 1
        yield "digit", {(i, j): f"{text[:at]}{(int(text[at]) + 5) % 10}{text[at + 1 :]}"}
        a, b = rng.choice(places)
        if step == "eigenvectors":  # a swap between two of them may be one slip in the columns
            a = i
        if abs(abs(float(rows[a][b])) - abs(float(text))) > 0.2:
            yield "swap", {(i, j): rows[a][b], (a, b): text}


def is_along(u, v):
    u, v = Matrix([map(float, u), map(float, v)])
    return (u @ v) ** 2 > 0.9995 * (u @ u) * (v @ v)


def is_still_right(step, how, right, rows):
    """Some changes give another right answer."""
    if step == "eigenvectors":
        return any(
            all(any(is_along(u, v) for u in vectors) for v in right)
            for vectors in (rows, list(zip(*rows)))
        )
    if step in ("scores", "correlations") and how == "sign":  # of the only large entry of a column
        changed = next(old for old, new in zip(zip(*right), zip(*rows)) if old != new)
        return sum(abs(float(x)) > 0.01 for x in changed) == 1
    return step == "eigenvalues" and how == "swap"


def quotes(step, rows, changed):
    """What a verdict may say, so as to point to a changed entry."""
    for i, j in changed:
        if step == "eigenvectors":
            yield f"({', '.join(rows[i])})"
        elif len(rows) == len(rows[0]) == 1:
            yield f"Your answer, {rows[i][j]},"
        elif 1 in (len(rows), len(rows[0])):
            yield f"entry {i + j + 1}, where you have {rows[i][j]}."
        else:
            yield f"row {i + 1}, column {j + 1}, where you have {rows[i][j]}."


def typed(sheet):
    return {step: "; ".join(map(" ".join, rows)) for step, rows in sheet.items()}


def faults(make, seed, most):
    rng = Random(seed)
    X, options, sheet = make(seed)
    assert check(X, typed(sheet), **options).correct
    for step, right in sheet.items():
        every = list(changes(step, right, rng))
        for how, changed in rng.sample(every, min(most, len(every))):
            rows = [[changed.get((i, j), x) for j, x in enumerate(r)] for i, r in enumerate(right)]
            marking = check(X, typed({**sheet, step: rows}), **options)
            if is_still_right(step, how, right, rows):
                continue
            text = " ".join(marking.text().split())
            if marking.step != step or not any(q in text for q in quotes(step, rows, changed)):
                yield X, options, step, how, changed, text
            elif step == "eigenvectors" and how == "sign" and "dropped-minus" not in marking.slips:
                yield X, options, step, "no slip", changed, text


@pytest.mark.parametrize("make", [practice_sheet, random_sheet])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep(sample=2)
def test_a_changed_entry_stops_the_marking_at_its_step_and_is_quoted(make, seed):
    assert list(faults(make, seed, most=4)) == []

"""The forms that an answer to each step may take, the most usual first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..lesson.derivation import Derivation
from . import formulas
from .answers import Answer
from .layout import (
    Clues,
    Form,
    as_it_stands,
    as_vectors,
    in_any_multiple,
    in_any_order,
    with_either_sign,
)
from .sheet import StepFunction


def whole(answer: Answer, clues: Clues) -> Iterator[Form]:
    yield Form(answer.step, as_it_stands)


def centered(answer: Answer, clues: Clues) -> Iterator[Form]:
    samples = range(clues.exact.n)
    yield Form(formulas.centered, as_it_stands, samples)
    if clues.exact.question.standardize:
        yield Form(formulas.Z, as_it_stands, samples, note="standardized")


def polynomial(answer: Answer, clues: Clues) -> Iterator[Form]:
    yield Form(formulas.polynomial, in_any_multiple)


def eigenvalues(answer: Answer, clues: Clues) -> Iterator[Form]:
    yield Form(formulas.eigenvalues, in_any_order)
    if clues.exact.question.is_rounded:
        yield Form(formulas.variances, in_any_order, note="with 0 for a negative one")


def eigenvectors(answer: Answer, clues: Clues) -> Iterator[Form]:
    yield Form(formulas.components, as_vectors)


def share(answer: Answer, clues: Clues) -> Iterator[Form]:
    d, count = clues.exact, len(answer.cells)
    if count > d.p:
        return
    if count > 1:
        yield Form(formulas.shares, in_any_order, columns=range(count), note="of each component")
        yield Form(formulas.share, as_it_stands, columns=range(count), note="cumulative")
        return
    if answer.numbers and answer.numbers[0]:
        i, k = answer.numbers[0] - 1, d.question.k or 1
        missing = [] if (i, k) == (0, 1) else [f"the share for k = {k}"]
        yield Form(
            formulas.shares, as_it_stands, columns=[i], note=f"of PC{i + 1}", missing=missing
        )
    for k in [d.question.k] if d.question.k else range(1, d.p + 1):
        yield Form(formulas.share, as_it_stands, columns=[k - 1], note=f"for k = {k}")


def correlations(answer: Answer, clues: Clues) -> Iterator[Form]:
    k = len(answer.cells) // clues.exact.p
    if k:
        missing = beyond(k, "the correlations with", clues.exact)
        note = f"for k = {k}"
        yield Form(answer.step, with_either_sign, columns=range(k), note=note, missing=missing)


def beyond(k: int, what: str, d: Derivation) -> list[str]:
    """What an answer for k components lacks, if the question asks for more."""
    return [f"{what} PC{i + 1}" for i in range(k, d.question.k or 1)]


class Whose(NamedTuple):
    """The rows that an answer may be for."""

    rows: Sequence[int]
    note: str = ""
    lacking: str = ""


def whose(answer: Answer, clues: Clues, most: int) -> Iterator[Whose]:
    """All the samples, or the point. An answer of at most so many numbers may be one sample's."""
    d = clues.exact
    if d.question.point:
        yield Whose([d.n], "of the point, ")
        if d.n:
            yield Whose(range(d.n), "of the samples alone, ", "the point")
        return
    yield Whose(range(d.n))
    count = len(answer.cells)
    if count <= most:
        for i in clues.samples:
            yield Whose([i], f"of sample {i + 1}, ", "the other samples")
        if 1 < count < d.n:  # what looks like one row may be the start of a column
            yield Whose(range(count), f"of the first {count} samples, ", "the other samples")


def scores(answer: Answer, clues: Clues) -> Iterator[Form]:
    d = clues.exact
    most = d.question.k or d.p
    for rows, of_whom, lacking in whose(answer, clues, most):
        k = len(answer.cells) // len(rows)
        if not 1 <= k <= most:
            continue
        note = f"{of_whom}for k = {k}"
        missing = beyond(k, "the scores on", d)
        if lacking:
            missing.append(f"the scores of {lacking}")
        form = Form(formulas.scores, with_either_sign, rows, range(k), note=note, missing=missing)
        if d.question.whiten:
            yield form._replace(step=formulas.whitened)
            yield form._replace(
                note=f"{note}, not whitened", missing=[*missing, "the whitened scores"]
            )
        else:
            yield form


def reconstruction(answer: Answer, clues: Clues) -> Iterator[Form]:
    for rows, of_whom, lacking in whose(answer, clues, clues.exact.p):
        missing = [f"the reconstruction of {lacking}"] if lacking else []
        for k in clues.ks:
            note = f"{of_whom}for k = {k}"
            yield Form(answer.step, as_it_stands, rows, k=k, note=note, missing=missing)


def error(answer: Answer, clues: Clues) -> Iterator[Form]:
    """Each kind of error is a row of some step, with the error itself and then its root."""
    d = clues.exact
    kinds: list[tuple[StepFunction, int, str]] = []
    if d.question.from_covariance:
        kinds.append((formulas.left_out, 0, "the variance left out"))
    else:
        for i, name in enumerate(["sum of squares", "sum over n", "sum over the divisor"]):
            kinds += [(formulas.left_out, i, f"the {name}"), (formulas.error, i, f"the {name}")]
    if d.question.point:
        kinds.append((formulas.squared_errors, d.n, "the point's sum"))
    for k in clues.ks:
        for step, i, name in kinds:
            yield Form(step, as_it_stands, [i], [0], k, f"{name}, for k = {k}")
            yield Form(step, as_it_stands, [i], [1], k, f"the root of {name}, for k = {k}")

"""What a sheet does not show of a student's working, and so must be tried.

A bound on the rounding would be shorter than trying each habit, but it is too loose. It must allow
each score the rounding of the vector that is worst for that score, though all of them were worked
from one vector. At two decimals, that lets many a slip of 0.1 pass.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..lesson.derivation import BY_HAND
from .sheet import Approach, Rounding, Sheet, StepFunction, field_of
from .steps import STEPS, Noted
from .working import Working, filled, not_handed_in

MOST_SAMPLES_BY_HAND = 30  # more go through a program, and only its results are rounded


def ways(w: Working, step: StepFunction, decimals: int | None) -> Iterator[Working]:
    """All the ways to reach an answer that has so many decimals, or that is exact."""
    yield from routes(w)
    yield from stretches(w)
    if decimals is not None:
        yield from roundings(w, step, decimals)


def routes(w: Working) -> Iterator[Working]:
    """With a calculator; and by hand, with each entry of an eigenvector as the free one."""
    yield w
    p = w.approach.exact.p
    for free in range(p if p <= BY_HAND else 1):
        yield w._replace(approach=w.approach._replace(by_hand=True, free=free))


def stretches(w: Working) -> Iterator[Working]:
    """They may have gone on from a run of their answers, and kept full digits elsewhere."""
    steps = [step for step in STEPS if field_of(w.written, step)]
    yield w._replace(written=Sheet())
    for start, end in combinations(range(len(steps) + 1), 2):
        yield w._replace(written=filled(w, steps[start:end]))


def roundings(w: Working, step: StepFunction, decimals: int) -> Iterator[Working]:
    """The ways to round what comes before this step's result, and was not handed in.

    Some round only their results, some only the sums on the way, and some both. Some also round
    each product before they add it.
    """
    unseen = not_handed_in(w, step)
    results = [earlier for earlier in unseen if STEPS[earlier].noted is Noted.ON_THE_SHEET]
    for cuts_off in False, True:
        rounding = Rounding(decimals, cuts_off)
        rounds = w._replace(rounding=rounding)
        if w.approach.exact.n > MOST_SAMPLES_BY_HAND:
            yield from from_each_on(rounds, results)
            continue
        for route in routes(rounds):
            shown = [earlier for earlier in unseen if is_shown(earlier, route.approach)]
            yield from from_each_on(route, results)
            yield from from_each_on(route, [each for each in shown if each not in results])
            yield from from_each_on(route, shown)
            for steps in [], results, shown:
                with_products = route.approach._replace(products=rounding)
                yield route._replace(approach=with_products, rounded=steps)


def is_shown(step: StepFunction, a: Approach) -> bool:
    """Whether a student who goes this way sees the step, and so may round it."""
    noted = STEPS[step].noted
    return a.by_hand if noted is Noted.ONLY_BY_HAND else noted is not Noted.NOWHERE


def from_each_on(w: Working, steps: Sequence[StepFunction]) -> Iterator[Working]:
    """A student starts to round these steps at some point, and then keeps to it."""
    for start in range(len(steps)):
        yield w._replace(rounded=steps[start:])

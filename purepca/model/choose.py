"""How many components to keep."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import fsum, isclose, lgamma, log, pi
from numbers import Integral, Real
from typing import Any, Union

from ..linalg.checks import is_whole

Request = Union[int, float, str, None]

SHARE_ROUNDING = 1e-12  # a share that falls short by no more than this has been reached
EQUAL_VARIANCES = 1e-10  # variances closer than this, relatively, are equal up to rounding


def checked_request(request: Any) -> Request:
    """`n_components` as a plain int, float, the name of a rule, or None."""
    if request is None or (isinstance(request, str) and request in ("mle", "parallel")):
        return request
    if is_whole(request) and request >= 1:
        return int(request)
    if isinstance(request, Real) and not isinstance(request, Integral) and 0 < float(request) <= 1:
        return float(request)
    raise ValueError(
        "the number of components must be a count from 1, a share in (0, 1], 'parallel', 'mle' "
        f"or None, got {request!r}"
    )


def how_many(request: Request, variances: Sequence[float], n: int, p: int) -> int:
    """`variances` are those above zero, largest first."""
    if request is None:
        return min(n, p)
    if isinstance(request, int):
        return request
    if isinstance(request, float):
        return for_share(request, variances)
    return most_likely(variances, n, p)


def for_share(share: float, variances: Sequence[float]) -> int:
    """The fewest components that reach this share of the variance.

    >>> for_share(0.8, [4.0, 1.0]), for_share(0.81, [4.0, 1.0])
    (1, 2)
    """
    if share == 1:
        return len(variances)
    goal = share * fsum(variances) * (1 - SHARE_ROUNDING)
    return 1 + sum(kept < goal for kept in accumulate(variances[:-1]))


def most_likely(variances: Sequence[float], n: int, p: int) -> int:
    """Minka's rule: the k for which "k directions plus even noise" best explains the data."""
    if len(variances) < p:  # the data lie exactly in a subspace, and nothing explains them better
        return len(variances)
    # A cut between equal variances has no meaning.
    cuts = [k for k in range(2, p) if not equal(variances[k - 1], variances[k])]
    return max([1, *cuts], key=lambda k: log_evidence(variances, k, n)) if cuts else 1


def log_evidence(variances: Sequence[float], k: int, n: int) -> float:
    """Laplace's approximation to log p(data | k), from Minka (2000)."""
    p = len(variances)
    noise = fsum(variances[k:]) / (p - k)
    modeled = [*variances[:k], *[noise] * (p - k)]
    fit = -n / 2 * fsum(map(log, modeled))
    prior = fsum(lgamma(d / 2) - d / 2 * log(pi) - log(2) for d in range(p, p - k, -1))
    # Each angle between two axes that the data pin down is a parameter to pay for.
    # The data say nothing of the angle between axes of equal variance, so it costs nothing.
    curvature = fsum(
        log(n * (1 - modeled[j] / modeled[i])) + log(variances[i] - variances[j]) - log(modeled[j])
        for i in range(k)
        for j in range(i + 1, p)
        if not equal(variances[i], variances[j])
    )
    parameters = p * k - k * (k - 1) / 2
    return fit + prior + parameters / 2 * log(2 * pi) - curvature / 2 - k / 2 * log(n)


def equal(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=EQUAL_VARIANCES)

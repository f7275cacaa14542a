"""Digits, speed and memory, beside scikit-learn, mpmath and plain loops.

python tests/bench/run.py [PART ...] [--smoke]

The parts are digits, speed, small, own, files, streaming, features and limits.
It needs the `oracles` extra, and Linux for the memory figures. --smoke only tries the code.
"""

import math
import platform
import sys
import time
from functools import partial
from operator import mul
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import mpmath
import numpy
import sklearn.datasets
import sklearn.decomposition

from examples import lab_solution, whiteboard
from helpers import ROOT, cloud, digits, fenced, hard_cases
from jobs import measure_features, measure_limits
from loops import loop_scores, loop_squared_error, loop_t_squared, loop_variances
from oracle import exact_covariance
from processes import measure_files, measure_streaming
from purepca import PCA
from timing import best, falling, header, row, size


def in_chunks(X):
    model = PCA()
    for start in range(0, len(X), 7):
        model.partial_fit(X[start : start + 7])
    return model


def measure_digits():
    mpmath.mp.dps = 100
    header("Data", "`fit`", "in chunks of 7", "scikit-learn", 'its `"full"`', "plain loops")
    cases = {name: X for name, (X, _) in hard_cases().items()}
    cases["breast cancer"] = sklearn.datasets.load_breast_cancer().data.tolist()[: size(569)]
    for name, X in cases.items():
        C = [[mpmath.mpf(c.numerator) / c.denominator for c in r] for r in exact_covariance(X)]
        values = mpmath.eigsy(mpmath.matrix(C), eigvals_only=True)
        truth = sorted(map(float, values), reverse=True)[: len(X) - 1]
        theirs = [sklearn.decomposition.PCA(svd_solver=s).fit(X) for s in ("auto", "full")]
        found = [model.explained_variance_ for model in [PCA().fit(X), in_chunks(X), *theirs]]
        found.append(loop_variances(X))
        row(name, *(f"{digits(v[: len(truth)], truth):.1f}" for v in found))


def race(name, X, k, yardstick):
    """Our time, the yardstick's, and how much sooner scikit-learn is done with an array."""
    A = numpy.array(X)
    ours, theirs = best(lambda: PCA(k).fit(X), yardstick)
    [compiled] = best(lambda: sklearn.decomposition.PCA(k).fit(A), clock=time.perf_counter)
    title = f"{name}{len(X)} × {len(X[0])}"
    return ours / theirs, [title, PCA(k).fit(X).solver_, f"{ours:.2f}"], f"{ours / compiled:.0f}×"


def measure_speed():
    header("All components", "Route", "Seconds", "Faster than loops", "scikit-learn is faster")
    tables = [
        ("breast cancer, ", sklearn.datasets.load_breast_cancer().data.tolist()),
        ("digits, ", sklearn.datasets.load_digits().data.tolist()[: size(1797)]),
        ("", cloud(size(20000), 20, factors=10)),
        ("", cloud(size(1000), size(100), factors=10)),
    ]
    gains = []
    for name, X in tables:
        ratio, cells, compiled = race(name, X, None, lambda X=X: loop_variances(X))
        gains.append(1 / ratio)
        row(*cells, f"{1 / ratio:.1f}×", compiled)
    row("geometric mean", "", "", f"{math.prod(gains) ** (1 / len(gains)):.1f}×", "")

    header("Large", "Route", "Seconds", "Passes", "scikit-learn is faster")
    for name, X, k in [
        ("leading 10 of ", falling(size(1000), size(384)), 10),
        ("leading 2 of ", falling(size(1000), size(784)), 2),
        ("all of ", cloud(size(50), size(5000), factors=10), None),
    ]:
        ratio, cells, compiled = race(
            name, X, k, lambda X=X: [sum(map(mul, r, r)) for _ in range(30) for r in X]
        )
        row(*cells, f"{30 * ratio:.0f}", compiled)


def small_call(name, inputs, ours, loops, compiled=None):
    """Microseconds a call, over many different inputs."""
    jobs = [lambda job=job: list(map(job, inputs)) for job in (ours, loops, compiled) if job]
    us, by_loops, *other = (1e6 * t / len(inputs) for t in best(*jobs))
    row(name, f"{us:.0f}", f"{us / by_loops:.1f}×", f"{other[0] / us:.1f}×" if other else "")


def measure_small():
    header("Call", "Microseconds", "Over loops", "scikit-learn takes")
    for n, p in (16, 3), (150, 4):
        tables = [falling(n, p, seed) for seed in range(size(200))]
        ours, theirs = (lambda X: PCA().fit(X)), lambda X: sklearn.decomposition.PCA().fit(X)
        small_call(f"`fit`, {n} × {p}", tables, ours, loop_variances, theirs)
    for p, k in (30, 5), (384, 2):
        measure_one_row(p, k)


def measure_one_row(p, k):
    X, rows = falling(100, p), [[each] for each in falling(size(500), p, seed=1)]
    model, theirs = PCA(k).fit(X), sklearn.decomposition.PCA(k).fit(X)
    m, P, variances = list(model.mean_), model.components_.tolist(), list(model.explained_variance_)
    for name, *jobs in [
        ("transform", lambda X: loop_scores(X[0], m, P), theirs.transform),
        ("t_squared", lambda X: loop_t_squared(X[0], m, P, variances)),
        ("squared_error", lambda X: loop_squared_error(X[0], m, P)),
    ]:
        small_call(f"`{name}`, one row of {p}, k = {k}", rows, getattr(model, name), *jobs)


def by_the_lab(X, k):
    Z = lab_solution.center(X)
    _, P = lab_solution.eigenpairs(lab_solution.covariance(Z), k)
    return lab_solution.project(Z, P)


def measure_own():
    """The routes of docs/course/write-your-own.md, for k = 2."""
    text = (ROOT / "docs" / "course" / "write-your-own.md").read_text("utf-8")
    exec(fenced(text, "python"), page := {})
    tables = falling(100, 12), falling(size(2000), size(100))
    header("Milliseconds", *(f"{len(X)} × {len(X[0])}" for X in tables))
    for name, route, convert in [
        ("power iteration", by_the_lab, list),
        ("whiteboard.py", whiteboard.pca, list),
        ("plain loops, with no scores", lambda X, k: loop_variances(X), list),
        ("eigh", page["by_eigh"], numpy.array),
        ("svd", page["by_svd"], numpy.array),
    ]:
        times = best(*(partial(route, convert(X), 2) for X in tables), clock=time.perf_counter)
        row(name, *(f"{1000 * t:.3g}" for t in times))


PARTS = {
    "digits": measure_digits,
    "speed": measure_speed,
    "small": measure_small,
    "own": measure_own,
    "files": measure_files,
    "streaming": measure_streaming,
    "features": measure_features,
    "limits": measure_limits,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, scikit-learn {sklearn.__version__}")
    for part in [name for name in sys.argv[1:] if name != "--smoke"] or PARTS:
        PARTS[part]()

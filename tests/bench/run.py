"""Digits, speed and memory, beside scikit-learn, mpmath and plain loops.

python tests/bench/run.py [digits] [speed] [files] [streaming] [features] [limits] [--smoke]

It needs the `oracles` extra, and Linux for the memory figures. --smoke only tries the code.
"""

import math
import platform
import sys
import time
from operator import mul
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import mpmath
import numpy
import sklearn.datasets
import sklearn.decomposition

from helpers import cloud, digits, hard_cases
from jobs import measure_features, measure_limits
from loops import loop_variances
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


PARTS = {
    "digits": measure_digits,
    "speed": measure_speed,
    "files": measure_files,
    "streaming": measure_streaming,
    "features": measure_features,
    "limits": measure_limits,
}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, scikit-learn {sklearn.__version__}")
    for part in [name for name in sys.argv[1:] if name != "--smoke"] or PARTS:
        PARTS[part]()

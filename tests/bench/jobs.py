"""Each feature on a small and a large input, and the estimates of limits.py against the clock."""

import tempfile
import time
from functools import partial
from random import Random

from examples import lab_solution
from helpers import FIVE, IRIS, cloud, iris, python
from processes import cached, write
from purepca import PCA, check, check_code, check_steps, explain, read_table, summary
from purepca.solvers.limits import seconds
from purepca.teach.playground.view import PRESETS, moved, view
from timing import best, falling, header, row, size

HELD = """import random, sys; from purepca import PCA
def peak(): return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
n, p, k = map(int, sys.argv[1:])
start, X = peak(), [[random.gauss(0, 1 / (1 + j)) for j in range(p)] for _ in range(n)]
PCA(k).fit_transform(X)
print(1024 * (peak() - start) / (n * p))"""


def library_jobs(X, path):
    model = PCA(2).fit(X)
    scores = model.transform(X)
    return {
        "`read_table`": lambda: read_table(path),
        "`PCA().fit`": lambda: PCA().fit(X),
        "`PCA(2).fit`": lambda: PCA(2).fit(X),
        '`PCA("parallel").fit`': lambda: PCA("parallel").fit(X),
        "`partial_fit`, 100 rows at a time": lambda: in_hundreds(X),
        "`transform`, k = 2": lambda: model.transform(X),
        "`inverse_transform`": lambda: model.inverse_transform(scores),
        "`squared_error`": lambda: model.squared_error(X),
        "`score`": lambda: model.score(X),
        "`summary(...).html()`": lambda: summary(model, X).html(),
    }


def in_hundreds(X):
    model = PCA()
    for start in range(0, len(X), 100):
        model.partial_fit(X[start : start + 100])
    return model.components_


FOUR = "4 11; 8 4; 13 5; 7 14"
SHEET = {
    "mean": "8 8.5",
    "covariance": "14 -11; -11 23",
    "eigenvalues": "30.38 6.61",
    "eigenvectors": "0.55 -0.83",
    "scores": "-4.27 3.73 5.65 -5.11",
    "reconstruction": "5.65 12.04; 10.05 5.40; 11.10 3.81; 5.18 12.74",
}


def measure_features():
    large = cloud(size(5000), 40, seed=3, factors=8)
    header("Milliseconds", "iris", f"{len(large)} × 40")
    with tempfile.TemporaryDirectory() as folder:
        path = write(f"{folder}/large.csv", 40, large)
        both = library_jobs(iris(), IRIS), library_jobs(large, path)
        for name in both[0]:
            row(name, *(f"{1000 * t:.3g}" for t in best(*(jobs[name] for jobs in both), rounds=3)))
        header("Teaching", "Milliseconds")
        tall = [[round(x, 2) for x in row] for row in cloud(size(1000), 3, seed=4, factors=2)]
        doubled = [[2 * x for x in row] for row in tall]
        command = partial(python, "-m", "purepca", check=True, env=cached(folder))
        for name, job in {
            "`explain`, five points": lambda: explain(FIVE).html(),
            "`explain`, iris": lambda: explain(iris()).html(),
            "`check`, a right sheet": lambda: str(check(FOUR, SHEET)),
            "`check`, a slip": lambda: str(check(FOUR, {**SHEET, "eigenvectors": "0.83 0.56"})),
            "`check`, a wrong 1000 × 3": lambda: str(check(tall, {"reconstruction": doubled})),
            "`check_code`": lambda: str(check_code(PCA)),
            "`check_code`, no slip fits": lambda: str(check_code(lambda X, k: [x[:k] for x in X])),
            "`check_steps`, the lab's solution": lambda: str(check_steps(vars(lab_solution))),
            "the lab's demonstration": check_steps(vars(lab_solution)).demonstration,
            "playground, a move of one of five points": lambda: view(
                moved(PRESETS["Five points"], (), 0, (0.3, 0.3)), with_lesson=False
            ),
            "`purepca explain`, iris": partial(command, "explain", IRIS),
            "`purepca practice`, 20 problems": partial(command, "practice", "--count", 20),
            "`purepca trace`": partial(command, "trace"),
            "`purepca playground`": partial(command, "playground"),
        }.items():
            row(name, f"{1000 * best(job, clock=time.perf_counter, rounds=3)[0]:.0f}")


def graded(X):
    p = len(X[0])
    return [[x * 10 ** (18 * j / p - 9) for j, x in enumerate(r)] for r in X]


def stamped(X):
    return [[1.7e9 + 86400 * i, *r[1:]] for i, r in enumerate(X)]


def noise(n, p):
    gauss = Random(0).gauss
    return [[gauss(0, 1) for _ in range(p)] for _ in range(n)]


def measure_limits():
    def table(n, p):
        return cloud(size(n), size(p), factors=10)

    header("Job", "Seconds", "Over the estimate")
    for name, job, X, model in [
        ("covariance, then Jacobi", "jacobi", table(300, 100), PCA(svd_solver="covariance_eigh")),
        ("Cholesky", "cholesky", table(600, 300), PCA()),
        ("Cholesky, tall", "cholesky", table(30000, 60), PCA()),
        ("Cholesky, mixed units", "cholesky", graded(table(500, 250)), PCA()),
        ("QR", "qr", table(2000, 200), PCA(svd_solver="full")),
        ("wide", "wide", table(150, 4000), PCA()),
        ("wide, mixed units", "wide", graded(table(100, 2000)), PCA()),
        ("wide, a timestamp", "wide", stamped(table(100, 2000)), PCA()),
        ("wide, handed to QR", "qr", graded(table(150, 200)), PCA()),
        (
            "Lanczos, falling",
            "lanczos",
            falling(size(1500), size(1500)),
            PCA(5, svd_solver="arpack"),
        ),
        (
            "Lanczos, falling, k = 100",
            "lanczos",
            falling(size(600), size(1500)),
            PCA(size(100), svd_solver="arpack"),
        ),
        (
            "Lanczos, noise, k = 100",
            "lanczos",
            noise(size(800), size(800)),
            PCA(size(100), svd_solver="arpack"),
        ),
        (
            "Lanczos, noise, tall",
            "lanczos",
            noise(size(8000), size(150)),
            PCA(2, svd_solver="arpack"),
        ),
        ("Lanczos, noise", "lanczos", noise(size(600), size(600)), PCA(2, svd_solver="arpack")),
        ("parallel analysis", "chance", table(200, 80), PCA("parallel")),
    ]:
        [taken] = best(partial(model.fit, X), rounds=1)
        n, p, k = len(X), len(X[0]), model.n_components
        estimate = seconds(job, n, p, k if job == "lanczos" else 0)
        row(f"{name}, {n} × {p}", f"{taken:.1f}", f"{taken / estimate:.1f}")

    header("`fit_transform`", "Bytes a cell, with the input")
    for shape in (size(100_000), 10, 10), (size(100_000), 10, 2), (size(1000), size(1000), 2):
        row("{} × {}, k = {}".format(*shape), f"{float(python('-c', HELD, *shape).stdout):.0f}")

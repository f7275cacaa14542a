"""The command, from its start to its exit."""

import csv
import math
import tempfile
import time
from functools import partial

import sklearn.datasets

from helpers import IRIS, cloud, python
from timing import best, header, row, size

PANDAS = """import sys, pandas, sklearn.decomposition as d
print(d.PCA().fit(pandas.read_csv(sys.argv[1]).select_dtypes("number")).explained_variance_)"""
PEAK = """import sys; from purepca.cli.main import run
import gc; gc.disable(); assert not run(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])"""
CSV = """import csv, sys; rows = csv.reader(open(sys.argv[1])); next(rows)
for row in rows: list(map(float, row[1:]))"""


def write(path, width, rows, labels=()):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerow([*labels, *(f"x{j}" for j in range(width))])
        csv.writer(file).writerows(rows)
    return path


def cached(folder):
    """As if installed."""
    return {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}


def measure_files():
    header("File to answer", "purepca", "pandas + scikit-learn", "Sooner")
    with tempfile.TemporaryDirectory() as folder:
        pixels = sklearn.datasets.load_digits().data.astype(int).tolist()
        for name, path in ("iris", IRIS), ("digits", write(f"{folder}/digits.csv", 64, pixels)):
            ours, theirs = best(
                lambda path=path: python(
                    "-m", "purepca", "fit", path, check=True, env=cached(folder)
                ),
                lambda path=path: python("-c", PANDAS, path, check=True),
                clock=time.perf_counter,
            )
            row(name, f"{ours:.3f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}×")


def tall_file(folder, n, p=10, decimals=6):
    parts = (cloud(min(n, 10_000), p, seed) for seed in range(math.ceil(n / 10_000)))
    rows = enumerate(r for part in parts for r in part)
    cells = ([f"s{i}", *(f"{x:.{decimals}f}" for x in r)] for i, r in rows)
    return write(f"{folder}/tall.csv", p, cells, ["name"])


def measure_streaming():
    header("`purepca fit`", "Seconds", "Over `csv`", "Peak MB", "With outputs", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        outputs = ["-k", 2, "--scores", f"{folder}/scores.csv", "--report", f"{folder}/report.html"]
        for rows, p, decimals in (100_000, 10, 6), (10**6, 10, 6), (10**6, 10, 2), (100_000, 30, 6):
            path = tall_file(folder, n := size(rows), p, decimals)
            jobs = [
                partial(python, "-c", *arguments, check=True, env=cached(folder))
                for arguments in [(CSV, path), (PEAK, "fit", path), (PEAK, "fit", path, *outputs)]
            ]
            plain, fit, more = best(*jobs, clock=time.perf_counter, rounds=7 if n < 1e6 else 3)
            low, high = (f"{int(job().stdout.split()[-1]) / 1024:.0f}" for job in jobs[1:])
            name = f"{n:,} × {p}, {decimals} decimals"
            row(name, f"{fit:.2f}", f"{fit / plain:.1f}×", low, f"{more / fit:.1f}×", high)

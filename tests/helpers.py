"""Data and comparisons that the tests and the benchmark share."""

import io
import math
import os
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from purepca import read_table

ROOT = Path(__file__).resolve().parent.parent
IRIS = ROOT / "examples" / "iris.csv"
FIVE = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
WHOLE_SWEEPS = bool(os.environ.get("WHOLE_SWEEPS"))  # docs/contributing.md says when this is set


def cases(count):
    """How many generated cases to try: all, or an eighth of them as a quick sample."""
    return count if WHOLE_SWEEPS else max(1, count // 8)


def flat(values):
    if hasattr(values, "__len__"):
        return [x for value in values for x in flat(value)]
    return [float(values)]


def close(got, wanted, tolerance=1e-12):
    """Equal in shape, and in value relative to the largest entry wanted."""
    a, b = flat(got), flat(wanted)
    allowed = tolerance * (max(map(abs, b)) or 1)
    return len(a) == len(b) and all(abs(x - y) <= allowed for x, y in zip(a, b))


def digits(got, wanted):
    """The fewest correct digits among the values, each held against its own size."""
    assert len(got) == len(wanted)
    return max(0, -math.log10(max(1e-16, *(abs(a - b) / b for a, b in zip(got, wanted)))))


def diagonal(values):
    return [[x * (i == j) for j in range(len(values))] for i, x in enumerate(values)]


def inner(u, v):
    return math.fsum(a * b for a, b in zip(u, v))


def iris():
    return [list(map(float, line.split(",")[:4])) for line in IRIS.read_text().splitlines()[1:]]


def cloud(n, p, seed=0, factors=3):
    """Rows driven by a few hidden factors, plus a little noise."""
    gauss = Random(seed).gauss
    mix = [[gauss(0, 1) / (f + 1) for f in range(factors)] for _ in range(p)]
    causes = [[gauss(0, 1) for _ in range(factors)] for _ in range(n)]
    return [[inner(cause, weights) + gauss(0, 0.1) for weights in mix] for cause in causes]


def orthonormal(count, length, seed, centered=False):
    gauss = Random(seed).gauss
    basis = [[length**-0.5] * length] * centered
    for _ in range(count):
        v = [gauss(0, 1) for _ in range(length)]
        for q in basis * 2:
            amount = inner(q, v)
            v = [x - amount * y for x, y in zip(v, q)]
        size = math.hypot(*v)
        basis.append([x / size for x in v])
    return basis[centered:]


def planted(n, p, variances, seed=0):
    """n rows whose covariance has just these nonzero eigenvalues, and the axes they lie along."""
    axes = orthonormal(len(variances), p, seed)
    scores = orthonormal(len(variances), n, seed + 1, centered=True)
    sized = [[y * math.sqrt(v * (n - 1)) for y in s] for s, v in zip(scores, variances)]
    columns = list(zip(*axes))
    return [[inner(row, column) for column in columns] for row in zip(*sized)], axes


def hard_cases(seed=0):
    """name: (rows, the digits that every variance must have)."""
    rng, base = Random(seed), cloud(120, 8, seed)

    def in_units(X):
        p = len(X[0])
        units = rng.sample([10 ** (18 * j / (p - 1) - 9) for j in range(p)], p)
        return [[x * unit for x, unit in zip(row, units)] for row in X]

    def each(change):
        return [list(map(change, row)) for row in base]

    return {
        "ordinary": (base, 14),
        "offset 1.7e9": (each(lambda x: x + 1.7e9), 14),
        "offset 1e14": (each(lambda x: x + 1e14), 14),
        "times 1e-150": (each(lambda x: x * 1e-150), 14),
        "times 1e150": (each(lambda x: x * 1e150), 14),
        "units 1e-9 to 1e9": (in_units(base), 14),
        "20 columns in such units": (in_units(cloud(80, 20, seed)), 12),
        "wide, in such units": (in_units(cloud(8, 16, seed)), 12),
        "a sum, to within 1e-7": ([[*r[:3], r[0] + r[1] + rng.gauss(0, 1e-7)] for r in base], 8),
        "powers t to t^10": ([[(t / 99) ** k for k in range(1, 11)] for t in range(100)], 10),
    }


def fenced(markdown, language):
    return "".join(re.findall(f"^```{language}\n(.*?)^```", markdown, re.DOTALL | re.MULTILINE))


def read(text, **options):
    return read_table(io.BytesIO(text.encode()), **options)


def refusal(text, **options):
    try:
        table = read(text, **options)
    except ValueError as error:
        return str(error)
    raise AssertionError(f"read as {table}")


def calls(job):
    """The code of each of the package's functions that the job calls, once for each call."""
    found = []
    sys.setprofile(lambda frame, event, _: event == "call" and found.append(frame.f_code))
    try:
        job()
    finally:
        sys.setprofile(None)
    return [code for code in found if "purepca" in Path(code.co_filename).parts]


def python(*arguments, cwd=ROOT, env=(), **options):
    """Run this interpreter with purepca on its path."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **dict(env)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, **options)

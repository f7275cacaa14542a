"""Clocks, data and table rows that the parts of the benchmark share."""

import math
import sys
import time
from random import Random

SMOKE = "--smoke" in sys.argv


def size(n):
    return max(12, n // 100) if SMOKE else n


def best(*jobs, clock=time.process_time, rounds=7):
    """The shortest time of each job, the jobs taking turns."""
    times = [math.inf] * len(jobs)
    for _ in range(1 if SMOKE else rounds):
        for i, job in enumerate(jobs):
            start = clock()
            job()
            times[i] = min(times[i], max(clock() - start, 1e-9))
    return times


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row("---", *["---:"] * (len(cells) - 1))


def falling(n, p, seed=0):
    gauss = Random(seed).gauss
    return [[gauss(0, (1 + j) ** -0.5) for j in range(p)] for _ in range(n)]

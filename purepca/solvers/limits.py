"""Jobs too big for plain Python, refused before they start: the limits on memory and time.

A time is an estimate in seconds, for CPython on a server of today. It counts the operations of
each kind, at the rates below. `python tests/bench/run.py limits` holds them against the clock.
"""

MAX_CELLS = 50_000_000
MAX_SECONDS = 3600.0
WORTHWHILE = 0.25  # seconds
FEWEST_PRODUCTS = 30  # what Lanczos needs at best, counting the setup as 6

# Seconds for each cell: to check and center it, and as part of a `dist`, a sum of products, the
# subtraction of a multiple of another vector, and a rotation.
READ, DIST, SUM, SUBTRACT, TURN = 250e-9, 6e-9, 20e-9, 45e-9, 85e-9


def require_room(rows: int, columns: int, advice: str) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"a matrix may have {MAX_CELLS:,} cells, got {rows:,} x {columns:,}: {advice}"
        )


def require_time(job: str, n: int, p: int, k: int = 0) -> None:
    if (needed := seconds(job, n, p, k)) > MAX_SECONDS:
        fewer = "" if k else "ask for a few leading components (n_components, or -k), "
        raise ValueError(
            f"a job may take about an hour, and this one on {n:,} x {p:,} would take about "
            f"{needed / 3600:.2g}: {fewer}use fewer rows or columns, or use a compiled library"
        )


def require_solvable(p: int) -> None:
    """A given covariance is solved whole, so asking for fewer components would save no time."""
    require_time("jacobi", p, p, k=p)


def seconds(job: str, n: int, p: int, k: int = 0) -> float:
    """The time for a route, or another job, on n rows of p columns and for k components."""
    m, reading = min(n, p), n * p * READ
    factoring = n * p * m / 2 * (SUM + SUBTRACT) * (2 - m / p)  # by QR
    rotations = 2 * m * m * TURN  # for each cell of a row, with preconditioning
    if job == "jacobi":
        return reading + n * p * p * SUM + 10 * p**3 * TURN
    if job == "cholesky":
        return reading + n * p * p / 2 * DIST + p * rotations
    if job == "qr":  # wide rows that need QR often differ too much in length to precondition
        return reading + factoring + p * rotations * (1.5 if n < p else 1)
    if job == "wide":
        return 3 * reading + 4 * n * n * p * DIST + n * rotations
    if job == "lanczos":
        return reading + lanczos_seconds(n, p, k)
    if job == "stream":  # compressing its factor
        return reading + factoring
    if job == "chance":  # a parallel analysis
        return reading + chance_tables(n, p) * (m * m * p * (SUM + SUBTRACT) + p * rotations)
    return 2 * reading + (2 * k + 8) * p * p * SUM  # "square": p × p, made from k components


def lanczos_pays(n: int, p: int, k: int) -> bool:
    """Lanczos leaves out the other variances, so it must save half the time, or WORTHWHILE."""
    # The estimate for a wide table allows for further rotations, which most do not need.
    every = seconds("wide", n, p) / 1.5 if n < p else seconds("cholesky", n, p)
    saved = every - seconds("lanczos", n, p, k)
    return k < min(n, p) / 4 and saved > min(every / 2, WORTHWHILE)


def lanczos_seconds(n: int, p: int, k: int) -> float:
    """The time on pure noise, whose close eigenvalues make Lanczos converge most slowly.

    The count of products is fitted to trials on 100 to 1500 columns. For a small k, variances that
    fall off as those of real data do need a fifth as many. From k = 100 on, they need as many.
    """
    m = min(n, p)
    steps = min(p, 3 * n // 2, max(3 * k, round(m ** (1 / 3) * (10 + 3.5 * k**0.5))))
    direct = next((made for made in range(steps) if forms_the_covariance(n, p, made)), steps)
    cells = 2 * n * p * direct
    if direct < steps:
        cells += p * p * (n // 2 + steps - direct)
    each_step = 4 * p * READ + steps * (2.5 * p * SUM + (k + 80) * TURN)  # keeping Q, solving T
    return cells * DIST + steps * each_step


def forms_the_covariance(n: int, p: int, made: int) -> bool:
    """Whether Lanczos should form C now, having `made` this many products Zᵀ(Zv).

    For a tall table, forming C costs as much as p/4 products, and makes later ones cheap. Do it at
    once if that many are sure to be needed, and otherwise once that many have been made. The total
    is then at most twice the cost of the better choice.
    """
    return n > p and p / 4 <= max(made, FEWEST_PRODUCTS)


def chance_tables(n: int, p: int) -> int:
    """How many tables a parallel analysis solves: 20m − 1, so the m-th is the 95th percentile."""
    return 99 if min(n, p) ** 2 * p <= 30**3 else 19

"""Jobs too big for plain Python, refused before they start."""

from __future__ import annotations

MAX_CELLS = 50_000_000  # a float costs 32 bytes and a fit holds about three copies: 5 GB
MAX_WORK = 1e11  # multiply-adds, at roughly 30 million a second: about an hour


def require_room(rows: int, columns: int, advice: str) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"a matrix may have {MAX_CELLS:,} cells, got {rows:,} x {columns:,}: {advice}"
        )


def require_time(work: float, n: int, p: int) -> None:
    if work > MAX_WORK:
        raise ValueError(
            f"a job may take {MAX_WORK:.0e} multiply-adds, about an hour, and this one on "
            f"{n:,} x {p:,} needs about {work:.1e}: ask for a few leading components "
            "(n_components, or -k), use fewer rows or columns, or use a compiled library"
        )


def full_work(n: int, p: int) -> float:
    """Multiply-adds for every component: inner products, then some ten sweeps of rotations."""
    m = min(n, p)
    return n * p * m * (0.5 if n >= p else 3) + 20 * m**3


def lanczos_work(n: int, p: int, k: int) -> float:
    """Multiply-adds for the leading k: per step, two passes over the data and basis upkeep."""
    return (70 + 5 * k) * (2 * n * p + 8 * (k + 8) * p + 160 * (k + 8) ** 2)


def streaming_work(n: int, p: int) -> float:
    """Multiply-adds to pass n rows through the QR of a stream."""
    return 2 * n * p * p

"""Which solvers to try on data of a given shape, and whether the job is affordable."""

from __future__ import annotations

from ..linalg.limits import require_time, seconds
from ..steps import divisor, require_possible
from .settings import Settings

FEW_ROWS, FEW_COLUMNS = 1000, 12
WORTHWHILE = 0.25  # seconds that Lanczos must save, or half: it leaves out the other variances
MOST_FOR_PARALLEL = 300  # rows or columns, whichever are fewer


def is_small(n: int, p: int) -> bool:
    """Whether the steps that are taught are quick enough just as they stand."""
    return n <= FEW_ROWS and p <= FEW_COLUMNS


def routes(n: int, p: int, settings: Settings) -> list[str]:
    """The solvers in order. Each but the last may find that it cannot do the data justice."""
    if settings.svd_solver == "covariance_eigh":
        return ["jacobi"]
    if suits_lanczos(n, p, settings):
        # Never "jacobi": it centers the rows, and those of a stream are only a factor.
        return ["lanczos", "wide" if n < p else "cholesky", "qr"]
    if n < p:
        return ["wide", "qr"]
    if settings.svd_solver == "full":
        return ["qr"]
    return ["jacobi" if is_small(n, p) else "cholesky", "qr"]


def suits_lanczos(n: int, p: int, settings: Settings) -> bool:
    k = settings.n_components
    if not isinstance(k, int):
        return False
    if settings.svd_solver == "auto":
        # Most wide tables need only the first of the turns that their estimate allows for.
        every = seconds("wide", n, p) / 1.5 if n < p else seconds("cholesky", n, p)
        saved = every - seconds("lanczos", n, p, k)
        return k < min(n, p) / 4 and saved > min(every / 2, WORTHWHILE)
    return settings.svd_solver in ("arpack", "randomized")


def require_affordable(route: str, n: int, p: int, settings: Settings) -> None:
    require_time(
        route, n, p, settings.n_components if isinstance(settings.n_components, int) else 0
    )


def require_feasible(n: int, p: int, settings: Settings) -> None:
    """Refuse what is impossible, or would take hours. That needs only the shape."""
    require_possible_request(n, p, settings)
    require_affordable(routes(n, p, settings)[0], n, p, settings)


def require_possible_request(n: int, p: int, settings: Settings) -> None:
    divisor(n, settings.ddof)
    if isinstance(settings.n_components, int):
        require_possible(settings.n_components, n, p)
    if settings.n_components == "mle" and n < p:
        raise ValueError(f"'mle' needs at least as many samples as columns, got {n} and {p}")
    if settings.n_components == "parallel":
        if min(n, p) > MOST_FOR_PARALLEL:
            raise ValueError(
                f"'parallel' takes at most {MOST_FOR_PARALLEL} rows or columns, whichever are "
                f"fewer, got {n:,} x {p:,}: ask for a share of the variance instead"
            )
        require_time("chance", min(n, p), p)

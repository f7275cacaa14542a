"""Principal Component Analysis in plain Python. To read the method, start at steps.py."""

from importlib import import_module
from typing import TYPE_CHECKING

from .linalg.jacobi import jacobi
from .linalg.matrix import Matrix
from .linalg.vector import Vector
from .model.pca import PCA
from .steps import (
    center,
    covariance,
    mean,
    normalize,
    pca,
    project,
    reconstruct,
    standardize,
    variance,
    variance_along,
)

if TYPE_CHECKING:
    from .report.report import summary
    from .table.table import read_table
    from .teach.lesson.explain import explain
    from .teach.marking.check import check
    from .teach.marking.review import check_code
    from .teach.practice.sheet import practice
    from .teach.trace.trace import trace
else:
    ON_FIRST_USE = {
        "explain": ".teach.lesson.explain",
        "check": ".teach.marking.check",
        "check_code": ".teach.marking.review",
        "practice": ".teach.practice.sheet",
        "trace": ".teach.trace.trace",
        "summary": ".report.report",
        "read_table": ".table.table",
    }

    def __getattr__(name: str) -> object:
        """Lessons, drawing and the reader load late, to keep `import purepca` quick."""
        if name in ON_FIRST_USE:
            return getattr(import_module(ON_FIRST_USE[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *ON_FIRST_USE]


__version__ = "2.9.0"

__all__ = [
    "PCA",
    "Matrix",
    "Vector",
    "center",
    "check",
    "check_code",
    "covariance",
    "explain",
    "jacobi",
    "mean",
    "normalize",
    "pca",
    "practice",
    "project",
    "read_table",
    "reconstruct",
    "standardize",
    "summary",
    "trace",
    "variance",
    "variance_along",
]

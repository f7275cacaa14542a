"""Principal Component Analysis in plain Python. To read the method, start at steps.py."""

from importlib import import_module
from typing import TYPE_CHECKING

from .linalg.jacobi import jacobi
from .linalg.matrix import Matrix
from .linalg.vector import Vector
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
    from .model.pca import PCA
    from .report.of_model import summary
    from .table.table import read_table
    from .teach.lab.check_code import check_code
    from .teach.lab.check_steps import check_steps
    from .teach.lesson.explain import explain
    from .teach.marking.check import check
    from .teach.practice.sheet import practice
    from .teach.trace.trace import trace
else:
    ON_FIRST_USE = {
        "PCA": ".model.pca",
        "explain": ".teach.lesson.explain",
        "check": ".teach.marking.check",
        "check_code": ".teach.lab.check_code",
        "check_steps": ".teach.lab.check_steps",
        "practice": ".teach.practice.sheet",
        "trace": ".teach.trace.trace",
        "summary": ".report.of_model",
        "read_table": ".table.table",
    }

    def __getattr__(name: str) -> object:
        """All but the core loads late, so that a program waits only for what it uses."""
        if name not in ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(ON_FIRST_USE[name], __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return list({*globals(), *ON_FIRST_USE})


__version__ = "3.2.0"

__all__ = [
    "PCA",
    "Matrix",
    "Vector",
    "center",
    "check",
    "check_code",
    "check_steps",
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

"""Principal Component Analysis in plain Python. To read the method, start at steps.py."""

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
    from .api.lesson import explain
    from .api.report import summary
else:

    def __getattr__(name: str) -> object:
        """The lessons and the drawing code load on first use, to keep `import purepca` quick."""
        if name == "explain":
            from .api.lesson import explain

            return explain
        if name == "summary":
            from .api.report import summary

            return summary
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__version__ = "2.0.0"

__all__ = [
    "PCA",
    "Matrix",
    "Vector",
    "center",
    "covariance",
    "explain",
    "jacobi",
    "mean",
    "normalize",
    "pca",
    "project",
    "reconstruct",
    "standardize",
    "summary",
    "variance",
    "variance_along",
]

"""A run of `pca` to watch."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ..lesson.question import WORKED_EXAMPLE
from ..lesson.reading import exact_table
from ..lesson.trace import trace
from ..linalg.matrix import Matrix
from ..render.pages.trace import as_html, as_text


class Trace:
    def __init__(self, table: Any = None, k: int = 1) -> None:
        exact, _ = exact_table(WORKED_EXAMPLE if table is None else table)
        columns = [[x if isinstance(x, Fraction) else float(x) for x in c] for c in exact.columns]
        self.X, self.k = Matrix.checked(list(columns), kind=float), k
        self.steps = trace(self.X, k)

    def text(self, encoding: str = "utf-8") -> str:
        return as_text(self.X, self.k, self.steps, encoding)

    def html(self) -> str:
        return as_html(self.X, self.k, self.steps)

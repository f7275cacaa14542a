"""The estimator's parameters, checked."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ..linalg.cells import is_whole
from .choose import Request, checked_request

SVD_SOLVERS = ("auto", "covariance_eigh", "full", "arpack", "randomized")


class Settings(NamedTuple):
    n_components: Request
    whiten: bool
    standardize: bool
    ddof: int
    svd_solver: str
    random_state: Any
    copy: bool

    @staticmethod
    def of(model: object) -> Settings:
        return Settings(*(getattr(model, name) for name in Settings._fields)).checked()

    def checked(self) -> Settings:
        for name in ("whiten", "standardize", "copy"):
            if getattr(self, name) not in (True, False):
                raise TypeError(f"{name} must be True or False, got {getattr(self, name)!r}")
        if not is_whole(self.ddof) or self.ddof < 0:
            raise ValueError(f"ddof must be a whole number from 0, got {self.ddof!r}")
        if self.svd_solver not in SVD_SOLVERS:
            raise ValueError(f"svd_solver must be one of {SVD_SOLVERS}, got {self.svd_solver!r}")
        seed = self.random_state
        if not (seed is None or is_whole(seed) or hasattr(seed, "random")):
            raise TypeError(f"random_state must be None, an int or a generator, got {seed!r}")
        return Settings(
            checked_request(self.n_components),
            bool(self.whiten),
            bool(self.standardize),
            int(self.ddof),
            self.svd_solver,
            int(seed) if is_whole(seed) else seed,
            bool(self.copy),
        )

    def random(self) -> Callable[[], float]:
        """A source of start vectors. With no seed it is still the same every time."""
        seed = self.random_state
        return (seed if hasattr(seed, "random") else Random(seed or 0)).random

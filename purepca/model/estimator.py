"""The estimator's parameters: how they are checked, and what scikit-learn asks to do with them."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

from ..linalg.checks import is_whole

Request = int | float | str | None  # what `n_components` may be

CONTAINERS = ("default", "pandas", "polars")
SVD_SOLVERS = ("auto", "covariance_eigh", "full", "arpack", "randomized")


class Settings(NamedTuple):
    n_components: Request
    whiten: bool
    standardize: bool
    ddof: int
    svd_solver: str = "auto"
    random_state: Any = None
    copy: bool = True

    @staticmethod
    def of(model: Any) -> Settings:
        """The model's parameters, checked, and as plain ints, floats and bools."""
        for name in ("whiten", "standardize", "copy"):
            if getattr(model, name) not in (True, False):
                raise TypeError(f"{name} must be True or False, got {getattr(model, name)!r}")
        if not is_whole(model.ddof) or model.ddof < 0:
            raise ValueError(f"ddof must be a whole number from 0, got {model.ddof!r}")
        if model.svd_solver not in SVD_SOLVERS:
            raise ValueError(f"svd_solver must be one of {SVD_SOLVERS}, got {model.svd_solver!r}")
        seed = model.random_state
        if not (seed is None or is_whole(seed) or hasattr(seed, "random")):
            raise TypeError(f"random_state must be None, an int or a generator, got {seed!r}")
        return Settings(
            checked_request(model.n_components),
            bool(model.whiten),
            bool(model.standardize),
            int(model.ddof),
            model.svd_solver,
            seed if seed is None or hasattr(seed, "random") else int(seed),
            bool(model.copy),
        )

    @property
    def k(self) -> int:
        """The number of components if that is what was asked for, and otherwise 0."""
        return self.n_components if isinstance(self.n_components, int) else 0

    def random(self) -> Callable[[], float]:
        """A source of start vectors. With no seed it is still the same every time."""
        from random import Random  # a plain fit starts sooner without it

        seed = self.random_state
        return (seed if hasattr(seed, "random") else Random(seed or 0)).random


def checked_request(request: Any) -> Request:
    """`n_components` as a plain int, float, the name of a rule, or None."""
    if request is None or (isinstance(request, str) and request in ("mle", "parallel")):
        return request
    if is_whole(request) and request >= 1:
        return int(request)
    if isinstance(request, Real) and not isinstance(request, Integral) and 0 < float(request) <= 1:
        return float(request)
    raise ValueError(
        "the number of components must be a count from 1, a share in (0, 1], 'parallel', 'mle' "
        f"or None, got {request!r}"
    )


def checked_container(container: str) -> str:
    if container not in CONTAINERS:
        raise ValueError(f"the output of transform must be one of {CONTAINERS}, got {container!r}")
    return container


class NotFittedError(ValueError, AttributeError):
    """Both, as in scikit-learn, so that `hasattr(model, "components_")` is False before `fit`."""


def defaults_of(kind: type) -> dict[str, Any]:
    """The parameters of a class's constructor, with its base's if it takes **keywords."""
    from inspect import signature  # slow to import

    found: dict[str, Any] = {}
    for base in kind.__mro__[:-1]:
        parameters = signature(base).parameters.values()
        named = [x for x in parameters if x.kind in (x.POSITIONAL_OR_KEYWORD, x.KEYWORD_ONLY)]
        found |= {x.name: x.default for x in named if x.name not in found}
        if not any(x.kind == x.VAR_KEYWORD for x in parameters):
            break
    return found


class Estimator:
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, as they were given."""
        return {name: getattr(self, name) for name in defaults_of(type(self))}

    def set_params(self, **params: Any) -> Self:
        """Change arguments. `whiten` applies at once; the others at the next fit."""
        for name in params:
            if name not in Settings._fields and name not in (own := defaults_of(type(self))):
                known = tuple(dict.fromkeys([*own, *Settings._fields]))
                raise ValueError(f"a parameter must be one of {known}, got {name!r}")
        vars(self).update(params)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have `transform` return a "pandas" or "polars" DataFrame, or its "default"."""
        if transform is not None:  # scikit-learn's `clone` copies the choice under this name
            self._sklearn_output_config = {"transform": checked_container(transform)}
        return self

    def __repr__(self) -> str:
        given, defaults = self.get_params(), defaults_of(type(self))
        changed = [f"{k}={v!r}" for k, v in given.items() if repr(v) != repr(defaults.get(k))]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_samples_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags())

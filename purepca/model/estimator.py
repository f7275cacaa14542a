"""What scikit-learn asks of an estimator, beyond the mathematics."""

from __future__ import annotations

from typing import Any, TypeVar

from .arrays import checked_container
from .settings import Settings

Self = TypeVar("Self", bound="Estimator")


class NotFittedError(ValueError, AttributeError):
    """Both, as in scikit-learn, so that `hasattr(model, "components_")` is False before `fit`."""


class Estimator:
    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, as they were given."""
        return {name: getattr(self, name) for name in Settings._fields}

    def set_params(self: Self, **params: Any) -> Self:
        """Change arguments. `whiten` applies at once; the others at the next fit."""
        for name in params:
            if name not in Settings._fields:
                raise ValueError(f"a parameter must be one of {Settings._fields}, got {name!r}")
        vars(self).update(params)
        return self

    def set_output(self: Self, *, transform: str | None = None) -> Self:
        """Have `transform` return a "pandas" or "polars" DataFrame, or its "default"."""
        if transform is not None:  # scikit-learn's `clone` copies the choice under this name
            self._sklearn_output_config = {"transform": checked_container(transform)}
        return self

    def __repr__(self) -> str:
        given, defaults = self.get_params(), type(self)().get_params()
        changed = [f"{k}={v!r}" for k, v in given.items() if repr(v) != repr(defaults[k])]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_samples_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import Tags, TargetTags, TransformerTags

        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags())

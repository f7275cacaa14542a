"""Arrays in, arrays out. A caller's NumPy, pandas or polars only ever wraps a finished result."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol, cast, overload

from ..linalg.matrix import Matrix
from .estimator import checked_container


class Array(Protocol):
    def __array__(self, *args: Any, **kwargs: Any) -> Any: ...


class TableMethod[Plain](Protocol):
    """For a type checker: a method that gives an array for an array, and otherwise a `Plain`."""

    @overload
    def __call__(self, X: Matrix[Any], y: object = None) -> Plain: ...  # it has __array__ too
    @overload
    def __call__(self, X: Array, y: object = None) -> Any: ...
    @overload
    def __call__(self, X: object, y: object = None) -> Plain: ...


def is_array(table: object) -> bool:
    """Whether the caller brought an array or a DataFrame, and has a NumPy to make more with."""
    is_foreign = hasattr(table, "__array__") and not isinstance(table, Matrix)
    return is_foreign and find_spec("numpy") is not None


def as_array(value: Sequence[Any]) -> Any:
    is_text = isinstance(next(iter(value), None), str)
    return import_module("numpy").array(value, dtype=object if is_text else float)


def read_only(value: Sequence[Any]) -> Any:
    """An array that refuses changes, since they would not reach the model it was copied from."""
    array = as_array(value)
    array.flags.writeable = False
    return array


def like_input[Value](method: Callable[..., Value]) -> TableMethod[Value]:
    """Make a method return an array when it is given one."""

    @wraps(method)
    def wrapped(model: Any, X: Any) -> Any:
        result: Any = method(model, X)
        return as_array(result) if is_array(X) else result

    return cast("TableMethod[Value]", wrapped)


def as_configured(method: Callable[..., Matrix[float]]) -> TableMethod[Matrix[float]]:
    """The same for scores, which `set_output` or scikit-learn may want as a DataFrame."""

    @wraps(method)
    def wrapped(model: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
        container = wanted_container(model)
        Y = method(model, X, *args, **kwargs)
        if container == "default":
            return as_array(Y) if is_array(X) else Y
        library = import_module(container)
        columns = dict(zip(model.get_feature_names_out(), map(list, Y.columns)))
        if container == "pandas" and isinstance(X, library.DataFrame):
            return library.DataFrame(columns, index=X.index)
        return library.DataFrame(columns)

    return cast("TableMethod[Matrix[float]]", wrapped)


def wanted_container(model: object) -> str:
    own = getattr(model, "_sklearn_output_config", {}).get("transform")
    sklearn = sys.modules.get("sklearn")  # if it was never imported, it was never configured
    return checked_container(
        own or (sklearn.get_config()["transform_output"] if sklearn else "default")
    )

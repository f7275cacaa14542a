"""How `check_code` calls a function or a class, and the wrapper for one that it cannot call."""

import inspect
import re
from annotationlib import Format
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import Parameter
from typing import Any, NamedTuple

from .results import as_lists

type Code = Callable[..., Any]  # a function or a class

LIKE_A_COUNT = re.compile("[kn]|.*(comp|component|dim|dimension|pc|rank)s?", re.IGNORECASE)
LIKE_DATA = re.compile("x.*|data.*", re.IGNORECASE)
NEW_SCORES = "transform(new)"


class Given(NamedTuple):
    """The inputs of one run. Code may change what it is given, so X comes in two copies."""

    X: Any
    same_X: Any
    new_rows: Any
    k: int


def ways_to_call(code: Code) -> list[Callable[[Code, Given], Any]]:
    """A class is fitted in each way that it offers, since one may be right and the other wrong."""
    if not isinstance(code, type):
        return [as_function]
    if not hasattr(code, "fit_transform"):
        return [by_fit]
    return [by_fit, by_fit_transform] if hasattr(code, "fit") else [by_fit_transform]


def as_function(function: Code, given: Given) -> Any:
    return as_lists(call_with_k(function, [given.X], given.k))


def by_fit(kind: Code, given: Given) -> dict[str, Any]:
    model = call_with_k(kind, [], given.k)
    model.fit(given.X)
    return results_of(model, given)


def by_fit_transform(kind: Code, given: Given) -> dict[str, Any]:
    model = call_with_k(kind, [], given.k)
    Y = model.fit_transform(given.X)
    results = {"fit_transform(X)": as_lists(Y)}
    if not hasattr(model, "fit"):
        return results | results_of(model, given, Y)
    with suppress(Exception):  # it may keep nothing, and `by_fit` reports any other error
        results |= results_of(model, given, Y)
    return results


def results_of(model: Any, given: Given, Y: Any = None) -> dict[str, Any]:
    """All that a fitted model offers, by name. Y is the scores that its fit gave, if any."""
    results = {}
    for name in "components_", "components":
        if getattr(model, name, None) is not None:
            results[name] = as_lists(getattr(model, name))
    if hasattr(model, "transform"):
        Y = model.transform(given.same_X)
        results["transform(X)"] = as_lists(Y)
    if hasattr(model, "inverse_transform") and Y is not None:
        results["inverse_transform(Y)"] = as_lists(model.inverse_transform(Y))
    if hasattr(model, "transform"):
        results[NEW_SCORES] = as_lists(model.transform(given.new_rows))
    return results


def call_with_k(code: Code, arguments: Sequence[Any], k: int) -> Any:
    """Call it with the arguments, and with k too if it has a parameter for that."""
    parameter = parameter_for_k(code)
    if parameter is None:
        return code(*arguments)
    names = [each.name for each in parameters_of(code)]
    comes_next = names.index(parameter.name) <= len(arguments)
    if comes_next and parameter.kind != Parameter.KEYWORD_ONLY:
        return code(*arguments, k)
    return code(*arguments, **{parameter.name: k})


def parameter_for_k(code: Code) -> Parameter | None:
    """After a function's X, the first that is named like a count, or else the first required one.

    An option such as `standardize=True` is left alone, and so are the labels y.
    """
    parameters = parameters_of(code)
    takes_x = parameters and not isinstance(code, type)
    if takes_x and parameters[0].kind != Parameter.VAR_POSITIONAL:  # *args takes k as well
        parameters = parameters[1:]
    named = [each for each in parameters if LIKE_A_COUNT.fullmatch(each.name)]
    required = [each for each in parameters if each.default is Parameter.empty and each.name != "y"]
    candidates = named + required
    return candidates[0] if candidates else None


def parameters_of(code: Code) -> list[Parameter]:
    signature = inspect.signature(code, annotation_format=Format.FORWARDREF)
    return [each for each in signature.parameters.values() if each.kind != Parameter.VAR_KEYWORD]


def seems_misread(code: Code) -> bool:
    """Whether its first parameter has got X but is named for k, or the other way round."""
    parameters = parameters_of(code)
    if not parameters:
        return False
    wrong_name = LIKE_DATA if isinstance(code, type) else LIKE_A_COUNT
    return bool(wrong_name.fullmatch(parameters[0].name))


def wrapper(code: Code) -> str:
    """Python that fits this code to `check_code`, as far as its names tell how."""
    name = getattr(code, "__name__", "")
    if not name.isidentifier():
        name = "my_pca"
    call = f"{name}({guessed_arguments(parameters_of(code))})"
    body = with_methods(code, call) if isinstance(code, type) else [f"return {call}"]
    return "\n    ".join(["def wrapper(X, k):", *body])


def with_methods(kind: type, construction: str) -> list[str]:
    """Statements that call its usual methods, or else all its public ones, in their order."""
    names = [name for name in vars(kind) if is_public_method(kind, name)]
    for usual in ["fit", "transform"], ["fit_transform"], ["transform"], ["fit"]:
        if all(hasattr(kind, name) for name in usual):
            names = usual
            break
    calls = []
    for name in names:
        parameters = parameters_of(getattr(kind, name))
        if inspect.isfunction(inspect.getattr_static(kind, name)):
            parameters = parameters[1:]  # the first is self
        calls.append(f"model.{name}({guessed_arguments(parameters)})")

    if names in ([], ["fit"]):  # then the results may be in its attributes
        result = ", ".join([*calls, "*vars(model).values()"])
        return [f"model = {construction}", f"return [{result}]"]
    return [f"model = {construction}", *calls[:-1], f"return {calls[-1]}"]


def is_public_method(kind: type, name: str) -> bool:
    return name.isidentifier() and not name.startswith("_") and callable(getattr(kind, name))


def guessed_arguments(parameters: Sequence[Parameter]) -> str:
    """k for a count, X for the first other parameter that is required, and ... for any more."""
    values = {}
    for parameter in parameters:
        if LIKE_A_COUNT.fullmatch(parameter.name):
            values[parameter.name] = "k"
        elif parameter.default is Parameter.empty:
            values[parameter.name] = "..." if "X" in values.values() else "X"
    return ", ".join(f"{name}={value}" for name, value in values.items())

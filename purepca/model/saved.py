"""A fitted model as JSON. docs/model-format.md describes the fields.

JSON gets each float in the shortest form that reads back the same, so nothing is rounded.
"""

import os
import re
import reprlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import hypot, isclose, isfinite
from typing import Any, TextIO

from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from .estimator import Settings
from .fitted import Fit

Path = str | os.PathLike[str]

OPEN_STREAM = re.compile(r"/dev/std(out|err)|(/dev|/proc/[^/]+)/fd/\d+")

FORMAT = "purepca-model"
VERSION = 1
UNIT_LENGTH = 1e-9  # far above rounding: a component further than this from length 1 was altered


def dumps(settings: Settings, fit: Fit) -> str:
    seed = settings.random_state
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "params": settings._replace(random_state=seed if isinstance(seed, int) else None)._asdict(),
        "n_samples": fit.n,
        "columns": fit.names,
        "ddof": fit.ddof,
        "standardized": fit.standardized,
        "solver": fit.solver,
        "mean": fit.mean,
        "mean_remainder": fit.mean_remainder,
        "scale": fit.scale,
        "column_variance": fit.column_variances,
        "explained_variance": fit.variances,
        "noise_variance": fit.noise_variance,
        "components": fit.components.rows,
    }
    if fit.other_variances:
        fields["other_variance"] = fit.other_variances
    return line_per_field(fields) + "\n"


def line_per_field(fields: dict[str, Any]) -> str:
    import json  # a plain fit starts sooner without it

    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def load(path: Path) -> tuple[Settings, Fit]:
    import json

    try:
        with open(path, encoding="utf-8-sig") as file:
            fields = json.load(file)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is damaged or is not a purepca model: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(f'{path} is not a purepca model: it lacks "format": "{FORMAT}"')
    version = fields.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{path} has format version {version}, newer than the {VERSION} "
            "that this purepca reads: upgrade purepca"
        )
    try:
        return parse(fields)
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None


def parse(fields: dict[str, Any]) -> tuple[Settings, Fit]:
    def take(name: str, rule: str, holds: Callable[[Any], object]) -> Any:
        if name not in fields or not holds(fields[name]):
            found = reprlib.repr(fields[name]) if name in fields else "nothing"
            raise ValueError(f'"{name}" must be {rule}, got {found}')
        return fields[name]

    def is_list(value: Any, count: int, holds: Callable[[Any], object]) -> bool:
        return type(value) is list and 0 < len(value) == count and all(map(holds, value))

    def is_number(x: Any) -> bool:
        return type(x) in (int, float) and isfinite(x)

    def numbers(name: str, count: int, rule: str, holds: Callable[..., bool]) -> Vector[float]:
        found = take(
            name, f"{count} numbers{rule}", lambda v: is_list(v, count, is_number) and holds(v)
        )
        return Vector(map(float, found))

    def is_unit(v: Any) -> bool:
        return is_list(v, p, is_number) and isclose(hypot(*v), 1, rel_tol=UNIT_LENGTH)

    def are_names(v: Any) -> bool:
        return v is None or (is_list(v, p, lambda name: type(name) is str) and len(set(v)) == p)

    def falling(v: list[float]) -> bool:
        return v[0] > 0 and v[-1] >= 0 and v == sorted(v, reverse=True)

    take("version", str(VERSION), lambda v: type(v) is int and v == VERSION)
    params = take("params", "PCA's arguments", lambda v: set(v or ()) == set(Settings._fields))
    n = take("n_samples", "a count from 2", lambda v: type(v) is int and v >= 2)
    p = len(take("mean", "a list", lambda v: type(v) is list))
    k = len(take("components", f"1 to {p} rows", lambda v: type(v) is list and 0 < len(v) <= p))
    names = take("columns", f"null or {p} different names", are_names)
    others: Vector[float] = Vector()
    if "other_variance" in fields:
        count = len(take("other_variance", "a list", lambda v: type(v) is list and len(v) <= p - k))
        others = numbers("other_variance", count, " from 0, largest first", falling)
    return Settings.of(Settings(**params)), Fit(
        n=n,
        names=names and tuple(names),
        ddof=take("ddof", f"from 0 to {n - 1}", lambda v: type(v) is int and 0 <= v < n),
        standardized=take("standardized", "true or false", lambda v: type(v) is bool),
        solver=take("solver", "text", lambda v: type(v) is str),
        mean=numbers("mean", p, "", bool),
        mean_remainder=numbers("mean_remainder", p, "", bool),
        scale=numbers("scale", p, " above 0", lambda v: min(v) > 0),
        column_variances=numbers("column_variance", p, " from 0", lambda v: min(v) >= 0 < max(v)),
        variances=numbers("explained_variance", k, " from 0, largest first", falling),
        other_variances=others,
        noise_variance=float(take("noise_variance", "from 0", lambda v: is_number(v) and v >= 0)),
        components=Matrix(
            take("components", f"unit vectors of {p} numbers", lambda v: is_list(v, k, is_unit))
        ),
    )


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write to a draft that replaces `path` only if the block succeeds, so that nothing is lost."""
    exists = os.path.exists(path)
    # A pipe or a device has no contents to protect, and /dev/stdout may lead to a log.
    if exists and (not os.path.isfile(path) or OPEN_STREAM.fullmatch(os.path.abspath(path))):
        with open(path, "a", encoding="utf-8", newline="") as stream:
            yield stream
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".purepca-{os.urandom(6).hex()}.tmp")
    try:
        if exists:
            open(path, "a").close()  # a file that may not be written may not be replaced either
        with open(draft, "x", encoding="utf-8", newline="") as stream:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            yield stream
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)

"""What a pickle of a model holds: one versioned record of plain values.

It names no class but PCA, so everything else is free to move. docs/model-format.md has the fields.
"""

import sys
from fractions import Fraction
from types import ModuleType
from typing import Any

from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from .estimator import Settings
from .fit import Cloud
from .fitted import Fit
from .precision import float_and_remainder

VERSION = 2
RECORDS: dict[str, Any] = {"_fit": Fit, "_cloud": Cloud, "_settings": Settings}  # by attribute
VECTORS = {"mean", "mean_remainder", "scale", "column_variances", "variances", "other_variances"}


def as_record(attributes: dict[str, Any]) -> dict[str, Any]:
    """The attributes of a PCA, in plain values."""
    record = {**attributes, "_pickle_version": VERSION}
    for name in RECORDS:
        if value := attributes.get(name):
            record[name] = {field: as_tuples(x) for field, x in value._asdict().items()}
    if cloud := record.get("_cloud"):  # the record has its factor by rows
        cloud["Z"] = tuple(zip(*cloud.pop("columns")))
    return record


def as_tuples(value: Any) -> Any:
    return tuple(map(as_tuples, value)) if isinstance(value, (Matrix, tuple, list)) else value


def from_record(record: dict[str, Any]) -> dict[str, Any]:
    """The attributes again, from a record of this version or an earlier one."""
    attributes = dict(record)
    version = attributes.pop("_pickle_version", 1)
    if version > VERSION:
        raise ValueError(
            f"this pickle has version {version}, newer than the {VERSION} that this purepca reads: "
            "upgrade purepca"
        )
    if version == 1:
        attributes = from_version_1(attributes)
    if cloud := attributes.get("_cloud"):
        attributes["_cloud"] = cloud = dict(cloud)
        cloud["columns"] = list(zip(*cloud.pop("Z")))
    for name, kind in RECORDS.items():
        if fields := attributes.get(name):
            attributes[name] = kind(**{field: typed(field, x) for field, x in fields.items()})
    return attributes


def typed(field: str, value: Any) -> Any:
    if field == "components":
        return Matrix(value)
    return Vector(value) if field in VECTORS else value


# Version 1, of releases 2.0 to 2.2, held objects of five classes, and named each with its module.
# Unpickling looks those modules up in sys.modules, where it finds the stand-ins below.


class OldTuple(tuple[Any, ...]):
    def __new__(cls, *fields: Any) -> OldTuple:
        return super().__new__(cls, fields)


class OldStream:
    """Unpickling gives it a `cloud`, `settings` and perhaps a `result`."""


def stand_in(module: str, **classes: type) -> None:
    name = f"{__package__}.{module}"
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(classes)


stand_in("result", Fit=OldTuple, Rest=OldTuple)
stand_in("cloud", Cloud=OldTuple)
stand_in("settings", Settings=OldTuple)
stand_in("stream", Stream=OldStream)

OLD_FIT = (
    "n names ddof standardized solver mean mean_remainder scale column_variances variances "
    "other_variances noise_variance components"
)
OLD_SETTINGS = "n_components whiten standardize ddof svd_solver random_state copy"


def from_version_1(attributes: dict[str, Any]) -> dict[str, Any]:
    fit = attributes.pop("_fit", None)
    if stream := attributes.pop("_stream", None):
        n, names, totals, precision, Z = stream.cloud
        means = (Fraction(total, n * 2**1074) for total in totals)  # totals counted in 2⁻¹⁰⁷⁴
        mean, remainder = zip(*map(float_and_remainder, means))
        cloud = {"n": n, "names": names, "mean": mean, "mean_remainder": remainder}
        attributes["_cloud"] = {**cloud, "precision": precision, "Z": Z}
        attributes["_settings"] = dict(zip(OLD_SETTINGS.split(), stream.settings))
        fit = getattr(stream, "result", None)
    if fit:
        *fields, rest = fit
        _totals, precision, others = rest or ((), None, ())
        learned = dict(zip(OLD_FIT.split(), fields))
        attributes["_fit"] = {**learned, "other_components": others, "precision": precision}
    return attributes

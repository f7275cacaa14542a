import json
import os

import pytest

from helpers import FIVE, ROOT, close, cloud, iris
from purepca import PCA, summary

VERSION_1 = ROOT / "tests" / "data" / "model-v1.json"
FIELDS = json.loads(VERSION_1.read_text())
LEARNED = [name for name in vars(PCA) if name.endswith("_") and not name.startswith("_")]
LEARNED.remove("result_")


@pytest.mark.parametrize(
    "options", [{}, {"n_components": 0.9, "whiten": True}, {"standardize": True, "ddof": 0}]
)
def test_a_model_comes_back_bit_for_bit(tmp_path, options):
    X = [dict(zip(["a", "é", '"'], [x + 1e14 for x in row])) for row in cloud(9, 3)]
    model = PCA(**options).partial_fit(X)
    model.save(tmp_path / "m.json")
    again = PCA.load(tmp_path / "m.json")
    assert [getattr(again, name) for name in LEARNED] == [getattr(model, name) for name in LEARNED]
    assert again.get_params() == model.get_params() and again.transform(X) == model.transform(X)
    assert summary(again).html() == summary(model).html()


def test_a_version_1_file_opens_whole(tmp_path):
    model = PCA.load(VERSION_1)
    fresh = PCA(2, standardize=True, whiten=True).fit(iris())
    assert close(model.transform(iris()), fresh.transform(iris()))
    assert close(model.score(iris()), fresh.score(iris()))
    model.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == FIELDS


def test_the_variances_that_were_not_kept_are_saved_too(tmp_path):
    PCA(1).fit(iris()).save(tmp_path / "m.json")
    assert (
        PCA.load(tmp_path / "m.json").result_.other_variances
        == PCA().fit(iris()).explained_variance_[1:]
    )
    for bad in [], [1, 2], [3, 2, 1, 1], "x":
        (tmp_path / "m.json").write_text(json.dumps({**FIELDS, "other_variance": bad}))
        with pytest.raises(ValueError, match="other_variance"):
            PCA.load(tmp_path / "m.json")


@pytest.mark.parametrize("name", FIELDS)
def test_damage_to_any_field_is_refused(tmp_path, name):
    path = tmp_path / "m.json"
    damaged = [{**FIELDS, name: bad} for bad in ([], [1], -1, float("nan"), {"a": 1}, [["x"]])]
    for fields in [*damaged, {k: v for k, v in FIELDS.items() if k != name}]:
        path.write_text(json.dumps(fields))
        with pytest.raises(ValueError, match=r"is damaged|not a purepca model"):
            PCA.load(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps({**FIELDS, "version": 2}), "version 2, newer .* upgrade purepca"),
        (VERSION_1.read_text()[:200], "damaged"),
        (VERSION_1.read_text().replace("0.5210", "0.6210"), "unit vectors"),
        ("[]", "not a purepca model"),
    ],
)
def test_other_files_are_refused(tmp_path, text, message):
    (tmp_path / "m.json").write_text(text)
    with pytest.raises(ValueError, match=message):
        PCA.load(tmp_path / "m.json")


def test_a_loaded_model_does_not_pretend_to_go_on():
    with pytest.raises(ValueError, match="use pickle"):
        PCA.load(VERSION_1).partial_fit(iris())


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(*paths):
        raise OSError("no space left")

    (tmp_path / "m.json").write_text("old")
    monkeypatch.setattr(os, "replace", full_disk)
    with pytest.raises(OSError):
        PCA().fit(FIVE).save(tmp_path / "m.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]

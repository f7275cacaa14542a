"""A pickle holds plain values, and those of every earlier release still open.

The files in tests/data were written by running this file with the release that they name:
python tests/model/test_pickles.py OUT.pickle PROTOCOL
"""

import copy
import pickle
import pickletools
import sys

import pytest

from helpers import ROOT, close, python
from purepca import PCA

STAMP = 17 * 10**17
ROWS = [{"t": STAMP + i * i % 11, "a": i * 0.5 - 1, "b": 3.0 * i % 7} for i in range(12)]
FIRST, LATER = ROWS[:8], ROWS[8:]
LEARNED = "components_ explained_variance_ noise_variance_ mean_ scale_ singular_values_"
STORED = sorted((ROOT / "tests" / "data").glob("*.pickle"))


def models():
    solved = PCA(2, whiten=True).partial_fit(FIRST)
    solved.transform(FIRST)
    noted = PCA(0.99, ddof=0).fit(FIRST)
    noted.version = "a user's own attribute"
    return {
        "fit": PCA(1, standardize=True).fit(FIRST),
        "noted": noted,
        "stream": PCA(2).partial_fit(FIRST[:3]).partial_fit(FIRST[3:]).set_params(ddof=0),
        "solved stream": solved,
        "lanczos": PCA(1, svd_solver="arpack", random_state=3).fit(FIRST),
        "unfitted": PCA("mle").set_output(transform="default"),
    }


def assert_same(got, wanted):
    assert all(close(getattr(got, name), getattr(wanted, name)) for name in LEARNED.split())
    assert close(got.transform(ROWS), wanted.transform(ROWS))
    assert (got.solver_, got.n_samples_) == (wanted.solver_, wanted.n_samples_)
    assert got.feature_names_in_ == ("t", "a", "b")


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_models_open_whole_and_take_more_rows(path):
    stored, fresh = pickle.loads(path.read_bytes()), models()
    assert list(map(repr, stored.values())) == list(map(repr, fresh.values()))
    assert stored["solved stream"]._fit and not stored["stream"]._fit
    assert stored["noted"].version == fresh["noted"].version
    assert stored.pop("unfitted")._sklearn_output_config == {"transform": "default"}
    for name, model in stored.items():
        assert_same(pickle.loads(pickle.dumps(model)), fresh[name])
        assert_same(model, fresh[name])
        if name == "lanczos":
            with pytest.raises(ValueError, match="cannot take or give more rows"):
                model.partial_fit(LATER)
        else:
            assert_same(model.partial_fit(LATER), PCA(**model.get_params()).partial_fit(ROWS))


def test_an_old_pickle_opens_before_purepca_is_imported():
    code = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))['stream'].n_samples_)"
    assert [python("-c", code, path).stdout.strip() for path in STORED] == [b"8"] * 3


@pytest.mark.parametrize("name", models())
def test_a_pickle_names_no_class_but_the_model(name):
    operations = pickletools.genops(pickle.dumps(models()[name], protocol=2))
    named = [value for code, value, _ in operations if code.name == "GLOBAL"]
    assert named == ["purepca.model.pca PCA"]


@pytest.mark.parametrize("name", ["fit", "stream", "solved stream", "lanczos"])
def test_a_copy_has_the_same_results_bit_for_bit(name):
    model = models()[name]
    for other in pickle.loads(pickle.dumps(model)), copy.copy(model), copy.deepcopy(model):
        assert other.transform(ROWS) == model.transform(ROWS)


def test_a_pickle_from_a_later_release_is_refused():
    record = {**models()["fit"].__getstate__(), "_pickle_version": 3}
    with pytest.raises(ValueError, match=r"version 3, newer .* upgrade purepca"):
        PCA().__setstate__(record)


if __name__ == "__main__":
    with open(sys.argv[1], "wb") as file:
        pickle.dump(models(), file, int(sys.argv[2]))

"""NumPy, pandas and polars, in and out. Skipped if they are absent."""

import operator
import pickle
from contextlib import suppress
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

from helpers import FIVE, ROOT, close, cloud
from purepca import PCA, Matrix, Vector, covariance, explain, summary

numpy = pytest.importorskip("numpy")
pandas = pytest.importorskip("pandas")
polars = pytest.importorskip("polars")

A = numpy.array(cloud(12, 3))
FRAME = pandas.DataFrame(A, columns=list("abc"), index=range(50, 38, -1))
SCORES = PCA().fit_transform(A.tolist())
LEARNED = "components explained_variance explained_variance_ratio singular_values mean scale"


class Foreign:
    def __array__(self, dtype=None, copy=None):
        return A


@pytest.mark.parametrize("X", [A, FRAME, polars.DataFrame(A), Foreign()])
def test_arrays_in_arrays_out(X):
    for model in PCA().fit(X), pickle.loads(pickle.dumps(PCA().merge(PCA().partial_fit(X)))):
        Y = model.transform(X)
        found = [getattr(model, f"{name}_") for name in LEARNED.split()]
        found += [Y, model.inverse_transform(Y), model.score_samples(X), PCA().fit_transform(X)]
        found += [model.get_covariance(), model.get_precision(), model.get_feature_names_out()]
        assert {type(each) for each in found} == {numpy.ndarray} and close(Y, SCORES)
        assert type(model.transform(A.tolist())) is Matrix
        assert type(model.fit(FIVE).mean_) is Vector


def test_a_report_names_rows_by_the_index():
    assert summary(PCA().fit(FRAME), FRAME).samples[0].label == "50"


def test_changing_an_attribute_is_refused_since_it_would_have_no_effect():
    with pytest.raises(ValueError, match="read-only"):
        PCA().fit(A).components_[0] *= -1


def test_set_output_keeps_the_index():
    Y = PCA(2).set_output(transform="pandas").fit_transform(FRAME)
    assert list(Y.columns) == ["pca0", "pca1"] and Y.index.equals(FRAME.index)
    Y = PCA().fit(A).set_output(transform="polars").transform(A)
    assert isinstance(Y, polars.DataFrame) and Y.rows() == list(SCORES)
    with pytest.raises(ValueError, match="got 'excel'"):
        PCA().set_output(transform="excel")


@pytest.mark.parametrize(
    "labels",
    [
        [0, 1, 2],
        [7, 3, 5],
        ["a", 1, 2.5],
        pandas.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    ],
)
def test_any_labels_are_matched_by_name_and_saved(labels, tmp_path):
    frame = pandas.DataFrame(A, columns=labels)
    PCA().fit(frame).save(tmp_path / "m.json")
    model, shuffled = PCA.load(tmp_path / "m.json"), frame.iloc[:, [2, 0, 1]]
    assert close(model.transform(shuffled), SCORES)
    assert close(model.transform([row for _, row in shuffled.iterrows()]), SCORES)
    assert close(PCA().partial_fit(frame[:5]).partial_fit(shuffled[5:]).transform(A), SCORES)
    with pytest.raises(ValueError, match="none named"):
        model.transform(frame.iloc[:, [1, 0]])


def test_default_labels_go_by_position_beside_real_names():
    unnamed = pandas.DataFrame(A)
    assert close(PCA().fit(FRAME).transform(unnamed), SCORES)
    assert close(PCA().fit(unnamed).transform(FRAME), SCORES)
    assert not hasattr(PCA().fit(unnamed), "feature_names_in_")


def test_structured_arrays_are_matched_by_name():
    records = FRAME[["c", "a", "b"]].to_records(index=False)
    model = PCA().fit(FRAME)
    assert close(model.transform(records), SCORES) and close(model.transform(list(records)), SCORES)


@pytest.mark.parametrize("library", [pandas, polars])
def test_each_column_of_a_frame_keeps_its_type(library):
    a, b, _ = A.astype("float32").T
    stamps = 17 * 10**17 + 100 * numpy.arange(12)
    model = PCA().fit(library.DataFrame({"a": a, "b": b, "sum": a + b, "t": stamps, "on": a > 0}))
    assert close(model.result_.column_variances[3], 130_000)
    assert [bool(value) for value in model.explained_variance_] == [True] * 4 + [False]
    assert explain(library.DataFrame({"a": numpy.float32([0.1, 2])})).data[0, 0] == Fraction(1, 10)


@pytest.mark.parametrize("dtype", ["float32", ">f4", "float16"])
def test_short_floats_in_any_container(dtype):
    a, b, _ = A.astype(dtype).T
    X = numpy.array([a, b, a + b], dtype).T
    for form in X, list(X), [list(row) for row in X]:
        assert PCA().fit(form).explained_variance_[2] == 0
    assert Matrix(X) == X.tolist()  # which holds them as plain floats
    assert explain(numpy.array([[0.1], [2]], dtype)).data[0, 0] == Fraction(1, 10)


@pytest.mark.parametrize("ours", [Matrix([[7, 2], [1, 9]]), Vector([7.0, 2.0])])
def test_an_array_that_must_not_be_a_copy_is_refused(ours):
    with pytest.raises(ValueError, match="copy"):
        numpy.asarray(ours, copy=False)
    for copy in None, True:
        assert numpy.asarray(ours, "float32", copy=copy).tolist() == ours.tolist()


def test_numpy_booleans_are_numbers():
    assert PCA().fit([[numpy.True_], [numpy.False_]]).explained_variance_ == (0.5,)


@pytest.mark.parametrize("first", [datetime(2024, 1, 31), timedelta(0)])
def test_dates_and_durations_are_refused_from_every_library(first):
    cells = [first + timedelta(days) for days in range(3)]
    frames = [library.DataFrame({"t": cells, "x": [1, 5, 2]}) for library in (pandas, polars)]
    unit = "datetime64[ns]" if isinstance(first, datetime) else "timedelta64[ns]"
    for X in [*frames, *(frame[["t"]] for frame in frames), numpy.array([cells], unit).T]:
        with pytest.raises(TypeError, match="real number"):
            PCA().fit(X)


def test_masked_cells_are_refused():
    with pytest.raises(TypeError, match="got None in row"):
        PCA().fit(numpy.ma.masked_greater(A, 0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "matmul", "eq", "ne"])
@pytest.mark.parametrize("kind", [numpy.array, pandas.DataFrame, polars.DataFrame])
@pytest.mark.parametrize("ours", [Matrix([[7, 2], [1, 9]]), Vector([7.0, 2.0])])
def test_an_operator_beside_another_library_gives_numpys_answer_or_raises(ours, kind, name):
    theirs, operation = kind(numpy.array([[1.0, 2.0], [3.0, 5.0]])), getattr(operator, name)
    for left, right in (ours, theirs), (theirs, ours):
        with suppress(TypeError, ValueError, polars.exceptions.PolarsError):
            got = operation(left, right)
            assert numpy.array_equal(got, operation(numpy.array(left), numpy.array(right)))


@pytest.mark.filterwarnings("error")
def test_the_usual_operations_with_arrays_and_frames_do_not_raise():
    model = PCA().fit(A.tolist())
    assert (FRAME - model.mean_).equals(FRAME - numpy.array(model.mean_))
    assert not (Matrix(A) != A).any() and close(Matrix(A) - FRAME, A - A)


def test_matplotlib_draws_a_box_for_each_column_of_scores():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    assert len(figure.add_subplot().boxplot(SCORES)["boxes"]) == 3


@pytest.mark.parametrize("frame", [FRAME, polars.DataFrame(A)])
def test_the_steps_take_a_frame_by_its_rows(frame):
    assert Matrix(frame) == A.tolist() and covariance(frame) == covariance(A)
    with pytest.raises(TypeError, match="each row must be a sequence"):
        Matrix(frame[frame.columns[0]])


def test_a_vector_of_numpy_numbers_does_not_bring_them_into_a_matrix():
    assert {type(x) for row in Matrix(A) - Vector(numpy.float32(A[0])) for x in row} == {float}


def test_a_type_checker_accepts_what_the_docs_show(tmp_path):
    api = pytest.importorskip("mypy.api")
    (tmp_path / "use.py").write_text(
        "import numpy\nfrom purepca import PCA\nmodel = PCA(2)\nmodel.fit(numpy.eye(3))\n"
        "model.explained_variance_ratio_.cumsum(), model.components_.dot, model.mean_.round()\n"
        "model.get_covariance().trace(), model.transform(numpy.eye(3)).std()\n"
        "from purepca import Matrix\n"
        "def scores(X: Matrix[float]) -> Matrix[float]: return model.transform(X)\n"
    )
    options = ["--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}"]
    output, _, status = api.run([*options, str(tmp_path / "use.py"), str(ROOT / "purepca")])
    assert status == 0, output

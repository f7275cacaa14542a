import json
import pickle
from fractions import Fraction

import pytest

from helpers import FIVE, close
from purepca import PCA, Matrix, Vector, covariance, jacobi, mean, summary, variance

v = Vector([3.0, 4.0])
A = Matrix([[1, 2], [3, 4]])


def test_it_is_a_tuple_that_prints_compares_and_hashes_as_one():
    assert isinstance(v, tuple) and repr(v) == "(3.0, 4.0)" and {(3, 4): "key"}[v] == "key"
    assert json.dumps(v, indent=0).split() == ["[", "3.0,", "4.0", "]"]
    assert type(pickle.loads(pickle.dumps(v))) is Vector


def test_its_operators_do_arithmetic_from_either_side():
    assert v + v == 2 * v == v * 2 == v / 0.5 == (6, 8) and sum([v, v]) == (6, 8)
    assert (1, 1) + v == [1, 1] + v == v + 1 == (4, 5)
    assert (10 - v, 12 / v, -v, v * v) == ((7, 6), (4, 3), (-3, -4), (9, 16))
    assert (v @ v, [1, 1] @ v, A @ v, v @ A) == (25, 7, (11, 25), (15, 22))
    assert repr(Vector([0.0]) * -1) == "(0.0,)"
    assert Vector([Fraction(1, 3)]) * 2 + [1] == (Fraction(5, 3),)


def test_a_vector_or_a_number_meets_every_row_of_a_matrix():
    assert A - v == [[-2, -2], [0, 0]] and v - A == [[2, 2], [0, 0]]
    assert A * v == v * A == [[3, 8], [9, 16]] and A + 1 == [[2, 3], [4, 5]]


def test_results_and_their_parts_are_vectors():
    model = PCA().fit(FIVE)
    found = [A[0], A[:, 0], A[0, :1], *A, A.T[0], v[:1], v[[1, 0]], v[[True, False]]]
    found += [mean(A), variance(A), jacobi(covariance(A))[0], model.score_samples(FIVE)]
    found += [model.mean_, model.scale_, model.singular_values_, summary(model).correlations(0)]
    assert {type(each) for each in found} == {Vector}
    assert close(model.explained_variance_ratio_ * 100, [250 / 3, 50 / 3])


@pytest.mark.parametrize(
    "source",
    [
        *["v + (1, 2, 3)", "v + 'ab'", "v * None", "v / 0", "v * 1e308", "v @ 2", "v ** 2"],
        *["v < v", "v >= (1, 2)", "(1, 2) < v", "v[True]", "v[0, 1]", "v[None]", "v[[True]]"],
        *["A[[0, 1], [0, 1]]", "A[True]", "A[0, 0, 0]", "A + (1, 2, 3)", "A @ 2", "A < A"],
    ],
)
def test_what_would_differ_from_numpy_raises(source):
    with pytest.raises((TypeError, ValueError, IndexError, ZeroDivisionError)):
        eval(source)


@pytest.mark.parametrize(
    "source",
    [
        *["A[::-1, 0]", "A[:, [1, 0]]", "A[[1, 0], 1]", "A[1, [1, 0]]", "A[..., 0]", "v[::-1]"],
        *["A.T * v", "A / v", "1 - A", "v @ A @ v", "sum(A)", "2.0 in A", "9 in A", "v[...]"],
        *["v + array(v)", "array(v) * v", "v * float64(2)", "A @ array(v)", "v[array([1])]"],
    ],
)
def test_the_rest_gives_what_numpy_gives(source):
    numpy = pytest.importorskip("numpy")
    names = {"array": numpy.array, "float64": numpy.float64}
    ours = eval(source, {**names, "A": A, "v": v})
    theirs = eval(source, {**names, "A": numpy.array(A), "v": numpy.array(v)})
    assert numpy.array_equal(ours, theirs)

from importlib import import_module
from itertools import combinations
from math import cos, pi, sin, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import close, diagonal, digits
from purepca import Matrix, jacobi
from purepca.linalg.jacobi import orient


@st.composite
def symmetric(draw):
    n = draw(st.integers(1, 7))
    entry = st.integers(-3, 3) | st.floats(-100, 100).map(lambda x: round(x, 6))
    lower = [[draw(entry) for _ in range(i + 1)] for i in range(n)]
    return Matrix([[lower[max(i, j)][min(i, j)] for j in range(n)] for i in range(n)])


@given(symmetric())
def test_any_symmetric_matrix_is_rebuilt_from_sorted_orthonormal_eigenpairs(A):
    values, V = jacobi(A)
    assert close(V.T @ diagonal(values) @ V, A, 1e-14)
    assert close(V @ V.T, diagonal([1] * len(A)), 1e-14)
    assert list(values) == sorted(values, reverse=True)


@given(symmetric())
def test_each_observed_rotation_is_a_real_one_that_moves_its_entry_to_the_diagonal(A):
    steps = []
    jacobi(A, steps.append)
    for i, j, angle, after in steps:
        R = diagonal([1] * len(A))
        R[i][i], R[i][j], R[j][i], R[j][j] = cos(angle), -sin(angle), sin(angle), cos(angle)
        assert close(after, Matrix(R) @ A @ Matrix(R).T)
        assert after[i, j] == 0 and abs(angle) <= pi / 4
        A = after
    assert all(abs(A[i, j]) < 1e-12 for i, j in combinations(range(len(A)), 2))


def test_indefinite_and_singular_matrices():
    assert jacobi([[0, 1], [1, 0]])[0] == (1, -1)
    assert close(jacobi([[1] * 4] * 4)[0], [4, 0, 0, 0])
    assert jacobi([[0, 0], [0, 0]]) == ((0, 0), Matrix([[1, 0], [0, 1]]))


def test_small_eigenvalues_are_accurate_beside_a_huge_one():
    assert digits(jacobi([[1e20, 0, 0], [0, 2, 1], [0, 1, 2]])[0], [1e20, 3, 1]) > 15


def test_a_tiny_link_between_equal_entries_is_not_skipped():
    values, V = jacobi([[1, 1e-15], [1e-15, 1]])
    assert values[0] > values[1] and close(V[0], [sqrt(0.5)] * 2)


@pytest.mark.parametrize("scale", [1e-300, 1e308])
def test_the_ends_of_float_range(scale):
    values, _ = jacobi(Matrix([[1, 1], [1, -1]]) * scale)
    assert close(values, [sqrt(2) * scale, -sqrt(2) * scale])


def test_asymmetry_within_rounding_is_accepted():
    assert close(jacobi([[2, 1 + 1e-15], [1, 2]])[0], [3, 1])


@pytest.mark.parametrize(
    ("A", "message"),
    [
        ([[1, 2], [2.0001, 1]], r"symmetric, got 2.0 at \[0, 1\]"),
        ([[1, 2]], "square, got 1 x 2"),
        ([[1e308] * 2] * 2, "overflows"),
    ],
)
def test_refusals(A, message):
    with pytest.raises(ValueError, match=message):
        jacobi(A)


def test_failure_to_converge_raises(monkeypatch):
    monkeypatch.setattr(import_module("purepca.linalg.jacobi"), "MAX_SWEEPS", 2)
    with pytest.raises(ArithmeticError, match="did not converge"):
        jacobi([[4, 1, 2], [1, 3, 1], [2, 1, 5]])


def test_flipping_a_vector_leaves_no_negative_zero():
    assert repr(orient([0.0, -1.0])) == "[0.0, 1.0]"


def test_jacobi_treats_a_nearly_symmetric_matrix_and_its_transpose_alike():
    A = Matrix([[1, 5e-13], [-3e-13, 1]])
    values, V = jacobi(A)
    assert close(values - 1, [1e-13, -1e-13], 1e-2) and close(V[0], [sqrt(0.5)] * 2)
    assert close(jacobi(A.T)[1], V)

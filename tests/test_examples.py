import json
import sys
from itertools import product
from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

from examples import whiteboard
from examples.embedding_map import embedding_map
from examples.fill_gaps import fill_gaps
from examples.plane_and_box import cross, oriented_box
from examples.varimax import varimax
from examples.whiteboard import pca
from helpers import ROOT, close, cloud, diagonal, inner, orthonormal, planted, python
from purepca import PCA, Matrix, center, covariance, jacobi, mean, project, read_table
from strategies import seeds


@given(seeds)
def test_the_whiteboard_pca_agrees_with_the_library_up_to_sign(seed):
    X = Matrix(planted(9, 4, [8, 4, 2, 1], seed)[0]) + [[5, 6, 7, 8]] * 9
    variances, axes, scores = pca(X, 3)
    model = PCA(3).fit(X)
    signs = [round(inner(u, v)) for u, v in zip(axes, model.components_)]
    assert close(variances, model.explained_variance_)
    assert close([[y * sign for y, sign in zip(row, signs)] for row in scores], model.transform(X))


@pytest.mark.parametrize(
    ("X", "variances"),
    [
        ([[1, 0], [-1, 0], [0, 1], [0, -1]], [2 / 3, 2 / 3]),
        ([[0, 1, 2], [3, 4, 5], [6, 7, 8]], [27, 0, 0]),
        ([[1, 7], [2, 7]], [0.5, 0]),
        ([[1e-100, 1e-100], [-1e-100, -1e-100]], [4e-200, 0]),
    ],
)
def test_the_whiteboard_pca_ends_on_ties_zeros_and_tiny_units(X, variances):
    found, P, _ = pca(X, len(variances))
    assert close(found, variances) and close(Matrix(P) @ Matrix(P).T, diagonal([1] * len(P)))


@given(seeds, st.sampled_from([17 * 10**8, 17 * 10**17, -(10**30)]))
def test_the_whiteboard_pca_keeps_the_digits_of_timestamps(seed, origin):
    X = [[round(100 * x) for x in row] for row in cloud(9, 2, seed)]
    assert pca([[t + origin, x] for t, x in X], 2) == pca(X, 2)
    assert pca([[origin + d] for d in (100, 200, 300)], 1)[0] == [10_000]


@given(seeds)
def test_the_whiteboard_steps_are_those_of_the_core_and_turn_the_same_way(seed):
    X = cloud(9, 3, seed)
    Z, C = center(X), covariance(X)
    assert close(whiteboard.center(X), Z) and close(whiteboard.covariance(Z), C)
    assert close(whiteboard.mean(X), mean(X)) and close(whiteboard.project(Z, C), project(Z, C))
    turned = []
    for module in whiteboard, sys.modules[jacobi.__module__]:
        A, V = C.tolist(), diagonal([1.0] * 3)
        module.turn_axes(A, V, 0, 2, module.tangent(C[0, 0], C[0, 2], C[2, 2]))
        turned.append([*A, *V])
    assert close(*turned)


@given(seeds)
def test_the_box_of_a_brick_is_that_brick_with_right_handed_axes(seed):
    tilt, middle = Matrix(orthonormal(3, 3, seed)), [10, -20, 30]
    corners = [*product((-3, 3), (-2, 2), (-1, 1))]
    middle_found, axes, sides = oriented_box(Matrix([*corners, (2, 0, 0)]) @ tilt + middle)
    assert close(middle_found, middle) and close(sides, [6, 4, 2])
    assert close(inner(cross(axes[0], axes[1]), axes[2]), 1)
    assert close(abs(inner(axes[2], tilt[2])), 1)


def test_the_normal_of_a_thin_strip_is_found_where_the_covariance_has_lost_it():
    tilt = Matrix(orthonormal(3, 3, seed=1))
    strip = Matrix([x, y * 1e-9, 0] for x, y in cloud(30, 2)) @ tilt
    assert hypot(*cross(oriented_box(strip)[1][2], tilt[2])) < 1e-5
    assert hypot(*cross(pca(strip, 3)[1][2], tilt[2])) > 1e-2


def test_the_map_keeps_each_record_and_takes_bare_vectors_too():
    X = cloud(12, 30)
    lines = [json.dumps({"id": i, "v": row}) for i, row in enumerate(X)]
    records = embedding_map([*lines, "\n"], "v")["records"]
    assert [each["id"] for each in records] == [*range(12)]
    assert close([each["v"] for each in records], PCA().fit_transform(X)[:, :2], 1e-9)
    with pytest.raises(ValueError, match=r"field 'embedding', got only \['id', 'v'\]"):
        embedding_map(lines)
    bare = json.loads(json.dumps(embedding_map(map(json.dumps, X))))["records"]
    assert bare == [{"embedding": each["v"]} for each in records]


def test_the_benchmark_runs():
    for oracle in "sklearn", "pandas", "mpmath":
        pytest.importorskip(oracle)
    parts = "digits", "speed", "small", "own", "files"
    done = python(ROOT / "tests" / "bench" / "run.py", "--smoke", *parts)
    assert done.returncode == 0 and b"geometric mean" in done.stdout, done.stderr


def test_varimax_finds_a_planted_simple_structure():
    simple = Matrix([[0.9, 0.8, 0, 0, 0, 0], [0, 0, 0.7, 0.9, 0, 0], [0, 0, 0, 0, 0.8, 0.6]])
    turned = varimax(Matrix(orthonormal(3, 3, seed=1)) @ simple)
    assert close(sorted(([round(abs(x), 9) for x in row] for row in turned), reverse=True), simple)


def test_filling_gaps_recovers_a_table_of_low_rank():
    X = planted(30, 6, [9, 4])[0]
    gappy = [
        [None if (i + j) % 11 == 0 else x for j, x in enumerate(row)] for i, row in enumerate(X)
    ]
    assert close(fill_gaps(gappy, 2, rounds=200), X, 1e-4) and not close(
        fill_gaps(gappy, 2, 0), X, 0.1
    )


@pytest.mark.parametrize(
    ("normalize", "alcohol"),
    [(True, [0.03035, 0.85676, 0.09674]), (False, [0.11848, 0.8528, 0.05479])],
)
def test_varimax_of_the_wines_is_that_of_r(normalize, alcohol):
    model = PCA(3, standardize=True).fit(read_table(ROOT / "examples" / "wine.csv"))
    loadings = (model.components_.T * [x**0.5 for x in model.explained_variance_]).T
    assert close(list(map(abs, varimax(loadings, normalize=normalize)[:, 0])), alcohol, 2e-5)

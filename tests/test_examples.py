import pytest
from hypothesis import given

from examples.fill_gaps import fill_gaps
from examples.varimax import varimax
from examples.whiteboard import pca
from helpers import ROOT, close, inner, orthonormal, planted, python
from purepca import PCA, Matrix
from strategies import seeds


@given(seeds)
def test_the_whiteboard_pca_agrees_with_the_library_up_to_sign(seed):
    X = Matrix(planted(9, 4, [8, 4, 2, 1], seed)[0]) + [[5, 6, 7, 8]] * 9
    variances, axes, scores = pca(X, 3)
    model = PCA(3).fit(X)
    signs = [round(inner(u, v)) for u, v in zip(axes, model.components_)]
    assert close(variances, model.explained_variance_)
    assert close([[y * sign for y, sign in zip(row, signs)] for row in scores], model.transform(X))


def test_the_benchmark_runs():
    for oracle in "sklearn", "pandas", "mpmath":
        pytest.importorskip(oracle)
    parts = "digits", "speed", "small", "files"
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

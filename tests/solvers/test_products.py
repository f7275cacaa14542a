"""The quick products give what plain sums of products give."""

from math import hypot
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from helpers import inner
from purepca.linalg.vector import dot
from purepca.solvers import products
from strategies import seeds


def graded(count, length, seed):
    rng = Random(seed)
    sizes = [rng.choice([0, 1, 1, 3, 1e-60, 1e60]) for _ in range(count)]
    return [[size * rng.gauss(0, 1) for _ in range(length)] for size in sizes]


@given(seeds, st.integers(1, 6), st.integers(1, 90))
def test_each_inner_product_is_right_beside_its_own_two_lengths(seed, count, length):
    vectors = graded(count, length, seed)
    G = products.gram_matrix(vectors)
    for u, row in zip(vectors, G):
        for v, got in zip(vectors, row):
            assert abs(got - inner(u, v)) <= 4e-15 * hypot(*u) * hypot(*v)


@given(seeds)
def test_a_matrix_product_is_right_in_columns_of_any_size(seed):
    columns, weights = graded(7, 5, seed), graded(3, 5, seed + 1)
    for w, row in zip(weights, products.matrix_product(weights, list(zip(*columns)))):
        for column, got in zip(columns, row):
            assert abs(got - inner(w, column)) <= 4e-15 * hypot(*w) * hypot(*column)


def test_a_vector_too_short_to_be_brought_to_length_is_multiplied_plainly():
    assert products.Multiplier([(1e50, 0.0)]).times([1e-300, 0.0]) == [1e50 * 1e-300]


def test_long_inner_products_do_not_drift():
    assert abs(dot([0.1] * 100_000, [1.0] * 100_000) / 10_000 - 1) < 2e-14

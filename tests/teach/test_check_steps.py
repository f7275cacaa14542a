"""`check_steps`: right functions pass, and a likely mistake is told well enough to mend it."""

import linecache
import math
import re
from functools import partial
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_mistakes import MISTAKES, by_jacobi, power

from examples import lab_solution
from purepca import Matrix, check_code, check_steps, jacobi
from purepca.teach.lab.check_steps import STEPS
from purepca.teach.lab.slips import RAISES, SLIPS

RIGHT = {name: getattr(lab_solution, name) for name in STEPS}


def said(review):
    return " ".join(review.text().split())


def each_number(change, value):
    if isinstance(value, (list, tuple)):
        return [each_number(change, item) for item in value]
    return change(value)


def changing(name, change):
    return lambda *arguments: each_number(change, RIGHT[name](*arguments))


def test_every_step_right_is_right():
    review = check_steps(**RIGHT)
    assert (review.correct, review.step, review.slips) == (True, None, ())
    assert said(review).count(" right") == 1 + len(STEPS)


def test_either_divisor_is_right_and_is_named_but_a_mix_of_them_is_not():
    def dividing(by):
        return lambda Z: Matrix(Z).T @ Z / by(len(Z))

    assert "right, dividing by n − 1" in said(check_steps(covariance=dividing(lambda n: n - 1)))
    assert said(check_steps(covariance=dividing(lambda n: n))).endswith("right, dividing by n")
    assert not check_steps(covariance=dividing(lambda n: n - n % 2)).correct


@pytest.mark.parametrize(("step", "function", "slip", "words"), MISTAKES)
def test_a_likely_mistake_gets_its_own_slip_and_the_words_that_mend_it(step, function, slip, words):
    review = check_steps(**{step: function})
    assert (review.correct, review.step) == (False, step)
    assert review.slips == ((slip,) if slip else ()) and words in said(review)
    printed = set(re.findall(r"^## (\S+)$", review.markdown(), re.MULTILINE))
    assert printed == set(review.slips) <= {RAISES, *SLIPS}


@given(st.integers(0, 10**6))
def test_twenty_rounds_of_power_iteration_are_enough_from_a_random_start(seed):
    gauss = Random(seed).gauss
    first = partial(power, start=lambda p: [gauss(0, 1) for _ in range(p)], rounds=20)

    def eigenpairs(C, k):
        pairs = []
        for _ in range(k):
            pairs.append(first(C))
            C = lab_solution.deflate(C, *pairs[-1])
        return zip(*pairs)

    assert check_steps(first_component=first, eigenpairs=eigenpairs).correct


def test_the_eigenvalues_of_every_example_lie_far_apart():
    for name in "first_component", "eigenpairs":
        for C, *_ in STEPS[name].examples:
            assert all(b <= 0.3 * a for a, b in pairwise(jacobi(C)[0]))


@pytest.mark.parametrize("function", [lab_solution.eigenpairs_by_jacobi, by_jacobi])
def test_jacobi_may_take_the_place_of_eigenpairs(function):
    assert check_steps(eigenpairs=function).correct


@pytest.mark.parametrize("position", range(len(STEPS)))
def test_marking_stops_at_the_first_step_that_is_unwritten(position):
    def unwritten(*_):
        raise NotImplementedError

    def never_called(*_):
        later.append(1)

    names, later = list(STEPS), []
    functions = RIGHT | dict.fromkeys(names[position:], never_called) | {names[position]: unwritten}
    review = check_steps(**dict(reversed(functions.items())))
    assert (review.correct, review.step, review.slips, later) == (False, names[position], (), [])
    assert said(review).count("not tried yet") == len(names) - position - 1
    assert f"Write {STEPS[names[position]].signature}" in said(review)


def test_the_smallest_input_that_shows_a_fault_comes_with_both_results():
    text = said(check_steps(mean=lambda X: [sum(column) for column in zip(*X)]))
    assert "1 10" in text and "What came: [ 12 60 ] What should have come: [ 4 20 ]" in text
    text = said(check_steps(mean=lambda X: [sum(column) / 3 for column in zip(*X)]))
    assert "0.5 3 2" in text and "1 10" not in text
    assert all(math.prod(step.examples[0][0].shape) <= 6 for step in STEPS.values())


def test_rounding_error_is_shown_as_zero():
    assert "⎡ −5 0 ⎤" in said(check_steps(project=lambda Z, P: Z))


@pytest.mark.parametrize("name", STEPS)
def test_four_digits_are_right_and_two_are_nearly_right(name):
    assert check_steps(**{name: changing(name, lambda x: x * (1 + 5e-5))}).correct
    review = check_steps(**{name: changing(name, lambda x: x * 1.02)})
    assert (review.correct, review.step, review.slips) == (False, name, ())
    assert "only 2% away" in said(review) and "too few rounds" in said(review)


@pytest.mark.parametrize("name", STEPS)
def test_changing_an_argument_is_a_slip_even_with_a_right_result(name):
    def function(*arguments):
        result = RIGHT[name](*arguments)
        arguments[0][0][0] += 1
        return result

    assert check_steps(**{name: function}).slips == ("changes-input",)


junk = st.recursive(
    st.none() | st.text(max_size=2) | st.integers() | st.floats() | st.complex_numbers(),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=8,
)
numbers = st.sampled_from([0.0, 1.0, -2.5, 1e-200, 1e49, 1e300, math.nan, 1j])
tables = st.tuples(st.integers(0, 4), st.integers(0, 4)).flatmap(
    lambda size: st.lists(
        st.lists(numbers, min_size=size[1], max_size=size[1]), min_size=size[0], max_size=size[0]
    )
)


@given(junk | tables | st.tuples(tables, tables))
def test_whatever_is_returned_gets_a_review_in_every_format(value):
    reviews = [check_steps(**{name: lambda *_: value}) for name in STEPS]
    for review in *reviews, check_code(lambda X, k: value), check_code(lambda X: value):
        assert not review.correct and review.text("ascii").isascii()
        assert review.markdown() and review.html().isascii() and review.latex().isascii()


def test_vectors_and_tables_go_through_convert_and_numbers_do_not():
    def deflate(C, variance, v):
        kinds.add((type(C), type(variance), type(v)))
        return lab_solution.deflate(C, variance, v)

    kinds = set()
    assert check_steps(deflate=deflate, convert=tuple).correct and kinds == {(tuple, float, tuple)}


def test_an_exception_in_a_file_is_told_with_its_line_and_its_function():
    def mean(X):
        return [X[9]]

    line = mean.__code__.co_firstlineno + 1
    text = said(check_steps(mean=mean))
    assert f"line {line} of test_check_steps.py, in test_an_" in text
    assert "Your line: return [X[9]]" in text


def test_an_exception_in_a_notebook_is_told_by_its_function_and_not_by_the_cells_made_up_name():
    cell, path = "def mean(X, k=1):\n    return [row[9] for row in X]\n", "/tmp/k/3087601580.py"
    linecache.cache[path] = len(cell), None, cell.splitlines(True), path  # as IPython does
    exec(compile(cell, path, "exec"), names := {"__name__": "__main__"})
    for review in check_steps(mean=names["mean"]), check_code(names["mean"]):
        assert "line 2 of the code that defines mean. Your line: return [row[9]" in said(review)
        assert "3087601580" not in said(review)


def test_a_whole_file_must_have_every_step_and_brings_its_own_convert():
    assert check_steps(vars(lab_solution)).correct
    assert check_steps({"mean": lab_solution.mean}).step == "center"
    wants_tuples = vars(lab_solution) | {"mean": lambda X: lab_solution.mean(X + ())}
    assert check_steps(wants_tuples | {"convert": tuple}).correct
    assert not check_steps(wants_tuples | {"convert": tuple}, convert=list).correct


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (check_steps, "the steps are mean, center, .*; got none"),
        (partial(check_steps, centre=len), "got centre"),
        (partial(check_steps, mean=[4, 20]), r"mean must be a function, got \[4, 20\]"),
        (partial(check_steps, mean=len, convert="array"), "convert must be a function"),
        (partial(check_steps, len), "give each step by name"),
    ],
)
def test_what_is_not_a_step_is_refused(call, words):
    with pytest.raises(TypeError, match=words):
        call()

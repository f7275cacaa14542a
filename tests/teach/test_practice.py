import re
from math import prod

import pytest

from purepca import Matrix
from purepca.teach.lesson.derivation import Derivation
from purepca.teach.practice.problems import KINDS, problems


@pytest.mark.parametrize("features", [2, 3])
def test_problems_have_the_answers_they_claim_and_suit_a_whiteboard(features):
    found = problems(5, 100, features)
    for kind, question, values, axes in found:
        d = Derivation(question)
        assert d.eigenvalues == values and len(set(values)) == features
        assert (min(values) == 0) == (kind == "zero") and (features == 2 or prod(values) <= 200)
        assert all(v in (w, tuple(-x for x in w)) for v, w in zip(d.eigenvectors, axes))
        assert all(x.denominator == 1 and abs(x) <= 30 for row in question.given for x in row)
        assert len(set(d.data)) == d.n and question.point not in list(d.data)
        assert all(sum(map(bool, row)) > 1 for row in d.covariance)
        assert d.components != tuple(zip(*d.components))
    assert len({Matrix(Derivation(p.question).covariance) for p in found}) == 100
    assert {p.kind for p in found[:4]} == set(KINDS)
    assert len({tuple(sorted(map(abs, p.eigenvectors[0]))) for p in found}) >= 8 - 2 * features + 1


def test_the_seed_is_on_the_key_and_on_standard_error_but_not_on_the_sheet(shell):
    sheet = shell.ok("practice")
    command = re.search("purepca (practice .*)", shell.err.replace("\n", " "))[1].split()
    assert "seed" not in sheet and "λ" not in sheet
    answers = shell.ok(*command)
    key = answers.removeprefix(sheet)
    assert key.startswith("\n\f\n\nKey") and f"--seed {command[2]}" in key and "Solution 3" in key
    assert key.count("\n(e) ") == 6 and "Jacobi" not in key
    assert "from 1 to 100" in shell.refusal("practice", "--count", "0")

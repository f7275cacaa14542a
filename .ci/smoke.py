"""A real fit, report and lesson, for Pyodide, which does not run the whole test suite."""

import json
import math
import sys
import tempfile

from purepca import PCA, check, explain
from purepca.cli.main import run

with tempfile.TemporaryDirectory() as folder:
    model, report = f"{folder}/model.json", f"{folder}/report.html"
    assert run(["fit", "examples/iris.csv", "--save", model, "--report", report]) == 0
    with open(model) as file:
        assert math.isclose(json.load(file)["explained_variance"][0], 4.228241706034865)

X = [[math.sin(i * j * 0.37) + 1.7e9 for j in range(1, 21)] for i in range(60)]
fits = [PCA(3, svd_solver=s).fit(X).explained_variance_ for s in ("auto", "full", "arpack")]
assert all(math.isclose(min(values), max(values), rel_tol=1e-12) for values in zip(*fits))
assert "−3/√2" in explain().text() and "<math" in explain().html()
assert check(None, {"eigenvalues": "2.5 0.5"}).slips == ("divisor",) and run(["trace"]) == 0
print(f"fit and lesson work on {sys.implementation.name} {sys.version.split()[0]}, {sys.platform}")

"""Running where nothing is installed, and the layout that makes it possible."""

import ast
import inspect
import pkgutil
import re
import shutil
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

import purepca
from helpers import FIVE, IRIS, ROOT, calls, python
from purepca import Matrix, mean, pca

LAYERS = [
    {"linalg"},
    {"steps"},
    {"solvers"},
    {"render", "model", "table"},
    {"teach", "report"},
    {"cli"},
]
USE = "print({0}.PCA(1).fit_transform([[0], [2]]).tolist(), len({0}.explain().html()) > 9000)"
USED = b"[[-1.0], [1.0]] True"


def test_imports_point_one_way():
    for path in (ROOT / "purepca").rglob("*.py"):
        parts = path.relative_to(ROOT / "purepca").with_suffix("").parts
        level = next((i for i, layer in enumerate(LAYERS) if parts[0] in layer), len(LAYERS))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts) and node.module:
                assert node.module.split(".")[0] in set().union(*LAYERS[:level]), path


def test_the_core_runs_alone_in_an_empty_package(tmp_path):
    shutil.copytree(ROOT / "purepca" / "linalg", tmp_path / "core" / "linalg")
    shutil.copy(ROOT / "purepca" / "steps.py", tmp_path / "core")
    code = "from core.steps import pca; print(pca([[0], [2]], 1).tolist())"
    done = python("-S", "-c", code, cwd=tmp_path, env={"PYTHONPATH": ""})
    assert done.stdout.strip() == b"[[-1.0], [1.0]]"


def test_the_core_is_five_files_with_no_circle_of_imports():
    needs = {}
    for path in (ROOT / "purepca" / "linalg").glob("[a-z]*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        needs[path.stem] = [n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.level]
    order = list(TopologicalSorter(needs).static_order())
    assert order == ["precision", "checks", "vector", "matrix", "jacobi"]


def test_the_readme_lists_every_file_that_pca_enters():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    to_read = re.findall(r"^\d\. \[`(.*?)`\]", readme, re.MULTILINE)
    entered = {Path(code.co_filename).name for code in calls(lambda: pca(FIVE, 1))}
    assert to_read == ["steps.py", "vector.py", "matrix.py", "jacobi.py"]
    assert entered - set(to_read) == {"checks.py", "precision.py"}
    assert all(f"[`{name}`]" in readme for name in entered)


def test_the_steps_name_nothing_of_the_models_precision():
    source = (ROOT / "purepca" / "steps.py").read_text(encoding="utf-8")
    assert not re.search("remainder|input_error|float32|precision_of", source)


def test_pca_checks_and_centers_once_and_multiplies_by_dot():
    names = [code.co_name for code in calls(lambda: pca(FIVE, 1))]
    assert [names.count(name) for name in ("as_numbers", "center", "dot")] == [1, 1, 4 + 5]
    X = Matrix(FIVE)
    assert "as_numbers" not in {code.co_name for code in calls(lambda: X - mean(X))}


def test_importing_loads_no_numeric_library_and_no_drawing_code():
    loaded = python("-c", "import sys, purepca; print(*sys.modules)").stdout.decode().split()
    unwanted = "numpy", "scipy", "pandas", "sklearn", "mpmath", "purepca.render", "purepca.teach"
    assert "purepca.steps" in loaded and not any(name.startswith(unwanted) for name in loaded)


def test_a_plain_fit_of_a_small_file_loads_only_what_it_needs():
    code = "import sys; from purepca.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    loaded = set(python("-S", "-c", code, "fit", IRIS).stdout.decode().splitlines()[-1].split())
    ours = {
        f"purepca.{name}" for name in ("model.pca", "model.saved", "solvers.svd", "cli.scoring")
    }
    assert "purepca.steps" in loaded
    assert not loaded & {*ours, "pickle", "tempfile", "random", "json", "textwrap", "shutil"}
    if sys.version_info >= (3, 15):  # before that, argparse itself imports it
        assert "inspect" not in loaded


def test_every_signature_can_be_read_as_an_editor_or_a_notebook_reads_it():
    for found in pkgutil.walk_packages(purepca.__path__, "purepca."):
        members = vars(import_module(found.name)).values()
        own = [x for x in members if getattr(x, "__module__", None) == found.name]
        methods = [x for kind in filter(inspect.isclass, own) for x in vars(kind).values()]
        for function in filter(inspect.isfunction, own + methods):
            assert isinstance(inspect.signature(function), inspect.Signature)


def test_dir_lists_every_public_name_before_it_is_loaded():
    code = "import purepca; print(*sorted({*purepca.__all__} & {*dir(purepca)}))"
    listed = python("-c", code).stdout.decode().split()
    assert listed == sorted(purepca.__all__) and {"practice", "trace", "summary"} < set(listed)


def test_a_copy_of_the_folder_works_inside_another_package(tmp_path):
    shutil.copytree(ROOT / "purepca", tmp_path / "app" / "purepca")
    code = f"from app import purepca; {USE.format('purepca')}"
    assert python("-S", "-c", code, cwd=tmp_path, env={"PYTHONPATH": ""}).stdout.strip() == USED


def test_the_pyz_runs_as_the_command_and_imports_as_the_library(tmp_path):
    python(ROOT / "examples" / "build_pyz.py", cwd=tmp_path, check=True)
    alone = {"cwd": tmp_path, "env": {"PYTHONPATH": "purepca.pyz"}}
    assert b"92.46%" in python("-I", "-S", "purepca.pyz", "fit", IRIS, **alone).stdout
    for command in ["trace", "--format", "html"], ["playground"]:
        packed = python("-I", "-S", "purepca.pyz", *command, **alone).stdout
        assert packed == python("-m", "purepca", *command).stdout and b"center" in packed
    assert python("-I", "-S", "purepca.pyz", "fit", "nowhere", **alone).returncode == 1
    code = f"import purepca; {USE.format('purepca')}"
    assert python("-S", "-c", code, **alone).stdout.strip() == USED


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
@pytest.mark.sweep(sample=1)
def test_output_survives_a_pipe_that_is_not_utf8(encoding):
    def output(*arguments):
        table = "驹,é\n1,2\n3,5\n4,4\n".encode()
        return python(
            *arguments, env={"PYTHONIOENCODING": encoding}, input=table, check=True
        ).stdout

    assert b"Cumulative" in output("-m", "purepca", "fit", "-")
    assert b"lambda1 = 2" in output("-c", "import purepca; print(purepca.explain())")
    assert "驹" in output("-m", "purepca", "explain", "-", "--format", "markdown").decode()

"""The ways in: pip from a wheel, a git URL or a source distribution, a zip on sys.path, and mip."""

import ast
import functools
import graphlib
import http.server
import importlib
import json
import os
import re
import shutil
import sys
import threading
import typing

import pytest

import linreg_pure

from .runtimes import ROOT, board_files, core_files, program, run

FIT = "from linreg_pure import LinearRegression as L; print(L().fit([1, 2], [3, 5]).coef_)"
installs = pytest.mark.skipif(
    not os.environ.get("LINREG_PURE_ALL"), reason="builds packages, which .ci/run does"
)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "linreg_pure", folder / "linreg_pure")
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@installs
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_pip_installs_it_and_it_runs_outside_the_checkout(source, tmp_path, way):
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", source, "-w", tmp_path)
        (origin,) = tmp_path.glob("*.whl")
        assert (
            run(sys.executable, "-S", "-c", FIT, cwd=tmp_path, PYTHONPATH=str(origin)) == "[2.0]\n"
        )
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *command, cwd=source)
        origin = "git+" + source.as_uri()
    place = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", place)
    run(sys.executable, "-m", "pip", "--python", place, "install", "-q", origin)
    houses = ROOT / "docs/examples/houses.csv"
    assert "price = " in run(place / "bin/linreg-pure", "fit", houses, cwd=tmp_path)
    installed = {path.name for path in place.glob("lib/*/site-packages/linreg_pure/*")}
    assert {"py.typed", "__init__.pyi"} <= installed
    assert len(list(place.glob("lib/*/site-packages/*.dist-info"))) == 1  # no dependencies


@installs
def test_the_source_distribution_is_whole_and_its_readme_works(tmp_path):
    ignored = shutil.ignore_patterns(".venv", ".runtimes", ".git", ".*cache", ".hypothesis")
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=ignored)
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, checkout)
    (archive,) = tmp_path.glob("*.tar.gz")
    run("tar", "xf", archive, cwd=tmp_path)
    unpacked = tmp_path / archive.name.removesuffix(".tar.gz")

    def files(folder):
        paths = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
        return {path for path in paths if path.suffix != ".pyc"}

    for folder in ("linreg_pure", "docs", "tests", ".ci"):
        assert files(unpacked / folder) == files(checkout / folder)
    readme = (unpacked / "README.md").read_text("utf-8")
    assert all((unpacked / link).exists() for link in re.findall(r"\]\(([\w./-]+)[)#]", readme))

    place = tmp_path / "venv"
    run(sys.executable, "-m", "venv", place)
    commands = readme.split("```sh\n")[1].split("```")[0]
    variables = {
        "PATH": f"{place / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "LINREG_PURE_ALL": "",
        "PYTEST_ADDOPTS": "-k 'docs or package_json or released'",  # or this would run itself
    }
    assert "passed" in run("sh", "-ec", commands, cwd=unpacked, **variables)


def test_it_imports_from_a_zip_with_no_site_packages(tmp_path):
    archive = shutil.make_archive(str(tmp_path / "package"), "zip", ROOT, "linreg_pure")
    assert run(sys.executable, "-S", "-c", FIT, cwd=tmp_path, PYTHONPATH=archive) == "[2.0]\n"


def test_package_json_lists_every_file_for_a_board():
    package = json.loads((ROOT / "package.json").read_text())
    assert package["urls"] == [[name, name] for name in board_files()]
    assert package["version"] == linreg_pure.__version__
    core = json.loads((ROOT / "core.json").read_text())
    assert core == dict(package, urls=[pair for pair in package["urls"] if pair[0] in core_files()])


def install_with_mip(listing, tmp_path):
    micropython = program("micropython")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}/{listing}"
            run(micropython, "-m", "mip", "install", "--target", tmp_path, url)
        finally:
            server.shutdown()


def test_mip_installs_the_core_and_then_the_rest_over_it(tmp_path):
    micropython = program("micropython")
    install_with_mip("core.json", tmp_path)
    assert run(micropython, "-c", FIT, cwd=tmp_path) == "[2.0]\n"
    install_with_mip("package.json", tmp_path)
    shutil.copy(ROOT / "tests/runtimes/conformance.py", tmp_path)
    assert json.loads(run(micropython, "conformance.py", cwd=tmp_path))["bits"]
    assert run(micropython, "-c", "from linreg_pure import *; " + FIT, cwd=tmp_path) == "[2.0]\n"


def test_the_core_is_packed_as_the_manual_says(tmp_path):
    path = os.pathsep.join([os.path.dirname(program("mpy-cross")), os.environ["PATH"]])
    run(sys.executable, "docs/examples/pack.py", "core.json", tmp_path, PATH=path)
    assert len(list(tmp_path.rglob("*.mpy"))) == len(core_files())
    assert run(program("micropython"), "-c", FIT, cwd=tmp_path) == "[2.0]\n"


def test_importing_opens_only_code_and_a_fit_loads_only_what_it_needs():
    script = (
        "import sys; opened = []\n"
        "sys.addaudithook(lambda event, args: event == 'open' and opened.append(str(args[0])))\n"
        f"{FIT}\nprint([list(sys.modules), opened])"
    )
    modules, opened = ast.literal_eval(run(sys.executable, "-SB", "-c", script).split("\n")[1])
    assert opened and all(name.endswith((".py", ".pyc", ".zip")) for name in opened)
    unwanted = {"files", "cli", "plots", "summary", "saving", "iteration", "matrix"}
    unwanted |= {"csv", "json", "fractions"}
    assert not unwanted & {name.split(".")[-1] for name in modules}


# At the top of a file, each tier may import its own modules and those of the tiers before it.
TIERS = """aliases,errors,runtime,text lesson arithmetic estimator checked arrays blocks redundancy
keeping hard descending guarded vector,matrix,model,descent,scaling,normal statistics
plots,explain files,workbook cli __main__,__init__"""
PACKAGE = ROOT / "linreg_pure"
TREES = {
    path.relative_to(PACKAGE).with_suffix("").parts: ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def imported_by(module, tree):
    """The modules of the package that some statements import, as paths in tuples."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = module[: -node.level] + tuple(filter(None, (node.module or "").split(".")))
            found |= {base} | {(*base, alias.name) for alias in node.names}
    return found & set(TREES)


def imports():
    return {module: imported_by(module, tree) for module, tree in TREES.items()}


def loaded_by(tree):
    """(module, name) for each `load("module").name`."""
    pairs = re.findall(r"\bload\('([\w.]+)'\)\.(\w+)", ast.unparse(tree))
    return [(tuple(module.split(".")), name) for module, name in pairs]


def test_imports_point_down_the_tiers_and_make_no_circle():
    depth = {name: k for k, tier in enumerate(TIERS.split()) for name in tier.split(",")}
    graph = imports()
    for module, imported in graph.items():
        assert all(depth[other[0]] <= depth[module[0]] for other in imported), module
        imported |= {other for other, _ in loaded_by(TREES[module])}
    graphlib.TopologicalSorter(graph).prepare()  # raises on a circle


def test_a_late_import_marks_a_border_and_finds_its_name():
    borders = 0
    for module, tree in TREES.items():
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        late = {other for function in functions for other in imported_by(module, function)}
        for other, name in loaded_by(tree):
            assert hasattr(importlib.import_module(".".join(["linreg_pure", *other])), name)
            late.add(other)
        # The old formats are loaded late too, as a board has no room to spare for them.
        late -= {("keeping", "versions")}
        assert module[-1] == "__init__" or all(other[0] != module[0] for other in late), module
        borders += len(late)
    assert borders > 20


def test_the_readme_s_fit_runs_through_the_lesson_and_few_other_files():
    script = (
        "import sys; from linreg_pure import LinearRegression; files = set()\n"
        "sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))\n"
        "LinearRegression().fit([[1, 0], [2, 1], [3, 0], [4, 1]], [3, 8, 7, 12])\n"
        "print(*[name.split('linreg_pure')[-1] for name in list(files) if name.endswith('.py')])"
    )
    files = run(sys.executable, "-c", script).replace(os.sep, "/").split()
    assert {"/lesson/fraction_free.py", "/lesson/vector.py"} <= set(files)
    assert {name.split("/")[1] for name in files} == {
        *["estimator", "lesson", "arithmetic", "errors.py", "runtime.py"]
    }
    assert len(files) <= 10


def test_it_works_inside_another_package(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "myapp/vendor/linreg_pure")
    script = (
        "import pickle, warnings; import myapp.vendor.linreg_pure as lp\n"
        "with warnings.catch_warnings(record=True) as seen:\n"
        "    model = lp.LinearRegression().fit([[k, k] for k in range(9)], range(9))\n"
        "descent = lp.gradient_descent([1, 2], [3, 5])\n"
        "model, descent = pickle.loads(pickle.dumps([model, descent]))\n"
        "print(model.summary().rank, descent.converged, seen[0].filename, bool(lp.read_table))"
    )
    assert run(sys.executable, "-S", "-c", script, cwd=tmp_path) == "2 True <string> True\n"
    houses = ROOT / "docs/examples/houses.csv"
    command = sys.executable, "-Sm", "myapp.vendor.linreg_pure"
    assert "price = " in run(*command, "fit", houses, cwd=tmp_path)


def test_the_lesson_imports_only_itself_the_errors_and_the_annotations():
    used = {name[0] for module, names in imports().items() if "lesson" in module for name in names}
    assert used == {"lesson", "errors", "aliases"}


def test_the_stub_names_the_public_interface_and_its_hints_resolve():
    stub = ast.parse((ROOT / "linreg_pure/__init__.pyi").read_text())
    names = [node.names[0].name for node in stub.body if isinstance(node, ast.ImportFrom)]
    assert sorted(names) == sorted(linreg_pure.__all__) == dir(linreg_pure)
    for function in (linreg_pure.gradient_descent, linreg_pure.LinearRegression.fit):
        assert "return" in typing.get_type_hints(function)

"""The workbook where students meet it: from a wheel, in a Jupyter kernel, and on other runtimes."""

import importlib
import os
import re
import shutil
import subprocess
import sys

import pytest

from linreg_pure.workbook import handout

from ..runtimes.runtimes import CPYTHONS, ROOT, program, run, run_module
from .solutions import PLAIN, solved


def tool(name):
    """A missing tool skips the test, or fails it under .ci/run."""
    required = os.environ.get("LINREG_PURE_ALL")
    return importlib.import_module(name) if required else pytest.importorskip(name)


@pytest.mark.parametrize("is_solved", [False, True], ids=["blank", "solved"])
def test_the_notebook_runs_in_jupyter(is_solved):
    nbclient, nbformat = tool("nbclient"), tool("nbformat")
    text = handout.as_notebook()
    notebook = nbformat.reads(solved(text) if is_solved else text, as_version=4)
    nbformat.validate(notebook)
    nbclient.execute(notebook, cwd=str(ROOT))
    verdicts = {}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            chapter = cell.source
        elif blank := re.match(r'(?s)def (\w+).*"""Chapter (\d)', cell.source):
            assert chapter.startswith(f"# {blank[2]}. ") and "<img" in chapter
            verdicts[blank[1]] = "".join(output.text for output in cell.outputs).split(None, 1)
    state = "holds\n" if is_solved else "not written yet\n"
    assert len(verdicts) == 10 and verdicts == {name: [name, state] for name in verdicts}
    (last,) = notebook.cells[-1].outputs
    assert ("your descent" in last.data.get("image/svg+xml", "")) == is_solved


@pytest.mark.parametrize("name", ["pyodide", "pypy3", "python3.9", "python3.15"])
def test_it_checks_functions_and_files_on_other_runtimes(name):
    output = run_module(name, "tests.workbook.anywhere")
    assert "fails: it never returns" in output and "zero but for rounding gets through" in output
    assert output.endswith("mine.py,1,1,1,1,1,1,1,1,0,1,9,\n")


LOOPS = """
from linreg_pure.workbook import calling, check
calling.MOST_SECONDS = 0
for loop in ("while True: pass", "while True:\\n  pass", "while u: u = v"):
    exec("def dot(u, v):\\n " + loop)
    check(dot)
"""


@pytest.mark.parametrize("name", [*CPYTHONS, "pypy3"])
def test_a_loop_is_stopped_however_this_python_traces_it(name):
    output = subprocess.check_output([program(name), "-c", LOOPS], cwd=ROOT, timeout=60)
    assert output.count(b"it never returns") == 3


def test_it_works_when_copied_into_another_package(tmp_path):
    shutil.copytree(ROOT / "linreg_pure", tmp_path / "app/vendor/linreg_pure")
    (tmp_path / "mine.py").write_text(PLAIN)
    output = run(sys.executable, "-m", "app.vendor.linreg_pure", "check", "mine.py", cwd=tmp_path)
    assert "All ten hold" in output


def test_the_wheel_alone_hands_out_a_notebook_and_marks_it(tmp_path):
    tool("build")
    source, folder = tmp_path / "source", tmp_path / "empty"
    shutil.copytree(ROOT / "linreg_pure", source / "linreg_pure")
    for name in ("setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    folder.mkdir()

    def command(*words):
        return run(sys.executable, "-Sm", "linreg_pure", *words, cwd=folder, PYTHONPATH=str(wheel))

    command("workbook", "mine.ipynb")
    (folder / "done.ipynb").write_text(solved((folder / "mine.ipynb").read_text("utf-8")))
    assert "All ten hold" in command("check", "done.ipynb")

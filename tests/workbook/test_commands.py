"""`workbook` and `check`, on files as students hand them in."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from linreg_pure.cli.main import main
from linreg_pure.workbook import handout, worker
from linreg_pure.workbook.calling import OURS

from .solutions import NUMPY, PLAIN, changed, solved

ROOT = Path(__file__).parents[2]
DOT = "return sum(a * b for a, b in zip(u, v))"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Writes some files in an empty folder, and gives a command's status and all that it prints."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, files=None):
        for name, text in (files or {}).items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return main(arguments), "".join(capsys.readouterr())

    return command


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize("name", ["mine.py", "mine.ipynb"])
def test_a_new_workbook_earns_nothing_and_is_never_written_over(run, name):
    assert run("workbook", name)[0] == 0
    status, output = run("check", name)
    assert (status, output.count("not written yet")) == (1, 10) and "the file" not in output
    status, output = run("workbook", name, files={name: "my work"})
    assert (status, Path(name).read_text()) == (1, "my work") and "new name" in output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["workbook", "mine.txt"], ".py or .ipynb"),
        (["workbook", "absent/mine.py"], "Cannot write"),
        (["check", "absent.py"], "There is no file absent.py"),
        (["check", "."], "is a folder"),
    ],
)
def test_a_wrong_name_is_refused(run, arguments, words):
    status, output = run(*arguments)
    assert status == 1 and words in output and not list(Path().iterdir())


def test_ordinary_files_are_checked(run):
    files = {
        "bom.py": ("\ufeff# θ\n" + PLAIN).replace("\n", "\r\n"),
        "future.py": "from __future__ import annotations\n"
        + changed("dot(u, v):", "dot(u: V, v):"),
        "helped.py": "from helpers import *",
        "prints.py": "import os; os.write(1, b'noise'); print(1)\n" + PLAIN,
        "solved.ipynb": solved(handout.as_notebook()),
        "magic.ipynb": notebook("%pip install absent\n!ls\nx = (5\n% 2)", "def dot(): 0", PLAIN),
    }
    status, output = run("check", *files, files={**files, "helpers.py": PLAIN})
    assert (status, output.count("All ten hold")) == (0, len(files)) and "the file" not in output


def test_a_class_is_marked_whatever_its_files_do(run):
    files = {  # the text, the functions that lose their mark, and some words of the note
        "=1+1.py": (PLAIN, [], ""),
        "a, b.py": (changed("a * b for", "a + b for"), ["dot"], ""),
        "crash.py": ("import absent\n" + PLAIN + "dot([1], 2)", [], "Line 1 did not finish"),
        "exits.py": ("input()\nexit()\n" + PLAIN, [], "SystemExit"),
        "loops.py": (PLAIN + "while True: pass", [], "stopped"),
        "endless.py": (changed(DOT, "while True: pass"), ["dot"], "never returns"),
        "dies.py": (changed(DOT, "import os; os._exit(0)"), ["dot"], "never returns"),
        "ends.py": ("import os; os._exit(0)\n" + PLAIN, OURS, "ends Python"),
        "syntax.py": (changed("def matmul(A, B):", "def matmul(A, B)"), OURS, "Line 8 is not"),
        "cell.ipynb": (notebook("def dot(", PLAIN), [], "Cell 1, line 1 is not Python"),
        "damaged.ipynb": ("[]", OURS, "cannot be read"),
        "random.py": (PLAIN, [], ""),  # which must not hide Python's own from the others
        "bytes.py": (b"\xff\xfe\0", OURS, "UTF-8"),
    }
    texts = {name: text for name, (text, *_) in files.items()}
    status, output = run("check", *files, "--csv", files=texts)
    rows = list(csv.DictReader(io.StringIO(output)))
    assert status == 1 and [row["file"] for row in rows] == ["'=1+1.py", *list(files)[1:]]
    for row, (_, lost, words) in zip(rows, files.values()):
        assert [row[name] for name in OURS] == [str(int(name not in lost)) for name in OURS], row
        assert row["total"] == str(10 - len(lost)) and words in row["notes"], row


def test_a_function_that_sleeps_costs_only_its_own_mark(run, monkeypatch):
    monkeypatch.setattr(worker, "MOST_SILENCE", 4)
    _, output = run("check", "*.py", files={"a.py": changed(DOT, "import time; time.sleep(999)")})
    assert "fails: it never returns" in output and "9 of 10 hold" in output


def test_an_error_shows_its_line_and_what_was_printed(run):
    source = "def dot(u, v):\n    print('\\x1b[2Jseen')\n    return total\n"
    _, output = run("check", "a.py", files={"a.py": source})
    assert "NameError" in output and "line 3    return total" in output
    assert "seen" in output and "\x1b" not in output


def test_turning_assertions_off_earns_no_marks(run, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    assert "9 of 10" in run("check", "a.py", files={"a.py": changed(DOT, "return 0")})[1]


@pytest.mark.parametrize(
    ("source", "status"), [(PLAIN, 0), (NUMPY, 0), ("", 1)], ids=["plain", "numpy", "empty"]
)
def test_the_test_runner_checks_a_workbook_too(tmp_path, source, status):
    if "numpy" in source:
        pytest.importorskip("numpy")
    (tmp_path / "mine.py").write_text(source)
    command = [sys.executable, ROOT / "tests/run.py", "--mine", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == status and b" hold." in done.stdout


def test_the_other_commands_do_not_load_the_checker():
    script = "import sys, linreg_pure.cli.main as m; m.build_parser(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert [name for name in modules if "workbook" in name] == ["linreg_pure.workbook"]

"""Finds the runtimes to test on."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / ".runtimes"  # filled by .ci/runtimes
CPYTHONS = [f"python3.{minor}" for minor in range(9, 16)]
NAMES = [*CPYTHONS, "pypy3", "micropython", "micropython-single", "pyodide"]


def program(name):
    """The path of a runtime. A missing one skips the test, or fails it under .ci/run."""
    if name == "pyodide":
        found = shutil.which("node") and FOLDER / "node_modules/pyodide"
    else:
        found = FOLDER / name / "bin" / name
        if name == "mpy-cross" or not (found.exists() or name in CPYTHONS):
            found = shutil.which(
                name, path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
            )
    if not found or not Path(found).exists():
        stop = pytest.fail if os.environ.get("LINREG_PURE_ALL") else pytest.skip
        stop(f"{name} is not installed: see docs/runtimes.md")
    return str(found)


def run(*command, cwd=ROOT, check=True, **variables):
    """What a command prints; None if it fails and that is allowed."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | variables
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0 or not check, done.stdout[-2000:] + done.stderr[-2000:]
    return None if done.returncode else done.stdout


def run_module(name, module, *files):
    if name == "pyodide":
        return run("node", Path(__file__).with_name("pyodide.cjs"), program(name), module, *files)
    return run(program(name), "-m", module, *files)


def board_files():
    """The files that MicroPython can use, and needs: a folder's `__init__.py` may be only a map."""
    cpython_only = {"__main__", "fast"}
    return sorted(
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "linreg_pure").rglob("*.py")
        if path.stem not in cpython_only
        and path.parent.name not in ("files", "cli", "arrays", "workbook")
        and len(ast.parse(path.read_text("utf-8")).body) > 1
    )


def core_files():
    return [name for name, _ in json.loads((ROOT / "core.json").read_text())["urls"]]


def lay_out_board(folder, compiled, files=None):
    """The package and the scripts for boards in a folder, as source or as .mpy files."""
    here = Path(__file__).parent
    for name in files or board_files():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if compiled:
            run(program("mpy-cross"), name, "-o", target.with_suffix(".mpy"))
        else:
            shutil.copy(ROOT / name, target)
    for name in ("stream", "window", "sensor", "timer", "weighted", "bare", "circuitpython"):
        shutil.copy(here / f"{name}.py", folder)
    shutil.copy(ROOT / "docs/examples/drifting_sensor.py", folder)
    run(program("mpy-cross"), here / "conformance.py", "-o", folder / "conformance.mpy")


def run_job(job, folder, kilobytes, check=True, runtime="micropython"):
    """What one of those scripts prints in a heap of that size.

    With -m, the modules have short paths, as on a board, and not those of a temporary folder.
    """
    heap = f"heapsize={kilobytes}K"
    return run(program(runtime), "-X", heap, "-m", job, cwd=folder, check=check)

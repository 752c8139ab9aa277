"""Runs a learner's file and judges it, in a process that can be ended if it hangs.

The process prints a line of JSON for each thing that it finds out: a note on the file, `null` once
the file has run, and then each verdict. It is no sandbox: her code has all our rights.
"""

import __future__

import ast
import contextlib
import functools
import importlib.util
import json
import linecache
import os
import re
import subprocess
import sys
import threading
import types
from pathlib import Path
from typing import NamedTuple

from ..aliases import Iterator, Union
from .calling import OURS, Namespace, Run
from .marking import judge_all
from .report import FAILS, NEVER_RETURNS, NOTES, Verdict, in_words

Finding = Union[str, None, Verdict]
MODULE = "__workbook__"  # her file's __name__
MOST_SILENCE = 10  # seconds. `calling` stops a loop sooner, but not a sleep or a huge power
MAGIC = re.compile(r"(?m)^([ \t]*)(%+[A-Za-z]|!(?!=)).*")  # a line for Jupyter, and not for Python
HAS_PROCESSES = sys.platform not in ("emscripten", "wasi")


class Marks(NamedTuple):
    notes: list[str]  # what went wrong in the file, outside its functions
    verdicts: list[Verdict]  # all ten, or none if the file cannot be run


def _cells(path: str) -> dict[str, str]:
    """The code of a file, under the words that lead to a line's number."""
    data = Path(path).read_bytes()
    if not path.lower().endswith(".ipynb"):
        return {"Line": importlib.util.decode_source(data)}
    return {
        f"Cell {k}, line": MAGIC.sub(r"\1pass", "".join(cell["source"]))
        for k, cell in enumerate(json.loads(data)["cells"], 1)
        if cell["cell_type"] == "code"
    }


def _execute(source: str, place: str, namespace: Namespace) -> Iterator[str]:
    """Run each statement on its own, so that a trial which crashes costs no function its mark."""
    linecache.cache[place] = (len(source), None, source.split("\n"), place)
    try:
        statements = ast.parse(source, place).body
    except (SyntaxError, ValueError) as error:
        line, words = getattr(error, "lineno", 1), getattr(error, "msg", error)
        yield f"{place} {line} is not Python: {words}. Mend that line, or the one before it."
        return
    future = __future__.annotations.compiler_flag

    def run(statement: ast.stmt) -> None:
        flags = future if namespace.get("annotations") is __future__.annotations else 0
        exec(compile(ast.Module([statement], []), place, "exec", flags), namespace)

    for statement in statements:
        if error_met := Run(namespace).watch(functools.partial(run, statement)).error:
            advice = [note for words, note in NOTES.items() if words in str(error_met)]
            words = in_words(error_met)[:200].rstrip(".")
            yield " ".join([f"{place} {statement.lineno} did not finish: {words}.", *advice])


def findings(path: str, known: list[Verdict]) -> Iterator[Finding]:
    try:
        cells = _cells(path)
    except (OSError, SyntaxError, ValueError, LookupError, TypeError) as error:
        yield f"It cannot be read as Python or a notebook, in UTF-8: {in_words(error)[:200]}."
        return
    module = sys.modules[MODULE] = types.ModuleType(MODULE)
    module.__file__ = path
    for place, source in cells.items():
        yield from _execute(source, place, vars(module))
    yield None
    yield from judge_all(vars(module), known)


def _from_a_process(path: str, known: list[Verdict]) -> Iterator[Finding]:
    """The same findings, until the process ends or falls silent."""
    states = json.dumps([verdict[:2] for verdict in known])
    # It must import what we do, keep its assertions, and open no window.
    start = f"import sys; sys.path[:] = sys.argv[3:]; from {__name__} import main; main()"
    with subprocess.Popen(
        [sys.executable, "-B", "-c", start, path, states, *sys.path],
        env={**os.environ, "PYTHONOPTIMIZE": "", "MPLBACKEND": "agg"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        assert process.stdout
        with contextlib.suppress(ValueError):  # the output has ended
            while True:
                timer = threading.Timer(MOST_SILENCE, process.kill)
                timer.start()
                line = process.stdout.readline()
                timer.cancel()
                finding = json.loads(line)
                yield Verdict(*finding) if isinstance(finding, list) else finding
        process.kill()


def mark(path: str) -> Marks:
    """Judge a file. If a function ends the process, a new one takes the functions that are left."""
    verdicts: list[Verdict] = []
    while True:
        found = list((_from_a_process if HAS_PROCESSES else findings)(path, verdicts))
        notes = [finding for finding in found if isinstance(finding, str)]
        if None not in found:
            return Marks(notes or ["It hangs, or ends Python, before its last line."], [])
        verdicts += [finding for finding in found if isinstance(finding, Verdict)]
        if len(verdicts) < len(OURS):
            verdicts.append(Verdict(list(OURS)[len(verdicts)], FAILS, NEVER_RETURNS))
        if len(verdicts) == len(OURS):
            return Marks(notes, verdicts)


def main() -> None:
    """The other process. Its arguments are the file, and the verdicts that are known."""
    path, known = sys.argv[1], [Verdict(*pair) for pair in json.loads(sys.argv[2])]
    sys.argv[:] = [path]
    sys.path.append(os.path.dirname(os.path.abspath(path)))  # for her own modules
    with os.fdopen(os.dup(1), "w") as pipe:
        os.dup2(2, 1)  # so that nothing which her code writes can mix with the findings
        for finding in findings(path, known):
            print(json.dumps(finding), file=pipe, flush=True)
    os._exit(0)  # without waiting for any thread of hers

"""What the learner and the teacher ask for: a workbook, and verdicts on functions or on files."""

import csv
import glob
import inspect
import io
import os
import sys
from concurrent import futures

from ..aliases import Iterable, Iterator, Sequence
from ..errors import DataError, brief
from ..text import as_cell, printable, showable
from . import handout, report
from .calling import OURS, Function, Namespace
from .marking import judge, judge_all
from .report import Verdict
from .worker import HAS_PROCESSES, MODULE, Marks, mark

AT_ONCE = 4  # files, so that one which hangs does not hold up the class


def _say(lines: Iterable[str]) -> None:
    print("\n".join(showable(printable(line)) for line in lines), flush=True)


def write_workbook(path: str) -> None:
    forms = {".py": handout.as_python, ".ipynb": handout.as_notebook}
    form = forms.get(os.path.splitext(path)[1].lower())
    if not form:
        raise DataError(f"Give a name that ends in .py or .ipynb, not {brief(path)}.")
    text = form()
    try:
        with open(path, "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise DataError(
            f"{path} is there already, and may hold your work. Give a new name."
        ) from None
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    command = f'python -m linreg_pure check "{path}"'
    _say([f"Wrote {path}. Fill in its ten functions, and have them checked by:", f"  {command}"])


def _home_of(function: Function, caller: Namespace) -> tuple[str, Namespace]:
    """A function's name in the workbook, and the globals in which it finds the others."""
    for name in OURS:
        if callable(function) and caller.get(name) is function:
            return name, caller
    name = getattr(function, "__name__", "")
    if name not in OURS:
        raise DataError(
            f"{name or brief(function)} is no function of the workbook. Give the function itself,"
            f" as in check(cost), under one of these names: {', '.join(OURS)}."
        )
    return name, getattr(inspect.unwrap(function), "__globals__", {})


def _verdict_on(function: Function, name: str, namespace: Namespace) -> Verdict:
    """The verdict that it would get in a file, where the earlier ones are judged first."""
    count = list(OURS).index(name)
    earlier = [verdict for _, verdict in zip(range(count), judge_all(namespace, []))]
    return judge(name, function, namespace, report.holding(earlier))


def check_functions(functions: Sequence[Function], caller: Namespace) -> None:
    if caller.get("__name__") == MODULE:
        return  # the whole file is being checked
    if functions:
        homes = [_home_of(function, caller) for function in functions]
        _say(report.of_verdicts([_verdict_on(f, *home) for f, home in zip(functions, homes)]))
    else:
        _say(_report(Marks([], list(judge_all(caller, [])))))


def _report(marks: Marks) -> list[str]:
    notes = [line for note in marks.notes for line in report.labelled("the file", note)]
    if not marks.verdicts:
        return ["Nothing could be checked.", *notes]
    lines = report.of_verdicts(marks.verdicts) + ["", *notes] * bool(notes)
    return [*lines, "", report.progress(marks.verdicts)]


def _row(path: str, marks: Marks) -> list[object]:
    holding = report.holding(marks.verdicts)
    points = [int(name in holding) for name in OURS]
    remarks = [
        f"{name}: {remark}."
        for name, _, remark, _ in marks.verdicts
        if remark and name not in holding
    ]
    return [as_cell(path), *points, sum(points), as_cell(" ".join(marks.notes or remarks))]


def _files(patterns: list[str]) -> Iterator[str]:
    """Windows leaves a pattern such as *.py to the program."""
    for pattern in patterns:
        paths = [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern))
        if not paths:
            raise DataError(
                f"There is no file {pattern}. To begin one: python -m linreg_pure workbook mine.py"
            )
        for path in paths:
            if os.path.isdir(path):
                example = os.path.join(path, "*.py")
                raise DataError(f"{path} is a folder. Name the files in it, as in {example}")
            yield path


def _marked(paths: list[str]) -> Iterator[Marks]:
    if HAS_PROCESSES:
        with futures.ThreadPoolExecutor(AT_ONCE) as pool:
            yield from pool.map(mark, paths)
    else:
        yield from map(mark, paths)


def check_files(patterns: list[str], as_csv: bool) -> int:
    """Print a report or a row for each file. Returns the exit status."""
    paths, status = list(_files(patterns)), 0
    rows = csv.writer(sys.stdout, lineterminator="\n")
    if as_csv:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        rows.writerow(["file", *OURS, "total", "notes"])
    for marks, path in zip(_marked(paths), paths):
        if as_csv:
            rows.writerow(_row(path, marks))
            sys.stdout.flush()
        else:
            _say(_report(marks) if len(paths) == 1 else [f"== {path}", *_report(marks), ""])
        status |= len(report.holding(marks.verdicts)) < len(OURS)
    return status

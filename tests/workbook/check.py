"""Aims the core theorems at a workbook: python -m tests.workbook.check FILE

Each function is judged by every theorem that names it. In those theorems the lesson supplies the
other nine, so the functions may be written in any order.
"""

import contextlib
import copy
import inspect
import re
import sys
from types import SimpleNamespace

import pytest

from linreg_pure.text import printable, showable

from . import report
from .answers import LESSON, SLACK, About, is_right
from .cases import CASES
from .workbook import CHAPTERS, Workbook


def theorems_about(name):
    """Each core theorem that uses the function, without its `@given`, and its small cases."""
    for test, cases in CASES.items():
        theorem = test.hypothesis.inner_test
        if re.search(rf"subject\.{name}\b", inspect.getsource(theorem)):
            yield theorem, cases


def wrong_call(workbook, name, theorem, example):
    """None if the theorem holds for the example. Otherwise, the call that is to blame."""
    calls = []

    def function(*arguments):
        call = workbook.call(name, copy.deepcopy(list(arguments)))
        calls.append(call)
        if call.is_endless or call.error:
            raise ValueError if call.is_refusal else RuntimeError
        if call.changed_its_arguments:  # let the theorem see that too
            for argument, changed in zip(arguments, call.afterwards):
                if isinstance(argument, list):
                    argument[:] = changed
        return copy.deepcopy(call.result)

    subject = SimpleNamespace(**{**vars(LESSON), name: function, "about": About, "slack": SLACK})
    try:
        theorem(subject, *example)
    except (Exception, pytest.fail.Exception):  # a result of the wrong shape can raise anything
        if not calls:
            raise
        return next((call for call in calls if not is_right(call)), calls[-1])
    return None


def counterexample(workbook, name):
    """The smallest call that breaks a theorem, and that theorem; or (None, None)."""
    for theorem, cases in theorems_about(name):

        def failure(example, theorem=theorem):
            return wrong_call(workbook, name, theorem, example)

        if call := cases.smallest_failure(failure):
            return call, theorem
    return None, None


def verdicts(workbook, written):
    """(name, verdict, remark, lines of detail) for each function, in the book's order."""
    failed = []
    for name in CHAPTERS:
        if not written.get(name):
            remark = "" if name in written else "the file has no function of this name"
            yield name, "not written yet", remark, []
            continue
        call, theorem = counterexample(workbook, name)
        if not call:
            yield name, "holds", "", []
        elif blanks := [other for other in CHAPTERS if other in call.used and not written[other]]:
            yield name, "not written yet", f"it needs {blanks[0]}", []
        elif causes := [other for other in failed if other in call.used]:
            yield name, "fails", f"it calls {causes[0]}, so mend that first", []
        else:
            failed.append(name)
            remark = "it never returns" if call.is_endless else ""
            yield name, "fails", remark, report.failure(workbook, call, theorem)


def say(line):
    print(showable(printable(line)), flush=True)


def check(path):
    """Print the verdicts. Returns the exit status."""
    with contextlib.closing(Workbook(path)) as workbook:
        loading = workbook.load()
        if loading.result is None:
            for line in report.cannot_load(loading):
                say(line)
            return 1
        found, details = {}, []
        for name, verdict, remark, lines in verdicts(workbook, loading.result):
            say(f"{name:18}{verdict}" + (f": {remark}" if remark else ""))
            found[name] = verdict
            details += ["", *lines] if lines else []
    for line in [*details, "", report.progress(found)]:
        say(line)
    return int("fails" in found.values())


if __name__ == "__main__":
    sys.exit(check(sys.argv[1]))

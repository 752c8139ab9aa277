"""A learner's file. It runs in a process of its own, which is ended if it never answers."""

import contextlib
import dataclasses
import pickle
import subprocess
import sys
import threading
from fractions import Fraction
from pathlib import Path

# The functions in the book's order, each with its chapter.
CHAPTERS = {
    "dot": "01-matrices",
    "transpose": "01-matrices",
    "matmul": "01-matrices",
    "inverse": "02-inverse",
    "hypothesis": "03-model",
    "cost": "04-cost",
    "gradient": "05-descent",
    "gradient_descent": "05-descent",
    "standardise": "06-scaling",
    "normal_equation": "07-normal-equation",
}

# In seconds. A right answer takes a few thousandths, but a first call may have NumPy to import.
# Once a function has proved endless the wait is short, so that ten of them still end in time.
WAIT_TO_LOAD, WAIT, SHORT_WAIT = 8, 2, 0.6


@dataclasses.dataclass
class Call:
    """One call, and what came of it."""

    name: str
    arguments: list
    result: object = None
    afterwards: list = None  # the arguments, once it was over
    error: str = ""
    line: tuple = None  # the number and the text of the line that raised the error
    is_refusal: bool = False  # the error is one that may stand for "singular"
    is_endless: bool = False
    used: set = frozenset()  # the workbook's functions that ran
    printed: str = ""

    @property
    def changed_its_arguments(self):
        return self.afterwards not in (None, in_floats(self.arguments))


def in_floats(value):
    """Fractions as floats. An int, such as a count of steps, stays one."""
    if isinstance(value, (list, tuple)):
        return [in_floats(item) for item in value]
    return float(value) if isinstance(value, Fraction) else value


class Workbook:
    def __init__(self, path):
        self.path, self.process, self.endless = path, None, []

    def load(self):
        """Start afresh. The result of this Call says which functions have been written."""
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-m", "tests.workbook.worker", self.path],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        return Call("", [], **self._ask(WAIT_TO_LOAD, "load", list(CHAPTERS), self.endless))

    def call(self, name, arguments):
        if not self.process:
            self.load()
        wait = SHORT_WAIT if self.endless else WAIT
        call = Call(name, arguments, **self._ask(wait, "call", name, in_floats(arguments)))
        if call.is_endless:
            self.endless.append(name)
        return call

    def _ask(self, seconds, *request):
        timer = threading.Timer(seconds, self.process.kill)
        timer.start()
        try:
            self.process.stdin.write(pickle.dumps(request))
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return {"is_endless": True}
        finally:
            timer.cancel()

    def close(self):
        if self.process:
            with contextlib.suppress(OSError), self.process:
                self.process.kill()
            self.process = None

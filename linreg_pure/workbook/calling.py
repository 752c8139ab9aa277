"""One call of a learner's code: what came of it, and how an endless one is stopped."""

import contextlib
import dis
import functools
import io
import linecache
import numbers
import sys
import time
import traceback
from dataclasses import dataclass, field
from fractions import Fraction
from types import CodeType, FrameType

from ..aliases import Any, Callable, Optional
from ..lesson import descent, matrix, model, normal, scaling, vector
from .yardsticks import About, Nested

Function = Callable[..., Any]
Namespace = dict[str, Any]  # the globals of a file or a notebook

# The ten functions, in the book's order.
OURS: dict[str, Function] = {
    "dot": vector.dot,
    "transpose": matrix.transpose,
    "matmul": matrix.matmul,
    "hypothesis": model.hypothesis,
    "cost": model.cost,
    "gradient": model.gradient,
    "gradient_descent": descent.gradient_descent,
    "standardise": scaling.standardise,
    "inverse": matrix.inverse,
    "normal_equation": normal.normal_equation,
}
WORKBOOK = __name__.rpartition(".")[0]
PACKAGE = WORKBOOK.rpartition(".")[0]
REFUSED = "a ValueError"  # the answer for a singular matrix

# A right call takes some thousandths of a second. One slow line, such as an import, is no loop.
MOST_SECONDS, FEWEST_LINES = 2, 1000


class Endless(BaseException):
    """Stops her code. `except Exception` does not catch it."""


def is_inside(module: Any, package: str) -> bool:
    return f"{module}.".startswith(package + ".")


def has_solutions(module: Any) -> bool:
    return is_inside(module, PACKAGE) and not is_inside(module, WORKBOOK)


@functools.cache
def _jumps_to_itself(code: CodeType) -> bool:
    """Whether it has a loop such as `while True: pass`, which older Pythons trace as no line."""
    steps = dis.get_instructions(code)
    return any("JUMP" in step.opname and step.argval == step.offset for step in steps)


class Tail(io.StringIO):
    """Keeps the end of what is printed, however much that is."""

    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-2000:]
        return len(text)


@dataclass
class Run:
    """What came of running some of her code, which has its globals in `namespace`."""

    namespace: Namespace
    result: Nested = None
    error: Optional[BaseException] = None
    printed: str = ""
    borrowed: list[str] = field(default_factory=list)  # the package's functions that it called
    lines: int = 0
    deadline: float = 0

    def watch(self, action: Callable[[], Any]) -> "Run":
        self.deadline = time.monotonic() + MOST_SECONDS
        printed, tracer = Tail(), sys.gettrace()
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            sys.settrace(self._on_call)
            try:
                self.result = action()
            except (Exception, SystemExit, Endless) as error:
                self.error = error
            finally:
                sys.settrace(tracer)
        self.printed = printed.text
        return self

    def _on_call(self, frame: FrameType, *event: Any) -> Any:
        if frame.f_globals is self.namespace:
            if sys.version_info < (3, 12) and _jumps_to_itself(frame.f_code):
                # Not both: Python 3.9 would lose an error that is raised at a line.
                frame.f_trace = self._on_line
                frame.f_trace_lines, frame.f_trace_opcodes = False, True
            return self._on_line
        module = frame.f_globals.get("__name__")
        caller = frame.f_back and frame.f_back.f_globals.get("__name__")
        is_entry = caller == __name__ or not is_inside(caller, PACKAGE)
        if is_entry and has_solutions(module):
            self.borrowed.append(frame.f_code.co_name)
        return None

    def _on_line(self, *event: Any) -> Any:
        self.lines += 1
        if self.lines > FEWEST_LINES and time.monotonic() > self.deadline:
            raise Endless
        return self._on_line

    def failing_line(self) -> Optional[tuple[int, str]]:
        """The number and the text of her last line before the error."""
        steps = traceback.walk_tb(self.error.__traceback__ if self.error else None)
        for frame, number in reversed(list(steps)):
            if frame.f_globals is self.namespace and number:
                return number, linecache.getline(frame.f_code.co_filename, number).strip()
        return None


def in_floats(value: Nested) -> Nested:
    """New lists, with Fractions as floats. An int, such as a count of steps, stays one."""
    if isinstance(value, (list, tuple)):
        return [in_floats(item) for item in value]
    return float(value) if isinstance(value, Fraction) else value


def plain(value: Any) -> Nested:
    """A result as floats in lists. Anything else becomes None or the name of its type."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    return None if value is None else f"<{type(value).__name__}>"


class Call:
    """Her function, called once on floats. `arguments` stay as the theorem gave them."""

    def __init__(self, name: str, function: Function, arguments: Nested, namespace: Namespace):
        self.name, self.arguments = name, arguments
        given = in_floats(arguments)
        self.run = Run(namespace).watch(lambda: plain(function(*given)))
        self.afterwards = plain(given)
        self.has_changed_its_arguments = self.afterwards != in_floats(arguments)

    @property
    def answer(self) -> Nested:
        is_refusal = isinstance(self.run.error, (ValueError, ArithmeticError))
        return REFUSED if is_refusal else self.run.result

    @property
    def expected(self) -> Nested:
        """What the lesson gives, exactly where it can."""
        try:
            return OURS[self.name](*self.arguments)
        except ValueError:
            return REFUSED

    def gave(self, answer: Nested) -> bool:
        return bool(self.answer == (answer if isinstance(answer, str) else About(answer)))

"""The words of a verdict. A failure shows the call, both answers, and any mistake that is known."""

import math
import textwrap
from fractions import Fraction
from typing import NamedTuple

from ..aliases import Optional, Sequence
from .calling import REFUSED, Call, Endless, Run
from .handout import chapter_of
from .yardsticks import Nested, entries

HOLDS, FAILS, BLANK, BORROWED = "holds", "fails", "not written yet", "not your own"
NEVER_RETURNS = "it never returns"

# What is so whenever an error has these words.
NOTES = {
    "'list' object has no attribute": "Vectors and matrices come as lists. For NumPy's"
    " methods, begin with np.array(...).",
    "for ^": "In Python, x squared is x ** 2, and not x ^ 2.",
    "No module named": "Install that module for the Python that checks, or do without it.",
}


class Verdict(NamedTuple):
    name: str
    state: str
    remark: str = ""
    details: Sequence[str] = ()


def holding(verdicts: list[Verdict]) -> list[str]:
    return [verdict.name for verdict in verdicts if verdict.state == HOLDS]


def written(value: Nested, in_full: bool = False) -> str:
    """A number or nested lists as one would write them, with fractions where those are shorter.

    >>> written([[1.0, 0.5], [1 / 3, 2**0.5], [1e-20, None]])
    '[[1, 0.5], [1/3, 1.4142136], [1e-20, None]]'
    """
    if isinstance(value, list):
        items = [written(item, in_full) for item in value[:20]] + ["..."] * (len(value) > 20)
        return "[" + ", ".join(items) + "]"
    if value is None or isinstance(value, str) or not math.isfinite(value):
        return str(value)
    number = value + 0.0  # a float, and never −0
    decimal = repr(number).removesuffix(".0") if in_full else f"{number:.8g}"
    fraction = Fraction(value).limit_denominator(999)
    is_short = len(decimal) > 6 and abs(value) < 1000
    return str(fraction) if is_short and math.isclose(fraction, value, rel_tol=1e-12) else decimal


def shape(value: Nested) -> str:
    """The shape of a result, in words.

    >>> shape([[1, 2]])
    'a list of 1 list of 2 numbers'
    """
    words, count = [], 1
    while isinstance(value, list) and value:
        words.append(f"list{'s' * (count != 1)} of {len(value)}")
        count, value = len(value), value[0]
    return " ".join(["a", *words, ("list" if value == [] else "number") + "s" * (count != 1)])


def labelled(label: str, text: Optional[str]) -> list[str]:
    """A paragraph with its label in the margin; none if there is no text."""
    text = text if not text or len(text) <= 600 else text[:600] + " ..."
    margins = f"  {label:10}", " " * 12
    return textwrap.wrap(text or "", 92, initial_indent=margins[0], subsequent_indent=margins[1])


def in_words(error: BaseException) -> str:
    if isinstance(error, Endless):
        return "no end in sight, so it was stopped"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _observation(call: Call) -> Optional[str]:
    """What can be seen to be amiss in this one call, with no guess at its cause."""
    if call.has_changed_its_arguments:
        return f"It left its arguments as {written(call.afterwards)[1:-1]}. Work on new lists."
    if call.expected is REFUSED:
        return "This matrix is singular: a column is a combination of the others."
    if call.run.error:
        return next((note for words, note in NOTES.items() if words in str(call.run.error)), None)
    if call.answer is None:
        return "Nothing is returned. Is a `return` missing?"
    if not all(isinstance(entry, float) for entry in entries(call.answer)):
        return "The result should be made of numbers and lists."
    if shape(call.answer) != shape(call.expected):
        return f"The result should be {shape(call.expected)}, and is {shape(call.answer)}."
    return None


def _what_happened(run: Run) -> list[str]:
    lines = []
    if line := run.failing_line():
        lines += labelled(f"line {line[0]}", line[1])
    for k, printed in enumerate(run.printed.splitlines()[-8:]):
        lines += labelled("" if k else "printed", printed)
    return lines


def failure(call: Call, mistake: Optional[str], theorem: str) -> list[str]:
    if call.has_changed_its_arguments:
        theorem = "no function changes its arguments"
    error = call.run.error
    return [
        f"{call.name}({written(call.arguments, in_full=True)[1:-1]})",  # to be pasted
        *labelled("expected", written(call.expected)),
        *labelled("actual", in_words(error) if error else written(call.answer)),
        *_what_happened(call.run),
        *labelled("note", _observation(call)),
        *labelled("mistake", mistake),
        *labelled("theorem", theorem.replace("_", " ")),
        *labelled("read", chapter_of(call.name)),
    ]


def of_verdicts(verdicts: list[Verdict]) -> list[str]:
    """A line for each, and then the details of each failure."""
    lines = [
        f"{name:18}{state}" + f": {remark}" * bool(remark) for name, state, remark, _ in verdicts
    ]
    for verdict in verdicts:
        if verdict.details:
            lines += ["", *verdict.details]
    return lines


def progress(verdicts: list[Verdict]) -> str:
    """The last line: how far the workbook has come, and what to do next."""
    left = [verdict for verdict in verdicts if verdict.state != HOLDS]
    if not left:
        return "All ten hold. You have written linear regression."
    name, state, *_ = next((verdict for verdict in left if verdict.state == FAILS), left[0])
    task = f"mend {name}" if state == FAILS else f"write {name}"
    if state == BLANK:
        task += " in place of `raise NotImplementedError`"
    return f"{len(holding(verdicts))} of 10 hold. Next, {task}. See {chapter_of(name)}."

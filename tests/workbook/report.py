"""What the checker says of a failure: the call, both answers, and the likely mistake."""

import math
import textwrap
from fractions import Fraction

from .answers import expected
from .mistakes import likely_mistakes
from .workbook import CHAPTERS


def written(value):
    """A number or nested lists as one would write them, with fractions where they are short.

    >>> written([[1.0, 0.5], [1 / 3, 2**0.5], [1e-20, None]])
    '[[1, 1/2], [1/3, 1.4142136], [1e-20, None]]'
    """
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value)) + "]"
    if value is None or isinstance(value, str) or not math.isfinite(value):
        return str(value)
    short = Fraction(value).limit_denominator(999)
    if abs(short) < 1e6 and math.isclose(short, value, rel_tol=1e-12):
        return str(short)
    return f"{float(value):.8g}"


def labelled(label, text):
    """A paragraph with its label in the margin."""
    text = text if len(text) <= 600 else text[:600] + " ..."
    return textwrap.wrap(text, 92, initial_indent=f"  {label:10}", subsequent_indent=" " * 12)


def what_happened(call):
    lines = []
    if call.line:
        lines += labelled(f"line {call.line[0]}", call.line[1])
    for k, printed in enumerate(call.printed.splitlines()[-8:]):
        lines += labelled("" if k else "printed", printed)
    return lines


def failure(workbook, call, theorem):
    answer = expected(call)
    actual = "no answer, so it was stopped" if call.is_endless else written(call.result)
    lines = [f"{call.name}({written(call.arguments)[1:-1]})"]
    lines += labelled("expected", "a ValueError" if answer is None else written(answer))
    lines += labelled("actual", call.error or actual) + what_happened(call)
    if call.changed_its_arguments:
        lines += labelled("and left", f"its arguments as {written(call.afterwards)[1:-1]}")
    for mistake in likely_mistakes(workbook, call):
        lines += labelled("mistake", mistake)
    lines += labelled("theorem", theorem.__name__.removeprefix("test_").replace("_", " "))
    return lines + labelled("read", f"docs/book/{CHAPTERS[call.name]}.md")


def cannot_load(call):
    lines = ["The file does not run, so nothing was checked."]
    lines += labelled("error", call.error or "It never gets to its end.") + what_happened(call)
    if call.error.startswith("ModuleNotFoundError"):
        return lines + labelled("cure", "Import only Python's own modules, and NumPy.")
    if call.error.startswith(("SyntaxError", "IndentationError", "TabError")):
        return lines + labelled("cure", "Mend that line, or the one before it.")
    cure = 'Put any code that tries your functions out under `if __name__ == "__main__":`.'
    return lines + labelled("cure", cure)


def progress(verdicts):
    """The last line: how far the workbook has come, and what to do next."""
    left = [name for name, verdict in verdicts.items() if verdict != "holds"]
    if not left:
        return "All ten hold. You have written linear regression."
    name = next((name for name in left if verdicts[name] == "fails"), left[0])
    task = "mend" if verdicts[name] == "fails" else "write"
    done = len(verdicts) - len(left)
    return f"{done} of 10 done. Next, {task} {name}: docs/book/{CHAPTERS[name]}.md"

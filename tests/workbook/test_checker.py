"""The checker passes every right workbook, and tells a wrong one what is wrong."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs import workbook as blanks

from ..lesson import test_core_theorems as core
from . import workbook as running
from .answers import LESSON, About
from .cases import CASES
from .check import check, theorems_about
from .solutions import COFACTORS, NUMPY, PLAIN, changed
from .workbook import CHAPTERS

ROOT = Path(__file__).parents[2]
PIVOT = "max(range(j, n), key=lambda i: abs(M[i][j]))"
UPDATE = "theta = [t - learning_rate * g for t, g in zip(theta, gradient(theta, X, y))]"
DOT = "return sum(a * b for a, b in zip(u, v))"
H = "theta[0] + dot(theta[1:], x)"


@pytest.fixture
def checked(tmp_path, capsys):
    """Checks a text. Gives the exit status, each function's line, and all that was printed."""

    def run(source, only=None):
        if only:  # hide the others, which saves time
            hidden = "|".join(name for name in CHAPTERS if name != only)
            source = re.sub(rf"\b({hidden})\(", r"my_\1(", source)
        (tmp_path / "mine.py").write_text(source, "utf-8")
        status, output = check(str(tmp_path / "mine.py")), capsys.readouterr().out
        assert "Traceback" not in output
        return status, dict(re.findall(r"(?m)^(\w+)  +(\w.*)", output)), output

    return run


def test_every_core_theorem_is_used_and_every_function_has_some():
    theorems = {value for name, value in vars(core).items() if name.startswith("test_")}
    assert set(CASES) == theorems
    used = [[theorem for theorem, _ in theorems_about(name)] for name in CHAPTERS]
    assert min(map(len, used)) >= 2 and len(set(sum(used, []))) == len(theorems)


def test_each_blank_has_the_lessons_arguments_its_chapter_and_a_true_example():
    functions = [value for value in vars(blanks).values() if inspect.isfunction(value)]
    assert [function.__name__ for function in functions] == list(CHAPTERS)
    for function, (name, chapter) in zip(functions, CHAPTERS.items()):
        own = list(inspect.signature(function).parameters)
        assert own == list(inspect.signature(getattr(LESSON, name)).parameters)[: len(own)]
        assert function.__doc__.startswith(f"Chapter {int(chapter[:2])}.")
        call, result = re.search(r"(\w+\(.*\)) gives (.*)", function.__doc__).groups()
        assert eval(call, dict(vars(LESSON))) == About(eval(result))
        page = (ROOT / f"docs/book/{chapter}.md").read_text("utf-8")
        assert f"`{name}`" in page.split("## Your workbook")[1]


def test_the_blank_workbook_is_not_written_yet():
    command = [sys.executable, "-m", "tests.workbook.check", "docs/workbook.py"]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    lines = [line.split(None, 1) for line in output.splitlines()[:10]]
    assert lines == [[name, "not written yet"] for name in CHAPTERS]


@pytest.mark.parametrize("arguments", [["--mine"], ["--mine", "absent.py"]])
def test_the_command_asks_for_a_file(arguments):
    done = subprocess.run([sys.executable, ROOT / "tests/run.py", *arguments], capture_output=True)
    assert done.returncode == 1 and b"file" in done.stderr and b"Traceback" not in done.stderr


@pytest.mark.parametrize("source", [PLAIN, NUMPY], ids=["plain", "numpy"])
def test_a_right_workbook_holds(checked, source):
    if "numpy" in source:
        pytest.importorskip("numpy")
    status, verdicts, _ = checked(source)
    assert (status, verdicts) == (0, dict.fromkeys(CHAPTERS, "holds"))


RIGHT = {
    "a coarse threshold": ("inverse", changed("1e-12", "1e-5")),
    "no threshold": ("inverse", changed("< 1e-12", "== 0")),
    "division by zero": ("inverse", changed('raise ValueError("singular")', "pass")),
    "another error": ("inverse", changed("ValueError", "ArithmeticError")),
    "cofactors": ("inverse", COFACTORS),
    "Fractions": (
        "inverse",
        "from fractions import Fraction\n"
        + changed("A[i] + [float(", "list(map(Fraction, A[i])) + [Fraction("),
    ),
    "tuples": ("transpose", changed("[list(column) for column in zip(*A)]", "tuple(zip(*A))")),
    "prints": ("dot", "print(1)" + changed(DOT, "print(u); " + DOT)),
    "the mean square less the squared mean": (
        "standardise",
        changed("(x - mu) ** 2 for x in values", "x * x - mu * mu for x in values"),
    ),
}


@pytest.mark.parametrize(("name", "source"), RIGHT.values(), ids=RIGHT)
def test_any_plain_right_function_holds(checked, name, source):
    status, verdicts, output = checked(source, only=name)
    assert (status, verdicts[name]) == (0, "holds"), output


IN_PLACE = "for j in range(len(theta)): theta[j] -= learning_rate * gradient(theta, X, y)[j]"
DIVIDE = "for k in range(2 * n): M[j][k] /= M[j][j]"
SUBTRACT = "for k in range(2 * n): M[i][k] -= M[i][j] * M[j][k]"
SLOPES = "[[1] * len(X)] + transpose(X)"
WRONG = [  # the function, the right text, the wrong one, and how each mistake's sentence begins
    ("dot", "sum(a * b for a, b in zip(u, v))", "[a * b for a, b in zip(u, v)]", "The products"),
    ("dot", DOT, "for a, b in zip(u, v): return a * b", "Only the first"),
    ("dot", DOT, DOT[7:], "Nothing is returned"),
    ("dot", DOT, "raise NotImplementedError; " + DOT, "The blank's own line"),
    ("transpose", "[list(column) for column in zip(*A)]", "zip(*A)", "The result should"),
    ("transpose", "[list(column) for column in zip(*A)]", "A.T", "The arguments are lists"),
    ("matmul", "in transpose(B)", "in B", "The rows of A are dotted with the rows"),
    ("inverse", PIVOT, "j", "No pivoting."),
    ("inverse", PIVOT, "next((i for i in range(j, n) if M[i][j]), j)", "No pivoting unless"),
    ("inverse", "abs(M[i][j]))", "M[i][j])", "A negative pivot"),
    ("inverse", "max(range(j, n)", "max(range(n)", "Look for the pivot only"),
    ("inverse", "M[j] = [entry / M[j][j] for entry in M[j]]", DIVIDE, "The whole row"),
    ("inverse", "M[i] = [a - M[i][j] * b for a, b in zip(M[i], M[j])]", SUBTRACT, "From each"),
    ("gradient_descent", "    return theta\n", "    return theta, []\n", "The result should be a"),
    ("cost", "- t) ** 2", "- t) ^ 2", "No square"),
    ("inverse", "i != j", "i > j", "Rows above"),
    ("inverse", 'raise ValueError("singular")', "return None", "The matrix is singular"),
    ("inverse", "M = [A[i] +", "M = A[:] = [A[i] +", "It changes"),
    ("hypothesis", H, "dot(theta[1:], x)", "The intercept is left out"),
    ("hypothesis", H, "dot(theta, x)", "The intercept is left out"),
    ("hypothesis", H, "sum(t * x[j] for j, t in enumerate(theta))", "Is the intercept left out"),
    ("cost", "- t) ** 2", "- t)", "No square"),
    ("cost", "(2 * len(X))", "len(X)", "No ½"),
    ("cost", "(2 * len(X))", "2", "No 1/m"),
    ("cost", "(2 * len(X))", "1", "No ½|No 1/m"),
    ("cost", "(2 * len(X))", "2 * len(X)", "The sum is multiplied"),
    ("cost", H, "dot(theta[1:], x)", "The intercept is left out"),
    ("gradient", "hypothesis(theta, x) - target", "target - hypothesis(theta, x)", "A wrong sign"),
    ("gradient", "column) / len(X)", "column)", "No 1/m"),
    ("gradient", "column) / len(X)", "column) * -2", "A wrong sign|No 1/m|Twice"),
    ("gradient", SLOPES, "transpose(X)", "The intercept is left out"),
    ("gradient_descent", "t - learning_rate", "t + learning_rate", "A wrong sign"),
    ("gradient_descent", UPDATE, IN_PLACE, "An update in place"),
    ("gradient_descent", UPDATE, UPDATE + "; theta[0] = 0", "The intercept is left out"),
    ("gradient_descent", "column) / len(X)", "column)", "No 1/m"),
    ("gradient_descent", "range(iterations)", "range(1, iterations)", "One step too few"),
    ("standardise", "len(values)) ** 0.5", "(len(values) - 1)) ** 0.5", "The variance is"),
    ("standardise", " ** 0.5", "", "The values are divided by the variance"),
    ("normal_equation", "[[1] + x for x in X]", "X", "The intercept is left out"),
    ("normal_equation", "[1] + x for", "x + [1] for", "The intercept is last"),
    ("normal_equation", "X = [[1] + x for x in X]", "[x.insert(0, 1) for x in X]", "It changes"),
    ("cost", "- t) ** 2", "- t) ** 4", ""),  # not a common mistake, so none is named
]


@pytest.mark.parametrize(("name", "right", "wrong", "mistakes"), WRONG)
def test_a_mistake_fails_on_a_small_case_and_is_named(checked, name, right, wrong, mistakes):
    status, verdicts, output = checked(changed(right, wrong), only=name)
    assert (status, verdicts[name]) == (1, "fails")
    named, beginnings = re.findall(r"  mistake +(.*)", output), re.findall(r"[^|]+", mistakes)
    assert len(named) == len(beginnings) and all(map(str.startswith, named, beginnings)), output
    numbers = re.findall(r"[\d/e.-]+", re.search(rf"(?m)^{name}\((.*)", output)[1])
    assert len(numbers) <= 9 and all(len(number) <= 5 for number in numbers), output


def test_a_failure_shows_the_smallest_case_and_both_values(checked):
    *_, output = checked(changed("(2 * len(X))", "2"), only="cost")
    call = re.search(r"(?m)^cost(\(.*)\n  expected  1/4\n  actual    1/2\n", output)[1]
    theta, X, y = eval(call)
    assert sorted(theta + sum(X, []) + y) == [0, 0, 0, 0, 0, 1]


def test_an_error_shows_its_line_and_what_was_printed(checked):
    *_, output = checked("def dot(u, v):\n    print('\\x1b[2Jseen')\n    return total\n")
    assert "NameError" in output and "line 3    return total" in output
    assert "seen" in output and "\x1b" not in output


def test_a_failure_is_traced_to_the_function_that_causes_it(checked):
    status, verdicts, output = checked(changed(H, "dot(theta[1:], x)"))
    assert verdicts["cost"] == "fails: it calls hypothesis, so mend that first"
    assert (status, verdicts["normal_equation"], output.count("expected")) == (1, "holds", 1)


def test_a_function_that_needs_a_blank_does_not_fail(checked):
    status, verdicts, _ = checked(changed(DOT, "pass"))
    assert (status, verdicts["dot"], verdicts["transpose"]) == (0, "not written yet", "holds")
    assert verdicts["matmul"] == "not written yet: it needs dot"


def test_a_misspelt_name_is_missed(checked):
    status, verdicts, _ = checked("def standardize(X): return X")
    assert status == 0 and "no function of this name" in verdicts["standardise"]


def test_the_readme_shows_a_real_failure(checked):
    shown = re.search(r"(?s)```text\n(cost.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    assert shown in checked(changed("(2 * len(X))", "len(X)"), only="cost")[2]


def test_a_function_that_never_returns_is_reported(checked):
    endless = "while True:\n        try: print(u)\n        except BaseException: pass"
    status, verdicts, _ = checked(changed(DOT, endless))
    assert (status, verdicts["dot"]) == (1, "fails: it never returns")
    assert verdicts["matmul"] == "fails: it calls dot, so mend that first"
    assert verdicts["inverse"] == "holds"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def dot(u, v)\n    return 0", "line 1    def dot(u, v)"),
        ("import absent_module", "Import only"),
        ("x = input()", "EOFError"),
        ("raise SystemExit", "__main__"),
        ("while True: pass", "never gets to its end"),
    ],
)
def test_a_file_that_does_not_run_says_why(checked, monkeypatch, source, words):
    if "while" in source:
        monkeypatch.setattr(running, "WAIT_TO_LOAD", 1)
    status, _, output = checked(source)
    assert status == 1 and words in output

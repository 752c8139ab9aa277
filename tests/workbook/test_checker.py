"""The checker passes every right function, fails every wrong one, and names only true mistakes."""

import ast
import inspect
import random
import re
from pathlib import Path

import pytest
from hypothesis import given

from linreg_pure import DataError
from linreg_pure.workbook import calling, check, core_theorems, handout, yardsticks
from linreg_pure.workbook.calling import OURS
from linreg_pure.workbook.cases import CASES, SINGULAR
from linreg_pure.workbook.marking import judge, judge_all

from .. import oracle
from ..lesson.test_core_theorems import INPUTS
from ..strategies import problems
from .solutions import NUMPY, PLAIN, changed, trials

ROOT = Path(__file__).parents[2]
WRONG, RIGHT = trials("wrong"), trials("right")


def loaded(source):
    if "numpy" in source:
        pytest.importorskip("numpy")
    namespace = {"__name__": __name__}
    exec(source, namespace)
    return namespace


def lost(source):
    """The state of each function that does not hold."""
    return {v.name: v.state for v in judge_all(loaded(source), []) if v.state != "holds"}


def verdict_on(name, source):
    namespace = loaded(source)
    return judge(name, namespace[name], namespace, [])


def named(verdict):
    found = re.search(r" mistake (.*) theorem ", " ".join(" ".join(verdict.details).split()))
    return found[1] if found else ""


def test_hypothesis_and_the_checker_run_the_same_theorems_on_every_function_they_name():
    functions = [value for value in vars(core_theorems).values() if inspect.isfunction(value)]
    stated = {f for f in functions if f.__module__ == core_theorems.__name__}
    assert stated == set(INPUTS) == {cases.theorem for cases in CASES}
    for cases in CASES:
        used = set(re.findall(r"subject\.(\w+)", inspect.getsource(cases.theorem)))
        assert set(cases.judges) == used & set(OURS)


@given(problems(reach=1))
def test_the_eigenvalues_in_the_theorems_are_those_of_mpmath(problem):
    flattest, steepest = oracle.extreme_eigenvalues(problem[0])
    found = yardsticks.extreme_eigenvalues(problem[0])
    assert found == pytest.approx((flattest, steepest), rel=1e-9, abs=1e-14 * steepest)


def test_the_singular_cases_are_singular():
    assert all(oracle.rank(A) < len(A) for A in SINGULAR)


def test_each_blank_has_the_lessons_arguments_its_chapter_and_a_true_example():
    blanks = ast.parse(handout.as_python()).body[1:]
    assert [blank.name for blank in blanks] == list(OURS)
    for blank in blanks:
        own, text = [argument.arg for argument in blank.args.args], ast.get_docstring(blank)
        assert own == list(inspect.signature(OURS[blank.name]).parameters)[: len(own)]
        call, result = re.search(r"(\w+\(.*\)) gives (.*)", text).groups()
        assert eval(call, dict(OURS)) == eval(result)
        (page,) = ROOT.glob(f"docs/book/0{text.split()[1]}*".replace(".", "-"))
        assert f"`{blank.name}`" in page.read_text("utf-8").split("## Your workbook")[1]


@pytest.mark.parametrize(
    "source",
    [PLAIN, NUMPY, *(PLAIN + source for source in RIGHT.values())],
    ids=["plain", "numpy", *RIGHT],
)
def test_a_right_workbook_holds(source):
    assert lost(source) == {}


@pytest.mark.parametrize("heading", WRONG)
def test_a_wrong_function_fails_and_any_hint_is_the_true_one(heading):
    verdict = verdict_on(heading.split(":")[0], PLAIN + WRONG[heading])
    hint = re.search(r"# Named: (.*)", WRONG[heading])
    assert verdict.state == "fails"
    assert named(verdict).startswith(hint[1]) if hint else not named(verdict)


UPDATE = "theta = [t - learning_rate * g for t, g in zip(theta, gradient(theta, X, y))]"
MORE = [  # the function, the right text, the wrong one, and how the hint begins
    ("dot", "zip(u, v))", "zip(u[:-1], v))", "The last pair"),
    ("transpose", "[list(column) for column in zip(*A)]", "A", "The rows come back"),
    ("matmul", "def matmul(A, B)", "def matmul(B, A)", "This is BA"),
    ("hypothesis", "theta[0] + dot(theta[1:], x)", "dot(theta, x)", "theta[0] multiplies"),
    ("cost", "- t) ** 2", "- t)", "The errors are not squared"),
    ("cost", "(2 * len(X))", "2", "No 1/m"),
    ("cost", "(2 * len(X))", "1", "The sum of squares is not divided"),
    ("cost", "- t) ** 2", "- t) ** 4", ""),
    ("gradient", "column) / len(X)", "column)", "No 1/m"),
    ("gradient", "column) / len(X)", "column) * 2 / len(X)", "Twice"),
    ("gradient", "column) / len(X)", "column) * -2", ""),
    ("gradient_descent", "t - learning_rate", "t + learning_rate", "The steps go uphill"),
    ("gradient_descent", "learning_rate * g", "g", "The learning rate is not"),
    ("gradient_descent", "range(iterations)", "range(iterations + 1)", "One step too many"),
    ("gradient_descent", UPDATE, UPDATE + "; theta[0] = 0", "The intercept stays"),
    ("gradient_descent", UPDATE, UPDATE + "; return theta", "Only one step"),
    ("standardise", "(x - mu) / sigma", "x / sigma", "The mean is not"),
    ("standardise", " / len(values)) ** 0.5", ") ** 0.5", "The variance has no"),
    ("inverse", "for row in A):", "for row in M):", "The pivot is compared with a column"),
    ("inverse", "1e-12 *", "0.01 *", ""),
]


@pytest.mark.parametrize(("name", "right", "wrong", "hint"), MORE)
def test_the_other_common_mistakes_are_named_and_rare_ones_are_not(name, right, wrong, hint):
    verdict = verdict_on(name, changed(right, wrong))
    assert verdict.state == "fails"
    assert named(verdict).startswith(hint) if hint else not named(verdict)


def test_a_mistake_that_fits_only_the_case_shown_is_not_named():
    """On one sample this is twice the cost, as if it had no ½."""
    verdict = verdict_on("cost", changed("(2 * len(X))", "(2 * len(X) - 1)"))
    assert verdict.details[1:3] == ["  expected  0.5", "  actual    1"] and not named(verdict)


@pytest.mark.parametrize("heading", [h for h in WRONG if h.startswith("inverse")])
def test_the_call_that_is_shown_fails_again_when_it_is_pasted(heading):
    source = PLAIN + WRONG[heading]

    def outcome(source):
        try:
            return eval(call, loaded(source))
        except ValueError:
            return None

    call = verdict_on("inverse", source).details[0]
    right = outcome(PLAIN)
    assert outcome(source) != (right and yardsticks.About(right))


def test_the_prescribed_inverse_refuses_one_size_in_two_units_and_answers_two_features():
    solve, draw = loaded(PLAIN)["normal_equation"], random.Random(0)
    for _ in range(100):
        feet = [draw.randint(500, 5000) for _ in range(draw.randint(5, 50))]
        y = [draw.uniform(100, 900) for _ in feet]
        with pytest.raises(ValueError, match="singular"):
            solve([[x, x * 0.09290304] for x in feet], y)
        X = [[x, draw.uniform(1, 5)] for x in feet]
        assert solve(X, y) == pytest.approx(oracle.floats(oracle.least_squares(X, y)), rel=1e-6)


@pytest.mark.parametrize(
    "heading", ["dot: counts from 1", "dot: rounds to a whole number", "transpose: reshapes"]
)
def test_one_slip_costs_one_mark(heading):
    assert lost(PLAIN + WRONG[heading]) == {heading.split(":")[0]: "fails"}


def test_ours_gives_arrays_where_hers_would():
    source = PLAIN + RIGHT["gradient_descent: arrays, handed to her gradient"]
    assert lost(source.replace("@ theta - y", "@ theta + y")) == {"gradient": "fails"}


def test_a_blank_earns_nothing_and_costs_no_other_mark():
    assert lost(handout.as_python()) == dict.fromkeys(OURS, "not written yet")
    assert lost(PLAIN + "del dot") == {"dot": "not written yet"}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("dot", "from linreg_pure.lesson.vector import dot"),
        ("cost", "from linreg_pure import cost"),
        ("cost", "from linreg_pure.lesson.normal import matrix_cost as cost"),
        ("cost", "import functools, linreg_pure as lp; cost = functools.partial(lp.cost)"),
        ("inverse", "def inverse(A):\n import linreg_pure\n return linreg_pure.matrix.inverse(A)"),
        (
            "normal_equation",
            "from linreg_pure import LinearRegression\ndef normal_equation(X, y):\n"
            " fit = LinearRegression().fit(X, y)\n return [fit.intercept_, *fit.coef_]",
        ),
    ],
)
def test_what_the_package_does_for_her_earns_nothing(name, source):
    assert lost(PLAIN + source) == {name: "not your own"}


def test_the_lessons_small_helpers_are_allowed():
    source = "from linreg_pure.lesson.normal import with_ones\n"
    assert lost(source + changed("[[1] + x for x in X]", "with_ones(X)")) == {}


def test_check_prints_a_report_and_leaves_her_notebook_as_it_was(capsys):
    notebook = loaded(changed("(2 * len(X))", "len(X)", "theta[0] + dot", "dot"))
    notebook["check"] = check
    before = dict(notebook)
    exec("check(cost, gradient)", notebook)
    shown = re.search(r"(?s)```text\n(cost.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    output = capsys.readouterr().out
    assert shown in output and notebook == before
    assert "gradient          holds: with our hypothesis in place of yours\n" in output


def test_check_stops_a_loop(capsys, monkeypatch):
    monkeypatch.setattr(calling, "MOST_SECONDS", 0)
    check(loaded("def dot(u, v):\n while True:\n  try: print(u)\n  except Exception: pass")["dot"])
    assert "fails: it never returns" in capsys.readouterr().out


@pytest.mark.parametrize("thing", [len, 2.5, "cost", None])
def test_check_refuses_what_is_no_function_of_the_workbook(thing):
    with pytest.raises(DataError, match="check.cost."):
        check(thing)

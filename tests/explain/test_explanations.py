"""What an explanation prints is true, is the lesson's own work, and stays short."""

import io
import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import (
    DataError,
    explain_descent,
    explain_inverse,
    explain_normal_equation,
    gradient_descent,
    lesson,
    normal_equation,
)
from linreg_pure.explain.page import _latex

from .. import oracle
from ..strategies import matrices, matrices_of_known_rank, problems, regular_matrices, vectors

X, Y = [1, 2, 3], [1, 3, 2]
digits = st.integers(-3, 3)


def paragraphs(explanation):
    """(sentence, the rows of the [left | right] matrix under it), as a reader finds them."""
    found = []
    for line in str(explanation).replace("−", "-").splitlines():
        if not line.startswith(" "):
            found.append((line, []))
        elif "|" in line:
            found[-1][1].append([Fraction(cell) for cell in re.findall(r"[^][|\s]+", line)])
    return found


def followed(sentence, rows):
    """The rows after doing what the sentence says."""
    rows, numbers = list(rows), list(map(Fraction, re.findall(r"-?\d+(?:[/.]\d+)?", sentence)))
    i, last = int(numbers[0]), int(numbers[-1])
    if sentence.startswith("Swap"):
        rows[i], rows[last] = rows[last], rows[i]
    elif sentence.startswith("Divide"):
        rows[i] = [entry / numbers[1] for entry in rows[i]]
    else:
        factor = numbers[1] * (1 if "add" in sentence else -1)
        rows[i] = [a + factor * b for a, b in zip(rows[i], rows[last])]
    return rows


@given(st.integers(1, 3).flatmap(lambda n: matrices(n, n, digits)))
def test_each_matrix_follows_from_the_one_before_by_the_operation_named(A):
    (_, rows), *rest = paragraphs(explain_inverse(A))
    assert rows == [a + b for a, b in zip(A, oracle.identity(len(A)))]
    for sentence, shown in rest:
        if sentence.startswith(("Swap", "Divide", "From", "To")):
            rows = followed(sentence, rows)
            assert shown == rows
    if oracle.rank(A) == len(A):
        assert rows == [a + b for a, b in zip(oracle.identity(len(A)), oracle.pinv(A))]


@given(regular_matrices(), problems(reach=30, offset=9))
def test_the_results_are_exact_and_rounded_once(A, problem):
    assert explain_inverse(A).result == oracle.floats(oracle.pinv(A))
    assert explain_normal_equation(*problem).result == oracle.floats(oracle.least_squares(*problem))


@given(matrices_of_known_rank(square=True), st.sampled_from([list, oracle.floats]))
def test_a_singular_matrix_shows_the_row_that_vanishes(case, kind):
    A, rank = case
    explanation = explain_inverse(kind(A))
    (row,) = next(rows for sentence, rows in paragraphs(explanation) if "vanished" in sentence)
    assert explanation.result is None and f"its rank is {rank}," in str(explanation)
    assert not any(row[: len(A)]) and any(row[len(A) :])
    combination = oracle.product([row[len(A) :]], A)[0]
    size = oracle.length(row) * oracle.length(oracle.entries(A))
    assert oracle.length(combination) <= 1e-5 * size  # six digits are shown


def test_the_rank_is_right_where_exact_numbers_or_floats_alone_would_miss_it():
    assert "its rank is 1," in str(
        explain_inverse([[10 / 147, 0, 1 / 7], [0, 0, 0], [10 / 21, 0, 1]])
    )
    rows = [[17 * 10**8 + k, 2 * k] for k in range(6000)]
    assert "its rank is 2," in str(explain_normal_equation(rows, range(6000)))


def test_redundant_columns_are_named_even_if_rounding_hides_them():
    feet = [1234.5, 876.25, 2011.0, 1500.75]
    text = str(explain_normal_equation([[x, x * 0.09290304] for x in feet], [1, 2, 3, 4]))
    assert "has vanished" in text and "column 1, column 2" in text


@given(matrices(3, 2, digits), vectors(3, digits), st.integers(1, 5))
def test_every_equation_of_descent_is_true(X, y, steps):
    explanation = explain_descent(X, y, 0.05, steps)
    sums = re.findall(r"(?m)^ +(?:J|∂J/∂θ.|θ. :) ?= (.*) = (.*)", str(explanation))
    assert len(sums) == 7 * steps
    python = str.maketrans({"−": "-", "·": "*", "²": "**2"})
    for left, right in sums:
        assert eval(left.translate(python)) == approx(eval(right.translate(python)), abs=1e-3)
    theta = [0, 0, 0]
    for _ in range(steps):
        theta = [t - slope / 20 for t, slope in zip(theta, oracle.gradient(theta, X, y))]
    assert explanation.result == oracle.floats(theta)


@pytest.mark.parametrize("steps", [1, 3, 20])
def test_descent_is_written_in_decimals_throughout(steps):
    explanation = explain_descent(X, Y, Fraction(1, 7), steps)
    assert "0.142857" in str(explanation) and not re.search(r"\d/\d", str(explanation))
    assert "frac" not in explanation.markdown


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_a_narrow_console_gets_words_in_straight_columns(monkeypatch, encoding):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    solved = str(explain_normal_equation(range(9), [k * k for k in range(9)]))
    text = solved + str(explain_descent(X, Y, 0.1, 20)) + str(explain_inverse([[1, 2], [3, 6]]))
    assert b"\\" not in text.encode(encoding) and "dJ/dtheta1 = " in text
    upper, lower = solved.splitlines()[-2:]
    assert "(X^TX)^-1X^Ty" in upper and upper.index("[") == lower.index("[")


def test_the_steps_are_the_lessons_own(monkeypatch):
    """Plant a mistake in the lesson, and the explanation shows it."""
    monkeypatch.setattr(lesson.descent, "subtract", lesson.vector.add)
    assert explain_descent(X, Y, 0.1, 1).result == [-1 / 5, -13 / 30]
    monkeypatch.setattr(lesson.matrix, "max", min, raising=False)  # the smallest entry as pivot
    assert "Swap" not in str(explain_inverse([[1, 2], [3, 4]]))


def test_numbers_are_taken_as_they_were_meant():
    for tenth in (0.1, Decimal("0.1"), Fraction(1, 10)):
        assert "pivot, 1/10." in str(explain_inverse([[tenth]]))
    assert "A⁻¹ = [ 3 ]" in str(explain_inverse(iter([[1 / 3]])))
    assert "e+400" in str(explain_normal_equation([1e200, 2e200], [1, 2]))
    timestamps = (1.7e9 + k for k in (0, 1, 3))
    assert explain_normal_equation(timestamps, [1, 3, 7]).result == [-3399999999, 2]


def test_large_input_is_abridged_and_still_right():
    draw = random.Random(0)
    rows = [[1.7e9 + draw.gauss(0, 1) for _ in range(15)] for _ in range(300)]
    y = [draw.gauss(0, 1) for _ in rows]
    solved, descended = explain_normal_equation(rows, y), explain_descent(rows, y, None, 100)
    assert solved.result == normal_equation(rows, y)
    assert descended.result == gradient_descent(rows, y, iterations=100).theta
    for explanation in (solved, descended, explain_descent(X, Y, 0.1, 20_000)):
        assert len(str(explanation).splitlines()) < 100


@pytest.mark.parametrize("rate", [0.5, 1e6, 1e100])
def test_a_descent_that_diverges_shows_its_steps_and_the_limit(rate):
    text = str(explain_descent(X, Y, rate, 10_000))
    assert "Step 1." in text and "0.361" in text and "inf" not in text


def test_jupyter_gets_latex():
    markdown = explain_normal_equation(X, Y)._repr_markdown_()
    assert r"{rr|rr} 1 & 0 & \frac{7}{3} & -1 \\" in markdown
    formulas = re.findall(r"\$\$(.*)\$\$", markdown + explain_descent(X, Y, 1e-9, 9).markdown)
    for formula in formulas:
        assert formula.isascii() and formula.count("{") == formula.count("}")
        assert formula.count(r"\left") == formula.count(r"\right")
    assert _latex("θ₁₂ = {-1.5e-07}") == r"\theta _{12} = -1.5 \times 10^{-7}"


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (explain_inverse, [[[1, 2, 3], [4, 5, 6]]]),
        (explain_inverse, [[[float("nan")]]]),
        (explain_normal_equation, [X, [1, 2]]),
        (explain_descent, [X, Y, -1]),
        (explain_descent, [X, Y, 0.1, 2.5]),
    ],
)
def test_bad_input_is_refused(function, arguments):
    with pytest.raises(DataError):
        function(*arguments)

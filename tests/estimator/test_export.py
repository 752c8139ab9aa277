"""`to_source`: a predictor that needs no package."""

import ast
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, LinearRegression

from .. import oracle
from ..strategies import float_problems, vectors


def exported(model):
    module = {}
    exec(model.to_source(), module)
    return module["predict"]


@given(float_problems(reach=100, offset=9), st.booleans())
def test_it_predicts_as_the_exact_solution_does_in_any_units(problem, intercept):
    """But for the rounding of each term, once the features are measured from their means."""
    X, y = problem
    A = oracle.with_ones(X) if intercept else oracle.exact(X)
    theta = oracle.least_squares(X, y, intercept)
    size = oracle.length(y) + sum(
        abs(float(t)) * (max(column) - min(column))
        for t, column in zip(theta[intercept:], oracle.T(X))
    )
    found = list(map(exported(LinearRegression(fit_intercept=intercept).fit(X, y)), X))
    assert oracle.distance(found, oracle.act(A, theta)) <= 1e-14 * size


@given(st.sampled_from([1.7e9, 1_700_000_000, 17 * 10**17]), st.integers(1, 4), st.data())
def test_it_is_right_for_powers_of_timestamps(epoch, degree, data):
    x, y = [epoch + 37 * k for k in range(9)], data.draw(vectors(9, st.integers(-99, 99)))
    A = oracle.with_ones([[Fraction(t) ** (k + 1) for k in range(degree)] for t in x])
    expected = oracle.act(A, oracle.act(oracle.pinv(A), y))
    found = list(map(exported(LinearRegression(degree=degree).fit(x, y)), x))
    assert oracle.distance(found, expected) <= 1e-13 * oracle.length(y)


def test_it_is_right_for_long_ints_that_hardly_vary():
    x = [17 * 10**17 + k for k in (0, 0, 0, 1)]
    assert list(map(exported(LinearRegression().fit(x, [1, 1, 1, 5])), x)) == [1, 1, 1, 5]


def test_it_imports_nothing_and_names_stay_text():
    names = ["a\nimport os", '"""\r+ \\', "é\u2028\x00😀"]
    X = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    named = LinearRegression().fit(X, [1, 3, 4, 6], feature_names=names)
    source, unnamed = named.to_source(), LinearRegression().fit(X, [1, 3, 4, 6]).to_source()
    assert source.isascii() and "a\\u000aimport os" in source
    assert ast.dump(ast.parse(source)) == ast.dump(ast.parse(unnamed))
    assert [type(node) for node in ast.parse(source).body] == [ast.FunctionDef]
    assert exported(named)([1, 1, 1]) == 11


def test_it_refuses_a_row_of_the_wrong_length():
    with pytest.raises(ValueError, match="row of 1"):
        exported(LinearRegression().fit([1, 2], [3, 5]))([1, 2])


def test_a_number_beyond_floats_is_an_error():
    with pytest.raises(DataError, match="too large"):
        LinearRegression().fit([10**400, 3 * 10**400], [1, 2]).to_source()

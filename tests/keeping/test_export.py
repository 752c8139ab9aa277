"""`to_source`: a predictor that needs no package."""

import ast
import os
import random
import shutil
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, LinearRegression

from .. import oracle
from ..runtimes.runtimes import run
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


COMPILERS = [["cc", "-std=c99", "-pedantic"], ["c++", "-x", "c++"]]


def in_c(folder, compiler, sources, names, rows):
    """What the compiled function of each name predicts for each of its rows."""
    if not shutil.which(compiler[0]):
        stop = pytest.fail if os.environ.get("LINREG_PURE_ALL") else pytest.skip
        stop(f"{compiler[0]} is not installed")
    call = '{ const double x[] = {%s}; printf("%%a ", %s(x)); }'
    calls = [call % (str(oracle.floats(x))[1:-1], h) for h, own in zip(names, rows) for x in own]
    main = ["#include <stdio.h>", "int main(void) {", *calls, "return 0; }\n"]
    (folder / "main.c").write_text("\n".join(sources + main))  # the header comes after the exports
    run(*compiler, "-Wall", "-Wextra", "-Werror", "main.c", "-o", "main", cwd=folder)
    found = iter(run(folder / "main").split())
    return [[float.fromhex(next(found)) for _ in own] for own in rows]


@pytest.mark.filterwarnings("ignore::linreg_pure.RedundancyWarning")
@pytest.mark.parametrize("compiler", COMPILERS, ids=["C", "C++"])
def test_the_c_function_predicts_as_the_model_does(tmp_path, compiler):
    draw, models, rows = random.Random(0), [], []
    for centre, step in [(0, 1), (-40.5, 0.01), (1.7e9, 60), (17 * 10**17, 256), (1e-90, 1e-95)]:
        for degree in (1, 2, 3):
            X = [[centre + step * k, draw.random(), 7] for k in range(12)]
            model = LinearRegression(degree=[degree, 1, 1])
            models.append(model.fit(X, [draw.uniform(5, 9) for _ in X]))
            rows.append(X)
    names = [f"h{k}" for k in range(len(models))]
    sources = [model.to_source(language="c", name=name) for model, name in zip(models, names)]
    for model, X, found in zip(models, rows, in_c(tmp_path, compiler, sources, names, rows)):
        assert found == pytest.approx(model.predict(X), rel=1e-13)


@pytest.mark.parametrize("compiler", COMPILERS, ids=["C", "C++"])
def test_in_c_too_names_stay_comments(tmp_path, compiler):
    names = ["*/ int x; /*", "a\n#error\\", "what??/", "é\x00😀/"]
    X = [[int(i == j) for j in range(4)] for i in range(5)]
    model = LinearRegression().fit(X, [3, 4, 6, 9, 1], feature_names=names)
    found = in_c(tmp_path, compiler, [model.to_source("c")], ["predict"], [[[1, 1, 1, 1]]])
    assert found == [[pytest.approx(19)]]
    assert model.to_source("c").isascii() and "#include" not in model.to_source("c")


@pytest.mark.parametrize("language", ["python", "c"])
@pytest.mark.parametrize("name", ["", "2x", "a b", "f(){}", "é", "x\n", "if", "float", None, 3])
def test_a_name_that_is_no_identifier_is_refused(language, name):
    with pytest.raises(DataError, match="name is"):
        LinearRegression().fit([1, 2], [3, 5]).to_source(language, name)


def test_a_name_and_a_language_are_chosen():
    model, module = LinearRegression().fit([1, 2], [3, 5]), {}
    exec(model.to_source(name="to_kelvin2"), module)
    assert module["to_kelvin2"](3) == 7
    with pytest.raises(DataError, match="'python' or 'c'"):
        model.to_source("rust")

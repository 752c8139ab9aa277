"""Inputs that trip other regression libraries, and certified or published results."""

import csv
import itertools
import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from pytest import approx

from linreg_pure import (
    ConvergenceError,
    DataError,
    DivergenceError,
    LinearRegression,
    RedundancyWarning,
)

from .. import oracle
from ..nist import SETS, Certified, digits

pytestmark = pytest.mark.usefixtures("each_way")


@pytest.fixture(params=["normal_equation", "gradient_descent"])
def solver(request):
    return request.param


def test_descent_answers_in_the_datas_own_units():
    model = LinearRegression("gradient_descent").fit([100, 200, 300], [3, 5, 7])
    assert [model.intercept_, *model.coef_, *model.predict([400])] == approx([1, 0.02, 9], rel=1e-9)


def test_timestamps(solver):
    model = LinearRegression(solver).fit([1.7e9, 1.7e9 + 1, 1.7e9 + 2], [1, 3, 5])
    assert model.coef_ == [2.0]


def test_integers_past_two_to_the_53(solver):
    model = LinearRegression(solver).fit([17 * 10**17 + k for k in (0, 10, 20)], [0, 1, 2])
    assert (model.coef_, model.predict([17 * 10**17 + 30])) == ([0.1], [3.0])


def test_floats_whose_mean_no_float_can_hold():
    x = [2.0**60 + (2**18 + 256) * k for k in range(4)]
    assert LinearRegression().fit(x, [1, 2, 4, 3]).predict(x) == approx([1.3, 2.1, 2.9, 3.7])


def test_a_quadratic_over_a_narrow_range():
    x = [1000 + k / 4 for k in range(5)]
    model = LinearRegression(degree=2).fit(x, [(v - 1000) ** 2 for v in x])
    assert (model.intercept_, model.coef_, model.predict([1000])) == (1e6, [-2000, 1], [0])


def test_a_quadratic_in_timestamps(solver):
    x, y = [1.7e9 + k for k in range(100)], [0.3 * k * k - k + 5 for k in range(100)]
    model = LinearRegression(solver, degree=2).fit(x, y)
    assert model.rank_ == 3
    assert model.predict(x) == approx(y, abs=1e-9, rel=0)


def test_powers_of_timestamps_with_fractions_are_not_redundant():
    x = [1.7e9 + 0.37 * k for k in range(40)]
    assert LinearRegression(degree=6).fit(x, [math.sin(k / 9) for k in range(40)]).rank_ == 7


@pytest.mark.parametrize("column", [[0.1] * 3, [0.1 + 0.2, 0.3, 0.3], [0] * 3])
def test_a_constant_column_is_named_and_has_slope_zero(solver, column):
    with pytest.warns(RedundancyWarning, match="Constant.*: column1\\."):
        model = LinearRegression(solver).fit(list(zip(column, [1, 2, 3])), [3, 5, 7])
    assert (model.coef_[0], model.rank_) == (0, 2)
    assert model.coef_[1] == approx(2)


def test_nothing_to_fit_with(solver):
    with pytest.warns(RedundancyWarning):
        model = LinearRegression(solver, fit_intercept=False).fit([0, 0], [1, 2])
    with pytest.warns(RedundancyWarning, match="says nothing"):
        assert (model.predict([5]), model.rank_, model.summary().std_err) == ([0], 0, [None])


def test_the_dummy_variable_trap(solver):
    with pytest.warns(RedundancyWarning, match="intercept, column1, column2"):
        model = LinearRegression(solver).fit([[1, 0], [1, 0], [0, 1], [0, 1]], [1, 3, 5, 7])
    assert [model.intercept_, *model.coef_, model.rank_] == approx([4, -2, 2, 2], rel=1e-9)
    assert model.predict_interval([[1, 0]]) == [approx((-5.452413135, 9.452413135))]
    with pytest.raises(DataError, match="Row 2 breaks a relation"):
        model.predict_interval([[1, 0], [1, 1]])


def test_the_same_size_in_two_units(solver):
    feet, prices = [2104.0, 1600.0, 2400.0, 1416.0, 3000.0], [400, 330, 369, 232, 540]
    X, alone = [[f, f * 0.09290304] for f in feet], LinearRegression().fit(feet, prices)
    with pytest.warns(RedundancyWarning, match="2 of 3.*: column1, column2"):
        model = LinearRegression(solver).fit(X, prices)
    assert model.predict(X) == approx(alone.predict(feet), rel=1e-9)
    assert model.predict_interval(X)[0] == approx(alone.predict_interval(feet)[0], rel=1e-9)
    assert model.summary().std_err == [approx(alone.summary().std_err[0]), None, None]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize("spread", [1, 1e8])
def test_a_total_beside_its_parts(solver, order, spread):
    draw = random.Random(4)
    parts = [(1e9 + spread * draw.random(), 1 + draw.random()) for _ in range(30)]
    X = [[(a + b, a, b)[j] for j in order] for a, b in parts]
    y = [a / spread + 2 * b + draw.random() for a, b in parts]
    with pytest.warns(RedundancyWarning, match="3 of 4.*column1, column2, column3"):
        model = LinearRegression(solver).fit(X, y)
    assert model.predict(X) == approx(
        LinearRegression().fit(parts, y).predict(parts), abs=1e-5, rel=0
    )


@pytest.mark.parametrize("degree", [2, 3, 5])
def test_powers_of_a_timestamp_in_two_units(solver, degree):
    X, y = (
        [[1_700_000_000 + k, (1_700_000_000 + k) / 60] for k in range(10)],
        [k * k for k in range(10)],
    )
    with pytest.warns(RedundancyWarning):
        model = LinearRegression(solver, degree=degree).fit(X, y)
    assert (model.rank_, model.predict(X)) == (degree + 1, approx(y, abs=1e-4))


def test_an_outlier_does_not_make_powers_redundant_but_few_values_do():
    x = [k / 10 for k in range(1, 21)] + [9999.9]
    model, y = LinearRegression(degree=6), [math.sin(v) for v in x]
    powers = [[Fraction(v) ** k for k in range(1, 7)] for v in x]
    assert model.fit(x, y).coef_ == oracle.floats(oracle.least_squares(powers, y))[1:]
    with pytest.warns(RedundancyWarning):
        assert model.fit([0.3, 0.1 + 0.2, 0.7, 0.1 * 7, 1.1] * 2, range(10)).rank_ == 3


def test_a_streamed_fit_warns_once_whatever_is_asked_first():
    model = LinearRegression().partial_fit([[1, 2], [2, 4], [3, 6]], [1, 2, 4])
    with pytest.warns(RedundancyWarning):
        model.predict_interval([[1, 2]])
    assert model.coef_ == [0.75, 0.375]


def test_more_features_than_samples(solver):
    X, y = [[1.5, 2, 3, 4, 5], [2, 1, 0, 7.1, 1], [9, 4, 4, 2, 0]], [1, 2, 3]
    with pytest.warns(RedundancyWarning, match="too few samples"):
        model = LinearRegression(solver).fit(X, y)
    assert model.predict(X) == approx(y, rel=1e-9)
    assert model.summary().std_err == [None] * 6
    with pytest.raises(DataError, match="no spare samples"):
        model.predict_interval(X)


def test_integers_that_differ_in_their_last_digit_are_independent():
    X = [[10**80 * a, 10**80 * a + b] for a, b in [(1, 0), (2, 1), (3, 0), (5, 1)]]
    model = LinearRegression().fit(X, [1, 5, 2, 9])
    assert [model.intercept_, *model.coef_] == oracle.floats(oracle.least_squares(X, [1, 5, 2, 9]))


def test_decimals_count_exactly():
    model = LinearRegression().fit([Decimal("0.1"), Decimal("0.2"), Fraction(3, 10)], [1, 2, 3])
    assert (model.intercept_, model.coef_) == (0, [10])


def test_an_exact_line():
    model = LinearRegression().fit([1, 2, 3], [2, 4, 6])
    assert (repr(model.intercept_), model.coef_, model.summary().r2) == ("0.0", [2.0], 1.0)
    assert "The fit is exact" in str(model.summary())
    assert LinearRegression().fit([3, 6, 12], [1, 2, 4]).summary().residual_sd == 0


@pytest.mark.parametrize("bad", [math.nan, None, math.inf, "2", 1j, Decimal("NaN"), [2]])
@pytest.mark.parametrize("wrap", [list, iter])
def test_a_missing_value_is_named_however_late_it_comes(bad, wrap):
    X = [[k, 1.5 * k * k] for k in range(1200)]
    model = LinearRegression().fit(X, range(1200))
    X[1100][1] = bad
    for call in (lambda: model.fit(wrap(X), range(1200)), lambda: model.predict(wrap(X))):
        with pytest.raises(DataError, match="row 1101, column 2"):
            call()


def test_transposed_input():
    with pytest.raises(DataError, match=r"\(1, 3\).*\(3,\)"):
        LinearRegression().fit([[1, 2, 3]], [2, 4, 6])


def test_r_squared_through_the_origin():
    model = LinearRegression(fit_intercept=False).fit([1, 2, 3], [11, 12, 13])
    assert model.summary().r2 == approx(0.901, abs=5e-4)
    assert "uncentred" in str(model.summary())
    assert model.score([1, 2, 3], [11, 12, 13]) == approx(-20.43, abs=5e-3)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_magnitudes(solver, unit):
    model = LinearRegression(solver).fit([unit, 2 * unit, 3 * unit], [1, 2, 3])
    assert model.coef_ == [approx(1 / unit, rel=1e-15, abs=0)]
    assert f"{1 / unit:g}" in str(model.summary())  # a small coefficient never prints as zero


def test_an_overflow_is_an_error_and_an_underflow_does_not_spoil_predictions():
    with pytest.raises(DataError, match="too large"):
        LinearRegression().fit([1e-200, 2e-200], [1e200, 2e200])
    with pytest.raises(DataError, match="row 2 is too large"):
        LinearRegression().fit([1, 2], [10, 20]).predict([1, 1e308])
    assert LinearRegression().fit([1e200, 2e200], [1e-200, 2e-200]).predict([2e200]) == [2e-200]


def test_what_is_undefined_is_shown_as_undefined():
    model = LinearRegression().fit([1, 2, 4], [5, 5, 5])
    assert (model.summary().r2, model.summary().f) == (None, None)
    assert "R² = undefined" in str(model.summary())
    assert (model.score([1, 2], [5, 5]), model.score([1, 2], [6, 6])) == (1, 0)
    assert LinearRegression().fit([1, 2], [3, 5]).summary().std_err == [None, None]
    assert LinearRegression().fit([1, 2, 3], [0, 1, 0]).summary().r2 == 0


def collinear(gap):
    draw = random.Random(2)
    X = [[k, k + gap * draw.random(), draw.random()] for k in range(50)]
    return X, [a + 2 * b + draw.random() for a, b, _ in X]


def test_strongly_collinear_features_are_named():
    summary = LinearRegression().fit(*collinear(1), feature_names=["a", "b\x1b", "c"]).summary()
    assert summary.collinear == ["a", "b\x1b"]
    assert "uncertain: a, b\\u001b." in str(summary)
    assert "\x1b" not in str(summary)


def test_the_summary_prints_names_as_given_and_a_tiny_p_as_a_bound():
    y = [k + k % 2 for k in range(500)]
    text = str(LinearRegression().fit(range(500), y, feature_names=["age= <30"]).summary())
    assert "age= <30" in text
    assert "p < 1e-300" in text


def test_descent_that_cannot_converge_raises_and_leaves_the_model_as_it_was():
    model = LinearRegression("gradient_descent").fit([1, 2], [2, 4])
    with pytest.raises(ConvergenceError, match="normal_equation") as caught:
        model.fit(*collinear(1e-4))
    assert len(caught.value.result.theta) == 4
    assert model.predict([3]) == [approx(6)]


def test_given_iterations_descent_takes_that_many_and_says_whether_it_converged():
    few, many = (
        LinearRegression("gradient_descent", learning_rate=0.1, iterations=k).fit(
            [1, 2, 4], [2, 4, 9]
        )
        for k in (5, 2000)
    )
    assert (len(few.costs_), few.converged_, few.summary().std_err) == (6, False, [None, None])
    assert (len(many.costs_), many.converged_) == (2001, True)


def test_costs_stay_accurate_when_y_is_far_from_zero():
    x, y = [1, 2, 3, 4], [1e9 + v for v in (1, 3, 2, 5)]
    costs = LinearRegression("gradient_descent", learning_rate=0.5).fit(x, y).costs_
    expected = [2.7 / 8 + (costs[0] - 2.7 / 8) / 4**k for k in range(len(costs))]
    assert costs == approx(expected, rel=1e-9)


def test_a_diverging_rate():
    with pytest.raises(DivergenceError, match="largest stable rate on this data is about 2"):
        LinearRegression("gradient_descent", learning_rate=2.5).fit([1, 2, 3], [2, 4, 7])


@pytest.mark.parametrize("name", SETS)
def test_thirteen_digits_on_nist(data, name):
    case = Certified(data, name)
    model = LinearRegression(degree=case.degree, fit_intercept=case.intercept).fit(case.X, case.y)
    assert digits(model.summary().coef, case.coef) >= 13
    assert digits(model.summary().std_err, case.std_err) >= 13


def test_table_3_4_of_islr(data):
    _, *rows = csv.reader((data / "Advertising.csv").read_text().splitlines())
    X, y = [list(map(float, row[1:4])) for row in rows], [float(row[4]) for row in rows]
    summary = LinearRegression().fit(X, y).summary()
    assert [round(value, 3) for value in summary.coef] == [2.939, 0.046, 0.189, -0.001]
    assert [round(value, 4) for value in summary.std_err] == [0.3119, 0.0014, 0.0086, 0.0059]
    assert [round(value, 2) for value in summary.t] == [9.42, 32.81, 21.89, -0.18]
    assert [round(value, 4) for value in summary.p] == [0, 0, 0, 0.8599]

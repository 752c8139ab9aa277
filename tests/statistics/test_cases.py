"""Published values, and the fits for which a figure would not be valid."""

import math

import pytest
from pytest import approx

from linreg_pure import DataError, LinearRegression, RedundancyWarning, read_table

pytestmark = pytest.mark.usefixtures("each_way")

X, Y = [[1, 0], [2, 1], [3, 0], [4, 1], [5, 1], [6, 0]], [2.1, 3.9, 6.2, 7.8, 10.3, 11.5]


def six(*values):
    return approx(list(values), rel=4e-6)


def test_the_cars_have_the_values_of_statsmodels(data):
    X, y, *_ = read_table(data / "mtcars.csv", "mpg", ["wt", "hp", "qsec"])
    model = LinearRegression().fit(X, y)
    usual, robust, test = model.summary(), model.robust_summary(X, y), model.f_test("hp", "qsec")
    assert [usual.ss_residual, usual.ss_model] == six(186.059297, 939.987890)
    assert [usual.log_likelihood, test.f, test.p] == six(-73.571305, 6.942287, 0.00356004)
    assert (test.df, repr(test)) == ((2, 28), "F(2, 28) = 6.94229, p = 0.00356")
    assert usual.vif[1:] == six(2.530443, 4.921956, 2.873804)
    assert robust.std_err == six(7.547311, 0.950065, 0.0138188, 0.433614)
    assert robust.p == approx([0.00104186, 8.551e-5, 0.207702, 0.248679], rel=6e-5)
    rows = model.diagnose(X, y)
    assert [max(rows.cooks), rows.cooks[16], rows.leverage[16]] == six(0.332849, 0.332849, 0.187202)
    assert [rows.studentised[16], rows.durbin_watson] == six(2.650375, 1.422421)


def test_known_errors_are_not_rescaled():
    sigmas = [0.1, 0.1, 0.2, 0.2, 0.4]
    model = LinearRegression().fit(range(1, 6), Y[:5], [s**-2 for s in sigmas])
    known = model.summary(known_variance=True)
    assert known.coef == approx([0.072885, 1.966811], abs=5e-7)
    assert [*known.std_err, known.chi2, known.chi2_p] == six(
        0.133369, 0.0596447, 4.239154, 0.236771
    )
    assert known.conf_int[1][1] - known.coef[1] == approx(1.959964 * 0.0596447)
    logs = sum(math.log(2 * math.pi * s**2) for s in sigmas)
    assert known.log_likelihood == approx(-(logs + 4.239154) / 2)
    assert "Chi-squared(3) = 4.23915, p = 0.237" in str(known)
    assert (model.summary().std_err, model.summary().chi2) == (six(0.158539, 0.0709007), None)


def test_two_points_with_known_errors_have_errors_and_no_test():
    known = LinearRegression().fit([0, 1], [1, 3], 4).summary(known_variance=True)
    assert (known.std_err, known.chi2, known.chi2_p) == (approx([0.5, 0.5**0.5]), 0, None)


def test_an_interval_needs_the_weight_of_its_observation():
    x, y = range(1, 6), [1.01, 1.98, 3.04, 3.95, 5.06]
    model = LinearRegression().fit(x, y, [1e4 / v**2 for v in x])
    for asked in (model, LinearRegression.from_dict(model.to_dict())):
        with pytest.raises(DataError, match="Give each new row's sample_weight"):
            asked.predict_interval([3])
    assert model.predict_interval([3], sample_weight=1e4 / 9) == [approx((2.852, 3.158), abs=5e-4)]
    for weights in ([0.5, 2, 1, 1, 1], [0.5, 1.5, 1, 1, 1]):  # the product, or the mean, is 1
        with pytest.raises(DataError, match="fitted with weights"):
            LinearRegression().fit(x, y, weights).predict_interval([3])
    plain = LinearRegression().fit(x, y).predict_interval([3])
    assert LinearRegression().fit(x, y, 1.0).predict_interval([3]) == plain


@pytest.mark.parametrize(
    ("settings", "cure"),
    [({"ridge": 1}, "ridge=0"), ({"solver": "gradient_descent", "iterations": 2}, "iterations")],
)
def test_a_fit_that_is_not_least_squares_is_refused_with_the_reason(settings, cure):
    model = LinearRegression(**settings).fit(X, Y)
    for call in (
        *[lambda: model.f_test(0), lambda: model.summary(known_variance=True)],
        *[lambda: model.diagnose(X, Y), lambda: model.robust_summary(X, Y)],
    ):
        with pytest.raises(DataError, match=cure):
            call()
    assert (model.summary().ss_model, model.summary().log_likelihood) == (None, None)


@pytest.mark.parametrize("method", ["diagnose", "robust_summary"])
def test_rows_that_are_not_the_fitted_ones_are_refused(method):
    call = getattr(LinearRegression().fit(X, Y), method)
    for others in (
        *[(X[1:], Y[1:]), (X + X, Y + Y), (X, Y[::-1]), (X, Y, 2), ([], [])],
        *[(X, Y[:5] + [math.nextafter(Y[5], 0)]), (X[:5] + [[1e9, 0]], Y)],
    ):
        with pytest.raises(DataError, match="Give all the same rows"):
            call(*others)
    assert repr(call(iter(X), iter(Y))) == repr(call(X, Y))


def test_a_row_of_weight_zero_keeps_its_place_and_counts_as_absent():
    samples = X[:2] + [[9, 9]] + X[2:], Y[:2] + [0] + Y[2:], [1, 1, 0, 1, 1, 1, 1]
    model = LinearRegression().fit(*samples)
    found, plain = model.diagnose(*samples), model.diagnose(X, Y)
    assert found.studentised == plain.studentised[:2] + [None] + plain.studentised[2:]
    assert (found.durbin_watson, found.cooks[2]) == (plain.durbin_watson, None)
    assert model.robust_summary(*samples).std_err == model.robust_summary(X, Y).std_err


def test_a_row_that_alone_decides_a_coefficient_has_no_residual_to_judge():
    x, y = [8, 8, 8, 8, 19], [6.5, 5.7, 7.7, 8.8, 12.5]
    model = LinearRegression().fit(x, y)
    found = model.diagnose(x, y)
    assert (found.leverage[4], found.studentised[4], found.cooks[4]) == (1, None, None)
    with pytest.raises(DataError, match="Row 5 alone decides"):
        model.robust_summary(x, y)
    assert model.robust_summary(x, y, kind="HC1").std_err[1] > 0


def test_exact_fits():
    x, y = [1, 2, 3, 4], [2, 4, 6, 8]
    model = LinearRegression().fit(x, y)
    found = model.diagnose(x, y)
    assert (found.residuals, found.studentised, found.durbin_watson) == ([0] * 4, [None] * 4, None)
    assert model.robust_summary(x, y).t == [None, None]
    with pytest.raises(DataError, match="exact"):
        model.f_test(0)
    y[1] = 3  # the other rows still fit exactly
    assert LinearRegression().fit(x, y).diagnose(x, y).studentised[1] == -math.inf


def test_a_redundant_feature_is_tested_with_its_twin():
    with pytest.warns(RedundancyWarning):
        model = LinearRegression().fit([[a, b, 2 * a] for a, b in X], Y)
    with pytest.raises(DataError, match="can stand in"):
        model.f_test(2)
    assert vars(model.f_test(0, 2)) == vars(LinearRegression().fit(X, Y).f_test(0))
    assert model.summary().vif == [None, None, approx(1.009615), None]


@pytest.mark.parametrize("feature", ["c", 2, -1, 0.5, ["a"], None])
def test_a_feature_that_the_model_lacks_is_named(feature):
    model = LinearRegression().fit(X, Y, feature_names=["a", "b"])
    for call in (model.without, model.f_test):
        with pytest.raises(DataError, match=r"from 0 to 1, or one of \['a', 'b'\]"):
            call(feature)
    with pytest.raises(DataError, match="no feature"):
        model.without("a", 1)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_of_y_changes_no_diagnostic(unit):
    y = [v * unit for v in Y]
    plain, model = LinearRegression().fit(X, Y), LinearRegression().fit(X, y)
    assert model.diagnose(X, y).cooks == approx(plain.diagnose(X, Y).cooks)
    assert model.robust_summary(X, y).t == approx(plain.robust_summary(X, Y).t)
    assert model.summary().ss_residual == (None if unit > 1 else 0)


def test_a_fit_that_misses_a_constant_target_shows_its_residual():
    descent = LinearRegression("gradient_descent", iterations=1, learning_rate=0.1)
    assert descent.fit([1, 2, 3, 4], [5] * 4).summary().ss_residual == approx(4 * 4.5**2)
    ridge = LinearRegression(fit_intercept=False, ridge=2).fit([[1, 0]] * 2 + [[0, 1]] * 3, [5] * 5)
    assert ridge.summary().ss_residual == approx(2 * 2.5**2 + 3 * 2**2)


def test_a_target_that_varies_in_its_last_digits_keeps_its_errors():
    y = [1.7e9 + 2e-5 * i + 1e-6 * k for i, k in enumerate([0, 1, -1, 2, 0, 1, -2, 0, 1, -1])]
    far, near = (
        LinearRegression().fit(range(10), t).summary() for t in (y, [v - 1.7e9 for v in y])
    )
    assert (far.std_err, far.r2) == (approx(near.std_err), approx(near.r2))


def test_a_column_of_ones_gives_the_f_and_the_inflation_of_an_intercept():
    far = [[a + 100, b] for a, b in X]
    usual = LinearRegression().fit(far, Y).robust_summary(far, Y)
    for own in ([[a, 1, b] for a, b in far], [[a, b, 1 - b] for a, b in far]):
        found = LinearRegression(fit_intercept=False).fit(own, Y).robust_summary(own, Y)
        assert (found.f, found.vif[0]) == (approx(usual.f), approx(usual.vif[1]))

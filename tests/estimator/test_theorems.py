"""Theorems about the estimator. Most are equalities, because it promises the last bit."""

import json
import math
import warnings
from fractions import Fraction
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import (
    ConvergenceError,
    LinearRegression,
    RedundancyWarning,
    StandardScaler,
    gradient_descent,
)
from linreg_pure.arithmetic.exact import ratio, round_by_hand
from linreg_pure.statistics.distributions import t_critical

from .. import oracle
from ..models import SOLVERS, theta
from ..oracle import T, act, exact, floats, least_squares, length, times, with_ones
from ..strategies import (
    float_problems,
    gentle_problems,
    matrices,
    powers_of_ten,
    problems,
    rationals,
    vectors,
    with_redundant_columns,
)

pytestmark = pytest.mark.usefixtures("each_way")

finite_floats = st.floats(allow_nan=False, allow_infinity=False)


def powers(X, degree):
    return [[x**k for x in row for k in range(1, degree + 1)] for row in exact(X)]


def redundant_fit(X, y, **settings):
    with pytest.warns(RedundancyWarning):
        return LinearRegression(**settings).fit(X, y)


@given(float_problems(reach=140, offset=9), st.booleans())
def test_the_coefficients_are_the_exact_solution_rounded_once(problem, intercept):
    X, y = problem
    if oracle.scaled_condition(with_ones(X) if intercept else X) < 1e14:  # beyond, it is redundant
        model = LinearRegression(fit_intercept=intercept).fit(X, y)
        assert theta(model)[not intercept :] == floats(least_squares(X, y, intercept))


@given(problems(offset=60), st.integers(0, 200))
def test_ints_and_fractions_count_exactly_however_large(problem, digits):
    X, y = problem
    assert theta(LinearRegression().fit(X, y)) == floats(least_squares(X, y))
    unit = 27720 * 10**digits  # clears every denominator
    X, y = [[int(x * unit) for x in row] for row in X], [int(v * unit) for v in y]
    assert theta(LinearRegression().fit(X, y)) == floats(least_squares(X, y))


@given(problems(offset=9), st.data())
def test_an_exact_zero_is_zero_and_a_midpoint_rounds_to_even(problem, data):
    X = problem[0]
    awkward = st.sampled_from([0, 2**53 + 1, 2**53 + 3, Fraction(1, 3), 1 + Fraction(1, 2**53)])
    truth = data.draw(vectors(1 + len(X[0]), awkward))
    found = theta(LinearRegression().fit(X, act(with_ones(X), truth)))
    assert list(map(repr, found)) == list(map(repr, floats(truth)))


@given(
    st.lists(st.integers(0, 1000), min_size=7, max_size=12, unique=True),
    st.sampled_from([0, 1.7e9, 1.7e12, 17 * 10**17]),
    st.integers(1, 4),
    st.data(),
)
def test_predictions_are_as_right_as_the_fit_for_timestamps_and_powers(ticks, epoch, degree, data):
    X, y = [[epoch + tick] for tick in ticks], floats(data.draw(vectors(len(ticks))))
    model = LinearRegression(degree=degree).fit(X, y)
    truth = least_squares(powers(X, degree), y)
    new = X + [[epoch + 1001]]
    expected = floats(act(with_ones(powers(new, degree)), truth))
    assert theta(model) == floats(truth)
    assert model.predict(new) == pytest.approx(expected, rel=1e-13, abs=1e-13 * length(y))
    loaded = LinearRegression.from_dict(json.loads(json.dumps(model.to_dict())))
    assert loaded.predict(new) == model.predict(new)


@given(problems(reach=100, offset=20))
def test_predictions_keep_thirteen_digits_of_y_whatever_cancels(problem):
    X, y = problem
    expected = act(with_ones(X), least_squares(X, y))
    assert oracle.distance(LinearRegression().fit(X, y).predict(X), expected) <= 1e-13 * length(y)


def assert_six_digits(found, exactly, X, y):
    assert found.converged_
    for a, b, column in zip(theta(found), theta(exactly), T(with_ones(X))):
        assert abs(a - b) <= max(1e-6 * abs(b), 1e-15 * length(y) / length(column))


@given(gentle_problems(), st.booleans(), st.data())
def test_both_solvers_agree_to_six_digits_in_any_units(problem, intercept, data):
    """Descent may not give up here. The features are correlated, far from zero and of any size."""
    columns = []
    for column in T(problem[0]):
        unit = float(data.draw(powers_of_ten(60)))
        offset = data.draw(st.sampled_from([0, 1e4, 1e8])) if intercept else 0
        columns.append([(x + offset) * unit for x in column])
    X, y = T(columns), problem[1]
    exactly, found = (LinearRegression(solver, intercept).fit(X, y) for solver in SOLVERS)
    assert_six_digits(found, exactly, X, y)


def test_in_a_long_valley_descent_is_right_or_raises_and_is_mostly_right():
    answered = []

    @given(float_problems(reach=60, offset=8))
    def right_or_raises(problem):
        X, y = problem
        try:
            found = LinearRegression("gradient_descent").fit(X, y)
        except ConvergenceError:
            assert oracle.scaled_condition(StandardScaler().fit_transform(X)) > 40
            answered.append(False)
        else:
            assert_six_digits(found, LinearRegression().fit(X, y), X, y)
            answered.append(True)

    right_or_raises()
    assert sum(answered) > 0.6 * len(answered)


@given(float_problems(reach=20, offset=3), st.integers(0, 40), st.none() | st.floats(0.01, 0.6))
def test_the_steps_are_those_of_the_scalar_form(problem, steps, rate):
    X, y = problem
    scaler = StandardScaler().fit(X)
    lesson = gradient_descent(scaler.transform(X), y, learning_rate=rate, iterations=steps)
    model = LinearRegression("gradient_descent", learning_rate=rate, iterations=steps).fit(X, y)
    slopes = [slope * scale for slope, scale in zip(model.coef_, scaler.scale_)]
    found = model.predict([scaler.mean_]) + slopes
    assert found == pytest.approx(lesson.theta, abs=1e-9 * length(y))
    assert model.costs_ == pytest.approx(lesson.costs, rel=1e-8, abs=1e-13 * lesson.costs[0])


@given(gentle_problems())
def test_descent_runs_neither_of_the_direct_solvers(problem):
    """Only its steps move θ. It does use a factor of XᵀX, to measure how far it has still to go."""
    with (
        mock.patch("linreg_pure.hard.many_terms.minimum", side_effect=AssertionError),
        mock.patch("linreg_pure.estimator.fit.solve", side_effect=AssertionError),
    ):
        assert LinearRegression("gradient_descent").fit(*problem).converged_


def shortest_standardised(X, y):
    """The oracle: slopes = V⁻¹Cᵀ(CV⁻¹Cᵀ)⁺y, for centred columns C with variances V."""
    means = [sum(column) / len(X) for column in T(exact(X))]
    C = [[x - mean for x, mean in zip(row, means)] for row in exact(X)]
    weighted = [[c / (sum(v * v for v in column) or 1) for c in column] for column in T(C)]
    slopes = act(weighted, act(oracle.pinv(times(C, weighted)), exact(y)))
    return [sum(exact(y)) / len(y) - act([means], slopes)[0], *slopes]


@pytest.mark.parametrize("solver", SOLVERS)
@given(with_redundant_columns(gentle_problems()))
def test_redundant_features_get_the_shortest_standardised_slopes(solver, problem):
    X, y = problem
    model = redundant_fit(X, y, solver=solver)
    assert model.rank_ == oracle.rank(with_ones(X))
    assert oracle.distance(theta(model), shortest_standardised(X, y)) <= 1e-7 * length(y)


@pytest.mark.filterwarnings("ignore:Row .* breaks a relation")
@given(with_redundant_columns(problems(correlated=False)), st.data())
def test_a_change_of_units_changes_no_prediction_even_with_redundant_features(problem, data):
    X, y = problem
    units = data.draw(vectors(len(X[0]), powers_of_ten(100)))
    new = data.draw(matrices(2, len(units)))
    before = redundant_fit(X, y).predict(new)
    X, new = ([[float(x * unit) for x, unit in zip(row, units)] for row in A] for A in (X, new))
    after = redundant_fit(X, y).predict(new)
    assert after == pytest.approx(before, rel=1e-7, abs=1e-7 * length(y))


@given(with_redundant_columns(problems(reach=3)))
def test_a_standard_error_is_shown_exactly_where_the_data_determines_the_coefficient(problem):
    X, y = problem[0] * 2, problem[1] + [v + 1 for v in problem[1]]
    summary, A = redundant_fit(X, y).summary(), with_ones(X)
    projection = times(oracle.pinv(A), A)
    assert [e is not None for e in summary.std_err] == [r[j] == 1 for j, r in enumerate(projection)]


@given(float_problems(reach=30, offset=6), st.data())
def test_standard_errors_and_intervals_follow_their_formulas(problem, data):
    X, y = problem[0] + problem[0][:1], problem[1] + [float(data.draw(rationals))]
    A, model = with_ones(X), LinearRegression().fit(X, y)
    errors = [h - v for h, v in zip(act(A, least_squares(X, y)), exact(y))]
    df, inverse = len(y) - len(A[0]), oracle.pinv(times(T(A), A))
    variance = act([errors], errors)[0] / df
    expected = [math.sqrt(variance * row[j]) for j, row in enumerate(inverse)]
    assert model.summary().std_err == pytest.approx(expected, rel=1e-15, abs=0)
    margin = t_critical(0.9, df) * math.sqrt(variance * (1 + act([A[0]], act(inverse, A[0]))[0]))
    centre = float(errors[0] + Fraction(y[0]))
    interval = pytest.approx((centre - margin, centre + margin), abs=1e-14 * length(y + [margin]))
    assert model.predict_interval(X[:1], 0.9)[0] == interval


@pytest.mark.parametrize("settings", [{}, {"degree": 2}, {"solver": SOLVERS[1], "iterations": 9}])
@given(float_problems(reach=30, offset=6), st.data())
def test_chunks_in_any_order_give_the_same_bits_as_one_fit(settings, problem, data):
    samples = data.draw(st.permutations(list(zip(*problem)) * 3))
    cuts = sorted(data.draw(vectors(3, st.integers(0, len(samples)))))
    streamed, merged = LinearRegression(**settings), LinearRegression(**settings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RedundancyWarning)
        for start, stop in zip([0, *cuts], [*cuts, len(samples)]):
            X, y = [x for x, _ in samples[start:stop]], [v for _, v in samples[start:stop]]
            streamed.partial_fit(iter(X), iter(y))
            merged = LinearRegression(**settings).partial_fit(X, y).merge(merged)
        whole = LinearRegression(**settings).fit(problem[0] * 3, problem[1] * 3)
        assert theta(streamed) == theta(merged) == theta(whole)
    assert streamed.to_dict() == merged.to_dict() == whole.to_dict()


@given(finite_floats, finite_floats, st.integers(-2, 2))
def test_rounding_by_hand_is_correct_rounding(a, b, nudge):
    with mock.patch(
        "linreg_pure.arithmetic.exact.MICROPYTHON", True
    ):  # or ratio is that very method
        assert ratio(a) == a.as_integer_ratio()
    midpoint = (Fraction(a) + Fraction(math.nextafter(a, 0))) / 2
    for value in (midpoint + Fraction(nudge, 2**1200), Fraction(a) / (Fraction(b) or 1)):
        too_large = abs(value) >= 2**1024 - 2**970
        expected = (math.inf if value > 0 else -math.inf) if too_large else float(value)
        assert round_by_hand(value.numerator, value.denominator) == expected

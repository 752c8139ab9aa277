"""Theorems about weights, removal, adding models, ridge, and the errors of a fit."""

import json
import math
import warnings
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, LinearRegression, RedundancyWarning
from linreg_pure.lesson.normal import normal_equation_ridge
from linreg_pure.statistics.distributions import t_critical

from .. import oracle
from ..models import SOLVERS, theta
from ..oracle import exact, floats, length, with_ones
from ..strategies import (
    float_problems,
    gentle_problems,
    problems,
    rationals,
    vectors,
    with_redundant_columns,
)

pytestmark = pytest.mark.usefixtures("each_way")

positive = st.builds(Fraction, st.integers(1, 999), st.sampled_from([1, 7, 1000]))
wild_weights = st.builds(math.ldexp, st.floats(0.5, 1), st.integers(-20, 20))


def weighted_inverse(X, weights, ridge=0):
    """(XᵀWX + λD)⁻¹ and XᵀW, in Fractions."""
    A = with_ones(X)
    XtW = [[w * x for w, x in zip(exact(weights), column)] for column in oracle.T(A)]
    G = oracle.times(XtW, A)
    for j in range(1, len(G)):
        G[j][j] += Fraction(ridge)
    return oracle.pinv(G), XtW


def weighted_solution(X, y, weights, ridge=0):
    inverse, XtW = weighted_inverse(X, weights, ridge)
    return oracle.act(inverse, oracle.act(XtW, exact(y)))


def quietly(function):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RedundancyWarning)
        return function()


@given(float_problems(reach=30, offset=6), st.data())
def test_weighted_coefficients_are_the_exact_solution_rounded_once(problem, data):
    """θ = (XᵀWX)⁻¹XᵀWy"""
    X, y = problem
    weights = data.draw(vectors(len(y), wild_weights))
    assert theta(LinearRegression().fit(X, y, weights)) == floats(weighted_solution(X, y, weights))


@pytest.mark.parametrize("settings", [{}, {"degree": 2}, {"ridge": 3}, {"solver": SOLVERS[1]}])
@given(gentle_problems(), st.data())
def test_an_integer_weight_gives_the_coefficients_of_repeated_rows(settings, problem, data):
    """A row of weight k counts as k rows, and so one of weight 0 as none."""
    X, y = problem
    weights = data.draw(vectors(len(y), st.integers(1, 4))) + [0]
    X, y = X + [[1e9] * len(X[0])], y + [-1e9]
    repeated = [(x, target) for x, target, k in zip(X, y, weights) for _ in range(k)]
    weighted = quietly(lambda: LinearRegression(**settings).fit(X, y, weights))
    plain = quietly(lambda: LinearRegression(**settings).fit(*oracle.T(repeated)))
    assert theta(weighted) == theta(plain)
    assert weighted.summary().n == len(y) - 1


@pytest.mark.parametrize("settings", [{}, {"degree": 2, "fit_intercept": False}, {"ridge": 0.5}])
@given(float_problems(reach=30, offset=6), st.data())
def test_adding_then_removing_changes_nothing(settings, problem, data):
    """Not a bit of the saved model, however wild the rows that came and went."""
    X, y = problem
    wild = st.floats(-1e30, 1e30) | rationals | st.integers()
    rows = data.draw(st.lists(vectors(len(X[0]) + 1, wild), min_size=1, max_size=4))
    weights = data.draw(st.none() | vectors(len(rows), positive))
    model = LinearRegression(**settings).partial_fit(X, y)
    before = model.to_dict()
    model.partial_fit([row[1:] for row in rows], [row[0] for row in rows], weights)
    for i in data.draw(st.permutations(range(len(rows)))):
        model.remove([rows[i][1:]], [rows[i][0]], weights and weights[i])
    assert model.to_dict() == before
    assert not hasattr(model.remove(X, y), "n_features_in_")


@pytest.mark.parametrize("solver", SOLVERS)
@given(with_redundant_columns(gentle_problems()) | gentle_problems(), st.integers(1, 6))
def test_a_sliding_window_has_the_bits_of_a_fresh_fit(solver, problem, width):
    """At every step, even while the window's rows are too few or redundant."""
    X, y = problem
    window = LinearRegression(solver, iterations=5)
    for end in range(1, len(y) + 1):
        start = max(0, end - width)
        window.partial_fit(X[end - 1 : end], y[end - 1 : end])
        if start:
            window.remove(X[start - 1 : start], y[start - 1 : start])
        fresh = LinearRegression(solver, iterations=5).partial_fit(X[start:end], y[start:end])
        assert window.to_dict() == fresh.to_dict()
    assert quietly(lambda: theta(window) == theta(fresh))


@given(problems(reach=3), st.data())
def test_a_removal_is_refused_exactly_when_it_leaves_a_negative_sum_of_squares(problem, data):
    """Taking a row z from Z leaves ZᵀZ − zzᵀ, which is possible only if zᵀ(ZᵀZ)⁻¹z <= 1."""
    X, y = problem[0] * 3, problem[1] + [2 * v + 1 for v in problem[1]] + problem[1]
    Z = with_ones([x + [target] for x, target in zip(X, y)])
    shares = data.draw(vectors(len(Z), st.integers(0, 3)).filter(any))
    stretch = data.draw(st.sampled_from([1, 2, 5, 20]))
    mean, mix = (
        [sum(k * v for k, v in zip(ks, column)) / sum(ks) for column in oracle.T(Z)]
        for ks in ([1] * len(Z), shares)
    )
    z = [a + stretch * (b - a) for a, b in zip(mean, mix)]
    is_possible = oracle.act([z], oracle.act(oracle.pinv(oracle.times(oracle.T(Z), Z)), z))[0] <= 1
    model = LinearRegression().fit(X, y)
    before = model.to_dict()
    if is_possible:
        assert model.remove([z[1:-1]], z[-1:]).to_dict()["count"] == len(y) - 1
    else:
        with pytest.raises(DataError, match="nothing was removed"):
            model.remove([z[1:-1]], z[-1:])
        assert model.to_dict() == before


@given(float_problems(reach=30, offset=6), st.data())
def test_a_sum_of_models_is_the_model_of_all_their_rows_and_changes_neither(problem, data):
    X, y = problem
    weights, cut = data.draw(vectors(len(y), positive)), data.draw(st.integers(1, len(y) - 1))
    a = LinearRegression(ridge=2).partial_fit(X[:cut], y[:cut], weights[:cut])
    b = LinearRegression(ridge=2).partial_fit(iter(X[cut:]), iter(y[cut:]), iter(weights[cut:]))
    before, whole = (a.to_dict(), b.to_dict()), LinearRegression(ridge=2).fit(X, y, weights)
    assert (a + b).to_dict() == (b + a).to_dict() == sum([a, b]).to_dict() == whole.to_dict()
    assert (a.to_dict(), b.to_dict()) == before
    loaded = LinearRegression.from_dict(json.loads(json.dumps(whole.to_dict())))
    assert (theta(loaded), loaded.get_params()) == (theta(whole), whole.get_params())


@given(with_redundant_columns(problems(reach=3)) | problems(reach=9, offset=9), positive)
def test_ridge_is_its_formula_even_on_redundant_features(problem, ridge):
    """θ = (XᵀX + λD)⁻¹Xᵀy, in the lesson exactly and in the estimator rounded once."""
    X, y = problem
    truth = weighted_solution(X, y, [1] * len(y), ridge)
    assert normal_equation_ridge(X, y, ridge) == truth
    assert theta(LinearRegression(ridge=ridge).fit(X, y)) == floats(truth)


@given(problems(reach=2), positive, positive)
def test_more_ridge_shrinks_the_slopes_and_fits_worse(problem, ridge, more):
    """‖θ₁…θₙ‖ falls as λ grows, and so does R²."""
    X, y = problem
    models = [LinearRegression(ridge=k).fit(X, y) for k in (0, ridge, ridge + more)]
    for looser, tighter in zip(models, models[1:]):
        assert length(tighter.coef_) <= length(looser.coef_) * (1 + oracle.EPSILON)
        assert tighter.score(X, y) <= looser.score(X, y)


@given(gentle_problems(), positive, st.booleans(), st.data())
def test_both_solvers_agree_on_ridge_and_weights(problem, ridge, intercept, data):
    X, y = problem
    weights = data.draw(vectors(len(y), st.integers(1, 9)))
    exactly, descent = (
        LinearRegression(solver, intercept, ridge=ridge).fit(X, y, weights) for solver in SOLVERS
    )
    assert theta(descent) == pytest.approx(theta(exactly), rel=1e-9, abs=1e-20 * length(y))
    errors = [h - v for h, v in zip(exactly.predict(X), y)]
    squares = sum(w * e * e for w, e in zip(weights, errors)) + ridge * length(exactly.coef_) ** 2
    assert descent.costs_[-1] == pytest.approx(squares / (2 * sum(weights)), rel=1e-9, abs=1e-25)


@given(float_problems(reach=30, offset=6), st.data())
def test_covariance_leverage_and_both_intervals_follow_their_formulas(problem, data):
    """Cov = s²(XᵀWX)⁻¹, leverage = xᵀ(XᵀWX)⁻¹x, and h ± t·s·√(leverage), or √(leverage + 1/w)."""
    X, y = problem[0] + problem[0][:1], problem[1] + [float(data.draw(rationals))]
    A, weights = with_ones(X), data.draw(vectors(len(y), positive))
    inverse, df = weighted_inverse(X, weights)[0], len(y) - len(A[0])
    fitted = oracle.act(A, weighted_solution(X, y, weights))
    variance = sum(w * (h - v) ** 2 for w, h, v in zip(weights, fitted, exact(y))) / df
    leverages = [oracle.act([x], oracle.act(inverse, x))[0] for x in A]

    model = LinearRegression().fit(X, y, weights)
    for j, row in enumerate(model.summary().covariance):
        for k, found in enumerate(row):
            size = variance * Fraction(math.sqrt(inverse[j][j]) * math.sqrt(inverse[k][k]))
            assert abs(Fraction(found) - variance * inverse[j][k]) <= size / 10**15
    assert model.leverage(X) == pytest.approx(floats(leverages), rel=1e-15, abs=0)
    assert sum(w * h for w, h in zip(weights, model.leverage(X))) == pytest.approx(len(A[0]))
    for found, share in [
        (model.confidence_interval(X, 0.9)[0], leverages[0]),
        (model.predict_interval(X, 0.9, weights)[0], leverages[0] + 1 / weights[0]),
    ]:
        centre, margin = float(fitted[0]), t_critical(0.9, df) * math.sqrt(variance * share)
        tolerance = 1e-14 * length(y + [margin])
        assert found == pytest.approx((centre - margin, centre + margin), abs=tolerance)

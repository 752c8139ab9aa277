"""Several targets share one pass and one elimination, and each gets the bits of its own fit."""

import json
import pickle
import random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, LinearRegression, plot_residuals
from linreg_pure.estimator import fit

from ..models import theta
from ..oracle import T, floats, least_squares
from ..strategies import float_problems, gentle_problems, matrices, with_redundant_columns

pytestmark = pytest.mark.filterwarnings("ignore::linreg_pure.RedundancyWarning")

SETTINGS = [{}, {"fit_intercept": False}, {"degree": 2}, {"ridge": 0.5}]
SETTINGS += [{"solver": "gradient_descent", "iterations": 9}]
X, Y = [[0, 1], [1, 0], [2, 2], [3, 1]], [[1, 5], [3, 4], [5, 9], [7, 9]]


def with_targets(problem, data):
    X, y = problem
    others = floats(data.draw(matrices(len(y), data.draw(st.integers(1, 3)))))
    return X, [[first, *rest] for first, rest in zip(y, others)]


@pytest.mark.parametrize("most_terms", [fit.MOST_COEFFICIENTS, 0], ids=["elimination", "Cholesky"])
@pytest.mark.parametrize("settings", SETTINGS)
@given(float_problems(reach=20, offset=4) | with_redundant_columns(gentle_problems()), st.data())
def test_each_target_gets_the_bits_of_its_own_fit(settings, most_terms, problem, data):
    X, Y = with_targets(problem, data)
    weights = data.draw(st.sampled_from([None, [1 + k / 4 for k in range(len(X))]]))
    with mock.patch.object(fit, "MOST_COEFFICIENTS", most_terms):
        assert_each_is_its_own_fit(settings, X, Y, weights)


def assert_each_is_its_own_fit(settings, X, Y, weights):
    model = LinearRegression(**settings).fit(X, Y, weights)
    for j, y in enumerate(T(Y)):
        alone = LinearRegression(**settings).fit(X, list(y), weights)
        assert [model.intercept_[j], *model.coef_[j]] == theta(alone) == theta(model.for_target(j))
        assert [row[j] for row in model.predict(X)] == alone.predict(X)
        assert model.for_target(j).to_dict() == alone.to_dict()


@given(float_problems(reach=20, offset=4), st.data())
def test_it_streams_merges_removes_and_saves(problem, data):
    X, Y = with_targets(problem, data)
    whole, streamed = LinearRegression().fit(X, Y), LinearRegression()
    assert [[a, *b] for a, b in zip(whole.intercept_, whole.coef_)] == [
        floats(least_squares(X, y)) for y in T(Y)
    ]
    for x, y in zip(X, Y):
        streamed.partial_fit(iter([x]), iter([y]))
    for same in (
        streamed,
        (whole + streamed).remove(X, Y),
        LinearRegression.from_dict(json.loads(json.dumps(whole.to_dict()))),
        pickle.loads(pickle.dumps(whole)),
    ):
        assert (same.to_dict(), same.coef_) == (whole.to_dict(), whole.coef_)


def test_there_is_one_elimination_and_no_sum_of_one_target_by_another():
    draw = random.Random(0)
    X, Y = ([[draw.random() for _ in range(n)] for _ in range(30)] for n in (2, 50))
    with mock.patch.object(fit, "eliminate", wraps=fit.eliminate) as eliminate:
        model = LinearRegression().fit(X, Y)
        assert len(model.predict(X)[0]) == 50
    assert eliminate.call_count == 1
    assert max(map(len, model.to_dict()["sums"])) == 4


def test_the_score_is_the_mean_of_the_targets_own():
    own = [LinearRegression().fit(X, y).score(X, y) for y in T(Y)]
    assert LinearRegression().fit(X, Y).score(X, Y) == pytest.approx(sum(own) / 2)


def test_what_needs_one_target_says_how_to_choose_it():
    model = LinearRegression().fit(X, Y)
    for call in (
        *[model.summary, model.to_source, lambda: model.costs_, lambda: model.f_test(0)],
        *[lambda: model.predict_interval(X), lambda: model.confidence_interval(X)],
        *[lambda: model.diagnose(X, Y), lambda: model.robust_summary(X, Y)],
        lambda: plot_residuals(model, X, Y),
    ):
        with pytest.raises(DataError, match="for_target"):
            call()
    assert model.leverage(X) == model.for_target(1).leverage(X)
    for j in (2, -1, "y", 0.5):
        with pytest.raises(DataError, match="from 0 to 1"):
            model.for_target(j)


def test_samples_with_other_targets_do_not_join():
    model, single = LinearRegression().fit(X, Y), LinearRegression().fit(X, [1, 2, 3, 5])
    before = model.to_dict(), single.to_dict()
    for call in (
        lambda: model.partial_fit(X, [1, 2, 3, 4]),
        lambda: single.partial_fit(X, Y),
        lambda: model.merge(single),
        lambda: model.remove([[9, 9]], [[0, 99]]),
    ):
        with pytest.raises(DataError):
            call()
    assert (model.to_dict(), single.to_dict()) == before

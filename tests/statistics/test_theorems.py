"""The laws that tie the statistics to each other, and to fresh fits."""

import json
import math
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import LinearRegression

from .. import oracle
from ..models import theta
from ..oracle import T, act, exact, times, with_ones
from ..strategies import float_problems, vectors, with_redundant_columns

pytestmark = [
    pytest.mark.usefixtures("each_way"),
    pytest.mark.filterwarnings("ignore::linreg_pure.RedundancyWarning"),
]


@st.composite
def noisy(draw, source=None):
    """(X, y, weights), with each row of X twice, so that none decides a coefficient alone."""
    X, y = draw(float_problems(reach=30, offset=4) if source is None else source)
    size = max(map(abs, y)) or 1.0
    y = y + [v + size * (1 + k) / 7 for k, v in enumerate(y)]
    weights = draw(st.none() | vectors(len(y), st.sampled_from([0.25, 1, 3.5, 100])))
    return X + X, y, weights


@given(noisy(), st.booleans())
def test_for_one_term_f_is_t_squared(problem, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(*problem)
    summary = model.summary()
    for f in range(model.n_features_in_):
        test = model.f_test(f)
        assert test.f == approx(summary.t[f + intercept] ** 2, rel=1e-13, abs=1e-30)
        assert (test.p, test.df) == (approx(summary.p[f + intercept]), (1, summary.df_residual))


@given(noisy())
def test_the_test_of_every_feature_is_the_summary_s_own(problem):
    model = LinearRegression().fit(*problem)
    summary, test = model.summary(), model.f_test(*range(model.n_features_in_))
    assert (test.f, test.p) == approx((summary.f, summary.f_p), rel=1e-13, abs=1e-30)
    assert summary.ss_model / (summary.ss_model + summary.ss_residual) == approx(summary.r2)


@pytest.mark.parametrize("settings", [{}, {"degree": 2}, {"ridge": 2}, {"fit_intercept": False}])
@given(noisy(), st.data())
def test_a_model_without_some_features_has_the_bits_of_a_fresh_fit(settings, problem, data):
    X, y, weights = problem
    n = len(X[0])
    dropped = data.draw(st.lists(st.integers(0, n - 1), max_size=n - 1))
    kept = [f for f in range(n) if f not in dropped]
    whole = LinearRegression(**settings).fit(X, y, weights, feature_names=list("abc"[:n]))
    saved = LinearRegression.from_dict(json.loads(json.dumps(whole.to_dict())))
    smaller = saved.without(*["abc"[f] for f in dropped])
    fresh = LinearRegression(**settings)
    fresh.fit([[x[f] for f in kept] for x in X], y, weights, feature_names=["abc"[f] for f in kept])
    assert (smaller.to_dict(), theta(smaller)) == (fresh.to_dict(), theta(fresh))
    assert saved.to_dict() == whole.to_dict()


@given(noisy(), st.data())
def test_a_studentised_residual_is_what_removing_the_row_and_predicting_it_give(problem, data):
    """t = (y − h′(x)) / (s′ √(1/w + xᵀ(X′ᵀX′)⁻¹x)), where ′ marks the fit without the row."""
    X, y, weights = problem
    model, i = LinearRegression().fit(*problem), data.draw(st.integers(0, len(y) - 1))
    found, w = model.diagnose(*problem), weights[i] if weights else 1
    whole, before = model.summary(), model.predict(X)
    rest = model.remove([X[i]], [y[i]], [w]).summary()
    assume(rest.residual_sd)
    error = rest.residual_sd * math.sqrt(1 / w + model.leverage([X[i]])[0])
    expected = (y[i] - model.predict([X[i]])[0]) / error
    assert found.studentised[i] == approx(expected, rel=1e-7, abs=1e-9)

    # Cook's distance is how far all the predictions moved.
    moves = [(a - b) / whole.residual_sd for a, b in zip(before, model.predict(X))]
    moved = sum(v * move**2 for v, move in zip(weights or [1] * len(y), moves))
    assert found.cooks[i] == approx(moved / whole.rank, rel=1e-7, abs=1e-12)


@given(noisy(with_redundant_columns(float_problems(correlated=False))) | noisy(), st.booleans())
def test_the_leverages_add_up_to_the_rank(problem, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(*problem)
    assert sum(model.diagnose(*problem).leverage) == approx(model.rank_, rel=1e-13)


@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3"])
@given(noisy())
def test_robust_errors_are_the_sandwich_in_fractions(kind, problem):
    X, y, weights = problem
    A, w = with_ones(X), exact(weights or [1] * len(y))
    WA = [[w_i * a for a in row] for w_i, row in zip(w, A)]
    bread = oracle.pinv(times(T(WA), A))
    errors = [v - h for v, h in zip(exact(y), act(A, act(bread, act(T(WA), exact(y)))))]
    slack = [1 - act([wa], act(bread, a))[0] for wa, a in zip(WA, A)]
    c = {
        "HC0": [1] * len(y),
        "HC1": [Fraction(len(y), len(y) - len(A[0]))] * len(y),
        "HC2": [1 / s for s in slack],
        "HC3": [1 / s**2 for s in slack],
    }[kind]
    filling = times(T([[c_i * e**2 * a for a in wa] for c_i, e, wa in zip(c, errors, WA)]), WA)
    covariance = times(times(bread, filling), bread)
    expected = [math.sqrt(row[j]) for j, row in enumerate(covariance)]
    summary = LinearRegression().fit(*problem).robust_summary(*problem, kind)
    assert summary.std_err == approx(expected, rel=1e-13, abs=0)


@given(noisy())
def test_known_errors_are_the_usual_ones_without_their_rescaling(problem):
    model = LinearRegression().fit(*problem)
    usual, known = model.summary(), model.summary(known_variance=True)
    assert [e * usual.residual_sd for e in known.std_err] == approx(usual.std_err, rel=1e-14, abs=0)
    assert known.chi2 == usual.ss_residual


@given(noisy())
def test_variance_inflation_is_one_over_what_the_other_features_leave(problem):
    X, y, weights = problem
    assume(len(X[0]) > 1)
    others = LinearRegression().fit([x[1:] for x in X], [x[0] for x in X], weights).summary()
    expected = (others.ss_model + others.ss_residual) / others.ss_residual
    assert LinearRegression().fit(*problem).summary().vif[:2] == [None, approx(expected, rel=1e-13)]

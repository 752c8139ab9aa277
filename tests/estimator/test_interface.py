"""Containers, streams, threads, limits and bad input."""

import array
import contextlib
import io
import itertools
import math
import pickle
import random
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from functools import reduce
from unittest import mock

import pytest

from linreg_pure import DataError, DivergenceError, LinearRegression, NotFittedError
from linreg_pure.hard import factor
from linreg_pure.hard.cholesky import Cholesky


def samples(m, seed=0):
    draw = random.Random(seed)
    X = [[draw.gauss(0, 1), draw.randint(0, 9)] for _ in range(m)]
    return X, [1 + 2 * a - b + draw.gauss(0, 1) for a, b in X]


@pytest.mark.parametrize("wrap", [tuple, iter, lambda v: array.array("d", v)])
def test_any_sequence_of_numbers_will_do(wrap):
    model = LinearRegression().fit(wrap([1, 2, 3]), wrap([3, 5, 7]))
    assert model.predict(wrap([4])) == model.predict([wrap([4])]) == [9]


def test_a_reused_buffer_and_a_live_target_are_read_in_step():
    buffer = [0]

    def readings():
        for buffer[0] in range(1100):
            yield buffer

    model = LinearRegression().fit(readings(), (3 * buffer[0] + 1 for _ in range(1100)))
    assert (model.intercept_, model.coef_) == (1, [3])


@pytest.mark.parametrize(("m", "targets"), [(3, 2), (2, 3), (1024, 1025), (0, 0)])
def test_streams_of_unequal_length_or_none_are_refused(m, targets):
    with pytest.raises(DataError, match="ends after|empty"):
        LinearRegression().fit(iter(range(m)), iter(range(targets)))


def test_memory_does_not_grow_with_the_rows():
    def peak(m):
        tracemalloc.start()
        LinearRegression().fit(([k / 7, k % 5] for k in range(m)), (k / 3 for k in range(m)))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(80_000) < 1.5 * peak(8_000)  # by then, Python's own free lists are full


def test_a_chunk_with_a_bad_row_changes_nothing():
    model = LinearRegression().fit(*samples(20))
    before, (X, y) = model.to_dict(), samples(1100)
    for bad in ([1, None], [1, 2, 3]):
        with pytest.raises(DataError, match="row 1101"):
            model.partial_fit(X + [bad], y + [0])
    assert model.to_dict() == before


def fit_chunk(seed):
    return LinearRegression().partial_fit(*samples(300, seed))


def test_a_fit_spreads_over_processes():
    with ProcessPoolExecutor(2) as pool:
        merged = reduce(LinearRegression.merge, pool.map(fit_chunk, range(4)))
    X, y = (sum(part, []) for part in zip(*(samples(300, seed) for seed in range(4))))
    assert merged.to_dict() == LinearRegression().fit(X, y).to_dict()


def test_unfitted_models_and_errors_pickle_too():
    assert (
        repr(pickle.loads(pickle.dumps(LinearRegression(degree=2)))) == "LinearRegression(degree=2)"
    )
    assert pickle.loads(pickle.dumps(DivergenceError("no", None, 2.0))).max_learning_rate == 2


def test_models_that_differ_do_not_merge():
    model = LinearRegression().fit(*samples(9), feature_names=["a", "b"])
    for other in (
        LinearRegression(degree=2).fit(*samples(9)),
        LinearRegression().fit([1, 2], [1, 2]),
        LinearRegression().fit(*samples(9), feature_names=["b", "a"]),
        "a model",
    ):
        with pytest.raises(DataError):
            model.merge(other)


def test_new_parameters_wait_for_the_next_fit():
    model = LinearRegression().partial_fit([1, 2, 3], [3, 5, 7]).set_params(degree=2)
    assert model.coef_ == LinearRegression.from_dict(model.to_dict()).coef_ == [2]
    with pytest.raises(DataError, match="degree"):
        model.partial_fit([4], [9])


def test_each_feature_may_have_its_own_degree():
    model = LinearRegression(degree=[2, 1]).fit(*samples(9), feature_names=["size", "age"])
    assert model.summary().terms == ["intercept", "size", "size^2", "age"]


def test_an_unfitted_model_says_so():
    model = LinearRegression()
    for call in (model.summary, model.to_dict, lambda: model.predict([1]), lambda: model.coef_):
        with pytest.raises(NotFittedError, match="fit"):
            call()
    assert not hasattr(model, "coef_")


@pytest.mark.parametrize(
    "settings",
    [{"solver": "qr"}, {"degree": 0}, {"degree": 31}, {"degree": 1.5}, {"degree": [1, 1]}]
    + [{"fit_intercept": "no"}, {"learning_rate": -1}, {"iterations": -1}]
    + [{"ridge": -1}, {"ridge": math.nan}, {"ridge": None}],
)
def test_bad_settings_are_named(settings):
    with pytest.raises(DataError, match=next(iter(settings))):
        LinearRegression(**settings).fit([1, 2], [1, 2])


def test_limits_refuse_before_reading_on():
    with pytest.raises(DataError, match="limit is 1000"):
        LinearRegression().fit(itertools.repeat([0] * 1001), itertools.repeat(0))
    with pytest.raises(DataError, match="Convert them to floats"):
        LinearRegression().fit((Fraction(1, k) for k in itertools.count(1)), itertools.count())


@pytest.mark.parametrize("level", [0, 1, 95, "0.9"])
def test_a_level_is_a_probability(level):
    with pytest.raises(DataError, match="level"):
        LinearRegression().fit(*samples(9)).predict_interval([[1, 2]], level)


def test_threads_that_share_a_model_lose_no_rows():
    X, y = samples(2000)
    model, interval = LinearRegression(), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda x, target: model.partial_fit([x], [target]), X, y))
    finally:
        sys.setswitchinterval(interval)
    assert model.to_dict() == LinearRegression().fit(X, y).to_dict()


def test_a_window_does_not_grow():
    X, y = samples(1100)
    X[30][0] = 1e-300
    model, sizes = LinearRegression().fit(X[:20], y[:20]), []
    for k in range(20, 1100):
        model.partial_fit([X[k]], [y[k]]).remove([X[k - 20]], [y[k - 20]])
        sizes.append(len(pickle.dumps(vars(model._fit.sums))))
    assert max(sizes[100:]) < 1.2 * sizes[0]


@pytest.mark.parametrize(
    ("X", "y", "weights"),
    [
        ([9], [9], None),  # never added
        ([1, 2, 3, 4], [1, 3, 2, 6], None),  # all the rows, and one of them wrong
        ([1, 2, 3, 4, 4], [1, 3, 2, 5, 5], None),  # too many
        ([1, 2, 3], [1, 3, 2], 0.5),  # one row cannot have the spread that would remain
        ([2], [3], 9),
    ],
)
def test_an_impossible_removal_changes_nothing(X, y, weights):
    model = LinearRegression().fit([1, 2, 3, 4], [1, 3, 2, 5])
    before = model.to_dict()
    with pytest.raises(DataError, match="same values and weights"):
        model.remove(X, y, weights)
    assert model.to_dict() == before


def test_removing_everything_leaves_the_model_unfitted_and_ready():
    model = LinearRegression().fit([1, 2], [3, 5]).remove([], []).remove([2, 1], [5, 3])
    for call in (lambda: model.coef_, lambda: model.remove([1], [3])):
        with pytest.raises(NotFittedError):
            call()
    assert model.partial_fit([[0, 0], [1, 0], [0, 1]], [1, 2, 4]).coef_ == [1, 3]


@pytest.mark.parametrize("bad", [-1, -1e-300, math.nan, math.inf, None, "2", 10**400])
@pytest.mark.parametrize("wrap", [list, iter])
def test_a_bad_weight_is_named_and_changes_nothing(bad, wrap):
    model, (X, y) = LinearRegression().fit(*samples(9)), samples(1100)
    before, weights = model.to_dict(), [1] * 1099 + [bad]
    for method in (model.fit, model.partial_fit, model.remove, model.score):
        with pytest.raises(DataError, match=r"sample_weight\[1099\] \(row 1100"):
            method(X, y, wrap(weights))
    assert model.to_dict() == before


@pytest.mark.parametrize(
    ("weights", "message"),
    [([1, 1], "sample_weight has shape"), (iter([1] * 4), "goes on"), (0, "weight zero")],
)
def test_weights_must_match_the_rows_and_leave_some(weights, message):
    with pytest.raises(DataError, match=message):
        LinearRegression().fit([1, 2, 3], [1, 2, 4], weights)


def test_a_new_observation_of_weight_zero_has_no_interval():
    with pytest.raises(DataError, match="row 2"):
        LinearRegression().fit([1, 2, 3], [1, 2, 4]).predict_interval([1, 2], sample_weight=[1, 0])


def test_weights_let_a_calibration_read_back_its_lowest_standard():
    amounts = [1, 2, 5, 10, 50, 100, 500, 1000]
    signals = [2 * a * (1 + e / 100) for a, e in zip(amounts, (1, -2, 2, -1, 1, 2, 3, -2))]

    def lowest(weights):
        model = LinearRegression().fit(amounts, signals, weights)
        return (signals[0] - model.intercept_) / model.coef_[0]

    assert lowest(None) < 0
    assert lowest([a**-2 for a in amounts]) == pytest.approx(1, abs=0.02)


def test_ridge_shows_no_error_that_would_not_hold():
    model = LinearRegression(ridge=2).fit(*samples(20))
    summary = model.summary()
    assert summary.r2 == pytest.approx(model.score(*samples(20)))
    assert {*summary.std_err, *summary.t, *summary.p, *summary.conf_int} == {None}
    assert {summary.f, summary.f_p, summary.aic, summary.adj_r2, *summary.covariance[1]} == {None}
    assert "Ridge" in str(summary)
    for interval in (model.predict_interval, model.confidence_interval):
        with pytest.raises(DataError, match="ridge=0"):
            interval([[1, 2]])


def test_a_second_call_does_not_solve_again():
    model, rows = LinearRegression().fit(*samples(20)), [[1, 2]]

    def results():
        intervals = model.confidence_interval(rows), model.predict_interval(rows)
        return intervals, model.leverage(rows), model.summary().covariance

    first = results()
    with mock.patch.object(Cholesky, "forward", side_effect=AssertionError):
        assert results() == first


def test_r_squared_of_one_sample_is_undefined_and_says_so():
    model = LinearRegression().fit([1, 2, 3], [1, 2, 4])
    with pytest.warns(UserWarning, match="undefined for one sample") as seen:
        assert math.isnan(model.score([2], [2]))
    assert seen[0].filename == __file__


@pytest.mark.parametrize(
    ("m", "n", "reach"), [(30, 10, 0), (400, 10, 0), (1000, 33, 0), (100, 1, 300)]
)
def test_sums_that_would_be_too_long_are_refused_before_they_are_taken(m, n, reach):
    draw = random.Random(0)
    X = [[draw.random() * 10.0 ** draw.randint(-reach, reach) for _ in range(n)] for _ in range(m)]
    with (
        mock.patch("linreg_pure.blocks.summing.products", side_effect=AssertionError),
        mock.patch("linreg_pure.blocks.fast.packed_products", side_effect=AssertionError),
        pytest.raises(DataError, match="limit is 100000"),
    ):
        LinearRegression(degree=30).fit(X, range(m))


def test_a_solve_that_would_take_too_long_is_refused():
    X, y = [[k, 2 * k, k * k] for k in range(9)], range(9)
    with mock.patch.object(factor, "MAX_WORK", 1000), pytest.raises(DataError, match="too long"):
        LinearRegression(degree=2).fit(X, y)


@pytest.mark.parametrize("encoding", ["cp1252", "cp1251", "ascii", "utf-8"])
def test_a_summary_prints_on_any_console(encoding):
    summary = LinearRegression().fit([1, 2, 3], [1, 2, 4], feature_names=["Δp"]).summary()
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as console:
        print(summary, flush=True)
    text = console.buffer.getvalue().decode(encoding)
    assert ("Δp" if encoding == "utf-8" else "\\u0394p") in text
    assert "R² = " in text or "R^2 = " in text

"""Containers, streams, limits, pickles and saved models."""

import array
import copy
import itertools
import json
import pickle
import random
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import reduce
from pathlib import Path

import pytest

from linreg_pure import DataError, DivergenceError, LinearRegression, NotFittedError

from .. import oracle

FIXTURES = Path(__file__).parent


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
        for buffer[0] in range(600):
            yield buffer

    model = LinearRegression().fit(readings(), (3 * buffer[0] + 1 for _ in range(600)))
    assert (model.intercept_, model.coef_) == (1, [3])


@pytest.mark.parametrize(("m", "targets"), [(3, 2), (2, 3), (512, 513), (0, 0)])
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
    before, (X, y) = model.to_dict(), samples(600)
    for bad in ([1, None], [1, 2, 3]):
        with pytest.raises(DataError, match="row 601"):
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
    + [{"fit_intercept": "no"}, {"learning_rate": -1}, {"iterations": -1}],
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


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_saving_loses_nothing_and_the_fit_can_go_on(solver):
    model = LinearRegression(solver, learning_rate=0.3).fit(
        *samples(30), feature_names=["é😀", "b"]
    )
    loaded = LinearRegression.from_dict(json.loads(json.dumps(model.to_dict(), allow_nan=False)))
    for _ in range(2):
        assert (loaded.get_params(), loaded.costs_) == (model.get_params(), model.costs_)
        assert vars(loaded.summary()) == vars(model.summary())
        loaded.partial_fit(*samples(5, 1))
        model.partial_fit(*samples(5, 1))


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_a_version_1_file_opens_whole(solver):
    """Synthetic samples: x = 0.5, 1.5, … 4.5 and y = 1, 2, 5, 10, 18. Never rewrite the files."""
    saved = json.loads((FIXTURES / f"version_1_{solver}.json").read_text())
    model = LinearRegression.from_dict(saved)
    truth = oracle.floats(
        oracle.least_squares([[k + 0.5, (k + 0.5) ** 2] for k in range(5)], [1, 2, 5, 10, 18])
    )
    assert [model.intercept_, *model.coef_] == pytest.approx(truth, rel=1e-9)
    assert (model.solver, model.degree, model.feature_names_in_) == (solver, 2, ["dose"])
    assert len(model.costs_) == (len(saved["descent"]["costs"]) if saved["descent"] else 0)
    assert model.partial_fit([5.5], [27]).summary().n == 6


def paths(data, path=()):
    if isinstance(data, (dict, list)):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key)
            yield from paths(data[key], (*path, key))


def test_any_damage_is_a_clear_error():
    saved = json.loads((FIXTURES / "version_1_gradient_descent.json").read_text())
    for *parents, key in paths(saved):
        for change in ("delete", "0x7", 7.5, [{}]):
            damaged = copy.deepcopy(saved)
            holder = reduce(lambda data, k: data[k], parents, damaged)
            if change == "delete":
                del holder[key]
            else:
                holder[key] = change
            with pytest.raises(DataError, match="damaged|not a saved model"):
                LinearRegression.from_dict(damaged)
    with pytest.raises(DataError, match="newer.*Upgrade"):
        LinearRegression.from_dict({**saved, "version": 3})

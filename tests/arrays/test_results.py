"""Results follow the input: lists for lists, and NumPy arrays for arrays and frames."""

import copy
import pickle
import sys
import warnings

import pytest

import linreg_pure as lp
from linreg_pure import DataError, LinearRegression, StandardScaler

from ..peers import FRAME, SERIES, X, numpy, peer, polars, sparse, y
from ..runtimes.runtimes import run

Theirs = peer("sklearn.linear_model").LinearRegression


class NamedRows(list):
    columns = ["a", "b", "c"]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("given", "target"),
    [
        (X, y),
        (X, y[:, None]),
        (X, y[:, None].tolist()),
        (X.tolist(), y),
        (FRAME, SERIES),
        (FRAME, SERIES.to_frame()),
        (polars.DataFrame(X), polars.Series(y)),
        (sparse.csr_matrix(X), y),
    ],
)
def test_arrays_have_the_shapes_and_values_of_scikit_learn(given, target, intercept):
    ours = LinearRegression(fit_intercept=intercept).fit(given, target)
    theirs = Theirs(fit_intercept=intercept, tol=1e-12).fit(given, target)
    for result in (
        lambda model: model.coef_ * 2,
        lambda model: model.intercept_,
        lambda model: model.predict(given) * 1000,
        lambda model: model.predict(given) - numpy.asarray(target),
        lambda model: model.predict([[1, 2, 3]]).round(6),
    ):
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "X does not have valid feature names")
            numpy.testing.assert_allclose(result(ours), result(theirs), rtol=1e-7, strict=True)


@pytest.mark.parametrize("wrap", [list, tuple, iter, NamedRows])
def test_lists_give_lists(wrap):
    rows = X.tolist()
    model, scaler = LinearRegression().fit(wrap(rows), y.tolist()), StandardScaler().fit(wrap(rows))
    methods = [model.predict, model.predict_interval, model.confidence_interval, model.leverage]
    methods += [scaler.transform, scaler.inverse_transform, StandardScaler().fit_transform]
    for method in methods:
        assert type(method(wrap(rows))) is list
        assert type(method(X)) is numpy.ndarray
        assert numpy.array_equal(method(X), method(wrap(rows)))
    assert {type(model.coef_), type(scaler.mean_), type(scaler.scale_)} == {list}
    assert type(model.intercept_) is float


def test_writing_into_a_result_of_the_fit_fails():
    model, column = LinearRegression().fit(FRAME, y), LinearRegression().fit(X, y[:, None])
    scaler = StandardScaler().fit(X)
    for array in (model.coef_, column.coef_[0], column.intercept_, scaler.mean_, scaler.scale_):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        model.coef_ = numpy.zeros(3)
    predictions = model.predict(X)
    predictions[0] = 1  # these are the caller's own


def test_the_kind_of_result_lasts_until_the_next_fit():
    rows, targets = X.tolist(), y.tolist()
    model, plain = LinearRegression().fit(X, y[:, None]), LinearRegression().fit(rows, targets)
    with pytest.raises(DataError):
        model.fit(rows, targets[1:])
    for same in (
        model,
        pickle.loads(pickle.dumps(model)),
        copy.deepcopy(model).partial_fit(rows, targets).remove(rows, targets),
        copy.deepcopy(plain).partial_fit(X, y[:, None]),
        LinearRegression().partial_fit([], []).partial_fit(X, y[:, None]),
        model + plain,
        sum([plain, model]),
    ):
        assert same.coef_.tolist() == [plain.coef_]
    assert plain.partial_fit(X[:0], y[:0]).coef_ == model.fit(rows, targets).coef_
    assert type(plain.coef_) is type(model.coef_) is list


@pytest.mark.parametrize("target", [y, y[:, None]])
def test_plots_are_the_same_for_a_model_of_arrays(target):
    x = X[:, :1]
    model, plain = LinearRegression().fit(x, target), LinearRegression().fit(x.tolist(), y.tolist())
    for plot in (lp.plot_fit, lp.plot_residuals):
        assert plot(model, x, target).svg == plot(plain, x.tolist(), y.tolist()).svg
    assert lp.plot_contours(x, target).svg == lp.plot_contours(x.tolist(), y.tolist()).svg


def test_warnings_point_at_the_caller():
    twice = X[:, [0, 0]]
    for call in (
        lambda model: model.fit(twice, y),
        lambda model: model.coef_,
        lambda model: model.intercept_,
        lambda model: model.predict([[1, 2]]),
        lambda model: model.predict_interval(twice),
        lambda model: model.confidence_interval(twice),
        lambda model: model.leverage(twice),
        lambda model: model.score(twice[:1], y[:1]),
    ):
        with pytest.warns(UserWarning) as caught:
            call(LinearRegression().partial_fit(twice, y))
        assert {warning.filename for warning in caught} == {__file__}


def test_numpy_is_never_imported_even_to_open_a_model_of_arrays(tmp_path):
    x = numpy.array([[1], [3]])
    saved = tmp_path / "model.pickle"
    saved.write_bytes(pickle.dumps([LinearRegression().fit(x, 2 * x), StandardScaler().fit(x)]))
    script = (
        "import pickle, sys; model, scaler = pickle.load(open(sys.argv[1], 'rb'))\n"
        "print(model.coef_, model.intercept_, model.predict([4]), scaler.transform([4]))\n"
        "print(model.fit([1, 2], [1, 2]).coef_, 'numpy' in sys.modules)"
    )
    assert run(sys.executable, "-c", script, saved) == "[2.0] 0.0 [8.0] [[2.0]]\n[1.0] False\n"

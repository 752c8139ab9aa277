"""scikit-learn's own checks, and its own results from each wrapper around the estimator."""

import pickle

import pytest
from pytest import approx

import linreg_pure
from linreg_pure import DataError, LinearRegression, StandardScaler

from ..peers import FRAME, SERIES, WEIGHTS, X, numpy, peer, y

sklearn = peer("sklearn")
base, compose, ensemble = map(peer, ["sklearn.base", "sklearn.compose", "sklearn.ensemble"])
features, inspection = peer("sklearn.feature_selection"), peer("sklearn.inspection")
linear_model, multioutput = peer("sklearn.linear_model"), peer("sklearn.multioutput")
pipeline, preprocessing = peer("sklearn.pipeline"), peer("sklearn.preprocessing")
selection = peer("sklearn.model_selection")

FLAT = "A flat list or array is one feature, so that fit(x, y) draws a line."
ONE_ERROR = "All bad input is a DataError that names the cell. The check wants a TypeError."
BY_NAME = "The check sets with_mean on any class of this name. This scaler always centres."
FAILURES = {
    LinearRegression: {
        "check_fit1d": FLAT,
        "check_dtype_object": ONE_ERROR,
    },
    StandardScaler: {
        "check_fit1d": FLAT,
        "check_dtype_object": ONE_ERROR,
        "check_transformer_data_not_an_array": "Lists give lists.",
        "check_estimator_sparse_array": BY_NAME,
        "check_estimator_sparse_matrix": BY_NAME,
    },
}


@pytest.mark.filterwarnings("ignore")  # the checks fit redundant data, and expect a BaseEstimator
@pytest.mark.parametrize("kind", FAILURES)
def test_check_estimator_fails_only_where_there_is_a_reason(kind):
    results = peer("sklearn.utils.estimator_checks").check_estimator(kind(), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert set(failed) == set(FAILURES[kind]), failed
    assert sum(r["status"] == "passed" for r in results) >= 40


# Each script is given the classes to use, and returns numbers.

TOWNS = FRAME.assign(town=numpy.array(["north", "south", "west"])[numpy.arange(1100) % 3])


def elimination(Model, Scaler):
    selector = features.RFE(Model(), n_features_to_select=2).fit(FRAME, SERIES)
    by_folds = features.RFECV(Model()).fit(X, y)
    by_size = features.SelectFromModel(Model()).fit(X, y)
    return [selector.ranking_, selector.predict(FRAME), by_folds.support_, by_size.get_support()]


def bagging(Model, Scaler):
    model = ensemble.BaggingRegressor(Model(), max_features=2, oob_score=True, n_estimators=25)
    model.set_params(random_state=0).fit(X, y, sample_weight=WEIGHTS**0.1)
    return [model.predict(X), model.oob_score_]


def stacking(Model, Scaler):
    parts = [("free", Model()), ("origin", Model(fit_intercept=False))]
    model = ensemble.StackingRegressor(parts, final_estimator=Model()).fit(FRAME, SERIES)
    return [model.predict(FRAME), model.final_estimator_.coef_]


def other_ensembles(Model, Scaler):
    models = [
        ensemble.VotingRegressor([("free", Model()), ("origin", Model(fit_intercept=False))]),
        ensemble.AdaBoostRegressor(Model(), n_estimators=5, random_state=0),
        linear_model.RANSACRegressor(Model(), min_samples=20, random_state=0),
    ]
    return [model.fit(X, y).predict(X) for model in models]


def several_targets(Model, Scaler):
    targets = numpy.column_stack([y, y**2])
    model = Model().fit(FRAME, targets, WEIGHTS)
    return [
        multioutput.MultiOutputRegressor(Model()).fit(X, targets).predict(X),
        *[model.coef_, model.intercept_, model.predict(FRAME), model.score(FRAME, targets)],
        selection.cross_val_predict(Model(fit_intercept=False), X, targets),
    ]


def transformed_target(Model, Scaler):
    by_log = compose.TransformedTargetRegressor(Model(), func=numpy.log, inverse_func=numpy.exp)
    scaled = compose.TransformedTargetRegressor(Model(), transformer=Scaler())
    return [
        by_log.fit(FRAME, SERIES + 30).predict(FRAME),
        scaled.fit(X, y[:, None]).predict(X),
        scaled.fit(X.tolist(), y.tolist()).predict(X.tolist()),
    ]


def column_transformer(Model, Scaler):
    found = []
    for threshold in (0, 1):  # dense, then sparse
        encoder = preprocessing.OneHotEncoder(drop="first")
        parts = [("numbers", Scaler(), ["a", "b"]), ("text", encoder, ["town"])]
        columns = compose.ColumnTransformer(parts, sparse_threshold=threshold)
        model = pipeline.make_pipeline(columns, Model(tol=1e-12)).fit(TOWNS, SERIES)
        found += [model.predict(TOWNS), model[-1].coef_]
        assert list(columns.get_feature_names_out()[:2]) == ["numbers__a", "numbers__b"]
    return found


def every_level_encoded(Model, Scaler):
    """The columns are redundant, so only the predictions are determined."""
    encoded = preprocessing.OneHotEncoder().fit_transform(TOWNS[["town"]])
    return [Model(tol=1e-12).fit(encoded, y).predict(encoded)]


def frames_between_steps(Model, Scaler):
    model = pipeline.make_pipeline(Scaler(), Model()).set_output(transform="pandas")
    model = base.clone(model).fit(FRAME, SERIES)
    assert model[0].transform(FRAME).index.equals(FRAME.index)
    with sklearn.config_context(transform_output="polars"):
        assert Scaler().fit_transform(FRAME).columns == model[-1].feature_names_in_.tolist()
    return [model.predict(FRAME), model[0].mean_, model[0].scale_, model[-1].coef_]


GRID = {"fit_intercept": [True, False], "copy_X": [True, False], "n_jobs": [None, -1]}


def weighted_grid_search(Model, Scaler):
    search = selection.GridSearchCV(Model(), GRID, cv=3).fit(FRAME, SERIES, sample_weight=WEIGHTS)
    return [search.cv_results_["mean_test_score"], search.best_estimator_.coef_]


def routed_grid_search(Model, Scaler):
    with sklearn.config_context(enable_metadata_routing=True):
        model = Model().set_fit_request(sample_weight=True).set_score_request(sample_weight=False)
        search = selection.GridSearchCV(model, GRID, cv=3).fit(X, y, sample_weight=WEIGHTS)
        try:  # with no request, it is refused before 1.10, and weighted from then on
            unasked = selection.GridSearchCV(Model(), GRID).fit(X, y, sample_weight=WEIGHTS)
            outcome = unasked.cv_results_["mean_test_score"]
        except sklearn.exceptions.UnsetMetadataPassedError:
            outcome = numpy.empty(0)
    return [search.cv_results_["mean_test_score"], search.best_estimator_.coef_, outcome]


def weighted_scaling(Model, Scaler):
    weights = WEIGHTS * (X[:, 0] > -1)
    scaler, steps = (
        Scaler().fit(X, sample_weight=weights),
        pipeline.make_pipeline(Scaler(), Model()),
    )
    steps.fit(FRAME, SERIES, standardscaler__sample_weight=weights)
    return [scaler.mean_, scaler.var_, scaler.transform(X), Scaler().fit(X).var_, steps[-1].coef_]


def cross_validation(Model, Scaler):
    model = pipeline.make_pipeline(Scaler(), preprocessing.PolynomialFeatures(2), Model())
    return [
        selection.cross_val_score(model, FRAME, SERIES),
        selection.cross_val_score(Model(), X, y[:, None], scoring="neg_mean_squared_error"),
        selection.cross_val_predict(Model(), X, y),
    ]


def inspecting(Model, Scaler):
    model = Model(n_jobs=-1, positive=False).fit(FRAME, SERIES)
    return [
        inspection.permutation_importance(model, FRAME, SERIES, random_state=0).importances,
        inspection.partial_dependence(model, FRAME, ["a"], grid_resolution=5).average,
    ]


@pytest.mark.filterwarnings("ignore::linreg_pure.RedundancyWarning")
@pytest.mark.parametrize(
    "script",
    [
        *[elimination, bagging, stacking, other_ensembles, several_targets, transformed_target],
        *[column_transformer, every_level_encoded, frames_between_steps],
        *[weighted_grid_search, routed_grid_search, weighted_scaling, cross_validation, inspecting],
    ],
)
def test_a_script_gives_the_same_results_with_the_classes_swapped(script):
    expected = script(linear_model.LinearRegression, preprocessing.StandardScaler)
    for Scaler in (preprocessing.StandardScaler, StandardScaler):
        for ours, theirs in zip(script(LinearRegression, Scaler), expected):
            numpy.testing.assert_allclose(ours, theirs, rtol=1e-8, atol=1e-10, strict=True)


def test_its_own_parameters_are_cloned_and_searched():
    model = LinearRegression(degree=2, n_jobs=2).fit(X, y)
    assert repr(base.clone(model)) == "LinearRegression(degree=2, n_jobs=2)"
    assert model._estimator_type == "regressor"  # all that versions before 1.6 look at
    assert base.is_regressor(model) and not hasattr(base.clone(model), "coef_")
    search = selection.GridSearchCV(LinearRegression(), {"degree": numpy.arange(1, 3)})
    assert search.fit(X[:, :1], X[:, 0] ** 2).best_params_ == {"degree": 2}


def test_a_constraint_is_refused_and_not_ignored():
    with pytest.raises(DataError, match="no constraints"):
        LinearRegression(positive=True).fit(X, y)


@pytest.mark.parametrize("call", [LinearRegression().predict, StandardScaler().transform])
def test_either_library_s_not_fitted_error_catches_it(call):
    with pytest.raises(sklearn.exceptions.NotFittedError) as caught:
        call(X)
    copy = pickle.loads(pickle.dumps(caught.value))  # as from a worker process
    assert isinstance(copy, linreg_pure.NotFittedError) and "Call fit" in str(copy)


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", [None, WEIGHTS, 3, numpy.float64(3)])
def test_ridge_is_that_of_scikit_learn(solver, intercept, weights):
    ours = LinearRegression(solver, intercept, ridge=50).fit(X, y, weights)
    theirs = linear_model.Ridge(alpha=50, fit_intercept=intercept).fit(X, y, weights)
    assert [ours.intercept_, *ours.coef_] == approx([theirs.intercept_, *theirs.coef_], rel=1e-8)
    assert ours.score(X, y, WEIGHTS) == approx(theirs.score(X, y, WEIGHTS))

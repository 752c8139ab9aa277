"""Beside the real NumPy, pandas, scikit-learn and statsmodels."""

import pytest
from pytest import approx

import linreg_pure
from linreg_pure import DataError, LinearRegression, RedundancyWarning, normal_equation

REASON = "needs the `peers` extra: python tests/run.py --peers"
numpy = pytest.importorskip("numpy", reason=REASON)
pandas = pytest.importorskip("pandas", reason=REASON)
sklearn = pytest.importorskip("sklearn", reason=REASON)
statsmodels = pytest.importorskip("statsmodels.api", reason=REASON)

draw = numpy.random.default_rng(0)
X = draw.normal(size=(600, 3)) + [0, 5, -2]
y = X @ [1, -2, 0.05] + draw.normal(size=600)
FRAME = pandas.DataFrame(X, columns=["a", "b", "c"], index=draw.permutation(600))
WEIGHTS = draw.lognormal(size=600)


def test_arrays_and_frames_give_the_bits_of_lists():
    expected = LinearRegression().fit(X.tolist(), y.tolist())
    for given, target in [(X, y), (FRAME, pandas.Series(y)), (list(X), list(y)), (X, y[:, None])]:
        model = LinearRegression().fit(given, target)
        assert model.coef_ == expected.coef_
        assert model.predict(given) == expected.predict(X.tolist())
        assert normal_equation(given, target)[1:] == approx(expected.coef_, rel=1e-14)


def test_an_int_column_beside_floats_stays_exact():
    frame = pandas.DataFrame({"t": 17 * 10**17 + numpy.array([0, 10, 20, 30]), "x": [0.5, 0, 0, 2]})
    assert LinearRegression().fit(frame, [0, 1, 2, 3]).coef_ == [0.1, 0]


def test_single_precision_columns_carry_their_own_rounding():
    both = numpy.column_stack([X[:, 1], X[:, 1] * 0.3048]).astype("float32")
    for given in (
        both,
        pandas.DataFrame(both),
        iter(both),
        list(both),
        list(map(list, both)),
        both.astype(">f4"),
    ):
        with pytest.warns(RedundancyWarning):
            assert LinearRegression().fit(given, y).rank_ == 2


def test_missing_values_are_named():
    masked = numpy.ma.array([1.0, 2, 3], mask=[0, 1, 0])
    for column in (pandas.Series([1, None, 3], dtype="Int64"), masked, list(masked)):
        with pytest.raises(DataError, match="row 2"):
            LinearRegression().fit(column, [1, 2, 3])


def test_names_are_kept_and_checked():
    model = LinearRegression().fit(FRAME, y)
    assert model.summary().terms == ["intercept", *model.feature_names_in_] == ["intercept", *"abc"]
    for other in (
        FRAME[["b", "a", "c"]],
        FRAME.rename(columns={"a": "z"}),
        FRAME.rename(columns={"a": 0}),
    ):
        for call in (model.predict, model.predict_interval, lambda f: model.partial_fit(f, y)):
            with pytest.raises(DataError, match="same columns"):
                call(other)


def test_numbered_columns_and_the_scaler_notice_a_new_order():
    with pytest.raises(DataError, match="same columns"):
        LinearRegression().fit(pandas.DataFrame(X), y).predict(pandas.DataFrame(X)[[1, 0, 2]])
    scaler = linreg_pure.StandardScaler()
    scaler.fit_transform(FRAME)
    with pytest.raises(DataError, match="same, in order"):
        scaler.transform(FRAME[["b", "a", "c"]])


def test_clone_pipelines_and_cross_validation():
    from sklearn.base import clone, is_regressor
    from sklearn.linear_model import LinearRegression as Theirs
    from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = LinearRegression(degree=2).fit(X, y)
    assert clone(model).get_params() == model.get_params()
    assert is_regressor(model) and not hasattr(clone(model), "coef_")
    ours, theirs = (make_pipeline(StandardScaler(), kind()) for kind in (LinearRegression, Theirs))
    assert ours.fit(X, y).predict(X) == approx(theirs.fit(X, y).predict(X))
    for scoring in (None, "neg_mean_squared_error"):
        expected = cross_val_score(theirs, FRAME, y, scoring=scoring)
        assert cross_val_score(ours, FRAME, y, scoring=scoring) == approx(expected)
    all_ours = make_pipeline(linreg_pure.StandardScaler(), LinearRegression())
    assert cross_val_score(all_ours, X, y) == approx(cross_val_score(theirs, X, y))
    assert cross_val_predict(LinearRegression(), X, y) == approx(cross_val_predict(Theirs(), X, y))
    search = GridSearchCV(LinearRegression(), {"degree": [1, 2]}).fit(X[:, :1], X[:, 0] ** 2)
    assert search.best_params_ == {"degree": 2}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("constant", ["intercept", "column", None])
def test_the_summary_is_that_of_statsmodels(constant, weighted):
    design = statsmodels.add_constant(X) if constant else X
    given, weights = design if constant == "column" else X, WEIGHTS if weighted else numpy.ones(600)
    theirs = statsmodels.WLS(y, design, weights).fit()
    model = LinearRegression(fit_intercept=constant == "intercept")
    ours = model.fit(given, y, weights if weighted else None).summary(0.9)
    bands = theirs.get_prediction(design, weights=weights)
    hat = statsmodels.OLS(y, design * numpy.sqrt(weights)[:, None]).fit().get_influence()
    for found, expected in [
        (ours.coef, theirs.params),
        (ours.std_err, theirs.bse),
        (ours.t, theirs.tvalues),
        (ours.p, theirs.pvalues),
        (ours.conf_int, theirs.conf_int(0.1)),
        (ours.covariance, theirs.cov_params()),
        ([ours.r2, ours.adj_r2, ours.f], [theirs.rsquared, theirs.rsquared_adj, theirs.fvalue]),
        ([ours.f_p, ours.residual_sd], [theirs.f_pvalue, theirs.scale**0.5]),
        ([ours.aic, ours.bic], [theirs.aic, theirs.bic]),
        (model.predict_interval(given, sample_weight=weights), bands.conf_int(obs=True)),
        (model.confidence_interval(given), bands.conf_int()),
        (model.leverage(given) * weights, hat.hat_matrix_diag),
    ]:
        numpy.testing.assert_allclose(found, expected, rtol=1e-9)


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", [None, WEIGHTS, 3])
def test_ridge_is_that_of_scikit_learn(solver, intercept, weights):
    from sklearn.linear_model import Ridge

    ours = LinearRegression(solver, intercept, ridge=50).fit(X, y, weights)
    theirs = Ridge(alpha=50, fit_intercept=intercept).fit(X, y, weights)
    assert [ours.intercept_, *ours.coef_] == approx([theirs.intercept_, *theirs.coef_], rel=1e-8)
    assert ours.score(X, y, WEIGHTS) == approx(theirs.score(X, y, WEIGHTS))

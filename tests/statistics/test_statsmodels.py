"""The summary and the intervals, beside those of statsmodels."""

import pytest

from linreg_pure import LinearRegression

from ..peers import WEIGHTS, X, numpy, peer, y

statsmodels = peer("statsmodels.api")


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("constant", ["intercept", "column", None])
def test_the_summary_is_that_of_statsmodels(constant, weighted):
    design = statsmodels.add_constant(X) if constant else X
    given, weights = (
        design if constant == "column" else X,
        WEIGHTS if weighted else numpy.ones(1100),
    )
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


@pytest.mark.filterwarnings("ignore")  # both libraries warn of the redundant column
@pytest.mark.parametrize("redundant", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
def test_so_are_the_tests_the_diagnostics_and_the_robust_errors(intercept, weighted, redundant):
    """statsmodels gets the independent columns, with each row times the root of its weight."""
    A, target, weights = X[:60], y[:60], WEIGHTS[:60] if weighted else numpy.ones(60)
    samples = numpy.column_stack([A, 2 * A[:, 2]]) if redundant else A, target, weights
    model = LinearRegression(fit_intercept=intercept).fit(*samples)
    design, roots = statsmodels.add_constant(A) if intercept else A, numpy.sqrt(weights)
    theirs = statsmodels.WLS(target, design, weights).fit()
    influence = statsmodels.OLS(target * roots, design * roots[:, None]).fit().get_influence()
    smaller = statsmodels.WLS(target, design[:, :-2], weights).fit()
    ours, rows = model.summary(), model.diagnose(*samples)
    test, known = model.f_test(*range(1, len(samples[0][0]))), model.summary(known_variance=True)
    fixed, sound = theirs.model.fit(cov_type="fixed scale"), len(design[0]) - redundant
    pairs = [
        ([ours.ss_residual, ours.ss_model], [theirs.ssr, theirs.ess]),
        (ours.log_likelihood, theirs.llf),
        ([test.f, test.p, test.df[0]], theirs.compare_f_test(smaller)),
        (rows.residuals, theirs.resid),
        (rows.leverage, influence.hat_matrix_diag),
        (rows.studentised, influence.resid_studentized_external),
        (rows.cooks, influence.cooks_distance[0]),
        (rows.durbin_watson, statsmodels.stats.durbin_watson(theirs.wresid)),
        (known.p[:sound], fixed.pvalues[:sound]),
        (known.conf_int[:sound], fixed.conf_int()[:sound]),
    ]
    for kind in ("HC0", "HC1", "HC2", "HC3"):
        robust, expected = model.robust_summary(*samples, kind), theirs.get_robustcov_results(kind)
        pairs += [
            (robust.std_err[:sound], expected.bse[:sound]),
            (robust.p[:sound], expected.pvalues[:sound]),
            (robust.covariance[0][:sound], expected.cov_params()[0][:sound]),
            ([robust.f, robust.f_p], [expected.fvalue, expected.f_pvalue]),
        ]
    for found, expected in pairs:
        numpy.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-300)

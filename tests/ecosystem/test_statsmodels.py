"""The summary and the intervals, beside those of statsmodels."""

import pytest

from linreg_pure import LinearRegression

from .peers import WEIGHTS, X, numpy, peer, y

statsmodels = peer("statsmodels.api")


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

"""The statistics that a reader of R or statsmodels knows."""

import math

from ..aliases import Any, Optional
from ..arithmetic.exact import ratio, to_float
from ..arithmetic.rational import Rational, log, sqrt
from ..errors import finite
from ..estimator.fit import Fit
from ..estimator.names import term_names
from ..estimator.weights import LOG_UNIT
from ..hard.means import column
from ..text import printable
from .distributions import f_tail, t_critical
from .inference import Inference, check_level, inference_of
from .table import as_table

COLLINEAR = 10  # a variance inflation factor above this is worth a note


class Summary:
    """The statistics of a fit. The lists follow `terms`; what is undefined is None."""

    __slots__ = ("__dict__", "_inference", "_columns")  # `vars(summary)` has only the statistics

    def __init__(self, fit: Fit, level: float) -> None:
        self.level = check_level(level)
        inference, solution, unknown = inference_of(fit), fit.solution(), fit.unknown()
        columns = range(0 if fit.settings.fit_intercept else 1, fit.moments.width)
        self.terms = term_names(fit.names, fit.moments.degrees)[columns[0] :]
        self.coef: list[float] = finite(solution.theta[columns[0] :], "A coefficient")
        self.converged = not solution.descent or bool(solution.descent.converged)
        self.n, self.rank, self.df_residual = fit.moments.count, inference.rank, inference.df
        self.df_model = self.rank - inference.is_centred
        self._describe_fit(inference)

        known = [j for j in columns if not unknown or j not in unknown.coefficients]
        self.collinear = [
            name
            for j, name in zip(columns, self.terms)
            if j in known and _inflation(inference, j) > COLLINEAR
        ]
        # The raw column of each term that has a standard error, and None for the others.
        has_errors = not inference.why_no_errors()
        self._inference = inference
        self._columns = [j if has_errors and j in known else None for j in columns]
        self._describe_terms(inference)
        self.notes = self._notes(fit, inference)

    def _describe_fit(self, inference: Inference) -> None:
        total, residual, df, n = inference.total, inference.residual, inference.df, self.n
        is_least_squares = not inference.fit.settings.ridge
        self.r2 = _rounded(1 - residual / total, "R²") if total else None
        self.adj_r2 = self.residual_sd = self.f = self.f_p = self.aic = self.bic = None
        if is_least_squares and df > 0:
            self.residual_sd = _rounded(sqrt(inference.variance), "The residual deviation")
            if total:
                total_variance = total / (n - inference.is_centred)
                self.adj_r2 = _rounded(1 - residual / df / total_variance, "R²")
        if inference.why_no_errors() or not residual:
            return
        if self.df_model and total:
            explained = max(total - residual, Rational(0))
            self.f = _rounded(explained / self.df_model / inference.variance, "F")
            self.f_p = f_tail(*ratio(explained / residual), self.df_model, df)
        # −2 · the log of the likelihood, for errors that are normal with variance σ²/w.
        log_weights = inference.fit.moments.log_weights / LOG_UNIT
        deviance = n * (math.log(2 * math.pi) + log(residual / n) + 1) - log_weights
        self.aic, self.bic = deviance + 2 * self.rank, deviance + math.log(n) * self.rank

    def _describe_terms(self, inference: Inference) -> None:
        self.std_err: list[Optional[float]] = [None] * len(self.terms)
        self.t, self.p = self.std_err[:], self.std_err[:]
        self.conf_int: list[Optional[tuple[float, float]]] = [None] * len(self.terms)
        solution = inference.fit.solution()
        critical = t_critical(self.level, inference.df) if inference.df > 0 else 0.0
        for i, j in enumerate(self._columns):
            if j is None:
                continue
            error = inference.standard_error(j)
            self.std_err[i] = _rounded(error, "A standard error")
            margin = critical * to_float(error)
            low, high = finite([self.coef[i] - margin, self.coef[i] + margin], "An interval")
            self.conf_int[i] = low, high
            if error:
                t = Rational(solution.numerators[j], solution.denominator) / error
                self.t[i] = _rounded(t, "A t statistic")
                self.p[i] = f_tail(*ratio(t**2 / inference.df), 1, inference.df)

    @property
    def covariance(self) -> list[list[Optional[float]]]:
        """The covariance of each pair of coefficients. On the diagonal is `std_err` squared."""

        def entry(j: Optional[int], k: Optional[int]) -> Optional[float]:
            if j is None or k is None:
                return None
            return _rounded(self._inference.covariance(j, k), "A covariance")

        return [[entry(j, k) for k in self._columns] for j in self._columns]

    def _notes(self, fit: Fit, inference: Inference) -> list[str]:
        unknown, no_errors = fit.unknown(), inference.why_no_errors()
        candidates: list[tuple[Any, str]] = [
            (unknown, unknown and unknown.describe(fit.names)),
            (
                self.collinear,
                f"Strongly collinear (variance inflation over {COLLINEAR}), so their separate"
                f" effects are uncertain: {printable(', '.join(self.collinear))}.",
            ),
            (not inference.is_centred, "With no intercept, R² is uncentred."),
            (not inference.total, "The target is constant, so R² is undefined."),
            (no_errors, no_errors),
            (
                not no_errors and not inference.residual,
                "The fit is exact, so t, p and F are undefined.",
            ),
        ]
        return [note for applies, note in candidates if applies]

    def __repr__(self) -> str:
        return as_table(self)


def _inflation(inference: Inference, j: int) -> Rational:
    """VIF = (XᵀX)⁻¹ⱼⱼ · Σ (xⱼ − x̄ⱼ)²: how many times the other terms raise θⱼ's variance."""
    means, is_centred = inference.means, inference.fit.settings.fit_intercept
    spread = means.variance(column(j)) if is_centred else means.mean_square(column(j))
    return inference.inverse.entry(j, j) * spread * means.total_weight


def _rounded(value: Rational, what: str) -> Optional[float]:
    return finite(to_float(value), what)

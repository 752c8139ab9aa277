"""The statistics that a reader of R or statsmodels knows: which of them hold, and their floats."""

import math

from ..aliases import Callable, Optional
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, sqrt
from ..errors import DataError, finite
from ..estimator.fit import Fit
from ..redundancy.unknown import term_names
from ..text import printable
from . import formulas
from .distributions import ENDLESS, t_critical
from .inference import Inference, check_level, inference_of
from .table import as_table

COLLINEAR = 10  # a variance inflation factor above this is worth a note


class Errors:
    """One way to judge the coefficients. Its `kind` is "usual", "known", or a robust one's name.

    covariance(j, k) is Cov(θⱼ, θₖ), and `df` is that of t. `f` is the F of all the slopes, if any.
    """

    def __init__(
        self, kind: str, covariance: Callable[[int, int], Rational], df: int, f: Optional[Rational]
    ) -> None:
        self.kind, self.covariance, self.df, self.f = kind, covariance, df, f


def summary(fit: Fit, level: float, known_variance: bool) -> "Summary":
    level, inference = check_level(level), inference_of(fit)
    if not known_variance:
        return Summary(inference, level, _usual_errors(inference))
    if reason := inference.why_not_least_squares():
        raise DataError("known_variance needs a least-squares fit. " + reason)
    # σ² is 1, and so Cov(θ) = (XᵀX)⁻¹. Nothing is estimated, so t becomes the normal z.
    return Summary(inference, level, Errors("known", inference.inverse().entry, ENDLESS, None))


def _usual_errors(inference: Inference) -> Optional[Errors]:
    if inference.why_no_errors():
        return None
    slopes, f = inference.rank - inference.is_centred, None
    if slopes and inference.ss_total and inference.ss_residual:
        f = formulas.f_ratio(inference, formulas.ss_model(inference), slopes)
    return Errors("usual", inference.covariance, inference.df, f)


class Summary:
    """The statistics of a fit. The lists follow `terms`; what is undefined is None."""

    __slots__ = ("__dict__", "_errors", "_columns")  # `vars(summary)` has only the statistics

    def __init__(self, inference: Inference, level: float, errors: Optional[Errors]) -> None:
        fit, solution, unknown = inference.fit, inference.solution, inference.fit.unknown()
        first = 0 if fit.settings.fit_intercept else 1
        self.level, self.errors = level, errors.kind if errors else None
        self.terms = term_names(fit.names(), fit.sums.degrees)[first:]
        self.coef: list[float] = finite(solution.theta[first:], "A coefficient")
        self.converged = not solution.descent or bool(solution.descent.converged)
        self.n, self.rank, self.df_residual = inference.m, inference.rank, inference.df
        self.df_model = self.rank - inference.is_centred

        self._errors = errors
        # The column of each term, or None for one whose coefficient the samples leave unknown.
        unknowns = unknown.coefficients if unknown else set()
        self._columns = [None if j in unknowns else j for j in range(first, fit.sums.width)]
        self._describe_fit(inference)
        self._describe_likelihood(inference)
        self._describe_collinearity(inference)
        self._describe_terms(inference)
        self.notes = self._notes(inference)

    def _describe_fit(self, inference: Inference) -> None:
        self.r2 = _rounded(formulas.r_squared(inference), "R²") if inference.ss_total else None
        self.ss_residual = _if_in_range(inference.ss_residual)
        self.ss_model = self.adj_r2 = self.residual_sd = self.f = self.f_p = None
        if not inference.why_not_least_squares():
            self.ss_model = _if_in_range(formulas.ss_model(inference))
        if inference.df > 0 and not inference.fit.settings.ridge:
            self.residual_sd = _rounded(sqrt(inference.variance), "The residual deviation")
            if inference.ss_total:
                self.adj_r2 = _rounded(formulas.adjusted_r_squared(inference), "R²")
        if self._errors and self._errors.f is not None:
            self.f = _rounded(self._errors.f, "F")
            self.f_p = formulas.p_of_f(self._errors.f, self.df_model, inference.df)

    def _describe_likelihood(self, inference: Inference) -> None:
        self.log_likelihood = self.aic = self.bic = self.chi2 = self.chi2_p = None
        variance = Rational(1) if self.errors == "known" else inference.ss_residual / inference.m
        if self.errors == "known":
            self.chi2 = _rounded(inference.ss_residual, "χ²")
            self.chi2_p = formulas.p_of_chi_squared(inference) if inference.df > 0 else None
        if self.errors and variance:
            self.log_likelihood = formulas.log_likelihood(inference, variance)
            self.aic = formulas.aic(inference, self.log_likelihood)
            self.bic = formulas.bic(inference, self.log_likelihood)

    def _describe_collinearity(self, inference: Inference) -> None:
        """The intercept, which is column 0, has no variance inflation."""
        factors = [formulas.variance_inflation(inference, j) if j else None for j in self._columns]
        self.collinear = [name for name, k in zip(self.terms, factors) if k and k > COLLINEAR]
        has_ridge = inference.fit.settings.ridge
        # Below 1, the term is part of a constant that stands in for the intercept.
        self.vif = [_if_in_range(k) if k and k > 0.999 and not has_ridge else None for k in factors]

    def _describe_terms(self, inference: Inference) -> None:
        self.std_err: list[Optional[float]] = [None] * len(self.terms)
        self.t, self.p = self.std_err[:], self.std_err[:]
        self.conf_int: list[Optional[tuple[float, float]]] = [None] * len(self.terms)
        if self._errors is None:
            return
        critical = t_critical(self.level, self._errors.df)
        for i, j in enumerate(self._columns):
            if j is None:
                continue
            error = sqrt(self._errors.covariance(j, j))
            self.std_err[i] = _rounded(error, "A standard error")
            margin = critical * to_float(error)
            low, high = finite([self.coef[i] - margin, self.coef[i] + margin], "An interval")
            self.conf_int[i] = low, high
            if error:
                t = inference.theta(j) / error
                self.t[i] = _rounded(t, "A t statistic")
                self.p[i] = formulas.p_of_f(t**2, 1, self._errors.df)

    @property
    def covariance(self) -> list[list[Optional[float]]]:
        """The covariance of each pair of coefficients. On the diagonal is `std_err` squared."""

        def entry(j: Optional[int], k: Optional[int]) -> Optional[float]:
            if j is None or k is None or self._errors is None:
                return None
            return _rounded(self._errors.covariance(j, k), "A covariance")

        return [[entry(j, k) for k in self._columns] for j in self._columns]

    def _notes(self, inference: Inference) -> list[str]:
        unknown, notes = inference.fit.unknown(), []
        if unknown:
            notes.append(unknown.describe(inference.fit.names()))
        if self.collinear:
            notes.append(
                f"Strongly collinear (variance inflation over {COLLINEAR}), so their separate"
                f" effects are uncertain: {printable(', '.join(self.collinear))}."
            )
        if not inference.is_centred:
            notes.append("With no intercept, R² is uncentred.")
        if not inference.ss_total:
            notes.append("The target is constant, so R² is undefined.")
        if not self.errors:
            notes.append(inference.why_no_errors())
        elif not inference.ss_residual and self.errors != "known":
            notes.append("The fit is exact, so t, p and F are undefined.")
        return notes

    def __repr__(self) -> str:
        return as_table(self)


def _rounded(value: Rational, what: str) -> Optional[float]:
    return finite(to_float(value), what)


def _if_in_range(value: Rational) -> Optional[float]:
    """A square can be too large for a float where nothing else in the summary is."""
    rounded = to_float(value)
    return rounded if math.isfinite(rounded) else None

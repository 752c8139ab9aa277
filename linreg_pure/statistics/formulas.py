"""The statistics of a fit, each over the named quantities of an `Inference`.

They know nothing of rounding, or of when they are undefined. `summary.py` sees to both.
"""

import math

from ..arithmetic.exact import ratio, to_float
from ..arithmetic.rational import Rational, log
from ..estimator.sums import LOG_UNIT
from .distributions import ENDLESS, f_tail
from .inference import Inference, sum_of_squares


def ss_model(fit: Inference) -> Rational:
    """Σ (h − ȳ)² = total − residual: the part of the total that the features explain."""
    return max(fit.total - fit.residual, Rational(0))


def r_squared(fit: Inference) -> Rational:
    """R² = 1 − residual / total"""
    return 1 - fit.residual / fit.total


def adjusted_r_squared(fit: Inference) -> Rational:
    """1 − (residual / df) / (total / (m − 1)), with m for m − 1 if the fit is not centred."""
    return 1 - (fit.residual / fit.df) / (fit.total / (fit.m - fit.is_centred))


def variance_inflation(fit: Inference, j: int) -> Rational:
    """VIF = (XᵀX)⁻¹ⱼⱼ · Σ (xⱼ − x̄ⱼ)²: how many times the other terms raise θⱼ's variance."""
    spread = sum_of_squares(fit.sums, j, fit.fit.settings.fit_intercept)
    return fit.inverse().diagonal[j] * spread


def f_ratio(fit: Inference, explained: Rational, terms: int) -> Rational:
    """F = (explained / terms) / s², for some terms that explain so much of the total."""
    return explained / terms / fit.variance


def p_of_f(f: Rational, terms: int, df: int) -> float:
    """The chance of so large an F, if the terms explain nothing. For one term, F = t²."""
    return f_tail(*ratio(f * terms / df), terms, df)


def log_likelihood(fit: Inference, variance: Rational) -> float:
    """ℓ = −½ (m log(2πσ²) − Σ log w + residual / σ²), for normal errors of variance σ²/w.

    Where σ² is not known, residual / m is the likeliest.
    """
    logs = fit.m * (math.log(2 * math.pi) + log(variance)) - fit.sums.log_weights / LOG_UNIT
    return -(logs + to_float(fit.residual / variance)) / 2


def aic(fit: Inference, likelihood: float) -> float:
    """AIC = −2ℓ + 2 · rank"""
    return -2 * likelihood + 2 * fit.rank


def bic(fit: Inference, likelihood: float) -> float:
    """BIC = −2ℓ + log m · rank"""
    return -2 * likelihood + math.log(fit.m) * fit.rank


def p_of_chi_squared(fit: Inference) -> float:
    """The chance of so large a χ² = Σ ((y − h)/σ)², which is the residual if each w is 1/σ².

    χ²/df is an F whose variance is known, as if from endless samples.
    """
    return p_of_f(fit.residual / fit.df, fit.df, ENDLESS)

"""The statistics of a fit, each over the named quantities of an `Inference`.

`summary.py` decides which of them are defined for a fit, and rounds each result once.
"""

import math

from ..arithmetic.exact import ratio, to_float
from ..arithmetic.rational import Rational, log
from ..estimator.sums import LOG_UNIT
from .distributions import ENDLESS, f_tail
from .inference import Inference, sum_of_squares


def ss_model(inference: Inference) -> Rational:
    """Σ (h − ȳ)² = ss_total − ss_residual: the part of the total that the features explain."""
    return max(inference.ss_total - inference.ss_residual, Rational(0))


def r_squared(inference: Inference) -> Rational:
    """R² = 1 − ss_residual / ss_total"""
    return 1 - inference.ss_residual / inference.ss_total


def adjusted_r_squared(inference: Inference) -> Rational:
    """1 − (ss_residual / df) / (ss_total / (m − 1)), with m for m − 1 if the fit is not centred."""
    df_total = inference.m - inference.is_centred
    return 1 - (inference.ss_residual / inference.df) / (inference.ss_total / df_total)


def variance_inflation(inference: Inference, j: int) -> Rational:
    """VIF = (XᵀX)⁻¹ⱼⱼ · Σ (xⱼ − x̄ⱼ)²: how many times the other terms raise θⱼ's variance.

    If the fit is not centred, x̄ⱼ is not subtracted.
    """
    spread = sum_of_squares(inference.sums, j, inference.is_centred)
    return inference.inverse().diagonal[j] * spread


def f_ratio(inference: Inference, explained: Rational, terms: int) -> Rational:
    """F = (explained / terms) / s², for some terms that explain so much of the total."""
    return explained / terms / inference.variance


def p_of_f(f: Rational, terms: int, df: int) -> float:
    """The chance of so large an F, if the terms explain nothing. For one term, F = t²."""
    return f_tail(*ratio(f * terms / df), terms, df)


def log_likelihood(inference: Inference, variance: Rational) -> float:
    """ℓ = −½ (m log(2πσ²) − Σ log w + ss_residual / σ²), for normal errors of variance σ²/w.

    Where σ² is not known, ss_residual / m is the likeliest.
    """
    log_weights = inference.sums.log_weights / LOG_UNIT
    logs = inference.m * (math.log(2 * math.pi) + log(variance)) - log_weights
    return -(logs + to_float(inference.ss_residual / variance)) / 2


def aic(inference: Inference, log_likelihood: float) -> float:
    """AIC = −2ℓ + 2 · rank"""
    return -2 * log_likelihood + 2 * inference.rank


def bic(inference: Inference, log_likelihood: float) -> float:
    """BIC = −2ℓ + log m · rank"""
    return -2 * log_likelihood + math.log(inference.m) * inference.rank


def p_of_chi_squared(inference: Inference) -> float:
    """The chance of so large a χ² = Σ ((y − h)/σ)², which is ss_residual if each w is 1/σ².

    χ²/df is an F whose variance is known, as if from endless samples.
    """
    return p_of_f(inference.ss_residual / inference.df, inference.df, ENDLESS)

"""The rows that dominate a fit, as one does in each of Anscombe's third and fourth sets."""

from typing import Any

from ..estimator.regression import LinearRegression
from ..files.source import Lines
from .kept import Sample

MAX_WORK = 1_000_000  # a row's leverage costs the square of the number of terms
ROUNDING = 1e-12


def dominating_rows(model: LinearRegression, summary: Any, samples: list[Sample]) -> list[str]:
    """Notes on the rows with a leverage h of 1, or a Cook's distance D over 1.

    For p terms and a residual e, D = w·e²/(p·s²) · h/(1 − h)². It is how far the coefficients
    would move without the row, in units of their own uncertainty.
    """
    if summary.df_residual < 2 or not any(summary.std_err) or 1 - (summary.r2 or 0) < ROUNDING:
        return []  # too few rows to compare, or no errors to compare them by
    samples = [sample for sample in samples if sample.weight][: MAX_WORK // summary.rank**2]
    X, alone, far = [sample.x for sample in samples], Lines(), Lines()
    for sample, fitted, leverage in zip(samples, model.predict(X), model.leverage(X)):
        h, error = sample.weight * leverage, (sample.y - fitted) / summary.residual_sd
        if 1 - h < ROUNDING:
            alone.add([sample.line])
        elif sample.weight * error * error / summary.rank * h / (1 - h) ** 2 > 1:
            far.add([sample.line])
    found = [
        (alone, "With no other row like it, a coefficient rests wholly on {} (leverage 1)."),
        (far, "The fit would be much changed without {} (Cook's distance over 1)."),
    ]
    return [note.format(lines) + " See --skip-lines." for lines, note in found if lines.count]

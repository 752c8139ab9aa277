"""R² on any samples, as scikit-learn defines it."""

from ..aliases import Data, Weights
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, sqrt
from ..blocks.samples import no_samples, read_samples
from ..errors import finite
from ..estimator.fit import Fit
from ..estimator.sums import Solution, Sums
from ..redundancy.analysis import squared_error
from ..redundancy.means import column, mean_square, variance
from ..runtime import PlainWarning, warn
from .inference import is_constant, target_rounding

THETA_ERROR = Rational(1, 2**70)  # the most that a term of an unrounded θ is off, for its size


def score(fit: Fit, X: Data, y: Data, weights: Weights) -> float:
    """The mean of the targets' R²."""
    samples = read_samples(fit.settings, fit, X, y, weights, None)
    if samples is None:
        raise no_samples(weights)
    sums = samples.sums
    if sums.count == 1:
        cure = "Score two or more, or use the squared error."
        warn("R² is undefined for one sample. " + cure, PlainWarning)
        return float("nan")
    each = [r_squared(sums, solution, j) for solution, j in zip(fit.solutions(), sums.targets())]
    return finite(to_float(sum(each, Rational(0)) / len(each)), "R²")


def r_squared(sums: Sums, solution: Solution, y: int) -> Rational:
    """R² = 1 − Σ (y − h)² / Σ (y − ȳ)²

    If y is constant, it is 1 where the predictions are right but for rounding, and otherwise 0.
    """
    error = squared_error(sums, solution, y)
    if not is_constant(sums, y):
        return 1 - error / variance(sums, column(y))
    sizes = [abs(k) * sqrt(mean_square(sums, column(j))) for j, k in enumerate(solution.numerators)]
    allowance = 2 * target_rounding(sums, y) + THETA_ERROR * sum(sizes) / solution.denominator
    return Rational(int(error <= allowance**2))

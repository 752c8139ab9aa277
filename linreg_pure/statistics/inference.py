"""How good a fit is, and how sure. Every number here is exact or nearly, until it is rounded once.

With weights, read XᵀX as XᵀWX, and each sum of squares as a weighted one. Ridge adds to XᵀX.
"""

from ..aliases import Any, Data, Matrix, Vector
from ..arithmetic.combination import combine
from ..arithmetic.exact import as_number, integers, to_float
from ..arithmetic.rational import Rational, approximately, sqrt
from ..arithmetic.working import Floats, exactly
from ..errors import DataError, brief, finite
from ..estimator.fit import Fit
from ..estimator.moments import Solution
from ..estimator.samples import no_samples, read_moments
from ..hard.factor import Factor, factorise
from ..hard.means import Means, column, hypothesis_of
from ..hard.problem import Problem
from ..hard.solving import ACCURACY, solve
from ..hard.widening import FEWEST_BITS, wide_factor
from ..lesson.matrix import transpose
from ..runtime import PlainWarning, sumprod, warn


class Inverse:
    """(XᵀX)⁻¹ = QᵀQ · scale, in integers.

    The rows of Q are combinations of the raw columns that are uncorrelated, and each has a mean
    square of 1. The factor finds them, so this takes no further elimination.
    """

    def __init__(self, factor: Factor) -> None:
        problem, width = factor.problem, factor.problem.means.width
        if isinstance(factor.numbers, Floats):  # enough to solve with, but not for the last digit
            factor = wide_factor(problem, Factor, FEWEST_BITS)
        rows = [
            combine(problem.terms, [exactly(factor.numbers, weight) for weight in q])
            for q in factor.orthonormal
        ]
        entries, denominator = integers(
            [weight for row in rows for weight in row.coefficients(width)]
        )
        self.Q: Matrix = [entries[k : k + width] for k in range(0, len(entries), width)]
        self.columns = transpose(self.Q) or [[]] * width
        self.scale: Rational = approximately(1 / (problem.means.total_weight * denominator**2))

    def entry(self, j: int, k: int) -> Rational:
        """(XᵀX)⁻¹ⱼₖ"""
        return self.scale * Rational(sumprod(self.columns[j], self.columns[k]))

    def leverage(self, x: Vector, denominator: int) -> Rational:
        """xᵀ(XᵀX)⁻¹x, for the row whose terms are x / denominator."""
        u = [sumprod(q, x) for q in self.Q]
        return self.scale * Rational(sumprod(u, u), denominator**2)


class Inference:
    """The sums of squares of one fit, and the formulas that follow from them."""

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.means = means = Means(fit.moments)
        self.inverse = Inverse(fit.analysis().factor)
        self.rank = fit.analysis().rank()
        self.df: int = means.count - self.rank  # the degrees of freedom that the residuals have
        # Terms that add up to a constant, as a full set of indicators does, are an intercept too.
        self.is_centred = fit.settings.fit_intercept or _spans_the_ones(means, self.rank)
        self.total, self.residual = _sums_of_squares(fit, means, self.is_centred)
        # s² = Σ (y − h)² / (m − rank), the variance of an observation of weight 1
        self.variance = approximately(self.residual / max(self.df, 1))

    def why_no_errors(self) -> str:
        """Why the formulas for errors do not hold for this fit, and the cure; empty if they do."""
        descent = self.fit.solution().descent
        if self.fit.settings.ridge:
            return (
                "Ridge shrinks the coefficients, so the usual errors do not hold. Fit with ridge=0."
            )
        if descent and not descent.converged:
            return "Descent has not converged, so the errors are undefined. Raise iterations."
        if self.df <= 0:
            return "The fit has no spare samples to measure its errors with. Add samples."
        return ""

    def covariance(self, j: int, k: int) -> Rational:
        """Cov(θⱼ, θₖ) = s² · (XᵀX)⁻¹ⱼₖ"""
        return self.variance * self.inverse.entry(j, k)

    def standard_error(self, j: int) -> Rational:
        """SE(θⱼ) = √(s² · (XᵀX)⁻¹ⱼⱼ)"""
        return sqrt(self.covariance(j, j))

    def error_of_the_mean(self, leverage: Rational) -> Rational:
        """SE(h(x)) = √(s² · xᵀ(XᵀX)⁻¹x)"""
        return sqrt(self.variance * leverage)

    def error_of_an_observation(self, leverage: Rational, weight: Rational) -> Rational:
        """SE(y − h(x)) = √(s² · (1/w + xᵀ(XᵀX)⁻¹x)), for a new observation of weight w."""
        return sqrt(self.variance * (1 / weight + leverage))


def inference_of(fit: Fit) -> Inference:
    """The fit's Inference, which is worked out once."""
    if fit.inference is None:
        fit.inference = Inference(fit)
    found: Inference = fit.inference
    return found


def _spans_the_ones(means: Means, rank: int) -> bool:
    return len(factorise(Problem(means, intercept=True)).kept) == rank


def _sums_of_squares(fit: Fit, means: Means, is_centred: bool) -> tuple[Rational, Rational]:
    """Σ (y − ȳ)², or Σ y² if not centred; and Σ (y − h)²."""
    solution = fit.solution()
    if is_centred and is_constant(means):
        return Rational(0), Rational(0)
    total = means.variance(means.y) if is_centred else means.mean_square(means.y)
    residual = mean_squared_error(means, solution)

    # θ is right to ACCURACY, which is too coarse if it explains nearly all of y, or nearly none.
    close = ACCURACY * means.mean_square(means.y)
    if (
        not (solution.descent or fit.settings.ridge)
        and min(residual, abs(total - residual)) < close
    ):
        resolution = means.resolution()
        theta, _ = solve(fit.analysis().factor, ACCURACY * resolution)
        residual = 2 * fit.analysis().factor.problem.cost(theta)
        if residual < close * resolution:
            residual = Rational(0)
        elif abs(total - residual) < close * resolution:
            residual = total
    return total * means.total_weight, residual * means.total_weight


def mean_squared_error(means: Means, solution: Solution) -> Rational:
    """mean((h − y)²) on any samples."""
    return means.mean_square(combine([hypothesis_of(solution), means.y], [1, -1]))


def is_constant(means: Means) -> bool:
    """Whether y varies by no more than its rounding."""
    return means.variance(means.y) <= means.rounding(means.y, means.tallies[-1]) ** 2


def score(fit: Fit, X: Data, y: Data, weights: Any) -> float:
    """R² = 1 − Σ (y − h)² / Σ (y − ȳ)² on any samples.

    If y is constant, it is 1 where the predictions are right but for rounding, and otherwise 0.
    """
    moments = read_moments(X, y, weights, fit.settings, len(fit.moments.degrees))
    if moments is None:
        raise no_samples(weights)
    means, solution = Means(moments), fit.solution()
    if means.count == 1:
        warn(
            "R² is undefined for one sample. Score two or more, or use the squared error.",
            PlainWarning,
        )
        return float("nan")
    error = mean_squared_error(means, solution)
    if not is_constant(means):
        return finite(to_float(1 - error / means.variance(means.y)), "R²")
    coefficients = hypothesis_of(solution).coefficients(means.width)
    sizes = [abs(t) * sqrt(means.mean_square(column(j))) for j, t in enumerate(coefficients)]
    allowance = 2 * means.rounding(means.y, means.tallies[-1]) + 2**10 * ACCURACY * sum(sizes)
    return float(error <= allowance**2)


def check_level(level: Any) -> float:
    number = as_number(level)
    if number is None or not (0 < number < 1 and float(number) < 1):
        raise DataError(f"level is {brief(level)}. Give a number between 0 and 1, such as 0.95.")
    return float(number)

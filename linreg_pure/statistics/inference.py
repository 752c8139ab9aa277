"""The named quantities of one fit, from which every statistic follows. Each is exact, or nearly."""

from ..aliases import Given
from ..arithmetic.rational import Rational, approximately, sqrt
from ..arithmetic.rounding import last_digit
from ..checked.scalars import as_number
from ..errors import DataError, brief
from ..estimator.fit import Fit, Settings
from ..estimator.sums import Sums
from ..redundancy.analysis import Inverse
from ..redundancy.means import column, mean_square, rounding, total_weight, variance


class Inference:
    """The quantities of a fit with one target.

    m             the number of samples
    rank          the number of independent terms, with the intercept
    df            m − rank, the degrees of freedom that the residuals have
    ss_total      Σ (y − ȳ)², or Σ y² if the fit is not centred
    ss_residual   Σ (y − h)²
    variance      s² = ss_residual / df, the variance of an observation of weight 1
    """

    def __init__(self, fit: Fit) -> None:
        fit.check_one_target()
        self.fit, self.sums, self.solution = fit, fit.sums, fit.solutions()[0]
        self.m, self.rank = fit.sums.count, fit.rank()
        self.df = self.m - self.rank
        # Terms that add up to a constant, as a full set of indicators does, are an intercept too.
        self.is_centred = fit.settings.fit_intercept or _rank_with_ones(fit.sums) == self.rank
        self.ss_total = sum_of_squares(self.sums, self.sums.width, self.is_centred)
        # The solver works this out, as it knows how exact its θ is.
        error: Rational = fit.analysis().least_error(self.solution)
        self.ss_residual = error * total_weight(self.sums)
        if self.is_centred and is_constant(self.sums, self.sums.width):
            self.ss_total = Rational(0)  # it was only rounding, and so is what least squares leaves
            if not self.why_not_least_squares():
                self.ss_residual = Rational(0)
        self.variance = approximately(self.ss_residual / max(self.df, 1))

    def theta(self, j: int) -> Rational:
        """θⱼ, before it is rounded."""
        return Rational(self.solution.numerators[j], self.solution.denominator)

    def inverse(self) -> Inverse:
        """(XᵀX)⁻¹. Any ridge has been added to XᵀX."""
        inverse: Inverse = self.fit.analysis().inverse()
        return inverse

    def covariance(self, j: int, k: int) -> Rational:
        """Cov(θⱼ, θₖ) = s² · (XᵀX)⁻¹ⱼₖ. A standard error is the root of Cov(θⱼ, θⱼ)."""
        return self.variance * self.inverse().entry(j, k)

    def why_not_least_squares(self) -> str:
        """Why θ is not the least-squares one, which the formulas assume; empty if it is."""
        if self.fit.settings.ridge:
            return (
                "Ridge shrinks the coefficients, so the usual errors do not hold. Fit with ridge=0."
            )
        if self.solution.descent and not self.solution.descent.converged:
            return "Descent has not converged, so the errors are undefined. Raise iterations."
        return ""

    def why_no_errors(self) -> str:
        """Why the residuals cannot tell the size of the errors, and the cure; empty if they can."""
        too_few = "The fit has no spare samples to measure its errors with. Add samples."
        return self.why_not_least_squares() or (too_few if self.df <= 0 else "")

    def why_no_test(self) -> str:
        """Why nothing can be compared with the residuals; empty if it can."""
        return self.why_no_errors() or ("" if self.ss_residual else "The fit is exact.")


def inference_of(fit: Fit) -> Inference:
    """The fit's Inference, which is worked out once."""
    if fit.inference is None:
        fit.inference = Inference(fit)
    found: Inference = fit.inference
    return found


def sum_of_squares(sums: Sums, j: int, is_centred: bool) -> Rational:
    """Σ (z − z̄)² for column j, or Σ z² if it is not centred."""
    spread = variance if is_centred else mean_square
    return spread(sums, column(j)) * total_weight(sums)


def target_rounding(sums: Sums, y: int) -> Rational:
    """How far a value of the target in column y may be off: by its last digit.

    A feature is allowed more, as its noise would spoil the fit. A target's only shows as error.
    """
    tally = sums.tallies[y - len(sums.rows)]
    last = last_digit(tally.precision()) * sqrt(mean_square(sums, column(y)))
    return min(last, rounding(sums, y, tally))


def is_constant(sums: Sums, y: int) -> bool:
    """Whether the target in column y varies by no more than its rounding."""
    return variance(sums, column(y)) <= target_rounding(sums, y) ** 2


def _rank_with_ones(sums: Sums) -> int:
    return Fit(Settings(), sums).rank()


def check_level(level: Given) -> float:
    number = as_number(level)
    if number is None or not (0 < number < 1 and float(number) < 1):
        raise DataError(f"level is {brief(level)}. Give a number between 0 and 1, such as 0.95.")
    return float(number)

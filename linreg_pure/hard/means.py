"""The named quantities that the moments hold: means, variances and the total weight, all exact."""

import math

from ..aliases import Optional, Sequence
from ..arithmetic.combination import Combination, mean_products, resolution
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, sqrt
from ..arithmetic.rounding import Tally, relative_rounding
from ..errors import DataError
from ..estimator.moments import Moments, Solution
from ..estimator.weights import LOG_UNIT


class ImpossibleSums(DataError):
    """No samples could have given the sums."""


class Relation:
    """A combination of the raw columns that is zero in every sample, but for rounding.

    Its mean square is at most `allowance`.
    """

    def __init__(self, combination: Combination, allowance: Rational) -> None:
        self.combination, self.allowance = combination, allowance


def column(j: int) -> Combination:
    """Column j of Z = [1 X y]."""
    return Combination([j], [1])


ONES = column(0)


def hypothesis_of(solution: Solution) -> Combination:
    """h = θ₀ · 1 + θ₁ · x₁ + …"""
    return Combination(range(len(solution.theta)), solution.numerators, solution.denominator)


class Means(Moments):
    """The same moments, asked about any combination of their columns. Every mean is weighted."""

    def __init__(self, of: Moments) -> None:
        super().__init__(of.degrees, of.count, of.sums, of.tallies, of.log_weights)
        self.y = column(self.width)
        self.total_weight = Rational(self.sums.rows[0][0], self.sums.unit)  # m, with no weights

    def products(self, a: Combination, others: Sequence[Combination]) -> list[Rational]:
        """mean(a · b) for each b."""
        return mean_products(self.sums, a, others)

    def mean(self, a: Combination) -> Rational:
        return self.products(a, [ONES])[0]

    def mean_square(self, a: Combination) -> Rational:
        return checked_square(self.products(a, [a])[0])

    def variance(self, a: Combination) -> Rational:
        """σ² = mean(a²) − mean(a)². Exact numbers lose nothing in that subtraction."""
        mean_square, mean = self.products(a, [a, ONES])
        return checked_square(mean_square - mean**2)

    def coefficients_worth(self, mean_square: Rational) -> list[Rational]:
        """For each coefficient, the size that would give its term that mean square."""
        squares = [self.mean_square(column(j)) for j in range(self.width)]
        return [sqrt(mean_square / (square or 1)) for square in squares]

    def resolution(self, columns: Optional[Sequence[int]] = None) -> Rational:
        """Exact results from these columns, or from all, are equal if they are this close."""
        return resolution(self.sums, columns or range(self.width + 1))

    def rounding(self, a: Combination, tally: Tally) -> Rational:
        """δ: how far a value in column a may be from the number that it stands for.

        That is a share of the column's size. But a few huge values, such as a fill value of 1e20,
        must not set it for all the others, so it never reaches half of the median's digits.
        Nor must a few rows that outweigh all the others.
        """
        size = sqrt(self.mean_square(a))
        if not tally.precision() or not size:
            return Rational(0)
        share = relative_rounding(tally.precision(), to_float(sqrt(self.variance(a)) / size))
        delta = min(share * size, sqrt(share) * (_median_size(tally) or size))
        return delta * min(Rational(1), sqrt(self._usual_weight_share() / share))

    def _usual_weight_share(self) -> Rational:
        """The geometric mean of the weights, to a factor of 2, over their mean."""
        twos = round(self.log_weights / LOG_UNIT / self.count / math.log(2))
        return Rational(2 ** max(twos, 0), 2 ** max(-twos, 0)) * self.count / self.total_weight


def _median_size(tally: Tally) -> Rational:
    """Roughly the median size of the values that are not zero; 0 if none has been counted."""
    counts = sorted([(k, count) for k, count in tally.sizes.items() if count > 0])
    left = (sum([count for _, count in counts]) + 1) // 2
    for k, count in counts:
        left -= count
        if left <= 0:
            return Rational(16 ** max(k, 0), 2 * 16 ** max(-k, 0))
    return Rational(0)


def checked_square(square: Rational) -> Rational:
    """The mean square, unless it is negative, which no real samples could make it."""
    if square < 0:
        raise ImpossibleSums("No samples could have given the model's sums. Fit it again.")
    return square

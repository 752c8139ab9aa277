"""What the sums say of any combination of their columns. Every mean is exact, and weighted."""

import math

from ..aliases import Sequence
from ..arithmetic.exact import ratio, to_float
from ..arithmetic.rational import Rational, approximately, sqrt
from ..arithmetic.rounding import Tally, rounding_share
from ..errors import DataError
from ..estimator.sums import LOG_UNIT, Sums
from ..runtime import sumprod


class Combination:
    """A sum of multiples of some columns of Z: x − μ is 1 · (the column of x) − μ · (the ones).

    The coefficient of columns[k] is numerators[k] / denominator.
    """

    def __init__(self, columns: Sequence[int], numerators: list[int], denominator: int = 1) -> None:
        self.columns, self.numerators, self.denominator = columns, numerators, denominator

    def coefficients(self, width: int) -> list[Rational]:
        """The coefficient of every column, zeros and all."""
        found = [Rational(0)] * width
        for j, numerator in zip(self.columns, self.numerators):
            found[j] = Rational(numerator, self.denominator)
        return found

    def divided_by(self, divisor: Rational) -> "Combination":
        """It over a positive divisor, to 30 digits, with a power of two as its denominator."""
        top, bottom = ratio(approximately(1 / (divisor * self.denominator)))
        return Combination(self.columns, [top * k for k in self.numerators], bottom)


def column(j: int) -> Combination:
    """Column j of Z = [1 X y]."""
    return Combination([j], [1])


ONES = column(0)


def total_weight(sums: Sums) -> Rational:
    """Σ w, which is m if there are no weights."""
    return Rational(sums.rows[0][0], sums.unit)


def mean_products(sums: Sums, a: Combination, others: Sequence[Combination]) -> list[Rational]:
    """mean(a · b) for each b."""
    used = {j for b in others for j in b.columns}
    with_a = {j: sumprod(a.numerators, sums.block([j], a.columns)[0]) for j in used}
    below = sums.rows[0][0] * a.denominator
    return [
        Rational(sumprod(b.numerators, [with_a[j] for j in b.columns]), b.denominator * below)
        for b in others
    ]


def mean(sums: Sums, a: Combination) -> Rational:
    return mean_products(sums, a, [ONES])[0]


def mean_square(sums: Sums, a: Combination) -> Rational:
    return checked_square(mean_products(sums, a, [a])[0])


def variance(sums: Sums, a: Combination) -> Rational:
    """σ² = mean(a²) − mean(a)². Exact numbers lose nothing in that subtraction."""
    square, mu = mean_products(sums, a, [a, ONES])
    return checked_square(square - mu**2)


class ImpossibleSums(DataError):
    """No samples could have given the sums."""


def checked_square(square: Rational) -> Rational:
    """The mean square, unless it is negative, which no real samples could make it."""
    if square < 0:
        raise ImpossibleSums("No samples could have given the model's sums. Fit it again.")
    return square


def rounding(sums: Sums, j: int, tally: Tally) -> Rational:
    """δ: how far a value in column j may be from the number that it stands for."""
    if not tally.precision():
        return Rational(0)
    delta = rounding_of(tally, sqrt(mean_square(sums, column(j))), sqrt(variance(sums, column(j))))
    # A few rows that outweigh all the others must not set it for those either.
    twos = round(sums.log_weights / LOG_UNIT / sums.count / math.log(2))
    usual_weight = Rational(2 ** max(twos, 0), 2 ** max(-twos, 0))  # the geometric mean, roughly
    usual_share = usual_weight * sums.count / total_weight(sums)
    return delta * min(Rational(1), sqrt(usual_share / rounding_share(tally.precision(), 0)))


def rounding_of(tally: Tally, size: Rational, deviation: Rational) -> Rational:
    """δ for a column with that root mean square and deviation: a share of its size.

    But a few huge values, such as a fill value of 1e20, must not set it for all the others. So it
    never reaches half of the median's digits.
    """
    if not tally.precision() or not size:
        return Rational(0)
    share = rounding_share(tally.precision(), to_float(deviation / size))
    return min(share * size, sqrt(rounding_share(tally.precision(), 0)) * (_median(tally) or size))


def _median(tally: Tally) -> Rational:
    """Roughly the median size of the values that are not zero; 0 if none has been counted."""
    counts = sorted([(k, count) for k, count in tally.sizes.items() if count > 0])
    left = (sum([count for _, count in counts]) + 1) // 2
    for k, count in counts:
        left -= count
        if left <= 0:
            return Rational(16 ** max(k, 0), 2 * 16 ** max(-k, 0))
    return Rational(0)

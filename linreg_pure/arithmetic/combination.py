"""Exact combinations of columns, and what the exact sums say of them."""

from ..aliases import Any, Number, Sequence
from ..runtime import sumprod
from .exact import integers, ratio
from .lengths import length
from .rational import Rational, approximately, exact
from .sums import Sums


class Combination:
    """A sum of multiples of some columns: x − μ is 1 · (the column of x) − μ · (the ones).

    The coefficient of columns[k] is numerators[k] / denominator.
    """

    def __init__(self, columns: Sequence[int], numerators: list[int], denominator: int = 1) -> None:
        self.columns, self.numerators, self.denominator = columns, numerators, denominator

    def at(self, numerators: Any, denominator: int) -> Rational:
        """Its value where column j holds numerators[j] / denominator."""
        total = sumprod(self.numerators, [numerators[j] for j in self.columns])
        return Rational(total, self.denominator * denominator)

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


def combine(parts: Sequence[Combination], factors: Sequence[Number]) -> Combination:
    """Σ factors[k] · parts[k]

    >>> x, y = Combination([0], [1]), Combination([1], [1])
    >>> combine([x, y, x], [1, 0.5, 1]).coefficients(2) == [2, 0.5]
    True
    """
    pairs = [(part, exact(factor)) for part, factor in zip(parts, factors) if factor]
    multiples, denominator = integers([factor / part.denominator for part, factor in pairs])
    totals: dict[int, int] = {}
    for (part, _), multiple in zip(pairs, multiples):
        for j, numerator in zip(part.columns, part.numerators):
            totals[j] = totals.get(j, 0) + multiple * numerator
    return Combination(list(totals), list(totals.values()), denominator)


def mean_products(sums: Sums, a: Combination, others: Sequence[Combination]) -> list[Rational]:
    """The mean of a · b over the rows that were summed, for each b. Column 0 must be the ones."""
    rows, with_a = sums.rows, {}
    for j in {j for b in others for j in b.columns}:
        column = [rows[i][j] if j <= i else rows[j][i] for i in a.columns]
        with_a[j] = sumprod(a.numerators, column)
    return [b.at(with_a, rows[0][0] * a.denominator) for b in others]


def resolution(sums: Sums, columns: Sequence[int]) -> Rational:
    """A result of solving with these columns that is this close to a number is that number.

    Such a result is a ratio of determinants, and a determinant is no longer than its columns
    put together. For up to 9 columns that is a proof. With more that would take too long, so it is
    a rule of thumb, and never coarser than the longest column and 80 binary digits.
    """
    n, longest = len(columns), max([length(sums, j) for j in columns])
    return Rational(1, 1 << 80 + longest * max(1, min(n, 81 // n)))

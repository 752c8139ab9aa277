"""All that a fit needs to know of its samples, in a size that does not grow with them.

Put the columns side by side as Z = [1 X y], with the powers of each feature in X, and give each
row a weight w, which is 1 by default. XᵀX, Xᵀy and yᵀy are all blocks of the sums Σ w zᵢzⱼ.
Every solver turns such Moments into a Solution.
"""

from ..aliases import Any
from ..arithmetic.exact import nearest
from ..arithmetic.rounding import Tally
from ..arithmetic.sums import Sums


class Moments:
    """The sums of `count` rows, where feature f has the powers 1…degrees[f].

    `tallies` has one Tally for each feature and one for y. `log_weights` is Σ log w, which only
    the likelihood needs, as `weights.py` counts it.
    """

    def __init__(
        self, degrees: list[int], count: int, sums: Sums, tallies: list[Tally], log_weights: int
    ) -> None:
        self.degrees, self.count, self.sums = degrees, count, sums
        self.tallies, self.log_weights = tallies, log_weights
        self.width = 1 + sum(degrees)  # the number of coefficients, with the intercept

    def plus(self, other: "Moments", sign: int = 1) -> "Moments":
        """The moments of both sets of rows or, with a sign of -1, of these without the others."""
        return Moments(
            self.degrees,
            self.count + sign * other.count,
            self.sums.plus(other.sums, sign),
            [mine.plus(theirs, sign) for mine, theirs in zip(self.tallies, other.tallies)],
            self.log_weights + sign * other.log_weights,
        )

    def in_lowest_terms(self) -> "Moments":
        """The same moments in their one shortest form, however the rows were chunked."""
        sums = self.sums.in_lowest_terms()
        return Moments(self.degrees, self.count, sums, self.tallies, self.log_weights)


class Solution:
    """θ = numerators / denominator, the intercept first. `theta` is the same, rounded once."""

    def __init__(self, numerators: list[int], denominator: int) -> None:
        self.numerators, self.denominator = numerators, denominator
        self.theta = [nearest(numerator, denominator) for numerator in numerators]
        self.descent: Any = None  # the record of the steps, if there were any

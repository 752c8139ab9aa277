"""All that a fit needs to know of its samples, in a size that does not grow with them.

Put the columns side by side as Z = [1 X y], with the powers of each feature in X, and give each
row a weight w, which is 1 by default. XᵀX, Xᵀy and yᵀy are all blocks of the sums Σ w zⱼzₖ.

Every float is an integer over a power of two, and Python's integers never round. So the sums
come out the same in any order, and what was added can be taken away again.
"""

from ..aliases import Any, Matrix, Sequence
from ..arithmetic.exact import lcm, nearest
from ..arithmetic.rounding import Tally
from ..runtime import gcd, load

SHORT = 8000  # columns with fewer binary digits than this between them are far within the limits
LOG_UNIT = 2.0**60


class Sums:
    """The sums of `count` rows, where feature f has the powers 1…degrees[f].

    Σ w zⱼzₖ is rows[j][k] / unit. As it is symmetric, each row stops at its own square:

        [[Σ1],
         [Σx, Σx²],
         [Σy, Σxy, Σy²]]

    A further target is one more row like the last. `tallies` has a Tally for each feature and
    each target. `log_weights` is Σ log w, times LOG_UNIT, which the likelihood needs.
    Sums never change once they are made.
    """

    def __init__(
        self,
        degrees: list[int],
        count: int,
        rows: Matrix,
        unit: int,
        tallies: list[Tally],
        log_weights: int = 0,
    ) -> None:
        self.degrees, self.count, self.rows, self.unit = degrees, count, rows, unit
        self.tallies, self.log_weights = tallies, log_weights
        self.width = 1 + sum(degrees)  # the number of coefficients, with the intercept

    def targets(self) -> range:
        """The columns of Z that are targets."""
        return range(self.width, len(self.rows))

    def powers(self, f: int) -> range:
        """The columns of Z that are the powers of feature f."""
        first = 1 + sum(self.degrees[:f])
        return range(first, first + self.degrees[f])

    def block(self, left: Sequence[int], right: Sequence[int]) -> Matrix:
        """Σ w zⱼzₖ for each j on the left and each k on the right, times the unit.

        Two different targets have no sum together, so never ask for one.
        """
        rows = self.rows
        return [[rows[j][k] if k < j else rows[k][j if j < k else -1] for k in right] for j in left]

    def plus(self, other: "Sums", sign: int = 1) -> "Sums":
        """The sums of both sets of rows or, with a sign of -1, of these without the others."""
        unit = lcm([self.unit, other.unit])
        mine, theirs = unit // self.unit, sign * (unit // other.unit)
        pairs = zip(self.rows, other.rows)
        return Sums(
            self.degrees,
            self.count + sign * other.count,
            [[a * mine + b * theirs for a, b in zip(u, v)] for u, v in pairs],
            unit,
            [a.plus(b, sign) for a, b in zip(self.tallies, other.tallies)],
            self.log_weights + sign * other.log_weights,
        )

    def in_lowest_terms(self) -> "Sums":
        """The same sums in their one shortest form, however the rows were chunked."""
        common = self.unit
        for row in self.rows:
            for total in row:
                common = gcd(total, common)
        if common == 1:
            return self
        rows, unit = [[total // common for total in row] for row in self.rows], self.unit // common
        return Sums(self.degrees, self.count, rows, unit, self.tallies, self.log_weights)

    def check_size(self) -> None:
        """Refuse sums that have grown too long to work with."""
        if (self.unit + max([row[-1] for row in self.rows])) >> SHORT // len(self.rows):
            load("blocks.limits").check_sums(self.rows, self.unit, max(self.degrees))


class Solution:
    """θ = numerators / denominator, the intercept first. `theta` is the same, rounded once.

    It is what every solver makes of the Sums.
    """

    descent: Any = None  # the record of the steps, if there were any

    def __init__(self, numerators: list[int], denominator: int) -> None:
        self.numerators, self.denominator = numerators, denominator
        self.theta = [nearest(numerator, denominator) for numerator in numerators]

"""Which terms are redundant, and (XᵀX)⁻¹ on the others.

The rule: take the terms in order, and fit each to those kept so far. A term is redundant if what
that leaves of it is no more than rounding the data could have left. If the leftover is Σⱼ vⱼxⱼ,
and each xⱼ may be off by δⱼ, then rounding could give it a mean square of Σⱼ (vⱼδⱼ)².
A term is constant if the intercept alone leaves no more of it than that.
"""

from ..aliases import Matrix, Optional, Vector
from ..arithmetic.exact import magnitude
from ..arithmetic.rational import Rational, approximately
from ..estimator.sums import Solution, Sums
from ..runtime import sumprod
from .means import Combination, mean_square, total_weight
from .unknown import Relation, Unknown

DIGITS = 120  # binary ones


class Inverse:
    """(XᵀX)⁻¹ = QᵀQ · scale, in integers.

    The rows of Q are what the rule leaves of each kept term, scaled to a mean square of 1. They are
    at right angles to each other, so the inverse takes no further elimination.
    """

    def __init__(self, sums: Sums, orthonormal: list[Combination]) -> None:
        width = sums.width
        # A row of Q has a mean square of 1. Keep the digits that matter in the largest column.
        largest = max([magnitude(row[-1], sums.rows[0][0]) for row in sums.rows[:width] if row[-1]])
        bits = DIGITS + largest // 2
        self.Q: Matrix = [
            [(v.numerator << bits) // v.denominator for v in q.coefficients(width)]
            for q in orthonormal
        ]
        self.columns = [[q[j] for q in self.Q] for j in range(width)]
        self.scale = approximately(1 / (total_weight(sums) * (1 << 2 * bits)))
        self.diagonal = [self.entry(j, j) for j in range(width)]

    def entry(self, j: int, k: int) -> Rational:
        """(XᵀX)⁻¹ⱼₖ"""
        return self.scale * Rational(sumprod(self.columns[j], self.columns[k]))

    def leverage(self, z: Vector) -> Rational:
        """xᵀ(XᵀX)⁻¹x, for the row whose terms are x = z / z₀."""
        u = [sumprod(q, z) for q in self.Q]
        return self.scale * Rational(sumprod(u, u), z[0] * z[0])


class Analysis:
    """What the rule finds in some sums. `FewTerms` and `ManyTerms` are the two ways to apply it.

    `constants` and `relations` have a Relation for each constant term, and each other redundant
    one. `unknown` is None if there are none.
    """

    def __init__(
        self, sums: Sums, intercept: bool, constants: list[Relation], relations: list[Relation]
    ) -> None:
        self.sums, self.intercept = sums, intercept
        self.constants, self.relations = constants, relations
        self._inverse: Optional[Inverse] = None
        self.unknown = Unknown(self) if constants or relations else None

    def rank(self) -> int:
        """The number of independent terms, counting the intercept."""
        terms = self.sums.width - (not self.intercept)
        return terms - len(self.constants) - len(self.relations)

    def inverse(self) -> Inverse:
        if self._inverse is None:
            self._inverse = Inverse(self.sums, self.orthonormal())
        return self._inverse

    def orthonormal(self) -> list[Combination]:
        """What is left of each kept term, scaled to a mean square of 1."""
        raise NotImplementedError

    def solve(self) -> list[Solution]:
        """θ for each target. If many fit equally, the one whose standardised slopes are shortest.

        Gradient descent on standardised features finds the same one. Unlike the shortest θ
        itself, that choice does not depend on the units.
        """
        raise NotImplementedError

    def least_error(self, solution: Solution) -> Rational:
        """mean((h − y)²) at the minimum, for the one target whose solution this is."""
        raise NotImplementedError


def squared_error(sums: Sums, solution: Solution, y: int) -> Rational:
    """mean((h − y)²) on any samples, for the target in column y."""
    columns, below = list(range(sums.width)) + [y], solution.denominator
    return mean_square(sums, Combination(columns, solution.numerators + [-below], below))

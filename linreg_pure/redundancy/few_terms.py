"""The rule for redundancy on exact numbers, for a few features with no powers."""

from ..aliases import Matrix, Vector
from ..arithmetic.exact import integers
from ..arithmetic.rational import Rational, sqrt
from ..estimator.sums import Solution, Sums
from ..lesson.fraction_free import eliminate
from ..lesson.vector import dot, scale, subtract
from .analysis import Analysis
from .means import Combination, column, mean_square, rounding, variance
from .unknown import Relation


def leftover(sums: Sums, j: int, others: list[int]) -> Combination:
    """Column j, less its least-squares fit to some independent columns."""
    if not others:
        return column(j)
    rows, pivots = eliminate(sums.block(others, others + [j]))
    return Combination(others + [j], [-row[-1] for row in rows] + [pivots[-1]], pivots[-1])


class FewTerms(Analysis):
    """`kept` lists the columns that the rule keeps, and `leftovers` what it leaves of each."""

    def __init__(self, sums: Sums, intercept: bool) -> None:
        features = range(1, sums.width)
        deltas = [Rational(0)] + [rounding(sums, j, sums.tallies[j - 1]) for j in features]

        def as_relation(j: int, others: list[int]) -> Relation:
            v = leftover(sums, j, others)
            squares = [(deltas[k] * v_k) ** 2 for k, v_k in zip(v.columns, v.numerators)]
            return Relation(v, sum(squares, Rational(0)) / v.denominator**2)

        def holds(relation: Relation) -> bool:
            return mean_square(sums, relation.combination) <= relation.allowance

        ones = [0] if intercept else []
        self.kept, self.leftovers = list(ones), [column(j) for j in ones]
        constants, relations = [], []
        for j in features:
            if holds(relation := as_relation(j, ones)):
                constants.append(relation)
            elif holds(relation := as_relation(j, self.kept)):
                relations.append(relation)
            else:
                self.kept.append(j)
                self.leftovers.append(relation.combination)
        super().__init__(sums, intercept, constants, relations)

    def orthonormal(self) -> list[Combination]:
        return [v.divided_by(sqrt(mean_square(self.sums, v))) for v in self.leftovers]

    def solve(self) -> list[Solution]:
        solutions = []
        for target in self.sums.targets():
            error = leftover(self.sums, target, self.kept)  # y − h, so θ is minus the rest of it
            theta = scale(-1, self._by_column(error))
            solutions.append(self._shortest(theta, error.denominator))
        return solutions

    def _shortest(self, theta: Vector, denominator: int) -> Solution:
        """Of all the θ − Σᵢ cᵢvᵢ, which predict alike, the one with the least Σⱼ σⱼ²θⱼ².

        The vᵢ are the relations. Finding c is a small least-squares problem of its own, weighted by
        the variances: (VDVᵀ)c = VDθ, with the vᵢ as the rows of V, and the σⱼ² on D's diagonal.
        """
        if not self.relations:
            return Solution(theta, denominator)
        spread = variance if self.intercept else mean_square
        D, _ = integers([spread(self.sums, column(j)) for j in range(self.sums.width)])
        V = [self._by_column(relation.combination) for relation in self.relations]
        VD: Matrix = [[v_j * d_j for v_j, d_j in zip(v, D)] for v in V]
        rows, pivots = eliminate([[dot(vD, other) for other in V + [theta]] for vD in VD])
        shortest = scale(pivots[-1], theta)
        for v, row in zip(V, rows):
            shortest = subtract(shortest, scale(row[-1], v))
        return Solution(shortest, denominator * pivots[-1])

    def _by_column(self, a: Combination) -> Vector:
        """Its numerator for each column of X."""
        numerators = dict(zip(a.columns, a.numerators))
        return [numerators.get(j, 0) for j in range(self.sums.width)]

    def least_error(self, solution: Solution) -> Rational:
        return mean_square(self.sums, leftover(self.sums, self.sums.width, self.kept))

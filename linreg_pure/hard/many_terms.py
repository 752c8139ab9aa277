"""The way to θ for any problem: standardise it, factor it, and solve it."""

from ..aliases import Number, Vector
from ..arithmetic.exact import integers, ratio
from ..arithmetic.rational import Rational
from ..arithmetic.rounding import Tally
from ..estimator.sums import Solution, Sums
from ..redundancy.analysis import Analysis, squared_error
from ..redundancy.means import Combination, column, mean_square, variance
from ..runtime import load
from .factor import FEWEST_BITS, factorise, wide_factor
from .problem import Problem, combine
from .shortest import Shortest
from .solving import ACCURACY, minimum
from .working import Floats, exactly


class ManyTerms(Analysis):
    """The rule for redundancy and the solution, both from one Cholesky `factor`."""

    def __init__(self, sums: Sums, intercept: bool, ridge: Number, descent: Vector) -> None:
        """`descent` has the learning rate and the iterations, or is empty for the other solver."""
        self.ridge, self.descent = ridge, descent
        problem = _ridge_problem(sums, intercept, ridge) if ridge else Problem(sums, intercept)
        self.factor = factorise(problem)
        self._rank = None if ridge else len(self.factor.kept)
        super().__init__(sums, intercept, problem.constants, self.factor.relations())

    def rank(self) -> int:
        """Ridge does not change it."""
        if self._rank is None:
            self._rank = len(factorise(Problem(self.sums, self.intercept)).kept)
        return self._rank

    def orthonormal(self) -> list[Combination]:
        factor, problem = self.factor, self.factor.problem
        if isinstance(factor.numbers, Floats):  # enough to solve with, but not for the last digit
            factor = wide_factor(problem, FEWEST_BITS)
        rows = [[exactly(factor.numbers, weight) for weight in q] for q in factor.orthonormal]
        return [combine(problem.terms, row) for row in rows]

    def solve(self) -> list[Solution]:
        factor = self.factor
        if self.descent:
            solve_by_descent = load("descending.on_sums").solve_by_descent
            return [solve_by_descent(factor, y, *self.descent) for y in self.sums.targets()]
        if not factor.redundant:
            found = [minimum(factor, y)[1] for y in self.sums.targets()]
        else:  # with digits to spare for sharing it out
            shortest, accuracy = Shortest(factor), ACCURACY**2
            found = [
                shortest.coefficients(minimum(factor, y, accuracy)[0], y)
                for y in self.sums.targets()
            ]
        return [Solution(*integers(coefficients)) for coefficients in found]

    def least_error(self, solution: Solution) -> Rational:
        """θ is right to ACCURACY: too coarse if it explains nearly all of y, or nearly none."""
        sums, problem, y = self.sums, self.factor.problem, self.sums.width
        error, size = squared_error(sums, solution, y), mean_square(sums, column(y))
        extremes = [Rational(0), variance(sums, column(y)), size]
        if solution.descent or self.ridge:
            return error
        if all(abs(error - extreme) >= ACCURACY * size for extreme in extremes):
            return error
        accuracy = ACCURACY * problem.resolution(y)
        error = 2 * problem.cost(minimum(self.factor, y, accuracy)[0], y)
        reached = [extreme for extreme in extremes if abs(error - extreme) < accuracy * size]
        return reached[0] if reached else error


def _ridge_problem(sums: Sums, intercept: bool, ridge: Number) -> Problem:
    """Ridge adds λ Σⱼ θⱼ² to the sum of squares, for j >= 1. That turns XᵀX into XᵀX + λI.

    It has one minimum whatever the data, so no term is redundant and rounding needs no allowance.
    """
    top, bottom = ratio(ridge)
    rows = [[total * bottom for total in row] for row in sums.rows]
    for j in range(1, sums.width):
        rows[j][j] += top * sums.unit
    as_if_exact = [Tally({}, {})] * len(sums.tallies)
    penalised = Sums(sums.degrees, sums.count, rows, sums.unit * bottom, as_if_exact)
    problem = Problem(penalised, intercept)
    problem.noise = []
    return problem

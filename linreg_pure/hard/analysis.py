"""The way to θ for any problem: standardise it, factor it, and solve it."""

from ..aliases import Any
from ..arithmetic.exact import integers, ratio
from ..arithmetic.rounding import Tally
from ..arithmetic.sums import Sums
from ..estimator.moments import Moments, Solution
from ..estimator.settings import Settings
from .factor import factorise
from .problem import Problem
from .solving import ACCURACY, solve


class Analysis:
    """A problem's factor, and in `unknown` what its samples do not determine, if anything."""

    def __init__(self, moments: Moments, settings: Settings) -> None:
        self.settings = settings
        self.moments = moments.in_lowest_terms()
        if settings.ridge:
            self.factor = factorise(_ridge_problem(self.moments, settings))
        else:
            self.factor = factorise(Problem(self.moments, settings.fit_intercept))
        self._rank = None if settings.ridge else len(self.factor.kept)
        self.unknown: Any = None
        if self.factor.redundant or self.factor.problem.constants:
            from .redundancy import Unknown

            self.unknown = Unknown(self.factor)

    def rank(self) -> int:
        """The number of independent terms, counting the intercept. Ridge does not change it."""
        if self._rank is None:
            self._rank = len(factorise(Problem(self.moments, self.settings.fit_intercept)).kept)
        return self._rank

    def solve(self) -> Solution:
        settings, factor = self.settings, self.factor
        if settings.solver == "gradient_descent":
            from .descending import solve_by_descent

            return solve_by_descent(factor, settings.learning_rate, settings.iterations)
        if factor.redundant:
            from .shortest import Shortest

            theta, _ = solve(factor, ACCURACY**2)  # with digits to spare for sharing it out
            coefficients = Shortest(factor).coefficients(theta)
        else:
            _, coefficients = solve(factor)
        return Solution(*integers(coefficients))


def _ridge_problem(moments: Moments, settings: Settings) -> Problem:
    """Ridge adds λ Σⱼ θⱼ² to the sum of squares, for j >= 1. That turns XᵀX into XᵀX + λI.

    It has one minimum whatever the data, so no term is redundant and rounding needs no allowance.
    """
    top, bottom = ratio(settings.ridge)
    diagonal = [0] + [top] * (moments.width - 1) + [0]  # the intercept, the slopes, y
    penalty = Sums([[0] * j + [entry] for j, entry in enumerate(diagonal)], bottom)
    as_if_exact = [Tally({}, {})] * len(moments.tallies)
    penalised = Moments(moments.degrees, moments.count, moments.sums.plus(penalty), as_if_exact, 0)
    problem = Problem(penalised, settings.fit_intercept)
    problem.noise = []
    return problem

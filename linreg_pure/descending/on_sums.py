"""Gradient descent for the estimator: the lesson's update rule on the standardised problem.

A move δ changes the gradient by Hδ. So with the sums a step costs n², however many rows there
were. The steps are taken in floats, in legs. Each time the gradient has shrunk a thousandfold,
a new leg starts from the exact gradient, so that rounding never builds up.
"""

from ..aliases import Optional, Vector
from ..arithmetic.exact import integers, to_float
from ..arithmetic.rational import Rational, shortened, sqrt
from ..errors import ConvergenceError, finite
from ..estimator.sums import Solution
from ..hard.factor import Factor
from ..hard.shortest import Shortest
from ..hard.working import Floats, near_one
from ..lesson.vector import add, scale, subtract
from ..redundancy.means import column, mean_square
from ..runtime import sumprod
from .rates import check_rate, stable_rate
from .stopping import MAX_STEPS, Descent, Pace, history

# A coefficient is close enough if its error is under the first share of itself, or if the error
# of its term is under the second share of y's spread. The predictions must have the first share.
AIM = (Rational(1, 2**34), Rational(1, 2**100))
ENOUGH = (Rational(1, 2**21), Rational(1, 2**52))  # six digits


def solve_by_descent(
    factor: Factor, y: int, rate: Optional[float], steps: Optional[int]
) -> Solution:
    """θ after exactly `steps` steps from zero or, with None, once it has six digits or more.

    The factor never moves θ. It gives the way to the minimum, which tells when to stop.
    """
    descender = _Descender(factor, y)
    H = descender.H or [[1.0]]  # with no terms at all, any rate will do
    chosen = rate or stable_rate(H)
    check_rate(H, chosen, lambda count: descender.run(chosen, count).descent)
    solution = descender.run(chosen, steps)
    if steps is None and not solution.descent.converged:
        raise ConvergenceError(
            f"Gradient descent has not converged after {len(solution.descent.costs) - 1} steps:"
            " even after scaling, the features are too collinear or the learning rate is too"
            ' small. Use solver="normal_equation", or set iterations.',
            solution.descent,
        )
    return solution


class _Descender:
    def __init__(self, factor: Factor, y: int) -> None:
        self.factor, self.problem, self.y = factor, factor.problem, y
        terms, sums = range(len(self.problem.terms)), self.problem.sums
        self.H = [[to_float(h) for h in self.problem.curvature(j, terms)] for j in terms]
        self.nulls, self.sensitivities = factor.null_vectors(), factor.sensitivities()
        self.shortest = Shortest(factor) if self.nulls else None
        spread = mean_square(sums, self.problem.centred(column(y))) or mean_square(sums, column(y))
        self.spread, self.worth_the_spread = sqrt(spread), self.problem.coefficients_worth(spread)

    def run(self, rate: float, steps: Optional[int]) -> Solution:
        """Descend from zero for that many steps or, with None, for as long as it is worth it."""
        theta = [Rational(0)] * len(self.H)
        costs, limit, stalled = history(rate), MAX_STEPS if steps is None else steps, False
        while True:
            costs.append(finite(to_float(self.problem.cost(theta, self.y)), "The cost"))
            gradient = self._gradient(theta)
            coefficients, errors, distance = self._estimates(theta, gradient)
            arrived = self._within(AIM, coefficients, errors, distance)
            if len(costs) > limit or (steps is None and (arrived or stalled)):
                break
            pace = Pace() if steps is None else None
            move, stalled = self._leg(gradient, rate, costs, limit, arrived, pace)
            theta = self._on_kept_terms(add(theta, move))

        # What descent cannot tell from zero, at its very finest, becomes zero.
        rounded = list(map(shortened, coefficients, scale(AIM[1], self.worth_the_spread)))
        solution = Solution(*integers(rounded))
        converged = self._within(ENOUGH, coefficients, errors, distance)
        solution.descent = Descent(solution.theta, list(costs), rate, converged)
        return solution

    def _leg(
        self,
        gradient: Vector,
        rate: float,
        costs: Vector,
        limit: int,
        is_last: bool,
        pace: Optional[Pace],
    ) -> tuple[Vector, bool]:
        """Take steps in floats, adding each cost but the last. Returns (δ, whether it stalled)."""
        start, size = near_one(Floats(), gradient)  # the floats count in units of this size
        unit, first_cost = to_float(size) if any(start) else 0.0, costs[-1]
        small = -1.0 if is_last else 1e-6 * sumprod(start, start)
        delta, slope = [0.0] * len(start), start
        while True:
            delta = subtract(delta, scale(rate, slope))  # θ := θ − α∇J
            slope = [g + sumprod(row, delta) for g, row in zip(start, self.H)]
            stalled = bool(pace and pace.is_hopeless(slope))
            if len(costs) >= limit or stalled or sumprod(slope, slope) <= small:
                return scale(size, delta), stalled
            # On a bowl, the cost changes by the move times the mean of its two ends' gradients.
            change = (sumprod(delta, start) + sumprod(delta, slope)) / 2 * unit * unit
            costs.append(max(first_cost + change, 0.0))

    def _gradient(self, theta: Vector) -> list[Rational]:
        """∇J, with each redundant term taken as exactly the combination that it nearly is."""
        gradient = self.problem.gradient(theta, self.y)
        for j, v in self.nulls.items():
            gradient[j] -= sum([weight * gradient[k] for k, weight in v.items()])
        return gradient

    def _on_kept_terms(self, theta: Vector) -> Vector:
        """The θ with the same predictions that gives the redundant terms nothing."""
        theta = list(theta)
        for j, v in self.nulls.items():
            share = theta[j]
            for k, weight in v.items():
                theta[k] -= share * weight
        return theta

    def _estimates(self, theta: Vector, gradient: Vector) -> tuple[Vector, Vector, Rational]:
        """The raw coefficients, how far each may be off, and how far the predictions may be."""
        way, distance = self.factor.newton_step(gradient)
        if self.shortest:
            errors = [2 * abs(part) for part in self.shortest.coefficients(way, self.y)]
            return self.shortest.coefficients(theta, self.y), errors, distance
        errors = scale(distance, self.sensitivities)
        return self.problem.coefficients(theta), errors, distance

    def _within(
        self,
        goal: tuple[Rational, Rational],
        coefficients: Vector,
        errors: Vector,
        distance: Rational,
    ) -> bool:
        of_itself, of_y = goal
        if distance > of_itself * self.spread:
            return False
        triples = zip(errors, coefficients, self.worth_the_spread)
        return all(e <= of_itself * abs(c) or e <= of_y * worth for e, c, worth in triples)

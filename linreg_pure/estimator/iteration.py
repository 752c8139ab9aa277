"""Gradient descent for the estimator: the lesson's loop on standardised features.

The gradient Xᵀ(Xθ − y)/m is Hθ − Xᵀy/m, so with the moments a step costs O(n²), not O(mn).
The steps are taken in floats. Each time the gradient has shrunk a thousandfold, θ and its
gradient are taken afresh from the exact moments, so that rounding never builds up.
"""

from ..aliases import Any, Number, Optional, Vector
from ..arithmetic.exact import integers, nearest, shift
from ..checked.rates import check_rate, stable_rate
from ..checked.stopping import MAX_STEPS, Pace
from ..checked.values import finite
from ..descent import Descent
from ..errors import ConvergenceError
from ..lesson.vector import scale, subtract
from ..runtime import bit_length, history, isqrt, sumprod
from .equations import Equations, Solution, add

# Binary digits for each coefficient, and how far below y a term must be to count as zero.
AIM = (34, 100)
ENOUGH = (21, 52)  # six decimal digits


def _combine(recipe: list[tuple[int, int]], values: Vector) -> int:
    return int(sum([weight * values[k] for k, weight in recipe]))


def _centred_terms(equations: Equations) -> list[list[tuple[int, int]]]:
    """Each term with mean 0, as a list of (position of a used term, its weight).

    Powers are taken of x − x̄, because those of an x far from zero are nearly parallel.
    """
    recipes = [[(k, 1)] for k in range(len(equations.used))]
    if not equations.intercept:
        return recipes
    ones, first = equations.G[0], 1
    for degree in equations.moments.degrees:
        if all(j not in equations.constant for j in range(first, first + degree)):
            start, polynomial = equations.used.index(first), [1]
            for k in range(start, start + degree):
                pairs = zip([0] + polynomial, polynomial + [0])
                polynomial = [ones[0] * a - ones[start] * b for a, b in pairs]
                recipes[k] = list(enumerate(polynomial[1:], start))
        first += degree
    return recipes[:1] + [
        [(0, -_combine(recipe, ones))] + [(k, weight * ones[0]) for k, weight in recipe]
        for recipe in recipes[1:]
    ]


class _Standardised:
    """The problem in terms with mean square 1: term i is recipes[i] / 2 ** bits."""

    def __init__(self, equations: Equations) -> None:
        self.equations, recipes = equations, _centred_terms(equations)
        self.count = equations.moments.sums[0][0] << 2 * equations.boost  # m, in G's units
        halves = [[_combine(recipe, row) for row in equations.G] for recipe in recipes]
        H = [[_combine(recipe, half) for recipe in recipes] for half in halves]
        self.bits = 80 + max(bit_length(row[i]) for i, row in enumerate(H)) // 2
        units = [isqrt((self.count << 2 * self.bits) // row[i]) for i, row in enumerate(H)]
        self.recipes = [[(k, w * unit) for k, w in r] for r, unit in zip(recipes, units)]
        one = self.count << 2 * self.bits
        self.H = [[nearest(h * u * v, one) for h, v in zip(row, units)] for row, u in zip(H, units)]

    def cost(self, numerators: Vector, bits: int) -> float:
        moments = self.equations.moments
        error = moments.squared_error(self.equations.solution(numerators, bits).numerators, bits)
        return float(finite(nearest(error, 2 * moments.sums[0][0] << 2 * bits), "The cost"))

    def doubts(self, residual: Vector, bits: int) -> list[int]:
        """How far each θⱼ may be from the minimum, as a power of two, judged by the gradient."""
        whitened, exponent = self.equations.factor.whiten(residual)
        return self.equations.factor.error_bounds(whitened, exponent - bits)

    def floors(self, depth: int) -> list[int]:
        """The size, as a power of two, at which each term is 2 ** depth below y's spread."""
        moments, equations = self.equations.moments, self.equations
        last = len(moments.sums) - 1
        spread = moments.spread(last, equations.intercept) or moments.spread(last, False)
        length = (bit_length(spread) - bit_length(moments.sums[0][0])) // 2 + equations.boost
        return [length - depth - size for size in equations.factor.sizes]

    def within(
        self, goal: tuple[int, int], numerators: Vector, bits: int, residual: Vector
    ) -> bool:
        triples = zip(numerators, self.doubts(residual, bits), self.floors(goal[1]))
        return not any(residual) or all(
            doubt <= floor or (value and doubt < bit_length(value) - bits - goal[0])
            for value, doubt, floor in triples
        )

    def stretch(self, residual: Vector, bits: int, rate: float, steps: int, stop: Any) -> Any:
        """Descend from a point with this residual. Returns (Δθ, its exponent, changes in cost)."""
        exact = [-_combine(recipe, residual) for recipe in self.recipes]
        # The floats count in units of 2 ** size, near the gradient's own size.
        size = max(map(bit_length, exact)) - bit_length(self.count)
        start = [nearest(g << max(-size, 0), self.count << max(size, 0)) for g in exact]
        size -= self.bits + bits
        rows = [row + [g] for row, g in zip(self.H, start)]
        unit = nearest(1 << max(size, 0), 1 << max(-size, 0)) if any(exact) else 0.0

        def evaluate(delta: Vector) -> tuple[Number, Vector]:
            point = delta + [1.0]
            gradient = [sumprod(row, point) for row in rows]
            return (sumprod(delta, start) + sumprod(delta, gradient)) * unit * 0.5 * unit, gradient

        small = 1e-6 * sumprod(start, start)
        arrived = stop and (
            lambda _, gradient: sumprod(gradient, gradient) <= small or stop(gradient)
        )
        delta = [0.0] * len(start)
        changes, gradient = [0.0], start
        while len(changes) <= steps and not (arrived and arrived(delta, gradient)):
            delta = subtract(delta, scale(rate, gradient))
            change, gradient = evaluate(delta)
            changes.append(change)
        moves, denominator = integers(delta)
        step = [0] * len(moves)
        for recipe, move in zip(self.recipes, moves):
            for k, weight in recipe:
                step[k] += weight * move
        return step, size - self.bits - bit_length(denominator) + 1, changes

    def run(self, rate: float, steps: int, until_converged: bool = False) -> Solution:
        numerators, bits, residual = [0] * len(self.H), 0, self.equations.b
        costs, stalled = history(rate), False
        costs.append(self.cost(numerators, bits))

        def give_up(gradient: Vector) -> bool:
            nonlocal stalled
            stalled = until_converged and hopeless(gradient)
            return stalled

        while len(costs) <= steps and not stalled:
            done, hopeless = self.within(AIM, numerators, bits, residual), Pace().is_hopeless
            if done and until_converged:
                break
            left, before = steps + 1 - len(costs), costs[-1]
            step, exponent, changes = self.stretch(residual, bits, rate, left, not done and give_up)
            numerators, bits = add(numerators, bits, step, exponent)
            residual = self.equations.residual(numerators, bits)
            for change in changes[1:-1]:
                costs.append(before + change if before > -change else 0.0)
            costs.append(self.cost(numerators, bits))
        converged = self.within(ENOUGH, numerators, bits, residual)
        if any(residual):  # what descent cannot tell from zero, at its very finest, is zero
            triples = zip(numerators, self.doubts(residual, bits), self.floors(AIM[1]))
            numerators = [
                0 if d <= f and abs(v) <= shift(1, d + bits) else v for v, d, f in triples
            ]
        solution = self.equations.solution(numerators, bits)
        solution.descent = Descent(solution.theta, list(costs), rate, converged)
        return solution


def solve_by_descent(equations: Equations, rate: Optional[float], steps: Optional[int]) -> Solution:
    """θ after exactly `steps` steps from zero or, with None, once it has six digits or more."""
    if not equations.used:  # every column is zero and there is no intercept: nothing can move
        solution, sums = equations.solve(), equations.moments.sums
        costs = [finite(nearest(sums[-1][-1], 2 * sums[0][0]), "The cost")] * (1 + (steps or 0))
        solution.descent = Descent(solution.theta, costs, rate or 1.0, True)
        return solution
    problem = _Standardised(equations)
    chosen = rate or stable_rate(problem.H)
    check_rate(problem.H, chosen, lambda count: problem.run(chosen, count).descent)
    solution = problem.run(chosen, MAX_STEPS if steps is None else steps, steps is None)
    if steps is None and not solution.descent.converged:
        raise ConvergenceError(
            f"Gradient descent has not converged after {len(solution.descent.costs) - 1} steps:"
            " even after scaling, the features are too collinear or the learning rate is too"
            ' small. Use solver="normal_equation", or set iterations.',
            solution.descent,
        )
    return solution

"""Batch gradient descent: θ := θ − α ∇J(θ), again and again.

J is a bowl whose curvature is the matrix H = XᵀX/m. A step multiplies the distance from
the minimum, along each eigenvector of H, by 1 − αλ. So descent converges from any start
exactly when 0 < α < 2/λmax, and it is slow when the smallest λ is far below the largest.
"""

from .errors import ConvergenceError, DivergenceError
from .matrix import columns_of, largest_eigenvalue, product
from .model import cost_of, design, errors_of, gradient_of
from .support.aliases import Callable, Data, Matrix, Number, Optional, Vector
from .support.checks import check_steps, finite
from .support.inputs import check_range, check_samples, check_theta, same_type
from .support.runtime import FLOAT, history
from .support.stopping import arrival_test, pace_test
from .vector import divide, subtract_multiple

MAX_STEPS = 100_000


class Descent:
    """Where a descent ended. costs[0] is the cost at the start, costs[k] that after k steps."""

    def __init__(self, theta: Vector, costs: Vector, learning_rate: Number, converged: bool):
        self.theta = theta
        self.costs = costs
        self.learning_rate = learning_rate
        self.converged = converged

    def __repr__(self) -> str:
        return (
            f"Descent(theta={self.theta}, steps={len(self.costs) - 1}, converged={self.converged})"
        )


def descend(
    evaluate: Callable[[Vector], tuple[Number, Vector]],
    theta: Vector,
    learning_rate: Number,
    steps: int,
    arrived: Optional[Callable[[Vector, Vector], bool]] = None,
) -> tuple[Vector, Vector]:
    """The loop. Returns (θ, costs) after `steps` steps, or as soon as it has `arrived`.

    `evaluate` gives the cost and the gradient at θ. Each step builds a new list from one
    gradient, so all the θⱼ change at once.
    """
    cost, gradient = evaluate(theta)
    costs = history(cost)
    for _ in range(steps):
        if arrived and arrived(theta, gradient):
            break
        theta = subtract_multiple(theta, learning_rate, gradient)
        cost, gradient = evaluate(theta)
        costs.append(cost)
    return theta, list(costs)


def stable_rate(H: Matrix) -> Number:
    """A rate of at most 1/λmax: no eigenvalue exceeds the largest row sum of |H| (Gershgorin).

    >>> stable_rate([[1, -1], [-1, 3]])
    0.25
    """
    return 1 / max(sum(map(abs, row)) for row in H)


def check_rate(H: Matrix, learning_rate: Number, run: Callable[[int], Descent]) -> None:
    """Raise DivergenceError unless α < 2/λmax. `run(steps)` supplies the first steps for it."""
    if learning_rate < 2 * stable_rate(H):
        return
    limit = 2 / largest_eigenvalue(H)
    if learning_rate < limit * (1 - 4 * FLOAT.epsilon):
        return
    # Ten steps show the cost climbing. Stop sooner if they would climb out of sight.
    growth = 2 * learning_rate / limit
    steps = 0
    while steps < 10 and growth ** (steps + 1) < 1e8:
        steps += 1
    raise DivergenceError(
        f"Gradient descent diverges at a learning rate of {float(learning_rate):.6g}. The largest"
        f" stable rate on this data is about {limit:.3g}: stay well below it, or give none.",
        run(steps),
        limit,
    )


def gradient_descent(
    X: Data,
    y: Data,
    *,
    learning_rate: Optional[Number] = None,
    iterations: Optional[int] = None,
    theta0: Optional[Data] = None,
) -> Descent:
    """Minimise the cost by descent from `theta0`, or from zero.

    With no `learning_rate` it picks a stable one. With `iterations` it takes exactly that
    many steps. Without, it goes on until it has converged, or raises ConvergenceError.

    >>> gradient_descent([1, 2], [1, 2], learning_rate=0.1, iterations=1).theta
    [0.15000000000000002, 0.25]
    >>> [round(t, 6) for t in gradient_descent([-1, 0, 1], [1, 3, 5]).theta]
    [3.0, 2.0]
    """
    X, y = check_samples(X, y)
    rate, iterations = check_steps(learning_rate, iterations)
    n = len(X[0])
    start = [0] * (1 + n) if theta0 is None else check_theta(theta0, n)
    given = design(X)  # the exact numbers; from here on, X holds floats unless all is Fractions
    start, y, (rate,), *X = same_type([start, y, [rate or 0]] + given)
    columns = columns_of(X)
    check_range(columns, y)

    H = [divide(row, len(X)) for row in product(columns, X)]
    rate = rate or stable_rate(H)
    arrived = arrival_test(columns_of(given), columns, y if any(y) else errors_of(start, X, y))

    def evaluate(theta: Vector) -> tuple[Number, Vector]:
        errors = errors_of(theta, X, y)
        return finite(cost_of(errors), "The cost"), gradient_of(errors, columns)

    def run(steps: int, stop: Optional[Callable[[Vector, Vector], bool]] = None) -> Descent:
        theta, costs = descend(evaluate, start, rate, steps, stop)
        return Descent(theta, costs, rate, arrived(theta, evaluate(theta)[1]))

    check_rate(H, rate, run)
    if iterations is not None:
        return run(iterations)
    hopeless = pace_test(MAX_STEPS)
    result = run(MAX_STEPS, lambda theta, gradient: arrived(theta, gradient) or hopeless(gradient))
    if not result.converged:
        raise ConvergenceError(
            f"Gradient descent is too slow here: it has not converged after {len(result.costs) - 1}"
            " steps. Scale the features with StandardScaler, leave the learning rate unset, or use"
            " normal_equation. The error's `result` holds the steps taken.",
            result,
        )
    return result

"""The public form of `lesson/descent.py`: it picks a rate, keeps the costs, and stops in time."""

import math

from .aliases import Any, Callable, Data, Matrix, Number, Optional, Vector
from .checked.inputs import check_theta, read_samples, rows_of
from .checked.parameters import check_steps
from .descending.rates import check_rate, gram, stable_rate
from .descending.replay import Replay
from .descending.stopping import MAX_STEPS, Arrival, Descent, Pace, history
from .errors import ConvergenceError, DataError
from .guarded.numbers import as_floats, convert, fraction_type, without_overflow
from .lesson.descent import descend
from .lesson.matrix import matvec, transpose
from .lesson.model import cost
from .lesson.normal import with_ones
from .lesson.vector import subtract
from .runtime import FLOAT, MICROPYTHON, load


class Bowl:
    """The shape of the cost. With H = XᵀX/m and b = Xᵀy/m, its gradient is Hθ − b."""

    def __init__(self, X: Matrix, y: Vector) -> None:
        self.columns, m = transpose(with_ones(X)), len(X)
        _check_range(self.columns, y)
        self.H = [[total / m for total in row] for row in gram(self.columns)]
        self.b = [total / m for total in matvec(self.columns, y)]

    def gradient(self, theta: Vector) -> Vector:
        """∇J(θ), without a pass over the samples."""
        return subtract(matvec(self.H, theta), self.b)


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
    many steps. Without, it goes on until it has converged, or raises ConvergenceError. To be
    sure that it has, it compares θ with the normal equation's. A rate that would diverge is a
    DivergenceError in either case.

    >>> gradient_descent([1, 2], [1, 2], learning_rate=0.1, iterations=1).theta
    [0.15000000000000002, 0.25]
    >>> [round(t, 6) for t in gradient_descent([-1, 0, 1], [1, 3, 5]).theta]
    [3.0, 2.0]
    """
    features, targets = read_samples(X, y)
    given_rate, iterations = check_steps(learning_rate, iterations)
    start = (
        [0] * (1 + len(features))
        if theta0 is None
        else check_theta(theta0, len(features), "theta0")
    )

    # The steps are taken in Fractions if those are given, and otherwise in floats.
    numbers: list[Any] = [rows_of(features), targets, start, [given_rate or 0]]
    fraction = fraction_type(*numbers)
    X, y, start, (rate,) = convert(fraction, numbers) if fraction else as_floats(numbers)
    bowl = Bowl(X, y)
    rate = rate or stable_rate(bowl.H)

    def find_minimum() -> Vector:
        return list(load("guarded.least_squares").LeastSquares(features, targets).minimum(start))

    # If y is all zeros, the first predictions are the only measure of what is small.
    arrival = Arrival(bowl.columns, y if any(y) else matvec(with_ones(X), start), find_minimum)

    def run(steps: int, stop: Optional[Callable[[Vector], bool]] = None) -> Descent:
        costs, path = history(rate), []
        for theta in descend(start, X, y, rate):
            if not MICROPYTHON:  # a board has no room for it
                path.append(list(theta))
            costs.append(without_overflow(cost, "The cost", theta, X, y))
            if len(costs) > steps or (stop and stop(theta)):
                break
        result = Descent(theta, list(costs), rate, arrival.reached(theta, bowl.gradient(theta)))
        result.path = path
        if MICROPYTHON:
            result.path = Replay(lambda: descend(start, X, y, rate), len(costs))
        return result

    check_rate(bowl.H, rate, run)
    if iterations is not None:
        return run(iterations)

    pace = Pace()

    def is_over(theta: Vector) -> bool:
        gradient = bowl.gradient(theta)
        return arrival.reached(theta, gradient) or pace.is_hopeless(gradient)

    result = run(MAX_STEPS, is_over)
    if not result.converged:
        raise _too_slow(result, stable_rate(bowl.H))
    return result


def _too_slow(result: Descent, safe_rate: Number) -> ConvergenceError:
    """The error, with the cures that have not been tried."""
    cures = ["scale the features with StandardScaler", "or use normal_equation"]
    if not safe_rate <= result.learning_rate < 1.99 * safe_rate:  # it crawls, or it swings
        cures.insert(0, "leave the learning rate unset")
    if not isinstance(result.learning_rate, float):
        cures.insert(0, "use floats, as Fractions grow longer with every step")
    advice = ", ".join(cures)
    return ConvergenceError(
        f"Gradient descent is too slow here: it has not converged after {len(result.costs) - 1}"
        f" steps. {advice[0].upper()}{advice[1:]}. The error's `result` holds the steps taken.",
        result,
    )


def _check_range(columns: Matrix, y: Vector) -> None:
    """Refuse numbers whose products would overflow or vanish as floats. Column 0 is the ones."""
    limit = math.ldexp(1.0, FLOAT.max_exponent // 3)
    for j, column in enumerate(columns + [y]):
        size = max(map(abs, column))
        if size and not 1 / limit <= size <= limit:
            name = "y" if column is y else f"Column {j} of X"
            raise DataError(
                f"{name} is too {'large' if size > 1 else 'small'}: its products would leave the"
                " range of a float. Rescale it, or use LinearRegression, which takes any size."
            )

"""When gradient descent should stop: it has arrived, or it never will."""

import math
from array import array

from ..aliases import Any, Callable, Matrix, Number, Optional, Vector
from ..errors import LinRegError, brief
from ..runtime import FLOAT, INFINITY, PACKAGE, bit_length, sumprod

MAX_STEPS = 100_000
MAX_FRACTION_BITS = 8000  # Fractions grow longer, and slower, with every step


class Descent:
    """Where a descent ended. path[k] is θ after k steps, and costs[k] is its cost."""

    __module__ = PACKAGE + "descent"  # where pickles find it

    path: Any = None  # only `gradient_descent` keeps one

    def __init__(self, theta: Vector, costs: Vector, learning_rate: Number, converged: bool):
        self.theta = theta
        self.costs = costs
        self.learning_rate = learning_rate
        self.converged = converged

    def __repr__(self) -> str:
        theta = ", ".join(map(brief, self.theta))
        return f"Descent(theta=[{theta}], steps={len(self.costs) - 1}, converged={self.converged})"


def history(like: Number) -> Any:
    """An empty sequence, to which thousands of numbers like this one will be appended.

    Floats kept in a list lie scattered over a board's heap, and leave no room for it to grow.
    """
    return array("d") if isinstance(like, float) else []


def norm(v: Vector) -> float:
    """‖v‖ = √(v · v), by way of entries near 1, whose squares can neither overflow nor vanish.

    >>> norm([3, 4])
    5.0
    """
    largest = max(map(abs, v))
    if not largest:
        return 0.0
    shares = [entry / largest for entry in v]
    return float(largest * math.sqrt(sumprod(shares, shares)))


class Arrival:
    """Tells whether θ is the minimum, whatever the units of the columns.

    A small gradient is not enough, since a long flat valley has one everywhere. So once the
    gradient is small, and not before, θ is compared with the true minimum.
    """

    def __init__(self, columns: Matrix, y: Vector, find_minimum: Callable[[], Vector]) -> None:
        self.lengths = [norm(column) or 1.0 for column in columns]
        self.m, self.find_minimum = len(y), find_minimum
        self.minimum: Optional[Vector] = None
        self.y_length = norm(y) or 1.0

    def reached(self, theta: Vector, gradient: Vector) -> bool:
        """Whether each term θⱼxⱼ has half of a float's digits right, or a negligible error.

        Terms that are larger than y cancel each other, so their digits count from the size of y.
        """
        share, negligible = math.sqrt(FLOAT.epsilon), FLOAT.epsilon**0.7 * self.y_length
        terms = [min(abs(t) * size, self.y_length) for t, size in zip(theta, self.lengths)]
        allowed = [max(share * term, negligible) for term in terms]
        # Errors within these move Xθ by their sum at most, and that limits the gradient.
        limit = 2 * sum(allowed) / self.m
        if any(abs(slope) > limit * size for slope, size in zip(gradient, self.lengths)):
            return False
        if self.minimum is None:
            try:
                self.minimum = self.find_minimum()
            except LinRegError:  # floats cannot say where the minimum is
                self.minimum = [INFINITY] * len(theta)
        errors = [abs(t - best) * size for t, best, size in zip(theta, self.minimum, self.lengths)]
        return all(error <= most for error, most in zip(errors, allowed))


class Pace:
    """Tells whether all the steps that are allowed would fail even to halve the gradient.

    The fast directions die out first, so descent never regains a pace that it has lost.
    """

    def __init__(self) -> None:
        self.steps, self.earlier = 0, INFINITY

    def is_hopeless(self, gradient: Vector) -> bool:
        """Call it once for each step."""
        if max(bit_length(getattr(g, "denominator", 1)) for g in gradient) > MAX_FRACTION_BITS:
            return True
        self.steps += 1
        if self.steps % (MAX_STEPS // 100):
            return False
        previous, current = self.earlier, norm(gradient)
        self.earlier = current
        return bool(current >= previous * 0.5 ** (1 / 100))

"""Batch gradient descent: find which way is downhill, take a step, and look again.

The learning rate α sets the length of a step. If it is too small, descent crawls. If it is too
large, each step overshoots the minimum by more than the last, and the cost grows.
"""

from ..aliases import Iterator, Matrix, Number, Vector
from .model import gradient
from .vector import scale, subtract


def descend(theta: Vector, X: Matrix, y: Vector, learning_rate: Number) -> Iterator[Vector]:
    """θ at the start and after each step of θ := θ − α ∇J(θ). The caller decides when to stop.

    >>> path = descend([0, 0], [[1], [2]], [1, 3], 0.5)  # the first gradient is [-2, -3.5]
    >>> next(path), next(path)
    ([0, 0], [1.0, 1.75])
    """
    while True:
        yield theta
        # One gradient makes a whole new list, so every θⱼ changes at once.
        theta = subtract(theta, scale(learning_rate, gradient(theta, X, y)))


def gradient_descent(X: Matrix, y: Vector, learning_rate: Number, iterations: int) -> Vector:
    """θ after that many steps from zero.

    >>> gradient_descent([[-1], [1]], [1, 5], 0.5, 3)  # each step halves the way to [3, 2]
    [2.625, 1.75]
    """
    n = len(X[0])
    path = descend([0] * (n + 1), X, y, learning_rate)
    theta = next(path)  # the start
    for _ in range(iterations):
        theta = next(path)
    return theta

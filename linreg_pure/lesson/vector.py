"""Vectors: plain lists of numbers."""

from ..aliases import Number, Vector


def dot(u: Vector, v: Vector) -> Number:
    """u · v = Σᵢ uᵢvᵢ

    >>> dot([1, 2, 3], [4, 5, 6])  # 4 + 10 + 18
    32
    """
    total = 0
    for a, b in zip(u, v):
        total += a * b
    return total


def add(u: Vector, v: Vector) -> Vector:
    """u + v

    >>> add([5, 7], [1, 2])
    [6, 9]
    """
    return [a + b for a, b in zip(u, v)]


def subtract(u: Vector, v: Vector) -> Vector:
    """u − v

    >>> subtract([5, 7], [1, 2])
    [4, 5]
    """
    return [a - b for a, b in zip(u, v)]


def scale(factor: Number, v: Vector) -> Vector:
    """The vector with each entry multiplied by the factor.

    >>> scale(10, [1, 2])
    [10, 20]
    """
    return [factor * a for a in v]

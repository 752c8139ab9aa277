"""The arithmetic in which the theorems are stated.

The lesson is among the things that they test, so its products are not used here. Its `inverse`
is, but only on Fractions, where the theorem AA⁻¹ = I vouches for it.
"""

import math
from fractions import Fraction

from ..aliases import Any, Matrix, Number, Vector
from ..lesson.matrix import inverse

Nested = Any  # a number, or lists of them to any depth
EPSILON = 2.0**-52
SLACK = 1e-6  # the rounding that a workbook is allowed


def exact(value: Nested) -> Nested:
    return list(map(exact, value)) if isinstance(value, list) else Fraction(value)


def floats(value: Nested) -> Nested:
    return list(map(floats, value)) if isinstance(value, list) else float(value)


def entries(value: Nested) -> Vector:
    """All that stands in some nested lists.

    >>> entries([[1, 2], [3]])
    [1, 2, 3]
    """
    if not isinstance(value, list):
        return [value]
    return [entry for item in value for entry in entries(item)]


def length(value: Nested) -> float:
    """‖v‖, or the same root of the sum of squares for a matrix."""
    return math.hypot(*floats(entries(value)))


def distance(u: Nested, v: Nested) -> float:
    first, second = entries(exact(u)), entries(exact(v))
    assert len(first) == len(second)
    return length([a - b for a, b in zip(first, second)])


def transposed(A: Matrix) -> Matrix:
    return [[row[j] for row in A] for j in range(len(A[0]))]


def times(A: Matrix, v: Vector) -> Vector:
    return [sum(row[j] * v[j] for j in range(len(v))) for row in A]


def product(A: Matrix, B: Matrix) -> Matrix:
    return transposed([times(A, column) for column in transposed(B)])


def true_inverse(A: Matrix) -> Matrix:
    return inverse(exact(A))


def design(X: Matrix) -> Matrix:
    """X with its column of ones, in Fractions."""
    return [exact([1, *x]) for x in X]


def gram(X: Matrix) -> Matrix:
    """XᵀX, once X has its ones."""
    return product(transposed(design(X)), design(X))


def errors(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """Xθ − y"""
    return [h - target for h, target in zip(times(design(X), exact(theta)), exact(y))]


def slopes(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """Xᵀ(Xθ − y) / m"""
    return [total / len(y) for total in times(transposed(design(X)), errors(theta, X, y))]


def extreme_eigenvalues(X: Matrix) -> tuple[float, float]:
    """λmin and λmax of H = XᵀX/m: the cost's flattest and steepest curvature.

    >>> [round(value, 9) for value in extreme_eigenvalues([[-1], [1], [1], [1]])]
    [0.5, 1.5]
    """
    XtX = gram(X)
    flattest, steepest = 1 / _largest_stretch(true_inverse(XtX)), _largest_stretch(XtX)
    return flattest / len(X), steepest / len(X)


def _largest_stretch(H: Matrix) -> float:
    """λmax of a symmetric H. In a high power of H, nothing is left of the other eigenvalues."""
    power = H = floats(H)
    for _ in range(50):
        size = length(power)
        unit = [[entry / size for entry in row] for row in power]
        power = product(unit, unit)
    return length(product(H, power)) / length(power)


class About:
    """Equal to any number, or nested list of the same shape, that differs only by rounding.

    >>> [[1.0, 1e-12]] == About([[1, 0]]), [1.0, 0.0] == About([[1, 0]])
    (True, False)
    """

    def __init__(self, value: Nested) -> None:
        self.value = value

    def __eq__(self, other: Nested) -> bool:
        size = max([1.0, *map(abs, floats(entries(self.value)))])
        return math.isfinite(size) and _is_within(SLACK * size, self.value, other)


def _is_within(gap: Number, value: Nested, other: Nested) -> bool:
    if isinstance(value, list):
        is_alike = isinstance(other, list) and len(other) == len(value)
        return is_alike and all(_is_within(gap, a, b) for a, b in zip(value, other))
    return isinstance(other, (int, float, Fraction)) and bool(abs(other - value) <= gap)

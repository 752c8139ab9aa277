"""Feature scaling: z = (x − μ)/σ.

One learning rate must serve every feature. That is easier when all are of one size.
"""

import math

from ..aliases import Matrix, Number, Vector
from .matrix import transpose


def mean(values: Vector) -> Number:
    """μ = 1/m · Σᵢ xᵢ

    >>> mean([1, 5])
    3.0
    """
    return sum(values) / len(values)


def variance(values: Vector) -> Number:
    """σ² = 1/m · Σᵢ (xᵢ − μ)²

    >>> variance([1, 5])
    4.0
    """
    mu = mean(values)
    return mean([(x - mu) ** 2 for x in values])


def deviation(values: Vector) -> Number:
    """σ, the root of the variance. Few roots are exact, so it is a float for any input.

    >>> deviation([1, 5])
    2.0
    """
    return math.sqrt(variance(values))


def z_scores(values: Vector, mu: Number, sigma: Number) -> Vector:
    """z = (x − μ)/σ for each value: how many deviations it lies above the mean.

    >>> z_scores([1, 5, 9], mu=3, sigma=2)
    [-1.0, 1.0, 3.0]
    """
    return [(x - mu) / sigma for x in values]


def standardise(X: Matrix) -> Matrix:
    """The rows, with each feature brought to mean 0 and deviation 1. None may be constant.

    >>> standardise([[1, 300], [5, 100]])
    [[-1.0, 1.0], [1.0, -1.0]]
    """
    return transpose([z_scores(x_j, mean(x_j), deviation(x_j)) for x_j in transpose(X)])

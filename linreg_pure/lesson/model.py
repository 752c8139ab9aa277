"""The model: a hypothesis, the cost of its errors, and the gradient of that cost."""

from ..aliases import Matrix, Number, Vector
from .matrix import transpose
from .vector import dot


def hypothesis(theta: Vector, x: Vector) -> Number:
    """The prediction for one sample: h(x) = θ₀ + θ₁x₁ + … + θₙxₙ

    >>> hypothesis([1, 2, 3], [10, 100])  # 1 + 20 + 300
    321
    """
    return theta[0] + dot(theta[1:], x)


def cost(theta: Vector, X: Matrix, y: Vector) -> Number:
    """Half the mean squared error: J(θ) = 1/(2m) · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)²

    The half is there only to cancel the 2 that the square would bring to the gradient.

    >>> cost([0, 0], [[1], [2]], [1, 3])  # (1 + 9) / 4
    2.5
    """
    m = len(X)
    return sum((hypothesis(theta, X[i]) - y[i]) ** 2 for i in range(m)) / (2 * m)


def gradient(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """The slope of the cost along each θⱼ: ∂J/∂θⱼ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾

    The intercept has no feature of its own, so for j = 0 take x₀ = 1.

    >>> gradient([0, 0], [[1], [2]], [1, 3])  # (-1 - 3) / 2 and (-1 - 6) / 2
    [-2.0, -3.5]
    """
    m = len(X)
    errors = [hypothesis(theta, X[i]) - y[i] for i in range(m)]
    return [sum(errors) / m] + [dot(errors, x_j) / m for x_j in transpose(X)]

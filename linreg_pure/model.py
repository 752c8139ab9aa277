"""The model: a hypothesis, the cost of its errors, and the gradient of that cost.

There are m samples and n features; i counts samples and j counts features. X is a list of
m rows of n numbers, y holds the m targets, and theta[0] is the intercept.
"""

from .matrix import columns_of
from .support.aliases import Data, Matrix, Number, Union, Vector
from .support.checks import finite
from .support.inputs import check_samples, check_theta, check_vector, same_type
from .support.scrutiny import as_row
from .vector import inner


def design(X: Matrix) -> Matrix:
    """The rows with x₀ = 1 in front, so that the intercept is a coefficient like any other.

    >>> design([[5], [7]])
    [[1, 5], [1, 7]]
    """
    return [[1] + x for x in X]


def errors_of(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """eᵢ = h(x⁽ⁱ⁾) − y⁽ⁱ⁾, where h(x) = Σⱼ θⱼxⱼ and X is a design."""
    return [inner(theta, x) - target for x, target in zip(X, y)]


def cost_of(errors: Vector) -> Number:
    """J = 1/(2m) · Σᵢ eᵢ²"""
    m = len(errors)
    return inner(errors, errors) / (2 * m)


def gradient_of(errors: Vector, columns: Matrix) -> Vector:
    """∂J/∂θⱼ = 1/m · Σᵢ eᵢ xⱼ⁽ⁱ⁾, for each column xⱼ of the design."""
    m = len(errors)
    return [inner(errors, x_j) / m for x_j in columns]


def hypothesis(theta: Data, x: Union[Data, float]) -> Number:
    """The prediction for one sample: h(x) = θ₀ + Σⱼ θⱼxⱼ.

    >>> hypothesis([1, 2, 3], [10, 100])
    321
    """
    x = check_vector(as_row(x), "x")
    theta, x = same_type([check_theta(theta, len(x)), x], divides=False)
    return finite(theta[0] + inner(theta[1:], x), "The prediction")


def cost(theta: Data, X: Data, y: Data) -> Number:
    """Half the mean squared error: J(θ) = 1/(2m) · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)².

    >>> cost([0, 0], [1, 2], [1, 3])  # (1 + 9) / 4
    2.5
    """
    return finite(cost_of(errors_of(*_checked(theta, X, y))), "The cost")


def gradient(theta: Data, X: Data, y: Data) -> Vector:
    """The slope of the cost along each θⱼ: ∂J/∂θⱼ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾.

    >>> gradient([0, 0], [1, 2], [1, 3])  # (-1 - 3) / 2 and (-1 - 6) / 2
    [-2.0, -3.5]
    """
    theta, X, y = _checked(theta, X, y)
    result: Vector = finite(gradient_of(errors_of(theta, X, y), columns_of(X)), "The gradient")
    return result


def _checked(theta: Data, X: Data, y: Data) -> tuple[Vector, Matrix, Vector]:
    X, y = check_samples(X, y)
    theta, y, *X = same_type([check_theta(theta, len(X[0])), y] + design(X))
    return theta, X, y

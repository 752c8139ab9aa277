"""The public form of `lesson/model.py`."""

from .aliases import Data, Matrix, Number, Union, Vector
from .checked.containers import as_row
from .checked.inputs import check_samples, check_theta, check_vector
from .guarded.numbers import evaluate
from .lesson import model as lesson


def hypothesis(theta: Data, x: Union[Data, float]) -> Number:
    """The prediction for one sample: h(x) = θ₀ + Σⱼ θⱼxⱼ.

    >>> hypothesis([1, 2, 3], [10, 100])
    321
    """
    x = check_vector(as_row(x), "x")
    return evaluate(lesson.hypothesis, "The prediction", check_theta(theta, len(x)), x)


def cost(theta: Data, X: Data, y: Data) -> Number:
    """Half the mean squared error: J(θ) = 1/(2m) · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)².

    >>> cost([0, 0], [1, 2], [1, 3])  # (1 + 9) / 4
    2.5
    """
    return evaluate(lesson.cost, "The cost", *_checked(theta, X, y))


def gradient(theta: Data, X: Data, y: Data) -> Vector:
    """The slope of the cost along each θⱼ: ∂J/∂θⱼ = 1/m · Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾) xⱼ⁽ⁱ⁾.

    >>> gradient([0, 0], [1, 2], [1, 3])  # (-1 - 3) / 2 and (-1 - 6) / 2
    [-2.0, -3.5]
    """
    return evaluate(lesson.gradient, "The gradient", *_checked(theta, X, y))


def _checked(theta: Data, X: Data, y: Data) -> tuple[Vector, Matrix, Vector]:
    X, y = check_samples(X, y)
    return check_theta(theta, len(X[0])), X, y

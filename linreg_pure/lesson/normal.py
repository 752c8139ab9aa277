"""The model in matrix form, and the normal equation.

In these formulas X has x₀ = 1 in front of each row, so each function first puts it there. Then Xθ
holds all the predictions, and the gradient is Xᵀ(Xθ − y)/m. At the minimum it is zero, so
XᵀXθ = Xᵀy, which can be solved for θ.
"""

from ..aliases import Matrix, Number, Vector
from .matrix import identity, inverse, matmul, matvec, pinv, transpose
from .vector import add, dot, scale, subtract


def with_ones(X: Matrix) -> Matrix:
    """The rows with x₀ = 1 in front, which makes the intercept a coefficient like any other.

    >>> with_ones([[5], [7]])
    [[1, 5], [1, 7]]
    """
    # 0·x + 1 is a 1 of the row's own type. Among Fractions, int / int would bring in a float.
    return [[0 * x[0] + 1] + x for x in X]


def matrix_cost(theta: Vector, X: Matrix, y: Vector) -> Number:
    """J(θ) = (Xθ − y)ᵀ(Xθ − y) / (2m): the same number as `model.cost`.

    >>> matrix_cost([0, 0], [[1], [2]], [1, 3])
    2.5
    """
    X, m = with_ones(X), len(X)
    errors = subtract(matvec(X, theta), y)
    return dot(errors, errors) / (2 * m)


def matrix_gradient(theta: Vector, X: Matrix, y: Vector) -> Vector:
    """∇J(θ) = Xᵀ(Xθ − y) / m: the same list as `model.gradient`.

    >>> matrix_gradient([0, 0], [[1], [2]], [1, 3])
    [-2.0, -3.5]
    """
    X, m = with_ones(X), len(X)
    errors = subtract(matvec(X, theta), y)
    return [total / m for total in matvec(transpose(X), errors)]


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """θ = (XᵀX)⁻¹Xᵀy, the θ with the least cost.

    XᵀX is singular exactly when some column of X is a combination of the others. A constant
    feature is one, as it is a multiple of the ones.

    >>> normal_equation([[0], [0], [1], [1]], [1, 1, 3, 3])  # y = 1 + 2x
    [1.0, 2.0]
    """
    X = with_ones(X)
    Xt = transpose(X)
    return matvec(inverse(matmul(Xt, X)), matvec(Xt, y))


def normal_equation_pinv(X: Matrix, y: Vector) -> Vector:
    """θ = X⁺y. Where XᵀX is singular, many θ share the least cost, and this is the shortest.

    >>> normal_equation_pinv([[1], [1]], [4, 4])  # any θ₀ + θ₁ = 4 would fit
    [2.0, 2.0]
    """
    return matvec(pinv(with_ones(X)), y)


def normal_equation_ridge(X: Matrix, y: Vector, ridge: Number) -> Vector:
    """θ = (XᵀX + λD)⁻¹Xᵀy, which has the least Σᵢ (h(x⁽ⁱ⁾) − y⁽ⁱ⁾)² + λ(θ₁² + … + θₙ²).

    The penalty λ, `ridge`, pulls the slopes towards zero. D is I with its first 1 made a 0, so
    that the intercept stays free.

    >>> normal_equation_ridge([[-1], [1]], [1, 5], ridge=2)  # with no ridge, the slope is 2
    [3.0, 1.0]
    """
    X = with_ones(X)
    Xt, D = transpose(X), identity(len(X[0]))
    D[0][0] = 0
    penalised = [add(row, scale(ridge, d)) for row, d in zip(matmul(Xt, X), D)]
    return matvec(inverse(penalised), matvec(Xt, y))

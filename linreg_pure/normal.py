"""The normal equation. At the minimum the gradient Xᵀ(Xθ − y)/m is zero, so XᵀXθ = Xᵀy.

On Fractions the two formulas here are the whole story. On floats their answer is then
polished against the exact data, so that it is right to six digits or more, or refused.
"""

from .errors import SingularMatrixError
from .matrix import apply, columns_of, inverse, pinv, product
from .model import design
from .support.aliases import Data, Matrix, Vector
from .support.inputs import check_range, check_samples, is_exact, same_type
from .support.polish import polish_inverse, polish_shortest, why_singular


def normal_equation(X: Data, y: Data) -> Vector:
    """θ = (XᵀX)⁻¹Xᵀy. Raises SingularMatrixError, with the cause, if XᵀX has no inverse.

    >>> normal_equation([1, 2, 3], [3, 5, 7])
    [1.0, 2.0]
    """
    given, X, y = _checked(X, y)
    Xt = columns_of(X)
    try:
        XtX_inverse = inverse(product(Xt, X))
        theta = apply(XtX_inverse, apply(Xt, y))
        return theta if is_exact(X) else polish_inverse(theta, given, XtX_inverse)
    except SingularMatrixError:
        pass  # the cause is to be found in X, not in XᵀX
    raise SingularMatrixError(why_singular(given, X))


def normal_equation_pinv(X: Data, y: Data) -> Vector:
    """θ = (XᵀX)⁺Xᵀy = X⁺y: of all the θ with the least cost, the shortest.

    It uses X⁺, because rounding XᵀX would lose the small directions of X.

    >>> normal_equation_pinv([[1, 1], [2, 2]], [2, 4])  # two copies share the slope
    [0.0, 1.0, 1.0]
    """
    given, X, y = _checked(X, y)
    X_plus = pinv(X)
    theta = apply(X_plus, y)
    return theta if is_exact(X) else polish_shortest(theta, given, X, X_plus)


def _checked(X: Data, y: Data) -> tuple[Matrix, Matrix, Vector]:
    """The columns of [1 X y] just as given, then the design and y in one number type."""
    X, y = check_samples(X, y)
    X = design(X)
    given = columns_of(X) + [y]
    y, *X = same_type([y] + X)
    if not is_exact(X):
        check_range(columns_of(X), y)
    return given, X, y

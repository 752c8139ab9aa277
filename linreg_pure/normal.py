"""The public form of `lesson/normal.py`: exact on Fractions, and otherwise rounded once."""

from .aliases import Data, Vector
from .arithmetic.rational import exact
from .checked.inputs import read_samples, rows_of
from .errors import SingularMatrixError
from .guarded.least_squares import LeastSquares
from .guarded.numbers import convert, fraction_type
from .lesson import normal as lesson


def normal_equation(X: Data, y: Data) -> Vector:
    """θ = (XᵀX)⁻¹Xᵀy. Raises SingularMatrixError, with the cause, if XᵀX has no inverse.

    >>> normal_equation([1, 2, 3], [3, 5, 7])
    [1.0, 2.0]
    """
    features, y = read_samples(X, y, decimal=exact)
    X = rows_of(features)
    if fraction := fraction_type(X, y):
        try:
            return lesson.normal_equation(convert(fraction, X), convert(fraction, y))
        except SingularMatrixError:
            pass  # raised below, with the cause
    problem = LeastSquares(features, y)
    if not problem.is_full_rank:
        raise SingularMatrixError(problem.why_singular())
    return problem.minimum()


def normal_equation_pinv(X: Data, y: Data) -> Vector:
    """θ = X⁺y: of all the θ with the least cost, the shortest.

    >>> normal_equation_pinv([[1, 1], [2, 2]], [2, 4])  # two copies share the slope
    [0.0, 1.0, 1.0]
    """
    features, y = read_samples(X, y, decimal=exact)
    X = rows_of(features)
    if fraction := fraction_type(X, y):
        return lesson.normal_equation_pinv(convert(fraction, X), convert(fraction, y))
    return LeastSquares(features, y).minimum()

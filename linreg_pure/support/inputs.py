"""The lesson's input: new lists of checked numbers, all exact Fractions or all floats."""

import math

from ..errors import DataError
from .aliases import Data, Matrix, Optional, Vector
from .checks import check_columns, empty, finite
from .exact import nearest, ratio
from .runtime import FLOAT
from .scrutiny import as_list, as_row, iterate, mismatch


def check_matrix(A: Data, name: str = "A", width: Optional[int] = None) -> Matrix:
    """A new list of rows of finite numbers, all of one length."""
    rows = A if isinstance(A, list) else [as_row(row) for row in iterate(A, name)]
    if not rows:
        raise empty(name)
    columns = [column for column, _ in check_columns(rows, name, 0, width)]
    return [list(row) for row in zip(*columns)]


def check_vector(v: Data, name: str, length: Optional[int] = None) -> Vector:
    """A new list of finite numbers."""
    items = as_list(v, name)
    if not items:
        raise empty(name)
    if length is not None and len(items) != length:
        raise DataError(f"{name} has {len(items)} value(s). Give {length}.")
    return list(check_columns(items, name, 0, 1)[0][0])


def check_theta(theta: Data, n: int) -> Vector:
    """A new list of the coefficients for n features."""
    theta = check_vector(theta, "theta")
    if len(theta) != 1 + n:
        raise DataError(
            f"theta has {len(theta)} value(s). Give {1 + n}: the intercept, and a slope for each of"
            f" the {n} feature(s). X takes no column of ones."
        )
    return theta


def check_samples(X: Data, y: Data) -> tuple[Matrix, Vector]:
    """X and y as new lists, with one value of y for each row of X."""
    X, y = check_matrix(X, "X"), check_vector(y, "y")
    if len(X) != len(y):
        raise mismatch(len(X), len(X[0]), len(y))
    return X, y


def same_type(A: Matrix, *, divides: bool = True) -> Matrix:
    """The rows with all their numbers of one type.

    One float makes them all floats. Failing that, one Fraction makes them all Fractions.
    Ints alone stay ints, unless the caller divides: `/` would make floats of them anyway.
    """
    types = {kind for row in A for kind in map(type, row)}
    if types == {float} or (types == {int} and not divides):
        return A
    others = types - {int}
    if len(others) == 1 and hasattr(next(iter(others)), "denominator"):
        fraction = others.pop()
        return [[fraction(value) for value in row] for row in A]
    floats: Matrix = [[v if isinstance(v, float) else nearest(*ratio(v)) for v in row] for row in A]
    finite(floats, "A value")
    return floats


def is_exact(A: Matrix) -> bool:
    """Whether a matrix from `same_type` is free of rounding."""
    return not isinstance(A[0][0], float)


def check_range(columns: Matrix, y: Vector) -> None:
    """Refuse numbers whose products would overflow or vanish as floats. Column 0 is the ones."""
    limit = math.ldexp(1.0, FLOAT.max_exponent // 3)
    for j, column in enumerate(columns + [y]):
        size = max(map(abs, column))
        if size and not 1 / limit <= size <= limit:
            name = "y" if column is y else f"Column {j} of X"
            raise DataError(
                f"{name} is too {'large' if size > 1 else 'small'}: its products would leave the"
                " range of a float. Rescale it, or use LinearRegression, which takes any size."
            )

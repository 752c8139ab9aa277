"""Which arithmetic the lesson computes in: exact Fractions, or floats."""

import math

from ..errors import DataError
from .aliases import Matrix, Vector
from .checks import finite
from .exact import nearest, ratio
from .runtime import FLOAT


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
    """Refuse floats whose products would overflow or vanish. Column 0 is the ones."""
    if is_exact(columns):
        return
    limit = math.ldexp(1.0, FLOAT.max_exponent // 3)
    for j, column in enumerate(columns + [y]):
        size = max(map(abs, column))
        if size and not 1 / limit <= size <= limit:
            name = "y" if column is y else f"Column {j} of X"
            raise DataError(
                f"{name} has a size of {size:.3g}, and its products would leave the range of a"
                " float. Rescale it, or use LinearRegression, which takes any size."
            )

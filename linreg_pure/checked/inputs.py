"""Vectors, matrices and samples, checked and held whole in new lists."""

from ..aliases import Callable, Data, Matrix, Number, Optional, Vector
from ..arithmetic.exact import to_float
from ..errors import DataError, empty, finite
from .columns import Column, check_columns
from .containers import mismatch, readable, row_blocks
from .labels import paired


def read_columns(
    A: Data, name: str, width: Optional[int] = None, decimal: Callable[[Number], Number] = to_float
) -> list[Column]:
    """The columns of a matrix: finite numbers, among which each Decimal has been converted."""
    A = readable(A, name)
    rows = [row for block in row_blocks(A, name) for row in block]
    if not rows:
        raise empty(name)
    columns = check_columns(rows, name, 0, width, A)
    for column in columns:
        if not column.types <= {int, float}:
            values = [decimal(x) if hasattr(x, "is_finite") else x for x in column.values]
            column.values, column.types = finite(values, "A value"), set(map(type, values))
    return columns


def rows_of(columns: list[Column]) -> Matrix:
    """The matrix with these columns."""
    return [list(row) for row in zip(*[column.values for column in columns])]


def check_matrix(A: Data, name: str = "A", width: Optional[int] = None) -> Matrix:
    """A new list of rows of finite numbers, all of one length."""
    return rows_of(read_columns(A, name, width))


def check_vector(v: Data, name: str, length: Optional[int] = None) -> Vector:
    """A new list of finite numbers."""
    values = list(read_columns(v, name, 1)[0].values)
    if length is not None and len(values) != length:
        raise DataError(f"{name} has {len(values)} value(s). Give {length}.")
    return values


def check_theta(theta: Data, n: int, name: str = "theta") -> Vector:
    """A new list of the coefficients for n features."""
    theta = check_vector(theta, name)
    if len(theta) != 1 + n:
        raise DataError(
            f"{name} has {len(theta)} value(s). Give {1 + n}: the intercept, and a slope for each"
            f" of the {n} feature(s). X takes no column of ones."
        )
    return theta


def read_samples(
    X: Data, y: Data, decimal: Callable[[Number], Number] = to_float
) -> tuple[list[Column], Vector]:
    """The columns of X, and one value of y for each row."""
    X, y = paired([("X", X), ("y", y)])
    features = read_columns(X, "X", None, decimal)
    y = list(read_columns(y, "y", 1, decimal)[0].values)
    m = len(features[0].values)
    if m != len(y):
        raise mismatch(m, len(features), len(y))
    return features, y


def check_samples(X: Data, y: Data) -> tuple[Matrix, Vector]:
    """The rows of X, and one value of y for each."""
    features, y = read_samples(X, y)
    return rows_of(features), y

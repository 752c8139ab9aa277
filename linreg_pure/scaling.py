"""Feature scaling: z = (x − μ)/σ makes the bowl of the cost rounder, and descent faster."""

from .errors import DataError, NotFittedError
from .matrix import columns_of
from .support.aliases import Any, Data, Matrix, Number, Optional, Vector
from .support.checks import finite
from .support.exact import NOISY_BITS, is_rounded
from .support.inputs import check_matrix, is_exact, same_type
from .support.runtime import FLOAT, isqrt
from .vector import divide, inner, norm


def mean(values: Vector) -> Number:
    """μ = 1/m · Σᵢ xᵢ"""
    return sum(values) / len(values)


def deviation(values: Vector) -> Number:
    """σ = √(1/m · Σᵢ (xᵢ − μ)²). The root of a Fraction is exact whenever it is rational.

    >>> deviation([1.0, 1.0, 5.0, 5.0])
    2.0
    """
    m, mu = len(values), mean(values)
    centred = [x - mu for x in values]
    if not is_exact([centred]):
        return norm(divide(centred, m**0.5))
    variance = inner(centred, centred) / m
    top, bottom = variance.numerator, variance.denominator
    return type(variance)(isqrt(top * bottom << 160), bottom << 80)  # √(a/b) = √(ab)/b


class _Column:
    """The mean and deviation of one feature.

    They are measured from `origin`, one of the values. Far from zero, a mean rounded to a
    float has lost the digits in which the values differ, and their differences have not.
    """

    def __init__(self, values: Vector, zero: Number) -> None:
        self.origin, self.zero = sorted(values)[len(values) // 2], zero
        differences = [x - self.origin + zero for x in values]
        self.offset, sigma = mean(differences), finite(deviation(differences), "A column's spread")
        # 0.1 + 0.2 and 0.3 differ by rounding alone. Dividing by that would make a feature of it.
        rounded = is_rounded(values, FLOAT.precision)
        self.noise = abs(self.origin) * 0.5 ** (FLOAT.precision - NOISY_BITS) if rounded else 0
        self.constant = sigma <= self.noise
        self.scale = zero + 1 if self.constant else sigma

    def standardise(self, x: Number) -> Number:
        """z = (x − μ)/σ"""
        centred = x - self.origin - self.offset
        if self.constant and abs(centred) <= 4 * self.noise:
            return self.zero
        return centred / self.scale

    def restore(self, z: Number) -> Number:
        """x = μ + σz"""
        return self.origin + (self.offset + self.scale * z)


class StandardScaler:
    """Gives each feature mean 0 and deviation 1. A constant one becomes zeros, with scale 1.

    Fit it once, on the training data, and pass all later data through the same scaler.

    >>> scaler = StandardScaler()
    >>> scaler.fit_transform([[10, 7], [30, 7]])
    [[-1.0, 0.0], [1.0, 0.0]]
    >>> scaler.mean_, scaler.scale_
    ([20.0, 7.0], [10.0, 1.0])
    """

    def __init__(self) -> None:
        self._columns: Optional[list[_Column]] = None
        self._names: list[Any] = []  # of a DataFrame's columns

    def fit(self, X: Data, y: Any = None) -> "StandardScaler":
        """Learn the mean and the population deviation of each feature. `y` is not used."""
        zero, columns = _checked(X, None)
        self._names = list(getattr(X, "columns", []))
        self._columns = [_Column(values, zero) for values in columns]
        return self

    def transform(self, X: Data) -> Matrix:
        """The rows, standardised."""
        return self._map(_Column.standardise, X)

    def fit_transform(self, X: Data, y: Any = None) -> Matrix:
        """`fit`, then `transform` the same rows."""
        X = X if hasattr(X, "columns") else check_matrix(X, "X")  # an iterator runs only once
        return self.fit(X).transform(X)

    def inverse_transform(self, X: Data) -> Matrix:
        """Standardised rows, back in their own units."""
        return self._map(_Column.restore, X)

    @property
    def mean_(self) -> Vector:
        """μ of each feature."""
        return [column.restore(0) for column in self._fitted()]

    @property
    def scale_(self) -> Vector:
        """σ of each feature, or 1 for a constant one."""
        return [column.scale for column in self._fitted()]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """There are none. scikit-learn asks, to clone it."""
        return {}

    def _map(self, convert: Any, X: Data) -> Matrix:
        columns = self._fitted()
        if self._names and list(getattr(X, "columns", self._names)) != self._names:
            raise DataError(f"The scaler has the columns {self._names}. Give the same, in order.")
        _, values = _checked(X, len(columns))
        rows = [list(map(convert, columns, x)) for x in zip(*values)]
        finite(rows, "A scaled value")
        return rows

    def _fitted(self) -> list[_Column]:
        if self._columns is None:
            raise NotFittedError("This StandardScaler is not fitted. Call fit(X) first.")
        return self._columns


def _checked(X: Data, width: Optional[int]) -> tuple[Number, Matrix]:
    """Zero in the number type of the results, and the columns. Ints are left exact."""
    X = check_matrix(X, "X", width)
    zero = type(same_type(X)[0][0])(0)
    return zero, [same_type([column], divides=False)[0] for column in columns_of(X)]

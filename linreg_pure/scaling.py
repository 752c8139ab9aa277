"""The public form of `lesson/scaling.py`: a scaler that keeps μ and σ for later data."""

from .aliases import Any, Callable, Data, Matrix, Number, Optional, Vector
from .arithmetic.blocks import tally_of
from .arithmetic.exact import ratio, to_float
from .arithmetic.rational import exact, sqrt
from .arithmetic.rounding import relative_rounding
from .checked.inputs import read_columns
from .errors import DataError, NotFittedError, finite
from .estimator.inputs import Column
from .guarded.numbers import as_floats, fraction_type, without_overflow
from .lesson.matrix import transpose
from .lesson.scaling import deviation, mean, variance, z_scores
from .runtime import MICROPYTHON


class _Column:
    """The mean and deviation of one feature. Pickled scalers name this class and its attributes.

    Values are measured from `origin`, the middle one. Far from zero, a mean rounded to a float
    has lost the digits in which the values differ, and their differences have not.
    """

    def __init__(self, column: Column, fraction: Optional[type]) -> None:
        values = list(column.values)
        self.origin = sorted(values)[len(values) // 2]
        self.zero = fraction(0) if fraction else 0.0  # of the type that results have
        differences = self._differences(values)
        self.offset = mean(differences)  # μ = origin + offset
        sigma = finite(_deviation(differences, fraction), "A column's spread")

        # 0.1 + 0.2 and 0.3 differ by rounding alone. Dividing by that would make a feature of it.
        precision = tally_of(column).precision()
        last_digit = relative_rounding(precision, variation=0) if precision else 0
        self.noise = to_float(abs(exact(self.origin)) * last_digit)
        self.constant = sigma <= self.noise
        self.scale = self.zero + 1 if self.constant else sigma

    def _differences(self, values: Vector) -> Vector:
        """x − origin. The exact difference is what gets rounded, even for a very long int."""
        if not isinstance(self.zero, float):
            return [x - self.origin + self.zero for x in values]
        origin = self.origin
        differences = [x - origin if type(x) is type(origin) else exact(x) - origin for x in values]
        return as_floats(differences, "A column's spread")

    def standardise(self, values: Vector) -> Vector:
        """z = (x − μ)/σ"""
        scores = z_scores(self._differences(values), self.offset, self.scale)
        if self.constant:
            return [self.zero if abs(z) <= 8 * self.noise else z for z in scores]
        return scores

    def restore(self, scores: Vector) -> Vector:
        """x = μ + σz"""
        return [self.origin + (self.offset + self.scale * z) for z in scores]


def _deviation(values: Vector, fraction: Optional[type]) -> Number:
    """σ: for Fractions, exact if it is rational; for floats, safe from overflow in the squares."""
    if fraction:
        return fraction(*ratio(sqrt(variance(values))))
    largest = max(map(abs, values)) or 1.0
    return largest * deviation([x / largest for x in values])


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
        self._learn(X)
        return self

    def transform(self, X: Data) -> Any:
        """The rows, standardised."""
        return self._apply(_Column.standardise, self._read(X))

    def fit_transform(self, X: Data, y: Any = None) -> Any:
        """`fit`, then `transform` the same rows."""
        return self._apply(_Column.standardise, self._learn(X))

    def inverse_transform(self, X: Data) -> Any:
        """Standardised rows, back in their own units."""
        return self._apply(_Column.restore, self._read(X))

    @property
    def mean_(self) -> Any:
        """μ of each feature."""
        return [column.restore([0])[0] for column in self._fitted()]

    @property
    def scale_(self) -> Any:
        """σ of each feature, or 1 for a constant one."""
        return [column.scale for column in self._fitted()]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """There are none. scikit-learn asks, to clone it."""
        return {}

    def _learn(self, X: Data) -> list[Column]:
        """Fit, and return the columns, since an iterator can be read only once."""
        columns = read_columns(X, "X")
        fraction = fraction_type(*[list(column.values) for column in columns])
        self._columns = [_Column(column, fraction) for column in columns]
        self._names = list(getattr(X, "columns", []))
        return columns

    def _read(self, X: Data) -> list[Column]:
        width = len(self._fitted())
        self._check_names(list(getattr(X, "columns", [])))
        return read_columns(X, "X", width)

    def _check_names(self, names: list[Any]) -> None:
        if self._names and names and names != self._names:
            raise DataError(f"The scaler has the columns {self._names}. Give the same, in order.")

    def _apply(self, method: Callable[[_Column, Vector], Vector], columns: list[Column]) -> Matrix:
        results = [
            without_overflow(method, "A scaled value", own, list(given.values))
            for own, given in zip(self._fitted(), columns)
        ]
        return transpose(results)

    def _fitted(self) -> list[_Column]:
        if self._columns is None:
            raise NotFittedError("This StandardScaler is not fitted. Call fit(X) first.")
        return self._columns


if not MICROPYTHON:
    from .checked.transformer import Transformer

    OnLists = StandardScaler

    class StandardScaler(Transformer, OnLists):  # type: ignore[no-redef]
        __doc__ = OnLists.__doc__

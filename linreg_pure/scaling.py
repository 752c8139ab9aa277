"""The public form of `lesson/scaling.py`: a scaler that keeps μ and σ for later data."""

from .aliases import Any, Callable, Data, Given, Matrix, Number, Optional, Shaped, Vector, Weights
from .arithmetic.exact import integers, nearest, ratio, to_float
from .arithmetic.rational import exact, sqrt
from .blocks.samples import weights_for, where
from .blocks.summing import tally_of
from .checked.columns import Column
from .checked.containers import from_array
from .checked.inputs import read_columns
from .checked.labels import Labels, as_names, later_rows, paired
from .errors import DataError, NotFittedError, finite
from .guarded.numbers import as_floats, fraction_type, without_overflow
from .lesson.matrix import transpose
from .lesson.scaling import deviation, mean, variance, z_scores
from .lesson.vector import dot
from .redundancy.means import rounding_of
from .runtime import MICROPYTHON

if not MICROPYTHON:
    from .arrays import scikit_learn
    from .arrays.results import as_frame


class _Column:
    """The mean and deviation of one feature. Pickled scalers name this class and its attributes.

    Values are measured from `origin`, the middle one. Far from zero, a mean rounded to a float
    has lost the digits in which the values differ, and their differences have not.
    """

    def __init__(self, column: Column, fraction: Optional[type], shares: Optional[Vector]) -> None:
        values = list(column.values)
        self.origin = sorted(values)[len(values) // 2]
        self.zero = fraction(0) if fraction else 0.0  # of the type that results have
        differences = self._differences(values)
        self.offset = dot(shares, differences) if shares else mean(differences)  # μ − origin
        sigma = finite(_deviation(differences, shares, fraction), "A column's spread")

        # 0.1 + 0.2 and 0.3 differ by rounding alone. Dividing by that would make a feature of it.
        size = sqrt((exact(self.origin) + self.offset) ** 2 + exact(sigma) ** 2)
        self.noise = to_float(rounding_of(tally_of(column), size, exact(sigma)))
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


def _deviation(values: Vector, shares: Optional[Vector], fraction: Optional[type]) -> Number:
    """σ: for Fractions, exact if it is rational; for floats, safe from overflow in the squares."""
    if fraction:
        return fraction(*ratio(sqrt(_weighted(values, shares) if shares else variance(values))))
    largest = max(map(abs, values)) or 1.0
    small = [x / largest for x in values]
    return largest * (_weighted(small, shares) ** 0.5 if shares else deviation(small))


def _weighted(values: Vector, shares: Vector) -> Number:
    """σ² = Σᵢ sᵢ(xᵢ − μ)², where μ = Σᵢ sᵢxᵢ, and sᵢ is a row's share of the weights."""
    mu = dot(shares, values)
    return dot(shares, [(x - mu) ** 2 for x in values])


class StandardScaler:
    """Gives each feature mean 0 and deviation 1. A constant one becomes zeros, with scale 1.

    Fit it once, on the training data, and pass all later data through the same scaler.

    >>> scaler = StandardScaler()
    >>> scaler.fit_transform([[10, 7], [30, 7]])
    [[-1.0, 0.0], [1.0, 0.0]]
    >>> scaler.mean_, scaler.scale_
    ([20.0, 7.0], [10.0, 1.0])
    """

    _on_arrays = False  # whether it was fitted on an array or a frame

    def __init__(self) -> None:
        self._columns: Optional[list[_Column]] = None
        self._names: list[Given] = []  # of a frame's columns

    def fit(self, X: Data, y: Given = None, sample_weight: Weights = None) -> "StandardScaler":
        """Learn the mean and the population deviation of each feature. `y` is not used."""
        self._learn(X, sample_weight)
        return self

    def transform(self, X: Data) -> Shaped:
        """The rows, standardised."""
        X, columns = self._read(X)
        return self._as_asked(X, self._apply(_Column.standardise, columns))

    def fit_transform(self, X: Data, y: Given = None, sample_weight: Weights = None) -> Shaped:
        """`fit`, then `transform` the same rows."""
        X, columns = self._learn(X, sample_weight)
        return self._as_asked(X, self._apply(_Column.standardise, columns))

    def inverse_transform(self, X: Data) -> Shaped:
        """Standardised rows, back in their own units."""
        X, columns = self._read(X)
        return self._labels(X).result(self._apply(_Column.restore, columns))

    @property
    def mean_(self) -> Shaped:
        """μ of each feature."""
        return self._labels().attribute([column.restore([0])[0] for column in self._fitted()])

    @property
    def scale_(self) -> Shaped:
        """σ of each feature, or 1 for a constant one."""
        return self._labels().attribute([column.scale for column in self._fitted()])

    @property
    def var_(self) -> Shaped:
        """σ² of each feature, or 0 for a constant one."""
        squares = [own.zero if own.constant else own.scale * own.scale for own in self._fitted()]
        return self._labels().attribute(finite(squares, "A variance"))

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted())

    @property
    def feature_names_in_(self) -> Shaped:
        names = as_names(self._names)
        if names is None:
            raise AttributeError("The features have no names. Fit the scaler on a frame.")
        return self._labels().attribute(names, object)

    def get_params(self, deep: bool = True) -> dict[str, Given]:
        """There are none. scikit-learn asks, to clone it."""
        return {}

    def _learn(self, X: Given, weights: Given) -> tuple[Data, list[Column]]:
        """Fit, and return X made readable and its columns: an iterator can be read only once."""
        X, weights = paired([("X", X), ("sample_weight", weights)])
        columns = read_columns(X, "X")
        fraction = fraction_type(*[list(column.values) for column in columns])
        counted, shares = columns, None
        if weights is not None:
            counted, shares = _with_shares(columns, weights, fraction)
        self._columns = [_Column(column, fraction, shares) for column in counted]
        self._names, self._on_arrays = list(getattr(X, "columns", [])), from_array(X)
        return X, columns

    def _read(self, X: Given) -> tuple[Data, list[Column]]:
        X = later_rows(X, self.n_features_in_, type(self).__name__, self._check_names)
        self._check_names(getattr(X, "columns", []))
        return X, read_columns(X, "X", self.n_features_in_)

    def _check_names(self, names: Data) -> None:
        if self._names and list(names) not in ([], self._names):
            raise DataError(f"The scaler has the columns {self._names}. Give the same, in order.")

    def _apply(self, method: Callable[[_Column, Vector], Vector], columns: list[Column]) -> Matrix:
        results = [
            without_overflow(method, "A scaled value", own, list(given.values))
            for own, given in zip(self._fitted(), columns)
        ]
        return transpose(results)

    def _fitted(self) -> list[_Column]:
        if self._columns is None:
            kind = NotFittedError if MICROPYTHON else scikit_learn.not_fitted
            raise kind("This StandardScaler is not fitted. Call fit(X) first.")
        return self._columns

    def _labels(self, X: Given = None) -> Labels:
        """Results are arrays if X is one, or the fit was on one."""
        return Labels(are_arrays=self._on_arrays or from_array(X))

    def _as_asked(self, X: Given, scores: Matrix) -> Shaped:
        """The scores as a frame, if `set_output` or scikit-learn's `set_config` asks for one."""
        library = "default" if MICROPYTHON else scikit_learn.output_of(self, from_array(X))
        if library == "default":
            return self._labels(X).result(scores)
        index = X.index if from_array(X) else None
        return as_frame(library, scores, list(self.get_feature_names_out()), index)

    # The hooks for the prompt and scikit-learn. A board has no room for them.

    if not MICROPYTHON:

        def get_feature_names_out(self, input_features: Optional[Data] = None) -> Shaped:
            """The names of the columns, which scaling keeps. Without any, they are x0, x1, …"""
            numbered, own = [f"x{j}" for j in range(self.n_features_in_)], as_names(self._names)
            names = own or numbered if input_features is None else list(input_features)
            if len(names) != len(numbered) or own not in (None, names):
                raise DataError(f"input_features is {names}. Give names such as {own or numbered}.")
            return self._labels().attribute(names, object)

        def set_output(self, *, transform: Optional[str] = None) -> "StandardScaler":
            """Have `transform` give "pandas" or "polars" frames, or the "default" again."""
            if transform is not None:
                scikit_learn.set_output(self, transform)
            return self

        def set_params(self, **parameters: Given) -> "StandardScaler":
            """There are none to set."""
            if parameters:
                raise DataError(f"The scaler has no parameters. Leave out {', '.join(parameters)}.")
            return self

        def get_metadata_routing(self) -> Any:
            return scikit_learn.routing_of(self, ["fit"])

        def set_fit_request(self, *, sample_weight: Given) -> "StandardScaler":
            """Under scikit-learn's metadata routing, say whether `fit` is given the weights."""
            scikit_learn.request_weights(self, "fit", sample_weight)
            return self

        def __sklearn_is_fitted__(self) -> bool:
            return self._columns is not None

        def __sklearn_tags__(self) -> Any:
            return scikit_learn.transformer_tags()

        def __repr__(self) -> str:
            return scikit_learn.describe(self)


def _with_shares(
    columns: list[Column], weights: Given, fraction: Optional[type]
) -> tuple[list[Column], Vector]:
    """The columns without their rows of weight zero, and each other row's share of the weights."""
    checked = weights_for(weights, len(columns[0].values))
    whole, _ = integers([w for w in checked if w])
    total = sum(whole)
    shares = [(fraction or nearest)(w, total) for w in whole]
    return [where(checked, column) for column in columns], shares

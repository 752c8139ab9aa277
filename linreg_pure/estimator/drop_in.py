"""The layer that lets LinearRegression stand in for scikit-learn's. A board never loads it.

Each method reads its arguments, calls the one of the same name that is written for lists, and
gives the result the shape that scikit-learn would.
"""

from ..aliases import Any, Data, Optional, Sequence, Union
from ..checked.containers import as_names, from_array, paired
from ..checked.layer import Layer
from ..errors import DataError
from .fit import Fit
from .names import check_names
from .settings import MAX_TERMS


class DropIn(Layer):
    _fit: Optional[Fit]
    _y_is_column = False  # whether the arrays' y had the shape (m, 1)

    def __init__(
        self,
        solver: str = "normal_equation",
        fit_intercept: bool = True,
        degree: Union[int, Sequence[int]] = 1,
        learning_rate: Optional[float] = None,
        iterations: Optional[int] = None,
        ridge: float = 0,
        *,
        copy_X: bool = True,
        n_jobs: Optional[int] = None,
        tol: float = 1e-6,
        positive: bool = False,
    ) -> None:
        self._behind.__init__(solver, fit_intercept, degree, learning_rate, iterations, ridge)
        # scikit-learn's own. X is never changed and the answer is exact, so three do nothing.
        self.copy_X, self.n_jobs, self.tol, self.positive = copy_X, n_jobs, tol, positive

    # Learning

    def fit(
        self, X: Data, y: Data, sample_weight: Any = None, *, feature_names: Optional[Data] = None
    ) -> Any:
        X, y, sample_weight = self._samples(None, X, y, sample_weight)
        self._behind.fit(X, y, sample_weight, feature_names=feature_names)
        self._note(X, y, afresh=True)
        return self

    def partial_fit(
        self, X: Data, y: Data, sample_weight: Any = None, *, feature_names: Optional[Data] = None
    ) -> Any:
        earlier = self._fit
        X, y, sample_weight = self._samples(earlier, X, y, sample_weight)
        self._behind.partial_fit(X, y, sample_weight, feature_names=feature_names)
        if self._fit is not earlier:
            self._note(X, y, afresh=earlier is None)
        return self

    def remove(self, X: Data, y: Data, sample_weight: Any = None) -> Any:
        return self._behind.remove(*self._samples(self._fitted(), X, y, sample_weight))

    def merge(self, other: Any) -> Any:
        afresh = self._fit is None
        self._behind.merge(other)
        if other._fit and (afresh or not self._on_arrays):
            self._on_arrays, self._y_is_column = other._on_arrays, other._y_is_column
        return self

    def _note(self, X: Any, y: Any, afresh: bool) -> None:
        """Remember the kind of the samples. The first arrays decide it, until the next `fit`."""
        if afresh or not self._on_arrays:
            self._on_arrays = from_array(X) or from_array(y)
            self._y_is_column = self._on_arrays and _is_column(y)

    def _samples(self, fit: Optional[Fit], X: Any, y: Any, weights: Any) -> list[Any]:
        """X, y and the weights, made readable. They must suit each other and any earlier fit."""
        if self.positive:
            raise DataError(
                "positive is set, and this model has no constraints. Leave it out, or use"
                " scipy.optimize.nnls."
            )
        if y is None:
            raise DataError("The model requires y to be passed, but the target y is None.")
        if _is_plain(X) and _is_plain(y) and weights is None:
            return [X, y, weights]
        X, y, weights = paired([("X", self._rows(fit, X)), ("y", y), ("sample_weight", weights)])
        if from_array(y) and y.width > 1:
            raise DataError(
                f"y has shape {y.shape}, and a model has one target. Fit one for each column, as"
                " scikit-learn's MultiOutputRegressor does."
            )
        if from_array(X) and X.width > MAX_TERMS:  # before a wide sparse matrix is filled in
            raise DataError(
                f"X has shape {X.shape}, and the limit is {MAX_TERMS} features. Use fewer, and"
                " check that each row of X is one sample."
            )
        return [X, y, weights]

    def _rows(self, fit: Optional[Fit], X: Any) -> Any:
        def check_labels(labels: Any) -> None:
            if fit and (names := as_names(labels)):
                check_names(names, fit.names)

        return self._read_rows(X, len(fit.moments.degrees) if fit else None, check_labels)

    # Results

    def _new_rows(self, X: Data) -> Any:
        """X, made readable."""
        return X if _is_plain(X) else self._rows(self._fitted(), X)

    @property
    def coef_(self) -> Any:
        slopes = self._attribute(self._behind.coef_)
        return slopes[None, :] if self._in_columns(slopes) else slopes

    @property
    def intercept_(self) -> Any:
        intercepts = self._attribute([self._behind.intercept_])
        has_intercept = self._fitted().settings.fit_intercept
        return intercepts if self._in_columns(intercepts) and has_intercept else intercepts[0]

    @property
    def feature_names_in_(self) -> Any:
        return self._attribute(self._behind.feature_names_in_, object)

    def predict(self, X: Data) -> Any:
        X = self._new_rows(X)
        found = self._result(X, self._behind.predict(X))
        return found[:, None] if self._in_columns(found) else found

    def predict_interval(self, X: Data, level: float = 0.95, sample_weight: Any = None) -> Any:
        X, sample_weight = paired([("X", self._new_rows(X)), ("sample_weight", sample_weight)])
        return self._result(X, self._behind.predict_interval(X, level, sample_weight))

    def confidence_interval(self, X: Data, level: float = 0.95) -> Any:
        X = self._new_rows(X)
        return self._result(X, self._behind.confidence_interval(X, level))

    def leverage(self, X: Data) -> Any:
        X = self._new_rows(X)
        return self._result(X, self._behind.leverage(X))

    def score(self, X: Data, y: Data, sample_weight: Any = None) -> float:
        return float(self._behind.score(*self._samples(self._fitted(), X, y, sample_weight)))

    def _in_columns(self, result: Any) -> bool:
        """Whether the result is an array that needs an axis for the target, as y had."""
        return self._y_is_column and not isinstance(result, list)


def _is_plain(values: Any) -> bool:
    """Whether it is a list with nothing to read here. A stream of single rows should not wait."""
    return type(values) is list and bool(values) and type(values[0]) in (list, tuple, float, int)


def _is_column(y: Any) -> bool:
    if from_array(y):
        return len(y.shape) == 2
    return isinstance(y, (list, tuple)) and hasattr(y[0], "__len__")

"""LinearRegression: the class that people import. `results.py` has the rest of its methods."""

from ..aliases import Any, Data, Optional, Sequence, Union
from ..errors import DataError, NotFittedError, brief, finite
from ..runtime import LOCK, MICROPYTHON
from .fit import Fit
from .moments import Moments
from .rows import no_moments, plain_rows, with_rows
from .settings import PARAMETERS, Settings

if not MICROPYTHON:
    from .results import Results
else:

    class Results:  # type: ignore[no-redef]
        """A board has little memory, so it loads these methods when one is first asked for."""

        def __getattr__(self, name: str) -> Any:
            from .results import Results

            member = getattr(Results, name)  # or AttributeError
            setattr(LinearRegression, name, member)
            return getattr(self, name)


class LinearRegression(Results):
    """Least squares, with every digit of the coefficients right.

    `solver` is "normal_equation" or "gradient_descent"; `learning_rate` and `iterations`
    apply to descent, on standardised features. `degree` gives each feature its powers
    1…degree, and may be a list with one degree for each feature. `ridge` adds that many
    times the sum of the squared slopes to the sum of the squared errors.

    >>> model = LinearRegression(degree=2).fit([0, 1, 2, 3], [1, 2, 5, 10])
    >>> model.intercept_, model.coef_
    (1.0, [0.0, 1.0])
    """

    def __init__(
        self,
        solver: str = "normal_equation",
        fit_intercept: bool = True,
        degree: Union[int, Sequence[int]] = 1,
        learning_rate: Optional[float] = None,
        iterations: Optional[int] = None,
        ridge: float = 0,
    ) -> None:
        self.solver = solver
        self.fit_intercept = fit_intercept
        self.degree = degree
        self.learning_rate = learning_rate
        self.iterations = iterations
        self.ridge = ridge
        self._fit: Optional[Fit] = None

    # Learning

    def fit(
        self, X: Data, y: Data, sample_weight: Any = None, *, feature_names: Optional[Data] = None
    ) -> "LinearRegression":
        """Forget earlier data and fit these samples, which may be iterators of any length.

        A row's weight says how precise it is: its error has variance σ²/w. It is not a count.
        """
        settings, moments, names = self._read(None, X, y, sample_weight, feature_names)
        if moments is None:
            from .samples import no_samples

            raise no_samples(sample_weight)
        fit = Fit(settings, moments, names)
        fit.warn_once()
        finite(fit.solution().theta, "A coefficient")
        self._fit = fit
        return self

    def partial_fit(
        self, X: Data, y: Data, sample_weight: Any = None, *, feature_names: Optional[Data] = None
    ) -> "LinearRegression":
        """Add these samples to those seen so far. Solving waits until a result is asked for.

        >>> LinearRegression().partial_fit([1], [3]).partial_fit([2, 3], [5, 7]).coef_
        [2.0]
        """
        with LOCK:  # the usual job on a board: one more plain row, and nothing else new
            fit = self._fit
            is_plain = sample_weight is None and feature_names is None
            if is_plain and fit and fit.settings.values == self._given():
                rows = plain_rows(X, y, len(fit.moments.degrees))
                if rows:
                    self._fit = _next(fit, fit.settings, with_rows(fit.moments, rows), None)
                    return self
        settings, moments, names = self._read(self._fit, X, y, sample_weight, feature_names)
        return self._add(settings, moments, names) if moments else self

    def remove(self, X: Data, y: Data, sample_weight: Any = None) -> "LinearRegression":
        """Take out samples that were added before, with the same values and weights.

        No trace of them stays. A wrong row is refused only if it leaves impossible sums.

        >>> LinearRegression().fit([1, 2, 3], [3, 5, 99]).remove([3], [99]).coef_
        [2.0]
        """
        from ..keeping.removal import checked_rest

        settings, moments, _ = self._read(self._fitted(), X, y, sample_weight, None)
        if moments:
            with LOCK:
                fit = self._fitted()
                moments = _matching(settings, fit.moments).plus(moments, sign=-1)
                self._fit = checked_rest(_next(fit, settings, moments, None))
        return self

    def merge(self, other: "LinearRegression") -> "LinearRegression":
        """Add the samples that another model has seen. The other model does not change."""
        if not isinstance(other, LinearRegression):
            raise DataError(f"Cannot merge {brief(other)}. Give another LinearRegression.")
        theirs = other._fit
        return self._add(Settings(*self._given()), theirs.moments, theirs.names) if theirs else self

    def __add__(self, other: "LinearRegression") -> "LinearRegression":
        """A new model of both models' samples, with this one's parameters. Neither changes."""
        return type(self)(**self.get_params()).merge(self).merge(other)

    def _given(self) -> list[Any]:
        return [getattr(self, name) for name in PARAMETERS]

    def _read(
        self, fit: Optional[Fit], X: Data, y: Data, weights: Any, names: Any
    ) -> tuple[Settings, Optional[Moments], Optional[list[str]]]:
        """The settings, and the moments and names of samples that must suit any earlier fit."""
        settings = Settings(*self._given())
        names = _names(X, names, fit)
        width = len(fit.moments.degrees) if fit else None
        moments: Optional[Moments]
        if weights is None and (rows := plain_rows(X, y, width)):
            moments = with_rows(no_moments(settings.degrees(len(rows[0]) - 1)), rows)
        else:
            from .samples import read_moments

            moments = read_moments(X, y, weights, settings, width)
        if moments and names is not None and len(names) != len(moments.degrees):
            raise DataError(f"There are {len(names)} feature_names. Give {len(moments.degrees)}.")
        return settings, moments, names

    def _add(self, settings: Settings, more: Moments, names: Any) -> "LinearRegression":
        with LOCK:
            fit = self._fit
            if fit is None:
                self._fit = Fit(settings, _matching(settings, more), names)
            else:
                _names(None, names, fit)
                earlier = _matching(settings, fit.moments)
                total = earlier.plus(_matching(settings, more, like=earlier))
                total.sums.check_size(max(total.degrees))
                self._fit = _next(fit, settings, total, names)
        return self

    # Predicting

    def _fitted(self) -> Fit:
        if self._fit is None:
            raise NotFittedError("This LinearRegression is not fitted. Call fit(X, y) first.")
        return self._fit

    @property
    def coef_(self) -> Any:
        """The slopes, ordered by feature and then by power."""
        return list(finite(self._ready_for(None).solution().theta[1:], "A coefficient"))

    @property
    def intercept_(self) -> float:
        """θ₀, or 0.0 with fit_intercept=False."""
        return float(finite(self._ready_for(None).solution().theta[0], "The intercept"))

    def predict(self, X: Data) -> Any:
        """h(x) for each row. It warns of rows that redundant data says nothing of."""
        fit = self._ready_for(X)
        if fit.unknown():
            from ..statistics.intervals import wary_predictions

            return wary_predictions(fit, X)
        return fit.predictor().predict(X)

    def _ready_for(self, X: Optional[Data]) -> Fit:
        """The fit, unless X names other columns than the model's."""
        fit = self._fitted()
        _names(X, None, fit)
        fit.warn_once()
        return fit

    @classmethod
    def from_dict(cls, saved: Any) -> "LinearRegression":
        """The model that `to_dict` saved, ready to predict or to go on with `partial_fit`."""
        from ..keeping.saving import load

        fit = load(saved)
        model = cls(*fit.settings.values)
        model._fit = fit
        return model


if not MICROPYTHON:
    from .drop_in import DropIn
    from .protocols import Protocols

    OnLists = LinearRegression

    class LinearRegression(Protocols, DropIn, OnLists):  # type: ignore[no-redef]
        __doc__ = OnLists.__doc__


def _names(X: Any, given: Any, fit: Optional[Fit]) -> Optional[list[str]]:
    """The features' names, if they have any. They must be those of any earlier fit."""
    if given is None and (X is None or type(X) in (list, tuple)):
        return None
    from .names import names_for

    return names_for(X, given, fit)


def _matching(settings: Settings, moments: Moments, like: Optional[Moments] = None) -> Moments:
    """The moments, if they have the degrees that the settings ask for and as many as `like`."""
    wanted = settings.degrees(len((like or moments).degrees))
    if moments.degrees != wanted:
        raise DataError(
            f"Samples with features of degrees {brief(moments.degrees)} cannot join a model of"
            f" degrees {brief(wanted)}. Use the same features and degree throughout."
        )
    return moments


def _next(fit: Fit, settings: Settings, moments: Moments, names: Optional[list[str]]) -> Fit:
    """The fit that follows another. It keeps the names, and does not repeat a warning."""
    following = Fit(settings, moments, fit.names or names)
    following.warned = fit.warned
    return following

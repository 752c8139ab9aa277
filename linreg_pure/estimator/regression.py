"""LinearRegression: the class that people import."""

from ..aliases import Any, Data, Optional, Sequence, Union, Vector
from ..checked.values import brief, empty, finite
from ..errors import DataError, NotFittedError
from ..runtime import MICROPYTHON, warn
from .equations import Solution
from .fit import Fit, Settings
from .moments import Moments, moments_of
from .prediction import float_form, predict
from .samples import names_of, sample_blocks

if not MICROPYTHON:
    from .protocols import Protocols
else:
    Protocols = object  # type: ignore[assignment, misc]

PARAMETERS = ("solver", "fit_intercept", "degree", "learning_rate", "iterations")


class LinearRegression(Protocols):
    """Least squares, with every digit right.

    `solver` is "normal_equation" or "gradient_descent"; `learning_rate` and `iterations`
    apply to descent, on standardised features. `degree` gives each feature its powers
    1…degree, and may be a list with one degree for each feature.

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
    ) -> None:
        self.solver = solver
        self.fit_intercept = fit_intercept
        self.degree = degree
        self.learning_rate = learning_rate
        self.iterations = iterations
        self._fit: Optional[Fit] = None

    # Learning

    def fit(self, X: Data, y: Data, *, feature_names: Optional[Data] = None) -> "LinearRegression":
        """Forget earlier data and fit these samples. X and y may be iterators of any length."""
        fit = self._extended(None, X, y, feature_names)
        if fit is None:
            raise empty("X")
        finite(_solved(fit).theta, "A coefficient")
        self._fit = fit
        return self

    def partial_fit(
        self, X: Data, y: Data, *, feature_names: Optional[Data] = None
    ) -> "LinearRegression":
        """Add these samples to those seen so far. Solving waits until a result is asked for.

        >>> LinearRegression().partial_fit([1], [3]).partial_fit([2, 3], [5, 7]).coef_
        [2.0]
        """
        self._fit = self._extended(self._fit, X, y, feature_names)
        return self

    def merge(self, other: "LinearRegression") -> "LinearRegression":
        """Add the samples that another model has seen. The other model does not change."""
        if not isinstance(other, LinearRegression):
            raise DataError(f"Cannot merge {brief(other)}. Give another LinearRegression.")
        if other._fit is not None:
            theirs = other._fit
            self._fit = _joined(self._settings(), self._fit, theirs.moments, theirs.names)
        return self

    def _settings(self) -> Settings:
        return Settings(*[getattr(self, name) for name in PARAMETERS])

    def _extended(self, fit: Optional[Fit], X: Data, y: Data, names: Any) -> Optional[Fit]:
        settings = self._settings()
        names = [names] if isinstance(names, (str, int)) else names
        names = names_of(X) if names is None else list(map(str, names))
        _check_names(fit, names)
        moments = _read(X, y, settings, fit)
        if moments and names is not None and len(names) != len(moments.degrees):
            raise DataError(f"There are {len(names)} feature_names. Give {len(moments.degrees)}.")
        return _joined(settings, fit, moments, names) if moments else fit

    # Results

    def _fitted(self) -> Fit:
        if self._fit is None:
            raise NotFittedError("This LinearRegression is not fitted. Call fit(X, y) first.")
        return self._fit

    @property
    def coef_(self) -> Vector:
        """The slopes, ordered by feature and then by power."""
        return list(finite(_solved(self._fitted()).theta[1:], "A coefficient"))

    @property
    def intercept_(self) -> float:
        """θ₀, or 0.0 with fit_intercept=False."""
        return float(finite(_solved(self._fitted()).theta[0], "The intercept"))

    @property
    def rank_(self) -> int:
        """The number of independent terms, counting the intercept."""
        return self._fitted().equations().rank

    @property
    def costs_(self) -> Vector:
        """The cost at the start and after each step of descent; empty for the other solver."""
        descent = _solved(self._fitted()).descent
        return list(descent.costs) if descent else []

    @property
    def converged_(self) -> bool:
        """False if descent was given too few iterations to reach six digits."""
        descent = _solved(self._fitted()).descent
        return not descent or bool(descent.converged)

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted().moments.degrees)

    @property
    def feature_names_in_(self) -> list[str]:
        names = self._fitted().names
        if names is None:
            raise AttributeError("The features have no names. Give fit some feature_names.")
        return list(names)

    def predict(self, X: Data) -> Vector:
        """h(x) for each row."""
        fit = self._fitted()
        _check_names(fit, names_of(X))
        solution = _solved(fit)
        if fit.form is False:
            fit.form = float_form(fit.moments, solution)
        return predict(X, fit.moments.degrees, solution, fit.form)

    def predict_interval(self, X: Data, level: float = 0.95) -> list[tuple[float, float]]:
        """(low, high) for each row: a new observation falls inside with probability `level`."""
        from .inference import prediction_intervals

        _check_names(self._fitted(), names_of(X))
        _solved(self._fitted())
        return prediction_intervals(self._fitted(), X, level)

    def score(self, X: Data, y: Data) -> float:
        """R² on these samples: 1 − Σ(y − h(x))² / Σ(y − ȳ)².

        For a constant y it follows scikit-learn: 1.0 if the predictions are exact, else 0.0.
        """
        from .inference import r_squared

        fit = self._fitted()
        _check_names(fit, names_of(X))
        moments = _read(X, y, fit.settings, fit)
        if moments is None:
            raise empty("X")
        return r_squared(moments, _solved(fit))

    def summary(self, level: float = 0.95) -> Any:
        """The table of coefficients, standard errors, t, p and confidence intervals."""
        from .summary import Summary

        return Summary(self._fitted(), level)

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """The whole model as plain JSON data."""
        from .saving import encode

        return encode(self._fitted())

    @classmethod
    def from_dict(cls, saved: Any) -> "LinearRegression":
        """The model that `to_dict` saved, ready to predict or to go on with `partial_fit`."""
        from .saving import decode

        fit = decode(saved)
        model = cls(*[getattr(fit.settings, name) for name in PARAMETERS])
        model._fit = fit
        return model

    # Parameters, as scikit-learn has them

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **parameters: Any) -> "LinearRegression":
        """Change parameters. They take effect at the next fit."""
        for name in parameters:
            if name not in PARAMETERS:
                raise DataError(f"There is no parameter {name!r}. Use {', '.join(PARAMETERS)}.")
        for name, value in parameters.items():
            setattr(self, name, value)
        return self


def _read(X: Data, y: Data, settings: Settings, fit: Optional[Fit]) -> Optional[Moments]:
    """The moments of the samples, or None if there are none."""
    total = None
    for block in sample_blocks(X, y, len(fit.moments.degrees) if fit else None):
        if total is None:
            degrees = settings.degrees(len(block) - 1)
        moments = moments_of(block, degrees)
        total = moments if total is None else total + moments
    return total


def _joined(settings: Settings, fit: Optional[Fit], more: Moments, names: Any) -> Fit:
    """A fit of the earlier samples, if any, and of more."""
    _check_names(fit, names)
    wanted = settings.degrees(len((fit.moments if fit else more).degrees))
    for moments in (fit.moments, more) if fit else (more,):
        if moments.degrees != wanted:
            raise DataError(
                f"Samples with features of degrees {brief(moments.degrees)} cannot join a model of"
                f" degrees {brief(wanted)}. Use the same features and degree throughout."
            )
    return (
        Fit(settings, fit.moments + more, fit.names or names) if fit else Fit(settings, more, names)
    )


def _check_names(fit: Optional[Fit], names: Optional[list[str]]) -> None:
    if not fit or not names:
        return
    known = fit.names or [str(j) for j in range(len(names))]  # how pandas numbers its columns
    if names != known and (fit.names or set(names) == set(known)):
        raise DataError(
            f"The columns are {names!r}, and the model has {known!r}."
            " Give the same columns in the same order."
        )


def _solved(fit: Fit) -> Solution:
    """The solution, with a warning the first time if the data does not determine it."""
    if not fit.warned and (message := fit.redundancy()):
        warn(message, 2)
    fit.warned = True
    return fit.solution()

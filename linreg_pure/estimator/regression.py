"""LinearRegression: the class that people import, with all of its methods."""

from ..aliases import (
    Any,
    Callable,
    Data,
    Given,
    Optional,
    Saved,
    Sequence,
    Shaped,
    Union,
    Vector,
    Weights,
)
from ..errors import DataError, NotFittedError, brief, finite
from ..runtime import MICROPYTHON, Turns, load, warn
from .fit import PARAMETERS, Fit, Settings
from .rows import no_rows, plain_width, predictions, samples_width, with_rows


class LinearRegression:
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
        *,
        copy_X: bool = True,
        n_jobs: Optional[int] = None,
        tol: float = 1e-6,
        positive: bool = False,
    ) -> None:
        self.solver, self.fit_intercept, self.degree = solver, fit_intercept, degree
        self.learning_rate, self.iterations, self.ridge = learning_rate, iterations, ridge
        # scikit-learn's own. X is never changed and the answer is exact, so three do nothing.
        self.copy_X, self.n_jobs, self.tol, self.positive = copy_X, n_jobs, tol, positive
        self._fit: Optional[Fit] = None
        self._turns = Turns()

    # Learning

    def fit(
        self,
        X: Data,
        y: Data,
        sample_weight: Weights = None,
        *,
        feature_names: Optional[Data] = None,
    ) -> "LinearRegression":
        """Forget earlier data and fit these samples, which may be iterators of any length.

        A row's weight says how precise it is: its error has variance σ²/w. It is not a count.
        With several columns in y, each is a target of its own.
        """
        fit = self._read(None, X, y, sample_weight, feature_names)
        if fit is None:
            raise load("blocks.samples").no_samples(sample_weight)
        for solution in fit.solutions():
            finite(solution.theta, "A coefficient")
        fit.warn_once()
        self._turns.take(setattr, self, "_fit", fit)
        return self

    def _read(
        self, earlier: Optional[Fit], X: Data, y: Data, weights: Weights, names: Optional[Data]
    ) -> Optional[Fit]:
        """The Fit of these samples alone, if there are any. They must suit any earlier one."""
        settings = self._settings(earlier)
        if weights is None and names is None and (n := samples_width(X, y, earlier)):
            return Fit(settings, with_rows(no_rows(settings.degrees(n)), X, y))
        if type(X) is type(y) is list and not (X or y):
            return None
        read_samples: Callable[..., Optional[Fit]] = load("blocks.samples").read_samples
        return read_samples(settings, earlier, X, y, weights, names)

    def _settings(self, earlier: Optional[Fit]) -> Settings:
        if self.positive:
            raise DataError(
                "positive is set, and this model has no constraints. Leave it out, or use"
                " scipy.optimize.nnls."
            )
        given = [self.solver, self.fit_intercept, self.degree]
        given += [self.learning_rate, self.iterations, self.ridge]
        return earlier.settings if earlier and earlier.settings.values == given else Settings(given)

    def partial_fit(
        self,
        X: Data,
        y: Data,
        sample_weight: Weights = None,
        *,
        feature_names: Optional[Data] = None,
    ) -> "LinearRegression":
        """Add these samples to those seen so far. Solving waits until a result is asked for.

        >>> LinearRegression().partial_fit([1], [3]).partial_fit([2, 3], [5, 7]).coef_
        [2.0]
        """
        return self._change(X, y, sample_weight, feature_names, 1)

    def remove(self, X: Data, y: Data, sample_weight: Weights = None) -> "LinearRegression":
        """Take out samples that were added before, with the same values and weights.

        The sums keep no trace of them. A wrong row is refused only if it leaves impossible sums.

        >>> LinearRegression().fit([1, 2, 3], [3, 5, 99]).remove([3], [99]).coef_
        [2.0]
        """
        self._fitted()
        return self._change(X, y, sample_weight, None, -1)

    def _change(
        self, X: Data, y: Data, weights: Weights, names: Optional[Data], sign: int
    ) -> "LinearRegression":
        """Add samples, or take them out. Only one caller at a time may touch the sums."""
        is_done = weights is None and names is None and self._turns.take(self._by_rows, X, y, sign)
        if not is_done and (samples := self._read(self._fit, X, y, weights, names)):
            self._turns.take(_join, self, samples, sign)
        return self

    def _by_rows(self, X: Data, y: Data, sign: int) -> bool:
        """A board's usual job: plain rows go straight onto the sums. False if they are not so."""
        fit = self._fit
        if fit is None or self._settings(fit) is not fit.settings or not samples_width(X, y, fit):
            return False
        fit = fit.followed_by(fit.settings, with_rows(fit.sums, X, y, sign), fit.labels)
        self._fit = fit if sign > 0 else load("keeping.removal").checked_rest(fit)
        return True

    def merge(self, other: "LinearRegression") -> "LinearRegression":
        """Add the samples that another model has seen. The other model does not change."""
        if not isinstance(other, LinearRegression):
            raise DataError(f"Cannot merge {brief(other)}. Give another LinearRegression.")
        if theirs := other._fit:
            more = load("keeping.joining").under(self._settings(self._fit), theirs)
            self._turns.take(_join, self, more, 1)
        return self

    def __add__(self, other: "LinearRegression") -> "LinearRegression":
        """A new model of both models' samples, with this one's parameters. Neither changes."""
        return type(self)(**self.get_params()).merge(self).merge(other)

    # The coefficients and the predictions

    def _fitted(self) -> Fit:
        if self._fit is None:
            kind = NotFittedError if MICROPYTHON else load("arrays.scikit_learn").not_fitted
            raise kind("This LinearRegression is not fitted. Call fit(X, y) first.")
        return self._fit

    def _solved(self) -> Fit:
        """The fit, once it has warned of any redundant terms."""
        fit = self._fitted()
        fit.warn_once()
        return fit

    @property
    def coef_(self) -> Shaped:
        """The slopes, ordered by feature and then by power. With several targets, a row each."""
        fit = self._solved()
        slopes = [finite(each.theta[1:], "A coefficient") for each in fit.solutions()]
        return _by_target(fit, slopes)

    @property
    def intercept_(self) -> Shaped:
        """θ₀, or 0.0 with fit_intercept=False. With several targets, one each."""
        fit = self._solved()
        intercepts = [finite(each.theta[0], "The intercept") for each in fit.solutions()]
        return _by_target(fit, intercepts, has_axis=fit.settings.fit_intercept)

    def predict(self, X: Data) -> Shaped:
        """h(x) for each row. It warns of rows that redundant data says nothing of."""
        fit = self._solved()
        n, labels = len(fit.sums.degrees), fit.labels
        # A board has no room for the shortcut in floats, so it does without for a few rows.
        if MICROPYTHON and plain_width(X) == n:
            columns, unsupported = predictions(fit, X)
        else:
            X, labels = load("checked.labels").new_rows(X, n, labels)
            columns, unsupported = load("blocks.predicting").predictions(fit, X)
        if unsupported:
            warn(fit.unknown().describe_rows(unsupported))
        rows = columns[0] if len(columns) == 1 else [list(row) for row in zip(*columns)]
        return labels.predictions(rows) if labels else rows

    @property
    def rank_(self) -> int:
        """The number of independent terms, counting the intercept."""
        return self._fitted().rank()

    @property
    def costs_(self) -> Vector:
        """The cost at the start and after each step of descent; empty for the other solver."""
        fit = self._solved()
        fit.check_one_target()
        descent = fit.solutions()[0].descent
        return list(descent.costs) if descent else []

    @property
    def converged_(self) -> bool:
        """False if descent was given too few iterations to reach six digits."""
        return all(each.descent.converged for each in self._solved().solutions() if each.descent)

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted().sums.degrees)

    @property
    def feature_names_in_(self) -> Shaped:
        fit = self._fitted()
        if fit.names() is None:
            raise AttributeError("The features have no names. Give fit some feature_names.")
        return fit.labels.attribute(list(fit.labels.names), object)

    # Statistics. Each calls the function of its own name in `statistics/`.

    def score(self, X: Data, y: Data, sample_weight: Weights = None) -> float:
        """R² on these samples: 1 − Σ(y − h(x))² / Σ(y − ȳ)². With several targets, its mean.

        It follows scikit-learn where that is undefined. For a constant y it is 1.0 if the
        predictions are exact and otherwise 0.0, and for one sample it is NaN, with a warning.
        """
        return float(load("statistics.score").score(self._solved(), X, y, sample_weight))

    def summary(self, level: float = 0.95, *, known_variance: bool = False) -> Any:
        """The table of coefficients, standard errors, t, p and confidence intervals.

        With `known_variance`, the weights are 1/σ², and the errors come from those alone.
        """
        return load("statistics.summary").summary(self._fitted(), level, known_variance)

    def robust_summary(
        self,
        X: Data,
        y: Data,
        sample_weight: Weights = None,
        kind: str = "HC3",
        *,
        level: float = 0.95,
    ) -> Any:
        """The summary, with errors that allow for unequal variances. Give the fitted rows."""
        robust_summary = load("statistics.robust").robust_summary
        return robust_summary(self._fitted(), X, y, sample_weight, kind, level)

    def diagnose(self, X: Data, y: Data, sample_weight: Weights = None) -> Any:
        """The residual, leverage and Cook's distance of each of the fitted rows.

        Give them in the order in which they were taken, which Durbin-Watson depends on.
        """
        return load("statistics.diagnostics").diagnose(self._solved(), X, y, sample_weight)

    def predict_interval(
        self, X: Data, level: float = 0.95, sample_weight: Weights = None
    ) -> Shaped:
        """(low, high) for each row: a new observation falls inside with probability `level`.

        After a fit with weights, give the weight of each new observation.
        """
        intervals = load("statistics.intervals")
        return intervals.predict_interval(self._solved(), X, level, sample_weight)

    def confidence_interval(self, X: Data, level: float = 0.95) -> Shaped:
        """(low, high) for each row: it holds the mean of y there with probability `level`."""
        return load("statistics.intervals").confidence_interval(self._solved(), X, level)

    def leverage(self, X: Data) -> Shaped:
        """xᵀ(XᵀX)⁻¹x for each row. Times a sample's weight, it is its pull on its own fit.

        XᵀX has the weights in it, and any ridge.
        """
        return load("statistics.intervals").leverage(self._solved(), X)

    def f_test(self, *features: Union[str, int]) -> Any:
        """Do these features, by name or index, add anything? The result has .f, .p and .df."""
        return load("statistics.comparing").f_test(self._fitted(), features)

    # Smaller models, from the same sums

    def without(self, *features: Union[str, int]) -> "LinearRegression":
        """A new model without these features, by name or index. It needs no samples.

        The features that are left are numbered afresh.
        """
        return self._of(load("keeping.choosing").without(self._fitted(), features))

    def for_target(self, j: int) -> "LinearRegression":
        """A new model of target j alone, counting from 0."""
        return self._of(load("keeping.choosing").for_target(self._fitted(), j))

    # Saving

    def to_dict(self) -> Saved:
        """The whole model as plain JSON data."""
        return dict(load("keeping.saving").to_dict(self._fitted()))

    @classmethod
    def from_dict(cls, saved: Given) -> "LinearRegression":
        """The model that `to_dict` saved, ready to predict or to go on with `partial_fit`."""
        return cls._of(load("keeping.saving").from_dict(saved))

    @classmethod
    def _of(cls, fit: Fit) -> "LinearRegression":
        model = cls(*fit.settings.values)
        model._fit = fit
        return model

    def to_source(self, language: str = "python", name: str = "predict") -> str:
        """The text of a function that predicts one row, in "python" or "c". It imports nothing."""
        if language not in ("python", "c"):
            raise DataError(f"language is {brief(language)}. Give 'python' or 'c'.")
        return str(load("keeping.to_" + language).to_source(self._solved(), name))

    # Parameters

    def get_params(self, deep: bool = True) -> dict[str, Given]:
        """The parameters, as scikit-learn asks for them."""
        names = PARAMETERS + ("copy_X", "n_jobs", "tol", "positive")
        return {name: getattr(self, name) for name in names}

    def set_params(self, **parameters: Given) -> "LinearRegression":
        """Change parameters, for when the samples next change, and return the model."""
        for name in parameters:
            if name not in self.get_params():
                raise DataError(f"There is no parameter {name!r}. Use {', '.join(PARAMETERS)}.")
        for name, value in parameters.items():
            setattr(self, name, value)
        return self

    # The hooks for `sum`, the prompt, pickle and scikit-learn. A board has no room for them.

    if not MICROPYTHON:
        _estimator_type = "regressor"  # for scikit-learn before 1.6

        def __radd__(self, other: Given) -> "LinearRegression":
            """For `sum(models)`, which starts from 0."""
            if type(other) is int and other == 0:
                return self + type(self)(**self.get_params())
            return NotImplemented

        def __repr__(self) -> str:
            return str(load("arrays.scikit_learn").describe(self))

        def __getstate__(self) -> Saved:
            """A pickle holds the versioned format, so that it outlives changes to the classes."""
            state = dict(vars(self), **load("keeping.pickling").state_of(self._fit))
            del state["_turns"]
            return state

        def __setstate__(self, state: Saved) -> None:
            LinearRegression.__init__(self)  # a parameter newer than the pickle keeps its default
            vars(self).update(load("keeping.pickling").attributes_of(state))

        def __sklearn_is_fitted__(self) -> bool:
            return self._fit is not None

        def __sklearn_tags__(self) -> Any:
            return load("arrays.scikit_learn").regressor_tags()

        def get_metadata_routing(self) -> Any:
            return load("arrays.scikit_learn").routing_of(self, ["fit", "partial_fit", "score"])

        def set_fit_request(self, *, sample_weight: Given) -> "LinearRegression":
            """Under scikit-learn's metadata routing, say whether `fit` is given the weights."""
            load("arrays.scikit_learn").request_weights(self, "fit", sample_weight)
            return self

        def set_score_request(self, *, sample_weight: Given) -> "LinearRegression":
            """The same for `score`."""
            load("arrays.scikit_learn").request_weights(self, "score", sample_weight)
            return self


def _join(model: LinearRegression, samples: Fit, sign: int) -> None:
    """Add the sums of some samples to the model's, or with a sign of -1 take them out."""
    is_first = model._fit is None and sign > 0
    model._fit = (
        samples if is_first else load("keeping.joining").join(model._fitted(), samples, sign)
    )


def _by_target(fit: Fit, values: list[Any], has_axis: bool = True) -> Shaped:
    """One value for each target, in the shape that the samples ask for."""
    if fit.labels:
        return fit.labels.by_target(values, has_axis)
    return values if len(values) > 1 else values[0]

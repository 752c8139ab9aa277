"""The methods of LinearRegression that report on a fit, and on its parameters."""

from ..aliases import Any, Callable, Data, Optional, Vector
from ..errors import DataError
from .fit import Fit
from .settings import PARAMETERS


class Results:
    # These two come from LinearRegression.
    _fitted: Callable[[], Fit]
    _ready_for: Callable[[Optional[Data]], Fit]

    @property
    def rank_(self) -> int:
        """The number of independent terms, counting the intercept."""
        return int(self._fitted().analysis().rank())

    @property
    def costs_(self) -> Vector:
        """The cost at the start and after each step of descent; empty for the other solver."""
        descent = self._ready_for(None).solution().descent
        return list(descent.costs) if descent else []

    @property
    def converged_(self) -> bool:
        """False if descent was given too few iterations to reach six digits."""
        descent = self._ready_for(None).solution().descent
        return not descent or bool(descent.converged)

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted().moments.degrees)

    @property
    def feature_names_in_(self) -> Any:
        names = self._fitted().names
        if names is None:
            raise AttributeError("The features have no names. Give fit some feature_names.")
        return list(names)

    def predict_interval(self, X: Data, level: float = 0.95, sample_weight: Any = None) -> Any:
        """(low, high) for each row: a new observation falls inside with probability `level`.

        The observation has that weight, or a weight of 1.
        """
        from ..statistics.intervals import intervals

        weights = 1 if sample_weight is None else sample_weight
        return intervals(self._ready_for(X), X, level, new_weights=weights)

    def confidence_interval(self, X: Data, level: float = 0.95) -> Any:
        """(low, high) for each row: it holds the mean of y there with probability `level`."""
        from ..statistics.intervals import intervals

        return intervals(self._ready_for(X), X, level)

    def leverage(self, X: Data) -> Any:
        """xᵀ(XᵀX)⁻¹x for each row. Times a sample's weight, it is its pull on its own fit.

        XᵀX has the weights in it, and any ridge.
        """
        from ..statistics.intervals import leverages

        return leverages(self._ready_for(X), X)

    def score(self, X: Data, y: Data, sample_weight: Any = None) -> float:
        """R² on these samples: 1 − Σ(y − h(x))² / Σ(y − ȳ)².

        It follows scikit-learn where that is undefined. For a constant y it is 1.0 if the
        predictions are exact and otherwise 0.0, and for one sample it is NaN, with a warning.
        """
        from ..statistics.inference import score

        return score(self._ready_for(X), X, y, sample_weight)

    def summary(self, level: float = 0.95) -> Any:
        """The table of coefficients, standard errors, t, p and confidence intervals."""
        from ..statistics.summary import Summary

        return Summary(self._fitted(), level)

    def to_dict(self) -> dict[str, Any]:
        """The whole model as plain JSON data."""
        from ..keeping.saving import encode

        return encode(self._fitted())

    def to_source(self) -> str:
        """The text of a Python module with predict(x), for one row. It imports nothing."""
        from ..keeping.export import source_of

        return source_of(self._ready_for(None))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters, as scikit-learn asks for them."""
        return {name: getattr(self, name) for name in PARAMETERS}

    def set_params(self, **parameters: Any) -> Any:
        """Change parameters, for when the samples next change, and return the model."""
        for name in parameters:
            if name not in self.get_params():
                raise DataError(f"There is no parameter {name!r}. Use {', '.join(PARAMETERS)}.")
        for name, value in parameters.items():
            setattr(self, name, value)
        return self

"""The layer that makes StandardScaler one of scikit-learn's transformers. Not for boards."""

import sys

from ..aliases import Any, Data, Matrix, Optional
from ..errors import DataError
from .containers import as_names, from_array
from .layer import Layer

OUTPUTS = ("default", "pandas", "polars")


class Transformer(Layer):
    # These come from StandardScaler.
    _columns: Optional[list[Any]]
    _names: list[Any]

    def fit(self, X: Data, y: Any = None) -> Any:
        X = self._read_rows(X)
        self._behind.fit(X)
        self._on_arrays = from_array(X)
        return self

    def fit_transform(self, X: Data, y: Any = None) -> Any:
        X = self._read_rows(X)
        scores = self._behind.fit_transform(X)
        self._on_arrays = from_array(X)
        return self._as_asked(X, scores)

    def transform(self, X: Data) -> Any:
        X = self._later_rows(X)
        return self._as_asked(X, self._behind.transform(X))

    def inverse_transform(self, X: Data) -> Any:
        X = self._later_rows(X)
        return self._result(X, self._behind.inverse_transform(X))

    def _later_rows(self, X: Data) -> Any:
        return self._read_rows(X, self.n_features_in_, self._behind._check_names)

    @property
    def mean_(self) -> Any:
        return self._attribute(self._behind.mean_)

    @property
    def scale_(self) -> Any:
        return self._attribute(self._behind.scale_)

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted())

    @property
    def feature_names_in_(self) -> Any:
        names = as_names(self._names)
        if names is None:
            raise AttributeError("The features have no names. Fit the scaler on a frame.")
        return self._attribute(names, object)

    def get_feature_names_out(self, input_features: Optional[Data] = None) -> Any:
        """The names of the columns, which scaling keeps. Without any, they are x0, x1, …"""
        numbered, own = [f"x{j}" for j in range(self.n_features_in_)], as_names(self._names)
        names = own or numbered if input_features is None else list(input_features)
        if len(names) != len(numbered) or own not in (None, names):
            raise DataError(f"input_features is {names}. Give names such as {own or numbered}.")
        return self._attribute(names, object)

    # Frames as results

    def set_output(self, *, transform: Optional[str] = None) -> Any:
        """Have `transform` give "pandas" or "polars" frames, or the "default" again."""
        if transform is not None:
            if transform not in OUTPUTS:
                raise DataError(f"transform is {transform!r}. Give one of {OUTPUTS}.")
            self._sklearn_output_config = {"transform": transform}  # `clone` copies this name
        return self

    def _as_asked(self, X: Any, scores: Matrix) -> Any:
        """The scores as a frame, if `set_output` or scikit-learn's `set_config` asks for one."""
        sklearn = sys.modules.get("sklearn")
        usual = sklearn.get_config()["transform_output"] if sklearn and from_array(X) else "default"
        library = getattr(self, "_sklearn_output_config", {}).get("transform", usual)
        if library == "default":
            return self._result(X, scores)
        frame, names = __import__(library).DataFrame, list(self.get_feature_names_out())
        if library == "polars":
            return frame(scores, schema=names, orient="row")
        return frame(scores, columns=names, index=X.index if from_array(X) else None)

    # scikit-learn's hooks

    def set_params(self, **parameters: Any) -> Any:
        """There are none to set."""
        if parameters:
            raise DataError(f"The scaler has no parameters. Leave out {', '.join(parameters)}.")
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return self._columns is not None

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # only scikit-learn calls this, so it is loaded
        return utils.Tags(
            estimator_type=None,
            target_tags=utils.TargetTags(required=False),
            transformer_tags=utils.TransformerTags(),
            input_tags=utils.InputTags(sparse=True),
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

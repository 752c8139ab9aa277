"""What scikit-learn asks of an estimator. Whoever asks has loaded it, so it is never imported."""

import sys

from ..aliases import Any, Given
from ..errors import DataError, NotFittedError

Estimator = Any  # a LinearRegression or a StandardScaler
Theirs = Any  # an object of scikit-learn's

OUTPUTS = ("default", "pandas", "polars")


def describe(estimator: Estimator) -> str:
    """The call that makes it, with only the parameters that are not at their defaults."""
    defaults = type(estimator)().get_params()
    changed = [
        f"{name}={value!r}"
        for name, value in estimator.get_params().items()
        if repr(value) != repr(defaults[name])
    ]
    return f"{type(estimator).__name__}({', '.join(changed)})"


def not_fitted(message: str) -> NotFittedError:
    """The error. If scikit-learn is loaded, `except` also catches it as theirs of that name."""
    theirs = sys.modules.get("sklearn.exceptions")
    if theirs is None:
        return NotFittedError(message)

    class Both(NotFittedError, theirs.NotFittedError):  # type: ignore[misc, name-defined]
        def __reduce__(self) -> Any:  # pickle cannot find a class inside a function
            return not_fitted, self.args

    Both.__name__ = Both.__qualname__ = "NotFittedError"
    return Both(message)


# Tags say what kind of estimator it is.


def regressor_tags() -> Theirs:
    utils = sys.modules["sklearn.utils"]
    return utils.Tags(
        estimator_type="regressor",
        target_tags=utils.TargetTags(required=True, multi_output=True),
        regressor_tags=utils.RegressorTags(),
        input_tags=utils.InputTags(sparse=True),
    )


def transformer_tags() -> Theirs:
    utils = sys.modules["sklearn.utils"]
    return utils.Tags(
        estimator_type=None,
        target_tags=utils.TargetTags(required=False),
        transformer_tags=utils.TransformerTags(),
        input_tags=utils.InputTags(sparse=True),
    )


# Metadata routing says which methods a wrapper is to give the weights to.


def routing_of(estimator: Estimator, methods: list[str]) -> Theirs:
    """What has been requested. Until then, the methods take weights as scikit-learn's own do."""
    routing = sys.modules["sklearn.utils._metadata_requests"]
    if hasattr(estimator, "_metadata_request"):
        return routing.get_routing_for_object(estimator._metadata_request)  # a copy
    request = routing.MetadataRequest(owner=type(estimator).__name__)
    for method in methods:
        taken = routing.MethodMetadataRequest(request.owner, method, {"sample_weight": None})
        if hasattr(taken, "add_auto_request"):  # from 1.10, its own estimators ask unless told not
            taken.add_auto_request("sample_weight")
        setattr(request, method, taken)
    return request


def request_weights(estimator: Estimator, method: str, alias: Given) -> None:
    request = estimator.get_metadata_routing()
    getattr(request, method).add_request(param="sample_weight", alias=alias)
    estimator._metadata_request = request  # `clone` copies this name


# A transformer may be asked for frames.


def set_output(transformer: Estimator, library: Given) -> None:
    if library not in OUTPUTS:
        raise DataError(f"transform is {library!r}. Give one of {OUTPUTS}.")
    transformer._sklearn_output_config = {"transform": library}  # `clone` copies this name


def output_of(transformer: Estimator, is_array: bool) -> str:
    """One of OUTPUTS: as `set_output` asked or, for an array, as their `set_config` did."""
    sklearn = sys.modules.get("sklearn")
    usual = sklearn.get_config()["transform_output"] if sklearn and is_array else "default"
    return str(getattr(transformer, "_sklearn_output_config", {}).get("transform", usual))

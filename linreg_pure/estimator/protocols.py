"""The hooks for pickle, scikit-learn and the prompt. A board saves memory by not loading them."""

import sys

from ..aliases import Any


class Protocols:
    def __getstate__(self: Any) -> dict[str, Any]:
        """A pickle holds the versioned format, so that it outlives changes to the classes."""
        return dict(self.__dict__, _fit=self._fit and self.to_dict())

    def __setstate__(self: Any, state: dict[str, Any]) -> None:
        from ..keeping.saving import decode

        self.__init__()  # a parameter that is newer than the pickle keeps its default
        self.__dict__.update(state, _fit=state["_fit"] and decode(state["_fit"]))

    def __radd__(self: Any, other: Any) -> Any:
        """For `sum(models)`, which starts from 0."""
        return (
            self + type(self)(**self.get_params())
            if type(other) is int and other == 0
            else NotImplemented
        )

    def __sklearn_is_fitted__(self: Any) -> bool:
        return self._fit is not None

    def __sklearn_tags__(self: Any) -> Any:
        utils = sys.modules["sklearn.utils"]  # only scikit-learn calls this, so it is loaded
        return utils.Tags(
            estimator_type="regressor",
            target_tags=utils.TargetTags(required=True),
            regressor_tags=utils.RegressorTags(),
            input_tags=utils.InputTags(sparse=True),
        )

    def get_params(self: Any, deep: bool = True) -> dict[str, Any]:
        borrowed = {name: getattr(self, name) for name in ("copy_X", "n_jobs", "tol", "positive")}
        return dict(self._behind.get_params(), **borrowed)

    def set_fit_request(self, *, sample_weight: Any) -> Any:
        """Under scikit-learn's metadata routing, say whether `fit` is to be given the weights."""
        return self._request("fit", sample_weight)

    def set_score_request(self, *, sample_weight: Any) -> Any:
        """The same for `score`."""
        return self._request("score", sample_weight)

    def _request(self, method: str, alias: Any) -> Any:
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=alias)
        self._metadata_request = request  # `clone` copies this name
        return self

    def get_metadata_routing(self) -> Any:
        routing = sys.modules["sklearn.utils.metadata_routing"]
        if hasattr(self, "_metadata_request"):
            return routing.get_routing_for_object(self._metadata_request)  # a copy
        request = routing.MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.partial_fit, request.score):
            method.add_request(param="sample_weight", alias=None)  # taken, but not yet asked for
        return request

    def __repr__(self: Any) -> str:
        defaults = type(self)().get_params()
        changed = {k: v for k, v in self.get_params().items() if repr(v) != repr(defaults[k])}
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in changed.items())})"

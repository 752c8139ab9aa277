"""What a pickled LinearRegression holds in place of its Fit: the saved format, and two flags."""

from ..aliases import Optional, Saved
from ..checked.labels import Labels
from ..estimator.fit import Fit
from .saving import decode, to_dict


def state_of(fit: Optional[Fit]) -> Saved:
    labels = (fit and fit.labels) or Labels()
    saved = fit and to_dict(fit)
    return {"_fit": saved, "_on_arrays": labels.are_arrays, "_y_is_column": labels.y_is_column}


def attributes_of(state: Saved) -> Saved:
    """The model's attributes, from a pickle of any version. Version 2 kept the baselines apart."""
    attributes = dict(state)
    kept = [attributes.pop(name, None) for name in ("_baselines", "_on_arrays", "_y_is_column")]
    fit = attributes["_fit"] = state["_fit"] and decode(state["_fit"])
    if fit and any(kept):
        baselines, are_arrays, y_is_column = kept
        fit.labels = Labels(None, baselines, bool(are_arrays), bool(y_is_column)).after(fit.labels)
    return attributes

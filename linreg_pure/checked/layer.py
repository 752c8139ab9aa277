"""What the estimator and the scaler share where there may be NumPy. A board never loads this.

Each of the two is written for lists. Off a board, a `Layer` stands in front of it, which reads
arrays and frames on the way in, and makes arrays of the results on the way out.
"""

import sys

from ..aliases import Any, Optional
from ..arrays.labels import rows_alike
from ..errors import DataError, NotFittedError
from .containers import from_array, readable


class Layer:
    _on_arrays = False  # whether it was fitted on arrays or frames

    def __init_subclass__(cls) -> None:
        """Give each method here the docstring of the one behind it, for `help` to show."""
        place = cls.__mro__.index(Layer)
        front, behind = cls.__mro__[place - 1], cls.__mro__[place + 1]
        for name, method in vars(front).items():
            if not name.startswith("_") and hasattr(behind, name):
                text = getattr(behind, name).__doc__ or ""
                method.__doc__ = text.split(">>>")[0]  # an example runs only in its own module

    @property
    def _behind(self) -> Any:
        """The methods of the class that is written for lists."""
        return super(Layer, self)  # noqa: UP008

    def _fitted(self) -> Any:
        try:
            return self._behind._fitted()
        except NotFittedError as error:
            raise not_fitted(str(error)) from None

    def _read_rows(self, X: Any, width: Optional[int] = None, check_labels: Any = None) -> Any:
        """X, made readable. It must suit a fit of `width` features, if there is one.

        An iterator cannot be looked at yet. So if its rows have labels, `check_labels` gets them.
        """
        if hasattr(X, "__next__"):
            return rows_alike(X, check_labels)
        X = readable(X, "X")
        if width and from_array(X) and X.width != width:
            cure = "Give the same columns that it was fitted on."
            if len(X.shape) == 1:
                cure = "Reshape your data: for a single sample, give [x] and not x."
            raise DataError(  # in scikit-learn's words, which people search for
                f"X has {X.width} features, but {type(self).__name__} is expecting {width}"
                f" features as input. {cure}"
            )
        return X

    def _result(self, X: Any, values: Any) -> Any:
        """The results for X: an array if X is one or the fit was on one, and otherwise the list."""
        numpy = sys.modules.get("numpy")  # a model may be unpickled where there is none
        return (
            numpy.array(values, float) if numpy and (self._on_arrays or from_array(X)) else values
        )

    def _attribute(self, values: Any, dtype: type = float) -> Any:
        """After a fit on arrays, a read-only one: writing into a copy would silently do nothing."""
        numpy = sys.modules.get("numpy")
        if not (numpy and self._on_arrays):
            return values
        array = numpy.array(values, dtype)
        array.flags.writeable = False
        return array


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

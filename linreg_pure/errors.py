"""What can go wrong. Each message says what, where, and what to do about it."""

import math

from .aliases import Any, Result


class LinRegError(ValueError):
    """The base of every error that this package raises."""


class DataError(LinRegError):
    """The input is empty, ragged, mismatched, not numeric, not finite or out of range."""


class SingularMatrixError(LinRegError):
    """A matrix has no inverse, or none that floats can tell from rounding noise."""


try:

    class NotFittedError(LinRegError, AttributeError):
        """A model or a scaler was used before `fit`. `hasattr` takes this as a no."""

except TypeError:  # on a board, a class cannot have two built-in exceptions as bases

    class NotFittedError(LinRegError):  # type: ignore[no-redef]
        pass


class ConvergenceError(LinRegError):
    """Gradient descent did not reach the minimum. `result` is how far it got."""

    def __init__(self, message: str, result: Any = None) -> None:
        super().__init__(message)
        self.result = result


class DivergenceError(LinRegError):
    """The learning rate is not below `max_learning_rate`. `result` holds the first steps."""

    def __init__(self, message: str, result: Any = None, max_learning_rate: float = 0.0) -> None:
        super().__init__(message)
        self.result = result
        self.max_learning_rate = max_learning_rate


def brief(value: Any) -> str:
    """A value as a message shows it.

    >>> brief([10**5000])
    '<a very long list>'
    """
    try:
        text = repr(value).replace("\n", " ")
    except ValueError:  # Python refuses to write out thousands of digits
        return f"<a very long {type(value).__name__}>"
    return text if len(text) <= 60 else text[:57] + "..."


def finite(result: Result, what: str) -> Result:
    """The result, a number or nested lists of them, unless it overflowed."""
    if isinstance(result, list):
        for item in result:
            if type(item) is not float or not math.isfinite(item):
                finite(item, what)
    elif isinstance(result, float) and not math.isfinite(result):
        raise too_large(what)
    return result


def too_large(what: str) -> DataError:
    return DataError(f"{what} is too large for a float. Rescale the data to other units.")


def not_a_number(
    name: str, i: int, j: int, value: Any, cure: str = "", label: str = ""
) -> DataError:
    """For the entry in row i and column j. With no other `cure`, it is a missing value."""
    index = f"[{i}][{j}]" if name.isupper() else f"[{i}]"  # a matrix, or a vector
    cure = cure or "Correct it or leave its row out: NaN, inf and missing values cannot be used."
    return DataError(
        f"{name}{index} (row {i + 1}, column {j + 1}{label}) is {brief(value)}, not a finite"
        f" number. {cure}"
    )


def empty(name: str) -> DataError:
    return DataError(f"{name} is empty. Give at least one row.")

"""Single values: what counts as a number, and how one is shown in a message."""

import math

from ..aliases import Any, Number, Optional, Result
from ..errors import DataError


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


def as_number(value: Any) -> Optional[Number]:
    """The value as a plain finite number, or None if it is not one."""
    if type(value) is int:
        return value
    if getattr(value, "shape", None) == () and not hasattr(value, "mask"):
        value = float(value) if value.dtype.kind == "f" else value.item()  # a NumPy scalar
    if isinstance(value, (int, bool)):
        return int(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "denominator"):
        return value
    if hasattr(value, "is_finite") and value.is_finite() and abs(value.adjusted()) < 1000:
        return value  # a Decimal, with an exponent that can be written out in full
    return None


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


def empty(name: str) -> DataError:
    return DataError(f"{name} is empty. Give at least one row.")

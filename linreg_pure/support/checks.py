"""The door: one rule for what counts as a number, a row and a column."""

import math

from ..errors import DataError
from .aliases import Any, Number, Optional, Sequence


def brief(value: Any) -> str:
    """A value as an error message shows it."""
    text = repr(value).replace("\n", " ")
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


def check_columns(
    rows: Sequence[Any], name: str, first: int = 0, width: Optional[int] = None
) -> list[Any]:
    """(finite numbers, their types) for each column of some rows, which start at row `first`.

    A flat list is one column. Plain rows of floats or ints pass at a glance.
    """
    types = set(map(type, rows))
    if types <= {float, int} and width in (None, 1):
        columns = [(rows, types)]
    elif types <= {list, tuple} and set(map(len, rows)) == {width or len(rows[0]) or 1}:
        columns = [(values, set(map(type, values))) for values in zip(*rows)]
    else:
        from .scrutiny import even_rows

        return check_columns(even_rows(rows, name, first, width), name, first, width)
    for j, (values, types) in enumerate(columns):
        if types != {int} and (types != {float} or not math.isfinite(sum(values))):
            from .scrutiny import numbers_of

            columns[j] = numbers_of(values, name, first, j)
    return columns


def empty(name: str) -> DataError:
    return DataError(f"{name} is empty. Give at least one row.")


def check_steps(learning_rate: Any, iterations: Any) -> tuple[Optional[Number], Optional[int]]:
    """The settings of gradient descent, as plain numbers."""
    rate, count = as_number(learning_rate), as_number(iterations)
    if learning_rate is not None and (rate is None or rate <= 0):
        raise DataError(f"learning_rate is {brief(learning_rate)}. Give a positive number or None.")
    if iterations is not None and (not isinstance(count, int) or count < 0):
        raise DataError(f"iterations is {brief(iterations)}. Give an int from 0 up, or None.")
    return rate, count


def finite(result: Any, what: str) -> Any:
    """The result, a number or nested lists of them, unless it overflowed."""
    if isinstance(result, list):
        for item in result:
            if type(item) is not float or item - item:  # inf − inf is NaN, which counts as true
                finite(item, what)
    elif isinstance(result, float) and not math.isfinite(result):
        raise DataError(f"{what} is too large for a float. Rescale the data to other units.")
    return result

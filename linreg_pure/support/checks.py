"""The door: one rule for what counts as a number, a vector and a matrix."""

import math

from ..errors import DataError
from .aliases import Any, Data, Matrix, Number, Optional, Sequence, Vector


def printable(text: str) -> str:
    """The text with every character that could steer a terminal spelled out."""
    hidden = ((0, 0x1F), (0x7F, 0x9F), (0x2028, 0x202E), (0x2066, 0x2069), (0xD800, 0xDFFF))
    return "".join(
        f"\\u{ord(c):04x}" if any(low <= ord(c) <= high for low, high in hidden) else c
        for c in text
    )


def brief(value: Any) -> str:
    """A value as an error message shows it."""
    text = printable(repr(value))
    return text if len(text) <= 60 else text[:57] + "..."


def as_number(value: Any) -> Optional[Number]:
    """The value as a plain finite number, or None if it is not one."""
    if getattr(value, "shape", None) == () and not hasattr(value, "mask"):
        value = value.item()  # a NumPy scalar
    if isinstance(value, (int, bool)):
        return int(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "denominator"):
        return value
    if hasattr(value, "is_finite") and value.is_finite() and abs(value.adjusted()) < 1000:
        return value  # a Decimal, with an exponent that can be written out in full
    return None


def iterate(values: Any, name: str) -> Any:
    """The items of an ordered collection; for a pandas DataFrame, its rows."""
    if hasattr(values, "itertuples"):
        return values.itertuples(index=False, name=None)
    if not isinstance(values, (str, bytes, dict, set, frozenset)) and not hasattr(
        values, "columns"
    ):
        try:
            return iter(values)
        except TypeError:
            pass
    raise DataError(f"{name} is {brief(values)}. Give a list of numbers, or a list of rows.")


def as_list(values: Any, name: str) -> list[Any]:
    """A new list of the items."""
    items = iterate(values, name)
    return list(values.tolist() if hasattr(values, "tolist") else items)


def as_row(item: Any) -> Sequence[Any]:
    """A copy of a row. Anything else stands for a row that holds it alone."""
    if isinstance(item, (list, tuple)):
        return tuple(item)
    if isinstance(item, (int, float)):
        return (item,)
    try:
        return as_list(item, "")
    except DataError:
        return (item,)


def check_column(values: Sequence[Any], name: str, first: int, j: Optional[int]) -> Any:
    """(finite numbers, their types) for column j of some rows, which start at row `first`."""
    types = set(map(type, values))
    if types == {int} or (types == {float} and math.isfinite(sum(values))):
        return values, types
    numbers = [as_number(value) for value in values]
    for i, number in enumerate(numbers):
        if number is None:
            index = f"[{first + i}]" if j is None else f"[{first + i}][{j}]"
            raise DataError(
                f"{name}{index} (row {first + i + 1}, column {(j or 0) + 1}) is"
                f" {brief(values[i])}, not a finite number. Correct it or leave its row out."
            )
    return numbers, set(map(type, numbers))


def check_columns(
    rows: Sequence[Any], name: str, first: int = 0, width: Optional[int] = None
) -> list[Any]:
    """`check_column` for each column of some rows. A flat list is one column."""
    types = set(map(type, rows))
    if types <= {float, int} and width in (None, 1):
        return [check_column(rows, name, first, 0 if name == "X" else None)]
    if not types <= {list, tuple}:
        rows = [as_row(row) for row in rows]
    width = len(rows[0]) if width is None else width
    if not width:
        raise DataError(f"{name}[0] (row 1) is empty. Give each row at least one number.")
    if set(map(len, rows)) != {width}:
        i = [len(row) == width for row in rows].index(False)
        raise DataError(
            f"{name}[{first + i}] (row {first + i + 1}) has {len(rows[i])} column(s), not {width}."
            f" Give a list of rows with {width} number(s) in each."
        )
    return [check_column(column, name, first, j) for j, column in enumerate(zip(*rows))]


def empty(name: str) -> DataError:
    return DataError(f"{name} is empty. Give at least one row.")


def mismatch(m: int, n: int, targets: int) -> DataError:
    cure = "Transpose X" if n == targets else "Give one value of y for each row"
    return DataError(
        f"X has shape ({m}, {n}) and y has shape ({targets},): {m} row(s) for {targets} value(s)."
        f" {cure}: each row of X is one sample."
    )


def check_matrix(A: Data, name: str = "A", width: Optional[int] = None) -> Matrix:
    """A new list of rows of finite numbers, all of one length."""
    rows = A if isinstance(A, list) else [as_row(row) for row in iterate(A, name)]
    if not rows:
        raise empty(name)
    columns = [column for column, _ in check_columns(rows, name, 0, width)]
    return [list(row) for row in zip(*columns)]


def check_vector(v: Data, name: str, length: Optional[int] = None) -> Vector:
    """A new list of finite numbers."""
    items = as_list(v, name)
    if not items:
        raise empty(name)
    if length is not None and len(items) != length:
        raise DataError(f"{name} has {len(items)} value(s). Give {length}.")
    return list(check_columns(items, name, 0, 1)[0][0])


def check_samples(X: Data, y: Data) -> tuple[Matrix, Vector]:
    """X and y as new lists, with one value of y for each row of X."""
    X, y = check_matrix(X, "X"), check_vector(y, "y")
    if len(X) != len(y):
        raise mismatch(len(X), len(X[0]), len(y))
    return X, y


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
            finite(item, what)
    elif isinstance(result, float) and not math.isfinite(result):
        raise DataError(f"{what} is too large for a float. Rescale the data to other units.")
    return result

"""A closer look at input that is not plain rows of floats: convert it, or say what is wrong."""

from ..errors import DataError
from .aliases import Any, Optional, Sequence, Vector
from .checks import as_number, brief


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


def even_rows(rows: Sequence[Any], name: str, first: int, width: Optional[int]) -> list[Any]:
    """The rows as lists or tuples, all of one length."""
    rows = [as_row(row) for row in rows]
    width = width or len(rows[0])
    if not width:
        raise DataError(f"{name}[0] (row 1) is empty. Give each row at least one number.")
    for i, row in enumerate(rows, first):
        if len(row) != width:
            raise DataError(
                f"{name}[{i}] (row {i + 1}) has {len(row)} column(s), not {width}."
                f" Give a list of rows with {width} number(s) in each."
            )
    return rows


def numbers_of(values: Sequence[Any], name: str, first: int, j: int) -> tuple[Vector, set[type]]:
    """Column j as plain finite numbers, and their types."""
    numbers = [as_number(value) for value in values]
    for i, number in enumerate(numbers, first):
        if number is None:
            index = f"[{i}][{j}]" if name.isupper() else f"[{i}]"  # a matrix, or a vector
            raise DataError(
                f"{name}{index} (row {i + 1}, column {j + 1}) is {brief(values[i - first])},"
                " not a finite number. Correct it or leave its row out."
            )
    return numbers, set(map(type, numbers))


def mismatch(m: int, n: int, targets: int) -> DataError:
    cure = "Transpose X" if n == targets else "Give one value of y for each row"
    return DataError(
        f"X has shape ({m}, {n}) and y has shape ({targets},): {m} row(s) for {targets} value(s)."
        f" {cure}: each row of X is one sample."
    )

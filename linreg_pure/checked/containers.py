"""Everything that is not a plain list of rows: iterators, arrays, NumPy and pandas.

They are known by their attributes, so none of them is imported.
"""

from ..aliases import Any, Iterator, Optional, Sequence, Vector
from ..errors import DataError
from ..runtime import BLOCK
from .values import as_number, brief


def iterate(values: Any, name: str) -> Any:
    """The items of an ordered collection; for a pandas DataFrame, its rows."""
    if hasattr(values, "itertuples"):
        return values.itertuples(index=False, name=None)
    unordered = isinstance(values, (str, bytes, dict, set, frozenset))
    if not unordered and not hasattr(values, "columns"):
        try:
            return iter(values)
        except TypeError:
            pass
    raise DataError(f"{name} is {brief(values)}. Give a list of numbers, or a list of rows.")


def as_row(item: Any) -> Sequence[Any]:
    """A copy of a row. Anything else stands for a row that holds it alone."""
    if isinstance(item, (list, tuple)):
        return tuple(item)
    if isinstance(item, (int, float)):
        return (item,)
    try:
        entries = iterate(item, "")
    except DataError:
        return (item,)
    return list(item.tolist() if hasattr(item, "tolist") else entries)


def snapshot(row: Any) -> Any:
    """A copy, in case the source reuses its buffer. An array stays one, to show its type."""
    if isinstance(row, (list, tuple)):
        return tuple(row)
    if hasattr(row, "dtype"):
        return row.copy()
    return row[:] if hasattr(row, "typecode") else as_row(row)


def batches(items: Iterator[Any]) -> Iterator[list[Any]]:
    """The items, BLOCK at a time."""
    batch = []
    for item in items:
        batch.append(item)
        if len(batch) == BLOCK:
            yield batch
            batch = []
    if batch:
        yield batch


def row_blocks(X: Any, name: str) -> Iterator[Any]:
    """The rows, BLOCK at a time."""
    rows = iterate(X, name)
    if hasattr(X, "tolist"):
        for start in range(0, len(X), BLOCK):
            yield getattr(X, "iloc", X)[start : start + BLOCK].tolist()
    else:
        yield from batches(map(snapshot, rows))


def names_of(X: Any) -> Optional[list[str]]:
    """The column names of a pandas object, unless they are only 0, 1, 2, …"""
    name = getattr(X, "name", None)
    names = list(getattr(X, "columns", [name] if isinstance(name, str) else []))
    return None if names == list(range(len(names))) else [str(name) for name in names]


def even(rows: Sequence[Any], name: str, first: int, width: Optional[int]) -> list[Any]:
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


def numbers_of(values: Sequence[Any], name: str, first: int, j: int) -> Vector:
    """Column j as plain finite numbers."""
    numbers = [as_number(value) for value in values]
    for i, number in enumerate(numbers, first):
        if number is None:
            index = f"[{i}][{j}]" if name.isupper() else f"[{i}]"  # a matrix, or a vector
            raise DataError(
                f"{name}{index} (row {i + 1}, column {j + 1}) is {brief(values[i - first])},"
                " not a finite number. Correct it or leave its row out."
            )
    return numbers


def mismatch(m: int, n: int, targets: int) -> DataError:
    cure = "Transpose X" if n == targets else "Give one value of y for each row"
    return DataError(
        f"X has shape ({m}, {n}) and y has shape ({targets},): {m} row(s) for {targets} value(s)."
        f" {cure}: each row of X is one sample."
    )

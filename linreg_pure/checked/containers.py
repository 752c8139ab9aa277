"""Everything that is not a plain list of rows: iterators, arrays, NumPy and pandas.

They are known by their attributes, so none of them is imported.
"""

from ..aliases import Any, Iterator, Optional, Sequence
from ..errors import DataError
from ..runtime import BLOCK
from .values import brief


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


def mismatch(m: int, n: int, count: int, name: str = "y") -> DataError:
    cure = "Transpose X" if n == count else f"Give one value of {name} for each row"
    return DataError(
        f"X has shape ({m}, {n}) and {name} has shape ({count},): {m} row(s) for {count} value(s)."
        f" {cure}: each row of X is one sample."
    )

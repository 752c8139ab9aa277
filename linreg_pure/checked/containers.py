"""Everything that is not a plain list of rows. Iterators are read here, and `arrays.py` has
the arrays, frames and sparse matrices.
"""

from ..aliases import Any, Iterator, Optional, Sequence
from ..errors import DataError, brief
from ..runtime import BLOCK, MICROPYTHON


def is_array(values: Any) -> bool:
    """Whether it is an array, a frame or a sparse matrix, of any library. A board has none."""
    return hasattr(values, "__array__") or hasattr(values, "tocsr")


def from_array(values: Any) -> bool:
    """Whether these are `ArrayRows`. Asking must not load that class."""
    return hasattr(type(values), "blocks") and hasattr(type(values), "digits")


def readable(values: Any, name: str) -> Any:
    """`ArrayRows` for an array, a frame, a sparse matrix or a list of series. Others stay."""
    if isinstance(values, (list, tuple)):
        if not (values and hasattr(values[0], "iloc") and values[0].ndim == 1):
            return values
    elif not is_array(values) and hasattr(type(values), "columns"):
        raise DataError(f"{name} is a {type(values).__name__}. Collect its rows in a frame first.")
    elif not is_array(values) or getattr(values, "shape", None) == ():
        return values
    from ..arrays.reading import ArrayRows

    return ArrayRows(values, name)


def paired(containers: list[tuple[str, Any]]) -> list[Any]:
    """Each (name, values), made readable. Their rows go together, so any labels must agree."""
    found = [readable(values, name) for name, values in containers]
    arrays = [values for values in found if from_array(values)]
    if len(arrays) > 1:
        from ..arrays.labels import check_same_labels

        check_same_labels(arrays)
    return found


def iterate(values: Any, name: str) -> Any:
    """The items of an ordered collection, or the rows of an array or a frame."""
    values = readable(values, name)
    if not isinstance(values, (str, bytes, dict, set, frozenset)):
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
    if is_array(item):
        from ..arrays.reading import row_of

        return row_of(item)
    try:
        return list(iterate(item, ""))
    except DataError:
        return (item,)


def snapshot(row: Any) -> Any:
    """A copy, in case the source reuses its buffer. An array stays one, to show its type."""
    if isinstance(row, (list, tuple)):
        return tuple(row)
    if isinstance(row, (int, float)):
        return (row,)
    if is_array(row):
        from ..arrays.reading import as_numpy

        return as_numpy(row).copy()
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
    X = readable(X, name)
    if from_array(X):
        yield from X.blocks()
    elif hasattr(X, "typecode"):  # the standard library's array
        yield from (list(X[start : start + BLOCK]) for start in range(0, len(X), BLOCK))
    else:
        rows = iterate(X, name)
        if not MICROPYTHON:
            from ..arrays.labels import rows_alike

            rows = rows_alike(rows)
        yield from batches(map(snapshot, rows))


def names_of(X: Any) -> Optional[list[str]]:
    """The names of the columns, if there are any."""
    name = getattr(X, "series_name", None)
    return [name] if name and isinstance(name, str) else as_names(getattr(X, "columns", []))


def as_names(labels: Any) -> Optional[list[str]]:
    """Labels as text, or None if they are only 0, 1, 2, …, as pandas gives by default."""
    labels = list(labels)
    return None if labels == list(range(len(labels))) else [str(label) for label in labels]


def mismatch(m: int, n: int, count: int, name: str = "y") -> DataError:
    cure = "Transpose X" if n == count else f"Give one value of {name} for each row"
    return DataError(
        f"X has shape ({m}, {n}) and {name} has shape ({count},): {m} row(s) for {count} value(s)."
        f" {cure}: each row of X is one sample."
    )

"""Everything that is not a plain list: iterators, arrays, NumPy and pandas.

They are known by their attributes, so none of them is imported.
"""

from ..errors import DataError
from ..support.aliases import Any, Data, Iterator, Optional
from ..support.checks import brief
from ..support.runtime import BLOCK, FLOAT
from ..support.scrutiny import as_row, iterate

_END = object()


def names_of(X: Any) -> Optional[list[str]]:
    """The column names of a pandas object, unless they are only numbers."""
    names = list(getattr(X, "columns", [getattr(X, "name", None)]))
    return [str(name) for name in names] if any(isinstance(n, str) for n in names) else None


def precisions_of(X: Any, width: int) -> list[int]:
    """The binary digits that each column's floats had in their container."""
    kinds = getattr(X, "dtype", None) or getattr(X, "typecode", None)
    kinds = list(X.dtypes) if hasattr(X, "itertuples") else [kinds] * width
    narrow = {"float16": 11, "float32": 24, "f": 24}
    return [narrow.get(str(kind).lower(), FLOAT.precision) for kind in kinds]


def row_blocks(X: Any, name: str) -> Iterator[Any]:
    """The rows, BLOCK at a time."""
    rows = iterate(X, name)
    if hasattr(X, "tolist"):
        for start in range(0, len(X), BLOCK):
            yield getattr(X, "iloc", X)[start : start + BLOCK].tolist()
    else:
        yield from _batches(map(as_row, rows))  # a copy, in case the source reuses its buffer


def stream_blocks(X: Data, y: Data) -> Iterator[Any]:
    """(rows, targets), BLOCK at a time, where the lengths are not known."""
    return (zip(*batch) for batch in _batches(_in_step(X, y)))


def _in_step(X: Data, y: Data) -> Iterator[Any]:
    """Each row, and at once its target: two live sensors must be read together."""
    targets, count = iterate(y, "y"), 0
    for row in iterate(X, "X"):
        row, target = as_row(row), next(targets, _END)
        if target is _END:
            raise DataError(f"y ends after {count} values, and X goes on. Give one for each row.")
        yield row, as_row(target)
        count += 1
    if (target := next(targets, _END)) is not _END:
        raise DataError(
            f"X ends after {count} rows, and y goes on with {brief(target)}."
            " Give one value of y for each row."
        )


def _batches(items: Iterator[Any]) -> Iterator[list[Any]]:
    batch = []
    for item in items:
        batch.append(item)
        if len(batch) == BLOCK:
            yield batch
            batch = []
    if batch:
        yield batch

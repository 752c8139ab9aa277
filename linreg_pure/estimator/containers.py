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
    """The column names of a pandas object, unless they are only 0, 1, 2, …"""
    name = getattr(X, "name", None)
    names = list(getattr(X, "columns", [name] if isinstance(name, str) else []))
    return None if names == list(range(len(names))) else [str(name) for name in names]


def precisions_of(X: Any, row: Any, width: int) -> list[int]:
    """The binary digits of each column's floats, going by X's type, a row's, or its entries'."""

    def kind(holder: Any) -> Any:
        return getattr(holder, "dtype", None) or getattr(holder, "typecode", None)

    if hasattr(X, "itertuples"):
        kinds: Any = list(X.dtypes)
    else:
        kinds = [kind(X) or kind(row)] * width if kind(X) or kind(row) else map(kind, as_row(row))
    narrow = {"float16": 11, "float32": 24, "f": 24}
    return [narrow.get(str(getattr(k, "name", k)).lower(), FLOAT.precision) for k in kinds]


def _snapshot(row: Any) -> Any:
    """A copy, in case the source reuses its buffer. An array stays one, to show its type."""
    if isinstance(row, (list, tuple)):
        return tuple(row)
    if hasattr(row, "dtype"):
        return row.copy()
    return row[:] if hasattr(row, "typecode") else as_row(row)


def row_blocks(X: Any, name: str) -> Iterator[Any]:
    """The rows, BLOCK at a time."""
    rows = iterate(X, name)
    if hasattr(X, "tolist"):
        for start in range(0, len(X), BLOCK):
            yield getattr(X, "iloc", X)[start : start + BLOCK].tolist()
    else:
        yield from _batches(map(_snapshot, rows))


def stream_blocks(X: Data, y: Data) -> Iterator[Any]:
    """(rows, targets), BLOCK at a time, where the lengths are not known."""
    return (zip(*batch) for batch in _batches(_in_step(X, y)))


def _in_step(X: Data, y: Data) -> Iterator[Any]:
    """Each row, and at once its target: two live sensors must be read together."""
    targets, count = iterate(y, "y"), 0
    for row in iterate(X, "X"):
        row, target = _snapshot(row), next(targets, _END)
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

"""Reads X and y, in whatever container, one small checked block of rows at a time."""

from ..errors import DataError
from ..support.aliases import Any, Data, Iterator, Optional
from ..support.checks import as_row, brief, check_columns, iterate, mismatch
from ..support.runtime import BLOCK, FLOAT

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


def row_blocks(X: Data, name: str = "X") -> Iterator[Any]:
    """The rows, BLOCK at a time and not yet checked."""
    rows = iterate(X, name)
    if isinstance(X, (list, tuple)) or hasattr(X, "tolist"):
        table: Any = getattr(X, "iloc", X)
        for start in range(0, len(X), BLOCK):  # type: ignore[arg-type]
            block = table[start : start + BLOCK]
            yield block.tolist() if hasattr(block, "tolist") else block
    else:
        yield from _batches(map(as_row, rows))  # a copy, in case the source reuses its buffer


def sample_blocks(X: Data, y: Data, width: Optional[int]) -> Iterator[list[Any]]:
    """For each block, (numbers, their types) for every column of X and then for y."""
    m, targets = _length(X), _length(y)
    if m is None or targets is None:
        pairs: Any = (zip(*batch) for batch in _batches(_in_step(X, y)))
    elif m == targets:
        pairs = zip(row_blocks(X), row_blocks(y, "y"))
    else:
        iterate(y, "y")
        raise mismatch(m, len(as_row(next(iterate(X, "X"), ()))), targets)
    first = 0
    for rows, values in pairs:
        columns = check_columns(rows, "X", first, width)
        yield columns + check_columns(values, "y", first, 1)
        first, width = first + len(rows), len(columns)


def _length(values: Any) -> Optional[int]:
    try:
        return len(values)
    except TypeError:
        return None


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

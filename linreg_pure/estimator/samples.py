"""Reads X and y one small checked block of rows at a time."""

from ..support.aliases import Any, Data, Iterator, Optional
from ..support.checks import check_columns
from ..support.runtime import BLOCK, FLOAT


def names_of(X: Data) -> Optional[list[str]]:
    """The names that X gives its columns, if any."""
    if isinstance(X, (list, tuple)):
        return None
    from . import containers

    return containers.names_of(X)


def precisions_of(X: Data, row: Any, width: int) -> list[int]:
    """The binary digits that each column's floats have, judged from one row."""
    entries = row if isinstance(row, (list, tuple)) else [row]
    if isinstance(X, (list, tuple)) and set(map(type, entries)) <= {float, int}:
        return [FLOAT.precision] * width
    from . import containers

    return containers.precisions_of(X, row, width)


def row_blocks(X: Data, name: str = "X") -> Iterator[Any]:
    """The rows, BLOCK at a time and not yet checked."""
    if isinstance(X, (list, tuple)):
        return (X[start : start + BLOCK] for start in range(0, len(X), BLOCK))
    from . import containers

    return containers.row_blocks(X, name)


def sample_blocks(X: Any, y: Any, width: Optional[int]) -> Iterator[Any]:
    """For each block: (numbers, their types) for every column of X and for y; and its first row."""
    try:
        m, targets = len(X), len(y)
    except TypeError:
        from . import containers

        pairs = containers.stream_blocks(X, y)
    else:
        if m != targets:
            from ..support.scrutiny import as_row, iterate, mismatch

            iterate(y, "y")
            raise mismatch(m, len(as_row(next(iterate(X, "X"), ()))), targets)
        pairs = zip(row_blocks(X), row_blocks(y, "y"))
    first = 0
    for rows, values in pairs:
        columns = check_columns(rows, "X", first, width)
        yield columns + check_columns(values, "y", first, 1), rows[0]
        first, width = first + len(rows), len(columns)

"""Reads X and y one small checked block of rows at a time."""

from ..aliases import Any, Data, Iterator, Optional
from ..checked.columns import Column, check_columns, row_blocks


def names_of(X: Data) -> Optional[list[str]]:
    """The names that X gives its columns, if any."""
    if isinstance(X, (list, tuple)):
        return None
    from ..checked import containers

    return containers.names_of(X)


def sample_blocks(X: Any, y: Any, width: Optional[int]) -> Iterator[list[Column]]:
    """For each block of rows, the columns of X and then y."""
    try:
        is_even = len(X) == len(y)
    except TypeError:
        is_even = False
    if is_even:
        pairs: Any = zip(row_blocks(X), row_blocks(y, "y"))
    else:
        from .streams import in_step

        pairs = in_step(X, y)
    first = 0
    for rows, values in pairs:
        columns = check_columns(rows, "X", first, width, X)
        yield columns + check_columns(values, "y", first, 1, y)
        first, width = first + len(rows), len(columns)

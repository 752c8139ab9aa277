"""Rows as a caller gives them, turned into checked columns."""

import math

from ..aliases import Any, Iterator, Number, Optional, Sequence
from ..runtime import BLOCK


class Column:
    """The values of one column, and their types.

    Checking makes plain floats of float32s and the like, which have fewer true digits. If there
    were any, `digits` has the binary digits of each such value, and None for each other one.
    """

    digits: Sequence[Optional[int]] = ()

    def __init__(self, values: Sequence[Number], types: Optional[set[type]] = None) -> None:
        self.values = values
        self.types = types or set(map(type, values))

    def is_plain(self) -> bool:
        """Whether the values are all ints, or all finite floats."""
        return self.types == {int} or (self.types == {float} and math.isfinite(sum(self.values)))


def row_blocks(X: Any, name: str = "X") -> Iterator[Any]:
    """The rows, BLOCK at a time and not yet checked."""
    if isinstance(X, (list, tuple)):
        return (X[start : start + BLOCK] for start in range(0, len(X), BLOCK))
    from ..checked import containers

    return containers.row_blocks(X, name)


def check_columns(
    rows: Sequence[Any], name: str, first: int = 0, width: Optional[int] = None, source: Any = ()
) -> list[Column]:
    """Columns of finite numbers, from some rows that start at row `first` of their `source`.

    A flat list is one column. Lists of plain floats or ints pass at a glance, and a board
    never loads the code for anything else.
    """
    types, columns = set(map(type, rows)), []
    if types <= {float, int} and width in (None, 1):
        columns = [Column(rows, types)]
    elif types <= {list, tuple} and set(map(len, rows)) == {width or len(rows[0])}:
        columns = [Column(values) for values in zip(*rows)]
    if columns and isinstance(source, (list, tuple)) and all(map(Column.is_plain, columns)):
        return columns
    from ..checked.closer import look_closer

    return look_closer(Column, columns, rows, name, first, width, source)

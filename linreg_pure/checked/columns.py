"""Rows as a caller gives them, turned into checked columns."""

import math
import sys

from ..aliases import Any, Given, Number, Optional, Sequence
from ..errors import DataError
from ..runtime import MICROPYTHON
from .containers import as_row, from_array, precision_of
from .scalars import numbers_of


class Column:
    """The values of one column, and their types.

    Checking makes plain floats of float32s and the like, which have fewer true digits. If there
    were any, `digits` has the binary digits of each such value, and None for each other one.
    """

    digits: Sequence[Optional[int]] = ()
    as_bytes: Any  # kept by `blocks/fast.py`

    def __init__(self, values: Sequence[Number]) -> None:
        self.values, self.types = values, set(map(type, values))

    def is_plain(self) -> bool:
        """Whether the values are all ints, or all finite floats."""
        return self.types == {int} or (self.types == {float} and math.isfinite(sum(self.values)))


def check_columns(
    rows: Sequence[Given],
    name: str,
    first: int = 0,
    width: Optional[int] = None,
    source: Given = (),
) -> list[Column]:
    """Columns of finite numbers, from some rows that start at row `first` of their `source`.

    A flat list is one column.
    """
    columns = _at_a_glance(rows, width)
    if columns and isinstance(source, (list, tuple)) and all(map(Column.is_plain, columns)):
        return columns
    columns = columns or [Column(values) for values in zip(*_even(rows, name, first, width))]
    for j, digits in enumerate(_precisions(source, rows, columns)):
        if not from_array(source) and not columns[j].is_plain():  # an array checks its own
            columns[j] = Column(numbers_of(columns[j].values, name, first, j))
        columns[j].digits = digits if any(digits) else ()
    return columns


def _at_a_glance(rows: Sequence[Given], width: Optional[int]) -> list[Column]:
    """The columns, if the rows are numbers, or lists of the right length. Otherwise none."""
    if type(rows[0]) in (float, int):
        column = Column(rows)
        return [column] if column.types <= {float, int} and width in (None, 1) else []
    if not set(map(type, rows)) <= {list, tuple} or width not in (None, len(rows[0])):
        return []
    if MICROPYTHON or sys.version_info < (3, 10):  # zip cannot check the lengths on its way
        return list(map(Column, zip(*rows))) if len(set(map(len, rows))) == 1 else []
    try:
        return list(map(Column, zip(*rows, strict=True)))
    except ValueError:
        return []


def _even(rows: Sequence[Given], name: str, first: int, width: Optional[int]) -> list[Given]:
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


def _precisions(
    source: Given, rows: Sequence[Given], columns: list[Column]
) -> list[list[Optional[int]]]:
    """For each column, the binary digits of each value, or None for one of an ordinary type.

    The type may be that of a frame's column, of the whole array, of a row or of the value.
    """
    if from_array(source):
        return [[digits] * len(rows) if digits else [] for digits in source.digits]
    if of_source := precision_of(source):
        return [[of_source] * len(rows)] * len(columns)
    plain_rows = set(map(type, rows)) <= {list, tuple, float, int}
    of_rows: list[Optional[int]]
    of_rows = [None] * len(rows) if plain_rows else [precision_of(row) for row in rows]
    found: list[list[Optional[int]]] = []
    for column in columns:
        if column.types <= {float, int}:
            found.append(of_rows)
        else:
            found.append([of_row or precision_of(x) for of_row, x in zip(of_rows, column.values)])
    return found

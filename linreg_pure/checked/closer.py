"""A closer look at rows that are not plain floats or ints: convert them, or say what is wrong."""

from ..aliases import Any, Callable, Optional, Result, Sequence
from ..errors import DataError
from .containers import as_row, from_array
from .entries import numbers_of
from .narrow import precisions


def look_closer(
    new_column: Callable[[Any], Result],
    columns: list[Any],
    rows: Sequence[Any],
    name: str,
    first: int,
    width: Optional[int],
    source: Any,
) -> list[Result]:
    """The rest of `check_columns`. `columns` is empty unless the rows were even lists."""
    columns = columns or [new_column(values) for values in zip(*_even(rows, name, first, width))]
    for j, digits in enumerate(precisions(source, rows, columns)):
        if not from_array(source) and not columns[j].is_plain():  # already checked
            columns[j] = new_column(numbers_of(columns[j].values, name, first, j))
        columns[j].digits = digits if any(digits) else ()
    return columns


def _even(rows: Sequence[Any], name: str, first: int, width: Optional[int]) -> list[Any]:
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

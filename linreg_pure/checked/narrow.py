"""Finds the floats that came in a type of other width than Python's own, such as float32."""

from ..aliases import Any, Optional, Sequence
from .containers import from_array, is_array


def precisions(source: Any, rows: Sequence[Any], columns: Sequence[Any]) -> list[list[Any]]:
    """For each column, the binary digits of each value, or None for one of an ordinary type.

    The type may be that of a frame's column, of the whole array, of a row or of the value.
    """
    if from_array(source):
        return [[digits] * len(rows) if digits else [] for digits in source.digits]
    if of_source := _digits(source):
        return [[of_source] * len(rows)] * len(columns)
    plain_rows = set(map(type, rows)) <= {list, tuple, float, int}
    of_rows = [None] * len(rows) if plain_rows else [_digits(row) for row in rows]
    found: list[list[Any]] = []
    for column in columns:
        if column.types <= {float, int}:
            found.append(of_rows)
        else:
            found.append([of_row or _digits(x) for of_row, x in zip(of_rows, column.values)])
    return found


def _digits(holder: Any) -> Optional[int]:
    if is_array(holder):
        from ..arrays.reading import as_numpy
        from .scalars import digits_of

        return digits_of(as_numpy(holder).dtype)
    return 24 if getattr(holder, "typecode", None) == "f" else None

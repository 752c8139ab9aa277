"""Finds the floats that came in a narrow type, such as NumPy's float32."""

from ..aliases import Any, Optional, Sequence

DIGITS = {"float16": 11, "float32": 24, "f": 24}  # binary digits, by the name of the type


def precisions(source: Any, rows: Sequence[Any], columns: Sequence[Any]) -> list[list[Any]]:
    """For each column, the binary digits of each value, or None for one that is not narrow.

    The type may be that of a frame's column, of the whole array, of a row or of the value.
    """
    if hasattr(source, "itertuples"):
        of_columns = [_named(kind) for kind in source.dtypes]
    else:
        of_columns = [_digits(source)] * len(columns)
    plain_rows = set(map(type, rows)) <= {list, tuple, float, int}
    of_rows = [None] * len(rows) if plain_rows else [_digits(row) for row in rows]
    found: list[list[Any]] = []
    for column, of_column in zip(columns, of_columns):
        if of_column:
            found.append([of_column] * len(rows))
        elif column.types <= {float, int}:
            found.append(of_rows)
        else:
            found.append([of_row or _digits(x) for of_row, x in zip(of_rows, column.values)])
    return found


def _digits(holder: Any) -> Optional[int]:
    kind = getattr(holder, "dtype", None)
    return _named(getattr(holder, "typecode", "") if kind is None else kind)


def _named(kind: Any) -> Optional[int]:
    return DIGITS.get(str(getattr(kind, "name", kind)).lower())

"""The entries of a column as plain numbers, or what is wrong with one and how to cure it."""

from ..aliases import Any, Number, Optional, Sequence, Vector
from ..arithmetic.exact import as_number
from ..errors import DataError, brief


def numbers_of(values: Sequence[Any], name: str, first: int, j: int, label: Any = None) -> Vector:
    """Column j, from row `first` on, as plain finite numbers. `label` is the column's own name."""
    numbers = [_number(value) for value in values]
    for i, number in enumerate(numbers, first):
        if number is None:
            value = values[i - first]
            index = f"[{i}][{j}]" if name.isupper() else f"[{i}]"  # a matrix, or a vector
            column = str(j + 1) if label is None else f"{j + 1}, {brief(label)}"
            raise DataError(
                f"{name}{index} (row {i + 1}, column {column}) is {brief(value)},"
                f" not a finite number. {_cure(value)}"
            )
    return numbers


def _number(value: Any) -> Optional[Number]:
    if hasattr(value, "exactly"):  # a LongFloat, which has been through here before
        return value
    if not hasattr(value, "__array__"):
        return as_number(value)
    from .scalars import plain_number

    return plain_number(value)


def _cure(value: Any) -> str:
    kind = getattr(getattr(value, "dtype", None), "kind", None)  # NumPy's letter for its type
    if isinstance(value, (str, bytes)):
        return (
            "Encode categories as columns of 0 and 1, with get_dummies or OneHotEncoder,"
            " and convert numerals with float."
        )
    if isinstance(value, (list, tuple)) or getattr(value, "shape", ()) != ():
        return "Give each of its numbers a column of its own, in rows of one length."
    if kind == "m" or hasattr(value, "total_seconds"):
        return "Divide durations by a unit of your choice, such as numpy.timedelta64(1, 'D')."
    if kind == "M" or hasattr(value, "strftime"):
        return "Subtract a starting time, and divide by a unit such as numpy.timedelta64(1, 'D')."
    if kind == "c" or isinstance(value, complex):
        return "Complex data not supported: give the real and imaginary parts as two columns."
    return "Correct it or leave its row out: NaN, inf and missing values cannot be used."

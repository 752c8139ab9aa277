"""The entries of a column as plain numbers, or what is wrong with one and how to cure it."""

import math
import sys

from ..aliases import Any, Given, Number, Optional, Sequence, Vector
from ..arithmetic.exact import nearest, ratio
from ..errors import brief, not_a_number
from ..runtime import FLOAT

NUMERIC = "biuf"  # NumPy's letters for booleans, ints, unsigned ints and floats


def as_number(value: Given) -> Optional[Number]:
    """The value as a plain finite number, with every digit kept; None if it is not one."""
    if type(value) is int or isinstance(value, LongFloat):
        return value
    if getattr(value, "shape", None) == ():  # a NumPy scalar
        if hasattr(value, "mask") or value.dtype.kind not in NUMERIC or not math.isfinite(value):
            return None  # a time is no number: its unit would be lost
        return _from_numpy_float(value) if value.dtype.kind == "f" else int(value)
    if isinstance(value, (int, bool)):
        return int(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "denominator"):
        return value
    if hasattr(value, "is_finite") and value.is_finite() and abs(value.adjusted()) < 1000:
        return value  # a Decimal, with an exponent that can be written out in full
    return None


def numbers_of(
    values: Sequence[Given], name: str, first: int, j: int, label: Given = None
) -> Vector:
    """Column j, from row `first` on, as plain finite numbers. `label` is the column's own name."""
    numbers = [as_number(value) for value in values]
    for i, number in enumerate(numbers, first):
        if number is None:
            value, named = values[i - first], "" if label is None else ", " + brief(label)
            raise not_a_number(name, i, j, value, _cure(value), named)
    return numbers


def _cure(value: Given) -> str:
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
    return ""


class LongFloat(float):
    """A `longdouble`: the nearest float, with its exact value wherever the last digits count.

    A Fraction would keep the digits too. But it would count as never having been rounded, and a
    column would then not be redundant with a converted copy of itself. Pickles name this class.
    """

    exactly: tuple[int, int]

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.exactly

    def __sub__(self, other: Number) -> float:
        (a, b), (c, d) = self.exactly, ratio(other)
        return nearest(a * d - c * b, b * d)

    def __rsub__(self, other: Number) -> float:
        return -self.__sub__(other)

    def __mod__(self, other: Number) -> float:
        (a, b), (c, d) = self.exactly, ratio(other)
        return nearest(a * d % (c * b), b * d)


def digits_of(dtype: Any) -> Optional[int]:
    """The binary digits of a type of float, unless they are those of Python's own."""
    if dtype.kind != "f" or dtype.itemsize == 8:
        return None
    return int(sys.modules["numpy"].finfo(dtype).nmant) + 1


def _from_numpy_float(scalar: Given) -> Number:
    """A float, but for a longdouble. That is an int if it is whole and had room for a fraction."""
    digits = digits_of(scalar.dtype) or FLOAT.precision
    if digits <= FLOAT.precision:
        return float(scalar)
    numerator, denominator = ratio(scalar[()])
    if denominator == 1 and numerator.bit_length() < digits:
        return numerator
    number = LongFloat(nearest(numerator, denominator))
    number.exactly = numerator, denominator
    return number

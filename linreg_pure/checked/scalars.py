"""NumPy's scalars as Python's own numbers, with every digit kept. A board never loads this."""

import math
import sys
from fractions import Fraction

from ..aliases import Any, Number, Optional
from ..arithmetic.exact import nearest, ratio, to_float
from ..runtime import FLOAT

NUMERIC = "biuf"  # NumPy's letters for booleans, ints, unsigned ints and floats


class LongFloat(float):
    """A `longdouble`: the nearest float, with its exact value wherever the last digits count.

    A Fraction would keep the digits too. But it would count as never having been rounded, and a
    column would then not be redundant with a converted copy of itself. Pickles name this class.
    """

    exactly: tuple[int, int]

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.exactly

    def __sub__(self, other: Number) -> float:
        return to_float(Fraction(*self.exactly) - Fraction(*ratio(other)))

    def __rsub__(self, other: Number) -> float:
        return -self.__sub__(other)

    def __mod__(self, other: Number) -> float:
        return to_float(Fraction(*self.exactly) % Fraction(other))


def digits_of(dtype: Any) -> Optional[int]:
    """The binary digits of a type of float, unless they are those of Python's own."""
    if dtype.kind != "f" or dtype.itemsize == 8:
        return None
    return int(sys.modules["numpy"].finfo(dtype).nmant) + 1


def plain_number(scalar: Any) -> Optional[Number]:
    """The scalar as a finite number, or None. A time is no number: its unit would be lost."""
    if getattr(scalar, "shape", None) != () or hasattr(scalar, "mask"):
        return None
    if scalar.dtype.kind not in NUMERIC or not math.isfinite(scalar):
        return None
    if scalar.dtype.kind != "f":
        return int(scalar)
    digits = digits_of(scalar.dtype) or FLOAT.precision
    return float(scalar) if digits <= FLOAT.precision else _long(ratio(scalar[()]), digits)


def _long(exactly: tuple[int, int], digits: int) -> Number:
    """A longdouble. If it is whole and had room for a fraction, it is an int."""
    numerator, denominator = exactly
    if denominator == 1 and numerator.bit_length() < digits:
        return numerator
    number = LongFloat(nearest(numerator, denominator))
    number.exactly = exactly
    return number

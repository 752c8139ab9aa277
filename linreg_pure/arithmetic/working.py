"""Working numbers: those that a factorisation runs on. They are these floats, or `fixed.py`'s."""

import math

from ..aliases import Number, Sequence, Vector
from ..runtime import FLOAT, sumprod
from .exact import ratio, to_float
from .rational import Rational, power_of_two_above


class Floats:
    """Plain floats: fast, and enough for most data."""

    bits = FLOAT.precision
    margin = 2**8  # a result counts as known if it is this many times its own error

    def number(self, value: Number) -> Number:
        return to_float(value)

    def ratio(self, number: Number) -> tuple[int, int]:
        return ratio(number)

    def dot(self, u: Sequence[Number], v: Sequence[Number]) -> Number:
        return sumprod(u, v)

    def divide(self, a: Number, b: Number) -> Number:
        return a / b

    def sqrt(self, number: Number) -> Number:
        return math.sqrt(number)

    def error(self, size: Number) -> Number:
        """The most that one operation can be off, among numbers of that size."""
        return size * FLOAT.epsilon


def exactly(numbers: Number, number: Number) -> Rational:
    """A working number as an exact one."""
    return Rational(*numbers.ratio(number))


def near_one(numbers: Number, values: Sequence[Rational]) -> tuple[Vector, Rational]:
    """(v, size) with values = size · v, where v is in working numbers, the largest near 1."""
    size = power_of_two_above(values)
    return [numbers.number(value / size) for value in values], size

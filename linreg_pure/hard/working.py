"""Working numbers: those that a factorisation runs on. Both kinds have the same operations."""

import math

from ..aliases import Number, Sequence, Union, Vector
from ..arithmetic.exact import ratio, to_float
from ..arithmetic.rational import Rational, power_of_two_above
from ..runtime import FLOAT, isqrt, sumprod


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


class FixedPoint:
    """The int k stands for k / 2 ** bits.

    Being plain ints, they are several times as fast in a dot product as any class could be.
    """

    margin = 2**64  # a result counts as known if it is this many times its own error

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def number(self, value: Number) -> Number:
        return value << self.bits if isinstance(value, int) else self.divide(*ratio(value))

    def ratio(self, number: Number) -> tuple[int, int]:
        return number, 1 << self.bits

    def dot(self, u: Sequence[Number], v: Sequence[Number]) -> Number:
        return sumprod(u, v) >> self.bits

    def divide(self, a: Number, b: Number) -> Number:
        return (a << self.bits) // b

    def sqrt(self, number: Number) -> Number:
        return isqrt(number << self.bits)

    def error(self, size: Number) -> Number:
        return (size >> self.bits) + 1


def exactly(numbers: Union[Floats, FixedPoint], number: Number) -> Rational:
    """A working number as an exact one."""
    return Rational(*numbers.ratio(number))


def near_one(
    numbers: Union[Floats, FixedPoint], values: Sequence[Rational]
) -> tuple[Vector, Rational]:
    """(v, size) with values = size · v, where v is in working numbers, the largest near 1."""
    size = power_of_two_above(values)
    return [numbers.number(value / size) for value in values], size

"""Wide numbers for a factorisation. `working.py` has the same operations on floats."""

from ..aliases import Number, Sequence
from ..runtime import isqrt, sumprod
from .exact import ratio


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

    def whole(self, number: Number) -> int:
        """The nearest whole number, as a plain int."""
        return int((number >> self.bits - 1) + 1 >> 1)

    def dot(self, u: Sequence[Number], v: Sequence[Number]) -> Number:
        return sumprod(u, v) >> self.bits

    def divide(self, a: Number, b: Number) -> Number:
        return (a << self.bits) // b

    def sqrt(self, number: Number) -> Number:
        return isqrt(number << self.bits)

    def error(self, size: Number) -> Number:
        return (size >> self.bits) + 1

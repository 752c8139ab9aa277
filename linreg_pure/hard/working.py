"""Working numbers: those that a factorisation runs on. Both kinds have the same operations."""

import math

from ..aliases import Number, Sequence, Union, Vector
from ..arithmetic.exact import integers, ratio, to_float
from ..arithmetic.rational import Rational, exact, power_of_two_above
from ..estimator.sums import Sums
from ..redundancy.means import Combination
from ..runtime import FLOAT, bit_length, gcd, isqrt, sumprod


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


def combine(parts: Sequence[Combination], factors: Sequence[Number]) -> Combination:
    """Σ factors[k] · parts[k]

    >>> x, y = Combination([0], [1]), Combination([1], [1])
    >>> combine([x, y, x], [1, 0.5, 1]).coefficients(2) == [2, 0.5]
    True
    """
    pairs = [(part, exact(factor)) for part, factor in zip(parts, factors) if factor]
    multiples, denominator = integers([factor / part.denominator for part, factor in pairs])
    totals: dict[int, int] = {}
    for (part, _), multiple in zip(pairs, multiples):
        for j, numerator in zip(part.columns, part.numerators):
            totals[j] = totals.get(j, 0) + multiple * numerator
    return Combination(list(totals), list(totals.values()), denominator)


def length(sums: Sums, j: int) -> int:
    """The binary digits in column j's sum of squares, above and below the line."""
    square, unit = sums.rows[j][-1], sums.unit
    common = gcd(square, unit)
    return bit_length(square // common) + bit_length(unit // common) - 1


def resolution(sums: Sums, columns: Sequence[int]) -> Rational:
    """A result of solving with these columns that is this close to a number is that number.

    Such a result is a ratio of determinants, and a determinant is no longer than its columns
    put together. For up to 9 columns that is a proof. With more that would take too long, so it is
    a rule of thumb, and never coarser than the longest column and 80 binary digits.
    """
    n, longest = len(columns), max([length(sums, j) for j in columns])
    return Rational(1, 1 << 80 + longest * max(1, min(n, 81 // n)))

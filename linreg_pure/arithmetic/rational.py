"""An exact number type for every runtime. MicroPython has no `fractions`."""

import math

from ..aliases import Number, Sequence
from ..lesson.vector import add, scale
from ..runtime import bit_length, gcd, isqrt
from .exact import count_of, magnitude, ratio, to_float

ROOT_BITS = 100  # of a square root that is not rational


class Rational:
    """numerator / denominator, with exact arithmetic. It mixes with any other kind of number.

    Unlike a Fraction, it is not reduced to lowest terms, which would take most of the time.

    >>> Rational(1, 3) + 0.5 == Rational(5, 6)
    True
    """

    def __init__(self, numerator: int, denominator: int = 1) -> None:
        self.numerator, self.denominator = numerator, denominator  # the denominator is positive

    def result(self, numerator: int, denominator: int) -> "Rational":
        """The number that an operation returns."""
        return Rational(numerator, denominator)

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.numerator, self.denominator

    def reduced(self) -> "Rational":
        """The same number in lowest terms."""
        common = gcd(self.numerator, self.denominator)
        return Rational(self.numerator // common, self.denominator // common)

    def __add__(self, other: Number) -> "Rational":
        top, bottom = ratio(other)
        shared = gcd(self.denominator, bottom)
        mine, theirs = bottom // shared, self.denominator // shared
        return self.result(self.numerator * mine + top * theirs, self.denominator * mine)

    def __mul__(self, other: Number) -> "Rational":
        top, bottom = ratio(other)
        return self.result(self.numerator * top, self.denominator * bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Rational":
        return self.result(-self.numerator, self.denominator)

    def __sub__(self, other: Number) -> "Rational":
        top, bottom = ratio(other)
        return self + Rational(-top, bottom)

    def __rsub__(self, other: Number) -> "Rational":
        return self.result(*ratio(other)) - self

    def __truediv__(self, other: Number) -> "Rational":
        top, bottom = ratio(other)
        if not top:
            raise ZeroDivisionError("division by zero")
        sign = 1 if top > 0 else -1
        return self.result(sign * self.numerator * bottom, self.denominator * abs(top))

    def __rtruediv__(self, other: Number) -> "Rational":
        return self.result(*ratio(other)) / self

    def __pow__(self, power: int) -> "Rational":
        return self.result(self.numerator**power, self.denominator**power)

    def __abs__(self) -> "Rational":
        return self.result(abs(self.numerator), self.denominator)

    def __bool__(self) -> bool:
        return self.numerator != 0

    def _excess(self, other: Number) -> int:
        """A number with the sign of self − other."""
        top, bottom = ratio(other)
        return self.numerator * bottom - top * self.denominator

    def __eq__(self, other: Number) -> bool:
        return self._excess(other) == 0

    def __lt__(self, other: Number) -> bool:
        return self._excess(other) < 0

    def __le__(self, other: Number) -> bool:
        return self._excess(other) <= 0

    def __gt__(self, other: Number) -> bool:
        return self._excess(other) > 0

    def __ge__(self, other: Number) -> bool:
        return self._excess(other) >= 0


def exact(value: Number) -> Rational:
    """Any number as a Rational."""
    return Rational(*ratio(value))


def sqrt(value: Number) -> Rational:
    """The square root: exact if it is rational, and otherwise good to 30 digits.

    >>> sqrt(Rational(4, 9)) == Rational(2, 3)
    True
    """
    top, bottom = ratio(value)
    product = top * bottom  # √(a/b) = √(ab)/b
    extra = max(0, ROOT_BITS - bit_length(product) // 2)
    return Rational(isqrt(product << 2 * extra), bottom << extra)


def approximately(value: Rational) -> Rational:
    """The value to 30 digits, over a power of two. Later arithmetic on it is much faster."""
    return shortened(value, abs(value) / (1 << ROOT_BITS))


def power_of_two_above(values: Sequence[Rational]) -> Rational:
    """The least power of two that exceeds the size of every value; 1 if they are all zero.

    >>> power_of_two_above([Rational(-5), Rational(1, 3)]) == 8
    True
    """
    exponent = max([magnitude(*ratio(value)) for value in values if value] or [0])
    return Rational(1 << max(exponent, 0), 1 << max(-exponent, 0))


def log(value: Rational) -> float:
    """The natural logarithm of a positive number, which may lie beyond the range of floats.

    >>> round(log(Rational(10**1000)) / math.log(10), 9)
    1000.0
    """
    twos = magnitude(*ratio(value))
    return math.log(to_float(value / power_of_two_above([value]))) + twos * math.log(2)


def shortened(value: Rational, error: Rational) -> Rational:
    """The value without the digits that lie below its error bound. It moves by 4 errors at most.

    If the true value is short, as 0 and 2.5 are, this lands on it exactly.

    >>> shortened(Rational(2501, 1000), error=Rational(1, 100)) == 2.5
    True
    """
    if not error:
        return value
    step = power_of_two_above([error]) * 4
    return step * count_of(*ratio(value / step), exponent=0)


def binomials(a: Rational, b: Rational, degree: int) -> list[list[Rational]]:
    """(a + bz)ᵏ for k = 1…degree, each as its coefficients of 1, z, z², …

    >>> binomials(Rational(3), Rational(1), 2) == [[3, 1], [9, 6, 1]]
    True
    """
    powers, zero = [[a, b]], [Rational(0)]
    while len(powers) < degree:
        powers.append(add(scale(a, powers[-1]) + zero, zero + scale(b, powers[-1])))
    return powers

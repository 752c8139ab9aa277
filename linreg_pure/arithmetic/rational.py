"""An exact number type for every runtime. MicroPython has no `fractions`."""

from ..aliases import Number
from ..runtime import bit_length, gcd, isqrt
from .exact import ratio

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

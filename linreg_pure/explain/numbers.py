"""Numbers as a person writes them: 0.1 is a tenth, and a short fraction stays a fraction."""

from ..aliases import Number
from ..arithmetic.exact import magnitude, ratio, to_float
from ..arithmetic.rational import Rational, exact

DIGITS = 6  # of a number that is too long to write as a fraction


class Lowest(Rational):
    """A Rational that is kept in lowest terms, as it would be by hand."""

    def result(self, numerator: int, denominator: int) -> "Lowest":
        return Lowest(*ratio(Rational(numerator, denominator).reduced()))


def _of_decimal(text: str) -> Rational:
    mantissa, _, exponent = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    power = int(exponent or "0") - len(decimals)
    return Lowest(int(whole + decimals)) * Rational(10 ** max(power, 0), 10 ** max(-power, 0))


def as_meant(value: Number) -> Rational:
    """The exact number that was meant: for a float, a short fraction or else its own digits.

    >>> [ratio(as_meant(value)) for value in (0.1, 1 / 3, 6.1101)]
    [(1, 10), (1, 3), (61101, 10000)]
    """
    if not isinstance(value, float):
        return Lowest(1).result(*ratio(value))
    if abs(value) < 1000:
        for denominator in range(1, 100):
            if (numerator := round(value * denominator)) / denominator == value:
                return Lowest(numerator, denominator)
    return _of_decimal(repr(value))


def in_decimals(value: Number) -> Number:
    """The same number, to be written as a decimal and never as a fraction.

    >>> written(in_decimals(as_meant(1 / 3)))
    '0.333333'
    """
    return Rational(*ratio(value))


def _decimal(value: Number) -> str:
    """The value to a few digits, even beyond the range of floats."""
    tens = magnitude(*ratio(value)) * 30103 // 100_000
    if abs(tens) < 30:
        return f"{to_float(value):.{DIGITS}g}"
    near_one = to_float(exact(value) * _of_decimal(f"1e{-tens}"))
    mantissa, exponent = f"{near_one:.{DIGITS - 1}e}".split("e")
    return f"{float(mantissa):.{DIGITS}g}e{tens + int(exponent):+d}"


def written(value: Number) -> str:
    """A whole number in full, a short fraction as such, and anything else as a decimal.

    >>> [written(as_meant(value)) for value in (-2 / 3, 0.5, 354.9, 2**0.5, 10**400)]
    ['-2/3', '1/2', '354.9', '1.41421', '1e+400']
    """
    if not value:
        return "0"
    top, bottom = ratio(value)
    decimal = _decimal(value)
    if not isinstance(value, Lowest):  # a rounded number only looks like a fraction
        return decimal
    if bottom == 1 and abs(top) < 10**20:
        return str(top)
    if abs(top) >= 10_000 or bottom >= 10_000:
        return decimal
    fraction = f"{top}/{bottom}"
    is_plainer = _of_decimal(decimal) == value and len(decimal) + 1 < len(fraction)
    return decimal if is_plainer else fraction

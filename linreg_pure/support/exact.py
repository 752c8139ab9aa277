"""Between floats and integers, with no rounding on the way in and one on the way out."""

import math

from .aliases import Iterable, Number, Sequence
from .runtime import FLOAT, MICROPYTHON, bit_length, gcd

# A float that came from a few operations may be off in this many of its last binary digits.
NOISY_BITS = 2


def ratio(value: Number) -> tuple[int, int]:
    """The number as (numerator, denominator). A float is an integer times a power of two.

    >>> ratio(0.375)
    (3, 8)
    """
    if not MICROPYTHON:
        return value.as_integer_ratio()  # type: ignore[no-any-return]
    if isinstance(value, int):
        return value, 1
    fraction, exponent = math.frexp(value)
    digits = int(math.ldexp(fraction, FLOAT.precision))
    exponent -= FLOAT.precision
    if exponent >= 0 or not digits:
        return digits << max(exponent, 0), 1
    common = min(digits & -digits, 1 << -exponent)  # digits & -digits is its lowest set bit
    return digits // common, (1 << -exponent) // common


def lcm(numbers: Iterable[int]) -> int:
    """The least common multiple."""
    multiple = 1
    for number in numbers:
        multiple *= number // gcd(multiple, number)
    return multiple


def integers(values: Sequence[Number]) -> tuple[list[int], int]:
    """The numerators of the values over one common denominator, and that denominator.

    >>> integers([0.5, 3, 1.25])
    ([2, 12, 5], 4)
    """
    ratios = [ratio(value) for value in values]
    common = lcm({denominator for _, denominator in ratios})
    return [numerator * (common // denominator) for numerator, denominator in ratios], common


def shift(number: int, bits: int) -> int:
    """number · 2 ** bits, rounded down."""
    return number << bits if bits >= 0 else number >> -bits


def nearest(numerator: int, denominator: int) -> float:
    """The float nearest to a ratio, ties to even; infinite past the largest float.

    >>> nearest(10**400, 3 * 10**399)
    3.3333333333333335
    """
    if MICROPYTHON or FLOAT.precision != 53:
        return round_by_hand(numerator, denominator)
    try:
        return numerator / denominator + 0.0  # adding zero turns -0.0 into 0.0
    except OverflowError:
        return math.inf if numerator > 0 else -math.inf


def round_by_hand(numerator: int, denominator: int) -> float:
    """`nearest` for any float format, and for runtimes whose `/` rounds each side first."""
    if numerator <= 0:
        return 0.0 - round_by_hand(-numerator, denominator) if numerator else 0.0
    size = bit_length(numerator) - bit_length(denominator)
    if shift(numerator, -size) >= denominator:
        size += 1  # now 2 ** (size - 1) <= the ratio < 2 ** size
    last = max(size, 3 - FLOAT.max_exponent) - FLOAT.precision  # the exponent of the last digit
    divisor = denominator << max(last, 0)
    digits, rest = divmod(numerator << max(-last, 0), divisor)
    if 2 * rest + digits % 2 > divisor:
        digits += 1
    if bit_length(digits) + last > FLOAT.max_exponent:
        return math.inf
    return math.ldexp(float(digits), last)


def is_rounded(values: Iterable[Number], precision: int) -> bool:
    """Whether any of the values may have been rounded to `precision` binary digits.

    Ints and Fractions never were. Nor was a whole float that had room for a fraction.

    >>> is_rounded([1, 2.0], 53), is_rounded([1, 2.1], 53)
    (False, True)
    """
    limit = math.ldexp(1.0, precision - 1)
    for value in values:
        if isinstance(value, float) and (value % 1.0 or not -limit < value < limit):
            return True
    return False

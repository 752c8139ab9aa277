"""Between floats and integers, with no rounding on the way in and one on the way out."""

import math

from ..aliases import Iterable, Number, Sequence
from ..runtime import FLOAT, INFINITY, MICROPYTHON, bit_length, gcd


def ratio(value: Number) -> tuple[int, int]:
    """Any number as (numerator, denominator). A float is an integer times a power of two.

    >>> ratio(0.375)
    (3, 8)
    """
    if not MICROPYTHON or not isinstance(value, (int, float)):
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


def magnitude(numerator: int, denominator: int) -> int:
    """The k with 2 ** (k - 1) <= |numerator / denominator| < 2 ** k, for a ratio that is not 0.

    >>> magnitude(1, 1), magnitude(-7, 2), magnitude(1, 3)
    (1, 2, -1)
    """
    estimate = bit_length(numerator) - bit_length(denominator)
    return estimate + (shift(abs(numerator), -estimate) >= denominator)


def count_of(numerator: int, denominator: int, exponent: int) -> int:
    """How many times 2 ** exponent goes into a ratio, to the nearest whole number, ties to even.

    >>> count_of(10, 1, 2), count_of(1, 3, -3)  # 10/4 and 8/3
    (2, 3)
    """
    divisor = denominator << max(exponent, 0)
    count, rest = divmod(numerator << max(-exponent, 0), divisor)
    return count + (2 * rest + count % 2 > divisor)


def nearest(numerator: int, denominator: int) -> float:
    """The float nearest to a ratio, ties to even; infinite past the largest float.

    >>> nearest(10**400, 3 * 10**399)
    3.3333333333333335
    """
    if MICROPYTHON or FLOAT.rounds_twice or FLOAT.precision != 53:
        return round_by_hand(numerator, denominator)
    try:
        return numerator / denominator + 0.0  # adding zero turns -0.0 into 0.0
    except OverflowError:
        return INFINITY if numerator > 0 else -INFINITY


def round_by_hand(numerator: int, denominator: int) -> float:
    """`nearest` for any float format, and for runtimes whose `/` rounds more than once."""
    if not numerator:
        return 0.0
    # The exponent of the last digit. Below the smallest normal float, it falls no further.
    last = max(magnitude(numerator, denominator), 3 - FLOAT.max_exponent) - FLOAT.precision
    digits = count_of(numerator, denominator, last)
    if bit_length(digits) + last > FLOAT.max_exponent:
        return INFINITY if numerator > 0 else -INFINITY
    return math.ldexp(float(digits), last)


def to_float(value: Number) -> float:
    """The float nearest to any number: the one rounding of an exact result."""
    return value if isinstance(value, float) else nearest(*ratio(value))

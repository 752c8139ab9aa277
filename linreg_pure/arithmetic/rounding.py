"""How far a float in the data may be from the number that it stands for.

0.1 + 0.2 and 0.3 differ by rounding alone, and so do a size in m² and the same size worked out
from ft². Every decision that a feature is constant, or redundant, allows for that much.
Ints, Fractions and whole floats need no allowance: they were never rounded.
"""

import math

from ..aliases import Number, Optional
from ..runtime import FLOAT, bit_length
from .exact import magnitude, ratio


def last_digit(precision: int) -> float:
    """The most that the last of so many binary digits is worth, as a share of the float."""
    return math.ldexp(1.0, 1 - precision)


def rounding_share(precision: int, variation: float = 1.0) -> float:
    """How far a feature's floats may be off, as a share of their size.

    Data is seldom fresh from the instrument, and a subtraction magnifies earlier rounding. So a
    float may be off by its last digit; or by 1e-13 of its size, as the step from 10.0 to 10.1 is;
    or by 1e-10 of its column's deviation, as a standardised value is. `variation` is that
    deviation as a share of the size. A longdouble was chosen for its last digits, and keeps them.

    >>> rounding_share(53), rounding_share(53, variation=1e-6), rounding_share(24) == 2**-23
    (1e-10, 1e-13, True)
    """
    last = last_digit(precision)
    return max(last, 1e-13 if last > 1e-16 else 0, 1e-10 * variation)


class Tally:
    """What exact sums cannot tell of a column: whether it was rounded, and its usual size.

    rounded[p] counts the values that may have been rounded to p binary digits, and sizes[k] those
    within a factor of 4 of 16 ** k / 2. Being counts, they add and subtract as the sums do.

    >>> tally = Tally({}, {})
    >>> for value in (0, 3, 3.0, 2.1, 1e20):
    ...     tally.count(value)
    >>> tally.rounded, tally.sizes
    ({53: 2}, {1: 3, 17: 1})
    """

    def __init__(self, rounded: dict[int, int], sizes: dict[int, int]) -> None:
        self.rounded, self.sizes = rounded, sizes

    def count(self, value: Number, precision: Optional[int] = None, sign: int = 1) -> None:
        """Count a value in, or out. A float has that `precision` if it came in a narrow type."""
        if not value:
            return
        if isinstance(value, float):
            exponent, precision = math.frexp(value)[1], precision or FLOAT.precision
            # A whole float that had room for a fraction is taken at its word, like an int.
            if exponent >= precision or value % 1.0:
                self.rounded[precision] = self.rounded.get(precision, 0) + sign
        elif isinstance(value, int):
            exponent = bit_length(value)
        else:
            exponent = magnitude(*ratio(value))
        k = (exponent + 2) // 4
        self.sizes[k] = self.sizes.get(k, 0) + sign

    def plus(self, other: "Tally", sign: int = 1) -> "Tally":
        total = Tally(self.rounded.copy(), self.sizes.copy())
        for counts, others in ((total.rounded, other.rounded), (total.sizes, other.sizes)):
            for key in others:
                counts[key] = counts.get(key, 0) + sign * others[key]
        return total

    def precision(self) -> int:
        """The fewest binary digits that any value was rounded to; 0 if all are exact."""
        return min([digits for digits in self.rounded if self.rounded[digits] > 0] or [0])

"""How far a float in the data may be from the number that it stands for.

0.1 + 0.2 and 0.3 differ by rounding alone, and so do a size in m² and the same size worked out
from ft². Every decision that a column is constant, or redundant, allows for that much.
Ints and Fractions need no allowance: they were never rounded.
"""

import math

from ..aliases import Any, Number, Sequence
from ..runtime import FLOAT, MICROPYTHON
from .exact import magnitude, ratio

SPREADSHEET = 5e-15  # the most that a number changes, for its size, when saved to 15 digits

fast: Any = None
if not MICROPYTHON:
    from . import fast


def rounded_by_precision(values: Sequence[Number], digits: Sequence[Any]) -> dict[int, int]:
    """{binary digits: how many of the values may have been rounded to so few}, with no zeros.

    `digits` is as a checked Column has it. A whole float that had room for a fraction is taken at
    its word, like an int.

    >>> rounded_by_precision([1, 2.0, 2.1, 1e20], digits=[])
    {53: 2}
    """
    counts: dict[int, int] = {}
    for i, x in enumerate(values):
        precision = (digits and digits[i]) or FLOAT.precision
        if isinstance(x, float) and (x % 1.0 or math.frexp(x)[1] >= precision):
            counts[precision] = counts.get(precision, 0) + 1
    return counts


def relative_rounding(precision: int, variation: float = 1.0) -> float:
    """How far a float of `precision` binary digits may be off, as a share of its size.

    It is trusted to 15 digits at most, as it may have been through a spreadsheet. `variation`
    is its column's spread, also as a share of the size. A column that varies only in its last
    few digits has plainly kept them, so it is trusted down to the last one.

    >>> relative_rounding(53), relative_rounding(53, variation=1e-14) == 2**-52
    (5e-15, True)
    """
    last_digit = math.ldexp(1.0, 1 - precision)
    return max(last_digit, min(SPREADSHEET, variation / 10_000))


class Tally:
    """What exact sums cannot tell of a column: whether it was rounded, and its usual size.

    `rounded` is as `rounded_by_precision` gives it. sizes[k] counts the values within a factor
    of 4 of 16 ** k / 2. Being counts, they add and subtract as the sums do.
    """

    def __init__(self, rounded: dict[int, int], sizes: dict[int, int]) -> None:
        self.rounded, self.sizes = rounded, sizes

    def plus(self, other: "Tally", sign: int = 1) -> "Tally":
        return Tally(_add(self.rounded, other.rounded, sign), _add(self.sizes, other.sizes, sign))

    def precision(self) -> int:
        """The fewest binary digits that any value was rounded to; 0 if all are exact."""
        return min([digits for digits in self.rounded if self.rounded[digits] > 0] or [0])


def tally_of(column: Any) -> Tally:
    """The tally of a checked column."""
    found = fast and fast.tally(column)
    if found:
        return Tally(*found)
    sizes: dict[int, int] = {}
    for x in column.values:
        if x:
            exponent = math.frexp(x)[1] if isinstance(x, float) else magnitude(*ratio(x))
            k = (exponent + 2) // 4
            sizes[k] = sizes.get(k, 0) + 1
    return Tally(rounded_by_precision(column.values, column.digits), sizes)


def _add(counts: dict[int, int], others: dict[int, int], sign: int) -> dict[int, int]:
    total = dict(counts)
    for key, count in others.items():
        total[key] = total.get(key, 0) + sign * count
        if not total[key]:
            del total[key]
    return total

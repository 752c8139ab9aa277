"""How far a float in the data may be from the number that it stands for.

0.1 + 0.2 and 0.3 differ by rounding alone, and so do a size in m² and the same size worked out
from ft². Every decision that a column is constant, or redundant, allows for that much.
Ints and Fractions need no allowance: they were never rounded.
"""

import math

from ..aliases import Number, Sequence
from ..runtime import FLOAT

SPREADSHEET = 5e-15  # the most that a number changes, for its size, when saved to 15 digits


def rounded_by_precision(
    values: Sequence[Number], narrow: dict[int, Sequence[Number]]
) -> dict[int, int]:
    """{binary digits: how many of the values may have been rounded to so few}, with no zeros.

    `narrow` holds those that came in a narrow type, by its digits. A whole float that had room
    for a fraction is taken at its word, like an int.

    >>> rounded_by_precision([1, 2.0, 2.1, 1e20], narrow={})
    {53: 2}
    """
    counts = {}
    for precision, group in list(narrow.items()) + [(FLOAT.precision, values)]:
        limit = math.ldexp(1.0, precision - 1)
        count = sum(1 for x in group if isinstance(x, float) and (x % 1.0 or abs(x) >= limit))
        if count:
            counts[precision] = count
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

"""How close must a rounded result be to a number, to be sure that it is that number?"""

from ..aliases import Sequence
from ..arithmetic.rational import Rational
from ..estimator.sums import Sums
from ..runtime import bit_length, gcd


def bits_in(sums: Sums, j: int) -> int:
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
    n, longest = len(columns), max([bits_in(sums, j) for j in columns])
    return Rational(1, 1 << 80 + longest * max(1, min(n, 81 // n)))

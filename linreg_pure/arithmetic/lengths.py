"""How long exact sums are, and the limits on that."""

from ..aliases import Any, Matrix, Vector
from ..errors import DataError
from ..runtime import bit_length, gcd
from .exact import lcm

MAX_DENOMINATOR_BITS = 4096  # for each power; a float needs at most 1074
MAX_DIGITS = 100_000  # in all the columns' sums of squares together


def length(sums: Any, j: int) -> int:
    """The binary digits in column j's sum of squares, above and below the line."""
    common = gcd(sums.rows[j][j], sums.unit)
    return bit_length(sums.rows[j][j] // common) + bit_length(sums.unit // common) - 1


def check_block(columns: Matrix, denominators: Vector, degree: int) -> None:
    """Refuse columns of integers, before they are summed, if their sums would be too long."""
    _check_denominator(lcm(set(denominators)), degree)
    _check_digits(2 * sum([bit_length(max(map(abs, column))) for column in columns]))


def check_sums(sums: Any, degree: int) -> None:
    """Refuse sums that are too long. Their unit is two columns' denominators, and the weights'."""
    _check_denominator(sums.unit, 2 * degree + 1)
    commons = [gcd(row[-1], sums.unit) for row in sums.rows]
    _check_digits(sum([bit_length(row[-1] // k) for row, k in zip(sums.rows, commons)]))


def _check_denominator(denominator: int, power: int) -> None:
    if bit_length(denominator) > power * MAX_DENOMINATOR_BITS:
        raise DataError(
            f"The Fractions have no common denominator below 2 ** {MAX_DENOMINATOR_BITS}."
            " Convert them to floats."
        )


def _check_digits(bits: int) -> None:
    if bits * 3 // 10 > MAX_DIGITS:
        raise DataError(
            f"The terms' exact sums of squares have {bits * 3 // 10} digits in all, and the limit"
            f" is {MAX_DIGITS}. Use a lower degree, fewer features, or values closer in size."
        )

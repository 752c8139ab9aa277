"""The limits on how long exact sums may be."""

from ..aliases import Matrix, Vector
from ..arithmetic.exact import lcm
from ..errors import DataError
from ..runtime import bit_length, gcd

MAX_DENOMINATOR_BITS = 4096  # for each power; a float needs at most 1074
MAX_DIGITS = 100_000  # in all the columns' sums of squares together


def check_block(columns: Matrix, denominators: Vector, degree: int) -> None:
    """Refuse columns of integers, before they are summed, if their sums would be too long."""
    _check_denominator(lcm(set(denominators)), degree)
    _check_digits(2 * sum([bit_length(max(map(abs, column))) for column in columns]))


def check_sums(rows: Matrix, unit: int, degree: int) -> None:
    """Refuse sums that are too long. Their unit is two columns' denominators, and the weights'."""
    _check_denominator(unit, 2 * degree + 1)
    commons = [gcd(row[-1], unit) for row in rows]
    _check_digits(sum([bit_length(row[-1] // k) for row, k in zip(rows, commons)]))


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

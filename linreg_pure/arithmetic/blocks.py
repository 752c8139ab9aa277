"""The exact sums and the tallies of a block of rows, given as checked columns."""

from ..aliases import Any, Matrix, Optional, Sequence, Vector
from ..runtime import MICROPYTHON, mul, sumprod
from .exact import integers, lcm
from .rounding import Tally
from .sums import SHORT, Sums

fast: Any = None
if not MICROPYTHON:
    from . import fast


def whole_numbers(column: Any) -> tuple[Sequence[int], int]:
    """A checked column as integers, and their common denominator."""
    if column.types == {int}:
        return column.values, 1
    return (fast and fast.integers(column)) or integers(column.values)


def powers_of(columns: Sequence[Any], degrees: list[int]) -> tuple[Matrix, Vector]:
    """The ones, then the powers 1…degree of each column, as integers; and their denominators."""
    powers: Matrix = [[1] * len(columns[0].values)]
    denominators = [1]
    for column, degree in zip(columns, degrees):
        numerators, denominator = whole_numbers(column)
        for power in range(1, degree + 1):
            powers.append(list(map(mul, powers[-1], numerators) if power > 1 else numerators))
            denominators.append(denominator**power)
    return powers, denominators


def products(left: Matrix, right: Matrix) -> Matrix:
    """left[i] · right[j] for each j <= i: the plain form of the sums."""
    return [[sumprod(u, v) for v in right[: i + 1]] for i, u in enumerate(left)]


def sums_of(columns: Sequence[Any], degrees: list[int], weights: Optional[Any] = None) -> Sums:
    """The sums of one block of rows, for the columns that `powers_of` makes."""
    found = fast and weights is None and max(degrees) == 1 and fast.float_sums(columns)
    rows, denominators, weight_denominator = found or _integer_sums(columns, degrees, weights)
    common = lcm(set(denominators))
    factors = [common // denominator for denominator in denominators]
    rows = [[own * s * other for s, other in zip(row, factors)] for row, own in zip(rows, factors)]
    return Sums(rows, common * common * weight_denominator)


def _integer_sums(
    columns: Sequence[Any], degrees: list[int], weights: Optional[Any]
) -> tuple[Matrix, Vector, int]:
    """The sums of products of integers, each column's denominator, and that of the weights."""
    powers, denominators = powers_of(columns, degrees)
    if (max(denominators) + max([max(map(abs, z)) for z in powers])) >> SHORT // len(powers):
        from .lengths import check_block

        check_block(powers, denominators, max(degrees))
    weighted, weight_denominator = powers, 1
    if weights is not None:
        w, weight_denominator = whole_numbers(weights)
        weighted = [list(map(mul, w, z)) for z in powers]
    rows = (fast and fast.packed_products(weighted, powers)) or products(weighted, powers)
    return rows, denominators, weight_denominator


def tally_of(column: Any) -> Tally:
    """The tally of a column."""
    found = fast and fast.tally(column)
    if found:
        return Tally(*found)
    tally = Tally({}, {})
    for i, value in enumerate(column.values):
        tally.count(value, column.digits[i] if column.digits else None)
    return tally

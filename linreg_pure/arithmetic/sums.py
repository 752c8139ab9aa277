"""Sums of products, with no rounding at all.

Every float is an integer over a power of two, and Python's integers never round. So the sums
come out the same in any order, and what was added can be taken away again.
"""

from ..aliases import Any, Matrix, Optional, Sequence, Vector
from ..runtime import MICROPYTHON, gcd, mul, sumprod
from .exact import integers, lcm

SHORT = 8000  # columns with fewer binary digits than this between them are far within the limits

fast: Any = None
if not MICROPYTHON:
    from . import fast


class Sums:
    """The symmetric matrix Σ w zᵢzⱼ. Entry (i, j), for j <= i, is rows[i][j] / unit."""

    def __init__(self, rows: Matrix, unit: int) -> None:
        self.rows, self.unit = rows, unit

    def plus(self, other: "Sums", sign: int = 1) -> "Sums":
        """The sums of both sets of rows or, with a sign of -1, of these without the others."""
        unit = lcm([self.unit, other.unit])
        mine, theirs = unit // self.unit, sign * (unit // other.unit)
        pairs = zip(self.rows, other.rows)
        return Sums([[a * mine + b * theirs for a, b in zip(u, v)] for u, v in pairs], unit)

    def in_lowest_terms(self) -> "Sums":
        """The same sums in their one shortest form, however the rows were chunked."""
        common = self.unit
        for row in self.rows:
            for total in row:
                common = gcd(common, total)
        return Sums([[total // common for total in row] for row in self.rows], self.unit // common)

    def check_size(self, degree: int) -> None:
        """Refuse sums that have grown too long to work with."""
        if (self.unit + max([row[-1] for row in self.rows])) >> SHORT // len(self.rows):
            from .lengths import check_sums

            check_sums(self, degree)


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

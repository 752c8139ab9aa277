"""The moments ZᵀZ of Z = [1 X y], summed with no rounding at all.

Every float is an integer over a power of two, and Python's integers never round. The
moments are all that a fit needs to know of the data: XᵀX, Xᵀy and yᵀy are blocks of them.
Their size does not depend on the number of rows, and chunks add up in any order.
"""

from ..aliases import Any, Matrix, Vector
from ..arithmetic.exact import integers, lcm
from ..arithmetic.rounding import rounded_by_precision
from ..errors import DataError
from ..runtime import MICROPYTHON, bit_length, gcd, mul, sumprod

MAX_TERMS = 1000
MAX_DEGREE = 30
MAX_DENOMINATOR_BITS = 4096  # for each power; a float needs at most 1074

fast: Any = None
if not MICROPYTHON:
    from . import fast as _fast

    fast = _fast


class Moments:
    """sums[i][j] / unit = Σ zᵢzⱼ over `count` rows, for j <= i.

    z₀ is 1, then come the powers 1…degrees[f] of each feature f, and y is last.
    precisions[f] is the number of binary digits that feature f was rounded to, or 0.
    """

    def __init__(self, degrees: list[int], precisions: list[int], count: int, sums: Matrix):
        self.degrees, self.precisions, self.count, self.sums = degrees, precisions, count, sums
        self.unit: int = sums[0][0] // count
        check_denominator(self.unit, 2 * max(degrees))

    def __add__(self, other: "Moments") -> "Moments":
        unit = lcm([self.unit, other.unit])
        p, q = unit // self.unit, unit // other.unit
        sums = [[a * p + b * q for a, b in zip(u, v)] for u, v in zip(self.sums, other.sums)]
        precisions = [min(a, b) or max(a, b) for a, b in zip(self.precisions, other.precisions)]
        return Moments(self.degrees, precisions, self.count + other.count, sums)

    def in_lowest_terms(self) -> "Moments":
        """The same moments in their one shortest form, however the rows were chunked."""
        common = self.unit
        for row in self.sums:
            for total in row:
                common = gcd(common, total)
        sums = [[total // common for total in row] for row in self.sums]
        return Moments(self.degrees, self.precisions, self.count, sums)

    def terms(self) -> list[tuple[int, int]]:
        """(feature, power) for each of z₁, z₂, … up to y."""
        return [(f, k + 1) for f, degree in enumerate(self.degrees) for k in range(degree)]

    def spread(self, j: int, centred: bool) -> int:
        """Σ (zⱼ − z̄ⱼ)², or Σ zⱼ² if not centred, times sums[0][0] · unit."""
        sums = self.sums
        return int(sums[0][0] * sums[j][j] - (sums[j][0] ** 2 if centred else 0))

    def squared_error(self, numerators: Vector, bits: int) -> int:
        """Σ (h(x) − y)², times unit · 4 ** bits, for θ = numerators / 2 ** bits."""
        v = numerators + [-1 << bits]  # the errors are Zv, so this is vᵀZᵀZv
        return int(
            sum(a * (2 * sumprod(row, v[: len(row)]) - a * row[-1]) for a, row in zip(v, self.sums))
        )


def check_denominator(denominator: int, power: int) -> None:
    if bit_length(denominator) > power * MAX_DENOMINATOR_BITS:
        raise DataError(
            f"The Fractions have no common denominator below 2 ** {MAX_DENOMINATOR_BITS}."
            " Convert them to floats."
        )


def whole_numbers(values: Vector, types: set[type]) -> tuple[list[int], int]:
    """`integers` for a checked column."""
    if types == {int}:
        return values, 1
    return (fast and types == {float} and fast.integers(values)) or integers(values)


def products(columns: Matrix) -> Matrix:
    """The lower triangle of ZᵀZ for columns of integers: the plain form of the sums."""
    return [[sumprod(u, v) for v in columns[: i + 1]] for i, u in enumerate(columns)]


def moments_of(columns: list[Any], degrees: list[int]) -> Moments:
    """The moments of one block from `sample_blocks`."""
    block = [(column.values, column.types) for column in columns]
    count = len(block[0][0])
    found = fast and max(degrees) == 1 and fast.float_sums(block)
    scales, totals, sums = found or _integer_sums(block, degrees)
    # Bring every column to one denominator, and put the column of ones in front.
    common = lcm(set(scales))
    factors = [common // scale for scale in scales]
    sums = [[count * common * common]] + [
        [total * factor * common] + [factor * s * other for s, other in zip(row, factors)]
        for total, row, factor in zip(totals, sums, factors)
    ]
    rounded = [min(rounded_by_precision(c.values, c.narrow) or [0]) for c in columns[:-1]]
    return Moments(degrees, rounded, count, sums)


def _integer_sums(block: list[Any], degrees: list[int]) -> tuple[Vector, Vector, Matrix]:
    """For each column of Z but the ones: its denominator, Σ zⱼ, and its row of Σ zᵢzⱼ."""
    columns: Matrix = []
    scales = []
    for (values, types), degree in zip(block, degrees + [1]):
        numerators, scale = whole_numbers(values, types)
        for power in range(1, degree + 1):
            columns.append(numerators if power == 1 else list(map(mul, columns[-1], numerators)))
            scales.append(scale**power)
    check_denominator(lcm(set(scales)), max(degrees))
    sums = (fast and fast.packed_products(columns)) or products(columns)
    return scales, [sum(column) for column in columns], sums

"""The exact sums and the tallies of one block of rows, given as checked columns."""

import math

from ..aliases import Matrix, Optional, Vector
from ..arithmetic.exact import lcm
from ..arithmetic.rounding import Tally
from ..checked.columns import Column
from ..estimator.sums import LOG_UNIT, SHORT, Sums
from ..runtime import mul, sumprod
from .limits import check_block
from .terms import fast, powers_of, whole_numbers


def sums_of(columns: list[Column], degrees: list[int], weights: Optional[Column] = None) -> Sums:
    """The sums of one block. Its features have the `degrees`, and the other columns are targets."""
    width = 1 + sum(degrees)
    found = fast and weights is None and max(degrees) == 1 and fast.float_sums(columns, width)
    rows, denominators, weight_denominator = found or _integer_sums(columns, degrees, weights)

    # Each column was counted in its own unit. Bring them all to one.
    common = lcm(set(denominators))
    factors = [common // denominator for denominator in denominators]
    for row, own in zip(rows, factors):
        square = row[-1] * own * own
        row[:] = [total * own * other for total, other in zip(row, factors)]
        row[-1] = square  # a later target's row skips the targets before it
    unit, tallies = common * common * weight_denominator, list(map(tally_of, columns))
    return Sums(degrees, len(columns[0].values), rows, unit, tallies, _log_total(weights))


def _integer_sums(
    columns: list[Column], degrees: list[int], weights: Optional[Column]
) -> tuple[Matrix, Vector, int]:
    """The sums of products of integers, each column's denominator, and that of the weights."""
    Z, denominators = powers_of(columns, degrees + [1] * (len(columns) - len(degrees)))
    if (max(denominators) + max([max(map(abs, z)) for z in Z])) >> SHORT // len(Z):
        check_block(Z, denominators, max(degrees))
    weighted, weight_denominator, width = Z, 1, 1 + sum(degrees)
    if weights is not None:
        w, weight_denominator = whole_numbers(weights)
        weighted = [list(map(mul, w, z)) for z in Z]
    X = Z[:width]
    rows = (fast and fast.packed_products(weighted, X)) or products(weighted, X)
    for j in range(width, len(Z)):
        rows[j].append(sumprod(weighted[j], Z[j]))  # a target's own square
    return rows, denominators, weight_denominator


def products(left: Matrix, right: Matrix) -> Matrix:
    """left[j] · right[k] for each k <= j: the plain form of the sums."""
    return [[sumprod(u, v) for v in right[: j + 1]] for j, u in enumerate(left)]


def tally_of(column: Column) -> Tally:
    found = fast and fast.tally(column)
    if found:
        return Tally(*found)
    tally = Tally({}, {})
    for i, value in enumerate(column.values):
        tally.count(value, column.digits[i] if column.digits else None)
    return tally


def _log_total(weights: Optional[Column]) -> int:
    """Σ log w in LOG_UNITs. Each is rounded alone, so the total is the same in any order."""
    return sum([int(log * LOG_UNIT) for log in map(math.log, weights.values)]) if weights else 0

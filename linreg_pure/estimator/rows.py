"""A shortcut for a few plain rows, such as a sensor gives: add them to the moments one by one.

It needs little memory and no setting up. `samples.py` reads anything else, to the same moments.
"""

import math

from ..aliases import Any, Matrix, Optional, Vector
from ..arithmetic.exact import integers
from ..arithmetic.rounding import Tally
from ..arithmetic.sums import Sums
from ..runtime import FEW_ROWS, gcd
from .moments import Moments

MOST_VALUES = 8  # in a row; with more, a block is as quick


def plain_rows(X: Any, y: Any, width: Optional[int]) -> Optional[Matrix]:
    """Each row with its target at the end; None unless they are a few lists of finite numbers."""
    if type(X) is not list or type(y) is not list or not 0 < len(X) == len(y) <= FEW_ROWS:
        return None
    rows = []
    for i in range(len(X)):
        values = list(X[i]) if type(X[i]) in (list, tuple) else [X[i]]
        width = width or len(values)
        if not 0 < len(values) == width <= MOST_VALUES:
            return None
        values.append(y[i])
        for value in values:
            if type(value) is not int and not (type(value) is float and math.isfinite(value)):
                return None
        rows.append(values)
    return rows


def no_moments(degrees: list[int]) -> Moments:
    """The moments of no rows at all."""
    sums = Sums([[0] * (i + 1) for i in range(sum(degrees) + 2)], 1)
    return Moments(degrees, 0, sums, [Tally({}, {})] * (len(degrees) + 1), 0)


def with_rows(moments: Moments, rows: Matrix) -> Moments:
    """New moments, with those rows added."""
    sums = Sums([row[:] for row in moments.sums.rows], moments.sums.unit)
    tallies = [Tally(tally.rounded.copy(), tally.sizes.copy()) for tally in moments.tallies]
    for values in rows:
        _add_products(sums, _terms(values, moments.degrees))
        for j in range(len(values)):
            tallies[j].count(values[j])
    sums.check_size(max(moments.degrees))
    return Moments(moments.degrees, moments.count + len(rows), sums, tallies, moments.log_weights)


def _terms(values: Vector, degrees: list[int]) -> list[int]:
    """z = (1, the powers of each feature, y), as integers. So z₀ is their denominator."""
    numerators, denominator = integers(values) if float in map(type, values) else (values, 1)
    highest = max(degrees)
    if highest == 1:
        return [denominator] + numerators
    z = [denominator**highest]
    for x, degree in zip(numerators, degrees + [1]):
        z += [x**k * denominator ** (highest - k) for k in range(1, degree + 1)]
    return z


def _add_products(sums: Sums, z: list[int]) -> None:
    """Add zᵢzⱼ / z₀² to each sum, in place."""
    square = z[0] * z[0]
    if sums.unit % square:  # this row has finer digits than any before it
        finer = square // gcd(sums.unit, square)
        sums.rows, sums.unit = [[s * finer for s in row] for row in sums.rows], sums.unit * finer
    weight = sums.unit // square
    for i in range(len(z)):
        row, z_i = sums.rows[i], weight * z[i]
        for j in range(i + 1):
            row[j] += z_i * z[j]

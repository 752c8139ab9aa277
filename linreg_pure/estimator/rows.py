"""The sums of a few plain rows, one row at a time: XᵀX = Σᵢ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ.

This needs little memory and no setting up. `blocks/` reads anything else, to the same sums.
"""

import math

from ..aliases import Given, Optional, Sequence, Vector
from ..arithmetic.exact import integers
from ..arithmetic.rounding import Tally
from ..errors import not_a_number
from ..runtime import FEW_ROWS, gcd
from .sums import Sums

MOST_VALUES = 11  # in a row; with more, a block is as quick


def plain_width(X: Given) -> int:
    """How many ints or finite floats each row has, if X is a short list of such rows; else 0."""
    if type(X) is not list or not 0 < len(X) <= FEW_ROWS:
        return 0
    if type(X[0]) not in (list, tuple):  # a flat list is one feature
        return int(_are_numbers(X, "X"))
    n = len(X[0])
    for i in range(len(X)):
        if type(X[i]) not in (list, tuple) or len(X[i]) != n or not _are_numbers(X[i], "X", i):
            return 0
    return n if n <= MOST_VALUES else 0


def are_targets(y: Given, m: int) -> bool:
    """Whether y is a list of m such numbers."""
    return type(y) is list and len(y) == m and _are_numbers(y, "y")


def _are_numbers(values: Sequence[Given], name: str, row: Optional[int] = None) -> bool:
    """Whether a row, or else a column, is all ints and finite floats. A gap in it is an error."""
    for k in range(len(values)):
        value = values[k]
        if type(value) is not int and not (type(value) is float and math.isfinite(value)):
            if value is None or type(value) is float:
                i, j = (k, 0) if row is None else (row, k)
                raise not_a_number(name, i, j, value)
            return False
    return True


def values_of(x: Given) -> Vector:
    """A plain row as a new list."""
    return list(x) if type(x) in (list, tuple) else [x]


def terms_of(values: Vector, degrees: list[int]) -> list[int]:
    """z = (1, the powers of each value), over a common denominator. So z₀ is that denominator.

    >>> terms_of([1.5, 3], degrees=[2, 1])  # 1, 1.5, 2.25 and 3, in quarters
    [4, 6, 9, 12]
    """
    numerators, denominator = integers(values) if float in map(type, values) else (values, 1)
    highest = max(degrees)
    if highest == 1:
        return [denominator] + numerators
    z = [denominator**highest]
    for x, degree in zip(numerators, degrees):
        z += [x**k * denominator ** (highest - k) for k in range(1, degree + 1)]
    return z


def no_rows(degrees: list[int]) -> Sums:
    """The sums of nothing, for one target."""
    zeros = [[0] * (j + 1) for j in range(sum(degrees) + 2)]
    return Sums(degrees, 0, zeros, 1, [Tally({}, {})] * (len(degrees) + 1))


def with_rows(sums: Sums, X: Given, y: Given) -> Sums:
    """New sums, with zⱼzₖ of each of the plain samples added."""
    totals, unit = [row[:] for row in sums.rows], sums.unit
    tallies = [Tally(tally.rounded.copy(), tally.sizes.copy()) for tally in sums.tallies]
    for i in range(len(X)):
        values = values_of(X[i]) + [y[i]]
        z = terms_of(values, sums.degrees + [1])
        denominator = z[0] * z[0]  # of each product
        if unit % denominator:  # this row has finer digits than any before it
            finer = denominator // gcd(unit, denominator)
            totals, unit = [[total * finer for total in row] for row in totals], unit * finer
        to_units = unit // denominator
        for j in range(len(z)):
            row, z_j = totals[j], z[j] * to_units
            for k in range(j + 1):
                row[k] += z_j * z[k]
        for j in range(len(values)):
            tallies[j].count(values[j])
    sums = Sums(sums.degrees, sums.count + len(X), totals, unit, tallies, sums.log_weights)
    sums.check_size()
    return sums

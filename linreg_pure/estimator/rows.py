"""A few plain rows, one at a time: their sums, XᵀX = Σᵢ x⁽ⁱ⁾x⁽ⁱ⁾ᵀ, and their predictions.

This needs little memory and no setting up. `blocks/` does the same for any other input.
"""

import math

from ..aliases import Data, Given, Matrix, Optional, Sequence, Vector
from ..arithmetic.exact import integers, nearest
from ..arithmetic.rounding import Tally
from ..errors import DataError, not_a_number
from ..runtime import FEW_ROWS, INFINITY, gcd, sumprod
from .fit import Fit
from .sums import Solution, Sums

ROW_TYPES = (list, tuple)
MOST_VALUES = 10  # in a row. With more, a block is as quick, and a removal needs `hard/`


def plain_width(X: Given) -> int:
    """How many ints or finite floats each row has, if X is a short list of such rows; else 0."""
    if type(X) is not list or not 0 < len(X) <= FEW_ROWS:
        return 0
    if type(X[0]) not in ROW_TYPES:  # a flat list is one feature
        return int(_are_numbers(X, "X"))
    n = len(X[0])
    for i in range(len(X)):
        x = X[i]
        if type(x) not in ROW_TYPES or len(x) != n or not _are_numbers(x, "X", i):
            return 0
    return n if n <= MOST_VALUES else 0


def samples_width(X: Given, y: Given, earlier: Optional[Fit]) -> int:
    """The same, if y lists one such number for each row, and any earlier samples were as wide."""
    n = plain_width(X)
    if earlier and (len(earlier.sums.degrees) != n or len(earlier.sums.tallies) != n + 1):
        return 0
    return n if n and type(y) is list and len(y) == len(X) and _are_numbers(y, "y") else 0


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
    return list(x) if type(x) in ROW_TYPES else [x]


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


def with_rows(sums: Sums, X: Given, y: Given, sign: int = 1) -> Sums:
    """New sums, with zⱼzₖ of each of the plain samples added or, with a sign of -1, taken out."""
    totals, unit = [row[:] for row in sums.rows], sums.unit
    tallies = [Tally(tally.rounded.copy(), tally.sizes.copy()) for tally in sums.tallies]
    degrees = sums.degrees + [1]
    for i in range(len(X)):
        values = values_of(X[i])
        values.append(y[i])
        z = terms_of(values, degrees)
        denominator = z[0] * z[0]  # of each product
        if unit % denominator:  # this row has finer digits than any before it
            finer = denominator // gcd(unit, denominator)
            totals, unit = [[total * finer for total in row] for row in totals], unit * finer
        to_units = sign * (unit // denominator)
        for j in range(len(z)):
            row, z_j = totals[j], z[j] * to_units
            for k in range(j + 1):
                row[k] += z_j * z[k]
        for j in range(len(values)):
            tallies[j].count(values[j], None, sign)
    count = sums.count + sign * len(X)
    sums = Sums(sums.degrees, count, totals, unit, tallies, sums.log_weights)
    sums.check_size()
    return sums


def exact_predictions(solution: Solution, terms: Matrix, first: int) -> Vector:
    """h = θ · z for the terms of each row, rounded once. They start at row `first` of X.

    Far from the origin, θ₀ + θ₁x + θ₂x² is a small difference of huge terms, and even correctly
    rounded coefficients give noise. So it is summed exactly, from θ's unrounded digits.
    """
    numerators, denominator = solution.numerators, solution.denominator
    found = [nearest(sumprod(numerators, z), denominator * z[0]) for z in terms]
    if max(map(abs, found)) == INFINITY:
        row = first + 1 + list(map(abs, found)).index(INFINITY)
        raise DataError(f"The prediction for row {row} is too large for a float. Rescale y.")
    return found


def predictions(fit: Fit, rows: Data) -> tuple[Matrix, list[int]]:
    """h(x) of some plain rows, for each target; and the rows that the samples say nothing of."""
    terms, unknown = [terms_of(values_of(row), fit.sums.degrees) for row in rows], fit.unknown()
    found = [exact_predictions(solution, terms, 0) for solution in fit.solutions()]
    return found, unknown.rows_that_break(terms) if unknown else []

"""Predictions that are as right as the fit.

Far from the origin, θ₀ + θ₁x + θ₂x² is a small difference of huge terms, and even correctly
rounded coefficients give noise. So it is summed in integers, from θ's unrounded digits,
and rounded once. Floats serve only for a model whose terms do not cancel.
"""

import math

from ..aliases import Any, Data, Optional, Vector
from ..arithmetic.exact import lcm, nearest
from ..checked.columns import check_columns, row_blocks
from ..checked.values import empty
from ..errors import DataError
from ..runtime import FLOAT, MICROPYTHON, sub, sumprod
from .equations import Solution
from .moments import Moments, whole_numbers

if not MICROPYTHON:
    FloatForm = tuple[float, Vector, Optional[Vector]]


def float_form(moments: Moments, solution: Solution) -> Optional[FloatForm]:
    """(h(c), slopes, c) if h(x) = h(c) + Σ θⱼ(xⱼ − cⱼ) cancels 8 binary digits of y at most.

    The centre c is the origin (None) if that will do, or else whole numbers near the means.
    """
    sums, theta, slopes = moments.sums, solution.numerators, solution.theta[1:]
    smallest = math.ldexp(1.0, 2 - FLOAT.max_exponent)
    ones, features = sums[0][0], range(1, len(theta))
    means = [nearest(sums[j][0], ones) for j in features]
    faithful = all(smallest <= abs(t) < math.inf for exact, t in zip(theta[1:], slopes) if exact)
    if max(moments.degrees) > 1 or not faithful or not math.isfinite(sum(means)):
        return None
    for centre in ([0] * len(means), list(map(int, means))):
        offset = theta[0] + sumprod(theta[1:], centre)
        size = offset * offset * ones
        for j, c in zip(features, centre):
            size += theta[j] ** 2 * (sums[j][j] - c * (2 * sums[j][0] - c * ones))
        if size <= sums[-1][-1] << 2 * (solution.bits + 8):
            return nearest(offset, 1 << solution.bits), slopes, centre if any(centre) else None
    return None


def predict(X: Data, degrees: list[int], solution: Solution, form: Optional[FloatForm]) -> Vector:
    """h(x) for each row."""
    result: Vector = []
    for rows in row_blocks(X):
        found = form and _in_floats(rows, *form)
        if not found:
            columns = check_columns(rows, "X", len(result), len(degrees))
            found = form and _in_floats(list(zip(*[column.values for column in columns])), *form)
        result += found or _in_integers(columns, degrees, solution, len(result))
    if not result:
        raise empty("X")
    return result


def _in_floats(rows: Any, offset: float, slopes: Vector, centre: Any) -> Optional[Vector]:
    """The predictions, or None if the rows need a closer look.

    Anything but a finite real number either fails here or shows in the result, so checking
    the sum of the results stands in for checking every entry.
    """
    types, slope, c = set(map(type, rows)), slopes[0], centre[0] if centre else 0
    try:
        if len(slopes) == 1 and types <= {float, int}:
            found = [offset + slope * (x - c) for x in rows]
        elif not types <= {list, tuple} or set(map(len, rows)) != {len(slopes)}:
            return None
        elif len(slopes) == 1:
            found = [offset + slope * (x - c) for (x,) in rows]
        else:
            rows = [list(map(sub, x, centre)) for x in rows] if centre else rows
            found = [offset + sumprod(slopes, x) for x in rows]
        total = sum(found)
    except (TypeError, ValueError, ArithmeticError):
        return None
    return found if type(total) is float and math.isfinite(total) else None


def _in_integers(columns: list[Any], degrees: list[int], solution: Solution, first: int) -> Vector:
    features = [whole_numbers(column.values, column.types) for column in columns]
    common = lcm({scale**degree for (_, scale), degree in zip(features, degrees)})
    theta = iter(solution.numerators)
    totals = [next(theta) * common] * len(features[0][0])
    for (xs, scale), degree in zip(features, degrees):
        weights = [next(theta) * (common // scale ** (k + 1)) for k in range(degree)]
        factors = [weights.pop()] * len(xs)
        for weight in reversed(weights):  # Horner's rule
            factors = [factor * x + weight for factor, x in zip(factors, xs)]
        totals = [total + factor * x for total, factor, x in zip(totals, factors, xs)]
    denominator = common << solution.bits
    found = [nearest(total, denominator) for total in totals]
    if max(map(abs, found)) == math.inf:
        row = first + 1 + list(map(abs, found)).index(math.inf)
        raise DataError(f"The prediction for row {row} is too large for a float. Rescale y.")
    return found

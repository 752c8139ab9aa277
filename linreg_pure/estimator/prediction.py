"""Predictions that are as right as the fit.

Far from the origin, θ₀ + θ₁x + θ₂x² is a small difference of huge terms, and even correctly
rounded coefficients give noise. So it is summed in integers, from θ's unrounded digits,
and rounded once. Floats serve only for a model whose terms do not cancel.
"""

import math

from ..errors import DataError
from ..support.aliases import Any, Data, Optional, Vector
from ..support.checks import check_columns, empty
from ..support.exact import lcm, nearest
from ..support.runtime import FLOAT, sumprod
from .equations import Solution
from .moments import Moments, whole_numbers
from .samples import row_blocks


def floats_suffice(moments: Moments, solution: Solution) -> bool:
    """Whether the terms θⱼxⱼ are within 256 times the size of y, so 8 bits cancel at most."""
    sums, smallest = moments.sums, math.ldexp(1.0, 2 - FLOAT.max_exponent)
    terms = sum(value * value * sums[j][j] for j, value in enumerate(solution.numerators))
    pairs = zip(solution.numerators, solution.theta)
    return (
        max(moments.degrees) == 1
        and terms <= sums[-1][-1] << 2 * (solution.bits + 8)
        and all(smallest <= abs(t) < math.inf for numerator, t in pairs if numerator)
    )


def predict(X: Data, degrees: list[int], solution: Solution, in_floats: bool) -> Vector:
    """h(x) for each row."""
    result: Vector = []
    for rows in row_blocks(X):
        found = _in_floats(rows, solution.theta) if in_floats else None
        if found is None:
            columns = check_columns(rows, "X", len(result), len(degrees))
            if in_floats:
                found = _in_floats(list(zip(*(values for values, _ in columns))), solution.theta)
            found = found or _in_integers(columns, degrees, solution, len(result))
        result += found
    if not result:
        raise empty("X")
    return result


def _in_floats(rows: Any, theta: Vector) -> Optional[Vector]:
    """θ₀ + θ · x, or None if the rows need a closer look.

    Anything but a finite real number either fails here or shows in the result, so checking
    one result for each row stands in for checking every entry.
    """
    intercept, slopes = theta[0], theta[1:]
    types = set(map(type, rows))
    try:
        if len(slopes) == 1 and types <= {float, int}:
            slope = slopes[0]
            found = [intercept + slope * x for x in rows]
        elif types <= {list, tuple} and set(map(len, rows)) == {len(slopes)}:
            found = [intercept + sumprod(slopes, x) for x in rows]
        else:
            return None
        total = sum(found)
    except (TypeError, ValueError, ArithmeticError):
        return None
    return found if type(total) is float and math.isfinite(total) else None


def _in_integers(columns: list[Any], degrees: list[int], solution: Solution, first: int) -> Vector:
    features = [whole_numbers(values, types) for values, types in columns]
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

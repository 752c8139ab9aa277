"""Predictions that are as right as the fit.

Far from the origin, θ₀ + θ₁x + θ₂x² is a small difference of huge terms, and even correctly
rounded coefficients give noise. So it is summed exactly, from θ's unrounded digits, and rounded
once. Floats serve only for a model whose terms do not cancel.
"""

import math

from ..aliases import Any, Data, Optional, Vector
from ..arithmetic.exact import nearest
from ..runtime import FLOAT, INFINITY, sub, sumprod
from .moments import Moments, Solution


class Predictor:
    """h(x) for blocks of rows.

    If `centre` is not None, then h(x) = offset + Σⱼ θⱼ(xⱼ − centre[j]) is safe in floats: its
    terms are at most 256 times as large as y. The centre is the origin if that will do, and
    otherwise whole numbers near the means.
    """

    def __init__(self, moments: Moments, solution: Solution) -> None:
        self.degrees, self.solution, self.slopes = moments.degrees, solution, solution.theta[1:]
        self.centre: Optional[list[int]] = None
        intercept, *slopes = solution.numerators
        smallest = math.ldexp(1.0, 2 - FLOAT.max_exponent)  # below this, a float loses digits
        fit_floats = [smallest <= abs(t) < INFINITY for k, t in zip(slopes, self.slopes) if k]
        if max(self.degrees) > 1 or not all(fit_floats):
            return
        (m,), *features, target = moments.sums.rows  # each row starts with Σx and ends with Σx²
        # A centre must be a float too, or subtracting it from one would round it.
        means = [nearest(row[0], m) for row in features]
        near_means = [int(mean) if math.isfinite(mean) else 0 for mean in means]
        for centre in ([0] * len(slopes), near_means):
            offset = intercept + sumprod(slopes, centre)
            squares = m * offset**2  # of all the terms, over all the rows
            for slope, c, row in zip(slopes, centre, features):
                squares += slope**2 * (row[-1] - 2 * c * row[0] + m * c**2)
            if squares <= (256 * solution.denominator) ** 2 * target[-1]:
                self.offset, self.centre = nearest(offset, solution.denominator), centre
                return

    def predict(self, X: Data) -> Vector:
        """The predictions: at once for a list of plain rows, and otherwise a block at a time."""
        found = self.in_floats(X) if type(X) is list and X else None
        if found:
            return found
        from .terms import predict_by_blocks

        return predict_by_blocks(self, X)

    def in_floats(self, rows: Any) -> Optional[Vector]:
        """The predictions, or None if floats will not do or the rows need a closer look.

        Anything but a finite real number either fails here or shows in the result, so checking
        the sum of the results stands in for checking every entry.
        """
        if self.centre is None:
            return None
        offset, slopes, centre = self.offset, self.slopes, self.centre
        types, slope, c = set(map(type, rows)), slopes[0], centre[0]
        try:
            if len(slopes) == 1 and types <= {float, int}:
                found = [offset + slope * (x - c) for x in rows]
            elif not types <= {list, tuple} or set(map(len, rows)) != {len(slopes)}:
                return None
            elif len(slopes) == 1:
                found = [offset + slope * (x - c) for (x,) in rows]
            else:
                rows = [list(map(sub, x, centre)) for x in rows] if any(centre) else rows
                found = [offset + sumprod(slopes, x) for x in rows]
            total = sum(found)
        except (TypeError, ValueError, ArithmeticError):
            return None
        return found if type(total) is float and math.isfinite(total) else None

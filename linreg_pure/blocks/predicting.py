"""Predictions for any rows: in floats if the model's terms do not cancel, and otherwise exactly."""

import math

from ..aliases import Data, Given, Matrix, Optional, Sequence, Vector
from ..arithmetic.exact import nearest
from ..checked.columns import check_columns
from ..checked.containers import row_blocks
from ..errors import empty
from ..estimator.fit import Fit
from ..estimator.rows import exact_predictions
from ..estimator.sums import Solution, Sums
from ..runtime import FLOAT, INFINITY, sub, sumprod
from .terms import terms_by_row


class Predictor:
    """h(x) for one target.

    If `centre` is not None, then h(x) = offset + Σⱼ θⱼ(xⱼ − centre[j]) is safe in floats: its
    terms are at most 256 times as large as y. The centre is the origin if that will do, and
    otherwise whole numbers near the means.
    """

    def __init__(self, sums: Sums, target: int, solution: Solution) -> None:
        self.solution, self.slopes = solution, solution.theta[1:]
        self.centre: Optional[list[int]] = None
        intercept, *slopes = solution.numerators
        smallest = math.ldexp(1.0, 2 - FLOAT.max_exponent)  # below this, a float loses digits
        fit_floats = [smallest <= abs(t) < INFINITY for k, t in zip(slopes, self.slopes) if k]
        if max(sums.degrees) > 1 or not all(fit_floats):
            return
        (m,), *features = sums.rows[: sums.width]  # each row starts with Σx and ends with Σx²
        # A centre must be a float too, or subtracting it from one would round it.
        means = [nearest(row[0], m) for row in features]
        near_means = [int(mean) if math.isfinite(mean) else 0 for mean in means]
        for centre in ([0] * len(slopes), near_means):
            offset = intercept + sumprod(slopes, centre)
            squares = m * offset**2  # of all the terms, over all the rows
            for slope, c, row in zip(slopes, centre, features):
                squares += slope**2 * (row[-1] - 2 * c * row[0] + m * c**2)
            if squares <= (256 * solution.denominator) ** 2 * sums.rows[target][-1]:
                self.offset, self.centre = nearest(offset, solution.denominator), centre
                return

    def in_floats(self, rows: Sequence[Given]) -> Optional[Vector]:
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


def predictions(fit: Fit, X: Data) -> tuple[Matrix, list[int]]:
    """h(x) of each row, for each target; and the rows, from 0, that the samples say nothing of."""
    if fit.predictors is None:
        pairs = zip(fit.sums.targets(), fit.solutions())
        fit.predictors = [Predictor(fit.sums, target, solution) for target, solution in pairs]
    found: Matrix = [[] for _ in fit.predictors]
    unsupported: list[int] = []
    for rows in row_blocks(X, "X"):
        block = [predictor.in_floats(rows) for predictor in fit.predictors]
        if fit.unknown() or not all(block):
            block, broken = _with_care(fit, rows, len(found[0]))
            unsupported += broken
        for column, more in zip(found, block):
            column += more
    if not found[0]:
        raise empty("X")
    return found, unsupported


def _with_care(fit: Fit, rows: Sequence[Given], first: int) -> tuple[Matrix, list[int]]:
    """The same for one block, from row `first` on, once its rows have been checked."""
    degrees, unknown = fit.sums.degrees, fit.unknown()
    columns = check_columns(rows, "X", first, len(degrees))
    rows = list(zip(*[column.values for column in columns]))
    block = [predictor.in_floats(rows) for predictor in fit.predictors]
    if all(block) and not unknown:
        return block, []
    terms = list(terms_by_row(columns, degrees))
    block = [
        done or exact_predictions(each, terms, first) for done, each in zip(block, fit.solutions())
    ]
    return block, [first + i for i in unknown.rows_that_break(terms)] if unknown else []

"""The terms of some new rows, held exactly, and predictions from them."""

from ..aliases import Any, Callable, Data, Optional, Sequence, Vector
from ..arithmetic.blocks import powers_of
from ..arithmetic.exact import lcm, nearest
from ..errors import DataError, empty
from ..runtime import INFINITY
from .inputs import Column, check_columns, row_blocks


class TermColumns:
    """The ones and the powers of each feature, for a block that starts at row `first` of X."""

    def __init__(self, features: list[Column], degrees: list[int], first: int) -> None:
        self.first, self.count = first, len(features[0].values)
        self.columns, denominators = powers_of(features, degrees)
        self.denominator = lcm(set(denominators))
        self.factors = [self.denominator // denominator for denominator in denominators]

    def row(self, i: int) -> tuple[list[int], int]:
        """The terms of one row, as numerators and their denominator."""
        pairs = zip(self.columns, self.factors)
        return [column[i] * factor for column, factor in pairs], self.denominator

    def totals(self, columns: Sequence[int], weights: list[int]) -> list[int]:
        """A weighted sum of some columns in each row, times the terms' denominator."""
        totals = [0] * self.count
        for j, weight in zip(columns, weights):
            factor = weight * self.factors[j]
            totals = [total + factor * z for total, z in zip(totals, self.columns[j])]
        return totals

    def predictions(self, numerators: list[int], denominator: int) -> Vector:
        """h(x) for each row, rounded once, for θ = numerators / denominator."""
        below = denominator * self.denominator
        found = [nearest(total, below) for total in self.totals(range(len(numerators)), numerators)]
        if max(map(abs, found)) == INFINITY:
            row = self.first + 1 + list(map(abs, found)).index(INFINITY)
            raise DataError(f"The prediction for row {row} is too large for a float. Rescale y.")
        return found


def predict_by_blocks(
    predictor: Any, X: Data, watch: Optional[Callable[[TermColumns], None]] = None
) -> Vector:
    """A Predictor's h(x) for each row: in floats where they will do, and otherwise exactly.

    `watch`, if given, is shown the terms of each block.
    """
    degrees, solution = predictor.degrees, predictor.solution
    found: Vector = []
    for rows in row_blocks(X):
        block = None if watch else predictor.in_floats(rows)
        if not block:
            columns = check_columns(rows, "X", len(found), len(degrees))
            block = predictor.in_floats(list(zip(*[column.values for column in columns])))
        if watch or not block:
            terms = TermColumns(columns, degrees, len(found))
            block = block or terms.predictions(solution.numerators, solution.denominator)
            if watch:
                watch(terms)
        found += block
    if not found:
        raise empty("X")
    return found

"""Predictions that are as right as the fit.

Far from the origin, θ₀ + θ₁x + θ₂x² is a small difference of huge terms, and even correctly
rounded coefficients give noise. So it is summed exactly, from θ's unrounded digits, and rounded
once. `blocks/predicting.py` does the same for any rows, and in floats where nothing cancels.
"""

from ..aliases import Data, Matrix, Vector
from ..arithmetic.exact import nearest
from ..errors import DataError
from ..runtime import INFINITY, sumprod
from .fit import Fit
from .rows import terms_of, values_of
from .sums import Solution


def exactly(solution: Solution, terms: Matrix, first: int) -> Vector:
    """h = θ · z for the terms of each row, rounded once. They start at row `first` of X."""
    numerators, denominator = solution.numerators, solution.denominator
    found = [nearest(sumprod(numerators, z), denominator * z[0]) for z in terms]
    if max(map(abs, found)) == INFINITY:
        row = first + 1 + list(map(abs, found)).index(INFINITY)
        raise DataError(f"The prediction for row {row} is too large for a float. Rescale y.")
    return found


def predictions(fit: Fit, rows: Data) -> tuple[Matrix, list[int]]:
    """h(x) of some plain rows, for each target; and the rows that the samples say nothing of."""
    terms, unknown = [terms_of(values_of(row), fit.sums.degrees) for row in rows], fit.unknown()
    found = [exactly(solution, terms, 0) for solution in fit.solutions()]
    return found, unknown.rows_that_break(terms) if unknown else []

"""How good a fit is, and how sure: sums of squares, R² and prediction intervals."""

from ..aliases import Any, Data, Vector
from ..arithmetic.exact import integers, nearest, shift
from ..checked.columns import check_columns, row_blocks
from ..checked.values import as_number, brief, empty, finite
from ..errors import DataError
from ..runtime import bit_length, isqrt, sumprod
from .distributions import t_critical
from .equations import Equations, Solution
from .fit import Fit
from .moments import Moments
from .prediction import predict


class Squares:
    """total = explained + residual: the fit's sums of squares, each times `unit`."""

    def __init__(self, fit: Fit) -> None:
        equations, self.solution = fit.equations(), fit.solution()
        moments, last = equations.moments, len(equations.moments.sums) - 1
        self.df = moments.count - equations.rank
        self.is_minimum = not self.solution.descent or self.solution.descent.converged
        # A tiny residual needs a finer θ than the coefficients do. What is left below
        # 2 ** -depth of the data's own last digit is that θ's error, and stands for zero.
        depth = 128 + 2 * max(bit_length(row[-1]) for row in moments.sums)
        if not self.solution.descent:
            self.solution = equations.solve(-depth // 2 - 64)
        bits, ones = self.solution.bits, moments.sums[0][0]
        self.unit = moments.unit * ones << 2 * bits
        self.total = moments.spread(last, equations.intercept) << 2 * bits
        self.residual = moments.squared_error(self.solution.numerators, bits) * ones
        zero = shift(ones, 2 * bits - depth)
        if self.residual <= zero:
            self.residual = 0
        elif abs(self.total - self.residual) <= zero:
            self.residual = self.total
        self.explained = self.total - self.residual

    def variance(self, equations: Equations, top: int, bottom: int) -> tuple[int, int]:
        """s² · vᵀ(XᵀX)⁻¹v as a ratio, given vᵀG⁻¹v = top / bottom."""
        top = self.residual * top * equations.moments.unit << 2 * equations.boost
        return top, self.unit * self.df * bottom


def square_root(top: int, bottom: int) -> tuple[int, int]:
    """The square root of a ratio as a ratio, to 100 binary digits.

    >>> nearest(*square_root(9, 4))
    1.5
    """
    bits = max(0, 100 - (bit_length(top) - bit_length(bottom)) // 2)
    return (isqrt((top << 2 * bits) // bottom), 1 << bits) if bottom else (0, 0)


def check_level(level: Any) -> float:
    number = as_number(level)
    if number is None or not (0 < number < 1 and float(number) < 1):
        raise DataError(f"level is {brief(level)}. Give a number between 0 and 1, such as 0.95.")
    return float(number)


def r_squared(moments: Moments, solution: Solution) -> float:
    """R² of a solution on any samples, always about their mean."""
    last, bits = len(moments.sums) - 1, solution.bits
    residual = moments.squared_error(solution.numerators, bits) * moments.sums[0][0]
    total = moments.spread(last, True) << 2 * bits
    if not total:  # are the predictions exact, to 80 binary digits of their terms?
        terms = sum(t * t * moments.spread(j, False) for j, t in enumerate(solution.numerators))
        return float(residual << 160 <= terms)
    return float(finite(nearest(total - residual, total), "R²"))


def prediction_intervals(fit: Fit, X: Data, level: float) -> list[tuple[float, float]]:
    """h(x) ± t · s · √(1 + xᵀ(XᵀX)⁻¹x) for each row."""
    level, squares, equations = check_level(level), Squares(fit), fit.equations()
    if not squares.is_minimum:
        raise DataError("Descent has not converged, so there is no interval. Raise iterations.")
    if squares.df <= 0:
        raise DataError("The fit has no spare samples to measure its error with. Add samples.")
    t, degrees = t_critical(level, squares.df), fit.moments.degrees
    terms, variance = fit.moments.terms(), (squares.residual, squares.unit * squares.df)
    deviation = finite(nearest(*square_root(*variance)), "The residual deviation")
    result: list[tuple[float, float]] = []
    for block in row_blocks(X):
        columns = check_columns(block, "X", len(result), len(degrees))
        rows = list(zip(*(column.values for column in columns)))
        for row, centre in zip(rows, predict(rows, degrees, squares.solution, None)):
            numerators, scale = integers(row)
            highest = max(degrees)
            z = [scale**highest] + [numerators[f] ** k * scale ** (highest - k) for f, k in terms]
            top, bottom = _leverage(equations, z)
            _check_supported(equations, z, top // bottom + 1, len(result))
            margin = t * deviation * nearest(*square_root(top + bottom, bottom))
            low, high = finite([centre - margin, centre + margin], "An interval")
            result.append((low, high))
    if not result:
        raise empty("X")
    return result


def _leverage(equations: Equations, z: Vector) -> tuple[int, int]:
    """xᵀ(XᵀX)⁻¹x as a ratio, where the terms of x are z / z[0]."""
    whitened, exponent = equations.factor.whiten([z[j] for j in equations.used])
    exponent = 2 * (exponent + equations.boost)
    top = sumprod(whitened, whitened) * equations.moments.unit
    return top << max(exponent, 0), z[0] ** 2 << max(-exponent, 0)


def _check_supported(equations: Equations, z: Vector, slack: int, i: int) -> None:
    """Refuse a row that breaks a rule which all the samples kept: the data says nothing of it."""
    moments, factor = equations.moments, equations.first_factor
    sums, terms, kept = moments.sums, moments.terms(), True
    for j in equations.constant:
        digits = moments.precisions[terms[j - 1][0]]
        gap, size = abs(z[j] * sums[0][0] - sums[j][0] * z[0]), abs(sums[j][0] * z[0])
        kept = kept and gap <= (terms[j - 1][1] * size >> digits - 4 if digits else 0)
    for redundancy in factor.redundancies:
        largest = max(factor.sizes)
        scaled = [z[j] << largest - size for j, size in zip(equations.used, factor.sizes)]
        gap = sumprod(redundancy.weights, scaled)
        kept = (
            kept
            and gap**2 * moments.unit <= 4 * slack * redundancy.noise * z[0] ** 2 << 2 * largest
        )
    if not kept:
        raise DataError(
            f"Row {i + 1} breaks a relation between the redundant columns that held in every"
            " sample, so the data gives it no interval. Refit without the redundant columns."
        )

"""Standard errors that still hold if some rows scatter more than others.

The usual Cov(θ) = s²(XᵀX)⁻¹ gives every row one variance. White's "sandwich" lets each row's own
residual speak for it:

    Cov(θ) = (XᵀX)⁻¹ M (XᵀX)⁻¹, where M = Σᵢ cᵢ (wᵢeᵢ)² xᵢxᵢᵀ

Residuals are a little smaller than the true errors, and each `kind` has its own correction c.
M is one more weighted sum of products. Its weights are rounded to floats, and then it is summed
exactly, as XᵀX was.
"""

from ..aliases import Data, Given, Matrix, Optional, Vector, Weights
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, exact
from ..blocks.samples import Block
from ..checked.columns import Column
from ..errors import DataError, brief
from ..estimator.fit import Fit
from ..estimator.rows import no_rows
from ..estimator.sums import Sums
from ..hard.cholesky import Cholesky
from ..hard.working import FixedPoint, exactly, near_one
from ..lesson.vector import scale, subtract
from ..runtime import sumprod
from .diagnostics import NEGLIGIBLE, Influence, second_pass
from .inference import Inference, check_level, inference_of
from .summary import Errors, Summary

KINDS = ("HC0", "HC1", "HC2", "HC3")


class LoneRow(DataError):
    """`row`, counted from 1, has a leverage of 1."""

    row = 0


def correction(kind: str, row: Influence) -> float:
    """c = 1 for HC0, m / df for HC1, 1 / (1 − H) for HC2 and 1 / (1 − H)² for HC3."""
    if kind == "HC0":
        return 1.0
    if kind == "HC1":
        return row.inference.m / row.inference.df
    if kind == "HC2":
        return to_float(1 / row.slack)
    return to_float(1 / row.slack**2)


def robust_summary(
    fit: Fit, X: Data, y: Data, weights: Weights, kind: Given, level: float
) -> Summary:
    if kind not in KINDS:
        raise DataError(f"kind is {brief(kind)}. Give one of {', '.join(KINDS)}.")
    level, inference = check_level(level), inference_of(fit)
    if reason := inference.why_no_errors():
        raise DataError("There are no robust errors. " + reason)
    sandwich = Sandwich(inference, _filling(fit, X, y, weights, kind))
    return Summary(inference, level, Errors(kind, sandwich.covariance, inference.df, sandwich.f()))


def _filling(fit: Fit, X: Data, y: Data, weights: Weights, kind: str) -> Sums:
    """M / ss_residual, which no unit of y can overflow. Its weights are c · w · share."""
    total = no_rows(fit.sums.degrees)
    alone: list[int] = []  # the rows with a leverage of 1
    for block, row_weights, rows in second_pass(fit, X, y, weights):
        if kind in ("HC2", "HC3"):
            alone = alone or [block.first + i + 1 for i, row in enumerate(rows) if not row.slack]
        if not alone:
            factors = [correction(kind, row) * to_float(row.share) for row in rows]
            new_weights = Column([factor * to_float(w) for factor, w in zip(factors, row_weights)])
            sums = Block(0, block.features, block.targets, new_weights).sums(fit.sums.degrees)
            total = total.plus(sums) if sums else total
    if alone:
        error = LoneRow(
            f"Row {alone[0]} alone decides a coefficient (leverage 1), so it has no residual to"
            f" measure its error by, and {kind} is undefined. Leave that row or that term out."
        )
        error.row = alone[0]
        raise error
    return total


class Sandwich:
    """In integers: M is `filling` times its scale, and (XᵀX)⁻¹ is `bread` times the inverse's."""

    def __init__(self, inference: Inference, M: Sums) -> None:
        self.inference, self.inverse = inference, inference.inverse()
        self.filling = M.block(range(M.width), range(M.width))
        self.filling_scale = inference.ss_residual / M.unit
        self.bread = _dots(self.inverse.columns, self.inverse.columns)
        self._bread_and_filling = _dots(self.bread, self.filling)

    def covariance(self, j: int, k: int) -> Rational:
        """Entry (j, k) of (XᵀX)⁻¹ M (XᵀX)⁻¹"""
        total = Rational(sumprod(self._bread_and_filling[j], self.bread[k]))
        return self.inverse.scale**2 * self.filling_scale * total

    def f(self) -> Optional[Rational]:
        """Wald's F = uᵀ Cov(u)⁻¹ u / the number of slopes, where u = CXᵀy and Cov(u) = CMCᵀ.

        Xᵀy = XᵀXθ, and C leaves out the intercept's part of that. So u is the slopes in other
        coordinates: it is zero exactly when they are, and the change does not alter F.
        """
        sums, C = self.inference.sums, self._contrasts()
        u = [sumprod(c, sums.rows[-1][:-1]) for c in C]
        square = _through_the_inverse(u, _dots(_dots(C, self.filling), C)) if C else None
        return None if square is None else square / sums.unit**2 / self.filling_scale / len(C)

    def _contrasts(self) -> Matrix:
        """C: combinations of the terms, with which y has nothing in common if no slope matters.

        They are the inverse's own, Q. If the fit is centred, one is spent to give the rest mean 0.
        """
        Q = self.inverse.Q
        if not self.inference.is_centred:
            return Q
        ones = [row[0] for row in self.inference.sums.rows[:-1]]  # Xᵀ1
        totals = [sumprod(q, ones) for q in Q]
        spent = max(range(len(Q)), key=lambda k: abs(totals[k]))
        others = [k for k in range(len(Q)) if k != spent]
        return [subtract(scale(totals[spent], Q[k]), scale(totals[k], Q[spent])) for k in others]


def _dots(A: Matrix, B: Matrix) -> Matrix:
    """ABᵀ"""
    return [[sumprod(a, b) for b in B] for a in A]


def _through_the_inverse(u: Vector, A: Matrix) -> Optional[Rational]:
    """uᵀA⁻¹u = ‖L⁻¹u‖², where A = LLᵀ. None if A is singular, as when most residuals are zero."""
    numbers, size = FixedPoint(256), max([row[j] for j, row in enumerate(A)]) or 1
    cholesky = Cholesky(numbers)
    for j, row in enumerate(A):
        parts, leftover = cholesky.split([numbers.divide(entry, size) for entry in row[: j + 1]])
        if leftover <= numbers.number(NEGLIGIBLE**2):
            return None
        cholesky.extend(parts, leftover)
    scaled, u_size = near_one(numbers, list(map(exact, u)))
    z = cholesky.forward(scaled)
    return exactly(numbers, numbers.dot(z, z)) * u_size**2 / int(size)

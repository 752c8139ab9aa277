"""Standard errors that still hold if some rows scatter more than others.

The usual Cov(θ) = s²(XᵀX)⁻¹ gives every row one variance. White's "sandwich" lets each row's own
residual speak for it:

    Cov(θ) = (XᵀX)⁻¹ M (XᵀX)⁻¹, where M = Σᵢ cᵢ (wᵢeᵢ)² xᵢxᵢᵀ

Residuals are a little smaller than the true errors, and each `kind` has its own correction c.
M is one more weighted sum of products, so it is summed exactly, as XᵀX was.
"""

from ..aliases import Data, Given, Matrix, Optional, Weights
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
from ..runtime import sumprod
from .diagnostics import Influence, second_pass
from .inference import Inference, check_level, inference_of
from .summary import Errors, Summary

KINDS = ("HC0", "HC1", "HC2", "HC3")


def correction(kind: str, row: Influence) -> float:
    """c = 1 for HC0, m / df for HC1, 1 / (1 − H) for HC2 and 1 / (1 − H)² for HC3."""
    if kind in ("HC0", "HC1"):
        return row.fit.m / row.fit.df if kind == "HC1" else 1.0
    return to_float(1 / row.slack if kind == "HC2" else 1 / row.slack**2)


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
    """M over the residual sum of squares: the sums with the weights c · w · share."""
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
        raise DataError(
            f"Row {alone[0]} alone decides a coefficient (leverage 1), so it has no residual to"
            f" measure its error by, and {kind} is undefined. Leave that row or that term out."
        )
    return total


class Sandwich:
    """With (XᵀX)⁻¹ = QᵀQ, the covariance is Qᵀ(QMQᵀ)Q. `middle` is QMQᵀ, in integers."""

    def __init__(self, fit: Inference, filling: Sums) -> None:
        self.fit, self.inverse = fit, fit.inverse()
        columns = range(filling.width)
        M = filling.block(columns, columns)
        QM = [[sumprod(q, row) for row in M] for q in self.inverse.Q]
        self.middle: Matrix = [[sumprod(row, q) for q in self.inverse.Q] for row in QM]
        self.unit = fit.residual / filling.unit  # of M
        self._right = [[sumprod(row, q) for row in self.middle] for q in self.inverse.columns]

    def covariance(self, j: int, k: int) -> Rational:
        total = sumprod(self.inverse.columns[j], self._right[k])
        return self.inverse.scale**2 * self.unit * exact(total)

    def f(self) -> Optional[Rational]:
        """Wald's F = uᵀ Cov(u)⁻¹ u / the number of slopes, where u = QXᵀy and Cov(u) = QMQᵀ.

        The first row of Q is the intercept, if there is one. The others are 0 if the slopes are.
        """
        fit, first = self.fit, int(self.fit.is_centred)
        if fit.rank == first or fit.is_centred != fit.fit.settings.fit_intercept:
            return None
        Xty = fit.sums.rows[-1][:-1]
        numbers = FixedPoint(256)
        u, u_size = near_one(numbers, [Rational(sumprod(q, Xty)) for q in self.inverse.Q[first:]])
        size = max([row[j] for j, row in enumerate(self.middle)])
        cholesky = Cholesky(numbers)
        for j, row in enumerate(self.middle[first:], first):
            parts, leftover = cholesky.split(
                [numbers.divide(c, size or 1) for c in row[first : j + 1]]
            )
            if leftover <= numbers.number(Rational(1, 2**140)):  # too many residuals are zero
                return None
            cholesky.extend(parts, leftover)
        along = cholesky.forward(u)
        square: Rational = (
            exactly(numbers, numbers.dot(along, along)) * (u_size / fit.sums.unit) ** 2
        )
        return square / self.unit / int(size) / len(u)

"""Which row is odd? The sums have forgotten the rows, so this takes a second pass over them."""

import math

from ..aliases import Data, Iterator, Number, Optional, Vector, Weights
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, approximately, exact
from ..blocks.samples import Block, blocks_of, open_samples
from ..blocks.terms import terms_by_row
from ..errors import DataError, finite
from ..estimator.fit import Fit
from ..estimator.sums import Sums
from ..runtime import INFINITY, sumprod
from .formulas import p_of_f
from .inference import Inference, inference_of

NEGLIGIBLE = Rational(1, 2**70)  # the leverage and the share are right to more digits than this


class Influence:
    """How one of the fitted rows, of weight w, bears on the fit.

    residual   e = y − h(x)
    leverage   H = w · xᵀ(XᵀX)⁻¹x: how far h(x) would follow a change in the row's y
    share      w·e² / ss_residual
    slack      1 − H, which is 0 if the row alone decides some coefficient

    The formulas take squares in units of ss_residual, where w·e² is `share` and s² is 1 / df.
    """

    def __init__(
        self, inference: Inference, residual: float, leverage: Number, share: Number
    ) -> None:
        self.inference, self.residual = inference, residual
        self.leverage, self.share, self.slack = leverage, share, _cleared(1 - leverage)

    def _is_judged(self) -> bool:
        """Whether the other rows can tell where this one should be, and there are any errors."""
        return bool(self.slack and self.inference.ss_residual)

    def _t_squared(self) -> Optional[Number]:
        """t² = w·e² / (s′² (1 − H)), where s′² is the variance of the fit without this row.

        Leaving it out takes w·e² / (1 − H) from ss_residual, and one from df.
        """
        if not self._is_judged() or self.inference.df < 2:
            return None
        variance_without = _cleared(1 - self.share / self.slack) / (self.inference.df - 1)
        return self.share / (variance_without * self.slack) if variance_without else INFINITY

    def studentised(self) -> Optional[float]:
        """t = √w · e / (s′ √(1 − H))"""
        square = self._t_squared()
        return None if square is None else self._signed_root(square)

    def p(self) -> Optional[float]:
        """The chance of so large a t in one row."""
        t = self.studentised()
        if t is None:
            return None
        return p_of_f(exact(t) ** 2, 1, self.inference.df - 1) if math.isfinite(t) else 0.0

    def cooks(self) -> Optional[float]:
        """Cook's D = w·e² / (rank · s²) · H / (1 − H)²

        It is how far θ would move without the row, in units of its own uncertainty.
        """
        if not self._is_judged():
            return None
        rank, variance = self.inference.rank or 1, 1 / self.inference.df
        return to_float(self.share / (rank * variance) * self.leverage / self.slack**2)

    def weighted_residual(self) -> float:
        """√w · e / √ss_residual"""
        return self._signed_root(self.share)

    def _signed_root(self, square: Number) -> float:
        return math.copysign(math.sqrt(to_float(square)), self.residual)


def _cleared(value: Number) -> Number:
    """A difference of Rationals is 0 if it is within the tiny errors of θ and of the inverse."""
    return value if isinstance(value, float) or value > NEGLIGIBLE else 0


def influences(inference: Inference, terms: Iterator[Vector], weights: Vector) -> list[Influence]:
    """For some of the fitted rows, given as their terms with y at the end."""
    inverse, solution, found = inference.inverse(), inference.solution, []
    to_residual = [-numerator for numerator in solution.numerators] + [solution.denominator]
    per_square = approximately(1 / inference.ss_residual) if inference.ss_residual else 0
    for z, weight in zip(terms, weights):
        e = Rational(sumprod(to_residual, z), solution.denominator * z[0])
        leverage, share = inverse.leverage(z[:-1]) * weight, e * e * per_square * weight
        # The formulas take these two from 1. Floats will do, unless that cancels their digits.
        rounded = to_float(leverage), to_float(share)
        if sum(rounded) < 0.99:
            found.append(Influence(inference, to_float(e), *rounded))
        else:
            found.append(Influence(inference, to_float(e), leverage, share))
    return found


def second_pass(
    fit: Fit, X: Data, y: Data, weights: Weights
) -> Iterator[tuple[Block, Vector, list[Influence]]]:
    """Each block, its weights and its influences. At the end, it refuses any other rows."""
    inference, degrees, total = inference_of(fit), fit.sums.degrees, None
    X, y, weights, _ = open_samples(fit, X, y, weights)
    for block in blocks_of(X, y, weights, fit):
        if sums := block.sums(degrees):
            total = total.plus(sums) if total else sums
        terms = terms_by_row(block.features + block.targets, degrees + [1])
        w = list(block.weights.values) if block.weights else [1] * len(block.targets[0].values)
        yield block, w, influences(inference, terms, w)
    if total is None or _essence(total) != _essence(fit.sums):
        raise DataError(
            f"These {total.count if total else 0} rows do not have the sums of the {fit.sums.count}"
            " that were fitted. Give all the same rows, with the same values and weights."
        )


def _essence(sums: Sums) -> tuple[int, int, list[Vector]]:
    sums = sums.in_lowest_terms()
    return sums.count, sums.unit, sums.rows


class Diagnosis:
    """Lists with an entry for each row, as `Influence` defines them; what is undefined is None."""

    def __init__(self) -> None:
        self.residuals: list[float] = []
        self.studentised: list[Optional[float]] = []
        self.leverage: list[float] = []
        self.cooks: list[Optional[float]] = []
        self.durbin_watson: Optional[float] = None

    def __repr__(self) -> str:
        text = f"{len(self.residuals)} rows, durbin_watson={self.durbin_watson}"
        return f"Diagnosis({text}; see residuals, studentised, leverage and cooks)"


def durbin_watson(residuals: Vector) -> float:
    """Σ (eᵢ − eᵢ₋₁)² / Σ eᵢ², each e times √w. It is near 2 unless errors come in runs."""
    steps = [e - before for before, e in zip(residuals, residuals[1:])]
    return float(sumprod(steps, steps) / sumprod(residuals, residuals))


def diagnose(fit: Fit, X: Data, y: Data, weights: Weights) -> Diagnosis:
    inference, found, weighted = inference_of(fit), Diagnosis(), []
    if reason := inference.why_not_least_squares():
        raise DataError("There is no diagnosis. " + reason)
    for _, row_weights, rows in second_pass(fit, X, y, weights):
        found.residuals += finite([row.residual for row in rows], "A residual")
        found.leverage += [to_float(row.leverage) for row in rows]
        # A row of weight zero counts as absent.
        found.cooks += [row.cooks() if w else None for row, w in zip(rows, row_weights)]
        found.studentised += [row.studentised() if w else None for row, w in zip(rows, row_weights)]
        weighted += [row.weighted_residual() for row, w in zip(rows, row_weights) if w]
    found.durbin_watson = durbin_watson(weighted) if any(weighted) else None
    return found

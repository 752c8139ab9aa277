"""Which row is odd? The sums have forgotten the rows, so this takes a second pass over them."""

import math

from ..aliases import Data, Iterator, Number, Optional, Vector, Weights
from ..arithmetic.exact import nearest, ratio, to_float
from ..arithmetic.rational import Rational, approximately, exact
from ..blocks.samples import Block, blocks_of, open_samples
from ..blocks.terms import terms_by_row
from ..errors import DataError, finite
from ..estimator.fit import Fit
from ..estimator.sums import Sums
from ..runtime import sumprod
from .distributions import f_tail
from .inference import Inference, inference_of

NEGLIGIBLE = Rational(1, 2**70)  # the leverage and the share are right to more digits than this


class Influence:
    """How one of the fitted rows, of weight w, bears on the fit.

    residual   e = y − h(x)
    leverage   H = w · xᵀ(XᵀX)⁻¹x: how far h(x) would follow a change in the row's y
    share      w·e² / Σ w·e²: its share of the residual sum of squares
    """

    def __init__(self, fit: Inference, residual: float, leverage: Number, share: Number) -> None:
        self.fit, self.residual, self.leverage, self.share = fit, residual, leverage, share
        self.slack = _cleared(1 - leverage)  # 0 if the row alone decides some coefficient
        self.others = _cleared(1 - leverage - share)  # 0 if the other rows fit exactly

    def is_defined(self) -> bool:
        """Whether the other rows could tell where this one should be, and there are errors."""
        return bool(self.slack and self.fit.residual)

    def studentised(self) -> Optional[float]:
        """t = √w · e / (s′ √(1 − H)), where s′ is that of the fit without this row.

        The row would take w·e² / (1 − H) out of the residual, and one from df.
        """
        if not self.is_defined() or self.fit.df < 2:
            return None
        square = (self.fit.df - 1) * self.share / self.others if self.others else float("inf")
        return math.copysign(math.sqrt(to_float(square)), self.residual)

    def p(self) -> Optional[float]:
        """The chance of so large a studentised residual in one row."""
        if not self.is_defined() or self.fit.df < 2:
            return None
        (a, b), (c, d) = ratio(self.share), ratio(self.others)
        return f_tail(a * d, c * b, 1, self.fit.df - 1)

    def cooks(self) -> Optional[float]:
        """Cook's D = w·e² / (rank · s²) · H / (1 − H)²

        It is how far θ would move without the row, in units of its own uncertainty.
        """
        if not self.is_defined():
            return None
        fit = self.fit
        return to_float(self.share * fit.df / (fit.rank or 1) * self.leverage / self.slack**2)

    def standard(self) -> float:
        """√w · e, in units that make the squares of all the rows add up to 1."""
        return math.copysign(math.sqrt(to_float(self.share)), self.residual)


def _cleared(value: Number) -> Number:
    return value if isinstance(value, float) or value > NEGLIGIBLE else 0


def influences(fit: Inference, terms: Iterator[Vector], weights: Vector) -> list[Influence]:
    """For some of the fitted rows, given as their terms with y at the end."""
    inverse, solution = fit.inverse(), fit.solution
    minus_theta = [-numerator for numerator in solution.numerators] + [solution.denominator]
    per_square = approximately(1 / fit.residual) if fit.residual else Rational(0)
    found = []
    for z, weight in zip(terms, weights):
        gap, below, w = sumprod(minus_theta, z), solution.denominator * z[0], exact(weight)
        exactly = inverse.leverage(z[:-1]) * w, Rational(gap * gap, below * below) * per_square * w
        rounded = to_float(exactly[0]), to_float(exactly[1])
        # The formulas take these from 1. Floats will do unless that cancels most of their digits.
        leverage, share = rounded if sum(rounded) < 0.99 else exactly
        found.append(Influence(fit, nearest(gap, below), leverage, share))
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
    """Σ (eᵢ − eᵢ₋₁)² / Σ eᵢ². It is near 2 unless each error resembles the one before."""
    steps = [e - before for before, e in zip(residuals, residuals[1:])]
    return float(sumprod(steps, steps) / sumprod(residuals, residuals))


def diagnose(fit: Fit, X: Data, y: Data, weights: Weights) -> Diagnosis:
    inference, found, weighted = inference_of(fit), Diagnosis(), []
    if reason := inference.why_not_least_squares():
        raise DataError("There is no diagnosis. " + reason)
    for _, row_weights, rows in second_pass(fit, X, y, weights):
        found.residuals += finite([row.residual for row in rows], "A residual")
        found.leverage += [to_float(row.leverage) for row in rows]
        found.cooks += [row.cooks() for row in rows]
        # A row of weight zero counts as absent.
        found.studentised += [row.studentised() if w else None for row, w in zip(rows, row_weights)]
        weighted += [row.standard() for row, w in zip(rows, row_weights) if w]
    found.durbin_watson = durbin_watson(weighted) if any(weighted) else None
    return found

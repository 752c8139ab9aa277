"""What a fit can say of new rows: their leverage, and how sure a prediction is."""

from ..aliases import Data, Iterator, Optional, Shaped, Vector, Weights
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, exact, sqrt
from ..blocks.samples import blocks_of
from ..blocks.terms import terms_by_row
from ..checked.labels import Labels, new_rows, paired
from ..errors import DataError, empty, finite
from ..estimator.fit import Fit
from ..estimator.rows import exact_predictions
from ..redundancy.means import total_weight
from .distributions import t_critical
from .inference import Inference, check_level, inference_of


def error_of_the_mean(inference: Inference, leverage: Rational) -> Rational:
    """SE(h(x)) = √(s² · xᵀ(XᵀX)⁻¹x)"""
    return sqrt(inference.variance * leverage)


def error_of_an_observation(inference: Inference, leverage: Rational, weight: Rational) -> Rational:
    """SE(y − h(x)) = √(s² · (1/w + xᵀ(XᵀX)⁻¹x)), for a new observation of weight w."""
    return sqrt(inference.variance * (1 / weight + leverage))


def leverage(fit: Fit, X: Data) -> Shaped:
    """xᵀ(XᵀX)⁻¹x for each row."""
    X, _, labels = _opened(fit, X, None)
    inverse, found = fit.analysis().inverse(), []
    for terms, _, _ in _blocks(fit, X, None):
        found += [to_float(inverse.leverage(z)) for z in terms]
    return labels.result(finite(found, "A leverage"))


def confidence_interval(fit: Fit, X: Data, level: float) -> Shaped:
    return _intervals(fit, X, level, None)


def predict_interval(fit: Fit, X: Data, level: float, weights: Weights) -> Shaped:
    # Only weights that are all 1 have both a mean of 1 and a mean log of 0.
    if weights is None and (fit.sums.log_weights or total_weight(fit.sums) != fit.sums.count):
        raise DataError(
            "The model was fitted with weights, so an observation's interval depends on its own."
            " Give each new row's sample_weight, on the same scale, or use confidence_interval."
        )
    return _intervals(fit, X, level, 1 if weights is None else weights)


def _intervals(fit: Fit, X: Data, level: float, weights: Weights) -> Shaped:
    """h(x) ± t · SE for the mean at each row or, given their weights, for new observations."""
    X, weights, labels = _opened(fit, X, weights)
    level, inference = check_level(level), inference_of(fit)
    if reason := inference.why_no_errors():
        raise DataError("There is no interval. " + reason)
    t, inverse, found = t_critical(level, inference.df), inference.inverse(), []
    for terms, row_weights, first in _blocks(fit, X, weights):
        for i, centre in enumerate(exact_predictions(inference.solution, terms, first)):
            distance = inverse.leverage(terms[i])
            if row_weights is None:
                error = error_of_the_mean(inference, distance)
            else:
                error = error_of_an_observation(inference, distance, exact(row_weights[i]))
            margin = t * to_float(error)
            low, high = finite([centre - margin, centre + margin], "An interval")
            found.append((low, high))
    return labels.result(found)


def _opened(fit: Fit, X: Data, weights: Weights) -> tuple[Data, Weights, Labels]:
    X, labels = new_rows(X, len(fit.sums.degrees), fit.labels)
    X, weights = paired([("X", X), ("sample_weight", weights)])
    return X, weights, labels


def _blocks(
    fit: Fit, X: Data, weights: Weights
) -> Iterator[tuple[list[Vector], Optional[Vector], int]]:
    """The terms, the weights and the first row of each block. A row must keep every relation."""
    unknown, terms = fit.unknown(), []
    for block in blocks_of(X, None, weights, fit):
        terms = list(terms_by_row(block.features, fit.sums.degrees))
        if unknown and (broken := unknown.rows_that_break(terms)):
            raise DataError(unknown.describe_rows([block.first + i for i in broken]))
        row_weights = list(block.weights.values) if block.weights else None
        if row_weights and not all(row_weights):
            i = block.first + row_weights.index(0)
            raise DataError(f"sample_weight[{i}] (row {i + 1}) is 0. Give a positive number.")
        yield terms, row_weights, block.first
    if not terms:
        raise empty("X")

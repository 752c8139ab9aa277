"""What a fit can say of new rows: their leverage, intervals, and whether it can say anything."""

from ..aliases import Any, Data, Iterator, Vector
from ..arithmetic.exact import to_float
from ..arithmetic.rational import exact
from ..errors import DataError, empty, finite
from ..estimator.fit import Fit
from ..estimator.inputs import check_columns
from ..estimator.samples import blocks_in_step
from ..estimator.terms import TermColumns, predict_by_blocks
from ..estimator.weights import check_weights
from ..runtime import warn
from .distributions import t_critical
from .inference import check_level, inference_of


def intervals(
    fit: Fit, X: Data, level: float, new_weights: Any = None
) -> list[tuple[float, float]]:
    """h(x) ± t · SE for the mean at each row or, given their weights, for new observations."""
    level, inference = check_level(level), inference_of(fit)
    if reason := inference.why_no_errors():
        raise DataError("There is no interval. " + reason)
    t, solution = t_critical(level, inference.df), fit.solution()
    found = []
    for terms, row_weights in _blocks(fit, X, new_weights):
        for i, centre in enumerate(terms.predictions(solution.numerators, solution.denominator)):
            leverage = inference.inverse.leverage(*terms.row(i))
            if new_weights is None:
                error = inference.error_of_the_mean(leverage)
            else:
                error = inference.error_of_an_observation(leverage, exact(row_weights[i]))
            margin = t * to_float(error)
            low, high = finite([centre - margin, centre + margin], "An interval")
            found.append((low, high))
    return found


def leverages(fit: Fit, X: Data) -> Vector:
    """xᵀ(XᵀX)⁻¹x for each row."""
    inverse, found = inference_of(fit).inverse, []
    for terms, _ in _blocks(fit, X, None):
        found += [to_float(inverse.leverage(*terms.row(i))) for i in range(terms.count)]
    return finite(found, "A leverage")


def wary_predictions(fit: Fit, X: Data) -> Vector:
    """h(x) for each row, with a warning if some row breaks a relation between redundant columns."""
    unsupported: list[int] = []
    found = predict_by_blocks(
        fit.predictor(), X, watch=lambda terms: unsupported.extend(_unsupported_rows(fit, terms))
    )
    if unsupported:
        warn(_describe(unsupported))
    return found


def _unsupported_rows(fit: Fit, terms: TermColumns) -> list[int]:
    """The rows, counted from 1, that break a relation which held in every sample."""
    unknown = fit.unknown()
    if not unknown:
        return []
    places = unknown.rows_that_break(
        terms, lambda i: inference_of(fit).inverse.leverage(*terms.row(i))
    )
    return [terms.first + i + 1 for i in places]


def _describe(rows: list[int]) -> str:
    """What to say of such rows."""
    others = f" So do {len(rows) - 1} more." if len(rows) > 1 else ""
    return (
        f"Row {rows[0]} breaks a relation between the redundant columns that held in every sample,"
        f" so the data says nothing of it.{others} Refit without the redundant columns, or with"
        " samples like that row."
    )


def _blocks(fit: Fit, X: Data, weights: Any) -> Iterator[tuple[TermColumns, Any]]:
    """The terms and the weights of each block of rows. A row must keep every relation."""
    degrees, first, row_weights = fit.moments.degrees, 0, None
    for rows, *listed in blocks_in_step(X, [], weights):
        terms = TermColumns(check_columns(rows, "X", first, len(degrees)), degrees, first)
        if broken := _unsupported_rows(fit, terms):
            raise DataError(_describe(broken))
        if weights is not None:
            given = listed[0] if listed else [weights] * len(rows)
            row_weights = check_weights(given, first, allow_zero=False).values
        yield terms, row_weights
        first += len(rows)
    if not first:
        raise empty("X")

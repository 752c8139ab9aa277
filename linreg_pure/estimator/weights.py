"""The weights of a block of rows."""

import math

from ..aliases import Any
from ..arithmetic.exact import to_float
from ..errors import DataError, brief
from ..runtime import INFINITY
from .inputs import Column, check_columns

LOG_UNIT = 2.0**60  # how many parts make 1


def check_weights(values: Any, first: int, allow_zero: bool = True) -> Column:
    """The weights of the rows from `first` on: none negative, and all in the range of floats."""
    (weights,) = check_columns(values, "sample_weight", first, 1)
    if not 0 < to_float(min(weights.values)) <= to_float(max(weights.values)) < INFINITY:
        for i, w in enumerate(weights.values, first):
            if not (0 < to_float(w) < INFINITY or (allow_zero and w == 0)):
                raise DataError(
                    f"sample_weight[{i}] (row {i + 1}) is {brief(w)}. Give a positive number"
                    f" within the range of a float{', or 0' if allow_zero else ''}."
                )
    return weights


def without_zeros(columns: list[Column]) -> list[Column]:
    """The columns without the rows whose weight, in the last column, is zero."""
    weights = columns[-1].values
    return columns if all(weights) else [_where(weights, column) for column in columns]


def _where(weights: Any, column: Column) -> Column:
    kept = Column([x for x, w in zip(column.values, weights) if w])
    kept.digits = [digits for digits, w in zip(column.digits, weights) if w]
    return kept


def log_total(weights: Column) -> int:
    """Σ log w in LOG_UNITs. Each is rounded alone, so the total is the same in any order."""
    return sum([int(log * LOG_UNIT) for log in map(math.log, weights.values)])

"""Reads X, y and the weights one small checked block of rows at a time."""

from ..aliases import Any, Data, Iterator, Optional
from ..arithmetic.blocks import sums_of, tally_of
from ..arithmetic.exact import as_number
from ..errors import DataError, empty
from .inputs import check_columns, row_blocks
from .moments import Moments
from .settings import Settings


def blocks_in_step(X: Any, others: list[tuple[str, Any]], weights: Any) -> Iterator[Any]:
    """For each block: the rows of X, the values of each (name, other), and any list of weights."""
    if weights is not None and as_number(weights) is None:
        others = others + [("sample_weight", weights)]
    try:
        is_even = all(len(other) == len(X) for _, other in others)
    except TypeError:
        is_even = False
    if is_even:
        return zip(row_blocks(X), *[row_blocks(other, name) for name, other in others])
    from .streams import in_step

    return in_step(X, others)


def read_moments(
    X: Data, y: Data, weights: Any, settings: Settings, width: Optional[int]
) -> Optional[Moments]:
    """The moments of the samples, or None if there are none. `width` is that of X, if known."""
    total, first = None, 0
    for rows, targets, *listed in blocks_in_step(X, [("y", y)], weights):
        block = check_columns(rows, "X", first, width, X)
        width, block_weights, logs = len(block), None, 0
        degrees = settings.degrees(width)
        block += check_columns(targets, "y", first, 1, y)
        if weights is not None:
            from .weights import check_weights, log_total, without_zeros

            block_weights = check_weights(listed[0] if listed else [weights] * len(rows), first)
            *block, block_weights = without_zeros(block + [block_weights])
            logs = log_total(block_weights)
        first += len(rows)
        if count := len(block[0].values):
            sums = sums_of(block, degrees + [1], block_weights)
            moments = Moments(degrees, count, sums, list(map(tally_of, block)), logs)
            total = moments if total is None else total.plus(moments)
            total.sums.check_size(max(degrees))
    return total


def no_samples(weights: Any) -> DataError:
    return empty("X" if weights is None else "X, without its rows of weight zero,")

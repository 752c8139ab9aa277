"""Reads X, y and the weights, one small checked block of rows at a time."""

from ..aliases import Data, Given, Iterator, Number, Optional, Sequence, Weights
from ..arithmetic.exact import to_float
from ..checked.columns import Column, check_columns
from ..checked.containers import blocks_in_step, from_array
from ..checked.inputs import check_vector
from ..checked.labels import Labels, is_plain, labels_in, new_rows, paired
from ..checked.scalars import as_number
from ..errors import DataError, brief, empty
from ..estimator.fit import MAX_TERMS, Fit, Settings
from ..estimator.sums import Sums
from ..runtime import INFINITY
from .summing import sums_of


class Block:
    """Some checked samples, from row `first` on. `weights` is None if there are none."""

    def __init__(
        self, first: int, features: list[Column], targets: list[Column], weights: Optional[Column]
    ) -> None:
        self.first, self.features, self.targets, self.weights = first, features, targets, weights

    def sums(self, degrees: list[int]) -> Optional[Sums]:
        """Its sums, or None if every row has the weight zero, and so counts as absent."""
        columns, weights = self.features + self.targets, self.weights
        if weights and not all(weights.values):
            if not any(weights.values):
                return None
            *columns, weights = [where(weights.values, column) for column in columns + [weights]]
        return sums_of(columns, degrees, weights)


def read_samples(
    settings: Settings, earlier: Optional[Fit], X: Data, y: Data, weights: Weights, names: Given
) -> Optional[Fit]:
    """The Fit of these samples alone, if there are any. They must suit any earlier one."""
    X, y, weights, labels = open_samples(earlier, X, y, weights, names)
    total = None
    for block in blocks_of(X, y, weights, earlier):
        if sums := block.sums(settings.degrees(len(block.features))):
            total = total.plus(sums) if total else sums
            total.check_size()
    if total is None:
        return None
    if labels and labels.names is not None and len(labels.names) != len(total.degrees):
        raise DataError(f"There are {len(labels.names)} feature_names. Give {len(total.degrees)}.")
    return Fit(settings, total, labels)


def open_samples(
    earlier: Optional[Fit], X: Given, y: Given, weights: Given, names: Given = None
) -> tuple[Data, Data, Weights, Optional[Labels]]:
    """X, y and the weights, made readable, and their labels. Plain lists have none."""
    if y is None:
        raise DataError("The model requires y to be passed, but the target y is None.")
    if is_plain(X) and is_plain(y) and weights is None and names is None:
        return X, y, None, None
    if earlier and names is None:
        X, _ = new_rows(X, len(earlier.sums.degrees), earlier.labels)
    X, y, weights = paired([("X", X), ("y", y), ("sample_weight", weights)])
    for rows in filter(from_array, (X, y)):
        _check_width(rows.name, rows.width)  # before a wide sparse matrix is filled in
    labels = labels_in(X, y, names)
    return X, y, weights, labels.after(earlier.labels) if earlier else labels


def _check_width(name: str, width: int) -> None:
    if width > MAX_TERMS:
        raise DataError(
            f"{name} has {width} columns, and the limit is {MAX_TERMS}. Use fewer, and check that"
            f" each row of {name} is one sample."
        )


def blocks_of(X: Data, y: Optional[Data], weights: Weights, like: Optional[Fit]) -> Iterator[Block]:
    """The samples, with as many features and targets as `like` has, or else as the first row."""
    n, k = (len(like.sums.degrees), len(like.sums.targets())) if like else (None, None)
    others = [] if y is None else [("y", y)]
    is_listed = weights is not None and as_number(weights) is None
    if is_listed:
        others.append(("sample_weight", weights))  # type: ignore[arg-type]
    first = 0
    for rows, *rest in blocks_in_step(X, others):
        features = check_columns(rows, "X", first, n, X)
        targets = [] if y is None else check_columns(rest[0], "y", first, k, y)
        n, k, checked = len(features), len(targets), None
        _check_width("y", k)
        if weights is not None:
            checked = check_weights(rest[-1] if is_listed else [weights] * len(rows), first)
        yield Block(first, features, targets, checked)
        first += len(rows)


def check_weights(values: Sequence[Given], first: int) -> Column:
    """The weights of the rows from `first` on: none negative, and all in the range of floats."""
    (weights,) = check_columns(values, "sample_weight", first, 1)
    if not 0 < to_float(min(weights.values)) <= to_float(max(weights.values)) < INFINITY:
        for i, w in enumerate(weights.values, first):
            if not (0 < to_float(w) < INFINITY or w == 0):
                raise DataError(
                    f"sample_weight[{i}] (row {i + 1}) is {brief(w)}. Give a positive number"
                    " within the range of a float, or 0."
                )
    return weights


def weights_for(weights: Given, m: int) -> Sequence[Number]:
    """The weights of m rows that are held whole. Some must be above zero."""
    listed = (
        check_vector(weights, "sample_weight", m) if as_number(weights) is None else [weights] * m
    )
    checked = check_weights(listed, 0).values
    if not any(checked):
        raise no_samples(weights)
    return checked


def no_samples(weights: Weights) -> DataError:
    return empty("X" if weights is None else "X, without its rows of weight zero,")


def where(weights: Sequence[Given], column: Column) -> Column:
    """The column without the rows whose weight is zero."""
    kept = Column([x for x, w in zip(column.values, weights) if w])
    kept.digits = [digits for digits, w in zip(column.digits, weights) if w]
    return kept

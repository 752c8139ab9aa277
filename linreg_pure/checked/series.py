"""Series, such as pandas has: rows or columns that label their entries."""

from ..aliases import Callable, Given, Iterable, Iterator, Optional
from ..errors import DataError, brief


def labels_of(values: Given) -> Given:
    """The labels of a series or of a frame's rows, or None. A list's `index` is something else."""
    return values.index if hasattr(type(values), "iloc") else None


def rows_alike(
    rows: Iterable[Given], check: Optional[Callable[[Given], None]] = None
) -> Iterator[Given]:
    """The rows. Any that label their entries must do so alike, and pass the `check`."""
    expected = None
    for i, row in enumerate(rows):
        if type(row) is not list and (labels := labels_of(row)) is not None:
            if expected is None:
                expected = list(labels)
                if check:
                    check(expected)
            elif list(labels) != expected:
                raise DataError(
                    f"Row {i + 1} has the labels {brief(list(labels))}, and an earlier one has"
                    f" {brief(expected)}. Give the same columns in the same order."
                )
        yield row

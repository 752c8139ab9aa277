"""Labels, such as pandas puts on rows. Values whose labels disagree are never paired.

They are refused and not matched, because only the caller knows whether the labels or the order
is right: an index that was reset on one side still matches, with the wrong rows.
"""

from ..aliases import Any, Callable, Iterable, Iterator, Optional
from ..errors import DataError, brief


def labels_of(values: Any) -> Any:
    """The labels of a series or of a frame's rows, or None. A list's `index` is something else."""
    return values.index if hasattr(values, "iloc") else None


def check_same_labels(arrays: list[Any]) -> None:
    """Refuse `ArrayRows` that label their rows differently."""
    labelled = [rows for rows in arrays if rows.index is not None]
    for one, other in zip(labelled, labelled[1:]):
        if len(one) != len(other):
            continue  # reading them gives a better message
        if hasattr(one.index, "equals") and one.index.equals(other.index):
            continue
        for i, (label, theirs) in enumerate(zip(one.index, other.index)):
            if label not in {theirs}:  # unlike !=, this has an answer for a missing label
                raise DataError(
                    f"Row {i + 1} has the label {brief(label)} in {one.name} and {brief(theirs)}"
                    f" in {other.name}. Give {other.name}.loc[{one.name}.index] to pair the rows"
                    f" by label, or {other.name}.to_numpy() to pair them by position."
                )


def rows_alike(rows: Iterable[Any], check: Optional[Callable[[Any], Any]] = None) -> Iterator[Any]:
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

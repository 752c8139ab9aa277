"""Reads X and y together where they are not simply two sequences of one length."""

from ..aliases import Any, Iterator
from ..checked.containers import as_row, batches, iterate, mismatch, snapshot
from ..checked.values import brief
from ..errors import DataError

_END = object()


def in_step(X: Any, y: Any) -> Iterator[Any]:
    """(rows, targets), a block at a time."""
    rows, targets = iterate(X, "X"), iterate(y, "y")
    try:
        m, count = len(X), len(y)
    except TypeError:
        return (zip(*batch) for batch in batches(_samples(rows, targets)))
    raise mismatch(m, len(as_row(next(rows, ()))), count)


def _samples(rows: Iterator[Any], targets: Iterator[Any]) -> Iterator[Any]:
    """Each row, and at once its target: two live sensors must be read together."""
    count = 0
    for row in rows:
        row, target = snapshot(row), next(targets, _END)
        if target is _END:
            raise DataError(f"y ends after {count} values, and X goes on. Give one for each row.")
        yield row, snapshot(target)
        count += 1
    if (target := next(targets, _END)) is not _END:
        raise DataError(
            f"X ends after {count} rows, and y goes on with {brief(target)}."
            " Give one value of y for each row."
        )

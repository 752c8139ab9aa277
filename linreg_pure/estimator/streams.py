"""Reads X, y and the weights together where they are not simply sequences of one length."""

from ..aliases import Any, Iterator
from ..checked.containers import as_row, batches, iterate, mismatch, snapshot
from ..errors import DataError, brief

_END = object()


def _next(items: Iterator[Any]) -> Any:
    """The next item, or _END. Older MicroPythons give `next` no default."""
    for item in items:
        return item
    return _END


def in_step(X: Any, others: list[tuple[str, Any]]) -> Iterator[Any]:
    """A block of the rows of X, and of the values of each (name, other), at a time."""
    rows = iterate(X, "X")
    streams = [(name, iterate(other, name)) for name, other in others]
    for name, other in others:
        try:
            m, count = len(X), len(other)
        except TypeError:
            continue
        if m != count:
            raise mismatch(m, len(as_row(_next(rows))), count, name)
    return (zip(*batch) for batch in batches(_samples(rows, streams)))


def _samples(rows: Iterator[Any], streams: list[tuple[str, Iterator[Any]]]) -> Iterator[Any]:
    """Each row, and at once what goes with it: two live sensors must be read together."""
    count = 0
    for row in rows:
        sample = [snapshot(row)]
        for name, stream in streams:
            if (value := _next(stream)) is _END:
                raise DataError(
                    f"{name} ends after {count} values, and X goes on. Give one for each row."
                )
            sample.append(snapshot(value))
        yield sample
        count += 1
    for name, stream in streams:
        if (value := _next(stream)) is not _END:
            raise DataError(
                f"X ends after {count} rows, and {name} goes on with {brief(value)}."
                f" Give one value of {name} for each row."
            )

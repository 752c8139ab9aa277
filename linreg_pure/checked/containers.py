"""The rows of any container, a block at a time. `arrays/reading.py` opens arrays and frames.

A frame makes an attribute of each column's name, so ask a container's type what it has.
"""

from ..aliases import Given, Iterator, Optional, Sequence
from ..errors import DataError, brief
from ..runtime import BLOCK, load
from .series import rows_alike

_END = object()


def is_array(values: Given) -> bool:
    """Whether it is an array, a frame or a sparse matrix, of any library. A board has none."""
    return hasattr(values, "__array__") or hasattr(type(values), "tocsr")


def from_array(values: Given) -> bool:
    """Whether these are `ArrayRows`. Asking must not load that class."""
    return hasattr(type(values), "blocks") and hasattr(type(values), "digits")


def readable(values: Given, name: str) -> Given:
    """`ArrayRows` for an array, a frame, a sparse matrix or a list of series. Others stay."""
    if isinstance(values, (list, tuple)):
        if not (values and hasattr(type(values[0]), "iloc") and values[0].ndim == 1):
            return values
    elif not is_array(values) and hasattr(type(values), "columns"):
        raise DataError(f"{name} is a {type(values).__name__}. Collect its rows in a frame first.")
    elif not is_array(values) or getattr(values, "shape", None) == ():
        return values
    return load("arrays.reading").ArrayRows(values, name)


def precision_of(holder: Given) -> Optional[int]:
    """The binary digits of the floats in an array or a NumPy scalar, unless they are Python's."""
    if is_array(holder):
        return load("arrays.reading").precision_of(holder)  # type: ignore[no-any-return]
    return 24 if getattr(holder, "typecode", None) == "f" else None


def iterate(values: Given, name: str) -> Iterator[Given]:
    """The items of an ordered collection, or the rows of an array or a frame."""
    values = readable(values, name)
    if not isinstance(values, (str, bytes, dict, set, frozenset)):
        try:
            return iter(values)  # type: ignore[no-any-return]
        except TypeError:
            pass
    raise DataError(f"{name} is {brief(values)}. Give a list of numbers, or a list of rows.")


def as_row(item: Given) -> Sequence[Given]:
    """A copy of a row. Anything else stands for a row that holds it alone."""
    if isinstance(item, (list, tuple)):
        return tuple(item)
    if isinstance(item, (int, float)):
        return (item,)
    if is_array(item):
        return list(load("arrays.reading").row_of(item))
    try:
        return list(iterate(item, ""))
    except DataError:
        return (item,)


def _snapshot(row: Given) -> Given:
    """A copy, in case the source reuses its buffer. An array stays one, to show its type."""
    if isinstance(row, (list, tuple, int, float)):
        return as_row(row)
    if is_array(row):
        return load("arrays.reading").as_numpy(row).copy()
    return row[:] if hasattr(row, "typecode") else as_row(row)


def row_blocks(X: Given, name: str) -> Iterator[Sequence[Given]]:
    """The rows, BLOCK at a time and not yet checked."""
    X = readable(X, name)
    if isinstance(X, (list, tuple)) or hasattr(X, "typecode"):  # the standard library's array
        for start in range(0, len(X), BLOCK):
            block = X[start : start + BLOCK]
            yield block if type(block) is list else list(block)
    elif from_array(X):
        yield from X.blocks()
    else:
        yield from _batches(map(_snapshot, rows_alike(iterate(X, name))))


def _batches(items: Iterator[Given]) -> Iterator[list[Given]]:
    batch = []
    for item in items:
        batch.append(item)
        if len(batch) == BLOCK:
            yield batch
            batch = []
    if batch:
        yield batch


def blocks_in_step(X: Given, others: list[tuple[str, Given]]) -> Iterator[Given]:
    """A block of the rows of X, and of the values of each (name, other), at a time."""
    are_sized = True
    for name, other in others:
        try:
            m, count = len(X), len(other)
        except TypeError:
            are_sized = False
            continue
        if m != count:
            iterate(other, name)  # text has a length too, and a better message
            raise mismatch(m, len(as_row(_next(iterate(X, "X")))), count, name)
    if are_sized:
        return zip(row_blocks(X, "X"), *[row_blocks(other, name) for name, other in others])
    rows = rows_alike(iterate(X, "X"))
    streams = [(name, iterate(other, name)) for name, other in others]
    return (zip(*batch) for batch in _batches(_together(rows, streams)))


def _together(
    rows: Iterator[Given], streams: list[tuple[str, Iterator[Given]]]
) -> Iterator[list[Given]]:
    """Each row, and at once what goes with it: two live sensors must be read together."""
    count = 0
    for row in rows:
        sample = [_snapshot(row)]
        for name, stream in streams:
            if (value := _next(stream)) is _END:
                raise DataError(
                    f"{name} ends after {count} values, and X goes on. Give one for each row."
                )
            sample.append(_snapshot(value))
        yield sample
        count += 1
    for name, stream in streams:
        if (value := _next(stream)) is not _END:
            raise DataError(
                f"X ends after {count} rows, and {name} goes on with {brief(value)}."
                f" Give one value of {name} for each row."
            )


def _next(items: Iterator[Given]) -> Given:
    """The next item, or _END. Older MicroPythons give `next` no default."""
    for item in items:
        return item
    return _END


def mismatch(m: int, n: int, count: int, name: str = "y") -> DataError:
    cure = "Transpose X" if n == count else f"Give one value of {name} for each row"
    return DataError(
        f"X has shape ({m}, {n}) and {name} has shape ({count},): {m} row(s) for {count} value(s)."
        f" {cure}: each row of X is one sample."
    )

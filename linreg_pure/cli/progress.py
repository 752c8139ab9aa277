"""A count of the rows on the terminal, once reading has taken a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic


@contextmanager
def progress(wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A function to call with each number of rows read. The count is wiped at the end."""
    due, count, drawn = monotonic() + 0.3, 0, False

    def advance(rows: int) -> None:
        nonlocal due, count, drawn
        count += rows
        if wanted and sys.stderr.isatty() and monotonic() > due:
            due, drawn = monotonic() + 0.1, True
            print(f"\r{count:,} rows", end="", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if drawn:
            print("\r" + " " * 24 + "\r", end="", file=sys.stderr, flush=True)

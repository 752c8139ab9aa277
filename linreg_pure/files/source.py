"""The lines of a file, and the flags that say how to read them."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import IO, Any, NamedTuple, Optional, TextIO, Union

from ..errors import DataError, brief

Source = Union[str, "os.PathLike[str]", IO[str], IO[bytes]]  # a path, "-" or an open file

MAX_LINE = 100_000
MAX_NAMED = 100  # lines in a message
_PACKED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".xlsx", ".xls", ".ods", ".parquet")


class Flags(NamedTuple):
    """What the user has said about a file. None leaves the matter to the rules."""

    delimiter: Optional[str]
    decimal: Optional[str]
    header: Optional[bool]
    skip: int
    skip_lines: Sequence[Union[int, str]]
    data_lines: Sequence[Union[int, str]]
    missing: Sequence[str]
    date_format: Optional[str]
    date_start: Optional[str]
    quotes: bool


@contextmanager
def open_text(source: Source, encoding: str) -> Iterator[TextIO]:
    """A file, or standard input for "-", as text that can be read more than once."""
    if source == "-" and sys.stdin is None:
        raise DataError("Standard input is closed. Give a file's name in place of -.")
    with ExitStack() as stack:
        file: Any = sys.stdin.buffer if source == "-" else source
        if is_path := isinstance(file, (str, bytes, os.PathLike)):
            file = stack.enter_context(open(file, "rb"))
        elif not hasattr(file, "read"):
            raise DataError(f"{brief(source)} is no file. Give a path, or a file that is open.")
        try:
            if isinstance(file.read(0), str):
                text: Any = stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
                shutil.copyfileobj(file, text)
            else:
                if not (is_path and file.seekable()):
                    stream, file = file, stack.enter_context(tempfile.TemporaryFile())
                    shutil.copyfileobj(stream, file)
                text = stack.enter_context(_decoded(file, encoding))
            yield text
        except UnicodeError:
            if str(source).lower().endswith(_PACKED):
                raise DataError(
                    f"{source} is compressed, or a workbook. Unpack it, or save it as CSV."
                ) from None
            raise DataError(
                f"The file is not {encoding} text. Name its encoding with --encoding"
                " (such as cp1252 or utf-16), or save it as CSV in UTF-8."
            ) from None


def _decoded(file: Any, encoding: str) -> TextIO:
    try:
        return io.TextIOWrapper(file, encoding=encoding)
    except LookupError:
        raise DataError(f"There is no encoding {encoding!r}. Check --encoding.") from None


def lines_of(file: TextIO, skipped: Sequence[range]) -> Iterator[str]:
    """The lines from the top, with the `skipped` ones blank. An over-long one is never held."""

    def chunks() -> Iterator[list[str]]:
        file.seek(0)
        first = 1
        while text := file.read(MAX_LINE // 2) + file.readline(MAX_LINE + 1):
            if first == 1 and "\0" in text[:1000]:
                raise UnicodeError  # UTF-16, or no text at all
            lines = io.StringIO(text.removeprefix("\ufeff")).readlines()
            end = first + len(lines)
            if lines and len(lines[-1]) > MAX_LINE + 1:
                raise DataError(
                    f"Line {end - 1} is over {MAX_LINE:,} characters. Put one row on a line."
                )
            for span in skipped:
                for line in range(max(span.start, first), min(span.stop, end)):
                    lines[line - first] = "\n"
            yield lines
            first = end

    return chain.from_iterable(chunks())


def line_spans(choices: Iterable[Union[int, str]]) -> list[range]:
    """The lines that a flag names. "40-" runs to the end of the file.

    >>> line_spans([5, "9-12"])
    [range(5, 6), range(9, 13)]
    """
    spans = []
    for choice in choices:
        match = re.fullmatch(r"([1-9]\d{0,17})(-(\d{0,18}))?", str(choice))
        if match:
            last = match[3] or (sys.maxsize if match[2] else match[1])
            spans.append(range(int(match[1]), int(last) + 1))
        if not match or not spans[-1]:
            raise DataError(f"{brief(choice)} names no lines. Give them as 7, 7-9, or 7- onwards.")
    return spans


class Lines:
    """A count of some lines, and the first few of them, for a note."""

    def __init__(self, lines: Iterable[int] = ()) -> None:
        self.count, self.first = 0, list[int]()
        self.add(lines)

    def add(self, lines: Iterable[int]) -> None:
        lines = list(lines)
        self.count, self.first = self.count + len(lines), sorted(self.first + lines)[:5]

    def __str__(self) -> str:
        more = f" and {self.count - 5} more" * (self.count > 5)
        return f"line{'s' * (self.count > 1)} {', '.join(map(str, self.first))}{more}"


def fault(line: int, problem: str, column: Optional[str] = None) -> DataError:
    """The error for one row, which the user may correct or pass over."""
    place = f"Line {line}" + (f", column {column!r}" if column else "")
    return DataError(f"{place}: {problem} To pass over the row, give --skip-lines {line}")


def data_or_not(lines: list[int], doubt: str) -> DataError:
    """The question about some lines that no rule can decide."""
    named = " ".join(map(str, lines[:MAX_NAMED]))
    every = named if len(lines) <= MAX_NAMED else f"{lines[0]}-{lines[-1]}"
    return DataError(
        f"Line {lines[0]} may {doubt}, or may be data. Leave such rows out with"
        f" --skip-lines {named} or keep them with --data-lines {every}"
    )

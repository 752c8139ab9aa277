"""A text file as blocks of cells, without its titles, comments and footer."""

import csv
import io
import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any, Optional, TextIO, Union

from ..errors import DataError
from .cells import is_word, key, readings
from .layout import Layout, filled, find_delimiter, reader_of

Path = Union[str, "os.PathLike[str]"]
Block = tuple[Sequence[int], list[Sequence[str]]]  # some rows' lines, and their columns

MAX_LINE = 100_000
SAMPLE_LINES = 200
BLOCK_ROWS = 512
TOTAL = re.compile(r"(grand )?totals?|sum|mean|average|avg")
STATISTIC = re.compile(
    r"median|mode|range|(min|max)(imum)?|count|n|sd|sem?|cv|variance"
    r"|(std?|standard)[. ]*(dev\w*|err\w*)?"
)


@contextmanager
def open_text(path: Path, encoding: str) -> Iterator[TextIO]:
    """A file, or standard input for "-", as text that can be read more than once."""
    with ExitStack() as stack:
        source: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if path == "-" or not source.seekable():
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(source, copy)
            source = copy
        try:
            text = io.TextIOWrapper(source, encoding=encoding)
        except LookupError:
            raise DataError(f"There is no encoding {encoding!r}. Check --encoding.") from None
        try:
            yield stack.enter_context(text)
        except UnicodeError:
            raise DataError(
                f"The file is not {encoding} text. Name its encoding with --encoding"
                " (such as cp1252 or utf-16), or save it as CSV in UTF-8."
            ) from None


def _chunks(file: TextIO) -> Iterator[Iterable[str]]:
    """The lines from the top, many at a time, without ever holding an over-long one."""
    file.seek(0)
    count = 0
    while text := file.read(MAX_LINE // 2) + file.readline(MAX_LINE + 1):
        last = text.rfind("\n", 0, -1)
        if len(text) - last > MAX_LINE + 2:
            line = count + text.count("\n", 0, last + 1) + 1
            raise DataError(f"Line {line} is over {MAX_LINE:,} characters. Put one row on a line.")
        yield io.StringIO(text if count else text.removeprefix("\ufeff"))
        count += text.count("\n")


class Lines:
    """A count of some lines, and the first few of them."""

    def __init__(self, lines: Iterable[int] = ()) -> None:
        self.count, self._first = 0, list[int]()
        self.add(lines)

    def add(self, lines: Iterable[int]) -> None:
        lines = list(lines)
        self.count, self._first = self.count + len(lines), sorted(self._first + lines)[:5]

    def __str__(self) -> str:
        more = f" and {self.count - 5} more" * (self.count > 5)
        return f"line{'s' * (self.count > 1)} {', '.join(map(str, self._first))}{more}"


class Sheet:
    """A table in a file that can be read from the top again. The keywords are the flags."""

    def __init__(
        self,
        file: TextIO,
        wanted: Sequence[str],
        *,
        delimiter: Optional[str],
        decimal: Optional[str],
        header: Optional[bool],
        skip: int,
    ) -> None:
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise DataError(f"--delimiter is {delimiter!r}. Give one character, such as ';'.")
        if decimal not in (None, ".", ","):
            raise DataError(f"--decimal is {decimal!r}. Give '.' or ','.")
        self.file, self.decimal = file, decimal
        lines = self._sample(skip)
        named = len(wanted) == 1 and key(wanted[0]) in map(key, lines[:1])
        if (named or decimal == ",") and not any(map(is_word, lines[1:])):
            delimiter = delimiter or "\t"  # one column, so a comma in it is a decimal mark
        self.layout = Layout(lines, delimiter or find_delimiter(lines), header, wanted)
        self.width, self.has_header = self.layout.width, self.layout.headings is not None
        self.headings = self.layout.headings or [""] * self.width
        self.names: list[str] = []
        for j, name in enumerate(self.headings, 1):
            self.names.append(f"{name}_{j}" if name in self.names else name or f"column{j}")
        self._header_guessed = header is None
        self._footer, self._comments, self._joined = Lines(), Lines(), Lines()

    def _sample(self, skip: int) -> list[str]:
        """The first lines, with those to skip left blank."""
        lines, room, size = list[str](), SAMPLE_LINES, 0
        for line in chain.from_iterable(_chunks(self.file)):
            if "\0" in line:
                raise DataError("The file is not plain text. Save it as CSV, or give --encoding.")
            lines.append(line := line if len(lines) >= skip else "\n")
            room -= bool(line.strip(" \t\n,;")) and not line.startswith("#")
            size += len(line)
            if not room or size > (2 if room < SAMPLE_LINES - 8 else 10) * MAX_LINE:
                break
        return lines

    def notes(self) -> list[str]:
        """What the last reading passed over, or might have mistaken."""
        notes = [
            text.format(lines)
            for lines, text in (
                (Lines(self.layout.titles), "Left out {}, above the table."),
                (self._comments, "Left out the comments on {}."),
                (self._footer, "Left out {}, below the table."),
                (self._joined, "A cell in quotes runs on past the end of {}."),
            )
            if lines.count
        ]
        if self._header_guessed and not self.has_header:
            notes.append(
                f"There is no header: line {self.layout.first_line} is data. See --header."
            )
        return notes

    def blocks(self, keep_empty: bool = False) -> Iterator[Block]:
        """The data. Every row has `width` cells. `keep_empty` keeps rows like ",,"."""
        lines = islice(chain.from_iterable(_chunks(self.file)), self.layout.first_line - 1, None)
        reader, found = reader_of(lines, self.layout.delimiter, strict=True), False
        self._footer, self._comments, self._joined = Lines(), Lines(), Lines()
        numbers, rows = self._read(reader)
        while rows:
            more_numbers, more = self._read(reader)
            if len(more) < BLOCK_ROWS:
                numbers, rows, more = [*numbers, *more_numbers], rows + more, []
                end = self._footer_start(rows)
                self._footer.add(n for n, cells in zip(numbers[end:], rows[end:]) if filled(cells))
                numbers, rows = numbers[:end], rows[:end]
            block = self._tidy(numbers, rows, keep_empty)
            if block[0]:
                found = True
                yield block
            numbers, rows = more_numbers, more
        if not found:
            raise DataError("The file has no rows of data. Add some, or check --no-header.")

    def _read(self, reader: Any) -> tuple[Sequence[int], list[list[str]]]:
        start, rows = self.layout.first_line + reader.line_num, list[list[str]]()
        problem = None
        try:
            rows.extend(islice(reader, BLOCK_ROWS))
        except csv.Error as error:
            problem = error
        if not problem and self.layout.first_line + reader.line_num == start + len(rows):
            return range(start, start + len(rows)), rows
        starts = [start]  # some quoted cell spans lines
        for cells in rows:
            starts.append(starts[-1] + 1 + "".join(cells).count("\n"))
        if problem:
            raise DataError(f"Line {starts[-1]} is not valid CSV ({problem}). Check its quotes.")
        self._joined.add(line for line, after in zip(starts, starts[1:]) if after > line + 1)
        return starts[:-1], rows

    def _footer_start(self, rows: list[list[str]]) -> int:
        """Where the notes and totals below the table begin."""
        labels = [key(next(filter(str.strip, cells), "")).rstrip(":") for cells in rows]
        counts, end = Counter(labels), len(rows)
        for i in reversed(range(len(rows))):
            cells, label = rows[i], labels[i]
            if not filled(cells) or self.layout.is_comment(cells) or self._is_prose(cells, label):
                end = i if end == i + 1 else end
            elif counts[label] == 1 and (TOTAL.fullmatch(label) or self._adds_up(rows, i, label)):
                end = i
            elif filled(cells) > 1 and not STATISTIC.fullmatch(label):
                break  # a bare label, or one like "Max", is a footer only under a total
        return end

    def _is_prose(self, cells: list[str], label: str) -> bool:
        if self.width == 1 or not self.layout.numeric or not is_word(label):
            return False
        alone = filled(cells) == 1 and (
            0 in self.layout.numeric or len(cells) == 1 or ": " in label
        )
        return alone or (len(cells) != self.width and not any(map(readings, cells)))

    def _adds_up(self, rows: list[list[str]], i: int, label: str) -> bool:
        """Whether the numbers bear out a doubtful label: "Total sales", "All", or none."""
        named = label.startswith("total ")
        blank = 0 not in self.layout.numeric and not rows[i][0].strip()
        if not named and (i < 3 or not (label == "all" or blank)):
            return False
        checks = []
        for j in self.layout.numeric:
            *above, last = (readings(cells[j]) if j < len(cells) else {} for cells in rows[: i + 1])
            for mark, total in list(last.items())[:1]:
                values = [options.get(mark, 0) for options in above]
                largest = all(abs(value) <= abs(total) for value in values)
                checks.append(largest if named else abs(sum(values) - total) * 10**6 <= abs(total))
        return bool(checks) and all(checks)

    def _tidy(self, numbers: Sequence[int], rows: list[list[str]], keep_empty: bool) -> Block:
        columns: list[Sequence[str]] = list(zip(*rows))
        if (
            set(map(len, rows)) == {len(columns)}
            and len(columns) >= self.width
            and all(map(str.strip, columns[0]))
            and "#" not in (firsts := "".join(columns[0]))
            and "%" not in firsts
            and not any(map(any, columns[self.width :]))
        ):
            return numbers, columns
        kept, needed = {}, self.width if " " in self.layout.delimiter else self.layout.needed
        for line, cells in zip(numbers, rows):
            if not filled(cells):
                if keep_empty and (len(cells) >= self.width or self.width == 1):
                    kept[line] = [""] * self.width
            elif self.layout.is_comment(cells):
                self._comments.add([line])
            elif filled(cells) <= self.width and len(cells) >= needed:
                kept[line] = cells + [""] * (self.width - len(cells))
            else:
                raise DataError(
                    f"Line {line} has {filled(cells)} cell(s), and the table has {self.width}"
                    " columns. Mend the line, or check --delimiter and --skip."
                )
        return list(kept), list(zip(*kept.values()))

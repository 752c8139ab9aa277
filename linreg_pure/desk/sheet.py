"""A text file as rows of cells: its separator, its header, and where its data starts and ends."""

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

Path = Union[str, "os.PathLike[str]"]
Row = tuple[int, list[str]]  # the line that it starts on, and its cells
Block = tuple[Sequence[int], list[Sequence[str]]]  # some rows' lines, and their columns

MAX_LINE = 100_000
MAX_COLUMNS = 2000
SAMPLE_LINES = 200
BLOCK_ROWS = 512
# Two spaces stand for aligned columns whose cells may hold single spaces.
DELIMITERS = ("\t", ";", "|", ",", " ", "  ")
SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]", re.IGNORECASE)
TOTALS = {"total", "totals", "grand total", "sum", "mean", "average"}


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


def _reader(lines: Iterable[str], delimiter: str, strict: bool) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif delimiter == "  ":
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _split(lines: list[str], delimiter: str) -> list[Row]:
    """The rows of a sample that are not empty."""
    reader, rows, line = _reader(lines, delimiter, strict=False), [], 1
    try:
        for cells in reader:
            if _filled(cells):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        pass  # if this is the right separator, reading the data will say what is wrong
    return rows


def _filled(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def _typical(rows: list[Row]) -> list[list[str]]:
    """The rows of the width that holds the most numbers, leaving comments aside."""
    plain = [cells for _, cells in rows if not cells[0].startswith("#")] or [c for _, c in rows]
    votes: Counter[int] = Counter()
    for cells in reversed(plain):
        votes[len(cells)] += 1 + 4 * any(map(readings, cells))
    return [cells for cells in plain if len(cells) == votes.most_common(1)[0][0]]


def _all_numbers(lines: list[str]) -> bool:
    return not any(map(is_word, lines))


def _is_units(cells: list[str]) -> bool:
    """Whether a row reads like "(m), [kg]"."""
    return all(cell[0] in "([" and not readings(cell) for cell in cells if cell)


def _find_delimiter(lines: list[str]) -> str:
    """The separator that leaves the most digits in cells that are numbers."""

    def score(delimiter: str) -> tuple[int, int]:
        rows = _typical(_split(lines, delimiter))
        if not rows or len(rows[0]) < 2:
            return 0, 0
        numbers = "".join(cell for cells in rows for cell in cells if readings(cell))
        return sum(map(str.isdigit, numbers)), len(rows)

    best = max(DELIMITERS, key=score)
    return best if score(best)[0] or best.strip(" ") else DELIMITERS[0]


class Sheet:
    """The layout of a file, judged from its first lines. A row with all `wanted` is the header."""

    def __init__(
        self,
        file: TextIO,
        delimiter: Optional[str] = None,
        header: Optional[bool] = None,
        wanted: Sequence[str] = (),
    ) -> None:
        self.file, self.footer = file, list[int]()
        lines = self._sample()
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise DataError(f"--delimiter is {delimiter!r}. Give one character, such as ';'.")
        if len(wanted) == 1 and key(wanted[0]) in map(key, lines[:1]) and _all_numbers(lines[1:]):
            delimiter = delimiter or "\t"  # one column, so a comma in it is a decimal mark
        self.delimiter = delimiter or _find_delimiter(lines)
        rows = _split(lines, self.delimiter)
        typical = _typical(rows)
        if not typical:
            raise DataError("The file has no rows. Give one with a row for each sample.")
        self.width = max(map(_filled, typical))
        if self.width > MAX_COLUMNS:
            raise DataError(f"The file has over {MAX_COLUMNS} columns. Put each sample in a row.")
        self.numeric = [
            j
            for j, column in enumerate(islice(zip(*typical), self.width))
            if sum(bool(readings(cell)) for cell in column) >= max(1, sum(map(is_word, column[1:])))
        ]
        top, names = self._find_header(rows, header, {key(w) for w in wanted if not w.isdigit()})
        self.has_header = names is not None
        self.headings = [" ".join(name.split()) for name in names or [""] * self.width]
        self.width = len(self.headings)
        self.names: list[str] = []
        for j, name in enumerate(self.headings, 1):
            self.names.append(f"{name}_{j}" if name in self.names else name or f"column{j}")
        self.titles = [line for line, cells in rows[:top] if not cells[0].startswith("#")]
        data = rows[top + self.has_header :]
        if data and _is_units(data[0][1]):
            self.titles.append(data.pop(0)[0])
        if not data:
            raise DataError("The file has no rows of data. Add some, or check --no-header.")
        self.first_line = data[0][0]

    def _sample(self) -> list[str]:
        lines, room, size = [], SAMPLE_LINES, 0
        for line in chain.from_iterable(_chunks(self.file)):
            if "\0" in line:
                raise DataError("The file is not plain text. Save it as CSV, or give --encoding.")
            lines.append(line)
            room -= bool(line.strip(" \t\n,;")) and not line.startswith("#")
            size += len(line)
            if not room or size > (2 if room < SAMPLE_LINES - 8 else 10) * MAX_LINE:
                break
        return lines

    def _is_comment(self, cells: Sequence[str]) -> bool:
        first = cells[0].strip()
        if not first.startswith("#") or SPREADSHEET_ERROR.fullmatch(first):
            return False
        is_label = 0 not in self.numeric and first[1:2].strip() and _filled(cells) >= self.width > 1
        return not is_label  # "#7" or "#ff0000" in a column of text is data

    def _as_header(self, cells: list[str]) -> Optional[list[str]]:
        """A name for each column, if the row is wide enough to be a header."""
        if cells[0].startswith("#"):  # as NumPy writes it
            bare = cells[0] == "#" and len(cells) > self.width and self.delimiter == " "
            cells = cells[1:] if bare else [cells[0].lstrip("# ")] + cells[1:]
        if len(cells) == self.width - 1 and (len(cells) > 1 or self.delimiter.isspace()):
            cells = [""] + cells  # R gives its row names no heading
        if len(cells) < self.width or 2 * sum(map(bool, cells)) <= len(self.numeric):
            return None
        return cells[: max(self.width, _filled(cells))]

    def _find_header(
        self, rows: list[Row], header: Optional[bool], wanted: set[str]
    ) -> tuple[int, Optional[list[str]]]:
        """The index of the table's first row, and the names if that row is a header."""
        best: Optional[tuple[int, Optional[list[str]]]] = None
        rank = 0
        for i, (_, cells) in enumerate(rows):
            names, comment = self._as_header(cells), self._is_comment(cells)
            if names and header is not False and wanted and wanted <= set(map(key, names)):
                return i, names
            present = [cells[j] for j in self.numeric if j < len(cells)]
            words, numbers = sum(map(is_word, present)), sum(bool(readings(c)) for c in present)
            counts_up = cells[1:] == [str(j) for j in range(len(cells) - 1)] and not cells[0]
            if names and (words > numbers or (counts_up and not i and len(cells) > 2)):
                # The best header is as wide as the data, no comment, and not a row of units.
                fits = len(names) == self.width <= len(cells)
                grade = 1 + 4 * fits + 2 * (not comment) - _is_units(cells)
                if (
                    header is not False
                    and grade >= rank
                    and (len(names) == self.width or not comment)
                ):
                    best, rank = (i, names), grade
                elif header is False and not comment:
                    return i, None
            elif len(cells) >= self.width and not comment and (numbers or not self.numeric):
                if best:
                    return best
                if header or (header is None and not self.numeric):
                    return i, names or cells
                if not words or not self._header_follows(rows[i + 1 : i + 6]):
                    return i, None
        return best or (0, None)

    def _header_follows(self, rows: list[Row]) -> bool:
        """Whether a row of words comes before any row of numbers, as after "Year, 2024"."""
        for _, cells in rows:
            words = [j < len(cells) and is_word(cells[j]) for j in self.numeric]
            if all(words) or (not any(words) and len(cells) >= self.width):
                return all(words)
        return False

    def blocks(self) -> Iterator[Block]:
        """The data, without empty rows, comments or a footer. Every row has `width` cells."""
        lines = chain.from_iterable(_chunks(self.file))
        reader = _reader(islice(lines, self.first_line - 1, None), self.delimiter, strict=True)
        numbers, rows = self._read(reader)
        while rows:
            more_numbers, more = self._read(reader)
            if len(more) < BLOCK_ROWS:
                numbers, rows, more = [*numbers, *more_numbers], rows + more, []
                rows = rows[: self._footer_start(numbers, rows)]
            block = self._tidy(numbers[: len(rows)], rows)
            if block[0]:
                yield block
            numbers, rows = more_numbers, more

    def _read(self, reader: Any) -> tuple[Sequence[int], list[list[str]]]:
        start, rows = self.first_line + reader.line_num, list[list[str]]()
        problem = None
        try:
            rows.extend(islice(reader, BLOCK_ROWS))
        except csv.Error as error:
            problem = error
        if not problem and self.first_line + reader.line_num == start + len(rows):
            return range(start, start + len(rows)), rows
        starts = [start]  # some quoted cell spans lines
        for cells in rows:
            starts.append(starts[-1] + 1 + "".join(cells).count("\n"))
        if problem:
            raise DataError(f"Line {starts[-1]} is not valid CSV ({problem}). Check its quotes.")
        return starts[:-1], rows

    def _footer_start(self, numbers: Sequence[int], rows: list[list[str]]) -> int:
        """Where the notes and totals below the table begin."""
        end, self.footer = len(rows), []
        labels = Counter(key(cells[0]).rstrip(":") for cells in rows if cells)
        while end:
            cells = rows[end - 1]
            if _filled(cells) and not self._is_comment(cells):
                label = key(cells[0]).rstrip(":")
                alone = _filled(cells) == 1 < self.width and (0 in self.numeric or len(cells) == 1)
                prose = len(cells) != self.width and not any(map(readings, cells))
                if not (label in TOTALS and labels[label] == 1) and not (
                    (alone or prose) and is_word(label)
                ):
                    break
                self.footer.insert(0, numbers[end - 1])
            end -= 1
        return end

    def _tidy(self, numbers: Sequence[int], rows: list[list[str]]) -> Block:
        columns: list[Sequence[str]] = list(zip(*rows))
        if (
            set(map(len, rows)) == {len(columns)}
            and len(columns) >= self.width
            and all(map(str.strip, columns[0]))
            and "#" not in "".join(columns[0])
            and not any(map(any, columns[self.width :]))
        ):
            return numbers, columns
        kept = [(n, c) for n, c in zip(numbers, rows) if _filled(c) and not self._is_comment(c)]
        for line, cells in kept:
            if not _filled(cells) <= self.width <= len(cells):
                raise DataError(
                    f"Line {line} has {_filled(cells)} cell(s), and the table has {self.width}"
                    " columns. Mend the line, or name the separator with --delimiter."
                )
        return [line for line, _ in kept], list(zip(*(cells for _, cells in kept)))

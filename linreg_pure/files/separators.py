"""Splitting lines into cells, and finding the separator to split them at."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..errors import DataError
from .cells import is_figure, readings

BLOCK_ROWS = 512
SPACES, ALIGNED = " ", "  "  # between aligned columns, a cell may hold single spaces
REAL = ("\t", ";", "|", ",")
_RULE = re.compile(r"([:+]?[-=_─═]{2}[-=_─═┼+|: ]*)?")


class Row(NamedTuple):
    line: int
    next_line: int
    cells: list[str]
    text: str


def _reader(lines: Iterable[str], delimiter: str, quotes: bool, strict: bool) -> Any:
    if delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    elif delimiter == ALIGNED:
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) + "\n" for line in lines), "\t"
    quoting: Any = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    return csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, quoting=quoting, strict=strict
    )


def filled(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a line is empty, or a rule such as "_____" or "|---|:-:|"."""
    return bool(_RULE.fullmatch(" ".join(cells).strip()))


def split(lines: list[str], delimiter: str, quotes: bool, first: int = 1) -> list[Row]:
    """The rows that are not blank, among some lines that are counted from `first`."""
    reader, rows, i = _reader(lines, delimiter, quotes, strict=False), [], 0
    try:
        for cells in reader:
            if not is_blank(cells):
                cells = [cell.strip() for cell in cells]
                rows.append(Row(first + i, first + reader.line_num, cells, lines[i].rstrip()))
            i = reader.line_num
    except csv.Error:
        pass  # if this is the right separator, reading the data will say what is wrong
    return rows


def blocks_of(
    lines: Iterable[str],
    delimiter: str,
    quotes: bool,
    first: int,
    runs_on: Callable[[int, list[str]], None],
) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
    """Rows a block at a time, with the line where each starts, counting from `first`.

    `runs_on` is told of each row that goes on to another line, inside quotes.
    """
    reader = _reader(lines, delimiter, quotes, strict=True)
    while True:
        start, rows, problem = first + reader.line_num, list[list[str]](), None
        try:
            rows.extend(islice(reader, BLOCK_ROWS))
        except csv.Error as error:
            problem = error
        if not rows and not problem:
            return
        if not problem and first + reader.line_num == start + len(rows):
            yield range(start, start + len(rows)), rows
            continue
        starts = [start]
        for cells in rows:
            if breaks := "".join(cells).count("\n"):
                runs_on(starts[-1], cells)
            starts.append(starts[-1] + 1 + breaks)
        if problem:
            raise DataError(
                f"Line {starts[-1]} is not valid CSV ({problem}). Mend its quotes or, if they mean"
                " ditto or inches, give --no-quotes"
            )
        yield starts[:-1], rows


def even_rows(rows: list[Row]) -> list[Row]:
    """The rows of the commonest width, where one with a number counts as five.

    Lines that start with # count only if they hold more numbers than the others, as "#7,1,2" may.
    """

    def most_numbers(rows: list[Row]) -> int:
        return max((sum(map(is_figure, row.cells)) for row in rows), default=0)

    plain = [row for row in rows if not row.cells[0].startswith("#")]
    marked = [row for row in rows if row.cells[0].startswith("#") and row.cells[0] != "#"]
    if plain and most_numbers(plain) >= most_numbers(marked):
        rows = plain
    votes: Counter[int] = Counter()
    for row in reversed(rows):
        votes[len(row.cells)] += 5 if any(map(is_figure, row.cells)) else 1
    width = max(votes, key=votes.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == width]


def find_delimiter(lines: list[str], quotes: bool) -> str:
    """A real separator that splits most lines evenly, and failing that, spaces."""
    trials = {d: _Trial(split(lines, d, quotes)) for d in (*REAL, ALIGNED, SPACES)}
    real = max(REAL, key=lambda d: trials[d].score)
    table, aligned, spaced = trials[real], trials[ALIGNED], trials[SPACES]
    if not spaced.digits and not aligned.digits:
        return real
    if table.digits and 2 * table.height > spaced.height:
        # Tabs may only be padding, and commas may be the decimal marks of a spaced table.
        is_real = table.has_labels() if real == "\t" else not table.has_only_in_numbers(real)
        if is_real:
            return real
    if aligned.has_labels() and aligned.digits > table.digits:
        if aligned.height == spaced.height and aligned.digits < spaced.digits:
            raise DataError(
                "A single space may part two cells here, or lie inside one like 'Plot 1'. Say which"
                " with --delimiter space or --delimiter aligned"
            )
        if aligned.height > spaced.height:
            return ALIGNED
    return max((real, ALIGNED, SPACES), key=lambda d: trials[d].score)


class _Trial:
    """The lines that one separator splits evenly, and the digits that it leaves in numbers."""

    def __init__(self, rows: list[Row]) -> None:
        rows = even_rows([row for row in rows if len(row.cells) > 1])
        self.lines = [row.text for row in rows]
        self.cells = [cell for row in rows if any(map(is_figure, row.cells)) for cell in row.cells]
        self.digits = sum(map(str.isdigit, "".join(filter(is_figure, self.cells))))
        self.height = len(rows)
        self.score = self.digits, self.height

    def has_labels(self) -> bool:
        """Whether spaces would cut a cell like "Plot 1" or "5 min"."""
        return any(map(str.isalpha, "".join(cell for cell in self.cells if " " in cell)))

    def has_only_in_numbers(self, mark: str) -> bool:
        """Whether, but for a title's, every such mark stands inside a number between spaces."""
        lines = [line for line in self.lines if mark + " " not in line]
        words = [word for line in lines for word in line.split() if mark in word]
        return 2 * len(lines) > self.height and all(map(readings, words))

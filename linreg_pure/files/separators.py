"""Splitting lines into cells, and finding the separator to split them at."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..errors import DataError
from .cells import is_word, readings
from .source import Lines

BLOCK_ROWS = 512
SPACES, ALIGNED = " ", "  "  # between aligned columns, a cell may hold single spaces
REAL = ("\t", ";", "|", ",")


class Row(NamedTuple):
    line: int
    next_line: int
    cells: list[str]


def _reader(lines: Iterable[str], delimiter: str, strict: bool) -> Any:
    if delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif delimiter == ALIGNED:
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def filled(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def is_blank(cells: Sequence[str]) -> bool:
    """Whether a line is empty, or a rule such as "-----" or "|---|:-:|"."""
    return bool(re.fullmatch(r"(:?[-=]{2}[-=+|: ]*)?", " ".join(cells).strip()))


def split(lines: list[str], delimiter: str) -> list[Row]:
    """The rows that are not blank."""
    reader, rows, line = _reader(lines, delimiter, strict=False), [], 1
    try:
        for cells in reader:
            if not is_blank(cells):
                rows.append(Row(line, reader.line_num + 1, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        pass  # if this is the right separator, reading the data will say what is wrong
    return rows


def blocks_of(
    lines: Iterable[str], delimiter: str, first: int, joined: Lines
) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
    """Rows a block at a time, with the line where each starts, counting from `first`.

    Those that run on to another line, inside quotes, are added to `joined`.
    """
    reader = _reader(lines, delimiter, strict=True)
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
            starts.append(starts[-1] + 1 + "".join(cells).count("\n"))
        if problem:
            raise DataError(f"Line {starts[-1]} is not valid CSV ({problem}). Check its quotes.")
        joined.add(line for line, after in zip(starts, starts[1:]) if after > line + 1)
        yield starts[:-1], rows


def even_rows(rows: list[Row]) -> list[Row]:
    """The rows of the commonest width. One with a number counts as five, and a comment as none."""
    rows = [row for row in rows if not row.cells[0].startswith("#")] or rows
    votes: Counter[int] = Counter()
    for row in reversed(rows):
        votes[len(row.cells)] += 5 if any(map(readings, row.cells)) else 1
    width = max(votes, key=votes.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == width]


def find_delimiter(lines: list[str]) -> str:
    """A real separator that splits most lines evenly, and failing that, spaces."""
    tables = {d: _Split(lines, d) for d in (*REAL, ALIGNED, SPACES)}
    real = max(REAL, key=lambda d: (tables[d].score, d in "".join(lines[:1])))
    table, aligned, spaced = tables[real], tables[ALIGNED], tables[SPACES]
    if not spaced.digits and not aligned.digits:
        return real
    if table.digits and 2 * table.height > spaced.height:
        # Tabs may only be padding, and commas may be the decimal marks of a spaced table.
        is_real = table.has_labels() if real == "\t" else not _are_in_numbers(real, table.text)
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
    return max((real, ALIGNED, SPACES), key=lambda d: tables[d].score)


class _Split:
    """The lines that one separator splits evenly, and the digits that it leaves in numbers."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        rows = [row for row in even_rows(split(lines, delimiter)) if len(row.cells) > 1]
        self.text = [lines[row.line - 1] for row in rows]
        self.cells = [cell for row in rows if any(map(readings, row.cells)) for cell in row.cells]
        self.digits = sum(map(str.isdigit, "".join(filter(readings, self.cells))))
        self.height = len(rows)
        self.score = self.digits, self.height

    def has_labels(self) -> bool:
        """Whether spaces would cut a cell like "Plot 1"."""
        words = [cell for cell in self.cells if " " in cell and is_word(cell)]
        return any(map(str.isalpha, "".join(words)))


def _are_in_numbers(mark: str, lines: list[str]) -> bool:
    """Whether, but for a title's, every such mark stands inside a number between spaces."""
    lines = [line for line in lines if re.search(r"\d", line) or mark + " " not in line]
    words = [word for line in lines for word in line.split() if mark in word]
    return all(readings(word) and not word.endswith(mark) for word in words)

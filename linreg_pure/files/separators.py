"""Which separator splits the lines of a file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .cells import is_word, readings

SPACES, ALIGNED = " ", "  "  # between aligned columns, a cell may hold single spaces
REAL = ("\t", ";", "|", ",")


class Row(NamedTuple):
    line: int
    next_line: int
    cells: list[str]


def reader_of(lines: Iterable[str], delimiter: str, strict: bool) -> Any:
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
    reader, rows, line = reader_of(lines, delimiter, strict=False), [], 1
    try:
        for cells in reader:
            if not is_blank(cells):
                rows.append(Row(line, reader.line_num + 1, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        pass  # if this is the right separator, reading the data will say what is wrong
    return rows


def even_rows(rows: list[Row]) -> list[Row]:
    """The rows of the commonest width. One with a number counts as five, and a comment as none."""
    rows = [row for row in rows if not row.cells[0].startswith("#")] or rows
    votes: Counter[int] = Counter()
    for row in reversed(rows):
        votes[len(row.cells)] += 5 if any(map(readings, row.cells)) else 1
    width = max(votes, key=votes.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == width]


def find_delimiter(lines: list[str]) -> str:
    """The separator that leaves the most digits in numbers. But spaces never cut a label."""
    tables = {d: even_rows(split(lines, d)) for d in (*REAL, SPACES, ALIGNED)}
    tables = {d: rows for d, rows in tables.items() if rows and len(rows[0].cells) > 1}

    def digits(delimiter: str) -> int:
        cells = [cell for row in tables.get(delimiter, []) for cell in row.cells]
        return sum(map(str.isdigit, "".join(filter(readings, cells))))

    def height(delimiter: str) -> int:
        return len(tables.get(delimiter, []))

    def has_labels(delimiter: str) -> bool:
        """Whether the rows of numbers have cells like "Plot 1", which "A 1,5" has not."""
        words = [word for row in tables[delimiter] for word in lines[row.line - 1].split()]
        if delimiter == "," and all(readings(w) and w[-1] != "," for w in words if "," in w):
            return False
        rows = [row for row in tables[delimiter] if any(map(readings, row.cells))]
        labels = [cell for row in rows for cell in row.cells if " " in cell and is_word(cell)]
        return any(map(str.isalpha, "".join(labels)))

    real = max(REAL, key=lambda d: (digits(d), height(d), d in "".join(lines[:1])))
    if not digits(SPACES) and not digits(ALIGNED):
        return real
    if 2 * height(real) > height(SPACES) and has_labels(real):
        return real
    if height(ALIGNED) > height(SPACES) and digits(ALIGNED) > digits(real) and has_labels(ALIGNED):
        return ALIGNED
    return max((real, SPACES, ALIGNED), key=lambda d: (digits(d), height(d)))

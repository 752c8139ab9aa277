"""What the first lines of a file tell: its separator, its columns of numbers, and its header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Optional

from ..errors import DataError
from .cells import is_word, key, readings

MAX_COLUMNS = 2000
# Two spaces stand for aligned columns whose cells may hold single spaces.
DELIMITERS = ("\t", ";", "|", ",", " ", "  ")


class Row(NamedTuple):
    line: int
    next_line: int
    cells: list[str]


def reader_of(lines: Iterable[str], delimiter: str, strict: bool) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    elif delimiter == "  ":
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def filled(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def _split(lines: list[str], delimiter: str) -> list[Row]:
    """The rows of a sample that are not empty."""
    reader, rows, line = reader_of(lines, delimiter, strict=False), [], 1
    try:
        for cells in reader:
            if filled(cells):
                rows.append(Row(line, reader.line_num + 1, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        pass  # if this is the right separator, reading the data will say what is wrong
    return rows


def _typical(rows: list[Row]) -> list[list[str]]:
    """The rows of the width that holds the most numbers, leaving comments aside."""
    plain = [row.cells for row in rows if not row.cells[0].startswith("#")]
    plain = plain or [row.cells for row in rows]
    votes: Counter[int] = Counter()
    for cells in reversed(plain):
        votes[len(cells)] += 1 + 4 * any(map(readings, cells))
    width = max(votes, key=votes.__getitem__, default=0)
    return [cells for cells in plain if len(cells) == width]


def find_delimiter(lines: list[str]) -> str:
    """The separator that leaves the most digits in cells that are numbers."""
    scores: dict[str, tuple[int, int]] = {}
    for delimiter in DELIMITERS:
        rows = _typical(_split(lines, delimiter))
        digits = "".join(cell for cells in rows for cell in cells if readings(cell))
        scores[delimiter] = sum(map(str.isdigit, digits)), len(rows)
        if not rows or len(rows[0]) < 2:
            scores[delimiter] = 0, 0
        elif " " in delimiter:  # spaces in "12 Main St,2,95" are part of a cell
            rival = max(DELIMITERS[:4], key=scores.__getitem__)
            uncut = sum(any(rival in cell and is_word(cell) for cell in cells) for cells in rows)
            if not digits or (scores[rival][0] and 2 * uncut >= len(rows)):
                scores[delimiter] = 0, 0
    # If no row splits, the header alone may: its other columns are then empty.
    return max(
        DELIMITERS, key=lambda d: (scores[d], d != " " and d in "".join(lines[:1]), d == "\t")
    )


class Layout:
    """The table in some lines. A row that has all the `wanted` names is its header.

    `numeric` lists the columns of numbers, `headings` is None if there is no header,
    `first_line` is where the data starts, and `titles` are the lines left out above it.
    """

    def __init__(
        self, lines: list[str], delimiter: str, header: Optional[bool], wanted: Sequence[str]
    ) -> None:
        self.delimiter, rows = delimiter, _split(lines, delimiter)
        typical = _typical(rows)
        if not typical:
            raise DataError("The file has no rows. Give one with a row for each sample.")
        self.width = max(map(filled, typical))
        if self.width > MAX_COLUMNS:
            raise DataError(f"The file has over {MAX_COLUMNS} columns. Put each sample in a row.")
        self.numeric = [
            j
            for j, column in enumerate(zip(*typical))
            if sum(bool(readings(cell)) for cell in column) >= max(1, sum(map(is_word, column[1:])))
        ]
        self.needed = max(self.numeric, default=0) + 1  # a row may stop short only of text
        labels = [cells[0] for cells in typical]
        counts = any(labels == [str(k + first) for k in range(len(labels))] for first in (0, 1))
        self._lines = lines
        self._row_names = lines[rows[-1].line - 1].startswith('"') or (
            delimiter.isspace() and (0 not in self.numeric or counts)
        )
        start = self._first_complete(rows)
        names = {key(name) for name in wanted if not (name.isdecimal() and int(name) <= self.width)}
        top = None if header is False else self._find_header(rows, start, names, typical)
        if top is None:
            top = self._first_of_table(rows, start)
            header = header or (header is None and not self.numeric)
        else:
            header = True
        self.titles = [row.line for row in rows[:top] if not self.is_comment(row.cells)]
        self.headings, self.first_line = None, rows[top].line
        if header:
            self.headings, self.first_line = self._names(rows[top].cells), rows[top].next_line
            self.width = len(self.headings)
            self.needed = min(self.needed, self.width)
            if len(rows) > top + 2 and self._is_units(rows[top + 1].cells):
                self.titles.append(rows[top + 1].line)
                self.first_line = rows[top + 1].next_line

    def is_comment(self, cells: Sequence[str]) -> bool:
        first = cells[0].strip()
        if first.startswith(("--", "==")) and _is_rule(cells):
            return True
        if not first.startswith(("#", "%") if self.delimiter == " " else "#"):
            return False
        if not first[1:2].strip() or len(cells) < self.needed:
            return True
        # In a row of data, "#N/A" is a spreadsheet's error and "#7" a label. "#1,2" was put aside.
        others = [cells[j] for j in self.numeric if j]
        return any(map(is_word, others)) or (0 in self.numeric and bool(readings(first[1:])))

    def _count(self, cells: list[str]) -> tuple[int, int]:
        """How many words, and how many numbers, a row has in the columns of numbers."""
        present = [cells[j] for j in self.numeric if j < len(cells)]
        return sum(map(is_word, present)), sum(bool(readings(cell)) for cell in present)

    def _first_complete(self, rows: list[Row]) -> int:
        for i, row in enumerate(rows):
            if not self.is_comment(row.cells) and self._count(row.cells)[1] == len(self.numeric):
                return i
        return len(rows)

    def _first_of_table(self, rows: list[Row], start: int) -> int:
        """With no header: the first row that could be data, however many gaps or strays it has."""
        for i, row in enumerate(rows[:start]):
            words, numbers = self._count(row.cells)
            if (
                len(row.cells) >= self.width
                and not self.is_comment(row.cells)
                and (numbers or not words)
            ):
                return i
        return start if start < len(rows) else 0

    def _names(self, cells: list[str]) -> list[str]:
        """The headings, if this row were the header."""
        if self.is_comment(cells) and not cells[0].startswith("# of "):  # as NumPy writes it
            bare = len(cells[0]) == 1 and self.delimiter == " "
            cells = cells[1:] if bare else [cells[0].lstrip("#% ")] + cells[1:]
        elif len(cells) == self.width - 1 and self._row_names:
            cells = [""] + cells  # R and pandas give their row labels no heading
        return [" ".join(cell.split()) for cell in cells[: max(self.width, filled(cells))]]

    def _is_units(self, cells: list[str]) -> bool:
        """Whether a row under the header reads like "kg, cm" or "(kg)", or underlines it."""
        marked = all(cell[0] in "([" or not any(map(str.isalnum, cell)) for cell in cells if cell)
        words, numbers = self._count(cells)
        enough = words >= (1 if marked else 2) and not numbers
        return _is_rule(cells) or (enough and not self.is_comment(cells))

    def _could_be_title(self, upper: Row, lower: Row) -> bool:
        """Whether a row of words is set apart from the next, or is spaced as prose is."""
        prose = [self.delimiter + " " in self._lines[row.line - 1] for row in (upper, lower)]
        return upper.next_line < lower.line or self.delimiter == " " or prose == [True, False]

    def _find_header(
        self, rows: list[Row], start: int, wanted: set[str], typical: list[list[str]]
    ) -> Optional[int]:
        """The index of the header, which is not below the first complete row of numbers."""
        best, top_grade = None, (False, False, 0)
        for i, row in enumerate(rows[: start + 1]):
            names, comment = self._names(row.cells), self.is_comment(row.cells)
            if wanted and wanted <= set(map(key, names)):
                return i
            words, numbers = self._count(names)
            if words <= numbers:
                if best is None and not comment and _is_numbered_header(row.cells, typical):
                    return i
                if best is not None and not comment and len(names) >= self.width:
                    break  # the data has begun
                continue
            count, fits = sum(map(bool, names)), len(names) == self.width
            if comment or self.delimiter.isspace():
                plausible = fits and not (comment and any(name.endswith(":") for name in names))
                plausible = plausible or (not comment and self.delimiter == "\t" and count > 1)
            else:  # right above the data, a row of the wrong width is a header that does not fit
                plausible = len(names) >= self.width or (i + 1 == start and count > 1)
            grade = not comment, fits, count
            # Of two equal rows, the lower is the header if a title could explain the upper.
            apart = best is not None and self._could_be_title(rows[best], row)
            if (
                plausible
                and 2 * count > min(len(self.numeric), len(names))
                and (grade > top_grade or (grade == top_grade and apart))
            ):
                best, top_grade = i, grade
        return best


def _is_rule(cells: Sequence[str]) -> bool:
    return bool(re.fullmatch(r"[-=]{2}[-=+ ]*", " ".join(cells).strip()))


def _is_numbered_header(cells: list[str], typical: list[list[str]]) -> bool:
    """Whether a row labels the columns 0, 1, 2 or by year, unlike any row of data."""
    skip = 0 if cells[0].isdecimal() else 1
    labels = cells[skip : filled(cells)]
    if len(labels) < 2 or not all(label.isdecimal() and len(label) < 5 for label in labels):
        return False
    below = [cell for row in typical[1:] for cell in row[skip:] if cell]
    if below and labels == [str(k) for k in range(len(labels))]:
        return not cells[0] or (len(labels) > 2 and not any(map(str.isdecimal, below)))
    is_year = re.compile(r"(19|20)\d\d").fullmatch
    return len(below) > 2 and all(map(is_year, labels)) and not any(map(is_year, below))

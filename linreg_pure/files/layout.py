"""What the first lines of a file tell: its columns of numbers, and its header."""

import re
from collections.abc import Sequence
from typing import Optional

from ..errors import DataError
from .cells import is_word, key, readings
from .dates import looks_like_a_date
from .separators import SPACES, Row, even_rows, filled, split

MAX_COLUMNS = 2000
_YEAR = re.compile(r"(19|20)\d\d")


class Layout:
    """The table in some lines. A line that has all the `wanted` names is its header.

    `numeric` lists the columns of numbers. `header` is None if there is none. `titles` are the
    lines above the table, and `first_line` is the first one under the header.
    """

    def __init__(
        self, lines: list[str], delimiter: str, has_header: Optional[bool], wanted: Sequence[str]
    ) -> None:
        self.delimiter, self._lines = delimiter, lines
        rows = split(lines, delimiter)
        self._even = even_rows(rows)
        if not rows:
            raise DataError("The file has no rows. Give one with a row for each sample.")
        self.width = max(filled(row.cells) for row in self._even)
        if self.width > MAX_COLUMNS:
            raise DataError(f"The file has over {MAX_COLUMNS} columns. Put each sample in a row.")
        columns = zip(*(row.cells for row in self._even))
        self.numeric = [j for j, column in enumerate(columns) if _holds_numbers(column)]

        top = self._down_to_the_data(rows)
        self.header = None if has_header is False else self._find_header(top, wanted)
        start = self.header or next(filter(self._could_be_data, top), top[0])
        if has_header is None:
            has_header = not self.numeric and not any(map(looks_like_a_date, start.cells))
        if has_header:
            self.header = start
        self.headings = self._names(start.cells) if self.header else [""] * self.width
        self.width = len(self.headings)
        self.numeric = [j for j in self.numeric if j < self.width]
        self.first_line = start.next_line if self.header else start.line
        self.titles = [r for r in top if r.line < start.line and not self.is_comment(r.cells)]

    def count(self, cells: Sequence[str]) -> tuple[int, int]:
        """How many words, and how many numbers, a line has in the columns of numbers."""
        present = [cells[j] for j in self.numeric if j < len(cells)]
        return sum(map(is_word, present)), sum(bool(readings(cell)) for cell in present)

    def is_short(self, cells: Sequence[str]) -> bool:
        """A row may stop short only of text."""
        return len(cells) <= max(self.numeric, default=0)

    def is_comment(self, cells: Sequence[str]) -> bool:
        first = cells[0].strip()
        if not first.startswith(("#", "%") if self.delimiter == SPACES else "#"):
            return False
        if not first[1:2].strip() or self.is_short(cells):
            return True
        # In a row of data, "#N/A" is a spreadsheet's error and "#7" a label. "#1,2" was put aside.
        others = [cells[j] for j in self.numeric if j]
        return any(map(is_word, others)) or (0 in self.numeric and bool(readings(first[1:])))

    def _down_to_the_data(self, rows: list[Row]) -> list[Row]:
        """The rows as far as the first that has all its numbers."""
        for i, row in enumerate(rows):
            if not self.is_comment(row.cells) and self.count(row.cells)[1] == len(self.numeric):
                return rows[: i + 1]
        return rows

    def _could_be_data(self, row: Row) -> bool:
        words, numbers = self.count(row.cells)
        whole = len(row.cells) >= self.width or numbers == len(self.numeric)
        return whole and not self.is_comment(row.cells) and (numbers > 0 or not words)

    def _find_header(self, top: list[Row], wanted: Sequence[str]) -> Optional[Row]:
        """Of the lines of names above the data, the one that fits the table best."""
        named = {key(name) for name in wanted if not (name.isdecimal() and int(name) <= self.width)}
        best, best_grade = None, (False, False, 0)
        for i, row in enumerate(top):
            if named and named <= set(map(key, self._names(row.cells))):
                return row
            if best and self._could_be_data(row):
                break
            grade = self._grade(row, is_just_above=i >= len(top) - 2)
            if grade and (
                grade > best_grade or (grade == best_grade and self._is_title(top[i - 1], row))
            ):
                best, best_grade = row, grade
        return best

    def _grade(self, row: Row, is_just_above: bool) -> Optional[tuple[bool, bool, int]]:
        """How good a header a line makes: is it no comment, does it fit, how many names has it."""
        names, comment = self._names(row.cells), self.is_comment(row.cells)
        (words, numbers), count = self.count(names), sum(map(bool, names))
        fits = len(names) == self.width and not (comment and names[0].endswith(":"))
        # A header may be too short or too long, unless it could be prose split at its spaces.
        may_be_prose = comment or SPACES in self.delimiter
        misfits = count > 1 and (len(names) > self.width or is_just_above) and not may_be_prose
        is_full = 2 * count > min(len(self.numeric), len(names))
        if (words > numbers or self._is_numbered(row)) and (fits or misfits) and is_full:
            return not comment, fits, count
        return None

    def _names(self, cells: list[str]) -> list[str]:
        """The headings, if this line were the header."""
        if self.is_comment(cells) and not cells[0].startswith("# of "):  # as NumPy writes it
            bare = len(cells[0]) == 1 and self.delimiter == SPACES
            cells = cells[1:] if bare else [cells[0].lstrip("#% ")] + cells[1:]
        elif len(cells) == self.width - 1 and self._has_row_labels():
            cells = [""] + cells
        return [" ".join(cell.split()) for cell in cells[: max(self.width, filled(cells))]]

    def _has_row_labels(self) -> bool:
        """Whether the first column is as R and pandas write row labels, which have no heading."""
        labels = [row.cells[0] for row in self._even]
        counts = any(labels == [str(k + first) for k in range(len(labels))] for first in (0, 1))
        quoted = self._lines[self._even[-1].line - 1].startswith('"')
        return quoted or (self.delimiter.isspace() and (counts or 0 not in self.numeric))

    def _is_title(self, upper: Row, lower: Row) -> bool:
        """Whether the upper of two lines of words is a title, or else the lower holds its units."""
        if upper.next_line < lower.line or self.is_comment(upper.cells) != self.is_comment(
            lower.cells
        ):
            return True
        if self.delimiter == SPACES:
            return not upper.cells[0].islower() and not lower.cells[-1].startswith(("(", "["))
        has_spaces = [self.delimiter + " " in self._lines[row.line - 1] for row in (upper, lower)]
        return has_spaces == [True, False]

    def _is_numbered(self, row: Row) -> bool:
        """Whether a line's numbers name the columns, by year or as 0, 1, 2, unlike those below."""
        places = [j for j, cell in enumerate(row.cells) if readings(cell)]
        labels = [row.cells[j] for j in places]
        rows = [other.cells for other in self._even if other.line > row.line]
        below = [cells[j] for cells in rows for j in places if j < len(cells) and cells[j]]
        if not below or self.is_comment(row.cells) or filled(row.cells) < self.width:
            return False
        fractions = not any(map(str.isdecimal, below))
        if len(labels) > 1 and labels == [str(k) for k in range(len(labels))]:
            return not row.cells[0] or (len(labels) > 2 and fractions)
        years = all(map(_YEAR.fullmatch, labels)) and not any(map(_YEAR.fullmatch, below))
        return (
            years and self.width > 1 and (fractions or (len(self.numeric) > 1 and len(below) > 2))
        )


def _holds_numbers(column: Sequence[str]) -> bool:
    """Whether a column has as many numbers as words, but for a few headings at its top."""
    first = next((i for i, cell in enumerate(column) if readings(cell)), len(column))
    numbers = sum(bool(readings(cell)) for cell in column)
    return numbers >= max(1, sum(map(is_word, column[min(first, 4) :])))

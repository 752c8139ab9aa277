"""Where the table in a file starts, and which line is its header.

The header is the line that has the names that the user gave. Otherwise it is the line of words
right above the numbers. If no line is plainly that, the columns have no names.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple, Optional

from ..errors import DataError
from .cells import is_figure, is_gap, is_word, key, quantity, readings
from .dates import looks_like_a_date
from .separators import SPACES, Row, even_rows, filled, split
from .terms import CALL, parse

MAX_COLUMNS = 2000
MAX_MENTIONS = 50  # of the user's names, on lines that turn out not to be the header
_YEAR = re.compile(r"(19|20)\d\d")


class Shape:
    """The width of the table among some lines, and which of its columns hold numbers."""

    def __init__(self, lines: list[str], first: int, delimiter: str, quotes: bool) -> None:
        self.delimiter, self.rows = delimiter, split(lines, delimiter, quotes, first)
        self.even = even_rows(self.rows)
        self.width = max((filled(row.cells) for row in self.even), default=0)
        if self.width > MAX_COLUMNS:
            raise DataError(f"The file has over {MAX_COLUMNS} columns. Put each sample in a row.")
        columns = list(zip(*(row.cells for row in self.even)))
        self.numeric = [j for j, column in enumerate(columns) if _holds_numbers(column)]

    def count(self, cells: Sequence[str]) -> tuple[int, int]:
        """How many words, and how many numbers, a line has in the columns of numbers."""
        present = [cells[j] for j in self.numeric if j < len(cells)]
        return sum(map(is_word, present)), sum(map(is_figure, present))

    def is_short(self, cells: Sequence[str]) -> bool:
        """A row may stop short only of text."""
        return len(cells) <= max(self.numeric, default=0)

    def is_comment(self, cells: Sequence[str]) -> bool:
        """Whether a line starts with a comment's mark, as "# note" and the old row "#1,2" do.

        In a whole row, "#N/A" is a spreadsheet's gap, and "#7" in a column of text is a label.
        """
        first = cells[0].strip()
        if not first.startswith(("#", "%") if self.delimiter == SPACES else "#"):
            return False
        if not first[1:2].strip() or self.is_short(cells):
            return True
        others = [cells[j] for j in self.numeric if j]
        return any(map(is_word, others)) or (0 in self.numeric and bool(readings(first[1:])))

    def is_words(self, cells: Sequence[str]) -> bool:
        """Whether a line has more names than numbers. Over plain numbers, "100m" is a name."""
        present = [j for j in self.numeric if j < len(cells) and not is_gap(cells[j])]
        numbers = [j for j in present if is_figure(cells[j])]
        units = [(quantity(cells[j]).unit, quantity(self.even[-1].cells[j]).unit) for j in numbers]
        names = [unit for unit, below in units if unit.isalpha() and unit != below]
        return 2 * (len(numbers) - len(names)) < len(present)

    def is_remark(self, cells: Sequence[str]) -> bool:
        """Whether a line is a comment, and not perhaps a row with a label like "# 4"."""
        is_row = len(cells) >= self.width > 1 and self.count(cells) == (0, len(self.numeric))
        return self.is_comment(cells) and not (is_row and self.numeric and 0 not in self.numeric)

    def headings(self, row: Row) -> list[str]:
        """The names of the columns, if this line were the header."""
        cells = row.cells
        if self.is_comment(cells) and not cells[0].startswith("# of "):  # as NumPy writes it
            bare = len(cells[0]) == 1 and self.delimiter == SPACES
            cells = cells[1:] if bare else [cells[0].lstrip("#% ")] + cells[1:]
        elif len(cells) == self.width - 1 and self._stands_beside_row_labels(row):
            cells = [""] + cells
        if len(cells) == self.width + 1 and cells[0].endswith(":"):  # "Columns: x y"
            cells = cells[1:]
        return [" ".join(cell.split()) for cell in cells[: max(self.width, filled(cells))]]

    def _stands_beside_row_labels(self, header: Row) -> bool:
        """R and pandas give no heading to the first column, where they label the rows."""
        last, labels = self.even[-1], [row.cells[0] for row in self.even]
        counts = any(labels == [str(k + first) for k in range(len(labels))] for first in (0, 1))
        lines_up = header.text.startswith(" ") and len(header.text) == len(last.text)
        is_printed = self.delimiter.isspace() and (counts or lines_up or 0 not in self.numeric)
        return is_printed or last.text.startswith('"')


def _holds_numbers(column: Sequence[str]) -> bool:
    """Whether a column has as many numbers as words, but for a few headings at its top."""
    first = next((i for i, cell in enumerate(column) if is_figure(cell)), len(column))
    return sum(map(is_figure, column)) >= max(1, sum(map(is_word, column[min(first, 4) :])))


class Layout(NamedTuple):
    """`top` is the header if `has_header`, and otherwise the first row of data."""

    shape: Shape
    top: Row
    has_header: bool


# The line that has the user's names


def named_layout(
    lines: Iterable[str], shape_from: Callable[[int], Shape], wanted: Sequence[str]
) -> Optional[Layout]:
    """The first table under a line of words that has all the columns of the `wanted` terms."""
    for line in islice(_mentions(lines, wanted), MAX_MENTIONS):
        shape = shape_from(line)
        words = takewhile(partial(_has_no_data, shape), shape.rows[:-1])
        named = [row for row in words if _has_names(shape.headings(row), wanted)]
        named = [row for row in named if _fits(shape, row) or SPACES not in shape.delimiter]
        if named:  # a title above the numbers may have the names too, so the lowest comes first
            header = max(reversed(named) if shape.numeric else named, key=partial(_fits, shape))
            return Layout(shape, header, has_header=True)
    return None


def _has_no_data(shape: Shape, row: Row) -> bool:
    names = shape.headings(row)
    return shape.is_words(names) or not any(map(is_figure, names))


def _mentions(lines: Iterable[str], wanted: Sequence[str]) -> Iterator[int]:
    """The lines that have every word of the names. "log(" and a column's number are no names."""
    words = set(re.findall(r"\w+", re.sub(CALL, " ", " ".join(wanted).lower())))
    words = {word for word in words if not re.fullmatch(r"(column)?\d+", word)}
    longest = max(words, key=len, default=None)
    for number, line in enumerate(lines if longest else (), 1):
        if str(longest) in line.lower() and words <= set(re.findall(r"\w+", line.lower())):
            yield number


def _has_names(names: list[str], wanted: Sequence[str]) -> bool:
    """Whether the terms can be made of these columns, and not by their numbers alone."""
    numbers = {f"{prefix}{j + 1}" for j in range(len(names)) for prefix in ("", "column")}
    known = numbers | set(map(key, filter(None, names)))

    def all_parse(columns: set[str]) -> bool:
        return all(parse(t, lambda name: name if key(name) in columns else None) for t in wanted)

    return all_parse(known) and not all_parse(numbers)


# The line that is plainly a header


def plain_layout(
    shape: Shape, wanted: Sequence[str], has_header: Optional[bool], may_ask: bool
) -> Layout:
    """The table at the top of a file. `has_header` is what the user has said, if anything."""
    if not shape.rows:
        raise DataError("The file has no rows. Give one with a row for each sample.")
    start, whole = _start_of_data(shape)
    first = shape.rows[start]
    if has_header is False:
        return Layout(shape, first, has_header=False)
    if not shape.numeric:
        return Layout(shape, first, has_header or not any(map(looks_like_a_date, first.cells)))

    lines = _lines_of_words(shape, shape.rows[:start])
    if not lines or len(shape.headings(lines[0])) < shape.width:
        may_ask = may_ask and not has_header
        for row in (first, shape.rows[whole]):
            if _has_names(row.cells, wanted) or _is_numbered(shape, row, may_ask):
                return Layout(shape, row, has_header=True)
    if lines and (has_header or _are_names_and_units(shape, lines)):
        header = max(lines, key=lambda row: sum(map(bool, shape.headings(row))))
        return Layout(shape, header, has_header=True)
    return Layout(shape, first, bool(has_header))


def _start_of_data(shape: Shape) -> tuple[int, int]:
    """The indices of the first row of data, and of the first with as many numbers as any has."""
    rows = {i: row.cells for i, row in enumerate(shape.rows) if not shape.is_remark(row.cells)}
    numbers = {i: -1 if shape.is_words(c) else shape.count(c)[1] for i, c in rows.items()}
    start = whole = max(numbers, key=numbers.__getitem__, default=0)
    for i in (i for i in reversed(rows) if i < whole):  # the rows above it may have gaps
        if shape.is_words(rows[i]) or shape.is_short(rows[i]):
            break
        start = i
    return start, whole


def _lines_of_words(shape: Shape, above: list[Row]) -> list[Row]:
    """The lines that may be the header and its units. Comments come after a line that fits."""
    plain = _run_of_words(shape, [row for row in above if not shape.is_comment(row.cells)])
    comments = _run_of_words(shape, [row for row in above if shape.is_comment(row.cells)])
    if plain and _fits(shape, plain[-1]) and not _is_prose(shape, plain[-1], shape.even[-1]):
        return plain
    return comments or plain


def _run_of_words(shape: Shape, above: list[Row]) -> list[Row]:
    """From the data upwards, as far as a title, a blank line, or a line of another width."""
    run: list[Row] = []
    for row in reversed(above):
        names = shape.headings(row)
        if not any(names):
            continue
        # A header may have a name too many or too few, unless it could be a sentence cut up.
        is_cut_up = SPACES in shape.delimiter or shape.is_comment(row.cells)
        if is_cut_up and (not _fits(shape, row) or any(n.endswith((",", ":")) for n in names)):
            break
        if run:
            is_apart = row.next_line < run[0].line
            is_title = is_apart or len(names) < shape.width or _is_prose(shape, row, run[0])
        else:
            is_setting = ": " in names[0] and _is_prose(shape, row, shape.even[-1])
            is_sparse = 2 * sum(map(bool, names)) <= min(len(shape.numeric), len(names))
            is_title = is_setting or is_sparse or len(names) == 1 < shape.width
        if is_title or not shape.is_words(names):
            break
        run.insert(0, row)
    return run


def _fits(shape: Shape, row: Row) -> bool:
    return len(shape.headings(row)) == shape.width


def _is_prose(shape: Shape, row: Row, below: Row) -> bool:
    """Whether a line is written as a sentence is, unlike one below it."""
    if shape.delimiter == SPACES:
        text = row.text.strip("#% ")
        return text.capitalize() == text and not _is_units(below)
    return shape.delimiter + " " in row.text and shape.delimiter + " " not in below.text


def _is_units(row: Row) -> bool:
    return row.cells[-1].startswith(("(", "["))


def _are_names_and_units(shape: Shape, lines: list[Row]) -> bool:
    """Three full lines are a preamble. Between spaces, "Time Volts" over "s V" may be a title."""
    full = [row for row in lines if not any(map(is_gap, shape.headings(row)))]
    if len(full) == 2 and shape.delimiter == SPACES:
        return full[0].cells[0].islower() or _is_units(full[1])
    return len(full) < 3


def _is_numbered(shape: Shape, row: Row, may_ask: bool) -> bool:
    """Whether a line's numbers name the columns: by year, or as pandas does with 0, 1, 2."""
    places = [j for j, cell in enumerate(row.cells) if readings(cell)]
    labels = [row.cells[j] for j in places]
    rows = [other.cells for other in shape.even if other.line > row.line]
    below = [cells[j] for cells in rows for j in places if cells[j:] and not is_gap(cells[j])]
    if not below or any(map(is_gap, row.cells[1 : shape.width])):
        return False
    over_fractions = not any(map(str.isdecimal, below))
    if len(labels) > 1 and labels == [str(k) for k in range(len(labels))]:
        is_plain = not row.cells[0] or (len(labels) > 2 and over_fractions)
        is_doubtful = len(labels) == shape.width
    elif all(map(_YEAR.fullmatch, labels)) and shape.width > 1:
        alike = [cell for cell in below if re.fullmatch(r"[12]\d{3}", cell)]
        is_plain = over_fractions or (len(shape.numeric) > 1 and len(below) > 2 and not alike)
        is_doubtful = len(labels) > 1 and 2 * len(list(filter(_YEAR.fullmatch, below))) < len(below)
    else:
        return False
    if is_doubtful and not is_plain and may_ask:
        raise DataError(
            f"Line {row.line} may name the columns, or may be data. Say which with --header or"
            " --no-header"
        )
    return is_plain

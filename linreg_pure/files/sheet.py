"""The rows of data in a file, as blocks of cells, without the lines that are not data."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import islice
from typing import NamedTuple, Optional, TextIO, Union

from ..errors import DataError, brief
from .cells import GapMarks, is_word, key, readings
from .layout import Shape, named_layout, plain_layout
from .separators import ALIGNED, SPACES, blocks_of, filled, find_delimiter, is_blank, split
from .source import MAX_LINE, Flags, Lines, data_or_not, line_spans, lines_of
from .summaries import mentions_a_statistic, names_a_statistic

Choice = Union[str, int]  # a column's name in any letter case, or its number from 1

SAMPLE_LINES = 200
_PADDING = " \t\n,;"  # all that an empty row has, before its separator is known
_NO_NUMBER_FOLLOWS = re.compile(r"\n(?![-+$£€]?\.?\d)")
_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": SPACES, "aligned": ALIGNED}


class LineKind(Enum):
    """What a line under the header can be. A text is the note that reports such lines."""

    DATA, BLANK, REMARK, ROW_OR_COMMENT = range(4)
    UNITS = "Left out {}, of words under the header. See --data-lines."
    HEADER = "Left out {}, where the header is repeated."
    COMMENTED_OUT = "Left out the comments on {}."
    SUMMARY = "Left out {}, summing up other rows. See --data-lines."
    WORDS = "Left out {}, below the table."
    JOINED = "A cell in quotes runs on past the end of {}. See --no-quotes."


class CellBlock(NamedTuple):
    lines: Sequence[int]
    columns: list[Sequence[str]]


class Sheet:
    """A table in a file that can be read from the top again.

    Its header has the `wanted` names. If it is `for_a_model` that exists, it may be one column.
    """

    def __init__(
        self, file: TextIO, flags: Flags, wanted: Sequence[str], for_a_model: bool = False
    ) -> None:
        if flags.decimal not in (None, ".", ","):
            raise DataError(f"--decimal is {flags.decimal!r}. Give '.' or ','.")
        self.file, self.flags, self.gaps = file, flags, GapMarks(flags.missing)
        self.summary_lines: set[int] = set()
        self.is_usable: Callable[[list[str]], bool] = lambda cells: False  # until there is a design
        self._for_a_model = for_a_model
        if not isinstance(flags.skip, int) or flags.skip < 0:
            raise DataError(f"--skip is {brief(flags.skip)}. Give a number of lines, from 0 up.")
        self._skipped = [range(1, flags.skip + 1), *line_spans(flags.skip_lines)]
        self._data_lines = line_spans(flags.data_lines)
        self._passed: dict[LineKind, Lines] = {}

        shape_from = cache(lambda first: self._shape_from(first, wanted))
        named = flags.header is not False and named_layout(self._lines(), shape_from, wanted)
        self.shape, self.top, self.has_header = named or plain_layout(
            shape_from(1), wanted, flags.header, may_ask=not for_a_model
        )
        if not named:
            self._refuse_a_table_above()
        self.headings = (
            self.shape.headings(self.top) if self.has_header else [""] * self.shape.width
        )
        self.names, self.width = _distinct(self.headings), len(self.headings)
        self.numeric = self.shape.numeric = [j for j in self.shape.numeric if j < self.width]

    def _lines(self, first: int = 1) -> Iterator[str]:
        return islice(lines_of(self.file, self._skipped), first - 1, None)

    def _shape_from(self, first: int, wanted: Sequence[str]) -> Shape:
        """Of a sample of lines. Comments and empty rows do not count towards it."""
        lines, room, size = [], SAMPLE_LINES, 0
        for line in self._lines(first):
            lines.append(line)
            room -= bool(line.strip(_PADDING)) and not line.startswith("#")
            size += len(line) - 1
            if not room or size > 4 * MAX_LINE:
                break
        return Shape(lines, first, self._delimiter(lines, wanted), self.flags.quotes)

    def _delimiter(self, lines: list[str], wanted: Sequence[str]) -> str:
        if (given := self.flags.delimiter) is not None:
            if given not in _DELIMITERS and not re.fullmatch(r'[^"\r\n]', given):
                raise DataError(f"--delimiter is {given!r}. Give one character, such as ';'.")
            return _DELIMITERS.get(given, given)
        first = next(filter(str.strip, lines), "")
        is_one_name = [key(first)] == list(map(key, wanted)) and not first.startswith(" ")
        is_one_number = self.flags.decimal == "," and not any(map(is_word, lines))
        if self._for_a_model and (is_one_name or is_one_number):
            return "\t"  # so a comma or a space is part of a cell
        return find_delimiter(lines, self.flags.quotes)

    def _refuse_a_table_above(self) -> None:
        """Among the titles, rows of two numbers or more, with a label at most, are a table."""
        rows = [
            row
            for row in self.shape.rows
            if row.line < self.top.line and not self.shape.is_comment(row.cells)
            if sum(map(is_word, row.cells)) < 2 <= len(list(filter(readings, row.cells)))
        ]
        if len(rows) > 1:
            raise DataError(
                f"There are two tables, at lines {rows[0].line} and {self.top.line}."
                f" Read the first with --skip-lines {rows[-1].next_line}- or the second with"
                f" --skip {rows[-1].line}"
            )

    # The columns

    def find(self, choice: Choice, by_number: bool = True) -> Optional[int]:
        """The index of a column, if there is such a one."""
        text = str(choice)
        if isinstance(choice, str):
            if text in self.names:
                return self.names.index(text)
            matches = [j for j, name in enumerate(self.names) if key(name) == key(text)]
            if len(matches) == 1:
                return matches[0]
        numbers = [str(j + 1) for j in range(self.width)]
        return numbers.index(text) if by_number and text in numbers else None

    def index(self, choice: Choice, by_number: bool = True) -> int:
        if (j := self.find(choice, by_number)) is None:
            raise DataError(f"There is no column {brief(choice)}. {self.listing()}")
        return j

    def listing(self) -> str:
        return f"The columns are: {', '.join(self.names)}."

    # The rows

    def is_named_as_data(self, line: int) -> bool:
        return any(line in span for span in self._data_lines)

    def blocks(self, keep_empty: bool = False) -> Iterator[CellBlock]:
        """The data. Every row has `width` cells. `keep_empty` keeps rows like ",," amid it."""
        self._passed = defaultdict(Lines)
        self._has_begun = False
        self._words: Optional[tuple[int, list[str]]] = None  # since the last row of data
        self._empty: list[int] = []  # likewise
        self._doubts: list[int] = []
        above = [""] * self.width
        first = self.top.next_line if self.has_header else self.top.line
        for lines, rows in blocks_of(
            self._lines(first), self.shape.delimiter, self.flags.quotes, first, self._runs_on
        ):
            columns: list[Sequence[str]] = list(zip(*rows))
            if not self._is_all_data(lines, rows, columns):
                kept = dict(self._data_among(lines, rows, keep_empty))
                lines, columns = list(kept), list(zip(*kept.values()))
            if lines and not self.flags.quotes:
                columns = list(map(_without_dittos, columns, above))
                above = [column[-1] for column in columns]
            if lines:
                self._has_begun = True
                yield CellBlock(lines, columns)
        if self._doubts:
            raise data_or_not(self._doubts, "be a comment")
        if not self._has_begun:
            raise DataError("The file has no rows of data. Add some, or check --no-header.")

    def _is_all_data(
        self, lines: Sequence[int], rows: list[list[str]], columns: list[Sequence[str]]
    ) -> bool:
        """A shortcut past `_kind`: the rows are whole, and each one's first number is there."""
        if set(map(len, rows)) != {len(columns)} or len(columns) < self.width:
            return False
        j, firsts = min(self.numeric, default=0), "".join(columns[0])
        return (
            not (self._words or self._empty)
            and not _NO_NUMBER_FOLLOWS.search("\n" + "\n".join(columns[j]))
            and self.headings[j] not in columns[j]
            and "#" not in firsts
            and "%" not in firsts
            and not any(map(any, columns[self.width :]))
            and self.summary_lines.isdisjoint(lines)
        )

    def _data_among(
        self, lines: Sequence[int], rows: list[list[str]], keep_empty: bool
    ) -> Iterator[tuple[int, list[str]]]:
        """Lines of words may stand before the data or after it, and not amid it."""
        for line, cells in zip(lines, rows):
            kind = self._kind(line, cells)
            if kind is LineKind.DATA:
                if self._words:
                    raise _interrupted(*self._words)
                yield from ((empty, [""] * self.width) for empty in self._empty)
                yield line, self._padded(line, cells)
                self._has_begun, self._empty = True, []
            elif kind is LineKind.BLANK:
                if keep_empty and self._is_a_row_of_gaps(line, cells):
                    self._empty.append(line)
            elif kind is LineKind.ROW_OR_COMMENT:
                self._doubts.append(line)
            elif kind is LineKind.WORDS and not self._has_begun:
                self._passed[LineKind.UNITS].add([line])
            elif kind is not LineKind.REMARK:
                self._passed[kind].add([line])
                if kind is LineKind.WORDS and not self._words:
                    self._words = line, cells

    def _kind(self, line: int, cells: list[str]) -> LineKind:
        if is_blank(cells):
            return LineKind.BLANK
        if self.is_named_as_data(line):
            return LineKind.DATA
        if line in self.summary_lines:
            return LineKind.SUMMARY
        if self.has_header and list(map(str.strip, cells)) == self.top.cells:
            return LineKind.HEADER
        if self.shape.is_remark(cells):
            return LineKind.COMMENTED_OUT if self.shape.count(cells)[1] else LineKind.REMARK
        if self.shape.is_comment(cells):
            return LineKind.DATA if self._for_a_model else LineKind.ROW_OR_COMMENT
        j, first = next((j, cell) for j, cell in enumerate(cells) if cell.strip())
        # Where a number should be, "over max" may be a sample's fault, which a fit must not hide.
        is_summary = mentions_a_statistic if self._for_a_model else names_a_statistic
        if j in self.numeric and is_word(first) and is_summary(first):
            kind = LineKind.SUMMARY
        elif self._is_words(cells, first):
            kind = LineKind.WORDS
        else:
            return LineKind.DATA
        return LineKind.DATA if self.is_usable(cells) else kind

    def _is_words(self, cells: list[str], first: str) -> bool:
        """Whether a line is a title or a remark. "Bob,unknown" is a row that has a fault."""
        present = [cell if cell not in self.gaps else "" for cell in cells]
        words, numbers = self.shape.count(present)
        if numbers:
            return len(cells) != self.width and self.shape.is_words(present)
        flags = "" if self._for_a_model else "#<>"  # to a fit, #DIV/0! and <LOD are faults too
        has_label = sum(cell.lstrip(flags)[:1].isalnum() for cell in cells) > 1
        is_prose = self.shape.is_short(cells) or (filled(cells) == 1 and ": " in first)
        return self.width > 1 and (words > has_label or (is_prose and is_word(first)))

    def _is_a_row_of_gaps(self, line: int, cells: list[str]) -> bool:
        """Whether a blank line has a cell for each column, and is not the header's underlining."""
        is_skipped = any(line in span for span in self._skipped)
        is_underlining = filled(cells) and not self._has_begun
        return max(len(cells), 1) >= self.width and not is_underlining and not is_skipped

    def _padded(self, line: int, cells: list[str]) -> list[str]:
        if SPACES in self.shape.delimiter:  # nothing shows which of its cells a short row lacks
            is_short = len(cells) < self.width
        else:
            is_short = self.shape.is_short(cells) and not self.is_usable(cells)
        if is_short or filled(cells) > self.width:
            raise DataError(
                f"Line {line} has {filled(cells)} cell(s), and the table has {self.width} columns."
                f" Mend it, check --delimiter, --no-header and --no-quotes, or {_how_to_skip(line)}"
            )
        return cells + [""] * (self.width - len(cells))

    def _runs_on(self, line: int, cells: list[str]) -> None:
        """Refuse a cell in quotes that swallows other rows, as one between two dittos does."""
        delimiter = self.shape.delimiter
        pieces = split(delimiter.join(cells).split("\n"), delimiter, quotes=False)
        width = self.width - (SPACES in delimiter)  # between spaces, the quote leaves no cell
        rows = [p for p in pieces if len(p.cells) >= width and any(map(readings, p.cells))]
        if len(rows) > 1 and not self.is_named_as_data(line):
            raise DataError(
                f"A quote on line {line} runs on over what may be other rows. If it means ditto or"
                f" inches, give --no-quotes and if it opens one long cell, --data-lines {line}"
            )
        self._passed[LineKind.JOINED].add([line])

    def notes(self) -> list[str]:
        """What a user would not assume of the header, and of the last reading."""
        notes, top = [], self.top.line
        above = enumerate(islice(self._lines(), top - 1), 1)
        titles = Lines(n for n, text in above if text.strip(_PADDING) and text[0] not in "#%")
        if titles.count:
            notes.append(f"Left out {titles}, above the table.")
        if not self.has_header and self.flags.header is None:
            notes.append(f"There is no header: line {top} is data. See --header.")
        elif self.flags.header is None and self.shape.is_comment(self.top.cells):
            notes.append(f"The header is the comment on line {top}. See --no-header.")
        elif self.flags.header is None and any(map(readings, self.top.cells)):
            notes.append(f"The header is line {top}, though it has numbers. See --no-header.")
        return notes + [kind.value.format(lines) for kind, lines in self._passed.items()]


def _without_dittos(cells: Sequence[str], above: str) -> Sequence[str]:
    return [above := above if cell.strip() == '"' else cell for cell in cells]


def _how_to_skip(line: int) -> str:
    return f"pass over it with --skip-lines {line} or stop there with --skip-lines {line}-"


def _interrupted(line: int, cells: list[str]) -> DataError:
    return DataError(
        f"Line {line} interrupts the table with words, {brief(' '.join(cells).strip())}, as another"
        f" table would. Call its words gaps with --missing, start there with --skip {line - 1} or"
        f" {_how_to_skip(line)}"
    )


def _distinct(headings: list[str]) -> list[str]:
    """A name for each column. A heading keeps its name the first time that it occurs.

    >>> _distinct(["x_3", "x", "x", ""])
    ['x_3', 'x', 'x_3_3', 'column4']
    """
    names: list[str] = []
    for number, heading in enumerate(headings, 1):
        name = heading or f"column{number}"
        while name in names or (name != heading and name in headings):
            name += f"_{number}"
        names.append(name)
    return names

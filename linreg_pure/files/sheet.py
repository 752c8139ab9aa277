"""The rows of data in a file, as blocks of cells, without the lines that are not data."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Optional, TextIO, Union

from ..errors import DataError, brief
from .cells import Marks, is_word, key, readings
from .layout import Layout
from .separators import ALIGNED, SPACES, blocks_of, filled, find_delimiter, is_blank
from .source import MAX_LINE, Flags, Lines, line_spans, lines_of
from .summaries import is_summary_label

Choice = Union[str, int]  # a column's name in any letter case, or its number from 1

SAMPLE_LINES = 200
_NO_NUMBER_FOLLOWS = re.compile(r"\n(?![-+$£€]?\.?\d)")
_DELIMITERS: dict[Optional[str], str] = {
    "tab": "\t",
    "\\t": "\t",
    "space": SPACES,
    "aligned": ALIGNED,
}
_SEPARATORS = {"\t": "tabs", SPACES: "spaces", ALIGNED: "two or more spaces"}

# What a line can be. All but the first two are the notes that report them.
DATA, BLANK = "data", "blank"
TITLE = "Left out {}, above the table."
UNITS = "Left out {}, of words under the header. See --data-lines."
HEADER = "Left out {}, where the header is repeated."
COMMENT = "Left out the comments on {}. See --data-lines."
SUMMARY = "Left out {}, summing up other rows. See --data-lines."
WORDS = "Left out {}, below the table."
JOINED = "A cell in quotes runs on past the end of {}."


class Block(NamedTuple):
    lines: Sequence[int]
    columns: list[Sequence[str]]


class Sheet:
    """A table in a file that can be read from the top again.

    The header holds the `wanted` names. With `may_be_one_column`, it may be just that one name.
    """

    def __init__(
        self, file: TextIO, flags: Flags, wanted: Sequence[str], may_be_one_column: bool = False
    ) -> None:
        delimiter = _DELIMITERS.get(flags.delimiter, flags.delimiter)
        if delimiter not in (None, ALIGNED) and not re.fullmatch(r'[^"\r\n]', str(delimiter)):
            raise DataError(f"--delimiter is {delimiter!r}. Give one character, such as ';'.")
        if flags.decimal not in (None, ".", ","):
            raise DataError(f"--decimal is {flags.decimal!r}. Give '.' or ','.")
        self.file, self.flags, self.gaps = file, flags, Marks(flags.missing)
        self.summary_lines: set[int] = set()
        self.has_features: Callable[[list[str]], bool] = lambda cells: False  # of a known model
        self._skipped = [range(1, flags.skip + 1), *line_spans(flags.skip_lines)]
        self._data_lines = line_spans(flags.data_lines)
        self._passed: dict[str, Lines] = {}

        lines = self._sample()
        first = next(filter(str.strip, lines), "")
        named = [key(first)] == list(map(key, wanted)) and not first.startswith(" ")
        if may_be_one_column and (named or (flags.decimal == "," and not any(map(is_word, lines)))):
            delimiter = delimiter or "\t"  # so a comma or a space is part of a cell
        self.layout = Layout(lines, delimiter or find_delimiter(lines), flags.header, wanted)
        self.width, self.has_header = self.layout.width, self.layout.header is not None
        self.names = _distinct(self.layout.headings)
        self._refuse_a_table_above()

    def _sample(self) -> list[str]:
        """The first lines. Comments and empty rows do not count towards them."""
        lines, room, size = [], SAMPLE_LINES, 0
        for line in lines_of(self.file, self._skipped):
            if "\0" in line:
                raise UnicodeError  # UTF-16, or no text at all
            lines.append(line)
            room -= bool(line.strip(" \t\n,;")) and not line.startswith("#")
            size += len(line) - 1
            if not room or size > 4 * MAX_LINE:
                break
        return lines

    def _refuse_a_table_above(self) -> None:
        """Among the titles, rows of two numbers or more, with a label at most, are a table."""
        rows = [row for row in self.layout.titles if sum(map(is_word, row.cells)) < 2]
        rows = [row for row in rows if len(list(filter(readings, row.cells))) > 1]
        if len(rows) > 1:
            raise DataError(
                f"There are two tables, at lines {rows[0].line} and {self.layout.first_line}."
                f" Read the first with --skip-lines {rows[-1].next_line}- or the second with"
                f" --skip {rows[-1].line}"
            )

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
        j = self.find(choice, by_number)
        if j is None:
            names = ", ".join(self.names)
            raise DataError(f"There is no column {brief(choice)}. The columns are: {names}.")
        return j

    def is_named_as_data(self, line: int) -> bool:
        return any(line in span for span in self._data_lines)

    def notes(self) -> list[str]:
        """What was guessed, and what the last reading passed over."""
        layout, notes = self.layout, []
        if self.flags.delimiter is None and self.width > 1:
            separator = _SEPARATORS.get(layout.delimiter, repr(layout.delimiter))
            notes.append(f"The cells are separated by {separator}. See --delimiter.")
        if self.flags.header is None and layout.header:
            place = "the comment on " * layout.is_comment(layout.header.cells)
            notes.append(f"The header is {place}line {layout.header.line}. See --no-header.")
        elif self.flags.header is None:
            notes.append(f"There is no header: line {layout.first_line} is data. See --header.")
        return notes + [note.format(lines) for note, lines in self._passed.items() if lines.count]

    def blocks(self, keep_empty: bool = False) -> Iterator[Block]:
        """The data. Every row has `width` cells. `keep_empty` keeps rows like ",," amid it."""
        layout = self.layout
        text = islice(lines_of(self.file, self._skipped), layout.first_line - 1, None)
        self._passed = defaultdict(Lines, {TITLE: Lines(row.line for row in layout.titles)})
        begun, words, empty = False, None, list[int]()  # the last two, since the last row of data
        for lines, rows in blocks_of(
            text, layout.delimiter, layout.first_line, self._passed[JOINED]
        ):
            columns: list[Sequence[str]] = list(zip(*rows))
            if not (words or empty) and self._is_all_data(lines, rows, columns):
                begun = True
                yield Block(lines, columns)
                continue
            kept: dict[int, list[str]] = {}
            for line, cells in zip(lines, rows):
                kind = self._kind(line, cells)
                if kind in (WORDS, SUMMARY) and not self.summary_lines and self.has_features(cells):
                    kind = DATA
                if kind == DATA:
                    if words:
                        raise _interrupted(*words)
                    kept.update((line, [""] * self.width) for line in empty)
                    kept[line], begun, empty = self._padded(line, cells), True, []
                elif kind == WORDS and not begun:
                    self._passed[UNITS].add([line])
                elif kind != BLANK:
                    self._passed[kind].add([line])
                    words = words or ((line, cells) if kind == WORDS else None)
                elif keep_empty and self._is_a_row_of_gaps(line, cells, begun):
                    empty.append(line)
            if kept:
                yield Block(list(kept), list(zip(*kept.values())))
        if not begun:
            raise DataError("The file has no rows of data. Add some, or check --no-header.")

    def _is_all_data(
        self, lines: Sequence[int], rows: list[list[str]], columns: list[Sequence[str]]
    ) -> bool:
        """A shortcut past `_kind`: the rows are whole, and each one's first number is there."""
        if set(map(len, rows)) != {len(columns)} or len(columns) < self.width:
            return False
        j, firsts = min(self.layout.numeric, default=0), "".join(columns[0])
        return (
            not _NO_NUMBER_FOLLOWS.search("\n" + "\n".join(columns[j]))
            and self.layout.headings[j] not in columns[j]
            and "#" not in firsts
            and "%" not in firsts
            and not any(map(any, columns[self.width :]))
            and self.summary_lines.isdisjoint(lines)
        )

    def _kind(self, line: int, cells: list[str]) -> str:
        layout = self.layout
        if is_blank(cells):
            return BLANK
        if self.is_named_as_data(line):
            return DATA
        if layout.is_comment(cells):
            return COMMENT
        if layout.header and list(map(str.strip, cells)) == layout.header.cells:
            return HEADER
        j, first = next((j, cell) for j, cell in enumerate(cells) if cell.strip())
        if line in self.summary_lines or (j in layout.numeric and is_summary_label(first)):
            return SUMMARY
        words, numbers = layout.count([cell if cell not in self.gaps else "" for cell in cells])
        if numbers:
            return WORDS if words > numbers and len(cells) != self.width else DATA
        # With a label and one word, as in "Bob,unknown", it is a row of data that has a fault.
        labels = sum(cell[:1].isalnum() for cell in cells)
        prose = layout.is_short(cells) or (filled(cells) == 1 and ": " in first)
        is_words = words > 1 or (words == 1 and labels < 2) or (prose and is_word(first))
        return WORDS if is_words and self.width > 1 else DATA

    def _is_a_row_of_gaps(self, line: int, cells: list[str], begun: bool) -> bool:
        """Whether a blank line has a cell for each column, and is not the header's underlining."""
        is_skipped = any(line in span for span in self._skipped)
        return max(len(cells), 1) >= self.width and (begun or not filled(cells)) and not is_skipped

    def _padded(self, line: int, cells: list[str]) -> list[str]:
        if SPACES in self.layout.delimiter:  # nothing shows which of its cells a short row lacks
            short = len(cells) < self.width
        else:
            short = self.layout.is_short(cells) and not self.has_features(cells)
        if short or filled(cells) > self.width:
            raise DataError(
                f"Line {line} has {filled(cells)} cell(s), and the table has {self.width} columns."
                f" Mend it, check --delimiter and --no-header, or {_how_to_skip(line)}"
            )
        return cells + [""] * (self.width - len(cells))


def _how_to_skip(line: int) -> str:
    return f"pass over it with --skip-lines {line} or stop there with --skip-lines {line}-"


def _interrupted(line: int, cells: list[str]) -> DataError:
    return DataError(
        f"Line {line} interrupts the table with words, {brief(' '.join(cells).strip())}, as the"
        " title of another table would. Mend it, call its words gaps with --missing, or"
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

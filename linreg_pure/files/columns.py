"""What a column of a file holds: numbers, a few levels of text, or nothing to fit with."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Optional

from ..aliases import Number, Vector
from ..checked.values import brief
from ..errors import DataError
from .cells import MISSING, NO_NUMBER, key, readings
from .sheet import Sheet

MAX_LEVELS = 50
SURVEY_ROWS = 500  # enough to know a column of numbers; any other is surveyed to its end

# Blocks of cells that say nothing new about the decimal mark.
_NO_MARK = re.compile(r"[^.,]*")
_TWO_WAYS = re.compile(r"(?:(?:-?[1-9][0-9]{0,2}[.,][0-9]{3})?\n)*")
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row ?names?|row|obs|observation|unnamed: 0|\.\.\.1"
    r"|(no|nr|serial|(row|serial|s|sl|sr)[ _.]*(no|number))\.?)|.*[a-z]I[Dd]"
)


class Numbers:
    """A column of numbers. `decimal` is its decimal mark, or None if no cell has shown one."""

    def __init__(self, name: str, index: int, decimal: Optional[str], first_line: int) -> None:
        self.first_line = first_line
        self.name, self.index, self.decimal, self.terms = name, index, decimal, [name]

    def read(self, cells: Sequence[str], lines: Sequence[int]) -> tuple[Vector, bool]:
        """The values, with None for a missing one, and whether none is missing."""
        text, plain = "".join(cells), cells
        if self.decimal == ",":
            plain = () if "." in text else [cell.replace(",", ".") for cell in cells]
        if plain and "_" not in text:  # float() would take 1_2 as 12
            try:
                values = list(map(float, plain))
                if math.hypot(*values) < 2**53:  # finite, and no integer was rounded
                    return values, True
            except ValueError:
                pass
        found = list(map(self._read_cell, cells, lines))
        return found, None not in found

    def _read_cell(self, cell: str, line: int) -> Optional[Number]:
        if self.decimal != "," and cell.replace(".", "", 1).isdecimal() and len(cell) < 16:
            return float(cell)
        options = readings(cell)
        if self.decimal in options:
            return options[self.decimal]
        if not options and key(cell) in NO_NUMBER:
            return None
        if options and self.decimal is None:
            if len(set(options.values())) == 1 or _is_plain(cell):
                return next(iter(options.values()))
            raise two_ways(self.name, line, cell)
        cure = "Correct it or leave it empty. For a column of levels, fit with --categorical."
        if line == self.first_line:
            cure = "Correct it. If the line is no data, give --header or --skip."
        if options:
            cure = f"The decimal mark here is {self.decimal!r}: correct it, or set --decimal."
        raise DataError(f"Line {line}, column {self.name!r}: {brief(cell)} is not a number. {cure}")

    def encode(self, values: Vector) -> list[Vector]:
        return [values]


class Levels:
    """A column of text, as an indicator for each level. The first has none if it is a baseline."""

    def __init__(self, name: str, index: int, levels: list[str], baseline: bool) -> None:
        self.name, self.index, self.levels, self.baseline = name, index, levels, baseline
        self.terms = [f"{name}={level}" for level in levels[baseline:]]
        self.seen: set[int] = set()
        self.strict = True  # whether an unknown level is an error, or counts as missing
        self._codes: dict[str, Optional[int]] = dict.fromkeys(MISSING)
        self._codes.update((key(level), code) for code, level in enumerate(levels))
        self._spelled = {level: code for code, level in enumerate(levels)}  # AA may not be Aa

    def read(self, cells: Sequence[str], lines: Sequence[int]) -> tuple[Vector, bool]:
        """The number of each cell's level, with None for a missing one, and whether none is."""
        codes = {}
        for cell in dict.fromkeys(cells):
            if self.strict and key(cell) not in self._codes:
                raise DataError(
                    f"Line {lines[cells.index(cell)]}, column {self.name!r}: the model has not seen"
                    f" the level {brief(cell)}. Use one of: {', '.join(self.levels)}."
                )
            codes[cell] = self._spelled.get(" ".join(cell.split()), self._codes.get(key(cell)))
        return [codes[cell] for cell in cells], None not in codes.values()

    def encode(self, codes: Vector) -> list[Vector]:
        self.seen.update(codes)
        wanted = range(self.baseline, len(self.levels))
        return [[1 if code == k else 0 for code in codes] for k in wanted]


def two_ways(name: str, line: int, cell: str) -> DataError:
    options = readings(cell)
    return DataError(
        f"Line {line}, column {name!r}: {brief(cell)} could be {options['.']} or {options[',']}."
        " Name the decimal mark with --decimal . or --decimal ,"
    )


class Survey:
    """A tally of one column's cells, in bounded memory."""

    def __init__(self) -> None:
        self.rows = self.numbers = self.words = 0
        self.spellings: Counter[str] = Counter()  # of the first few hundred distinct cells
        self.marks: Counter[str] = Counter()  # cells that only one decimal mark explains
        self.doubtful: Optional[tuple[int, str]] = None  # the first that either would
        self.whole = self.counts_rows = True
        self.percent = self.bare = False  # whether some cell is like 5%, or like 5
        self._start = 0

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        if not self.rows:
            self._start = int(cells[0].strip() != "0")
        steps = enumerate(cells, self.rows + self._start)
        self.counts_rows = self.counts_rows and all(cell.strip() == str(k) for k, cell in steps)
        self.rows += len(cells)
        for cell, count in Counter(cells).items():
            text, options = " ".join(cell.split()), readings(cell)
            if key(text) not in MISSING and (
                text in self.spellings or len(self.spellings) < 8 * MAX_LEVELS
            ):
                self.spellings[text] += count
            if not options:
                self.words += count * (key(text) not in NO_NUMBER)
                continue
            self.numbers += count
            self.percent |= "%" in text
            self.bare |= text.isdecimal()
            self.whole &= all(value % 1 == 0 for value in options.values())
            if len(options) == 1:
                self.marks[next(iter(options))] += count
            elif options["."] != options[","] and not self.doubtful:
                self.doubtful = lines[cells.index(cell)], cell

    def levels(self, exactly: bool = False) -> list[str]:
        """The distinct cells in sorted order: `exactly`, or each in its commonest spelling."""
        common = {key(text): text for text, _ in reversed(self.spellings.most_common())}
        return sorted(self.spellings if exactly else common.values(), key=lambda t: (key(t), t))

    def is_numeric(self) -> bool:
        """Words among numbers are strays, even many copies of a few of them."""
        if self.numbers >= self.words:
            return self.numbers > 0
        kinds = [bool(readings(level)) for level in self.levels() if key(level) not in NO_NUMBER]
        return 2 * sum(kinds) >= len(kinds)

    def is_empty(self) -> bool:
        return not self.numbers and not self.words

    def is_sparse(self) -> bool:
        return 2 * (self.numbers + self.words) < self.rows

    def is_identifier(self, heading: str, index: int, has_header: bool) -> bool:
        """Whether whole numbers only label the rows. x = 1, 2, 3 under a real name does not."""
        if heading or not self.whole:
            return self.whole and heading != "NO" and bool(_IDENTIFIER.fullmatch(heading))  # a gas
        return index == 0 and (has_header or (self.counts_rows and self.rows >= 10))


def survey(sheet: Sheet, indices: list[int], levels: set[int]) -> dict[int, Survey]:
    """Tally each column, for as many rows as it takes to know it. `levels` are known as text."""
    surveys = {j: Survey() for j in indices}
    pending, awaiting_mark = set(indices), set[int]()
    for lines, columns in sheet.blocks():
        for j in pending:
            surveys[j].add(columns[j], lines)
        for j in awaiting_mark:
            dull = _TWO_WAYS if surveys[j].doubtful else _NO_MARK
            if not dull.fullmatch("\n".join(columns[j]) + "\n"):
                surveys[j].add(columns[j], lines)
        for j in [j for j in pending if surveys[j].rows >= SURVEY_ROWS]:
            if j not in levels and surveys[j].is_numeric():
                pending.remove(j)
                doubtful = surveys[j].doubtful
                if sheet.layout.delimiter != "," or (doubtful and not _is_plain(doubtful[1])):
                    awaiting_mark.add(j)
            elif len(surveys[j].levels()) > MAX_LEVELS:
                pending.remove(j)
        if sheet.decimal or any(found.marks for found in surveys.values()):
            awaiting_mark.clear()
        if not pending and not awaiting_mark:
            break
    return surveys


def _is_plain(cell: str) -> bool:
    """Whether a number is only digits and a point, as "1,200" and "1.200 €" are not."""
    return bool(re.fullmatch(r"[\s\d.eE+-]+", cell))


def numbers_column(sheet: Sheet, j: int, surveys: dict[int, Survey], notes: list[str]) -> Numbers:
    """Column j with its decimal mark: the given one, else its own cells', else the file's."""
    found, name = surveys[j], sheet.names[j]
    decimal, delimiter = sheet.decimal, sheet.layout.delimiter
    everywhere = {mark for other in surveys.values() if other.is_numeric() for mark in other.marks}
    if decimal is None and found.marks:
        decimal = found.marks.most_common(1)[0][0]
    elif decimal is None:
        decimal = next(iter(everywhere)) if len(everywhere) == 1 else None
        if found.doubtful:
            line, cell = found.doubtful
            foreign = delimiter == ";" or (delimiter != "," and found.bare)
            if not decimal and (everywhere or foreign or not _is_plain(cell)):
                raise two_ways(name, line, cell)
            if (decimal or ".") not in cell or not (decimal or delimiter == ","):
                value = readings(cell)[decimal or "."]
                notes.append(f"In {name}, {cell} is read as {value}. If it is not, set --decimal.")
    if found.percent:
        notes.append(f"In {name}, a percentage is read as a fraction: 50% is 0.5.")
    return Numbers(name, j, decimal, sheet.layout.first_line)

"""What a column of a file holds: numbers, a few levels of text, or nothing to fit with."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import Optional

from ..errors import DataError
from ..support.aliases import Number, Vector
from ..support.checks import brief
from .cells import MISSING, NO_NUMBER, key, readings
from .sheet import Sheet

MAX_LEVELS = 50
SURVEY_ROWS = 500  # enough to know a column of numbers; any other is surveyed to its end

_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row ?names?|row|obs|observation|unnamed: 0|\.\.\.1"
    r"|(no|nr|serial|(row|serial|s|sl|sr)[ _.]*(no|number))\.?)|.*[a-z]I[Dd]"
)


class Numbers:
    """A column of numbers. `decimal` is its decimal mark, or None if no cell has shown one."""

    def __init__(self, name: str, index: int, decimal: Optional[str]) -> None:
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
            if len(set(options.values())) == 1 or "," not in cell:
                return next(iter(options.values()))
            raise two_ways(self.name, line, cell)
        cure = "Correct it, leave it empty, or use --categorical if the column holds levels."
        if options:
            cure = f"The decimal mark here is {self.decimal!r}: correct it, or set --decimal."
        raise DataError(f"Line {line}, column {self.name!r}: {brief(cell)} is not a number. {cure}")

    def encode(self, values: Vector) -> list[Vector]:
        return [values]


class Levels:
    """A column of text. The first level is the baseline, and each other has an indicator."""

    def __init__(self, name: str, index: int, levels: list[str]) -> None:
        self.name, self.index, self.levels = name, index, levels
        self.codes: dict[str, Optional[int]] = dict.fromkeys(MISSING)
        self.codes.update((key(level), code) for code, level in enumerate(levels))
        self.terms = [f"{name}={level}" for level in levels[1:]]
        self.seen: set[int] = set()
        self.strict = True  # whether an unknown level is an error, or counts as missing

    def read(self, cells: Sequence[str], lines: Sequence[int]) -> tuple[Vector, bool]:
        """The number of each cell's level, with None for a missing one, and whether none is."""
        codes = {}
        for cell in dict.fromkeys(cells):
            if self.strict and key(cell) not in self.codes:
                raise DataError(
                    f"Line {lines[cells.index(cell)]}, column {self.name!r}: the model has not seen"
                    f" the level {brief(cell)}. Use one of: {', '.join(self.levels)}."
                )
            codes[cell] = self.codes.get(key(cell))
        return [codes[cell] for cell in cells], None not in codes.values()

    def encode(self, codes: Vector) -> list[Vector]:
        self.seen.update(codes)
        return [[1 if code == k else 0 for code in codes] for k in range(1, len(self.levels))]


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
        self.percent = False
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
            self.whole &= all(value % 1 == 0 for value in options.values())
            if len(options) == 1:
                self.marks[next(iter(options))] += count
            elif options["."] != options[","] and not self.doubtful:
                self.doubtful = lines[cells.index(cell)], cell

    def levels(self) -> list[str]:
        """The distinct cells in sorted order, each in its commonest spelling."""
        spelled = {key(text): text for text, _ in reversed(self.spellings.most_common())}
        return [spelled[name] for name in sorted(spelled)]

    def is_numeric(self) -> bool:
        """Words among numbers are strays, even many copies of a few of them."""
        if self.numbers >= self.words:
            return self.numbers > 0
        kinds = [bool(readings(level)) for level in self.levels() if key(level) not in NO_NUMBER]
        return 2 * sum(kinds) >= len(kinds)

    def is_empty(self) -> bool:
        return not self.numbers and not self.words

    def is_identifier(self, heading: str, index: int, has_header: bool) -> bool:
        """Whether whole numbers only label the rows. x = 1, 2, 3 under a real name does not."""
        if heading or not self.whole:
            return self.whole and bool(_IDENTIFIER.fullmatch(heading))
        return index == 0 and (has_header or (self.counts_rows and self.rows >= 10))


def survey(
    sheet: Sheet, indices: list[int], levels: set[int], mark_known: bool
) -> dict[int, Survey]:
    """Tally each column, for as many rows as it takes to know it. `levels` are known as text."""
    surveys = {j: Survey() for j in indices}

    def settled(j: int, found: Survey) -> bool:
        if j in levels or not found.is_numeric():
            return len(found.levels()) > MAX_LEVELS
        unsure = found.doubtful or sheet.delimiter == ";"
        return mark_known or not unsure or any(other.marks for other in surveys.values())

    pending = dict(surveys)
    for lines, columns in sheet.blocks():
        for j, found in pending.items():
            found.add(columns[j], lines)
        pending = {j: s for j, s in pending.items() if s.rows < SURVEY_ROWS or not settled(j, s)}
        if not pending:
            break
    return surveys


def numbers_column(
    sheet: Sheet, j: int, surveys: dict[int, Survey], decimal: Optional[str], notes: list[str]
) -> Numbers:
    """Column j with its decimal mark: the given one, else its own cells', else the file's."""
    found, name = surveys[j], sheet.names[j]
    everywhere = {mark for other in surveys.values() if other.is_numeric() for mark in other.marks}
    if decimal is None and found.marks:
        decimal = found.marks.most_common(1)[0][0]
    elif decimal is None and len(everywhere) == 1:
        decimal = everywhere.pop()
    elif decimal is None and found.doubtful:
        line, cell = found.doubtful
        if "," in cell or sheet.delimiter == ";" or everywhere:
            raise two_ways(name, line, cell)
        if sheet.delimiter != ",":
            notes.append(f"In {name}, {cell} is read with a decimal point. If not, use --decimal ,")
    if found.percent:
        notes.append(f"In {name}, a percentage is read as a fraction: 50% is 0.5.")
    return Numbers(name, j, decimal)

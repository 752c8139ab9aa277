"""What each column of a file holds: numbers, dates, a few levels of text, or nothing of use."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Optional

from ..errors import DataError, brief
from ..estimator.fit import MAX_TERMS
from .cells import MISSING, GapMarks, is_figure, is_gap, is_plain, key, readings, two_ways
from .dates import ELAPSED, ISO, NO_DATES, formats_of, looks_like_a_date, moment
from .sheet import Sheet

MAX_LEVELS = 50  # unless --categorical names the column
UNKNOWN = "?"  # the format of dates that need --date-format
SURVEY_ROWS = 500  # enough to know a column of numbers; any other is surveyed to its end

# Blocks of cells that say nothing new about the decimal mark.
_NO_MARK = re.compile(r"[^.,]*")
_TWO_WAYS = re.compile(r"(?:(?:-?[1-9][0-9]{0,2}[.,][0-9]{3})?\n)*")
_ADDRESS = re.compile(r"(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.|$)){4}")  # on the internet
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|index|idx|row ?names?|row|obs|observation|unnamed: 0|\.\.\.1"
    r"|(no|nr|serial|(row|serial|s|sl|sr)[ _.]*(no|number))\.?)|.*[a-z]I[Dd]"
)


class Survey:
    """A count of one column's cells, in bounded memory."""

    def __init__(self, gaps: GapMarks, is_categorical: bool) -> None:
        self.is_categorical = is_categorical
        self.max_levels = MAX_TERMS + 1 if is_categorical else MAX_LEVELS
        self.rows = self.numbers = self.words = self.blanks = 0
        self.spellings: Counter[str] = Counter()  # of the first few hundred distinct cells
        self.marks: Counter[str] = Counter()  # cells that only one decimal mark explains
        self.doubtful: Optional[tuple[int, str]] = None  # the first that either would
        self.whole = self.counts_rows = True
        self._gaps, self._start = gaps, 0

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        if not self.rows:
            self._start = int(cells[0].strip() != "0")
        steps = enumerate(cells, self.rows + self._start)
        self.counts_rows = self.counts_rows and all(cell.strip() == str(k) for k, cell in steps)
        self.rows += len(cells)
        for cell, count in Counter(cells).items():
            text, options = " ".join(cell.split()), readings(cell)
            if not text or text in self._gaps:
                self.blanks += count
                continue
            if text in self.spellings or len(self.spellings) < 8 * self.max_levels:
                self.spellings[text] += count
            if not is_figure(text):
                self.words += count * (not is_gap(text))
                self.blanks += count * (key(text) in MISSING)
                continue
            self.numbers += count
            self.whole &= all(value % 1 == 0 for value in options.values())
            if len(options) == 1:
                self.marks[next(iter(options))] += count
            elif len(set(options.values())) > 1 and not self.doubtful:
                self.doubtful = lines[cells.index(cell)], cell

    def levels(self, among: Optional[Counter[str]] = None) -> Counter[str]:
        """How often each level occurs: in its commonest spelling, or if categorical, in each."""
        has_no_gaps = self.is_categorical and not self.is_numeric()  # NA is then a level
        levels: Counter[str] = Counter()
        spelled: dict[str, str] = {}
        for text, count in (self.spellings if among is None else among).most_common():
            if has_no_gaps or key(text) not in MISSING:
                level = text if self.is_categorical else spelled.setdefault(key(text), text)
                levels[level] += count
        return levels

    def is_numeric(self) -> bool:
        """Words among numbers are strays, even many copies of a few of them."""
        kinds = [text for text in self.spellings if not is_gap(text)]
        if not self.numbers or all(map(_ADDRESS.fullmatch, kinds)):
            return False
        return self.numbers >= self.words or 2 * len(list(filter(is_figure, kinds))) >= len(kinds)

    def is_empty(self) -> bool:
        return not self.numbers and not self.words and len(self.levels()) < 2

    def is_identifier(self, heading: str, index: int, has_header: bool) -> bool:
        """Whether whole numbers only label the rows. x = 1, 2, 3 under a real name does not."""
        if not self.whole or heading == "NO":  # nitric oxide, unlike "No"
            return False
        if heading:
            return bool(_IDENTIFIER.fullmatch(heading))
        return index == 0 and (has_header or (self.counts_rows and self.rows >= 10))


def survey(
    sheet: Sheet, indices: Collection[int], categorical: Collection[int] = ()
) -> dict[int, Survey]:
    """Count each column's cells, for as many rows as it takes to know it and its decimal mark."""
    surveys = {j: Survey(sheet.gaps, j in categorical) for j in indices}
    pending, awaiting_mark = set(indices), set[int]()
    for lines, columns in sheet.blocks():
        for j in pending:
            surveys[j].add(columns[j], lines)
        for j in awaiting_mark:
            nothing_new = _TWO_WAYS if surveys[j].doubtful else _NO_MARK
            if not nothing_new.fullmatch("\n".join(columns[j]) + "\n"):
                surveys[j].add(columns[j], lines)
        for j, found in surveys.items():
            if j not in pending or found.rows < SURVEY_ROWS:
                continue
            may_be_dates = moment(next(iter(found.spellings), "")) is not None
            if j not in categorical and not may_be_dates and found.is_numeric():
                pending.remove(j)
                is_dressed = found.doubtful and not is_plain(found.doubtful[1])  # as "1.200 €" is
                if sheet.shape.delimiter != "," or is_dressed:
                    awaiting_mark.add(j)
            elif len(found.spellings) > found.max_levels and len(found.levels()) > found.max_levels:
                pending.remove(j)
        if sheet.flags.decimal or any(found.marks for found in surveys.values()):
            awaiting_mark.clear()
        if not pending and not awaiting_mark:
            break
    return surveys


def decimal_mark(
    sheet: Sheet, j: int, surveys: dict[int, Survey], notes: list[str], fitted: Optional[str] = None
) -> Optional[str]:
    """Of column j: by the flag, its own cells, the other columns, the `fitted` file, or custom."""
    found, name, delimiter = surveys[j], sheet.names[j], sheet.shape.delimiter
    if sheet.flags.decimal or found.marks:
        return sheet.flags.decimal or found.marks.most_common(1)[0][0]
    others = [other for other in surveys.values() if other.marks and other.is_numeric()]
    marks = {mark for other in others for mark in other.marks} or set(fitted or "")
    if not found.doubtful:
        return marks.pop() if len(marks) == 1 else None

    line, cell = found.doubtful
    is_dollars = "$" in cell and "," in cell and "R$" not in cell  # seldom a dollar twenty
    if is_dollars or (is_plain(cell) and delimiter == "," and fitted != ","):
        marks.add(".")
    elif is_plain(cell) and delimiter != ";" and not any(map(str.isdecimal, found.spellings)):
        marks = marks or {"."}  # but beside 999, 1.200 could well be twelve hundred
    if len(marks) != 1:
        raise DataError(f"Line {line}, column {name!r}: {two_ways(cell)}")
    decimal = marks.pop()
    if decimal not in cell or not (others or delimiter == ","):
        value = readings(cell)[decimal]
        notes.append(f"In {name}, {cell} is read as {value}. If it is not, set --decimal.")
    return decimal


def date_format(sheet: Sheet, found: Survey) -> Optional[str]:
    """The format that reads most of a column's cells. Numbers are dates only if every one is."""
    given = sheet.flags.date_format
    cells = [cell for cell in found.spellings if not is_gap(cell)][: 2 * MAX_LEVELS]

    def reads_most(spelling: str) -> bool:
        return 2 * sum(moment(cell, spelling) is not None for cell in cells) > len(cells)

    if not cells or found.is_categorical or given == NO_DATES:
        return None
    if given and reads_most(given):
        return given
    if found.is_numeric():  # 202401 to 202412 are as good as numbers
        is_one_year = len({re.sub(r"(?<=^\d{4})\d\d$", "", cell) for cell in cells}) == 1
        return None if is_one_year or None in map(moment, cells) else ISO
    are_dates = 2 * sum(map(looks_like_a_date, cells)) > len(cells)
    return next(filter(reads_most, (ISO, *ELAPSED)), UNKNOWN if are_dates else None)


def which_format(sheet: Sheet, j: int, found: Survey) -> DataError:
    """The question about the dates in column j, with the usual formats that read them all."""
    example = next(filter(looks_like_a_date, found.spellings))
    formats = formats_of(example)
    for block in sheet.blocks():
        cells = set(filter(looks_like_a_date, map(str.strip, block.columns[j])))
        formats = [f for f in formats if all(moment(cell, f) is not None for cell in cells)]
    cure = " or ".join(f'--date-format "{spelling}"' for spelling in formats)
    return DataError(
        f"The column {sheet.names[j]!r} holds dates such as {brief(example)}. Read them as levels"
        f" with --categorical, or give {cure or 'them one spelling and a --date-format'}"
    )

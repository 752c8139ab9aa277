"""Rows that sum up other rows: totals, subtotals, means and the like.

A row is left out unasked only if it is called a total or a mean, and is one. If it has some
other sign of being a summary, the user is asked.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Optional

from ..aliases import Matrix, Number, Vector
from .source import data_or_not

END_ROWS = 3  # at the foot of a table, where Min, Max and Mean may stand

_TOTAL = re.compile(r"(.* |sub)?totals?|sum")
# Labels that can only mean a statistic.
_PLAIN = re.compile(_TOTAL.pattern + r"|mean|median|count|variance|(std?|standard) ?(dev|err)\w*")
# Those that may be a level, as in Good, Average, Poor. The empty label is one of them.
_LEVEL = re.compile(r"all|overall|average|avg|minimum|maximum|sd|std|")
# Those that may be a name, a point of the compass or a film.
_NAME = re.compile(r"min|max|n|sem?|cv|mode|range|total .*")
# Those with such a word in them, as "All sites" has, and "All Saints" too.
_INSIDE = re.compile(r"\D*\b(totals?|sum|all|overall|mean|average|avg|(min|max)(imum)?)\b.*")
# A block with none of these words has no plain label. This is quicker than matching each cell.
_HINTS = {"total", "totals", "subtotal", "subtotals", "sum", "mean", "median", "count", "variance"}
_HINTS |= {"st", "std", "standard", "stdev", "stddev", "stderr"}


def _words(text: str) -> str:
    return " ".join(text.casefold().replace(":", " ").replace(".", " ").replace("-", " ").split())


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(_words(cell)))


def names_a_statistic(cell: str) -> bool:
    label = _words(cell)
    return bool(label) and any(kind.fullmatch(label) for kind in (_PLAIN, _LEVEL, _NAME))


def mentions_a_statistic(cell: str) -> bool:
    return names_a_statistic(cell) or bool(_INSIDE.fullmatch(_words(cell)))


class Figures(NamedTuple):
    """A block by columns: those that may hold a label, and the numbers. `used` are its samples."""

    lines: Sequence[int]
    labels: list[Sequence[str]]
    numbers: Matrix
    used: Sequence[int]


class Entry(NamedTuple):
    """One row, or the totals of `size` rows that need no look."""

    values: Vector
    size: int = 1
    line: Optional[int] = None  # of a sample that could be a summary
    cells: Sequence[str] = ()
    label: Optional[str] = None  # the cell that names a statistic, or "" if all are empty

    def has(self, kind: re.Pattern[str]) -> bool:
        return self.label is not None and bool(kind.fullmatch(self.label))


class Others:
    """The values of one column in some other rows."""

    def __init__(self, rows: list[Entry], j: int) -> None:
        rows = [row for row in rows if _is_float(row.values[j])]
        self.size = sum(row.size for row in rows)
        self.total = sum((row.values[j] for row in rows), 0.0)
        self.known = [row.values[j] for row in rows if row.size == 1]

    def has_total(self, value: Number) -> bool:
        return math.isclose(value, self.total, rel_tol=0.001)

    def has_mean(self, value: Number) -> bool:
        """To the digits that the value shows."""
        decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])
        error = 0.501 / 10**decimals + abs(value) / 1e12
        return self.size > 1 and bool(abs(value - self.total / self.size) <= error)

    def has_extreme(self, value: Number, extreme: Callable[[Vector], Number]) -> bool:
        is_possible = value in self.known or self.size > len(self.known)
        return is_possible and bool(value == extreme([value, *self.known]))

    def evidence(self, value: Number) -> int:
        """How many of the values a number accounts for, with no label to say how.

        Small tables add up by chance, as 0, 1, 2, 3 does. So a total needs three values above
        zero and none below. A mean must be a close fraction, and counts for only three.
        """
        if len(self.known) < 3:
            return 0
        positive = sum(other > 0 for other in self.known)
        if self.has_total(value) and positive >= 3 and min(self.known) >= 0:
            return positive
        close = (max(self.known) - min(self.known)) / 1000
        return 3 if value % 1 and abs(value - self.total / self.size) < close else 0


def _is_float(value: Optional[Number]) -> bool:
    return value is not None and bool(abs(value) < 1e308)


def _paired(row: Entry, rows: list[Entry]) -> list[tuple[Number, Others]]:
    pairs = [(value, Others(rows, j)) for j, value in enumerate(row.values) if _is_float(value)]
    return [(value, others) for value, others in pairs if others.size]


def _agrees(row: Entry, rows: list[Entry]) -> bool:
    """Whether a row's numbers are what its label says. A row of totals may hold means too."""
    label = row.label
    if label is None or not (pairs := _paired(row, rows)):
        return False
    if extreme := {"min": min, "max": max}.get(label.removesuffix("imum")):
        return all(o.has_extreme(value, extreme) for value, o in pairs)
    if label.startswith("total "):  # Total world may be more than the countries that are listed
        return all(value > o.total or o.has_total(value) for value, o in pairs)
    totals, means = [o.has_total(v) for v, o in pairs], [o.has_mean(v) for v, o in pairs]
    if re.search(r"\b(mean|average|avg|all|overall)\b", label) and all(means):
        return True
    is_a_total = bool(re.search(r"total|\b(sum|all|overall)\b|^$", label))
    return is_a_total and any(totals) and all(map(max, totals, means))


def _adds_up(row: Entry, rows: list[Entry]) -> bool:
    """Whether the numbers alone show a summary. Under its own word, as Summe, fewer will do."""
    words = [cell for cell in row.cells if re.fullmatch(r"(?![a-zA-Z]$)\D+", cell)]
    is_its_own = any(all(word not in other.cells for other in rows) for word in words)
    evidence = sum(others.evidence(value) for value, others in _paired(row, rows))
    return evidence >= (6 if is_its_own else 12)


def _suspects(rows: list[Entry]) -> list[tuple[Entry, bool]]:
    """The rows with a sign of being a summary, and whether each is one beyond doubt."""
    counts = Counter(row.label for row in rows)
    data = [row for row in rows if not row.has(_PLAIN)]
    suspects: list[tuple[Entry, bool]] = []
    group: list[Entry] = []  # the rows since the last suspect
    for i, row in enumerate(rows):
        at_an_end = i == 0 or i >= len(rows) - END_ROWS
        rest = [other for other in data if other is not row] if at_an_end else []
        is_under_one = bool(suspects) and suspects[-1][0] is rows[i - 1]

        agrees = _agrees(row, rest) or (not row.has(_NAME) and _agrees(row, group))
        is_alone_at_an_end = counts[row.label] == 1 and i in (0, len(rows) - 1)
        signs = [
            row.has(_PLAIN),
            agrees,
            row.label is not None and is_under_one,
            row.has(_LEVEL) and is_alone_at_an_end,
            row.line and at_an_end and (_adds_up(row, rest) or _adds_up(row, group)),
        ]
        if any(signs):
            suspects.append((row, row.has(_PLAIN) and agrees))
        elif is_under_one:
            group = [row]
        else:
            group.append(row)

    # A label such as Average is a level, unless most of the rows that have it are suspects.
    suspected = Counter(row.label for row, _ in suspects)
    levels = {label for label in counts if 2 * suspected[label] <= counts[label]} - {None}
    return [(row, is_certain) for row, is_certain in suspects if row.label not in levels]


class Summaries:
    """Watches the blocks of a table go by, and then tells which rows sum up the others.

    It keeps the first block and the last rows. Between them, it keeps only the rows whose label
    is plain or was suspect in the first block, and the totals of the others.
    """

    def __init__(self, is_data: Callable[[int], bool]) -> None:
        self._is_data = is_data
        self._rows: list[Entry] = []
        self._held: list[Figures] = []  # the last rows are in one of the last two blocks
        self._watched: set[Optional[str]] = set()
        self._is_labelled = False

    def add(self, block: Figures) -> None:
        if not self._rows:
            self._is_labelled = 2 * sum(map(any, zip(*block.labels))) > len(block.lines)
            self._rows = [self._entry(block, i) for i in range(len(block.lines))]
            self._watched = {row.label for row, _ in _suspects(self._rows)} - {None}
            return
        self._held.append(block)
        if len(self._held) > 2:
            self._condense(self._held.pop(0), last_rows=0)

    def _entry(self, block: Figures, i: int) -> Entry:
        line, values = block.lines[i], [column[i] for column in block.numbers]
        if self._is_data(line):
            return Entry(values)
        cells = [column[i].strip() for column in block.labels]
        labels = [_words(cell) for cell in cells if mentions_a_statistic(cell)]
        labels += [""] * (self._is_labelled and not any(cells))
        label = max(labels, key=lambda text: bool(_PLAIN.fullmatch(text)), default=None)
        return Entry(values, 1, line if line in block.used else None, cells, label)

    def _condense(self, block: Figures, last_rows: int) -> None:
        """Keep the rows that need a look, and add up each stretch between them."""
        size, start = len(block.lines), 0
        kept = set(range(max(size - last_rows, 0), size))
        for column in block.labels:
            if self._watched or not _HINTS.isdisjoint(_words(" ".join(column)).split()):
                labels = {cell: _words(cell) for cell in set(column)}
                cells = {c for c, s in labels.items() if s in self._watched or _PLAIN.fullmatch(s)}
                kept.update(i for i, cell in enumerate(column) if cell in cells)
        for i in sorted(i for i in kept if not self._is_data(block.lines[i])):
            self._add_up([column[start:i] for column in block.numbers])
            self._rows.append(self._entry(block, i))
            start = i + 1
        self._add_up([column[start:] for column in block.numbers])

    def _add_up(self, columns: Matrix) -> None:
        if size := len(columns[0]):
            above = self._rows.pop() if self._rows[-1].size > 1 else Entry([0.0] * len(columns), 0)
            self._rows.append(Entry(list(map(_sum, columns, above.values)), above.size + size))

    def lines(self) -> set[int]:
        """The summary rows. One that could well be data is an error."""
        for block in self._held:
            self._condense(block, END_ROWS)
        suspects = [(row.line, is_certain) for row, is_certain in _suspects(self._rows) if row.line]
        if doubts := [line for line, is_certain in suspects if not is_certain]:
            raise data_or_not(doubts, "sum up other rows")
        return {line for line, _ in suspects}


def _sum(values: Vector, start: float) -> Number:
    try:
        return sum(values, start)
    except (TypeError, OverflowError):  # a gap, or an int beyond floats
        return sum(filter(_is_float, values), start)

"""Rows that sum up other rows: totals, subtotals, means and the like, wherever they stand.

A row is one if its label and its arithmetic agree. If only one of them speaks, the user is asked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Optional

from ..aliases import Matrix, Vector
from ..errors import DataError
from .tallies import Tally, adds_up, exceeds, is_statistic, tally_of

# The words that name a statistic which can be checked.
NAMES = {
    **dict.fromkeys(["total", "totals", "subtotal", "subtotals", "sum", "all"], "sum"),
    **dict.fromkeys(["mean", "average", "avg"], "mean"),
    **dict.fromkeys(["min", "minimum", "max", "maximum"], "extreme"),
}
_TOTAL = re.compile(r"(grand |sub[- ]?)?totals?|sum")
_STATISTIC = re.compile(
    _TOTAL.pattern + r"|mean|average|avg|median|mode|range|(min|max)(imum)?|count|n|sd|sem?|cv"
    r"|variance|(std?|standard) ?(dev\w*|err\w*)?"
)
_DOUBTFUL = {"mean", "average", "avg", "median", "count"}  # unlike "Max", nobody's name
LONG_GROUP = 1000  # rows, after which only a label or the table's end prompts a look at each row
MAX_BELIED = 20  # a label that the arithmetic belies this often is a level


def _label(text: str) -> str:
    return " ".join(text.casefold().replace(":", " ").replace(".", " ").split())


def is_total(text: str) -> bool:
    """Whether a cell says "Total", "Subtotal" or the like, and nothing else."""
    return bool(_TOTAL.fullmatch(_label(text)))


def is_summary_label(text: str) -> bool:
    """Whether a cell names a statistic, as "SD" and "Total sales:" do."""
    return bool(_STATISTIC.fullmatch(_label(text)) or NAMES.keys() & _label(text).split())


class Row(NamedTuple):
    line: int
    place: int  # the number of rows of data above it
    label: Optional[str]  # None in a table with no text
    values: Vector

    def is_as_labelled(self, tallies: list[Tally]) -> bool:
        named = [NAMES[word] for word in str(self.label).split() if word in NAMES]
        plainly = is_total(str(self.label))
        return any(is_statistic(name, self.values, tallies, plainly) for name in named)


class Summaries:
    """Watches the rows go by, and then tells which of them sum up the others."""

    def __init__(self, width: int, is_data: Callable[[int], bool]) -> None:
        self._is_data, self._place, self._at_the_top = is_data, 0, list[Row]()
        # Of the whole table, of all but its first row, and of the rows since the last summary.
        self._table = self._rest = self._group = self._nothing = [Tally()] * width
        self._labelled: dict[str, list[Row]] = defaultdict(list)
        self._adding_up: dict[int, Row] = {}  # by line, the rows that the arithmetic bears out
        self._belied: Counter[str] = Counter()
        self._levels: set[str] = set()
        self._held: tuple[Sequence[int], Sequence[Sequence[str]], Matrix] = (), [], []

    def add(self, lines: Sequence[int], texts: Sequence[Sequence[str]], numbers: Matrix) -> None:
        """Take a block by columns. It is held back for a turn, in case it is the last."""
        (lines, texts, numbers), self._held = self._held, (lines, texts, numbers)
        hints = NAMES.keys() & _label(" ".join(map(" ".join, texts))).split()
        in_short_group = texts and max(tally.size for tally in self._group) < LONG_GROUP
        if hints - self._levels or in_short_group or not self._place:
            self._look_at(lines, texts, numbers)
        else:
            self._count(numbers, with_extremes=bool(texts))  # only a label can claim one

    def _count(self, columns: Matrix, with_extremes: bool = True) -> None:
        more = [tally_of(column, with_extremes) for column in columns]
        self._table = list(map(Tally.plus, self._table, more))
        self._group = list(map(Tally.plus, self._group, more))
        self._rest = list(map(Tally.plus, self._rest, more)) if self._place else self._rest
        self._place += len(columns[0])

    def _look_at(
        self, lines: Sequence[int], texts: Sequence[Sequence[str]], numbers: Matrix
    ) -> None:
        for i, (line, values) in enumerate(zip(lines, zip(*numbers))):
            cells = [_label(column[i]) for column in texts]
            label = max(filter(is_summary_label, cells), key=len, default="".join(cells))
            row = Row(line, self._place, label if texts else None, list(values))
            at_the_end = lines is self._held[0] and i >= len(lines) - 2
            if self._is_data(line) or not self._sets_aside(row, at_the_end):
                self._count([[value] for value in values])

    def _sets_aside(self, row: Row, at_the_end: bool) -> bool:
        """Record a row's label and arithmetic. Return whether it stays out of the tallies."""
        label, above = row.label or "", (self._group, self._table)
        if not row.place:
            self._at_the_top.append(row)
        is_exact = bool(_STATISTIC.fullmatch(label)) and label not in self._levels
        if is_summary_label(label) and label not in self._levels:
            self._labelled[label].append(row)
            under_another = is_exact and self._place and self._group is self._nothing
            # "Total world", under a list of some countries, is more than their sum.
            towers = at_the_end and "total" in label.split() and exceeds(row.values, self._table)
            agrees = under_another or towers or any(map(row.is_as_labelled, above))
            self._belied[label] += not agrees
            if self._belied[label] > MAX_BELIED:
                self._levels.add(label)
        elif row.label is None:
            agrees = at_the_end and adds_up(row.values, self._table)
        else:
            agrees = any(adds_up(row.values, tallies, or_means=at_the_end) for tallies in above)
        if agrees:
            self._adding_up[row.line], self._group = row, self._nothing
        return bool(agrees) or (is_exact and len(label) > 2)  # "N" and "SE" are more often places

    def lines(self) -> set[int]:
        """The summary rows. One that could well be data is an error."""
        self._look_at(*self._held)
        for row in self._at_the_top:  # these could sum up only the rows below them
            below = self._rest if row is self._at_the_top[-1] else self._table
            if row.is_as_labelled(below) or adds_up(row.values, below):
                self._adding_up[row.line] = row
        unnamed = [row for row in self._adding_up.values() if row.label not in self._labelled]
        found = {row.line for row in unnamed if row.label == ""}
        doubts = [row.line for row in unnamed if row.label != ""]
        for label, rows in self._labelled.items():
            at_an_end = len(rows) == 1 and rows[0].place in (0, self._place)
            plainly = is_total(label) and (at_an_end or label.startswith(("sub", "grand")))
            if plainly or 2 * sum(row.line in self._adding_up for row in rows) > len(rows):
                found.update(row.line for row in rows)
            elif (len(rows) == 1 and label.endswith("total")) or (at_an_end and label in _DOUBTFUL):
                doubts.append(rows[0].line)
        if doubts:
            named = " ".join(map(str, sorted(doubts)[:100]))
            raise DataError(
                f"Line {min(doubts)} may sum up other rows, or may be data. Leave such rows out"
                f" with --skip-lines {named} or keep them with --data-lines {named}"
            )
        return found

"""Rows that sum up other rows: totals, subtotals, means and the like, wherever they stand.

A row is one if its label and its arithmetic agree. If only one of them speaks, the user is asked.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Optional

from ..aliases import Matrix, Vector
from ..errors import DataError
from .tallies import Tally, adds_up, exceeds, paired, tally_of

Texts = Sequence[Sequence[str]]  # the columns of a block that may hold a label

# The words that name a statistic which can be checked.
NAMES = {
    **dict.fromkeys(["total", "totals", "subtotal", "subtotals", "sum", "all"], "sum"),
    **dict.fromkeys(["mean", "average", "avg"], "mean"),
    **dict.fromkeys(["min", "minimum", "max", "maximum"], "extreme"),
}
_TOTAL = re.compile(r"(.* |sub-?)?totals?|sum")
_PLAIN = re.compile(_TOTAL.pattern + "|mean|average|avg|median|count")  # unlike Max, nobody's name
_STATISTIC = re.compile(
    _PLAIN.pattern + r"|mode|range|(min|max)(imum)?|n|sd|sem?|cv"
    r"|variance|(std?|standard) ?(dev\w*|err\w*)?"
)
LONG_GROUP = 1000  # rows, after which only a label or the table's end prompts a look at each row
MAX_NAMED = 100  # lines in a message


def _label(text: str) -> str:
    return " ".join(text.casefold().replace(":", " ").replace(".", " ").split())


def is_total(text: str) -> bool:
    """Whether a cell says "Total", "Subtotal", "East total" or the like."""
    return bool(_TOTAL.fullmatch(_label(text)))


def is_summary_label(text: str) -> bool:
    """Whether a cell names a statistic, as "SD" and "Total sales:" do."""
    return bool(_STATISTIC.fullmatch(_label(text)) or NAMES.keys() & _label(text).split())


class Row(NamedTuple):
    line: int
    label: Optional[str]  # None in a table with no text
    values: Vector

    def is_as_labelled(self, tallies: list[Tally]) -> bool:
        """Whether every number is the statistic that is named. For a total, one sum will do."""
        label, pairs = str(self.label), paired(self.values, tallies)
        if is_total(label) and any(t.has_telling_sum(value) for value, t in pairs):
            return True
        named = [NAMES[word] for word in label.split() if word in NAMES]
        return bool(pairs) and any(all(t.has(name, value) for value, t in pairs) for name in named)


class Claim:
    """The lines with one label that the arithmetic bears out, and those that it belies."""

    def __init__(self) -> None:
        self.borne_out, self.belied = list[int](), list[int]()


class Summaries:
    """Watches the rows go by, and then tells which of them sum up the others."""

    def __init__(self, width: int, is_data: Callable[[int], bool]) -> None:
        self._is_data, self._begun, self._at_the_top = is_data, False, list[Row]()
        # Of the whole table, of all but its first row, and of the rows since the last summary.
        self._table = self._rest = self._group = self._nothing = [Tally()] * width
        self._claims: dict[str, Claim] = defaultdict(Claim)
        self._doubts = list[int]()  # the lines that add up, with no label to say so
        self._held: tuple[Sequence[int], Texts, Matrix] = (), [], []

    def add(self, lines: Sequence[int], texts: Texts, numbers: Matrix) -> None:
        """Take a block by columns. It is held back for a turn, in case it is the last."""
        (lines, texts, numbers), self._held = self._held, (lines, texts, numbers)
        hints = NAMES.keys() & _label(" ".join(map(" ".join, texts))).split()
        in_short_group = max(tally.size for tally in self._group) < LONG_GROUP
        if in_short_group or not all(map(self._is_level, hints)):
            self._look_at(lines, texts, numbers)
        else:
            self._count(numbers, with_extremes=bool(texts))  # only a label can claim one

    def _count(self, columns: Matrix, with_extremes: bool = True) -> None:
        more = [tally_of(column, with_extremes) for column in columns]
        self._table = list(map(Tally.plus, self._table, more))
        self._group = list(map(Tally.plus, self._group, more))
        self._rest = list(map(Tally.plus, self._rest, more)) if self._begun else self._rest
        self._begun = True

    def _look_at(self, lines: Sequence[int], texts: Texts, numbers: Matrix) -> None:
        for i, (line, values) in enumerate(zip(lines, zip(*numbers))):
            cells = [_label(column[i]) for column in texts]
            label = max(filter(is_summary_label, cells), key=len, default="".join(cells))
            row = Row(line, label if texts else None, list(values))
            if self._is_data(line) or not self._sets_aside(row):
                self._count([[value] for value in values])

    def _sets_aside(self, row: Row) -> bool:
        """Whether a row stays out of the tallies. One at the top is judged when the rest is in."""
        label = row.label or ""
        if not self._begun:
            self._at_the_top.append(row)
        elif self._judge(row, [self._group, self._table], row.line in self._held[0][-2:]):
            return True
        is_statistic = len(label) > 2 and _STATISTIC.fullmatch(label)  # "N" and "SE" may be places
        return bool(is_statistic) and not self._is_level(label)

    def _is_level(self, label: str) -> bool:
        """Whether a label has been belied twice, and more often than not. No total is a level."""
        claim = self._claims[label]
        return len(claim.belied) > max(1, len(claim.borne_out)) and not is_total(label)

    def _judge(self, row: Row, others: list[list[Tally]], at_an_end: bool) -> bool:
        """Record whether a row sums up one of the `others`, and what its label says to that."""
        label = row.label or ""
        if is_summary_label(label) and not self._is_level(label):
            under_another = bool(_STATISTIC.fullmatch(label)) and self._group is self._nothing
            # "Total world", beside a list of some countries, is more than their sum.
            towers = at_an_end and "total" in label.split() and exceeds(row.values, others[-1])
            agrees = under_another or towers or any(map(row.is_as_labelled, others))
            claim = self._claims[label]
            (claim.borne_out if agrees else claim.belied).append(row.line)
        elif agrees := any(adds_up(row.values, tallies, or_means=at_an_end) for tallies in others):
            (self._claims[""].borne_out if row.label == "" else self._doubts).append(row.line)
        if agrees:
            self._group = self._nothing
        return agrees

    def lines(self) -> set[int]:
        """The summary rows. One that could well be data is an error."""
        self._look_at(*self._held)
        self._group = self._table  # the top row stands under no summary
        for row in self._at_the_top:
            below = self._rest if row is self._at_the_top[-1] else self._table
            self._judge(row, [below], at_an_end=True)
        found, doubts = set[int](), list(self._doubts)
        for label, claim in self._claims.items():
            if not self._is_level(label) and (claim.borne_out or _PLAIN.fullmatch(label)):
                found.update(claim.borne_out)
                doubts += claim.belied
        if doubts:
            raise _question(sorted(doubts))
        return found


def _question(lines: list[int]) -> DataError:
    named = " ".join(map(str, lines[:MAX_NAMED]))
    every = named if len(lines) <= MAX_NAMED else f"{lines[0]}-{lines[-1]}"
    return DataError(
        f"Line {lines[0]} may sum up other rows, or may be data. Leave such rows out with"
        f" --skip-lines {named} or keep them with --data-lines {every}"
    )

"""Dates as days since the start of 1970, and elapsed times as seconds."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from itertools import product
from typing import Optional

from ..aliases import Number, Vector
from ..errors import DataError, brief
from .cells import is_gap
from .summaries import mentions_a_statistic

# These stand where a format of `strptime` would.
ISO, SECONDS, MINUTES, NO_DATES = "iso", "h:mm:ss", "h:mm", "none"
ELAPSED = {
    SECONDS: re.compile(r"(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)"),
    MINUTES: re.compile(r"(\d{1,9}):([0-5]\d(?:[.,]\d+)?)"),
}

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
# datetime.fromisoformat takes different spellings in different versions of Python.
_ISO = re.compile(
    r"(\d{4}(?=-)|19\d\d|20\d\d)-?(\d\d)(?:-?(\d\d)"
    r"(?:[T ]?(\d\d):?(\d\d)(?::?(\d\d)([.,]\d+)?)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?)?"
)
_SOME_DATE = re.compile(
    r"(?i)(\d{1,4}([-/.])\d\d?\2\d{1,4}"
    r"|\d\d?[-. ]+[a-z]{3,9}[-., ]+\d{2,4}"
    r"|[a-z]{3,9}\.? \d\d?, \d{4})"
    r"([T ]\d.*)?"
)
# By the largest unit that a format has, the days in the next one, which it leaves out.
_CYCLES = [
    ("YGc", None),
    ("yx", 36525),
    ("mbBjUW", 365),
    ("d", 31),
    ("HXp", 1),
    ("I", 1 / 2),
    ("M", 1 / 24),
    ("S", 1 / 1440),
]


def moment(text: str, spelling: str = ISO) -> Optional[Number]:
    """A date as days from 1970, where no zone means UTC. An elapsed time counts its last part.

    >>> moment("1970-01-03"), moment("19700101T1200+06"), moment("2/1/1970", "%d/%m/%Y")
    (2, 0.25, 1)
    >>> moment("1:01:05", SECONDS)
    3665.0
    """
    text = text.strip()
    if spelling in ELAPSED:
        match = ELAPSED[spelling].fullmatch(text.replace(",", "."))
        return match and sum(float(part) * 60**k for k, part in enumerate(match.groups()[::-1]))
    if "%d" in spelling and not re.search("%[YyGcx]", spelling):  # newer Pythons want a year
        text, spelling = text + " 1900", spelling + " %Y"
    try:
        time = _iso(text) if spelling == ISO else datetime.strptime(text, spelling)
        elapsed = time.replace(tzinfo=time.tzinfo or timezone.utc) - _EPOCH
    except (ValueError, OverflowError, re.error):
        return None
    return elapsed / timedelta(days=1) if elapsed.seconds or elapsed.microseconds else elapsed.days


def _iso(text: str) -> datetime:
    match = _ISO.fullmatch(text)
    if not match:
        raise ValueError(text)
    year, month, day = map(int, match.groups("1")[:3])
    hour, minute, second, fraction, sign, hours, minutes = match.groups("0")[3:]
    offset = timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1)
    rest = timedelta(seconds=float(fraction.replace(",", ".")))
    return datetime(year, month, day, int(hour), int(minute), int(second)) + rest - offset


def looks_like_a_date(text: str) -> bool:
    """Whether a cell is a date in some spelling, as "8/2/1915" and "2 Aug 1915" are."""
    return bool(_SOME_DATE.fullmatch(text))


def formats_of(text: str) -> list[str]:
    """The usual formats that read a cell.

    >>> formats_of("3/1/21"), formats_of("31 Jan 2024 1:05 PM")
    (['%d/%m/%y', '%m/%d/%y'], ['%d %b %Y %I:%M %p'])
    """
    frame = re.sub(r"\d+|[A-Za-z]{2,}", "{}", re.sub("[{}%]", "", text))
    formats: dict[str, Optional[Number]] = {}
    times = ("HMSf", "IMpf", "IMSp")
    for order, month, year, time in product(("dmy", "mdy", "ymd"), "mbB", "Yy", times):
        codes = order.replace("m", month).replace("y", year) + time
        if frame.count("{}") <= len(codes):
            spelling = frame.format(*("%" + code for code in codes))
            formats[spelling] = moment(text, spelling)
    return [spelling for spelling, value in formats.items() if value is not None]


def meaning_of(spelling: str) -> str:
    if spelling in ELAPSED:
        return "seconds" if spelling == SECONDS else "its smaller unit, so 1:30 is 90"
    return "days since 1970-01-01"


def cycle_of(spelling: str) -> Optional[Number]:
    """The time after which a format comes round to the same text, if it ever does.

    >>> cycle_of("%d/%m"), cycle_of("%H:%M"), cycle_of(SECONDS), cycle_of("%d/%m/%Y")
    (365, 1, 86400, None)
    """
    if spelling in ELAPSED:  # it may be the time of day
        return 24 * 60 ** (ELAPSED[spelling].groups - 1)
    return next((days for codes, days in _CYCLES if re.search(f"%[{codes}]", spelling)), None)


class Dates:
    """A column of dates or times. ISO dates are read whatever the format of the others.

    A format that comes round is read in the cycle that begins at `start`. With no start, no cell
    may be over half a cycle from the one above it, nor from the middle of those `fitted` before.
    """

    def __init__(
        self, name: str, spelling: str, start: Optional[str], fitted: Optional[float] = None
    ) -> None:
        self.name, self.spelling, self.start, self._fitted = name, spelling, start, fitted
        self._cycle, self._start = cycle_of(spelling), self._as_written(start or "")
        if start and self._cycle and self._start is None:
            raise DataError(f"--date-start is {brief(start)}. Write it as {name!r} has its cells.")
        self._last: list[tuple[int, str, Number]] = []  # the last row so far, if there is one
        self._extremes: Vector = []

    def middle(self) -> Optional[float]:
        return sum(self._extremes) / 2 if self._extremes else self._fitted

    def _as_written(self, cell: str) -> Optional[Number]:
        value = moment(cell, self.spelling)
        return moment(cell) if value is None and self.spelling not in ELAPSED else value

    def _comes_round(self, cell: str, value: Number) -> bool:
        """An ISO date does not, and nor does a time of 24 hours or more."""
        is_elapsed = self.spelling in ELAPSED
        return bool(value < self._cycle if is_elapsed else moment(cell) != value)

    def value_of(self, cell: str) -> Optional[Number]:
        value = self._as_written(cell)
        if value is None and not (is_gap(cell) or mentions_a_statistic(cell)):
            form = self.spelling.replace(ISO, "%Y-%m-%d")
            raise DataError(
                f"{brief(cell)} is not a date or time like {form}. Check it, and --date-format"
                f" (which is {NO_DATES} for a file with no dates)."
            )
        if value is None or not self._cycle or not self._comes_round(cell, value):
            return value
        if self._start is not None:
            return value - (value - self._start) // self._cycle * self._cycle
        if self._fitted is not None and abs(value - self._fitted) > self._cycle / 2:
            raise DataError(self._jump("the model's samples", cell))
        return value

    def refuse_jumps(self, cells: Sequence[str], values: Vector, lines: Sequence[int]) -> None:
        """Follow a file from its top, a block at a time."""
        if not self._cycle or self.start or self._fitted is not None:
            return
        rows = self._last + [row for row in zip(lines, cells, values) if row[2] is not None]
        for (_, above, before), (line, cell, value) in zip(rows, rows[1:]):
            is_far = abs(value - before) > self._cycle / 2
            if is_far and self._comes_round(above, before) and self._comes_round(cell, value):
                raise DataError(f"Line {line}, column {self.name!r}: {self._jump(above, cell)}")
        so_far = self._extremes + [value for *_, value in rows]
        self._last, self._extremes = rows[-1:], so_far and [min(so_far), max(so_far)]

    def _jump(self, origin: str, cell: str) -> str:
        return (
            f"the jump from {origin} to {cell} may be where {self.spelling} comes round. If the"
            " rows span less than one round, give the earliest of them as --date-start, in that"
            " format or in ISO's. If not, write the dates in full."
        )

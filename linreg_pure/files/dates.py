"""Dates and times, as days since the start of 1970."""

import re
from datetime import datetime, timedelta, timezone
from typing import Optional

from ..aliases import Number

ISO = "iso"  # stands for a format

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
# datetime.fromisoformat takes different spellings in different versions of Python.
_ISO = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)"
    r"(?:[T ](\d\d):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?"
)
_SOME_DATE = re.compile(
    r"(?i)(\d{1,4}([-/.])\d\d?\2\d{1,4}"
    r"|\d\d?[-. ]+[a-z]{3,9}[-., ]+\d{2,4}"
    r"|[a-z]{3,9}\.? \d\d?, \d{4})"
    r"([T ]\d.*)?"
)


def days(text: str, spelling: str = ISO) -> Optional[Number]:
    """The days from 1970 to a date in ISO 8601 or a `strptime` format. No zone means UTC.

    >>> days("1970-01-03"), days("1970-01-01T12:00+06:00"), days("2/1/1970", "%d/%m/%Y")
    (2, 0.25, 1)
    """
    try:
        moment = (
            _iso(text.strip()) if spelling == ISO else datetime.strptime(text.strip(), spelling)
        )
        elapsed = moment.replace(tzinfo=moment.tzinfo or timezone.utc) - _EPOCH
    except (ValueError, OverflowError, re.error):
        return None
    return elapsed / timedelta(days=1) if elapsed.seconds or elapsed.microseconds else elapsed.days


def _iso(text: str) -> datetime:
    match = _ISO.fullmatch(text)
    if not match:
        raise ValueError(text)
    year, month, day, hour, minute, second = map(int, match.groups("0")[:6])
    fraction, sign, hours, minutes = match.groups("0")[6:]
    offset = timedelta(hours=int(hours), minutes=int(minutes)) * (-1 if sign == "-" else 1)
    rest = timedelta(seconds=float(fraction.replace(",", ".")))
    return datetime(year, month, day, hour, minute, second) + rest - offset


def looks_like_a_date(text: str) -> bool:
    """Whether a cell is a date in some spelling, as "8/2/1915" and "2 Aug 1915" are."""
    return bool(_SOME_DATE.fullmatch(text))

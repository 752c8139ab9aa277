"""One cell of a file: a number as people write it, a missing value, or a word."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ..aliases import Number

MISSING = {"", "na", "n.a", "n/a", "#n/a", "<na>", "nan", "null", "?"}
_NO_NUMBER = re.compile(r"none|[-–—*._?]+")  # among words, these can be real levels

_CURRENCY = r"(?:[A-Z]{0,2}[$¢£¤¥₠-⃀]|USD|EUR|GBP|CHF|JPY)"
_DRESSED = re.compile(
    rf"([+-]?)\s*{_CURRENCY}?\s*([+-]?)([0-9.,][0-9.,'’\s]*?)([eE][+-]?[0-9]+)?\s*({_CURRENCY}|%|)"
)
_BRACKETED = re.compile(rf"(?:{_CURRENCY} ?)?\(")
_DIGITS = {
    decimal: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{2,3}})*[{group}'’\s][0-9]{{3}})"
        rf"(?:[{decimal}]([0-9]*))?"
    )
    for decimal, group in (".,", ",.")
}
_TO_ASCII = {ord("−"): ord("-"), **{0xFF00 + k: 0x20 + k for k in range(1, 95)}}  # full-width forms
MAX_NUMBER_LENGTH = 400


def key(text: str) -> str:
    """What two spellings of one name or level have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, Number]:
    """The cell's value under each decimal mark that makes a finite number of it.

    >>> readings("-$1,200.50"), readings("1,200"), readings("twelve")
    ({'.': -1200.5}, {'.': 1200, ',': 1.2}, {})
    """
    text = " ".join((text if text.isascii() else text.translate(_TO_ASCII)).split())
    if text.endswith(")") and text.count("(") == 1:  # an accountant's minus
        text = "-" + text[:-1].replace("(", "").strip() if _BRACKETED.match(text) else ""
    elif text.endswith("-") and re.fullmatch(rf"{_CURRENCY} ?-", text):  # and zero
        text = "0"
    match = _DRESSED.fullmatch(text) if len(text) <= MAX_NUMBER_LENGTH else None
    if not match:
        return {}
    sign, inner_sign, digits, exponent, unit = match.groups("")
    if (sign and inner_sign) or (exponent and unit):
        return {}
    found: dict[str, Number] = {}
    for decimal, pattern in _DIGITS.items():
        parts = pattern.fullmatch(digits)
        if parts and any(parts.groups()):
            whole = sign + inner_sign + re.sub("[^0-9]", "", parts[1])
            if not (parts[2] or exponent or unit == "%"):
                found[decimal] = int(whole)  # exact, unlike a float
            elif math.isfinite(
                value := float(f"{whole}.{parts[2] or 0}{'e-2' if unit == '%' else exponent}")
            ):
                found[decimal] = value
    return found


def is_gap(text: str) -> bool:
    """Whether a cell stands for a missing number, as "", "NA" and "---" do."""
    return key(text) in MISSING or bool(_NO_NUMBER.fullmatch(key(text)))


def is_word(text: str) -> bool:
    return not readings(text) and not is_gap(text)


def is_plain(text: str) -> bool:
    """Whether a number is only digits and a point, as "1,200" and "1.200 €" are not."""
    return bool(re.fullmatch(r"[\s\d.eE+-]+", text))


class Marks:
    """What --missing names. A number matches however it is spelled: -200 is also -200.0."""

    def __init__(self, marks: Sequence[str]) -> None:
        self.keys = set(map(key, marks))
        self.values = {next(iter(readings(mark).values())) for mark in marks if readings(mark)}

    def __contains__(self, cell: str) -> bool:
        return bool(self.keys) and key(cell) in self.keys

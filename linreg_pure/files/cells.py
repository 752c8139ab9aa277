"""A cell is a number as people write it, a gap, or a word. `Numbers` reads a column of numbers."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Optional

from ..aliases import Number, Vector
from ..errors import DataError, brief

MAX_NUMBER_LENGTH = 400
MISSING = {"", "na", "n.a", "n/a", "#n/a", "<na>", "nan", "null", "?"}
_NO_NUMBER = re.compile(r"none|[-–—*._?]+")  # among words, these can be real levels

_CURRENCY = r"(?:[A-Z]{0,2}[$£¤¥₠-⃀]|USD|EUR|GBP|CHF|JPY)"
_MEASURE = r"(?!(?:st|nd|rd|th)$)[A-Za-zµ°℃℉‰Α-я][^\W\d_]{0,11}(?:/[^\W\d_]+)?(?:(?<=m)[23])?"
_QUANTITY = re.compile(
    rf"([+-]?) ?({_CURRENCY}|¢)? ?([+-]?)([0-9.,][0-9.,'’ ]*?)([eE][+-]?[0-9]+)?"
    rf" ?({_CURRENCY}|¢|%|{_MEASURE})?"
)
_DIGITS = {
    decimal: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’ ][0-9]{{2,3}})*[{group}'’ ][0-9]{{3}})"
        rf"(?:[{decimal}]([0-9]*))?"
    )
    for decimal, group in (".,", ",.")
}
_UNGROUPED = str.maketrans("", "", ".,'’ ")
_BRACKETED = re.compile(rf"(?:{_CURRENCY} ?)?\(")
_FLAGS = re.compile(r"^[<>≤≥~≈]=?|([*†‡+!?]+|[(\[]\w+[)\]]|± ?[\d.,]+)$")
_TO_ASCII = {ord("−"): ord("-"), **{0xFF00 + k: 0x20 + k for k in range(1, 95)}}  # full-width forms


def key(text: str) -> str:
    """What two spellings of one name or level have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


class Quantity(NamedTuple):
    """A cell's value under each decimal mark that makes a finite number of it, and its unit."""

    readings: dict[str, Number]
    unit: str = ""


@lru_cache(maxsize=4096)
def quantity(text: str) -> Quantity:
    """
    >>> quantity("-$1,200.50"), quantity("1,200 kg").readings, quantity("twelve").readings
    (Quantity(readings={'.': -1200.5}, unit='$'), {'.': 1200, ',': 1.2}, {})
    """
    text = " ".join((text if text.isascii() else text.translate(_TO_ASCII)).split())
    if text.endswith(")") and text.count("(") == 1:  # an accountant's minus
        text = "-" + text[:-1].replace("(", "").strip() if _BRACKETED.match(text) else ""
    elif text.endswith("-") and re.fullmatch(rf"{_CURRENCY} ?-", text):  # and zero
        text = "0"
    match = _QUANTITY.fullmatch(text) if len(text) <= MAX_NUMBER_LENGTH else None
    if not match:
        return Quantity({})
    sign, before, inner_sign, digits, exponent, after = match.groups("")
    if (sign and inner_sign) or (exponent and after == "%"):
        return Quantity({})
    if after == "%":
        exponent = "e-2"
    found: dict[str, Number] = {}
    for decimal, pattern in _DIGITS.items():
        parts = pattern.fullmatch(digits)
        if parts and any(parts.groups()):
            whole = sign + inner_sign + parts[1].translate(_UNGROUPED)
            if not (parts[2] or exponent):
                found[decimal] = int(whole)  # exact, unlike a float
            elif math.isfinite(value := float(f"{whole}.{parts[2] or 0}{exponent}")):
                found[decimal] = value
    return Quantity(found, before + after if found else "")


def readings(text: str) -> dict[str, Number]:
    return quantity(text).readings


def is_figure(text: str) -> bool:
    """Whether a cell is a number, or would be but for a flag, as "<0.5" and "9*" would."""
    return bool(readings(text) or readings(_FLAGS.sub("", text.strip())))


def is_gap(text: str) -> bool:
    """Whether a cell stands for a missing number, as "", "NA" and "---" do."""
    return key(text) in MISSING or bool(_NO_NUMBER.fullmatch(key(text)))


def is_word(text: str) -> bool:
    return not is_figure(text) and not is_gap(text)


def is_plain(text: str) -> bool:
    """Whether a number is only digits and a point, as "1,200" and "1.200 €" are not."""
    return bool(re.fullmatch(r"[\s\d.eE+-]+", text))


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(_CURRENCY, unit))


def two_ways(cell: str) -> str:
    options = readings(cell)
    cure = "Name the decimal mark with --decimal . or --decimal , (a comma)."
    return f"{brief(cell)} could be {options['.']} or {options[',']}. {cure}"


class GapMarks:
    """What --missing names. A number matches however it is spelled: -200 is also -200.0."""

    def __init__(self, marks: Sequence[str]) -> None:
        self.keys = set(map(key, marks))
        numbers = [mark for mark in marks if readings(mark) and not mark[-1].isalpha()]
        self.values = {next(iter(readings(mark).values())) for mark in numbers}

    def __contains__(self, cell: str) -> bool:
        return bool(self.keys) and key(cell) in self.keys


class Numbers:
    """A column of numbers in one unit.

    `decimal` is its decimal mark, and `fitted` its unit in the file that a model was fitted to.
    Each is None if nothing has shown it.
    """

    def __init__(self, name: str, decimal: Optional[str], fitted: Optional[str] = None) -> None:
        self.name, self.decimal, self._fitted = name, decimal, fitted
        self._examples: dict[str, str] = {}  # for each unit so far, the first cell to have it

    def unit(self) -> Optional[str]:
        """If only some cells have a currency's sign, it is that sign, which sorts last."""
        return max(self._examples, default=None) if self._fitted is None else self._fitted

    def read_plain(self, cells: Sequence[str]) -> Optional[Vector]:
        """A shortcut past `value_of`, for a block that `float` reads as we would."""
        text = "".join(cells)
        if "_" in text or (self.decimal == "," and "." in text):  # float() takes 1_2 as 12
            return None
        if self.decimal == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            values = list(map(float, cells))
        except ValueError:
            return None
        return values if math.hypot(*values) < 2**53 else None  # finite, and no integer rounded

    def value_of(self, cell: str) -> Optional[Number]:
        digits = cell.removeprefix("-").replace(".", "", 1)
        if self.decimal != "," and digits.isdecimal() and len(cell) < 16:  # a shortcut
            value, unit = float(cell), ""
        elif (found := quantity(cell)).readings:
            value, unit = self._choose(found.readings, cell), found.unit
        elif is_gap(cell):
            return None
        else:
            raise DataError(
                f"{brief(cell)} is not a number. Correct it, or call it a gap with --missing. For a"
                " line of names give --header, and for a column of levels --categorical."
            )
        if unit not in self._examples and (unit or value):  # a bare 0 suits any unit
            self._check_unit(unit, cell)
            self._examples[unit] = cell
        return value

    def _choose(self, options: dict[str, Number], cell: str) -> Number:
        if self.decimal in options:
            return options[self.decimal]
        if self.decimal:
            cure = f"The decimal mark here is {self.decimal!r}: correct it, or set --decimal."
            raise DataError(f"{brief(cell)} is not a number. {cure}")
        if len(set(options.values())) > 1 and not is_plain(cell):
            raise DataError(two_ways(cell))
        return next(iter(options.values()))

    def _check_unit(self, unit: str, cell: str) -> None:
        for other, example in self._examples.items():
            if not _are_one_unit(unit, other):
                raise DataError(
                    f"{brief(cell)} and {brief(example)} differ in their unit or flag. Write the"
                    " column in one unit, leave it out of --features, or read it as levels with"
                    " --categorical."
                )
        # A new file may leave the unit off, unless it is %: a bare 5 could then be 5% or 500%.
        is_left_off = not unit and "%" not in (self._fitted or "")
        if self._fitted is not None and not (is_left_off or _are_one_unit(unit, self._fitted)):
            fitted = f"is in {self._fitted}" if self._fitted else "has no unit"
            raise DataError(f"the model's column {fitted}. Write {brief(cell)} in the same way.")


def _are_one_unit(a: str, b: str) -> bool:
    """Accountants put a currency's sign on only some of its cells."""
    return a == b or (not (a and b) and is_currency(a or b))

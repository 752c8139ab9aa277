"""The three kinds of column. Each gives the value of a cell, or None if it is missing."""

import math
from collections.abc import Sequence
from typing import Optional, Union

from ..aliases import Number, Vector
from ..errors import DataError, brief
from .cells import MISSING, Marks, is_gap, is_plain, key, readings
from .dates import ISO, days
from .summaries import is_summary_label, is_total


class Numbers:
    """`decimal` is the column's decimal mark, or None if nothing has shown one."""

    def __init__(self, name: str, decimal: Optional[str]) -> None:
        self.name, self.decimal = name, decimal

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
        if self.decimal != "," and cell.replace(".", "", 1).isdecimal() and len(cell) < 16:
            return float(cell)
        options = readings(cell)
        if self.decimal in options:
            return options[self.decimal]
        if not options and is_gap(cell):
            return None
        if not options:
            raise DataError(
                f"{brief(cell)} is not a number. Correct it, or call it a gap with --missing. For a"
                " line of names give --header, and for a column of levels --categorical."
            )
        if self.decimal:
            cure = f"The decimal mark here is {self.decimal!r}: correct it, or set --decimal."
            raise DataError(f"{brief(cell)} is not a number. {cure}")
        if len(set(options.values())) > 1 and not is_plain(cell):
            raise DataError(two_ways(cell))
        return next(iter(options.values()))


class Dates:
    """Days since 1970. ISO dates are read whatever the `spelling`."""

    def __init__(self, name: str, spelling: str) -> None:
        self.name, self.spelling = name, spelling

    def value_of(self, cell: str) -> Optional[Number]:
        for spelling in (self.spelling, ISO):
            if (value := days(cell, spelling)) is not None:
                return value
        if is_gap(cell) or is_summary_label(cell):
            return None
        form = self.spelling.replace(ISO, "%Y-%m-%d")
        raise DataError(f"{brief(cell)} is not a date like {form}. Check it, and --date-format.")


class Levels:
    """Text, as the number of each cell's level. An unknown level is an error if `strict`."""

    def __init__(self, name: str, levels: list[str], strict: bool = True) -> None:
        self.name, self.levels, self.strict = name, levels, strict
        self._codes = {key(level): code for code, level in enumerate(levels)}
        self._spelled = {level: code for code, level in enumerate(levels)}  # AA may not be Aa

    def value_of(self, cell: str) -> Optional[int]:
        code = self._spelled.get(" ".join(cell.split()), self._codes.get(key(cell)))
        if code is None and self.strict and not (key(cell) in MISSING or is_total(cell)):
            raise DataError(
                f"the model has not seen the level {brief(cell)}. Call it a gap with --missing,"
                f" or use one of: {', '.join(self.levels)}."
            )
        return code


Column = Union[Numbers, Dates, Levels]


def read_column(column: Column, cells: Sequence[str], lines: Sequence[int], marks: Marks) -> Vector:
    """The values of a block of cells, with None for a gap."""
    if not isinstance(column, Numbers):
        return _read_each(column, cells, lines, marks)
    values = column.read_plain(cells) or _read_each(column, cells, lines, marks)
    return [None if v in marks.values else v for v in values] if marks.values else values


def _read_each(column: Column, cells: Sequence[str], lines: Sequence[int], marks: Marks) -> Vector:
    """Cell by cell, but once for each spelling."""
    values: dict[str, Optional[Number]] = dict.fromkeys(cells)
    for cell in values:
        try:
            values[cell] = None if cell in marks else column.value_of(cell)
        except DataError as problem:
            line = lines[cells.index(cell)]
            raise DataError(
                f"Line {line}, column {column.name!r}: {problem} To pass over the row, give"
                f" --skip-lines {line}."
            ) from None
    return [values[cell] for cell in cells]


def two_ways(cell: str) -> str:
    options = readings(cell)
    cure = "Name the decimal mark with --decimal . or --decimal , (a comma)."
    return f"{brief(cell)} could be {options['.']} or {options[',']}. {cure}"

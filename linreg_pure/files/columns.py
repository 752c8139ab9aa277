"""The three kinds of column. Each reads a block of cells, with None for a missing value."""

import math
from collections.abc import Sequence
from typing import Optional, Union

from ..aliases import Number, Vector
from ..checked.values import brief
from ..errors import DataError
from .cells import MISSING, Marks, is_gap, is_plain, key, readings
from .dates import ISO, days
from .summaries import is_summary_label, is_total


class Numbers:
    """`decimal` is the column's decimal mark, or None if nothing has shown one."""

    def __init__(self, name: str, decimal: Optional[str]) -> None:
        self.name, self.decimal = name, decimal

    def read(self, cells: Sequence[str], lines: Sequence[int], marks: Marks) -> Vector:
        values = self._read_plain(cells) or [
            None if cell in marks else self._read_cell(cell, line)
            for cell, line in zip(cells, lines)
        ]
        return [None if v in marks.values else v for v in values] if marks.values else values

    def _read_plain(self, cells: Sequence[str]) -> Optional[Vector]:
        """A shortcut past `_read_cell`, for a block that `float` reads as we would."""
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

    def _read_cell(self, cell: str, line: int) -> Optional[Number]:
        if self.decimal != "," and cell.replace(".", "", 1).isdecimal() and len(cell) < 16:
            return float(cell)
        options = readings(cell)
        if self.decimal in options:
            return options[self.decimal]
        if not options and is_gap(cell):
            return None
        if options and self.decimal is None:
            if len(set(options.values())) == 1 or is_plain(cell):
                return next(iter(options.values()))
            raise two_ways(self.name, line, cell)
        problem = f"{brief(cell)} is not a number"
        if options:
            cure = f"The decimal mark here is {self.decimal!r}: correct it, or set --decimal."
            raise fault(line, self.name, f"{problem}. {cure}")
        raise fault(
            line,
            self.name,
            f"{problem}. Correct it, call it a gap with --missing, or pass over the row with"
            f" --skip-lines {line}. For a line of names give --header, and for a column of levels"
            " --categorical.",
        )


class Dates:
    """Days since 1970. ISO dates are read whatever the `spelling`."""

    def __init__(self, name: str, spelling: str) -> None:
        self.name, self.spelling = name, spelling

    def read(self, cells: Sequence[str], lines: Sequence[int], marks: Marks) -> Vector:
        values: dict[str, Optional[Number]] = dict.fromkeys(cells)
        for cell in values:
            if cell in marks:
                continue
            value = days(cell, self.spelling)
            values[cell] = value = days(cell) if value is None else value
            if value is None and not (is_gap(cell) or is_summary_label(cell)):
                line, form = lines[cells.index(cell)], self.spelling.replace(ISO, "%Y-%m-%d")
                cure = f"Correct it, set --date-format, or give --skip-lines {line}."
                raise fault(line, self.name, f"{brief(cell)} is not a date like {form}. {cure}")
        return [values[cell] for cell in cells]


class Levels:
    """Text, as the number of each cell's level. An unknown level is an error if `strict`."""

    def __init__(self, name: str, levels: list[str], strict: bool = True) -> None:
        self.name, self.levels, self.strict = name, levels, strict
        self._codes = {key(level): code for code, level in enumerate(levels)}
        self._spelled = {level: code for code, level in enumerate(levels)}  # AA may not be Aa

    def read(self, cells: Sequence[str], lines: Sequence[int], marks: Marks) -> Vector:
        codes: dict[str, Optional[int]] = dict.fromkeys(cells)
        for cell in codes:
            if cell in marks:
                continue
            codes[cell] = self._spelled.get(" ".join(cell.split()), self._codes.get(key(cell)))
            known = codes[cell] is not None or key(cell) in MISSING
            if self.strict and not (known or is_total(cell)):
                raise fault(
                    lines[cells.index(cell)],
                    self.name,
                    f"the model has not seen the level {brief(cell)}. Call it a gap with --missing,"
                    f" or use one of: {', '.join(self.levels)}.",
                )
        return [codes[cell] for cell in cells]


Column = Union[Numbers, Dates, Levels]


def fault(line: int, name: str, problem: str) -> DataError:
    return DataError(f"Line {line}, column {name!r}: {problem}")


def two_ways(name: str, line: int, cell: str) -> DataError:
    options, cure = readings(cell), "Name the decimal mark with --decimal . or --decimal ,"
    return fault(line, name, f"{brief(cell)} could be {options['.']} or {options[',']}. {cure}")

"""The columns and terms of a model: all that fitting decided, and that predicting needs again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product as combinations
from math import prod
from typing import Any, NamedTuple, Optional, TextIO

from ..aliases import Matrix, Vector
from ..errors import DataError
from ..estimator.settings import MAX_TERMS
from .columns import Column, Dates, Levels, Numbers
from .sheet import Block, Sheet
from .source import Flags
from .survey import numbers_column, survey
from .terms import Term, columns_in, evaluate, factors, is_power, product, spelled


class Part(NamedTuple):
    """One factor of a column of X: a term of numbers, or the indicator of one level."""

    name: str
    term: Term
    code: Optional[int] = None


@dataclass
class Design:
    """How the `columns` of a file, by name, make X, y and the weights. `missing` is --missing."""

    columns: dict[str, Column]
    features: list[Term]
    target: Term
    weights: Optional[Term]
    missing: Sequence[str]
    intercept: bool

    def __post_init__(self) -> None:
        self.parts = self._expand()
        self.names = [":".join(part.name for part in parts) for parts in self.parts]

    def _expand(self) -> list[tuple[Part, ...]]:
        """The factors of each column of X. Text gives an indicator for each of its levels.

        The indicators add up to the rest of their term. If the model has that rest already, the
        first level is the baseline, and gets none. For text alone, the rest is the intercept.
        """
        present = [sorted(map(spelled, factors(term))) for term in self.features]
        present += [[]] * self.intercept
        expanded: list[tuple[Part, ...]] = []
        for term in self.features:
            choices, names = [], sorted(map(spelled, factors(term)))
            for factor in factors(term):
                column = self.columns[factor] if isinstance(factor, str) else None
                if isinstance(column, Levels):
                    rest = [name for name in names if name != factor]
                    levels = list(enumerate(column.levels))[rest in present :]
                    choices.append([Part(f"{factor}={text}", factor, k) for k, text in levels])
                    present.append(rest)
                else:
                    choices.append([Part(spelled(factor), factor)])
            if len(expanded) + prod(map(len, choices)) > MAX_TERMS:
                raise DataError(
                    f"The columns make over {MAX_TERMS} terms. Choose fewer with --features."
                )
            expanded += combinations(*choices)
        if not expanded:
            raise DataError("The complete rows all have the same text. Name other --features.")
        return expanded

    def notes(self) -> list[str]:
        notes = []
        for name, column in self.columns.items():
            if isinstance(column, Levels):
                used = {part.code for parts in self.parts for part in parts if part.term == name}
                baseline = "" if 0 in used else f"; the baseline is {column.levels[0]}"
                notes.append(f"{name} becomes indicators{baseline}.")
        return notes

    def degrees(self, degree: int) -> list[int]:
        """The degree of each column of X. Indicators, products and powers get no further powers."""
        return [
            degree if not others and part.code is None and not is_power(part.term) else 1
            for part, *others in self.parts
        ]

    def inputs(self, *more: Optional[Term]) -> list[str]:
        """The names of the columns that the features need, and that `more` terms do."""
        terms = [*self.features, *filter(None, more)]
        return list(dict.fromkeys(name for term in terms for name in columns_in(term)))

    def values(self, sheet: Sheet, block: Block) -> dict[str, Vector]:
        """Each column's values in a block of a file, with None for a gap."""
        return {
            name: column.read(block.columns[sheet.index(name)], block.lines, sheet.gaps)
            for name, column in self.columns.items()
        }

    def columns_of_X(self, values: dict[str, Vector], lines: Sequence[int]) -> Matrix:
        """X by columns, from the values of the file's columns at some complete rows."""
        X = []
        for name, parts in zip(self.names, self.parts):
            column, *others = (
                evaluate(term, values, lines)
                if code is None
                else [1 if found == code else 0 for found in values[str(term)]]
                for _, term, code in parts
            )
            for other in others:
                column = product(name, column, other, lines)
            X.append(column)
        return X

    def weights_at(self, values: dict[str, Vector], lines: Sequence[int]) -> Optional[Vector]:
        if self.weights is None:
            return None
        weights = evaluate(self.weights, values, lines)
        if weights and (least := min(weights)) < 0:
            line = lines[weights.index(least)]
            raise DataError(
                f"Line {line}: the weight {spelled(self.weights)} is {least}, and none may be"
                f" negative. Correct it, or pass over the row with --skip-lines {line}."
            )
        return weights

    def with_levels(self, seen: dict[str, set[int]]) -> "Design":
        """The design without the levels that were not `seen`. Their rows count as having a gap."""
        columns = dict(self.columns)
        for name, column in self.columns.items():
            if isinstance(column, Levels):
                levels = [column.levels[code] for code in sorted(seen[name])]
                columns[name] = Levels(name, levels, strict=False)
        return replace(self, columns=columns)

    def sheet_of(self, file: TextIO, flags: Flags) -> Sheet:
        """Another file, with the same marks for a gap."""
        flags = flags._replace(missing=[*self.missing, *flags.missing])
        return Sheet(file, flags, self.inputs(), may_be_one_column=True)

    def put_to(self, sheet: Sheet, names: list[str], notes: list[str]) -> "Design":
        """The design for another file, of which it reads only the named columns."""
        if not sheet.has_header and sheet.width == len(names) and names != sheet.names:
            sheet.names = list(names)
            notes.append(f"With no header, the columns are taken as {', '.join(names)}.")
        places = {name: sheet.index(name, by_number=False) for name in names}
        for name, j in places.items():
            sheet.names[j] = name  # in the model's letter case
        numeric = {places[name] for name in names if isinstance(self.columns[name], Numbers)}
        sheet.has_features = lambda cells: self._can_read(sheet, cells)
        surveys = survey(sheet, numeric | set(sheet.layout.numeric))  # any may show a decimal mark
        columns = {name: self.columns[name] for name in names}
        for name, column in columns.items():
            if isinstance(column, Numbers):
                columns[name] = numbers_column(sheet, places[name], surveys, notes, column.decimal)
            elif isinstance(column, Dates):
                columns[name] = Dates(name, sheet.flags.date_format or column.spelling)
            else:
                columns[name] = Levels(name, column.levels)
        return replace(self, columns=columns)

    def _can_read(self, sheet: Sheet, cells: list[str]) -> bool:
        """Whether a row has all the features, whatever its other cells hold."""
        try:
            for name in self.inputs():
                if self.columns[name].read([cells[sheet.index(name)]], [0], sheet.gaps) == [None]:
                    return False
        except (DataError, IndexError):
            return False
        return True

    def to_dict(self) -> dict[str, Any]:
        columns = [
            {
                "name": name,
                "levels": column.levels if isinstance(column, Levels) else None,
                "decimal": column.decimal if isinstance(column, Numbers) else None,
                "date_format": column.spelling if isinstance(column, Dates) else None,
            }
            for name, column in self.columns.items()
        ]
        terms = {"target": self.target, "features": self.features, "weights": self.weights}
        return {"columns": columns, **terms, "missing": list(self.missing)}

    @staticmethod
    def from_dict(saved: dict[str, Any], intercept: bool) -> "Design":
        """Version 1 has only the target's name, and each feature's name and levels."""
        columns: dict[str, Column] = {}
        for entry in saved["columns"]:
            name = entry["name"]
            if entry.get("levels") is not None:
                columns[name] = Levels(name, entry["levels"])
            elif entry.get("date_format"):
                columns[name] = Dates(name, entry["date_format"])
            else:
                columns[name] = Numbers(name, entry.get("decimal"))
        features = saved.get("features", [entry["name"] for entry in saved["columns"]])
        weights, missing = saved.get("weights"), saved.get("missing", [])
        return Design(columns, features, saved["target"], weights, missing, intercept)


def complete(
    values: dict[str, Vector], lines: Sequence[int]
) -> tuple[dict[str, Vector], Sequence[int]]:
    """The same, without the rows that lack a value."""
    try:
        for column in values.values():
            sum(column)  # fails on None, and is quicker than a search for it
        return values, lines
    except (TypeError, OverflowError):
        rows = [i for i, row in enumerate(zip(*values.values())) if None not in row]
    kept = {name: [column[i] for i in rows] for name, column in values.items()}
    return kept, [lines[i] for i in rows]

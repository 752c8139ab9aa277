"""The columns and terms of a model: all that fitting decided, and that predicting needs again."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product as combinations
from math import prod
from typing import NamedTuple, Optional, TextIO, Union

from ..aliases import Matrix, Vector
from ..errors import DataError, brief
from ..estimator.fit import MAX_TERMS
from .cells import MISSING, GapMarks, Numbers, key
from .dates import Dates
from .sheet import CellBlock, Sheet
from .source import Flags, fault
from .summaries import is_total
from .survey import decimal_mark, survey
from .terms import Term, columns_in, evaluate, factors, is_power, product, spelled, unordered

Values = dict[str, Vector]  # for each column by name, its numbers or levels, with None for a gap


class Levels:
    """A column of text. The first level is the baseline. Another is an error if `strict`."""

    def __init__(self, name: str, levels: list[str], strict: bool) -> None:
        self.name, self.levels, self.strict = name, levels, strict
        self._exact, self._by_key = set(levels), {key(level): level for level in levels}

    def value_of(self, cell: str) -> Optional[str]:
        text = " ".join(cell.split())
        if level := text if text in self._exact else self._by_key.get(key(cell)):  # AA is not Aa
            return level
        if key(cell) in MISSING or (self.strict and is_total(cell)):
            return None
        if not self.strict:
            return text
        raise DataError(
            f"the model has not seen the level {brief(cell)}. Call it a gap with --missing,"
            f" or use one of: {', '.join(self.levels)}."
        )


Reader = Union[Numbers, Dates, Levels]


def _read(column: Reader, cells: Sequence[str], lines: Sequence[int], marks: GapMarks) -> Vector:
    if not isinstance(column, Numbers):
        return _read_each(column, cells, lines, marks)
    plain = column.read_plain(cells)
    values = plain or _read_each(column, cells, lines, marks)
    if marks.values:
        values = [None if value in marks.values else value for value in values]
    if plain:  # one cell shows the column that these have no unit
        i = next((i for i, value in enumerate(values) if value), 0)
        _read_each(column, [cells[i]], [lines[i]], marks)
    return values


def _read_each(
    column: Reader, cells: Sequence[str], lines: Sequence[int], marks: GapMarks
) -> Vector:
    """Cell by cell, but once for each spelling."""
    values = dict.fromkeys(cells)
    for cell in values:
        try:
            values[cell] = None if cell in marks else column.value_of(cell)
        except DataError as problem:
            raise fault(lines[cells.index(cell)], str(problem), column.name) from None
    return [values[cell] for cell in cells]


def complete(values: Values, lines: Sequence[int]) -> tuple[Values, Sequence[int]]:
    """The same, without the rows that lack a value."""
    if all(all(column) or None not in column for column in values.values()):  # all() is quick
        return values, lines
    rows = [i for i, row in enumerate(zip(*values.values())) if None not in row]
    kept = {name: [column[i] for i in rows] for name, column in values.items()}
    return kept, [lines[i] for i in rows]


class Part(NamedTuple):
    """One factor of a column of X: a term of numbers, or the indicator of one level."""

    term: Term
    level: Optional[str] = None
    is_baseline: bool = False


Product = tuple[Part, ...]  # one column of X


def _name(parts: Product) -> str:
    return ":".join(spelled(p.term) + ("" if p.level is None else f"={p.level}") for p in parts)


def _products(term: Term, columns: dict[str, Reader]) -> Iterator[Product]:
    """A term's columns of X, if every level had an indicator."""
    choices = []
    for factor in factors(term):
        column = columns[factor] if isinstance(factor, str) else None
        if isinstance(column, Levels):
            choices.append([Part(factor, text, k == 0) for k, text in enumerate(column.levels)])
        else:
            choices.append([Part(factor)])
    _check_size(prod(max(len(parts) - 1, 1) for parts in choices))
    return combinations(*choices)


def independent_products(
    features: list[Term], columns: dict[str, Reader], intercept: bool
) -> list[Product]:
    """The columns of X, without the dummy-variable trap.

    A column's indicators add up to 1. So beside the others, the product that has a baseline adds
    only its other factors: g=a:x adds x, and g=a adds the intercept. It is left out if the model
    has those already.
    """
    present = {unordered(factors(term)) for term in features}
    if intercept:
        present.add(())
    kept: list[list[Product]] = [[] for _ in features]
    for i, term in sorted(enumerate(features), key=lambda pair: len(factors(pair[1]))):
        added = set()
        for parts in _products(term, columns):
            rest = unordered([part.term for part in parts if not part.is_baseline])
            if len(rest) == len(parts) or rest not in present:
                kept[i].append(parts)
                added.add(rest)
        present |= added
        _check_size(sum(map(len, kept)))
    return [parts for products in kept for parts in products]


def products_named(
    names: list[str], features: list[Term], columns: dict[str, Reader]
) -> list[Product]:
    """The columns of X that a saved model has."""
    by_name = {_name(parts): parts for term in features for parts in _products(term, columns)}
    return [by_name[name] for name in names]


def _check_size(terms: int) -> None:
    if terms > MAX_TERMS:
        raise DataError(f"The columns make over {MAX_TERMS} terms. Choose fewer with --features.")


class Design(NamedTuple):
    """How the `columns` of a file, by name, make X, y and the weights. `missing` is --missing."""

    columns: dict[str, Reader]
    features: list[Term]
    products: list[Product]
    target: Term
    weights: Optional[Term]
    missing: Sequence[str]

    @property
    def names(self) -> list[str]:
        return list(map(_name, self.products))

    def baselines(self) -> dict[str, Optional[str]]:
        """For each column of text, the level that has no indicator, if there is one."""
        coded = [part.term for parts in self.products for part in parts if part.is_baseline]
        texts = [column for column in self.columns.values() if isinstance(column, Levels)]
        return {text.name: None if text.name in coded else text.levels[0] for text in texts}

    def degrees(self, degree: int) -> list[int]:
        """The degree of each column of X. Indicators, products and powers get no further powers."""
        return [
            degree if not others and part.level is None and not is_power(part.term) else 1
            for part, *others in self.products
        ]

    def inputs(self, *more: Optional[Term]) -> list[str]:
        """The names of the columns that the features need, and that `more` terms do."""
        return columns_in(*self.features, *more)

    def values(self, sheet: Sheet, block: CellBlock) -> Values:
        return {
            name: _read(column, block.columns[sheet.index(name)], block.lines, sheet.gaps)
            for name, column in self.columns.items()
        }

    def can_read(self, sheet: Sheet, names: list[str], cells: list[str]) -> bool:
        """Whether a row has a value in each of some columns, whatever its other cells hold."""
        try:
            found = {name: cells[sheet.index(name)] for name in names}
            return all(
                cell not in sheet.gaps and self.columns[name].value_of(cell) is not None
                for name, cell in found.items()
            )
        except (DataError, IndexError):
            return False

    def columns_of_X(self, values: Values, lines: Sequence[int]) -> Matrix:
        """X by columns, from the values of the file's columns at some complete rows."""
        X = []
        for parts in self.products:
            column, *others = (
                evaluate(term, values, lines)
                if level is None
                else [1 if found == level else 0 for found in values[str(term)]]
                for term, level, _ in parts
            )
            for other in others:
                column = product(_name(parts), column, other, lines)
            X.append(column)
        return X

    def weights_at(self, values: Values, lines: Sequence[int]) -> Optional[Vector]:
        if self.weights is None:
            return None
        if isinstance(self.weights, list) and self.weights[0] == "weight":  # from --sigma
            return _inverse_squares(evaluate(self.weights[1], values, lines), lines)
        weights = evaluate(self.weights, values, lines)
        if weights and (least := min(weights)) < 0:
            problem = f"the weight {spelled(self.weights)} is {least}, and none may be negative."
            raise fault(lines[weights.index(least)], problem)
        return weights


def _inverse_squares(sigmas: Vector, lines: Sequence[int]) -> Vector:
    """The weights 1/σ²."""
    for sigma, line in zip(sigmas, lines):
        if not 1e-150 < sigma < 1e150:
            raise DataError(
                f"Line {line}: --sigma is {brief(sigma)}, and must be from 1e-150 to 1e150. Correct"
                f" it, or pass over the row with --skip-lines {line}"
            )
    return [1 / sigma / sigma for sigma in sigmas]


# Another file, for a design that exists


def sheet_for(design: Design, file: TextIO, flags: Flags) -> Sheet:
    flags = flags._replace(missing=[*design.missing, *flags.missing])
    return Sheet(file, flags, design.inputs(), for_a_model=True)


def put_to(design: Design, sheet: Sheet, names: list[str]) -> tuple[Design, list[str]]:
    """The design for another file, of which it reads only the named columns, and the notes."""
    flags, notes = sheet.flags, []
    if not sheet.has_header and sheet.width == len(names) and names != sheet.names:
        sheet.names = list(names)
        notes.append(f"With no header, the columns are taken as {', '.join(names)}.")
    places = {name: sheet.index(name, by_number=False) for name in names}
    for name, j in places.items():
        sheet.names[j] = name  # in the model's letter case
    numeric = {j for name, j in places.items() if isinstance(design.columns[name], Numbers)}
    sheet.is_usable = partial(design.can_read, sheet, design.inputs())
    surveys = survey(sheet, numeric | set(sheet.numeric))  # any may show a decimal mark
    columns: dict[str, Reader] = {}
    for name in names:
        column = design.columns[name]
        if isinstance(column, Numbers):
            decimal = decimal_mark(sheet, places[name], surveys, notes, column.decimal)
            columns[name] = Numbers(name, decimal, column.unit())
        elif isinstance(column, Dates):
            spelling, start = flags.date_format or column.spelling, flags.date_start or column.start
            columns[name] = Dates(name, spelling, start, column.middle())
        else:
            columns[name] = Levels(name, column.levels, strict=True)
    design = design._replace(columns=columns)
    sheet.is_usable = partial(design.can_read, sheet, design.inputs())  # with this file's marks
    return design, notes

"""From a file to X and y: which columns to use, and which rows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Optional, TypeVar, Union

from ..errors import DataError
from ..estimator.moments import MAX_TERMS
from ..support.aliases import Matrix, Vector
from ..support.checks import brief
from .cells import is_word, key
from .columns import MAX_LEVELS, Levels, Numbers, Survey, numbers_column, survey
from .sheet import Path, Sheet, open_text

Column = Union[Numbers, Levels]
Choice = Union[str, int]  # a column's name in any letter case, or its number from 1
Chunks = Iterator[tuple[list[Any], Vector]]
Result = TypeVar("Result")


def find_column(sheet: Sheet, choice: Choice, *, by_number: bool = True) -> int:
    """The index of a column."""
    text = str(choice)
    if isinstance(choice, str):
        if text in sheet.names:
            return sheet.names.index(text)
        matches = [j for j, name in enumerate(sheet.names) if key(name) == key(text)]
        if len(matches) == 1:
            return matches[0]
    if by_number and text.isdecimal() and 1 <= int(text) <= sheet.width:
        return int(text) - 1
    raise DataError(
        f"There is no column {brief(choice)}. The columns are: {', '.join(sheet.names)}."
    )


def complete_rows(sheet: Sheet, columns: Sequence[Column]) -> Iterator[tuple[Any, Any, Matrix]]:
    """For each block: its lines, those that have every value, and their terms by column."""
    for lines, cells in sheet.blocks():
        read = [column.read(cells[column.index], lines) for column in columns]
        values, kept = [found for found, _ in read], lines
        if not all(complete for _, complete in read):
            rows = [i for i, row in enumerate(zip(*values)) if None not in row]
            values, kept = [[found[i] for i in rows] for found in values], [lines[i] for i in rows]
        yield lines, kept, [term for c, found in zip(columns, values) for term in c.encode(found)]


def _some(lines: list[int], count: int) -> str:
    return f"line{'s' * (count > 1)} {', '.join(map(str, lines[:5]))}{', ...' * (count > 5)}"


class Selection:
    """The target and the features of a file, with a note for each decision made on the way."""

    def __init__(
        self,
        sheet: Sheet,
        target: Optional[Choice] = None,
        features: Optional[Sequence[Choice]] = None,
        categorical: Sequence[Choice] = (),
        decimal: Optional[str] = None,
    ) -> None:
        if decimal not in (None, ".", ","):
            raise DataError(f"--decimal is {brief(decimal)}. Give '.' or ','.")
        self.sheet, self.notes, self.features = sheet, list[str](), list[Column]()
        chosen = [find_column(sheet, choice) for choice in features or ()]
        levels = {find_column(sheet, choice) for choice in categorical}
        y = None if target is None else find_column(sheet, target)
        everything = list(range(sheet.width))
        wanted = chosen + [y] if chosen and y is not None else everything
        surveys = survey(sheet, wanted, levels, decimal is not None)
        if y is None:
            y = max((j for j in everything if not surveys[j].is_empty()), default=sheet.width - 1)
            self.notes.append(f"The target is the last column, {sheet.names[y]}. See --target.")
        if not surveys[y].is_numeric():
            example = next(filter(is_word, surveys[y].spellings), "")
            raise DataError(
                f"The target {sheet.names[y]!r} holds no numbers but {brief(example)}. Name one"
                f" with --target, or check --delimiter. The columns are: {', '.join(sheet.names)}."
            )
        if len({y, *chosen}) != 1 + len(chosen):
            raise DataError(
                f"A column is used twice, and the target is {sheet.names[y]!r}. Name each column"
                " once among --target and --features."
            )
        self.target = numbers_column(sheet, y, surveys, decimal, self.notes)
        for j in chosen or [j for j in everything if j != y]:
            found, name = surveys[j], sheet.names[j]
            reason = self._unusable(j, found, j in levels, bool(chosen))
            if reason and chosen:
                raise DataError(f"The column {name!r} {reason}. Leave it out of --features.")
            if reason:
                self.notes.append(f"Left out {name}: it {reason}.")
            elif found.is_numeric() and j not in levels:
                self.features.append(numbers_column(sheet, j, surveys, decimal, self.notes))
            else:
                self.features.append(Levels(name, j, found.levels()))
                if len(found.spellings) > len(found.levels()):
                    self.notes.append(
                        f"In {name}, levels that differ only in case or a last dot are one."
                    )
        self._check_terms()

    def _unusable(self, j: int, found: Survey, as_levels: bool, chosen: bool) -> Optional[str]:
        sheet = self.sheet
        if found.is_empty():
            return "is empty"
        if found.is_numeric() and not as_levels:
            alone = not sheet.has_header and sheet.width == 2
            identifier = found.is_identifier(sheet.headings[j], j, sheet.has_header)
            return "is an index or identifier" if identifier and not (chosen or alone) else None
        count = len(found.levels())
        if count > MAX_LEVELS:
            return f"is text with over {MAX_LEVELS} different values"
        cells = sum(found.spellings.values())
        if not (chosen or as_levels) and (count == cells or count > max(10, cells / 2)):
            return "is text that differs from row to row, like an identifier"
        return "is the same text in every row" if count == 1 else None

    @property
    def names(self) -> list[str]:
        """The name of each column of X."""
        return [term for column in self.features for term in column.terms]

    def _check_terms(self) -> None:
        if not self.names:
            raise DataError(
                f"No column is left to predict {self.target.name!r} from. Name some with"
                f" --features, or check --delimiter. Columns: {', '.join(self.sheet.names)}."
            )
        if len(self.names) > MAX_TERMS:
            raise DataError(
                f"The columns make over {MAX_TERMS} terms. Choose some with --features."
            )

    def read(self, consume: Callable[[Chunks], Result]) -> Result:
        """Give `consume` the samples, as (X, y) chunks, and complete the notes.

        If a level turns out to occur only in rows that are left out, it starts again without it.
        """
        result = consume(self._chunks())
        stale = [c for c in self.features if isinstance(c, Levels) and len(c.seen) < len(c.levels)]
        for old in stale:
            new = Levels(old.name, old.index, [old.levels[code] for code in sorted(old.seen)])
            new.strict = False
            self.features[self.features.index(old)] = new
        if stale:
            self._check_terms()
            result = consume(self._chunks())
        sheet, notes = self.sheet, self.notes
        for column in self.features:
            if isinstance(column, Levels):
                notes.append(
                    f"{column.name} becomes indicators; the baseline is {column.levels[0]}."
                )
        for lines, place in ((sheet.titles, "above"), (sheet.footer, "below")):
            if lines:
                notes.append(f"Left out {_some(lines, len(lines))}, {place} the table.")
        if self._gaps:
            where = _some(self._gap_lines, self._gaps)
            notes.append(f"Left out {self._gaps} row(s) with a missing value: {where}.")
        return result

    def _chunks(self) -> Chunks:
        self._gaps, self._gap_lines, count = 0, list[int](), 0
        for lines, kept, columns in complete_rows(self.sheet, [*self.features, self.target]):
            self._gaps, count = self._gaps + len(lines) - len(kept), count + len(kept)
            if len(kept) < len(lines) and len(self._gap_lines) < 5:
                self._gap_lines += sorted(set(lines) - set(kept))
            if kept:
                yield list(zip(*columns[:-1])), columns[-1]
        if not count:
            raise DataError("Every row has a missing value. Choose fewer columns with --features.")


class Table(NamedTuple):
    """The samples of a file. `names` are those of X's columns; `notes` tell what was decided."""

    X: Matrix
    y: Vector
    names: list[str]
    target: str
    notes: list[str]


def read_table(
    path: Path,
    target: Optional[Choice] = None,
    features: Optional[Sequence[Choice]] = None,
    *,
    categorical: Sequence[Choice] = (),
    delimiter: Optional[str] = None,
    decimal: Optional[str] = None,
    header: Optional[bool] = None,
    encoding: str = "utf-8",
) -> Table:
    """Read a file as the command line does. Each keyword is the flag of the same name.

    >>> X, y, names, target, notes = read_table("docs/examples/houses.csv")
    >>> names, target
    (['size', 'bedrooms', 'district=north', 'district=south'], 'price')
    """

    def collect(chunks: Chunks) -> tuple[Matrix, Vector]:
        X, y = [], []
        for rows, values in chunks:
            X += [list(row) for row in rows]
            y += values
        return X, y

    features = [features] if isinstance(features, (str, int)) else features
    categorical = [categorical] if isinstance(categorical, (str, int)) else categorical
    with open_text(path, encoding) as file:
        wanted = [str(choice) for choice in [target, *(features or ())] if choice is not None]
        selection = Selection(
            Sheet(file, delimiter, header, wanted), target, features, categorical, decimal
        )
        X, y = selection.read(collect)
    return Table(X, y, selection.names, selection.target.name, selection.notes)

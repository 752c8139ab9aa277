"""From a file to X and y: which columns to use, and which rows."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Optional, TypeVar, Union

from ..aliases import Matrix, Vector
from ..checked.values import brief
from ..errors import DataError
from ..estimator.settings import MAX_TERMS
from .cells import is_word, key
from .columns import MAX_LEVELS, Levels, Numbers, Survey, numbers_column, survey
from .sheet import Lines, Path, Sheet, open_text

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


def complete_rows(
    sheet: Sheet, columns: Sequence[Column], keep_empty: bool = False
) -> Iterator[tuple[Any, Any, Matrix]]:
    """For each block: its lines, those that have every value, and their terms by column."""
    for lines, cells in sheet.blocks(keep_empty):
        read = [column.read(cells[column.index], lines) for column in columns]
        values, kept = [found for found, _ in read], lines
        if not all(complete for _, complete in read):
            rows = [i for i, row in enumerate(zip(*values)) if None not in row]
            values, kept = [[found[i] for i in rows] for found in values], [lines[i] for i in rows]
        yield lines, kept, [term for c, found in zip(columns, values) for term in c.encode(found)]


class Selection:
    """The target and the features of a file, with a note for each decision made on the way."""

    def __init__(
        self,
        sheet: Sheet,
        target: Optional[Choice] = None,
        features: Optional[Sequence[Choice]] = None,
        categorical: Sequence[Choice] = (),
        intercept: bool = True,
    ) -> None:
        self.sheet, self.notes, self.features = sheet, list[str](), list[Column]()
        chosen = [find_column(sheet, choice) for choice in features or ()]
        levels = {find_column(sheet, choice) for choice in categorical}
        y = None if target is None else find_column(sheet, target)
        everything = list(range(sheet.width))
        wanted = chosen + [y] if chosen and y is not None else everything
        surveys = survey(sheet, wanted, levels)
        if y is None:
            blank = [
                j for j in everything if surveys[j].is_empty() or self._is_aside(j, surveys[j])
            ]
            y = max(set(everything) - set(blank), default=sheet.width - 1)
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
        self.target = numbers_column(sheet, y, surveys, self.notes)
        for j in chosen or [j for j in everything if j != y]:
            found, name = surveys[j], sheet.names[j]
            reason = self._unusable(j, found, j in levels, bool(chosen))
            if reason and chosen:
                raise DataError(f"The column {name!r} {reason}. Leave it out of --features.")
            if reason:
                self.notes.append(f"Left out {name}: it {reason}.")
            elif found.is_numeric() and j not in levels:
                self.features.append(numbers_column(sheet, j, surveys, self.notes))
            else:
                # With no intercept to stand for a baseline, the first text column has none.
                baseline = intercept or any(isinstance(c, Levels) for c in self.features)
                self.features.append(Levels(name, j, found.levels(j in levels), baseline))
                if len(found.spellings) > len(found.levels(j in levels)):
                    self.notes.append(
                        f"In {name}, levels that differ only in case or a last dot count as one."
                        " --categorical keeps them apart."
                    )
        self._check_terms()

    def _is_aside(self, j: int, found: Survey) -> bool:
        """Whether a column is remarks or a sum at the side: mostly empty, and text or unnamed."""
        unnamed = self.sheet.has_header and not self.sheet.headings[j]
        return found.is_sparse() and (unnamed or not found.is_numeric())

    def _unusable(self, j: int, found: Survey, as_levels: bool, chosen: bool) -> Optional[str]:
        sheet = self.sheet
        if found.is_empty():
            return "is empty"
        if self._is_aside(j, found) and not (chosen or as_levels):
            return "is mostly empty"
        if found.is_numeric() and not as_levels:
            alone = not sheet.has_header and sheet.width == 2
            identifier = found.is_identifier(sheet.headings[j], j, sheet.has_header)
            return "is an index or identifier" if identifier and not (chosen or alone) else None
        count = len(found.levels(as_levels))
        if count > MAX_LEVELS:
            return f"is text with over {MAX_LEVELS} different values"
        cells = sum(found.spellings.values())
        if not (chosen or as_levels) and (count == cells or count > max(10, cells / 2)):
            return "is text that differs from row to row, like an identifier"
        if count == 1 and len(found.spellings) > 1:
            return "differs only in letter case (see --categorical)"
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
            levels = [old.levels[code] for code in sorted(old.seen)]
            new = Levels(old.name, old.index, levels, old.baseline)
            new.strict = False
            self.features[self.features.index(old)] = new
        if stale:
            self._check_terms()
            result = consume(self._chunks())
        for column in self.features:
            if isinstance(column, Levels):
                baseline = f"; the baseline is {column.levels[0]}" * column.baseline
                self.notes.append(f"{column.name} becomes indicators{baseline}.")
        self.notes += self.sheet.notes()
        if self._gaps.count:
            gaps = self._gaps
            self.notes.append(f"Left out {gaps.count} row(s) with a missing value: {gaps}.")
        return result

    def _chunks(self) -> Chunks:
        self._gaps, count = Lines(), 0
        for lines, kept, columns in complete_rows(self.sheet, [*self.features, self.target]):
            if len(kept) < len(lines):
                self._gaps.add(set(lines) - set(kept))
            if kept:
                count += len(kept)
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
    skip: int = 0,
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
        sheet = Sheet(file, wanted, delimiter=delimiter, decimal=decimal, header=header, skip=skip)
        selection = Selection(sheet, target, features, categorical)
        X, y = selection.read(collect)
    return Table(X, y, selection.names, selection.target.name, selection.notes)

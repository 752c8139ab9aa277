"""From a file to its samples: `read_samples` streams them, and `read_table` collects them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Optional, TextIO, TypeVar, Union

from ..aliases import Matrix, Vector
from ..errors import DataError, brief
from .cells import Numbers, is_currency
from .dates import Dates
from .design import Design, Levels, Values, complete, put_to, sheet_for
from .selection import Request, Selection
from .sheet import CellBlock, Choice, Sheet
from .source import Flags, Lines, Source, open_text
from .summaries import Figures, Summaries
from .survey import survey
from .terms import columns_in, evaluate, spelled

Result = TypeVar("Result")

MAX_SUMMED = 10  # columns are evidence enough of a summary row


class Chunk(NamedTuple):
    """Some samples, with X by columns."""

    lines: Sequence[int]
    columns: Matrix
    y: Vector
    weights: Optional[Vector]


class FileSamples:
    """The samples of a file, a chunk at a time. While it is open, they can be iterated again."""

    def __init__(self, sheet: Sheet, design: Design, notes: list[str]) -> None:
        self._sheet, self.design, self.notes = sheet, design, notes
        self._has_target = set(columns_in(design.target)) <= set(design.columns)
        self._gaps, self._lacking = Lines(), Counter[str]()
        self.summaries = Summaries(sheet.is_named_as_data)
        self.levels = {name: Counter[str]() for name in self._columns(Levels)}  # of the samples

    def _columns(self, kind: type) -> list[str]:
        return [name for name, column in self.design.columns.items() if isinstance(column, kind)]

    def __iter__(self) -> Iterator[Chunk]:
        for block in self._sheet.blocks():
            values, lines = complete(self.design.values(self._sheet, block), block.lines)
            if lines:
                yield self._chunk(values, lines)

    def _chunk(self, values: Values, lines: Sequence[int]) -> Chunk:
        design = self.design
        y = evaluate(design.target, values, lines) if self._has_target else []
        return Chunk(lines, design.columns_of_X(values, lines), y, design.weights_at(values, lines))

    def first_reading(self) -> Iterator[Chunk]:
        """The same chunks, with a watch for gaps, levels, summaries and jumps in time."""
        sheet, count = self._sheet, 0
        for block in sheet.blocks():
            read = self.design.values(sheet, block)
            values, lines = complete(read, block.lines)
            if len(lines) < len(block.lines):
                self._gaps.add(set(block.lines) - set(lines))
                self._lacking.update({name: column.count(None) for name, column in read.items()})
            for name, column in self.design.columns.items():
                if isinstance(column, Levels):
                    self.levels[name].update(values[name])
                elif isinstance(column, Dates):
                    column.refuse_jumps(block.columns[sheet.index(name)], read[name], block.lines)
            if self._has_target and self._columns(Numbers):
                self.summaries.add(self._figures(block, read, lines))
            if lines:
                count += len(lines)
                yield self._chunk(values, lines)
        if not count:
            raise DataError(f"Every row has a missing value. {self._cause_of_gaps()}")
        self.notes = self.notes + self._notes_on_units() + sheet.notes()
        if self._gaps.count:
            left_out = f"Left out {self._gaps.count} row(s) with a missing value: {self._gaps}."
            self.notes.append(f"{left_out} {self._cause_of_gaps()}")

    def _figures(self, block: CellBlock, read: Values, used: Sequence[int]) -> Figures:
        """A label may stand among text, or in a column such as `id`, before those that are used."""
        sheet, names = self._sheet, self._columns(Numbers)
        places = list(map(sheet.index, names))
        numeric = {*places, *(j for j in sheet.numeric if j > min(places))}
        labels = [block.columns[j] for j in range(sheet.width) if j not in numeric]
        return Figures(block.lines, labels, [read[name] for name in names[-MAX_SUMMED:]], used)

    def _notes_on_units(self) -> list[str]:
        columns = self.design.columns.values()
        units = {column.name: column.unit() for column in columns if isinstance(column, Numbers)}
        return [
            f"{name} is read as a fraction: 50% is 0.5." if unit == "%" else f"{name} is in {unit}."
            for name, unit in units.items()
            if unit and not is_currency(unit)
        ]

    def _cause_of_gaps(self) -> str:
        """The columns that cost the most rows, and how to keep those."""
        worst = (+self._lacking).most_common(3)
        cause = "Gaps: " + ", ".join(f"{count} in {name}" for name, count in worst) + "."
        name, features = worst[0][0], self.design.inputs()
        if name in features and len(features) > 1:
            cause += f" To keep such rows, leave {name} out of --features."
        return cause + " If NA is a level, give --categorical." * (name in self.levels)


def read_samples(
    file: TextIO,
    flags: Flags,
    request: Union[Request, Design],
    consume: Callable[[Design, Iterator[Chunk]], Result],
) -> tuple[Result, FileSamples]:
    """Give `consume` the samples of a file, as a request or an earlier file's design asks.

    Only a whole reading shows which rows are summaries, and which levels the samples have. If
    that changes anything, `consume` is called again, and only its last result counts.
    """
    if isinstance(request, Design):
        sheet = sheet_for(request, file, flags)
    else:
        sheet = request.sheet_of(file, flags)
    selection: Optional[Selection] = None
    while True:
        if isinstance(request, Design):
            samples = FileSamples(sheet, *_as_before(request, sheet))
        else:
            selection = selection or Selection(sheet, request)
            samples = FileSamples(sheet, *selection.design())
        result = consume(samples.design, samples.first_reading())
        if lines := samples.summaries.lines():
            sheet.summary_lines |= lines
            selection = None  # its survey had those lines
        elif not (selection and selection.is_changed_by(samples.levels)):
            return result, samples


def _as_before(design: Design, sheet: Sheet) -> tuple[Design, list[str]]:
    """An earlier file's design, with the target if this file has values for it."""
    names = design.inputs(design.target)
    if sheet.has_header or sheet.width != len(names):
        places = [sheet.find(name, by_number=False) for name in columns_in(design.target)]
        surveys = survey(sheet, [j for j in places if j is not None])
        if None in places or any(found.is_empty() for found in surveys.values()):
            names = design.inputs()
    return put_to(design, sheet, names)


class Rows(list[Vector]):
    """X as a list of rows. By `columns`, an estimator can tell when a table does not match.

    Two tables can have the same columns and other `baselines`, which have no column. A slice, a
    copy or a sum of rows keeps both.
    """

    columns: list[str]
    baselines: dict[str, Optional[str]]
    design: Design

    def _like_these(self, rows: Matrix) -> "Rows":
        other = Rows(rows)
        vars(other).update(vars(self))
        return other

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return self._like_these(found) if isinstance(index, slice) else found

    def copy(self) -> "Rows":
        return self._like_these(self)

    def __add__(self, other: Any) -> Any:
        theirs = (other.columns, other.baselines) if isinstance(other, Rows) else None
        if theirs not in (None, (self.columns, self.baselines)):
            raise DataError(
                "The two tables have other columns or baselines. Read the second with"
                " read_table(path, like=the first table)."
            )
        return self._like_these(super().__add__(other))


class Table(NamedTuple):
    """The samples of a file. `names` are those of X's columns; `notes` tell what was decided."""

    X: Matrix
    y: Vector
    names: list[str]
    target: str
    notes: list[str]


def read_table(
    path: Source,
    target: Optional[Choice] = None,
    features: Optional[Sequence[Choice]] = None,
    *,
    like: Optional[Table] = None,
    categorical: Sequence[Choice] = (),
    baseline: Optional[Mapping[Choice, Any]] = None,
    delimiter: Optional[str] = None,
    decimal: Optional[str] = None,
    header: Optional[bool] = None,
    skip: int = 0,
    skip_lines: Sequence[Union[int, str]] = (),
    data_lines: Sequence[Union[int, str]] = (),
    missing: Sequence[Union[float, str]] = (),
    date_format: Optional[str] = None,
    date_start: Optional[str] = None,
    quotes: bool = True,
    encoding: str = "utf-8",
) -> Table:
    """Read a path or an open file as the command line does. Each keyword is the flag of its name.

    `like` is an earlier table, whose terms, levels and marks are used. If this file has no values
    for that table's target, y is empty.

    >>> X, y, names, target, notes = read_table("docs/examples/houses.csv")
    >>> names, target
    (['size', 'bedrooms', 'district=north', 'district=south'], 'price')
    """
    marks = list(map(str, _listed(missing)))
    lines = _listed(skip_lines), _listed(data_lines)
    flags = Flags(delimiter, decimal, header, skip, *lines, marks, date_format, date_start, quotes)
    if not isinstance(baseline, (Mapping, type(None))):
        raise DataError(f"baseline is {brief(baseline)}. Give a dict, such as {{'site': 'B'}}.")
    levels = [(column, str(level)) for column, level in (baseline or {}).items()]
    request = Request(target, _listed(features), None, _listed(categorical), levels, intercept=True)
    if like is not None and (
        target is not None or request.features or request.categorical or baseline
    ):
        raise DataError(
            "like= chooses the columns. Leave out target, features, categorical and baseline."
        )
    earlier = getattr(getattr(like, "X", None), "design", None)
    if like is not None and earlier is None:
        raise DataError(f"like is {brief(like)}. Give a whole table, as read_table returned it.")
    with open_text(path, encoding) as file:
        (X, y), samples = read_samples(file, flags, earlier or request, _collect)
    X.design = earlier or samples.design
    return Table(X, y, list(X.columns), spelled(X.design.target), samples.notes)


def _listed(values: Any) -> list[Any]:
    """One value stands for a list of it."""
    if isinstance(values, (str, int, float)):
        return [values]
    return [] if values is None else list(values)


def _collect(design: Design, chunks: Iterator[Chunk]) -> tuple[Rows, Vector]:
    X, y = Rows(), []
    X.columns, X.baselines = design.names, design.baselines()
    for chunk in chunks:
        X += map(list, zip(*chunk.columns))
        y += chunk.y
    return X, y

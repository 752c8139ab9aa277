"""From a file to its samples: `read_samples` streams them, and `read_table` collects them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Optional, TextIO, TypeVar, Union

from ..aliases import Matrix, Vector
from ..errors import DataError, brief
from .columns import Levels, Numbers
from .design import Design, complete
from .selection import Request, Selection
from .sheet import Choice, Sheet
from .source import Flags, Lines, Path, open_text
from .summaries import Summaries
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


class Pass:
    """One reading of a file's complete rows, and what it showed."""

    def __init__(self, sheet: Sheet, design: Design) -> None:
        self.sheet, self.design, self.gaps, self.lacking = sheet, design, Lines(), Counter[str]()
        self.seen = {
            name: set[int]() for name, c in design.columns.items() if isinstance(c, Levels)
        }
        self._numeric = [name for name, c in design.columns.items() if isinstance(c, Numbers)]
        self._summed = self._numeric[-MAX_SUMMED:]
        self.summaries = Summaries(len(self._summed), sheet.is_named_as_data)

    def chunks(self) -> Iterator[Chunk]:
        sheet, design, count = self.sheet, self.design, 0
        has_target = set(columns_in(design.target)) <= set(design.columns)
        numeric = {*sheet.layout.numeric, *map(sheet.index, self._numeric)}
        for block in sheet.blocks():
            read = design.values(sheet, block)
            if has_target and self._numeric:
                texts = [block.columns[j] for j in range(sheet.width) if j not in numeric]
                self.summaries.add(block.lines, texts, [read[name] for name in self._summed])
            values, lines = complete(read, block.lines)
            if len(lines) < len(block.lines):
                self.gaps.add(set(block.lines) - set(lines))
                self.lacking.update({name: column.count(None) for name, column in read.items()})
            for name, codes in self.seen.items():
                codes.update(values[name])
            if lines:
                count += len(lines)
                y = evaluate(design.target, values, lines) if has_target else []
                X, weights = design.columns_of_X(values, lines), design.weights_at(values, lines)
                yield Chunk(lines, X, y, weights)
        if not count:
            raise DataError(f"Every row has a missing value. {self._cause()}")

    def notes(self) -> list[str]:
        gaps = self.gaps
        note = f"Left out {gaps.count} row(s) with a missing value: {gaps}."
        return self.sheet.notes() + ([f"{note} {self._cause()}"] if gaps.count else [])

    def _cause(self) -> str:
        """The columns that cost the most rows, and how to keep those."""
        worst = (+self.lacking).most_common(3)
        cause = "Gaps: " + ", ".join(f"{count} in {name}" for name, count in worst) + "."
        name, features = worst[0][0], self.design.inputs()
        if name in features and len(features) > 1:
            cause += f" To keep such rows, leave {name} out of --features."
        return cause + " If NA is a level, give --categorical." * (name in self.seen)


def read_samples(
    file: TextIO,
    flags: Flags,
    request: Union[Request, Design],
    consume: Callable[[Design, Iterator[Chunk]], Result],
) -> tuple[Result, Design, list[str]]:
    """Give `consume` the samples of a file, as a request or an earlier file's design asks.

    Only a whole reading shows which rows are summaries, and which levels occur only in rows that
    are left out. If there are any, it starts again without them.
    """

    def read(design: Design) -> tuple[Result, Pass]:
        reading = Pass(sheet, design)
        return consume(design, reading.chunks()), reading

    sheet = request.sheet_of(file, flags)
    design, notes = _design_for(sheet, request)
    result, reading = read(design)
    if lines := reading.summaries.lines():
        sheet.summary_lines = lines
        design, notes = _design_for(sheet, request)
        result, reading = read(design)
    fewer = design.with_levels(reading.seen) if isinstance(request, Request) else design
    if fewer.names != design.names:
        result, reading = read(fewer)
    return result, fewer, notes + fewer.notes() + reading.notes()


def _design_for(sheet: Sheet, request: Union[Request, Design]) -> tuple[Design, list[str]]:
    if isinstance(request, Request):
        selection = Selection(sheet, request)
        return selection.design, selection.notes
    names, notes = request.inputs(request.target), list[str]()  # with the target, if it has values
    if sheet.has_header or sheet.width != len(names):
        places = [sheet.find(name, by_number=False) for name in columns_in(request.target)]
        surveys = survey(sheet, [j for j in places if j is not None])
        if None in places or any(found.is_empty() for found in surveys.values()):
            names = request.inputs()
    return request.put_to(sheet, names, notes), notes


class Rows(list[Vector]):
    """X as a list of rows. By `columns`, an estimator can tell when a table does not match.

    Two tables can have the same columns and other `baselines`, which have no column.
    """

    columns: list[str]
    baselines: dict[str, Optional[str]]
    design: Design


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
    like: Optional[Table] = None,
    categorical: Sequence[Choice] = (),
    delimiter: Optional[str] = None,
    decimal: Optional[str] = None,
    header: Optional[bool] = None,
    skip: int = 0,
    skip_lines: Sequence[Union[int, str]] = (),
    data_lines: Sequence[Union[int, str]] = (),
    missing: Sequence[Union[float, str]] = (),
    date_format: Optional[str] = None,
    encoding: str = "utf-8",
) -> Table:
    """Read a file as the command line does. Each keyword is the flag of the same name.

    `like` is an earlier table, whose terms, levels and marks are used. If this file has no values
    for that table's target, y is empty.

    >>> X, y, names, target, notes = read_table("docs/examples/houses.csv")
    >>> names, target
    (['size', 'bedrooms', 'district=north', 'district=south'], 'price')
    """
    marks = list(map(str, _listed(missing)))
    lines = _listed(skip_lines), _listed(data_lines)
    flags = Flags(delimiter, decimal, header, skip, *lines, marks, date_format)
    request = Request(target, _listed(features), None, _listed(categorical), intercept=True)
    if like is not None and (target is not None or request.features or request.categorical):
        raise DataError("like= chooses the columns. Leave out target, features and categorical.")
    earlier = getattr(getattr(like, "X", None), "design", None)
    if like is not None and earlier is None:
        raise DataError(f"like is {brief(like)}. Give a whole table, as read_table returned it.")
    with open_text(path, encoding) as file:
        (X, y), design, notes = read_samples(file, flags, earlier or request, _collect)
    X.design = earlier or design
    return Table(X, y, design.names, spelled(design.target), notes)


def _listed(values: Any) -> list[Any]:
    """One value stands for a list of it."""
    if isinstance(values, (str, int, float)):
        return [values]
    return [] if values is None else list(values)


def _collect(design: Design, chunks: Iterator[Chunk]) -> tuple[Rows, Vector]:
    X, y = Rows(), []
    X.columns, X.baselines = list(design.names), design.baselines()
    for chunk in chunks:
        X += map(list, zip(*chunk.columns))
        y += chunk.y
    return X, y

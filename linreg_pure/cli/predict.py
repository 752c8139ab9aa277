"""The command `predict`."""

import csv
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any, Optional

from ..aliases import Number, Vector
from ..blocks.predicting import predictions
from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..files.cells import quantity
from ..files.design import Design, complete, put_to, sheet_for
from ..files.sheet import Sheet
from ..files.source import Flags, Lines, open_text
from ..files.terms import Term, columns_in, spelled
from ..statistics.inference import check_level
from ..text import as_cell, printable
from .progress import progress
from .store import load_model


def predict(options: Namespace, flags: Flags) -> None:
    model, design = load_model(options.model)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    with open_text(options.file, options.encoding) as file:
        sheet = sheet_for(design, file, flags)
        kept = [sheet.index(choice) for choice in options.keep]
        heading = [sheet.names[j] for j in kept]
        weights = None if options.interval is None else _weights_in(sheet, design)
        design, notes = put_to(design, sheet, design.inputs(weights))
        answers = _Answers(model, design, options.interval, options.confidence)
        # The heading is held back, so that an error in a small file leaves no output.
        rows = [list(map(as_text, heading + answers.heading))]
        with progress(not sys.stdout.isatty()) as advance:
            for block in sheet.blocks(keep_empty=True):
                for i, answer in enumerate(answers.to(design.values(sheet, block), block.lines)):
                    rows.append([as_text(block.columns[j][i]) for j in kept] + answer)
                writer.writerows(rows)
                rows = []
                advance(len(block.lines))
        notes += sheet.notes() + answers.notes()
    for note in notes:
        print(printable(note), file=sys.stderr)


def _weights_in(sheet: Sheet, design: Design) -> Optional[Term]:
    """The term of the weights, which the interval for a new row needs."""
    for name in columns_in(design.weights):
        if name not in design.inputs() and sheet.find(name, by_number=False) is None:
            raise DataError(
                f"--interval needs each row's weight, from the column {name!r}. Add that column, or"
                " ask for the band of the mean with --confidence."
            )
    return design.weights


class _Answers:
    """The prediction for each row, with the bands for an observation and the mean at two levels."""

    def __init__(
        self,
        model: LinearRegression,
        design: Design,
        interval: Optional[float],
        mean: Optional[float],
    ) -> None:
        self.model, self.fit, self.design = model, model._fitted(), design
        self.fit.check_one_target()
        self.interval, self.mean = (None if p is None else check_level(p) for p in (interval, mean))
        self.heading = [f"predicted_{spelled(design.target)}"]
        self.heading += ["low", "high"] * bool(interval) + ["mean_low", "mean_high"] * bool(mean)
        self._gaps, self._unsupported = Lines(), list[int]()

    def to(self, read: dict[str, Vector], lines: Sequence[int]) -> list[list[Any]]:
        values, whole = complete({name: read[name] for name in self.design.inputs()}, lines)
        self._gaps.add(set(lines) - set(whole))
        if not whole:
            return [["NA"] * len(self.heading)] * len(lines)
        X = dict(zip(whole, zip(*self.design.columns_of_X(values, whole))))
        answers: dict[int, list[Any]] = {line: [h] for line, h in zip(X, self._predictions(X))}
        if self.interval:
            bands = self._intervals(X, *complete(read, lines), self.interval)
            for line in X:
                answers[line] += bands.get(line, ("NA", "NA"))
        if self.mean:
            for line, band in zip(X, self.model.confidence_interval(list(X.values()), self.mean)):
                answers[line] += band
        return [answers.get(line) or ["NA"] * len(self.heading) for line in lines]

    def _predictions(self, X: Mapping[int, Sequence[Number]]) -> Vector:
        (found,), unsupported = predictions(self.fit, list(X.values()))
        if unsupported and not self._unsupported:
            self._unsupported = [list(X)[unsupported[0]]]
            if self.interval or self.mean:
                raise DataError(f"{self.notes()[-1]} It has no band. See --skip-lines.")
        return found

    def _intervals(
        self, X: dict[int, Any], values: dict[str, Vector], lines: Sequence[int], level: float
    ) -> dict[int, tuple[float, float]]:
        """By line, for the rows that have a weight above zero."""
        weights = self.design.weights_at(values, lines) or [1] * len(lines)
        weighed = {line: weight for line, weight in zip(lines, weights) if weight}
        rows = [X[line] for line in weighed]
        bands = self.model.predict_interval(rows, level, list(weighed.values())) if rows else []
        return dict(zip(weighed, bands))

    def notes(self) -> list[str]:
        gaps = self._gaps
        notes = [f"{gaps.count} row(s) have a missing value, and NA for a prediction: {gaps}."]
        return notes * bool(gaps.count) + [
            f"Line {line} is the first to break a relation between redundant features that held in"
            " every sample, so the data says nothing of it. Refit with fewer --features."
            for line in self._unsupported
        ]


def as_text(cell: str) -> str:
    """A cell that neither steers a terminal nor becomes a formula in a spreadsheet.

    >>> as_text("=1+1"), as_text("-5"), as_text("Plot 1")
    ("'=1+1", '-5', 'Plot 1')
    """
    text = cell.strip()
    is_number = quantity(text).readings and not any(map(str.isalpha, quantity(text).unit))
    return printable(text) if is_number else as_cell(text)

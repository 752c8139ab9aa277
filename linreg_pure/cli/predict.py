"""The command `predict`."""

import csv
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any, Optional

from ..aliases import Vector
from ..errors import DataError
from ..estimator.inference import check_level
from ..estimator.regression import LinearRegression
from ..files.cells import readings
from ..files.design import Design, complete
from ..files.sheet import Sheet
from ..files.source import Flags, Lines, open_text
from ..files.terms import Term, columns_in, spelled
from ..text import printable
from .progress import progress
from .store import load_model


def predict(options: Namespace, flags: Flags) -> None:
    model, design = load_model(options.model)
    heading = [f"predicted_{spelled(design.target)}"]
    for level, names in (
        (options.interval, "low high"),
        (options.confidence, "mean_low mean_high"),
    ):
        if level is not None:
            check_level(level)
            heading += names.split()

    writer, notes, gaps = csv.writer(sys.stdout, lineterminator="\n"), list[str](), Lines()
    with (
        open_text(options.file, options.encoding) as file,
        progress(not sys.stdout.isatty()) as advance,
    ):
        sheet = design.sheet_of(file, flags)
        kept = [sheet.index(choice) for choice in options.keep]
        weights = None if options.interval is None else _weights_in(sheet, design)
        design = design.put_to(sheet, design.inputs(weights), notes)
        # The heading is held back, so that an error in a small file leaves no output.
        rows: list[list[Any]] = [list(map(as_text, [*(sheet.names[j] for j in kept), *heading]))]
        for block in sheet.blocks(keep_empty=True):
            lines, cells = block
            answers = _answers(model, design, design.values(sheet, block), lines, options)
            gaps.add(line for line in lines if line not in answers)
            for i, line in enumerate(lines):
                answer = answers.get(line) or ["NA"] * len(heading)
                rows.append([as_text(cells[j][i]) for j in kept] + answer)
            writer.writerows(rows)
            rows = []
            advance(len(lines))
    if gaps.count:
        notes.append(f"{gaps.count} row(s) have a missing value, and NA for a prediction: {gaps}.")
    for note in notes + sheet.notes():
        print(printable(note), file=sys.stderr)


def _weights_in(sheet: Sheet, design: Design) -> Optional[Term]:
    """The term of the weights, which the interval for a new row needs."""
    for name in columns_in(design.weights) if design.weights else []:
        if name not in design.inputs() and sheet.find(name, by_number=False) is None:
            raise DataError(
                f"--interval needs each row's weight, from the column {name!r}. Add that column, or"
                " ask for the band of the mean with --confidence."
            )
    return design.weights


def _answers(
    model: LinearRegression,
    design: Design,
    read: dict[str, Vector],
    lines: Sequence[int],
    options: Namespace,
) -> dict[int, list[Any]]:
    """By line, the prediction and the bands for each row that has its features."""
    values, whole = complete({name: read[name] for name in design.inputs()}, lines)
    if not whole:
        return {}
    X = dict(zip(whole, zip(*design.columns_of_X(values, whole))))
    answers: dict[int, list[Any]] = {
        line: [value] for line, value in zip(whole, model.predict(list(X.values())))
    }
    if options.interval is not None:
        values, weighed = complete(read, lines)
        rows = [X[line] for line in weighed]
        bands = dict(zip(weighed, model.predict_interval(rows, options.interval) if rows else []))
        for line, answer in answers.items():
            answer += bands.get(line, ("NA", "NA"))
    return answers


def as_text(cell: str) -> str:
    """A cell that neither steers a terminal nor becomes a formula in a spreadsheet.

    >>> as_text("=1+1"), as_text("-5"), as_text("Plot 1")
    ("'=1+1", '-5', 'Plot 1')
    """
    text = printable(cell.strip())
    return "'" + text if text.startswith(("=", "+", "-", "@")) and not readings(text) else text

"""The two commands, fit and predict."""

import csv
import json
import os
import random
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from time import monotonic
from typing import Any, TextIO

from ..errors import DataError
from ..estimator.inference import check_level
from ..estimator.regression import LinearRegression
from ..estimator.settings import Settings
from ..text import printable
from . import report
from .columns import Levels, Numbers, numbers_column, survey
from .sheet import Sheet, open_text
from .store import Features, load_model, model_text, write_files
from .table import Chunks, Column, Selection, complete_rows, find_column

PLOT_ROWS = 5000


def _with_progress(chunks: Iterator[Any], shown: bool) -> Any:
    """The chunks, with a count of their rows on the terminal once reading has taken a while."""
    due, count, drawn = monotonic() + 0.3, 0, False
    try:
        for chunk in chunks:
            yield chunk
            count += len(chunk[0])
            if shown and monotonic() > due:
                due, drawn = monotonic() + 0.1, True
                print(f"\r{count:,} rows", end="", file=sys.stderr, flush=True)
    finally:
        if drawn:
            print("\r" + " " * 24 + "\r", end="", file=sys.stderr, flush=True)


class _Sample:
    """A fair, repeatable sample of at most PLOT_ROWS rows from a stream."""

    def __init__(self) -> None:
        self.rows: list[Any] = []
        self.count, self._random = 0, random.Random(0).random

    def add(self, X: list[Any], y: list[Any]) -> None:
        for row in zip(X, y):
            self.count += 1
            if self.count <= PLOT_ROWS:
                self.rows.append(row)
            elif (place := int(self._random() * self.count)) < PLOT_ROWS:
                self.rows[place] = row


def _check_outputs(options: Namespace) -> None:
    paths = [path for path in (options.file, options.save, options.plot) if path]
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise DataError(
            "FILE, --save and --plot would overwrite each other. Give each its own name."
        )
    if options.plot and not options.plot.lower().endswith(".svg"):
        raise DataError(f"--plot writes SVG. Give a name that ends in .svg, not {options.plot!r}.")


def _sheet(file: TextIO, wanted: list[str], options: Namespace) -> Sheet:
    flags = {name: getattr(options, name) for name in ("delimiter", "decimal", "header", "skip")}
    return Sheet(file, wanted, **flags)


def fit(options: Namespace) -> None:
    solver, rate, steps = options.solver, options.learning_rate, options.iterations
    if solver != "gradient_descent" and (rate, steps) != (None, None):
        raise DataError(
            "--learning-rate and --iterations are for descent. Add --solver gradient_descent."
        )
    Settings(solver, options.intercept, options.degree, rate, steps)  # refuse before a long read
    check_level(options.level)
    _check_outputs(options)

    def learn(chunks: Chunks) -> tuple[LinearRegression, _Sample]:
        # The powers of an indicator are that indicator again.
        degrees = [
            options.degree if isinstance(c, Numbers) else 1
            for c in selection.features
            for _ in c.terms
        ]
        degree = degrees if len(set(degrees)) > 1 else degrees[0]
        model, sample = LinearRegression(solver, options.intercept, degree, rate, steps), _Sample()
        with closing(_with_progress(chunks, sys.stderr.isatty())) as stream:
            for X, y in stream:
                model.partial_fit(X, y, feature_names=selection.names)
                if options.plot:
                    sample.add(X, y)
        return model, sample

    with open_text(options.file, options.encoding) as file:
        wanted = [name for name in [options.target, *options.features] if name]
        columns = options.target, options.features, options.categorical
        selection = Selection(_sheet(file, wanted, options), *columns, options.intercept)
        model, sample = selection.read(learn)
    summary, target, notes = model.summary(options.level), selection.target.name, selection.notes
    files = {options.save: model_text(model, selection)} if options.save else {}
    if options.plot:
        X, y = map(list, zip(*sample.rows))
        files[options.plot] = report.figure(model, X, y, target).svg
        if sample.count > PLOT_ROWS:
            notes.append(f"The plots show a random sample of {PLOT_ROWS:,} rows.")
    write_files(files)
    if options.json:
        print(
            json.dumps(report.as_object(model, summary, target, notes), allow_nan=False, indent=2)
        )
    else:
        print(report.as_text(model, summary, target, notes))


def _match(sheet: Sheet, features: Features, baseline: bool, notes: list[str]) -> list[Column]:
    """The file's column for each of the model's."""
    if not sheet.has_header and sheet.width == len(features):
        indices = list(range(sheet.width))
        if [name for name, _ in features] != sheet.names and sheet.width > 1:
            notes.append(
                f"With no header, the columns are taken as {', '.join(n for n, _ in features)}."
            )
    else:
        indices = [find_column(sheet, name, by_number=False) for name, _ in features]
    numeric = [j for j, (_, levels) in zip(indices, features) if levels is None]
    surveys = survey(
        sheet, sorted({*numeric, *sheet.layout.numeric} & set(range(sheet.width))), set()
    )
    columns: list[Column] = []
    for j, (name, levels) in zip(indices, features):
        if levels is None:
            columns.append(numbers_column(sheet, j, surveys, notes))
        else:
            columns.append(Levels(name, j, levels, baseline))
            baseline = True  # with no intercept, only the first text column goes without
    return columns


def predict(options: Namespace) -> None:
    model, target, features = load_model(options.model)
    level = None if options.interval is None else check_level(options.interval)
    heading = [printable(f"predicted_{target}")] + ["low", "high"] * (level is not None)
    writer, notes, gaps = csv.writer(sys.stdout, lineterminator="\n"), list[str](), 0
    with open_text(options.file, options.encoding) as file:
        sheet = _sheet(file, [name for name, _ in features], options)
        columns = _match(sheet, features, model.fit_intercept, notes)
        blocks = complete_rows(sheet, columns, keep_empty=True)
        pending = [heading]  # held back, so that an error in a small file leaves no output
        with closing(
            _with_progress(blocks, sys.stderr.isatty() and not sys.stdout.isatty())
        ) as stream:
            for lines, kept, terms in stream:
                X = list(zip(*terms))
                results = [model.predict(X)] if X else []
                if X and level is not None:
                    results += map(list, zip(*model.predict_interval(X, level)))
                answers = dict(zip(kept, zip(*results)))
                writer.writerows(
                    pending + [answers.get(line, ["NA"] * len(heading)) for line in lines]
                )
                pending, gaps = [], gaps + len(lines) - len(kept)
    if gaps:
        notes.append(f"{gaps} row(s) have a missing value, and NA for a prediction.")
    for note in notes + sheet.notes():
        print(printable(note), file=sys.stderr)

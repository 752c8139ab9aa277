"""The command `fit`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Union

from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..files.design import Design
from ..files.selection import Request
from ..files.source import Flags, open_text
from ..files.table import Chunk, read_samples
from ..files.terms import spelled
from ..statistics.inference import check_level
from . import report
from .influence import dominating_rows
from .kept import MAX_ROWS, Notable, Reservoir
from .progress import progress
from .store import check_outputs, model_text, write_files


def fit(options: Namespace, flags: Flags) -> None:
    _check(options)

    def learn(
        design: Design, chunks: Iterator[Chunk]
    ) -> tuple[LinearRegression, Notable, Reservoir]:
        degrees = design.degrees(options.degree)
        model = _model(options, degrees if len(set(degrees)) > 1 else degrees[0])
        names, notable, plotted = design.names, Notable(), Reservoir()
        with progress() as advance:
            for chunk in chunks:
                X = list(zip(*chunk.columns))
                model.partial_fit(X, chunk.y, chunk.weights, feature_names=names)
                notable.add(chunk)
                if options.plot:
                    plotted.add(chunk)
                advance(len(X))
        return model, notable, plotted

    request = Request(*(getattr(options, name) for name in Request._fields))
    with open_text(options.file, options.encoding) as file:
        (model, notable, plotted), samples = read_samples(file, flags, request, learn)
    design, notes = samples.design, samples.notes
    summary, target = model.summary(options.level), spelled(design.target)
    notes += dominating_rows(model, summary, notable.samples())

    files = {options.save: model_text(model, design)} if options.save else {}
    if options.plot:
        files[options.plot] = report.figure(model, summary, plotted.samples, design).svg
        if plotted.count > MAX_ROWS:
            notes.append(f"The plots show a random sample of {MAX_ROWS:,} rows.")
    write_files(files)
    if options.json:
        found = report.as_object(model, summary, target, notes)
        print(json.dumps(found, allow_nan=False, indent=2))
    else:
        print(report.as_text(model, summary, target, notes, notable.samples()))


def _model(options: Namespace, degree: Union[int, list[int]]) -> LinearRegression:
    descent = options.learning_rate, options.iterations
    return LinearRegression(options.solver, options.intercept, degree, *descent, options.ridge)


def _check(options: Namespace) -> None:
    """Refuse wrong flags before a long read."""
    descent = options.learning_rate, options.iterations
    if options.solver != "gradient_descent" and descent != (None, None):
        raise DataError(
            "--learning-rate and --iterations are for descent. Add --solver gradient_descent."
        )
    _model(options, options.degree).partial_fit([], [])
    check_level(options.level)
    check_outputs(options.file, options.save, options.plot)

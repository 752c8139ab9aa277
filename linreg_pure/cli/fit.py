"""The command `fit`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import islice, repeat, tee
from operator import itemgetter
from typing import Any, Union

from ..aliases import Data, Weights
from ..blocks.samples import Block, check_weights
from ..checked.columns import Column
from ..checked.labels import Labels
from ..errors import DataError
from ..estimator.fit import Fit, Settings
from ..estimator.regression import LinearRegression
from ..estimator.rows import no_rows
from ..estimator.sums import Sums
from ..files.design import Design
from ..files.selection import Request
from ..files.source import Flags, open_text
from ..files.table import Chunk, FileSamples, read_samples
from ..files.terms import spelled
from ..statistics.inference import check_level
from ..statistics.robust import LoneRow
from . import report
from .judging import anova, dominating_rows
from .kept import MAX_ROWS, Notable, Reservoir, Surprises
from .progress import progress
from .store import check_outputs, model_text, write_files


class _Learner:
    """The model of one reading of a file, and the few rows that are kept beside it."""

    def __init__(self, options: Namespace, design: Design, chunks: Iterator[Chunk]) -> None:
        degrees = design.degrees(options.degree)
        settings = _settings(options, degrees if len(set(degrees)) > 1 else degrees[0])
        sums = no_rows(settings.degrees(len(degrees)))
        notable, surprises, self.plotted = Notable(), Surprises(options.intercept), Reservoir()
        with progress() as advance:
            for chunk in chunks:
                surprises.add(chunk, sums)
                sums = _with_chunk(sums, chunk)
                notable.add(chunk)
                if options.plot:
                    self.plotted.add(chunk)
                advance(len(chunk.y))
        if not sums.count:
            raise DataError("Every row has the weight 0. Check --weights.")
        self.model = LinearRegression._of(
            Fit(settings, sums, Labels(design.names, design.baselines()))
        )
        self.notable = notable.samples(surprises.samples())


def _with_chunk(sums: Sums, chunk: Chunk) -> Sums:
    """The reader gives checked columns, so they are summed as they are, and never made rows."""
    weights = check_weights(chunk.weights, sums.count) if chunk.weights else None
    more = Block(0, list(map(Column, chunk.columns)), [Column(chunk.y)], weights).sums(sums.degrees)
    total = sums.plus(more) if more else sums
    total.check_size()
    return total


def fit(options: Namespace, flags: Flags) -> None:
    _check(options)
    weights, is_sigma = options.weights or options.sigma, options.sigma is not None
    terms = options.target, options.features, weights, options.categorical, options.baseline
    request = Request(*terms, options.intercept, is_sigma)
    with open_text(options.file, options.encoding) as file:
        learner, samples = read_samples(file, flags, request, partial(_Learner, options))
        model, design = learner.model, samples.design
        if options.robust:
            summary = _robust_summary(model, samples, options.level)
        else:
            summary = model.summary(options.level, known_variance=is_sigma)
    tests = anova(model, design) if options.anova else []
    notes = samples.notes + dominating_rows(model, learner.notable)

    files = {options.save: model_text(model, design)} if options.save else {}
    if options.plot:
        files[options.plot] = report.figure(model, summary, learner.plotted.samples, design).svg
        if learner.plotted.count > MAX_ROWS:
            notes.append(f"The plots show a random sample of {MAX_ROWS:,} rows.")
    write_files(files)
    target = spelled(design.target)
    if options.json:
        found = report.as_object(model, summary, target, notes, tests)
        print(json.dumps(found, allow_nan=False, indent=2))
    else:
        print(report.as_text(model, summary, target, notes, tests, learner.notable))


def _robust_summary(model: LinearRegression, samples: FileSamples, level: float) -> Any:
    try:
        return model.robust_summary(*_again(samples), level=level)
    except LoneRow as error:
        line = next(islice((k for chunk in samples for k in chunk.lines), error.row - 1, None))
    raise DataError(
        f"Line {line} alone decides a coefficient (leverage 1), so --robust has no residual to"
        f" measure its error by. Leave that term out of --features, or give --skip-lines {line}"
    )


def _again(samples: FileSamples) -> tuple[Data, Data, Weights]:
    """X, y and any weights, as streams for a second pass. They are read in step."""
    rows = (
        row
        for chunk in samples
        for row in zip(zip(*chunk.columns), chunk.y, chunk.weights or repeat(1))
    )
    streams = tee(rows, 3 if samples.design.weights else 2)
    X, y, *weights = [map(itemgetter(k), stream) for k, stream in enumerate(streams)]
    return X, y, weights[0] if weights else None


def _settings(options: Namespace, degree: Union[int, list[int]]) -> Settings:
    descent = options.learning_rate, options.iterations
    return Settings([options.solver, options.intercept, degree, *descent, options.ridge])


def _check(options: Namespace) -> None:
    """Refuse wrong flags before a long read."""
    descent = options.learning_rate, options.iterations
    if options.solver != "gradient_descent" and descent != (None, None):
        raise DataError(
            "--learning-rate and --iterations are for descent. Add --solver gradient_descent."
        )
    if options.sigma is not None and (options.weights is not None or options.robust):
        raise DataError(
            "--sigma sets both the weights and the errors. Leave out --weights and --robust."
        )
    if options.ridge and (options.anova or options.robust or options.sigma is not None):
        raise DataError(
            "--anova, --robust and --sigma need a least-squares fit, and ridge shrinks the"
            " coefficients. Leave out --ridge."
        )
    _settings(options, options.degree)
    check_level(options.level)
    check_outputs(options.file, options.save, options.plot)

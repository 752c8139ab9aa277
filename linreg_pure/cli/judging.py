"""What `fit` says beside the summary: the rows that dominate it, and each term's test."""

from typing import NamedTuple, Optional

from ..blocks.terms import terms_by_row
from ..checked.columns import Column
from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..files.design import Design
from ..files.source import Lines
from ..files.terms import spelled
from ..statistics.diagnostics import influences
from ..statistics.inference import inference_of
from .kept import Sample

MAX_WORK = 2_000_000  # a row's leverage costs the square of the number of terms
FALSE_ALARMS = 0.04  # at most this share of clean tables gets a note
ROUNDING = 1e-12  # a residual under this share of the total is no measure of anything


def dominating_rows(model: LinearRegression, samples: list[Sample]) -> list[str]:
    """Notes on the rows with a leverage of 1, and on the outliers with a Cook's distance over 1.

    In a small table some row often has such a distance by chance. So it must also lie further from
    the others' fit than chance would put any of the m rows.
    """
    inference = inference_of(model._fitted())
    if (
        inference.why_no_errors()
        or inference.df < 2
        or inference.ss_residual <= inference.ss_total * ROUNDING
    ):
        return []  # too few rows to compare, or no errors to compare them by
    most_rows = MAX_WORK // (inference.rank or 1) ** 2
    samples = [sample for sample in samples if sample.weight][:most_rows]
    columns = [Column(values) for values in zip(*[[*s.x, s.y] for s in samples])]
    terms = terms_by_row(columns, inference.sums.degrees + [1]) if samples else iter([])
    alone, far = Lines(), Lines()
    for sample, row in zip(samples, influences(inference, terms, [s.weight for s in samples])):
        if not row.slack:
            alone.add([sample.line])
        elif (row.cooks() or 0) > 1 and (row.p() or 0) * inference.m < FALSE_ALARMS:
            far.add([sample.line])
    found = [
        (alone, "With no other row like it, a coefficient rests wholly on {} (leverage 1)."),
        (far, "The fit would be much changed without {} (Cook's distance over 1)."),
    ]
    return [note.format(lines) + " See --skip-lines." for lines, note in found if lines.count]


class TermTest(NamedTuple):
    """The F test for dropping a term. It has no F if the other terms can stand in for it."""

    term: str
    df: int
    f: Optional[float]
    p: Optional[float]


def anova(model: LinearRegression, design: Design) -> list[TermTest]:
    """A test for each term as the user wrote it, so for all of a text column's indicators."""
    if reason := inference_of(model._fitted()).why_no_test():
        raise DataError("--anova has no F test to give. " + reason)
    features: dict[str, list[int]] = {}
    for f, parts in enumerate(design.products):
        features.setdefault(":".join(spelled(part.term) for part in parts), []).append(f)
    tests = []
    for term, own in features.items():
        try:
            test = model.f_test(*own)
            tests.append(TermTest(term, test.df[0], test.f, test.p))
        except DataError:
            tests.append(TermTest(term, 0, None, None))
    return tests

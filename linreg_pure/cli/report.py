"""What `fit` shows: the equation, the summary, a cost curve for the terminal, and the plots."""

import math
import sys
from fractions import Fraction
from typing import Any, Optional

from ..aliases import Vector
from ..errors import LinRegError
from ..estimator.regression import LinearRegression
from ..files.dates import ELAPSED, Dates
from ..files.design import Design
from ..files.terms import spelled
from ..plots import plot_contours, plot_costs, plot_fit, plot_qq, plot_residuals
from ..plots.svg import Figure
from ..scaling import StandardScaler
from ..statistics.summary import Summary
from ..statistics.table import shown, shown_p
from ..text import aligned, printable, showable
from .judging import TermTest
from .kept import Sample

BARS = " ▁▂▃▄▅▆▇█"
FIELDS = """n terms coef std_err t p conf_int level r2 adj_r2 f f_p residual_sd df_residual rank
ss_residual ss_model log_likelihood vif errors"""


def as_object(
    model: LinearRegression, summary: Summary, target: str, notes: list[str], tests: list[TermTest]
) -> dict[str, Any]:
    found = {"target": target, **{name: getattr(summary, name) for name in FIELDS.split()}}
    if summary.errors == "known":
        found.update(chi2=summary.chi2, chi2_p=summary.chi2_p)
    if tests:
        found.update(anova=[test._asdict() for test in tests])
    if model.costs_:
        found.update(converged=model.converged_, iterations=len(model.costs_) - 1)
    return {**found, "notes": notes + summary.notes}


def as_text(
    model: LinearRegression,
    summary: Summary,
    target: str,
    notes: list[str],
    tests: list[TermTest],
    samples: list[Sample],
) -> str:
    digits = _digits_needed(model, summary, samples)
    if digits is None:
        notes = [
            *notes,
            "The equation's terms cancel beyond what floats hold. Use predict instead.",
        ]
    written = equation(model, summary, target, digits or 17)
    parts = ["\n".join(map(printable, notes)), written, str(summary), _tests_text(tests)]
    if costs := model.costs_:
        verdict = "converged" if model.converged_ else "has not converged"
        curve = cost_curve(costs)
        if BARS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) != BARS:
            curve = curve.translate(str.maketrans(BARS, " ___#####"))
        parts.append(f"Descent {verdict} after {len(costs) - 1} step(s). The cost J:\n{curve}")
    return "\n\n".join(filter(None, parts))


def _tests_text(tests: list[TermTest]) -> str:
    rows = [[showable(printable(t.term)), str(t.df), shown(t.f), shown_p(t.p)] for t in tests]
    lines = ["  ".join(row) for row in aligned([["", "df", "F", "p"], *rows], left=1)]
    title = "The usual F test for dropping each term, with the others kept:"
    return "\n".join([title, *lines]) if tests else ""


def _digits_needed(
    model: LinearRegression, summary: Summary, samples: list[Sample]
) -> Optional[int]:
    """The fewest digits, from six, with which the equation is the fit to 1/10,000 of y's range.

    Rounding a coefficient moves a prediction by no more than its error times its term's largest
    size. Where large terms cancel, as powers of a year do, that is far more than the result's.
    """
    largest = [max(map(abs, column)) for column in zip(*(sample.x for sample in samples))]
    degrees = [model.degree] * len(largest) if isinstance(model.degree, int) else model.degree
    sizes = [Fraction(x) ** k for x, degree in zip(largest, degrees) for k in range(1, degree + 1)]
    terms = list(zip(map(Fraction, summary.coef), [Fraction(1)] * model.fit_intercept + sizes))
    y = [sample.y for sample in samples]
    allowed = Fraction(max(y) - min(y) or abs(y[0])) / 10_000
    in_floats = sum(abs(coef) * size for coef, size in terms) / 2**53
    for digits in range(6, 18):
        errors = [abs(Fraction(f"{float(c):.{digits}g}") - c) * size for c, size in terms]
        if sum(errors) + in_floats <= allowed:
            return digits
    return None


def equation(model: LinearRegression, summary: Summary, target: str, digits: int) -> str:
    terms = [
        f"{'-' if value < 0 else '+'} {abs(value):.{digits}g}"
        + (f" * {name}" if i or not model.fit_intercept else "")
        for i, (name, value) in enumerate(zip(summary.terms, summary.coef))
    ]
    terms[0] = terms[0].replace("+ ", "", 1) if terms[0][0] == "+" else terms[0].replace(" ", "", 1)
    lines = [f"{target} ="]
    for term in terms:
        if len(lines[-1] + term) >= 100:
            lines.append("   ")
        lines[-1] += " " + term
    return "\n".join(map(printable, lines))


def cost_curve(costs: Vector, width: int = 50, height: int = 6) -> str:
    """A small bar chart of the cost against the step.

    >>> print(cost_curve([9, 5, 1], height=2))
    9 |█
    1 |██▁
       steps 0 to 2
    """
    count = min(width, len(costs))
    shown = [costs[round(k * (len(costs) - 1) / max(count - 1, 1))] for k in range(count)]
    low, high = min(shown), max(shown)
    eighths = [max(1, math.ceil((c - low) / (high - low or 1) * height * 8)) for c in shown]
    labels = [f"{high:.4g}"] + [""] * (height - 2) + [f"{low:.4g}"]
    margin = max(map(len, labels))
    lines = [
        f"{label:>{margin}} |" + "".join(BARS[min(8, max(0, e - 8 * level))] for e in eighths)
        for label, level in zip(labels, reversed(range(height)))
    ]
    return "\n".join([*map(str.rstrip, lines), " " * (margin + 2) + f"steps 0 to {len(costs) - 1}"])


def figure(
    model: LinearRegression, summary: Summary, samples: list[Sample], design: Design
) -> Figure:
    """The plots that suit the fit."""
    X, y, target = [s.x for s in samples], [s.y for s in samples], spelled(design.target)
    weights = [s.weight for s in samples] if design.weights else None
    picture = plot_residuals(model, X, y, weights, target=target) + plot_qq(model, X, y, weights)
    if model.n_features_in_ == 1:
        column = design.columns.get(design.names[0])
        is_date = isinstance(column, Dates) and column.spelling not in ELAPSED
        feature = design.names[0] + " (days since 1970)" * is_date
        level = summary.level if summary.errors == "usual" and all(summary.conf_int) else None
        picture = plot_fit(model, X, y, feature=feature, target=target, level=level) + picture
    if model.costs_:
        is_plain = model.fit_intercept and not (model.ridge or design.weights)  # J as drawn
        if is_plain and len(model.coef_) == 1 and model.rank_ == 2:
            Z, rate = StandardScaler().fit_transform(X), model.learning_rate
            steps = min(50, len(model.costs_) - 1)
            try:
                picture += plot_contours(X, y, title="Descent on the feature as given")
                picture += plot_contours(Z, y, rate, steps, title="Descent on the scaled feature")
            except LinRegError:
                pass  # the bowl of this sample is beyond floats; the other plots stand
        picture += plot_costs(model)
    return picture

"""What `fit` shows: the equation, the summary, a cost curve for the terminal, and the plots."""

import math
from typing import Any

from ..aliases import Matrix, Vector
from ..errors import LinRegError
from ..estimator.regression import LinearRegression
from ..plots.figures import plot_contours, plot_costs, plot_fit, plot_residuals
from ..plots.svg import Figure
from ..scaling import StandardScaler
from ..text import printable

FIELDS = "n terms coef std_err t p conf_int level r2 adj_r2 f f_p residual_sd df_residual rank"


def as_object(
    model: LinearRegression, summary: Any, target: str, notes: list[str]
) -> dict[str, Any]:
    found = {"target": target, **{name: getattr(summary, name) for name in FIELDS.split()}}
    if model.costs_:
        found.update(converged=model.converged_, iterations=len(model.costs_) - 1)
    return {**found, "notes": notes + summary.notes}


def as_text(model: LinearRegression, summary: Any, target: str, notes: list[str]) -> str:
    parts = ["\n".join(map(printable, notes)), equation(model, summary, target), str(summary)]
    if costs := model.costs_:
        verdict = "converged" if model.converged_ else "has not converged"
        parts.append(
            f"Descent {verdict} after {len(costs) - 1} step(s). The cost J:\n{cost_curve(costs)}"
        )
    return "\n\n".join(filter(None, parts))


def equation(model: LinearRegression, summary: Any, target: str) -> str:
    terms = [
        f"{'-' if value < 0 else '+'} {abs(value):.6g}"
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
        f"{label:>{margin}} |"
        + "".join(" ▁▂▃▄▅▆▇█"[min(8, max(0, e - 8 * level))] for e in eighths)
        for label, level in zip(labels, reversed(range(height)))
    ]
    return "\n".join([*map(str.rstrip, lines), " " * (margin + 2) + f"steps 0 to {len(costs) - 1}"])


def figure(model: LinearRegression, X: Matrix, y: Vector, target: str) -> Figure:
    """The plots that suit the fit."""
    picture = plot_residuals(model, X, y, target=target)
    if model.n_features_in_ == 1:
        picture = plot_fit(model, X, y, target=target) + picture
    if model.costs_:
        if len(model.coef_) == 1 and model.fit_intercept and model.rank_ == 2:
            Z, rate = StandardScaler().fit_transform(X), model.learning_rate
            steps = min(50, len(model.costs_) - 1)
            try:
                picture += plot_contours(X, y, title="Descent on the feature as given")
                picture += plot_contours(Z, y, rate, steps, title="Descent on the scaled feature")
            except LinRegError:
                pass  # the bowl of this sample is beyond floats; the other plots stand
        picture += plot_costs(model)
    return picture

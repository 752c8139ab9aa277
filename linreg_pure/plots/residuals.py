"""What a model leaves over: does it have a pattern, and is it normal?"""

import math

from ..aliases import Any, Data, Vector, Weights
from ..blocks.samples import weights_for
from ..checked.inputs import check_vector
from ..checked.labels import paired
from ..guarded.numbers import as_floats
from ..lesson.scaling import deviation, mean
from ..lesson.vector import subtract
from ..statistics.distributions import ENDLESS, t_critical
from .fits import predictions_of
from .svg import COLOURS, Axis, Figure, Panel

TAIL = 100  # of many residuals, a Q-Q plot shows this many at each end, and a choice of the rest


def plot_residuals(
    model: Any, X: Data, y: Data, sample_weight: Weights = None, *, target: str = "y"
) -> Figure:
    """y − h(x) against h(x). A pattern here is something that the model has missed.

    With weights, each residual is multiplied by √w, which gives them all one variance.
    """
    fitted, residuals, name = _residuals(model, X, y, sample_weight)
    return _points_and_line(
        "Residuals against fitted values",
        fitted,
        residuals,
        line=(0, 0),
        axes=(f"fitted {target}", name),
        legend=("observed − fitted", "no error"),
    )


def plot_qq(model: Any, X: Data, y: Data, sample_weight: Weights = None) -> Figure:
    """The sorted residuals against those of a normal distribution. Normal ones lie on the line."""
    _, residuals, name = _residuals(model, X, y, sample_weight)
    residuals.sort()
    m, size = len(residuals), max(map(abs, residuals)) or 1.0
    ranks = [i for i in range(m) if min(i, m - 1 - i) < TAIL or i % (1 + m // (2 * TAIL)) == 0]
    shares = [e / size for e in residuals]  # their squares cannot overflow
    return _points_and_line(
        "Normal Q-Q plot of the residuals",
        [_normal_quantile((i + 0.5) / m) for i in ranks],
        [residuals[i] for i in ranks],
        line=(size * mean(shares), size * deviation(shares)),
        axes=("normal quantile", name),
        legend=("sorted residuals", "if normal"),
    )


def _normal_quantile(p: float) -> float:
    """The z with that share of a normal distribution below it.

    >>> round(_normal_quantile(0.025), 2), _normal_quantile(0.5)
    (-1.96, 0.0)
    """
    return math.copysign(t_critical(abs(2 * p - 1), ENDLESS), p - 0.5)


def _residuals(model: Any, X: Data, y: Data, weights: Weights) -> tuple[Vector, Vector, str]:
    """h(x) and √w · (y − h(x)) for the rows that have any weight, and what to call the latter."""
    X, y, weights = paired([("X", X), ("y", y), ("sample_weight", weights)])
    fitted = predictions_of(model, X)
    residuals = subtract(as_floats(check_vector(y, "y", len(fitted))), fitted)
    if weights is None:
        return fitted, residuals, "residual"
    roots = list(map(math.sqrt, weights_for(weights, len(fitted))))
    weighted = [root * e for root, e in zip(roots, residuals) if root]
    return [h for root, h in zip(roots, fitted) if root], weighted, "weighted residual"


def _points_and_line(
    title: str,
    xs: Vector,
    ys: Vector,
    line: tuple[float, float],
    axes: tuple[str, str],
    legend: tuple[str, str],
) -> Figure:
    """Points, and the line (intercept, slope) on which they would ideally lie.

    `axes` names x and y, and `legend` names the points and the line.
    """
    ends = [min(xs), max(xs)]
    heights = [line[0] + line[1] * x for x in ends]
    panel = Panel(title, Axis(axes[0], xs), Axis(axes[1], ys + heights))
    panel.dots(xs, ys, COLOURS[0], legend[0])
    panel.line(ends, heights, COLOURS[1], legend[1])
    return Figure([panel])

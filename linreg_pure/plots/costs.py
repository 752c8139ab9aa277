"""The cost at each step of descent."""

import math

from ..aliases import Any, Data, Matrix, Optional, Vector
from ..checked.inputs import check_samples, check_vector
from ..descending.rates import largest_eigenvalue
from ..descent import Bowl, gradient_descent
from ..errors import DataError, DivergenceError
from ..estimator.regression import LinearRegression
from ..guarded.numbers import as_floats, without_overflow
from ..lesson.descent import descend
from ..lesson.model import cost
from ..runtime import INFINITY
from .svg import Axis, Figure, Panel, pens


def plot_costs(runs: Any, *, title: str = "The cost at each step") -> Figure:
    """The cost against the step, for a result of descent, a model, or a dict of them by label."""
    curves = []
    for label, run in runs.items() if isinstance(runs, dict) else [("cost", runs)]:
        costs: Any = run.costs_ if isinstance(run, LinearRegression) else getattr(run, "costs", run)
        if isinstance(costs, list) and not costs:
            raise DataError('There are no costs to plot. Fit with solver="gradient_descent".')
        curves.append((str(label), as_floats(check_vector(costs, "costs"))))
    return _figure(curves, title)


def plot_learning_rates(
    X: Data, y: Data, learning_rates: Optional[Data] = None, iterations: int = 40
) -> Figure:
    """The cost curve of `gradient_descent` at each rate: by default too small, right, diverging."""
    X, y = check_samples(X, y)
    if learning_rates is None:
        largest = largest_eigenvalue(Bowl(as_floats(X), as_floats(y)).H)
        learning_rates = [float(f"{share / largest:.2g}") for share in (0.02, 0.5, 2.15)]
    curves = []
    for rate in as_floats(check_vector(learning_rates, "learning_rates")):
        try:
            costs = gradient_descent(X, y, learning_rate=rate, iterations=iterations).costs
            curves.append((f"α = {rate:g}", costs))
        except DivergenceError:
            costs = _diverging_costs(as_floats(X), as_floats(y), rate, iterations)
            curves.append((f"α = {rate:g}, diverges", costs))
    return _figure(curves, "The cost at several learning rates")


def _diverging_costs(X: Matrix, y: Vector, rate: float, steps: Optional[int]) -> Vector:
    """The cost at every step that floats can hold. It may fall for a while before it climbs."""
    costs = []
    path = descend([0.0] * (1 + len(X[0])), X, y, rate)
    for _, theta in zip(range(1 + (40 if steps is None else steps)), path):
        try:
            costs.append(without_overflow(cost, "The cost", theta, X, y))
        except DataError:
            break
    return costs


def _ceiling(curves: Matrix) -> Optional[float]:
    """Where to end the axis, so that curves which run away leave it and do not flatten the rest."""
    rising = [max(costs) for costs in curves if costs[-1] > costs[0] > 0]
    if not rising:
        return None
    start = max(costs[0] for costs in curves)
    others = [max(costs) for costs in curves if not costs[-1] > costs[0] > 0]
    if not others:
        return float(max(min(rising), start))  # the slowest is shown whole
    halfway = math.sqrt(start) * math.sqrt(min(rising))
    return float(max([min(halfway, 30 * start), start] + others))


def _figure(curves: list[tuple[str, Vector]], title: str) -> Figure:
    if not curves:
        raise DataError("There are no costs to plot. Give at least one run.")
    ceiling = _ceiling([costs for _, costs in curves])
    values = [min(value, ceiling or value) for _, costs in curves for value in costs]
    log = max(values) > 100 * min([value for value in values if value > 0] or [INFINITY])
    steps = Axis("step", [0, max(2, max(len(costs) for _, costs in curves)) - 1])
    up = Axis("cost J(θ)", values, log, room_above=ceiling is None)
    panel = Panel(title, steps, up, whole_x=True)
    for (label, costs), (colour, dashes) in zip(curves, pens(len(curves))):
        panel.line(list(range(len(costs))), costs, colour, label, dashes=dashes)
    return Figure([panel])

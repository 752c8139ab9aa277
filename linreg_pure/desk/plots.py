"""Pictures of a fit and of descent. Each function returns a Figure."""

import math

from ..descent import Descent, check_rate, descend, gradient_descent, stable_rate
from ..errors import DataError, DivergenceError
from ..estimator.regression import LinearRegression
from ..matrix import apply, columns_of, largest_eigenvalue, product
from ..model import design
from ..scaling import StandardScaler
from ..support.aliases import Any, Data, Matrix, Number, Optional, Vector
from ..support.checks import check_steps
from ..support.inputs import (
    check_matrix,
    check_range,
    check_samples,
    check_theta,
    check_vector,
    same_type,
)
from ..vector import divide, inner, subtract_multiple
from .svg import COLOURS, GREY, INNER_HEIGHT, INNER_WIDTH, Axis, Figure, Panel


def plot_costs(runs: Any, *, title: str = "The cost at each step") -> Figure:
    """The cost against the step, for a result of descent, a model, or a dict of them by label."""
    curves = []
    for label, run in runs.items() if isinstance(runs, dict) else [("cost", runs)]:
        costs: Any = run.costs_ if isinstance(run, LinearRegression) else getattr(run, "costs", run)
        if isinstance(costs, list) and not costs:
            raise DataError('There are no costs to plot. Fit with solver="gradient_descent".')
        curves.append((str(label), check_vector(costs, "costs")))
    return _cost_panel(curves, title)


def plot_learning_rates(
    X: Data, y: Data, learning_rates: Optional[Data] = None, iterations: int = 40
) -> Figure:
    """The cost curve of `gradient_descent` at each rate: by default too small, right, diverging."""
    X, y = check_samples(X, y)
    if learning_rates is None:
        rows = same_type(design(X))
        columns = columns_of(rows)
        check_range(columns, y)
        largest = largest_eigenvalue(product(columns, rows)) / len(X)
        learning_rates = [float(f"{share / largest:.2g}") for share in (0.02, 0.5, 2.15)]
    curves = []
    for rate in check_vector(learning_rates, "learning_rates"):
        try:
            result = gradient_descent(X, y, learning_rate=rate, iterations=iterations)
            curves.append((f"α = {float(rate):g}", result.costs))
        except DivergenceError as error:
            curves.append((f"α = {float(rate):g}, diverges", error.result.costs))
    return _cost_panel(curves, "The cost at several learning rates")


def _cost_panel(curves: list[tuple[str, Vector]], title: str) -> Figure:
    values = check_vector([cost for _, costs in curves for cost in costs], "costs")
    ceiling = 30 * max(costs[0] for _, costs in curves)  # or one runaway would flatten the rest
    values = [min(value, ceiling or value) for value in values]
    log = max(values) > 100 * min([value for value in values if value > 0] or [math.inf])
    steps = Axis("step", [0, max(2, max(len(costs) for _, costs in curves)) - 1])
    panel = Panel(title, steps, Axis("cost J(θ)", values, log), whole_x=True)
    for k, (label, costs) in enumerate(curves):
        panel.line(list(range(len(costs))), costs, COLOURS[k % len(COLOURS)], label)
    return Figure([panel])


def _one_feature(X: Data, y: Data) -> tuple[Vector, Vector]:
    X, y = check_samples(X, y)
    if len(X[0]) != 1:
        raise DataError(f"X has {len(X[0])} features, and this plot takes one. Use plot_residuals.")
    return same_type([columns_of(X)[0]], divides=False)[0], same_type([y], divides=False)[0]


def _predict(model: Any, X: Data) -> Vector:
    """The predictions of an estimator, of a result of descent, or of a plain θ."""
    if isinstance(model, LinearRegression):
        return model.predict(X)
    X = check_matrix(X, "X")
    theta, *rows = same_type([check_theta(getattr(model, "theta", model), len(X[0]))] + design(X))
    return apply(rows, theta)


def plot_fit(
    model: Any, X: Data, y: Data, *, feature: Optional[str] = None, target: str = "y"
) -> Figure:
    """The samples of one feature, with the fitted line or curve."""
    xs, y = _one_feature(X, y)
    low, span = min(xs), max(xs) - min(xs)
    whole = isinstance(low, int) and abs(low) > 2**40  # between such ints, floats are too coarse
    grid = [low + (span * k // 200 if whole else span * k / 200) for k in range(201)]
    curve = _predict(model, grid)
    try:  # not getattr with a default, which MicroPython gets wrong for a property
        feature = feature or model.feature_names_in_[0]
    except AttributeError:
        feature = "x"
    panel = Panel("The data and the fit", Axis(feature, xs), Axis(target, y + curve))
    panel.dots(xs, y, COLOURS[0], "data")
    panel.line(grid, curve, COLOURS[1], "fit")
    return Figure([panel])


def plot_residuals(model: Any, X: Data, y: Data, *, target: str = "y") -> Figure:
    """y − h(x) against h(x). A pattern here is something that the model has missed."""
    fitted = _predict(model, X)
    y, fitted = same_type([check_vector(y, "y", len(fitted)), fitted])
    residuals = subtract_multiple(y, 1, fitted)
    across, up = Axis(f"fitted {target}", fitted), Axis("residual", residuals + [0])
    panel = Panel("Residuals against fitted values", across, up)
    panel.dots(fitted, residuals, COLOURS[0], "observed − fitted")
    panel.line([min(fitted), max(fitted)], [0, 0], COLOURS[1], "no error")
    return Figure([panel])


def plot_contours(
    X: Data,
    y: Data,
    learning_rate: Optional[float] = None,
    iterations: int = 50,
    *,
    title: str = "The contours of J and the path of descent",
) -> Figure:
    """For one feature: the cost over (θ₀, θ₁), and the steps of plain descent from zero."""
    xs, y = _one_feature(X, y)
    rate, steps = check_steps(learning_rate, iterations)
    columns = same_type([[1.0] * len(xs), xs, y])
    check_range(columns[:2], columns[2])
    scaler = StandardScaler().fit(xs)
    if not any(z for (z,) in scaler.transform(xs)):
        raise DataError("The feature is constant, so J has no single minimum. Plot another one.")
    model = LinearRegression().fit(xs, y)
    best = [model.intercept_] + model.coef_
    mu, sigma = float(scaler.mean_[0]), float(scaler.scale_[0])
    H = [[1.0, mu], [mu, mu * mu + sigma * sigma]]  # XᵀX/m
    b = divide(apply(columns[:2], columns[2]), len(y))  # Xᵀy/m
    path, diverges = _path(H, b, float(rate or stable_rate(H)), 50 if steps is None else steps)

    # Equal scales show the true shape of the bowl, unless they would flatten it to a line.
    reach = [max(abs(theta[j] - best[j]) for theta in path) * 1.1 for j in (0, 1)]
    pixel = max(reach[0] / INNER_WIDTH, reach[1] / INNER_HEIGHT) or 1 / INNER_WIDTH
    if min(reach) * 20 > max(reach) or not min(reach) or abs(H[1][1] - 1) + abs(mu) < 1:
        reach = [pixel * INNER_WIDTH, pixel * INNER_HEIGHT]
    names = ("intercept θ₀", "slope θ₁")
    across, up = (Axis(name, [t - r, t + r]) for name, t, r in zip(names, best, reach))
    panel = Panel(title, across, up)
    # J − Jmin = (u² + v²)/2, where u = Δθ₀ + μΔθ₁ and v = σΔθ₁. So a contour is a circle in (u, v).
    outer = math.sqrt((best[0] + mu * best[1]) ** 2 + (sigma * best[1]) ** 2) or pixel * 100
    for k in range(1, 9):
        radius = outer * k / 6
        arc = math.asin(min(1.0, 1.2 * reach[1] * sigma / radius))  # the part that can be seen
        angles = [arc * (i / 15 - 1) for i in range(31)]
        slopes = [radius * math.sin(angle) / sigma for angle in angles]
        for side in (1, -1):
            intercepts = [
                best[0] + side * radius * math.cos(a) - mu * s for a, s in zip(angles, slopes)
            ]
            label = "equal cost" if (k, side) == (1, 1) else None
            panel.line(intercepts, [best[1] + s for s in slopes], GREY, label, width=1)
    theta0, theta1 = columns_of(path)
    panel.line(
        theta0,
        theta1,
        COLOURS[1],
        "diverges" if diverges else f"{len(path) - 1} step" + "s" * (len(path) != 2),
    )
    panel.dots(theta0, theta1, COLOURS[1], size=5)
    panel.dots(best[:1], best[1:], COLOURS[0], "minimum", size=9)
    return Figure([panel])


def _path(H: Matrix, b: Vector, rate: float, steps: int) -> tuple[Matrix, bool]:
    """Each θ on the way, for the gradient Hθ − b, and whether the rate diverges."""
    path = []

    def evaluate(theta: Vector) -> tuple[Number, Vector]:
        path.append(theta)
        gradient = subtract_multiple(apply(H, theta), 1, b)
        return inner(theta, subtract_multiple(gradient, 1, b)) / 2, gradient

    def run(count: int) -> Descent:
        theta, costs = descend(evaluate, [0.0, 0.0], rate, min(count, steps))
        return Descent(theta, costs, rate, False)

    try:
        check_rate(H, rate, run)
    except DivergenceError:
        return path, True
    run(steps)
    return path, False

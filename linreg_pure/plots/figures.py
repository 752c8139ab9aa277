"""Pictures of a fit and of descent. Each function returns a Figure."""

import math

from ..aliases import Any, Data, Matrix, Optional, Vector
from ..checked.inputs import check_matrix, check_samples, check_theta, check_vector
from ..checked.numbers import as_floats, evaluate
from ..checked.rates import check_rate, check_steps, largest_eigenvalue, stable_rate
from ..descent import Bowl, gradient_descent
from ..errors import DataError, DivergenceError
from ..estimator.regression import LinearRegression
from ..lesson.matrix import matvec, transpose
from ..lesson.normal import with_ones
from ..lesson.vector import scale, subtract
from ..scaling import StandardScaler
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
        largest = largest_eigenvalue(Bowl(as_floats(X), as_floats(y)).H)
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
    return _plain(transpose(X)[0]), _plain(y)


def _plain(values: Vector) -> Vector:
    """Ints as they are, for floats might not tell them apart; anything else as floats."""
    return values if set(map(type, values)) == {int} else as_floats(values)


def _predict(model: Any, X: Data) -> Vector:
    """The predictions of an estimator, of a result of descent, or of a plain θ."""
    if isinstance(model, LinearRegression):
        return model.predict(X)
    X = check_matrix(X, "X")
    theta = check_theta(getattr(model, "theta", model), len(X[0]))
    return as_floats(evaluate(matvec, "A prediction", with_ones(X), theta))


def plot_fit(
    model: Any,
    X: Data,
    y: Data,
    *,
    feature: Optional[str] = None,
    target: str = "y",
    level: Optional[float] = None,
) -> Figure:
    """The samples of one feature, with the fitted curve and, at a `level`, its mean's band."""
    xs, y = _one_feature(X, y)
    low, span = min(xs), max(xs) - min(xs)
    whole = isinstance(low, int) and abs(low) > 2**40  # between such ints, floats are too coarse
    grid = [low + (span * k // 200 if whole else span * k / 200) for k in range(201)]
    curve = _predict(model, grid)
    try:  # not getattr with a default, which MicroPython gets wrong for a property
        feature = feature or model.feature_names_in_[0]
    except AttributeError:
        feature = "x"
    lows, highs = [], []
    if level is not None:
        if not isinstance(model, LinearRegression):
            raise DataError("A band needs standard errors. Give a LinearRegression, or no level.")
        lows, highs = transpose([list(pair) for pair in model.confidence_interval(grid, level)])
    panel = Panel("The data and the fit", Axis(feature, xs), Axis(target, y + curve + lows + highs))
    if level is not None:
        panel.band(grid, lows, highs, COLOURS[1], f"{100 * level:g}% band for the mean")
    panel.dots(xs, y, COLOURS[0], "data")
    panel.line(grid, curve, COLOURS[1], "fit")
    return Figure([panel])


def plot_residuals(model: Any, X: Data, y: Data, *, target: str = "y") -> Figure:
    """y − h(x) against h(x). A pattern here is something that the model has missed."""
    fitted = _predict(model, X)
    residuals = subtract(as_floats(check_vector(y, "y", len(fitted))), fitted)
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
    bowl = Bowl(transpose([as_floats(xs)]), as_floats(y))
    scaler = StandardScaler().fit(xs)
    if not any(z for (z,) in scaler.transform(xs)):
        raise DataError("The feature is constant, so J has no single minimum. Plot another one.")
    model = LinearRegression().fit(xs, y)
    best = [model.intercept_] + model.coef_
    mu, sigma = float(scaler.mean_[0]), float(scaler.scale_[0])
    path, diverges = _path(bowl, float(rate or stable_rate(bowl.H)), 50 if steps is None else steps)

    # Equal scales show the true shape of the bowl, unless they would flatten it to a line.
    reach = [max(abs(theta[j] - best[j]) for theta in path) * 1.1 for j in (0, 1)]
    pixel = max(reach[0] / INNER_WIDTH, reach[1] / INNER_HEIGHT) or 1 / INNER_WIDTH
    if min(reach) * 20 > max(reach) or not min(reach) or abs(bowl.H[1][1] - 1) + abs(mu) < 1:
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
    theta0, theta1 = transpose(path)
    panel.line(
        theta0,
        theta1,
        COLOURS[1],
        "diverges" if diverges else f"{len(path) - 1} step" + "s" * (len(path) != 2),
    )
    panel.dots(theta0, theta1, COLOURS[1], size=5)
    panel.dots(best[:1], best[1:], COLOURS[0], "minimum", size=9)
    return Figure([panel])


def _path(bowl: Bowl, rate: float, steps: int) -> tuple[Matrix, bool]:
    """Each θ on the way down from zero, and whether the rate diverges."""

    def run(count: int) -> Matrix:
        path = [[0.0, 0.0]]
        for _ in range(min(count, steps)):
            path.append(subtract(path[-1], scale(rate, bowl.gradient(path[-1]))))
        return path

    try:
        check_rate(bowl.H, rate, run)
    except DivergenceError as error:
        return error.result, True
    return run(steps), False

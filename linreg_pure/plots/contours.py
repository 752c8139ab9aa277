"""The cost of one feature seen from above, over the plane of (θ₀, θ₁), with paths on it."""

import math

from ..aliases import Any, Data, Iterable, Matrix, Optional, Vector
from ..checked.inputs import check_theta
from ..checked.parameters import check_steps
from ..checked.scalars import as_number
from ..descending.rates import check_rate, stable_rate
from ..descending.stopping import norm
from ..descent import Bowl
from ..errors import DataError, DivergenceError, too_large
from ..estimator.regression import LinearRegression
from ..guarded.numbers import as_floats
from ..lesson.descent import descend
from ..lesson.matrix import transpose
from ..lesson.scaling import mean
from ..lesson.vector import scale, subtract
from ..runtime import FLOAT, INFINITY
from ..scaling import StandardScaler
from .fits import labelled, one_feature
from .geometry import along
from .svg import COLOURS, GREY, INNER_HEIGHT, INNER_WIDTH, Axis, Figure, Panel, pens

CONTOURS = 12
RUNAWAY = 8  # a path is drawn until it is this many times as far from the minimum as at first


class Landscape:
    """J − Jmin = (u² + v²)/2, with u = Δθ₀ + μΔθ₁ and v = σΔθ₁. In (u, v), contours are circles.

    A constant feature has σ = 0. Then the bowl is a trough, and `best` is its shortest θ.
    """

    def __init__(self, xs: Vector, y: Vector) -> None:
        self.H = Bowl(transpose([as_floats(xs)]), as_floats(y)).H
        scaler = StandardScaler().fit(xs)
        self.mu, self.sigma = float(scaler.mean_[0]), float(scaler.scale_[0])
        if any(z for (z,) in scaler.transform(xs)):
            model = LinearRegression().fit(xs, y)
            self.best, fitted = [model.intercept_] + model.coef_, model.predict(xs)
        else:
            self.sigma, fitted = 0.0, [mean(as_floats(y))] * len(y)
            self.best = scale(fitted[0] / (1 + self.mu * self.mu), [1, self.mu])
        miss = norm(subtract(fitted, as_floats(y)))
        self.least = miss * miss / (2 * len(y))
        self.y_size = norm(as_floats(y)) / math.sqrt(len(y))

    def radius(self, theta: Vector) -> float:
        """The radius of the circle that θ lies on."""
        across, up = subtract(theta, self.best)
        return norm([across + self.mu * up, self.sigma * up])

    def descent(self, rate: Any, iterations: Any, theta0: Optional[Data]) -> tuple[str, Matrix]:
        """A label, and the path of plain descent."""
        rate, steps = check_steps(rate, iterations)
        rate = as_floats(rate or stable_rate(self.H))
        start = as_floats([0, 0] if theta0 is None else check_theta(theta0, 1, "theta0"))
        # Two samples on the best line, at μ ± σ, make the same bowl as all of them.
        X = [[self.mu - self.sigma], [self.mu + self.sigma]]
        y = [self.best[0] + self.best[1] * x for (x,) in X]
        count = 50 if steps is None else steps
        path, is_whole = self.follow(_first(descend(start, X, y, rate), count))
        label = f"{len(path) - 1} step" + "s" * (len(path) != 2)
        try:
            check_rate(self.H, rate, lambda steps: None)
        except DivergenceError:
            label = f"diverges: {'' if is_whole else 'first '}{label}"
        return label, path

    def follow(self, steps: Iterable[Any]) -> tuple[Matrix, bool]:
        """A path as far as it can be drawn, and whether that is the whole of it."""
        path: Matrix = []
        largest = math.ldexp(1.0, FLOAT.max_exponent // 2 - 8)  # its square is still a float
        for theta in steps:
            if path and _has_overflowed(theta):
                return path, False
            theta = as_floats(check_theta(theta, 1))
            if not path:
                if not self.radius(theta) < largest:
                    raise too_large("The cost at the start")
                limit = RUNAWAY * max(self.radius(theta), self.y_size)
            elif not (self.radius(path[-1]) <= limit and self.radius(theta) < largest):
                return path, False
            path.append(theta)
        if not path:
            raise DataError("A path is empty. Give a list with θ for each step.")
        return path, True

    def _window(self, points: Matrix) -> Matrix:
        """The range of each axis: all the points, and some room around the minimum."""
        ranges = []
        for values, best in zip(transpose(points + [self.best]), self.best):
            room = (max(values) - min(values)) / 4
            ranges.append([min(min(values), best - room), max(max(values), best + room)])
        sides = (INNER_WIDTH, INNER_HEIGHT)
        pixels = [(high - low) / side for (low, high), side in zip(ranges, sides)]
        # Equal scales show the true shape of the bowl, unless they would flatten the path.
        is_round = abs(self.H[1][1] - 1) + abs(self.mu) < 1
        if is_round or max(pixels) < 4 * min(pixels) or not min(pixels):
            pixels = [max(pixels) or (norm(self.best) or 1) / INNER_WIDTH] * 2
        return [
            [(low + high + sign * pixel * side) / 2 for sign in (-1, 1)]
            for (low, high), pixel, side in zip(ranges, pixels, sides)
        ]

    def _level(self, radius: float) -> tuple[float, str]:
        """A radius near this one whose cost is a round number, and that cost if it is short."""
        excess = radius * radius / 2
        if not self.least / 100_000 < excess < INFINITY:
            return radius, ""
        digits = 2 + int(math.log(1 + self.least / excess, 10) + 0.5)
        cost = float(f"{self.least + excess:.{digits}g}")
        return math.sqrt(2 * (cost - self.least)), f"{cost:.7g}"

    def _contour(self, radius: float, side: int, up: Axis) -> Matrix:
        """θ₀ and θ₁ along the left or the right half of a contour, as far as the axis goes."""
        ends = [up.origin + end - self.best[1] for end in (up.low, up.high)]
        if self.sigma:
            angles = _between([math.asin(max(-1, min(1, e * self.sigma / radius))) for e in ends])
            rises = [radius * math.sin(angle) / self.sigma for angle in angles]
        else:
            angles, rises = _between([0, 0]), _between(ends)
        us = [side * radius * math.cos(angle) for angle in angles]
        theta0 = [self.best[0] + u - self.mu * rise for u, rise in zip(us, rises)]
        return [theta0, [self.best[1] + rise for rise in rises]]

    def panel(self, title: str, points: Matrix) -> Panel:
        """Axes that hold the points, with contours out to their corners, some with their cost."""
        across, up = self._window(points)
        panel = Panel(title, Axis("intercept θ₀", across), Axis("slope θ₁", up))
        outer = 1.05 * max(self.radius([a, b]) for a in across for b in up)
        taken = along(panel.pixels(*transpose(points + [self.best])), 8)
        for k in range(1, CONTOURS + 1):
            radius, cost = self._level(outer * (k / CONTOURS) ** 1.5)  # closer on the flat floor
            places = []
            for side in (1, -1):
                theta0, theta1 = self._contour(radius, side, panel.y)
                panel.line(theta0, theta1, GREY, "equal cost J" if (k, side) == (1, 1) else None, 1)
                places += panel.pixels(theta0, theta1)
            if cost and k % 2 == 0:
                # The values line up from the middle of the panel to its top right.
                places.sort(key=lambda p: abs(p[0] / INNER_WIDTH + p[1] / INNER_HEIGHT - 1))
                panel.tag(cost, places, taken)
        return panel

    def mark_minimum(self, panel: Panel) -> None:
        if self.sigma:
            panel.dots(self.best[:1], self.best[1:], COLOURS[0], "minimum", size=9)
        else:
            theta0, theta1 = self._contour(0, 1, panel.y)
            panel.line(theta0, theta1, COLOURS[0], "every minimum")


def _between(ends: Vector) -> Vector:
    return [ends[0] + (ends[1] - ends[0]) * i / 40 for i in range(41)]


def _has_overflowed(theta: Any) -> bool:
    try:
        return not all(math.isfinite(entry) for entry in theta if isinstance(entry, float))
    except TypeError:  # it is no θ at all, as its check will say
        return False


def _first(path: Iterable[Any], steps: int) -> Iterable[Any]:
    return (theta for _, theta in zip(range(steps + 1), path))


def _is_theta(item: Any) -> bool:
    try:
        return as_number(item[0]) is not None
    except (TypeError, LookupError):
        return False


def _steps_of(path: Any, iterations: int) -> Iterable[Any]:
    """Each θ of a list, of a result of descent, or of a generator that may never end."""
    path = getattr(path, "path", path)
    try:
        steps: Iterable[Any] = iter(path)
    except TypeError:
        pass
    else:
        return _first(steps, iterations) if steps is path else steps
    raise DataError("A path is a list with θ for each step, or a result of gradient_descent.")


def plot_contours(
    X: Data,
    y: Data,
    learning_rate: Optional[float] = None,
    iterations: int = 50,
    *,
    theta0: Optional[Data] = None,
    paths: Any = None,
    title: str = "The contours of J and the path of descent",
) -> Figure:
    """For one feature: the cost over (θ₀, θ₁), with descent from `theta0` or zero, or with `paths`.

    Given paths, descent is drawn beside them only if its rate or its start is given too.
    """
    landscape, curves = Landscape(*one_feature(X, y)), []
    if paths is None or learning_rate is not None or theta0 is not None:
        curves.append(landscape.descent(learning_rate, iterations, theta0))
    count = check_steps(None, iterations)[1]
    for label, given in labelled(paths, "path", lambda items: items and not _is_theta(items[0])):
        path, is_whole = landscape.follow(_steps_of(given, 50 if count is None else count))
        curves.append((label if is_whole else f"{label}: runs away", path))
    panel = landscape.panel(title, [theta for _, path in curves for theta in path])
    for (label, path), (colour, dashes) in zip(curves, pens(len(curves), taken=1)):
        panel.steps(path, colour, label, dashes)
    landscape.mark_minimum(panel)
    return Figure([panel])

"""Descent as it happens: the line settles on the data as the point rolls down the bowl."""

from ..aliases import Data, Optional
from ..guarded.numbers import as_floats
from ..lesson.matrix import transpose
from ..lesson.model import cost, hypothesis
from .contours import Landscape
from .fits import one_feature
from .motion import Film
from .svg import COLOURS, LINE, Axis, Figure, Panel


def animate_descent(
    X: Data,
    y: Data,
    learning_rate: Optional[float] = None,
    iterations: int = 50,
    *,
    theta0: Optional[Data] = None,
    feature: str = "x",
    target: str = "y",
) -> Figure:
    """For one feature: each step of descent, as a line on the data and as a point on the bowl."""
    xs, y = one_feature(X, y)
    landscape = Landscape(xs, y)
    label, path = landscape.descent(learning_rate, iterations, theta0)
    film, colour = Film(len(path) - 1), COLOURS[1]

    ends = [min(xs), max(xs)] if landscape.sigma else [xs[0] - 1, xs[0] + 1]
    lines = [[hypothesis(path[step], [x]) for x in ends] for step in film.steps]
    heights = y + [height for line in lines for height in line]
    fit = Panel("The line, on the data", Axis(feature, ends), Axis(target, heights))
    fit.dots(xs, y, COLOURS[0], "data")
    film.line(fit, [fit.pixels(ends, line) for line in lines], colour)
    fit.legend.append(("h(x) = θ₀ + θ₁x", colour, LINE))
    rows, targets = transpose([as_floats(xs)]), as_floats(y)
    film.captions(fit, [f"step {k}: J = {cost(path[k], rows, targets):.5g}" for k in film.steps])

    bowl = landscape.panel("Its θ, in the bowl of the cost", path)
    film.ball(bowl, bowl.pixels(*transpose(path)), colour)
    bowl.legend.append((label, colour, LINE))
    landscape.mark_minimum(bowl)
    return Figure([fit, bowl])

"""The data with a model."""

from ..aliases import Any, Callable, Data, Matrix, Optional, Vector
from ..checked.inputs import check_matrix, check_samples, check_theta, check_vector
from ..errors import DataError
from ..estimator.regression import LinearRegression
from ..guarded.numbers import as_floats, evaluate
from ..lesson.matrix import matvec, transpose
from ..lesson.normal import with_ones
from .svg import COLOURS, Axis, Figure, Panel, pens


def one_feature(X: Data, y: Data) -> tuple[Vector, Vector]:
    """The values of the only feature, and y."""
    X, y = check_samples(X, y)
    if len(X[0]) != 1:
        raise DataError(f"X has {len(X[0])} features, and this plot takes one. Use plot_residuals.")
    return _plain(transpose(X)[0]), _plain(y)


def _plain(values: Vector) -> Vector:
    """Ints as they are, for floats might not tell them apart; anything else as floats."""
    return values if set(map(type, values)) == {int} else as_floats(values)


def predictions_of(model: Any, X: Data) -> Vector:
    """The predictions of an estimator, of a result of descent, or of a plain θ."""
    if isinstance(model, LinearRegression):
        model._fitted().check_one_target()
        return check_vector(model.predict(X), "predictions")  # a list, even for arrays
    X = check_matrix(X, "X")
    theta = check_theta(getattr(model, "theta", model), len(X[0]))
    return as_floats(evaluate(matvec, "A prediction", with_ones(X), theta))


def labelled(given: Any, noun: str, is_several: Callable[[Any], bool]) -> list[tuple[str, Any]]:
    """None, one thing, a list of them or a dict, as (label, thing).

    One thing may be a list itself, so `is_several` says which a list is.
    """
    if isinstance(given, dict):
        return [(str(label), thing) for label, thing in given.items()]
    if isinstance(given, (list, tuple)) and is_several(given):
        return [(f"{noun} {k + 1}", thing) for k, thing in enumerate(given)]
    return [] if given is None else [(noun, given)]


def _is_model(item: Any) -> bool:
    if isinstance(item, (list, tuple)) or getattr(item, "shape", None):
        return len(item) > 1  # a θ, and not one entry of a θ that is written as a column
    return isinstance(item, LinearRegression) or hasattr(item, "theta")


def _band(model: Any, grid: Vector, level: float) -> Matrix:
    """The lower and the upper edge of the band for the mean."""
    if not isinstance(model, LinearRegression):
        raise DataError("A band needs standard errors. Give a LinearRegression, or no level.")
    return transpose([list(pair) for pair in model.confidence_interval(grid, level)])


def plot_fit(
    model: Any,
    X: Data,
    y: Data,
    *,
    feature: Optional[str] = None,
    target: str = "y",
    level: Optional[float] = None,
    errors: bool = False,
    title: Optional[str] = None,
) -> Figure:
    """The samples of one feature, with each model's curve and, at a `level`, its mean's band.

    `model` may be None for the data alone, or a list of models, or a dict of them by label.
    With `errors`, a line joins each sample to its prediction.
    """
    xs, y = one_feature(X, y)
    low, span = min(xs), max(xs) - min(xs)
    whole = isinstance(low, int) and abs(low) > 2**40  # between such ints, floats are too coarse
    grid = [low + (span * k // 200 if whole else span * k / 200) for k in range(201)]
    models = labelled(model, "fit", lambda items: all(map(_is_model, items)))
    curves = [predictions_of(each, grid) for _, each in models]
    bands = [] if level is None else [_band(each, grid, level) for _, each in models]
    heights = [
        h for curve in [y] + curves + [edge for band in bands for edge in band] for h in curve
    ]
    try:  # not getattr with a default, which MicroPython gets wrong for a property
        feature = feature or models[0][1].feature_names_in_[0]
    except (AttributeError, IndexError):
        feature = "x"
    if title is None:
        title = "The data" + ("", " and the fit", " and the fits")[min(len(models), 2)]
    panel = Panel(title, Axis(feature, xs), Axis(target, heights))
    styles = pens(len(models), taken=1)
    for (lows, highs), (colour, _) in zip(bands, styles):
        label = f"{100 * level:g}% band for the mean" if level and not panel.legend else None
        panel.band(grid, lows, highs, colour, label)
    if errors:
        for (_, each), (colour, _) in zip(models, styles):
            panel.sticks(xs, predictions_of(each, xs), y, colour)
    panel.dots(xs, y, COLOURS[0], "data")
    for (label, _), curve, (colour, dashes) in zip(models, curves, styles):
        panel.line(grid, curve, colour, label, dashes=dashes)
    return Figure([panel])

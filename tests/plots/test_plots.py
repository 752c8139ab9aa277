"""The plots are well-formed, small, and show the right things in the right places."""

import math
import random
import re
from fractions import Fraction
from statistics import NormalDist
from xml.etree import ElementTree

import pytest
from pytest import approx

from linreg_pure import (
    DataError,
    LinearRegression,
    StandardScaler,
    animate_descent,
    cost,
    gradient_descent,
    plot_contours,
    plot_costs,
    plot_fit,
    plot_learning_rates,
    plot_qq,
    plot_residuals,
    read_table,
)
from linreg_pure.lesson.descent import descend
from linreg_pure.plots.svg import INNER_HEIGHT, INNER_WIDTH, LEFT, TOP

X, Y = [1, 2, 3, 4], [2, 3, 7, 8]


def drawn(figure, panel=0, marks=None):
    """The lines and the dots in the data's units, read off the tick labels as a person would."""
    root = ElementTree.fromstring(figure.svg).findall("{*}g")[panel]
    grid = root.find("{*}path").get("d")
    texts = [text.text for text in root.findall("{*}text") if not text.get("font-size")]
    numbers = [float(t) for t in texts if re.fullmatch(r"-?[\d.]+(e[+-]?\d+)?", t)]
    xs = [float(x) - LEFT for x in re.findall(r"M([\d.]+) \d+V", grid)]
    ys = [float(y) - TOP for y in re.findall(r"M\d+ ([\d.]+)h", grid)]

    def value(pixel, pixels, labels):
        return labels[0] + (pixel - pixels[0]) * (labels[-1] - labels[0]) / (pixels[-1] - pixels[0])

    def points(text):
        pairs = re.findall(r"(-?\d+\.\d)[ ,](-?\d+\.\d)", text)
        return [
            (value(float(x), xs, numbers[: len(xs)]), value(float(y), ys, numbers[len(xs) :]))
            for x, y in pairs
        ]

    marks = marks or [mark.get("points") or mark.get("d", "") for mark in root.find("{*}svg")]
    return list(map(points, marks))


def near(points):
    return [approx(point, abs=0.02) for point in points]


def test_the_fit_and_its_residuals():
    model = LinearRegression().fit(X, Y)  # -0.5 + 2.2x
    dots, line = drawn(plot_fit(model, X, Y))
    assert dots == near(zip(X, Y))
    assert line == near((x, 2.2 * x - 0.5) for x, _ in line)
    assert drawn(plot_residuals(model, X, Y))[0] == near(
        [(1.7, 0.3), (3.9, -0.9), (6.1, 0.9), (8.3, -0.3)]
    )


def test_a_plain_theta_plots_too_and_large_ticks_stay_short():
    assert plot_fit([-0.5, 2.2], X, Y).svg == plot_fit(LinearRegression().fit(X, Y), X, Y).svg
    labels = list(ElementTree.fromstring(plot_fit([1.2e6, 700], X, [1.2e6] * 4).svg).itertext())
    assert {"1.202", "y (× 1e6)"} <= set(labels)


def test_the_cost_curve():
    result = gradient_descent(X, Y, learning_rate=0.02, iterations=5)
    assert drawn(plot_costs(result)) == [near(enumerate(result.costs))]


def test_each_contour_has_one_cost_and_the_path_is_that_of_descent():
    *contours, path, _, minimum = drawn(plot_contours(X, Y, 0.1, 2))
    steps = [gradient_descent(X, Y, learning_rate=0.1, iterations=k).theta for k in range(3)]
    assert (path, minimum) == (near(map(tuple, steps)), near([(-0.5, 2.2)]))
    for contour in contours:
        costs = [cost(theta, X, Y) for theta in contour]
        assert max(costs) == approx(min(costs), rel=0.03)


@pytest.mark.parametrize("x", [X, [2, 2, 2, 2]], ids=["bowl", "trough"])
def test_the_value_on_a_contour_is_the_cost_there(x):
    figure = plot_contours(x, Y, 0.1, 9)
    tags = ElementTree.fromstring(figure.svg).findall(".//{*}text[@font-size='10']")
    pixels = [f"{int(tag.get('x')) - LEFT}.0,{int(tag.get('y')) - TOP - 4}.0" for tag in tags]
    assert len(tags) >= 4
    for tag, (theta,) in zip(tags, drawn(figure, marks=pixels)):
        assert cost(theta, x, Y) == approx(float(tag.text), rel=0.03)


def test_a_constant_feature_makes_a_trough_with_a_line_of_minima():
    *_, path, _, floor = drawn(plot_contours([2] * 4, Y, 0.1, 30, theta0=[3, -1]))
    assert math.dist(floor[0], floor[-1]) > 1
    assert [a + 2 * b for a, b in [*floor, path[-1]]] == approx([5] * (len(floor) + 1), abs=0.02)
    assert "every minimum" in animate_descent([2] * 4, Y).svg


def test_the_errors_join_each_sample_to_its_prediction():
    sticks, *_ = drawn(plot_fit([0, 2], X, Y, errors=True))
    assert sticks == near(point for x, y in zip(X, Y) for point in [(x, 2 * x), (x, y)])
    many = range(20_000)
    assert len(plot_fit([0, 0], many, [k % 7 - 3 for k in many], errors=True).svg) < 70_000


def test_a_title_is_text_and_only_a_logarithmic_axis_says_that_it_is_one():
    assert "a < b" in ElementTree.fromstring(plot_fit(None, X, Y, title="a < b").svg).itertext()
    assert "(log scale)" in plot_costs([1000, 10, 1]).svg
    assert "log" not in plot_costs([3, 2, 1]).svg


def test_a_figure_is_not_saved_under_the_name_of_another_format(tmp_path):
    with pytest.raises(DataError, match="ends in .svg"):
        plot_costs([2, 1]).save(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_several_rates_share_a_plot_and_a_diverging_one_says_so():
    legend = [
        t for t in ElementTree.fromstring(plot_learning_rates(X, Y).svg).itertext() if "α" in t
    ]
    assert ["diverges" in label for label in legend] == [False, False, True]


def test_large_data_makes_a_small_picture_that_keeps_its_outlier():
    draw = random.Random(0)
    x = [draw.gauss(0, 1) for _ in range(50_000)] + [9]
    y = [v + draw.gauss(0, 1) for v in x[:-1]] + [-9]
    figure = plot_fit(LinearRegression().fit(x, y), x, y)
    assert len(figure.svg) < 40_000
    assert near([(9, -9)])[0] in drawn(figure)[0]
    assert len(plot_costs([1 + math.exp(-k / 9999) for k in range(100_000)]).svg) < 15_000


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3], [5, 5, 5]),
        ([1, 2, 3], [0, 0, 0]),
        ([1, 2, 3], [Fraction(k, 3) for k in (2, 4, 6)]),
        ([1.7e9, 1.7e9 + 1, 1.7e9 + 2], [1, 3, 6]),
        ([17 * 10**17 + k for k in (0, 10, 20)], [0, 1, 3]),
        ([1e-60, 2e-60, 4e-60], [1e60, 2e60, 3e60]),
    ],
)
def test_awkward_data_still_draws(x, y):
    model = LinearRegression("gradient_descent").fit(x, y)
    figure = plot_fit(model, x, y) + plot_residuals(model, x, y) + plot_costs(model)
    figure += plot_contours(x, y) + plot_learning_rates(x, y) + plot_contours(x, y, 5.0)
    figure += (
        animate_descent(x, y) + animate_descent(x, y, 1e300) + plot_learning_rates(x, y, [1e300])
    )
    assert len(ElementTree.fromstring(figure.svg).findall("{*}g")) == 11
    assert not re.search(r"\b(nan|inf)\b", figure.svg)


def test_a_figure_shows_itself_and_saves(tmp_path):
    figure = plot_costs({"<script>": [3, 2, 1]})
    figure.save(tmp_path / "costs.svg")
    assert (tmp_path / "costs.svg").read_text("utf-8") == figure._repr_svg_()
    assert "<script>" in ElementTree.fromstring(figure.svg).itertext()


def test_a_plot_that_does_not_suit_says_why():
    with pytest.raises(DataError, match="gradient_descent"):
        plot_costs(LinearRegression().fit(X, Y))
    with pytest.raises(DataError, match="takes one"):
        plot_contours([[1, 2], [3, 5]], [1, 2])


def lines(figure):
    """Each line's attributes, with its points in pixels."""
    found = [line.attrib for line in ElementTree.fromstring(figure.svg).findall(".//{*}polyline")]
    for line in found:
        line["points"] = [tuple(map(float, pair.split(","))) for pair in line["points"].split()]
    return found


@pytest.fixture(params=["synthetic", "course"])
def houses(request):
    """Two features of very different sizes, and a rate that just diverges once they are scaled."""
    if request.param == "course":
        return *read_table(request.getfixturevalue("data") / "ex1data2.txt")[:2], 1.3
    X, y, *_ = read_table("docs/examples/houses.csv", "price", ["size", "bedrooms"])
    return X, y, 1.15


def test_when_every_rate_diverges_every_curve_is_seen_to_rise(houses):
    curves = lines(plot_learning_rates(*houses[:2], [0.01, 0.03, 0.1]))
    assert len({tuple(curve["points"]) for curve in curves}) == len(curves) == 3
    for curve in curves:
        (left, bottom), *_, (right, top) = curve["points"]
        assert right - left > INNER_WIDTH / 2 and bottom > 0.9 * INNER_HEIGHT and -5 <= top <= 0


def test_a_cost_that_falls_before_it_diverges_climbs_out_of_the_panel(houses):
    X, y, rate = houses
    Z = StandardScaler().fit_transform(X)
    *stable, diverging = lines(plot_learning_rates(Z, y, [0.01, 0.3, rate], 50))
    depths = [depth for _, depth in diverging["points"]]
    assert max(depths) > depths[0] + 30 and -5 <= depths[-1] < 0
    assert all(0 <= depth <= INNER_HEIGHT for curve in stable for _, depth in curve["points"])


@pytest.mark.parametrize("count", [8, 24])
def test_no_two_curves_look_alike(count):
    rates = [0.005 * (k + 1) for k in range(count)]
    thetas = [[0, rate] for rate in rates]
    figures = [plot_learning_rates(X, Y, rates), plot_fit(thetas, X, Y)]
    for figure in [*figures, plot_contours(X, Y, paths=[[[0, 0], theta] for theta in thetas])]:
        curves = lines(figure)[-count:]
        assert len({(line["stroke"], line.get("stroke-dasharray")) for line in curves}) == count
    assert len({line["stroke"] for line in lines(figures[0])}) == 8
    with pytest.raises(DataError, match="at most 24"):
        plot_costs({k: [2, 1] for k in range(25)})


@pytest.mark.parametrize("source", ["synthetic", "course"])
@pytest.mark.parametrize("rate", [0.024, 0.03, 1])
def test_the_contours_lie_under_the_whole_path_and_its_steps_can_be_seen(request, source, rate):
    x, y = [[5], [6], [7], [7], [8], [10], [15.5]], [2, 4, 4, 5, 5, 8, 15]
    if source == "course":
        x, y, *_ = read_table(request.getfixturevalue("data") / "ex1data1.txt")
    figure = plot_contours(x, y, rate, 100)
    *contours, path, dots, _ = drawn(figure)
    levels = [cost(contour[0], x, y) for contour in contours]
    assert max(levels) > max(cost(theta, x, y) for theta in path) and len(contours) >= 10
    line = lines(figure)[-1]
    assert all(0 < a < INNER_WIDTH and 0 < b < INNER_HEIGHT for a, b in line["points"])
    # The first step is not a speck, and the line is finer than the gaps of a zigzag.
    assert math.dist(*line["points"][:2]) > 20 and len(dots) >= min(4, len(path))
    if rate == 0.024:
        assert len(path) > 90 and 2 * float(line["stroke-width"]) < math.dist(*line["points"][:3:2])


def test_contours_take_a_start_and_paths_of_every_kind():
    result = gradient_descent(X, Y, learning_rate=0.1, iterations=2, theta0=[3, -1])
    steps = near(map(tuple, result.path))
    assert drawn(plot_contours(X, Y, 0.1, 2, theta0=[3, -1]))[-3] == steps
    endless = descend([3, -1], [[x] for x in X], Y, 0.1)
    for paths in (result, result.path, [result], [result.path], {"mine": result}, endless):
        assert drawn(plot_contours(X, Y, iterations=2, paths=paths))[-3] == steps
    assert "2 steps" not in plot_contours(X, Y, iterations=2, paths=result).svg
    assert "2 steps" in plot_contours(X, Y, 0.1, 2, paths=result).svg
    assert "runs away" in plot_contours(X, Y, paths=[[0, 0], [1e9, 0], [1e300, math.inf]]).svg


@pytest.mark.parametrize(
    "paths", [[], 5, [1, 2], [[1, 2, 3]], {"a": []}, [[0, math.nan]], [[1e200, 0]], "ab"]
)
def test_what_is_no_path_is_refused(paths):
    with pytest.raises(DataError):
        plot_contours(X, Y, paths=paths)


def test_the_data_alone_and_with_several_models():
    assert drawn(plot_fit(None, X, Y)) == [near(zip(X, Y))]
    models = {"flat": [5, 0], "best": LinearRegression().fit(X, Y)}
    for several in (models, list(models.values())):
        _, flat, best = drawn(plot_fit(several, X, Y))
        assert flat == near((x, 5) for x, _ in flat)
        assert best == near((x, 2.2 * x - 0.5) for x, _ in best)
    assert {"flat", "best"} <= set(ElementTree.fromstring(plot_fit(models, X, Y).svg).itertext())


def test_the_animation_moves_the_line_and_the_point_through_the_steps_of_descent():
    figure = animate_descent(X, Y, 0.05, 4, theta0=[3, -1])
    path = gradient_descent(X, Y, learning_rate=0.05, iterations=4, theta0=[3, -1]).path
    moves = ElementTree.fromstring(figure.svg).findall(".//{*}animate")
    frames = {move.get("attributeName"): move.get("values").split(";")[1:-1] for move in moves}
    balls = drawn(figure, 1, [" ".join(map(",".join, zip(frames["cx"], frames["cy"])))])
    assert balls == [near(map(tuple, path))]
    for line, (intercept, slope) in zip(drawn(figure, 0, frames["points"]), path):
        assert line == [approx((x, intercept + slope * x), abs=0.03) for x in (1, 4)]


@pytest.mark.parametrize("steps", [0, 1, 50, 20_000])
def test_the_animation_is_valid_small_and_written_in_its_final_state(steps):
    svg = animate_descent(X, Y, None, steps).svg
    assert len(svg) < 60_000 and not re.search("<script|href|url", svg)
    root = ElementTree.fromstring(svg)
    for mark in root.findall(".//{*}animate/.."):
        for move in mark:
            values, times = (move.get(name).split(";") for name in ("values", "keyTimes"))
            times = list(map(float, times))
            assert len(values) == len(times) and times == sorted(times)
            assert (times[0], times[-1]) == (0, 1) or move.get("calcMode") == "discrete"
            assert mark.get(move.get("attributeName"), values[-1]) == values[-1]
    (caption,) = root.findall(".//{*}text[@opacity='1']")
    assert caption.text.startswith(f"step {steps}:")


def test_weighted_residuals_and_their_normal_quantiles():
    x, y, weights = [0, 1, 2, 3, 4], [3, 0, 5, 9, 2], [4, 1, 9, 0, 1]
    dots, _ = drawn(plot_residuals([0, 1], x, y, weights))
    assert sorted(dots) == near([(0, 6), (1, -1), (2, 9), (4, -2)])
    figure = plot_qq([0, 1], x, y, weights)
    dots, _ = drawn(figure)
    quantiles = [NormalDist().inv_cdf((i + 0.5) / 4) for i in range(4)]
    assert sorted(dots) == near(list(zip(quantiles, [-2, -1, 6, 9])))
    assert "weighted residual" in figure.svg


def test_a_q_q_plot_of_many_rows_is_small_and_keeps_the_outlier():
    draw = random.Random(0)
    y = [draw.gauss(0, 1) for _ in range(20_000)] + [50]
    dots, _ = drawn(plot_qq([0, 0], range(len(y)), y))
    assert len(dots) <= 400 and max(dots)[1] == approx(50, abs=0.3)

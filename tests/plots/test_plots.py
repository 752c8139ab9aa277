"""The plots are well-formed, small, and show the right things in the right places."""

import math
import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from pytest import approx

from linreg_pure import (
    DataError,
    LinearRegression,
    cost,
    gradient_descent,
    plot_contours,
    plot_costs,
    plot_fit,
    plot_learning_rates,
    plot_residuals,
)
from linreg_pure.plots.svg import LEFT, TOP

X, Y = [1, 2, 3, 4], [2, 3, 7, 8]


def drawn(figure):
    """The lines and the dots in the data's units, read off the tick labels as a person would."""
    root = ElementTree.fromstring(figure.svg)
    grid = root.find("{*}g/{*}path").get("d")
    numbers = [float(t) for t in root.itertext() if re.fullmatch(r"-?[\d.]+(e[+-]?\d+)?", t)]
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

    return [points(mark.get("points") or mark.get("d")) for mark in root.find("{*}g/{*}svg")]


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
    assert len(ElementTree.fromstring(figure.svg).findall("{*}g")) == 6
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

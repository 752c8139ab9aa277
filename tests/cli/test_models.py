"""The models that people write, each in one command, against formulas and published values."""

import json
import math
import random
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from linreg_pure import LinearRegression


def write(header, rows, name="a.csv"):
    Path(name).write_text(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def fitted(run, *arguments):
    return json.loads(run("fit", *arguments, "--json"))


def predicted(run, *arguments):
    return [line.split(",") for line in run("predict", *arguments).splitlines()]


def test_islr_table_3_9(run, data):
    found = fitted(run, data / "Advertising.csv", "--features", "TV", "Radio", "TV:Radio")
    assert [round(value, 4) for value in found["coef"]] == [6.7502, 0.0191, 0.0289, 0.0011]


def test_steinhart_hart(run):
    a, b, c = 1.129e-3, 2.341e-4, 8.775e-8

    def inverse_kelvin(ohms):
        return a + b * math.log(ohms) + c * math.log(ohms) ** 3

    write("R,T", [(ohms, 1 / inverse_kelvin(ohms)) for ohms in (500, 2000, 10**4, 30_000, 10**5)])
    found = fitted(
        run, "a.csv", "--target", "T^-1", "--features", "log(R)", "log(R)^3", "--save", "m"
    )
    assert found["coef"] == approx([a, b, c], rel=1e-9)
    write("R", [[5000]], "b.csv")
    (name,), (value,) = predicted(run, "m", "b.csv")
    assert (name, float(value)) == ("predicted_T^-1", approx(inverse_kelvin(5000)))


STANDARDS = [(1, 2.3), (2, 4.1), (5, 10.9), (10, 19.6), (50, 104.0), (100, 195.0)]


def test_a_calibration_curve_with_weights(run):
    """Dividing y = a + bx through by x makes it y/x = a/x + b, with equal weights."""
    write("x,y", STANDARDS)
    found = fitted(run, "a.csv", "--weights", "x^-2", "--save", "m")
    plain = LinearRegression().fit([1 / x for x, _ in STANDARDS], [y / x for x, y in STANDARDS])
    assert found["coef"] == approx(plain.summary().coef[::-1])
    assert found["std_err"] == approx(plain.summary().std_err[::-1])
    write("x", [[20]], "b.csv")
    names, row = predicted(run, "m", "b.csv", "--interval", 0.9, "--confidence", 0.8)
    assert names == ["predicted_y", "low", "high", "mean_low", "mean_high"]
    bands = plain.predict_interval([1 / 20], 0.9)[0] + plain.confidence_interval([1 / 20], 0.8)[0]
    assert list(map(float, row[1:])) == approx([20 * end for end in bands])


def test_a_column_of_weights_is_no_feature_and_no_target(run):
    write("x,y,n", [(1, 2, 1), (2, 5, 3), (4, 6, 2), (5, 0, 0), (6, 0, "NA")])
    found = fitted(run, "a.csv", "--weights", "n", "--save", "m")
    repeated = LinearRegression().fit([1, 2, 2, 2, 4, 4], [2, 5, 5, 5, 6, 6])
    assert (found["target"], found["coef"]) == ("y", repeated.summary().coef)
    assert [row[1] == "NA" for row in predicted(run, "m", "a.csv", "--interval", 0.9)[3:]] == [
        0,
        1,
        1,
    ]
    write("x", [[3]], "b.csv")
    assert "--confidence" in run("predict", "m", "b.csv", "--interval", 0.9, fails=True)
    assert len(predicted(run, "m", "b.csv", "--confidence", 0.9)[1]) == 3


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--weights s^-2", "Name the --target"),
        ("--weights s^-2 --target y", "Name the --features"),
        ("--weights x --target y", "Line 3: the weight x is -2"),
    ],
)
def test_doubtful_weights_are_refused(run, flags, message):
    write("x,y,s", [(1, 2, 1), (-2, 5, 3), (4, 6, 2)])
    assert message in run("fit", "a.csv", *flags.split(), fails=True)


def test_a_trend_over_dates(run):
    write("date,y", [(f"2024-01-0{day}", 2 * day - 1) for day in (1, 2, 4, 8)])
    assert fitted(run, "a.csv", "--save", "m")["coef"][1] == 2
    write("date", [["2024-02-01T12:00"]], "b.csv")
    assert predicted(run, "m", "b.csv", "--keep", "date")[1] == ["2024-02-01T12:00", "64.0"]


def test_ridge_shrinks_the_slope(run):
    """The slope is Sxy / (Sxx + λ)."""
    write("x,y", [(1, 3), (2, 5), (3, 7), (4, 10)])
    found = fitted(run, "a.csv", "--ridge", 0.5, "--save", "m", "--plot", "a.svg")
    assert found["coef"][1] == float(Fraction(23, 11))
    assert "no interval" in run("predict", "m", "a.csv", "--confidence", 0.9, fails=True)


def test_a_product_with_text_is_saved(run):
    write("g,x,y", [(g, x, x * slope) for g, slope in (("a", 2), ("b", 5)) for x in (1, 2, 3)])
    assert fitted(run, "a.csv", "--features", "g", "g:x", "--save", "m")["coef"] == [0, 0, 2, 5]
    write("x,g", [(10, "b")], "b.csv")
    assert predicted(run, "m", "b.csv")[1] == ["50.0"]


def test_a_chosen_baseline_is_saved(run):
    effects = {"a": 0, "b": 10, "c": 30}
    write("g,h,y", [(g, h, e + 100 * (h == "v")) for g, e in effects.items() for h in "uv"])
    found = fitted(run, "a.csv", "--baseline", "g=b", "--baseline", "h=v", "--save", "m")
    assert dict(zip(found["terms"], found["coef"])) == {
        "intercept": 110,
        "g=a": -10,
        "g=c": 20,
        "h=u": -100,
    }
    write("g,h", [("c", "u"), ("b", "v")], "b.csv")
    assert predicted(run, "m", "b.csv")[1:] == [["30.0"], ["110.0"]]


def test_units_and_the_start_of_a_cycle_are_saved(run):
    write("t,heat,y", [("23:00:00", "1C", 1), ("23:30:00", "5C", 35), ("00:00:00", "2C", 62)])
    flags = "--features", "t", "heat", "--save", "m"
    assert "--date-start" in run("fit", "a.csv", *flags, fails=True)
    run("fit", "a.csv", *flags, "--date-start", "23:00:00")
    write("t,heat", [("01:00:00", "3C")], "b.csv")
    assert float(predicted(run, "m", "b.csv")[1][0]) == approx(123)
    write("t,heat", [("01:00:00", "37F")], "b.csv")
    assert "the model's column is in C" in run("predict", "m", "b.csv", fails=True)


def test_the_middle_of_the_fitted_times_is_saved(run):
    write("t,y", [("22:00:00", 1), ("23:00:00", 2)])
    run("fit", "a.csv", "--save", "m")
    write("t", [["01:00:00"]], "b.csv")
    assert "--date-start" in run("predict", "m", "b.csv", fails=True)
    assert predicted(run, "m", "b.csv", "--date-start", "22:00:00")[1] == ["4.0"]


def test_predict_names_a_row_that_the_data_says_nothing_of(run):
    write("a,b,y", [(1, 2, 1), (2, 4, 2), (3, 6, 3.5)])
    run("fit", "a.csv", "--save", "m")
    run("predict", "m", "a.csv")
    assert "says nothing" not in run.notes
    write("a,b", [(4, 8)] * 600 + [(5, 0)], "b.csv")
    assert len(predicted(run, "m", "b.csv")) == 602
    assert "Line 602 is the first to break a relation" in run.notes
    write("a,b", [(4, 8), (5, 0)], "b.csv")
    assert "Line 3" in run("predict", "m", "b.csv", "--interval", 0.9, fails=True)


def dominating(run, *arguments):
    notes = " ".join(fitted(run, *arguments)["notes"])
    return re.findall(r"lines? ([\d, ]+) \((leverage|Cook)", notes)


def test_anscombes_third_and_fourth_sets_each_rest_on_a_row(run, data):
    found = [
        dominating(run, data / "anscombe.csv", "--target", f"y{k}", "--features", f"x{k}")
        for k in "1234"
    ]
    assert found == [[], [], [("4", "Cook")], [("9", "leverage")]]


def test_a_wild_row_is_named_deep_in_a_long_file(run):
    draw = random.Random(0)
    rows = [(x := draw.random(), x + draw.random()) for _ in range(6000)]
    write("x,y", rows)
    assert dominating(run, "a.csv") == []
    write("x,y", rows[:4000] + [(99, 0.5)] + rows[4000:])
    assert dominating(run, "a.csv") == [("4002", "Cook")]


def test_the_plot_shows_the_band(run):
    write("x,y", STANDARDS)
    run("fit", "a.csv", "--plot", "a.svg", "--level", 0.9)
    picture = ElementTree.parse("a.svg").getroot()
    assert "90% band for the mean" in picture.itertext()
    outline = picture.find(".//{*}polygon").get("points").split()
    heights = [float(point.split(",")[1]) for point in outline]
    widths = [low - high for low, high in zip(heights[:201], reversed(heights))]
    model = LinearRegression().fit(*zip(*STANDARDS))
    first, last = (high - low for low, high in model.confidence_interval([1, 100], 0.9))
    assert widths[-1] / widths[0] == approx(last / first, rel=0.05)

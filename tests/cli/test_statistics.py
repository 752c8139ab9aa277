"""--anova, --robust, --sigma, and the note on rows that dominate a fit."""

import json
import random
import tracemalloc
from pathlib import Path

import pytest
from pytest import approx

from linreg_pure import DataError, LinearRegression, read_table

from .test_models import dominating, fitted, write

ERRORS = [(1, 2.1, 0.1), (2, 3.9, 0.1), (3, 6.2, 0.2), (4, 7.8, 0.2), (5, 10.3, 0.4)]
HOUSES = Path(__file__).parents[2] / "docs/examples/houses.csv"


def test_one_command_judges_the_cars(run, data):
    flags = ["--target", "mpg", "--features", "wt", "hp", "qsec", "--anova", "--robust"]
    text = run("fit", data / "mtcars.csv", *flags)
    values = "186.059 939.988 -73.5713 2.53044 4.92196 2.8738 7.54731 0.0138188 8.55e-05 33.5343"
    assert set(values.split()) <= set(text.replace(",", " ").replace(";", " ").split())
    found = fitted(run, data / "mtcars.csv", *flags)
    assert (found["errors"], found["vif"][1]) == ("HC3", approx(2.530443))
    assert [found["ss_model"], found["log_likelihood"]] == approx([939.987890, -73.571305])


def test_a_text_column_is_one_term_and_so_are_a_column_s_powers(run):
    X, y, *_ = read_table(HOUSES)
    model = LinearRegression(degree=[2, 2, 1, 1]).fit(X, y)
    tests = [model.f_test(0), model.f_test(1), model.f_test(2, 3)]
    assert fitted(run, HOUSES, "--anova", "--degree", 2)["anova"] == [
        {"term": term, "df": 2, "f": test.f, "p": test.p}
        for term, test in zip(["size", "bedrooms", "district"], tests)
    ]


def test_a_redundant_term_has_no_test_and_ridge_has_none_at_all(run):
    write("a,b,c,y", [(k, 2 * k, k * k % 5, k % 3) for k in range(9)])
    assert [test["df"] for test in fitted(run, "a.csv", "--anova")["anova"]] == [0, 0, 1]
    for flag in ("--anova", "--robust"):
        assert "Leave out --ridge" in run(
            "fit", "a.csv", flag, "--ridge", 1, "--save", "m", fails=True
        )
    assert not Path("m").exists()


def test_sigma_gives_the_errors_and_chi_squared(run):
    write("x,y,s", ERRORS)
    found = fitted(run, "a.csv", "--sigma", "s", "--save", "m", "--plot", "a.svg")
    assert (found["terms"], found["errors"]) == (["intercept", "x"], "known")
    expected = [0.133369, 0.0596447, 4.239154, 0.236771]
    assert [*found["std_err"], found["chi2"], found["chi2_p"]] == approx(expected, rel=4e-6)
    assert all(text in Path("a.svg").read_text() for text in ("weighted residual", "Q-Q"))
    assert len(run("predict", "m", "a.csv", "--interval", 0.9).split()) == 6
    for other in (["--weights", "s"], ["--robust"]):
        assert "--sigma" in run("fit", "a.csv", "--sigma", "s", *other, fails=True)


@pytest.mark.parametrize("sigma", [0, -0.1])
def test_a_sigma_must_be_positive(run, sigma):
    write("x,y,s", ERRORS + [(6, 12, sigma)])
    assert "Line 7: --sigma" in run("fit", "a.csv", "--sigma", "s", fails=True)


def test_robust_errors_come_from_the_rows_that_were_used_and_hold_few_at_a_time(run):
    def peak(m):
        draw = random.Random(0)
        rows = [(x := draw.random(), draw.randint(1, 3), x * draw.random()) for _ in range(m)]
        write("x,w,y", [("NA", 1, 5), *rows])
        tracemalloc.start()
        found = fitted(run, "a.csv", "--weights", "w", "--robust")
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        x, w, y = zip(*rows)
        assert found["std_err"] == LinearRegression().fit(x, y, w).robust_summary(x, y, w).std_err
        return size

    assert peak(4000) * 1.5 > peak(12_000)


def test_robust_names_the_line_of_a_lone_row_and_its_cure_works(run):
    write("# note\nx,g,y", [("NA", 0, 1), (1, 0, 2), (2, 0, 5), (3, 1, 4), (4, 0, 9), (5, 0, 9)])
    assert run("fit", "a.csv", "--robust", fails=True).endswith("--skip-lines 6\n")
    assert fitted(run, "a.csv", "--robust", "--skip-lines", 6)["n"] == 4


@pytest.mark.parametrize("above", ["# note", "A title", ""])
def test_predict_reads_a_file_with_a_line_above_its_header(run, above):
    write(above + "\nx,y", [(1, 1), (2, 3), (3, 2)])
    run("fit", "a.csv", "--save", "m")
    assert run("predict", "m", "a.csv").split() == ["predicted_y", "1.5", "2.0", "2.5"]


def test_a_saved_model_knows_its_baselines(run):
    write("site,y", [*zip("ABCABC", (1, 3, 6, 2, 4, 8))])
    run("fit", "a.csv", "--save", "m")
    write("site,y", [*zip(["AA", "B", "C"] * 2, range(6))], "b.csv")
    model = LinearRegression.from_dict(json.loads(Path("m").read_text()))
    assert model.predict(read_table("a.csv").X[:3]) == [1.5, 3.5, 7]
    with pytest.raises(DataError, match="baseline"):
        model.predict(read_table("b.csv").X)


@pytest.mark.parametrize(("m", "n"), [(5, 1), (5, 2), (6, 1), (10, 3), (30, 2)])
def test_at_most_one_clean_table_in_twenty_gets_the_note(run, m, n):
    draw, notes = random.Random(m), 0
    for _ in range(200):
        X = [[draw.gauss(0, 1) for _ in range(n)] for _ in range(m)]
        write(",".join("abcy"[-n - 1 :]), [(*x, sum(x) + draw.gauss(0, 1)) for x in X])
        notes += bool(dominating(run, "a.csv"))
    assert notes <= 10


@pytest.mark.parametrize("place", [3, 1500, 7777, 12_000])
def test_a_row_that_is_extreme_in_no_column_is_found_anywhere(run, place):
    """It lies off the narrow ridge on which a and b agree."""
    draw = random.Random(0)
    rows = [
        (a := draw.gauss(0, 1), a + draw.gauss(0, 0.01), a + draw.gauss(0, 0.1))
        for _ in range(12_000)
    ]
    write("a,b,y", rows[:place] + [(0.5, -0.5, 2)] + rows[place:])
    assert dominating(run, "a.csv") == [(str(place + 2), "Cook")]

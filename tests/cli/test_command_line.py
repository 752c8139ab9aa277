"""The command line, as a user runs it."""

import gzip
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pytest import approx

from linreg_pure import LinearRegression, read_table
from linreg_pure.cli.main import main

ROOT = Path(__file__).parents[2]
HOUSES = ROOT / "docs/examples/houses.csv"
COMMAND = [sys.executable, "-m", "linreg_pure"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def strict(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_every_reference_file_gives_the_values_of_statsmodels(run, data):
    entries = json.loads((data / "expected.json").read_text())
    assert entries
    for entry in entries:
        found = strict(run("fit", data / entry["file"], "--json", *entry["args"]))
        assert (found["n"], found["terms"]) == (entry["n"], entry["terms"])
        for name in ("r2", "coef", "std_err"):
            assert found[name] == approx(entry[name], rel=1e-9, abs=0), (entry["file"], name)
        for p, expected, t in zip(found["p"], entry["p"], found["t"]):
            # The reference's own rounding of t is magnified t² times in its p.
            assert p == approx(expected, rel=1e-9 * max(1, t * t), abs=1e-300), entry["file"]


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_the_courses_houses_with_either_solver(run, data, solver):
    text = run("fit", data / "ex1data2.txt", "--solver", solver)
    assert "column3 = 89597.9 + 139.211 * column1 - 8738.02 * column2" in text
    assert ("█" in text) == (solver == "gradient_descent")


def test_the_equation_has_its_signs(run):
    Path("a.csv").write_text("x,y\n1,-3\n2,-5\n3,-7\n")
    assert "y = -1 - 2 * x\n" in run("fit", "a.csv")
    assert "y = -2.42857 * x\n" in run("fit", "a.csv", "--no-intercept")


def test_the_equation_as_printed_is_the_fit(run):
    years, y = range(2015, 2023), [10, 11, 14, 14, 18, 18, 22, 27]
    Path("a.csv").write_text("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(years, y)))
    printed = run("fit", "a.csv", "--degree", 3).split("y =")[1].split("\n\n")[0]
    typed = eval(f"({printed})".replace("^", "**"), {"x": 2022.0})
    assert typed == approx(26.80, abs=0.005)
    assert "cancel beyond what floats hold" in run("fit", "a.csv", "--degree", 6)


def test_json_is_strict_when_statistics_are_undefined(run):
    Path("a.csv").write_text("a,b,y\n1,2,5\n2,4,5\n")
    found = strict(run("fit", "a.csv", "--json"))
    assert (found["r2"], found["t"]) == (None, [None] * 3)
    assert "Redundant" in " ".join(found["notes"])


def test_only_numbers_get_powers(run):
    found = strict(run("fit", HOUSES, "--json", "--degree", 2, "--features", "size", "district"))
    assert found["terms"] == ["intercept", "size", "size^2", "district=north", "district=south"]


def test_predict_matches_columns_by_name_and_keeps_every_row(run):
    run("fit", HOUSES, "--save", "model.json")
    Path("new.csv").write_text(
        "DISTRICT;note;Bedrooms;size\nSouth;;3;99,5\nnorth;x;;80\ncentre;;1;50\n"
    )
    model, rows = LinearRegression().fit(*read_table(HOUSES)[:2]), [[99.5, 3, 0, 1], [50, 1, 0, 0]]
    first, last = model.predict(rows)
    assert run("predict", "model.json", "new.csv") == f"predicted_price\n{first}\nNA\n{last}\n"
    low, high = model.predict_interval(rows, 0.9)[0]
    assert f"\n{first},{low},{high}\nNA,NA,NA\n" in run(
        "predict", "model.json", "new.csv", "--interval", 0.9
    )
    assert LinearRegression.from_dict(strict(Path("model.json").read_text())).coef_ == model.coef_


@pytest.mark.parametrize(
    ("training", "new"),
    [
        ("1,3\n2,5\n", "4\n"),
        ("x,y\n1,3\n2,5\n", "x\n4\n"),
        ("x,y\n1,3\n2,5\n", "4\n"),
        ("x,y\n1,3\n2,5\n", "x\n4,0\n"),
        ("g,y\nNew York,9\nNew York,9\nRome,1\n", "g\nNew York\n"),
    ],
)
def test_predict_reads_a_single_column(run, training, new):
    Path("a.csv").write_text(training)
    Path("b.csv").write_text(new)
    run("fit", "a.csv", "--save", "model.json")
    assert run("predict", "model.json", "b.csv").split()[1:] == ["9.0"]


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ('x\n1\n""\n3\n', "3.0 NA 7.0"),
        ("x,z\n,\n\n3,4\n", "NA 7.0"),
        ("NA\n1\n", "NA 3.0"),
        ("x\n1\n\n3\n\n", "3.0 NA 7.0"),
        ("x,y\n1\n", "3.0"),
    ],
)
def test_predict_keeps_rows_that_have_no_values(run, new, expected):
    Path("a.csv").write_text("x,y\n1,3\n2,5\n")
    Path("b.csv").write_text(new)
    run("fit", "a.csv", "--save", "model.json")
    assert run("predict", "model.json", "b.csv").split()[1:] == expected.split()


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("name,x\nGood,1\nPoor,2\nAverage,3\n", "3.0 5.0 7.0"),
        ("name,x\na,1\nb,2\nTotal,3\n", "3.0 5.0 7.0"),
        ("x,y,z\n1,tbd,tbd\n2,5,5\n3,5,5\n", "3.0 5.0 7.0"),
        ("x,y\n,(kg)\n1,3\n2,5\n3\n4,9\n", "3.0 5.0 7.0 9.0"),
        ("id,x\n1,1\n2,2\nMax,3\n", "3.0 5.0 7.0"),
        ("name,x\na,1\n# 4,4\n# a remark\n", "3.0 9.0"),
        ("name,x\n# 1,1\n# 4,4\n", "3.0 9.0"),
        ("x,y\n1,3\nMean value,8\n(1 row)\n", "3.0"),
        ("x,y\n1,3\n2,5\nTotal,8\n", "3.0 5.0"),
    ],
)
def test_predict_answers_every_row_that_has_its_features(run, new, expected):
    Path("a.csv").write_text("x,y\n1,3\n2,5\n")
    Path("b.csv").write_text(new)
    run("fit", "a.csv", "--save", "model.json")
    assert run("predict", "model.json", "b.csv").split()[1:] == expected.split()


def test_predict_answers_a_row_of_words_that_has_its_levels(run):
    Path("a.csv").write_text("g,y\na,1\na,1\nb,5\n")
    Path("b.csv").write_text("g,y,z\n-,kg,m\nb,tbd,tbd\na,1,2\na,1,2\n")
    run("fit", "a.csv", "--save", "model.json")
    assert run("predict", "model.json", "b.csv").split()[1:] == ["5.0", "1.0", "1.0"]


def test_predict_uses_what_fit_decided(run):
    Path("a.csv").write_text(
        "x;day;y\n1.000;01.01.1970;1\n2.000,0;03.01.1970;4\n4.000;02.01.1970;5\n-9;02.01.1970;0\n"
    )
    run("fit", "a.csv", "--date-format", "%d.%m.%Y", "--missing", -9, "--save", "m")
    Path("b.csv").write_text("day,x\n11.01.1970,1.250\n1970-01-11,1.250\n11.01.1970,-9\n")
    assert run("predict", "m", "b.csv").split()[1:] == ["11.25", "11.25", "NA"]
    assert "1.250 is read as 1250" in run.notes


def test_kept_columns_stay_text(run):
    Path("a.csv").write_text('id,x,y\n=1+1,-1,3\n"@a,b",2,9\n-x\x1b,NA,5\n')
    run("fit", "a.csv", "--features", "x", "--save", "m")
    assert run("predict", "m", "a.csv", "--keep", "id", "x").splitlines() == [
        "id,x,predicted_y",
        "'=1+1,-1,3.0",
        '"\'@a,b",2,9.0',
        "'-x\\u001b,NA,NA",
    ]


def test_with_no_intercept_every_level_has_a_coefficient(run):
    Path("a.csv").write_text("g,y\na,10\na,11\nb,20\nb,21\n")
    assert "y = 10.5 * g=a + 20.5 * g=b" in run("fit", "a.csv", "--no-intercept", "--save", "m")
    assert run("predict", "m", "a.csv").split()[1:] == ["10.5", "10.5", "20.5", "20.5"]


def test_predict_names_what_does_not_match(run):
    run("fit", HOUSES, "--save", "model.json")
    Path("new.csv").write_text("size,bedrooms,district\n1,2,north\n1,2,east\n")
    assert "Line 3, column 'district': the model has not seen the level 'east'" in run(
        "predict", "model.json", "new.csv", fails=True
    )
    Path("new.csv").write_text("size,rooms,district\n1,2,north\n")
    assert "no column 'bedrooms'" in run("predict", "model.json", "new.csv", fails=True)
    saved = Path("model.json").read_text()
    for damaged in (saved[:200], saved.replace('"centre"', '"center"')):
        Path("model.json").write_text(damaged)
        assert "damaged" in run("predict", "model.json", HOUSES, fails=True)


def test_a_version_1_file_with_columns_opens(run):
    """Synthetic samples: y = 1 + 2x, and 10 more for the level b. Never rewrite the file."""
    Path("new.csv").write_text("x,g\n5,a\n5,b\n")
    text = run("predict", Path(__file__).with_name("version_1.json"), "new.csv")
    assert text == "predicted_y\n11.0\n21.0\n"


def test_a_version_2_file_with_terms_opens(run):
    """Synthetic samples: y = 1 + 2x² + days, and 10x more for the level b. Never rewrite it."""
    Path("new.csv").write_text("x;g;day\n1.000;a;03.01.1970\n5;b;01.01.1970\n-9;a;01.01.1970\n")
    text = run("predict", Path(__file__).with_name("version_2.json"), "new.csv")
    assert text == "predicted_y\n2000003.0\n101.0\nNA\n"


def test_a_version_2_file_keeps_its_own_indicators_and_reading(run):
    """Synthetic: y = the percentage + the hour, and 100 more at q and v. Never rewrite the file.

    It has an indicator for every pair of levels, and `day` as a plain number.
    """
    Path("new.csv").write_text(
        "a,b,share,time,day\nq,v,50%,23:00,20240201\np,u,5%,01:00,20240130\n"
    )
    text = run("predict", Path(__file__).with_name("version_2_products.json"), "new.csv")
    assert list(map(float, text.split()[1:])) == approx([173, 6], abs=1e-5)


def test_a_plain_table_gets_the_fit_and_nothing_else(run):
    Path("a.csv").write_text("x,y\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,10.3\n")
    assert run("fit", "a.csv", "--save", "m").startswith("y = -0.03 + 2.03 * x\n")
    run("predict", "m", "a.csv")
    assert run.notes == ""


def test_a_failure_leaves_earlier_files_whole(run):
    run("fit", HOUSES, "--save", "model.json")
    earlier = Path("model.json").read_text()
    Path("a.csv").write_text("x,y\n1,2\n2,5\n")
    run("fit", "a.csv", "--save", "model.json", "--plot", "absent/plot.svg", fails=True)
    assert "overwrite" in run("fit", "a.csv", "--save", "./a.csv", fails=True)
    assert sorted(os.listdir()) == ["a.csv", "model.json"]
    assert Path("model.json").read_text() == earlier
    run("fit", "a.csv", "--save", "model.json")
    assert Path("model.json").read_text() != earlier


def test_save_never_replaces_data(run, monkeypatch):
    for name in ("a.csv", "b.csv"):
        Path(name).write_text("x,y\n1,2\n2,5\n")
    assert "not a saved model" in run("fit", "a.csv", "--save", "b.csv", fails=True)
    with open("a.csv") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "not a saved model" in run("fit", "-", "--save", "a.csv", fails=True)
    assert Path("a.csv").read_text() == Path("b.csv").read_text() == "x,y\n1,2\n2,5\n"


def test_a_compressed_file_is_named_as_one(run):
    Path("data.csv.gz").write_bytes(gzip.compress(HOUSES.read_bytes()))
    assert "is compressed" in run("fit", "data.csv.gz", fails=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "required"),
        (["fit", "absent.csv"], "absent.csv"),
        (["fit", "."], "Cannot read"),
        (["fit", HOUSES, "--degree", "99"], "from 1 to 30"),
        (["fit", HOUSES, "--iterations", "5"], "--solver"),
        (["fit", HOUSES, "--solver", "gradient_descent", "--learning-rate", "5"], "stable rate"),
        (["fit", HOUSES, "--encoding", "nope"], "--encoding"),
        (["fit", HOUSES, "--features", "price"], "twice"),
        (["fit", HOUSES, "--baseline", "south"], "like region=south"),
        (["fit", HOUSES, "--baseline", "district=north", "district=south"], "twice"),
        (["fit", HOUSES, "--features", "size2"], '"size^2"'),
        (["fit", HOUSES, "--plot", "a.png"], ".svg"),
        (["fit", HOUSES, "--target", "price", "--target", "size"], "--target is given twice"),
        (["fit", "--features", "size", "bedrooms", HOUSES], "FILE. Put it first"),
        (["predict", HOUSES, HOUSES], "not a saved model"),
    ],
)
def test_errors_are_a_line_or_two(run, arguments, message):
    assert message in run(*arguments, fails=True)


def test_names_stay_text_in_the_terminal_and_the_plot(run):
    Path("a.csv").write_text("<b>&\x1b[31m,=y\x07\n1,2\n2,5\n4,6\n")
    text = run("fit", "a.csv", "--plot", "a.svg", "--save", "m", "--solver", "gradient_descent")
    text += run("fit", "a.csv", "--target", "z", fails=True) + run("predict", "m", "a.csv")
    assert "\x1b" not in text and "\x07" not in text
    picture = ElementTree.parse("a.svg").getroot()
    assert "<b>&\\u001b[31m" in picture.itertext()
    assert len(picture.findall("{*}g")) == 6


def test_standard_input_and_an_ascii_terminal():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, "fit", "-"],
        input=HOUSES.read_bytes(),
        capture_output=True,
        cwd=ROOT,
        env=environment,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"n = 40" in done.stdout


@pytest.mark.parametrize("console", ["cp1252", "cp1251"])
def test_csv_and_json_are_utf8_on_any_console(tmp_path, console):
    data, model = tmp_path / "a.csv", tmp_path / "model.json"
    data.write_text("x,Δp\n1,2\n2,5\n4,6\n", "utf-8")

    def output(*arguments):
        environment = {**os.environ, "PYTHONIOENCODING": console}
        return subprocess.check_output([*COMMAND, *arguments], cwd=ROOT, env=environment)

    assert strict(output("fit", data, "--json", "--save", model).decode())["target"] == "Δp"
    assert output("predict", model, data).decode().startswith("predicted_Δp")
    report = output("fit", data, "--solver", "gradient_descent").decode(console)
    assert "\\u0394p = " in report and "|#" in report and "?" not in report


@posix
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("fit - <&-", "Standard input is closed"),
        (f"fit '{HOUSES}' >&-", "Standard output is closed"),
        (f"fit '{HOUSES}' 1<'{HOUSES}'", "write the output"),
        ("fit absent.csv 2>&-", ""),
    ],
)
def test_closed_streams_give_no_traceback(command, message):
    line = f"{shlex.join(COMMAND)} {command}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr and done.stderr.count("\n") <= 1


@posix
@pytest.mark.parametrize("ending", ["closed pipe", "interrupt"])
def test_a_closed_pipe_and_an_interrupt_are_quiet(run, tmp_path, ending):
    Path("a.csv").write_text("x,y\n" + "1,2\n2,5\n" * 100_000)
    run("fit", "a.csv", "--save", "model.json")
    with subprocess.Popen(
        [*COMMAND, "predict", tmp_path / "model.json", tmp_path / "a.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == (130 if ending == "interrupt" else 141)


def test_progress_shows_on_a_terminal_only(monkeypatch, capsys):
    clock = iter(range(1000))
    monkeypatch.setattr("linreg_pure.cli.progress.monotonic", lambda: next(clock))
    for terminal in (True, False):
        monkeypatch.setattr(sys.stderr, "isatty", lambda terminal=terminal: terminal)
        main(["fit", str(HOUSES)])
        assert ("\r40 rows" in capsys.readouterr().err) == terminal

"""The unmodified package on the real runtimes."""

import json
import math
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

from linreg_pure import DataError, LinearRegression
from linreg_pure.runtime import FLOAT

from .. import oracle
from ..keeping.test_export import COMPILERS, in_c
from . import conformance
from .runtimes import NAMES, ROOT, core_files, lay_out_board, program, run, run_job, run_module

SCRIPT = "tests.runtimes.conformance"


def rounded(value, precision):
    """The nearest number of `precision` binary digits. Python rounds a Fraction's ties to even."""
    unit = Fraction(2) ** (math.frexp(value)[1] - precision)
    return round(value / unit) * unit


@pytest.fixture(scope="module")
def exact_solutions():
    return [
        oracle.least_squares(
            [[Fraction(x) ** (k + 1) for x in r for k in range(degree)] for r in X], y
        )
        for X, y, degree in conformance.problems()
    ]


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    path = tmp_path_factory.mktemp("reports") / "laptop.json"
    path.write_text(run(sys.executable, "-m", SCRIPT))
    return path


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """A folder with the package as .mpy files."""
    folder = tmp_path_factory.mktemp("board")
    lay_out_board(folder, compiled=True)
    return folder


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    """The same with only the files of core.json."""
    folder = tmp_path_factory.mktemp("core")
    lay_out_board(folder, compiled=True, files=core_files())
    return folder


def assert_conforms(text, precision, exact_solutions, folder):
    """The report has the exact coefficients, rounded once, and models that open on a laptop."""
    report = json.loads(text.splitlines()[-1])
    assert report["precision"] == precision
    for bits, truth in zip(report["bits"], exact_solutions):
        found = [Fraction(int(top, 16), int(bottom, 16)) for top, bottom in bits]
        assert found == [rounded(value, precision) for value in truth]
    (folder / "report.json").write_text(json.dumps(report), "utf-8")
    run(sys.executable, "-X", "utf8", "-m", SCRIPT, folder / "report.json")


@pytest.mark.parametrize("name", NAMES)
def test_every_runtime_has_the_exact_bits_and_swaps_models(name, laptop, exact_solutions, tmp_path):
    precision = 24 if name == "micropython-single" else 53
    assert_conforms(run_module(name, SCRIPT, laptop), precision, exact_solutions, tmp_path)


def test_so_does_a_build_with_the_limits_of_stock_firmware(
    board, laptop, exact_solutions, tmp_path
):
    stock = program("micropython-stock")
    for lacking in (
        "import gc; gc.threshold",
        "import math; math.inf",
        "import math; math.lgamma",
        "import math; math.log10",
        "import _thread",
        "next(iter([]), 0)",
        "f'{1}'",
    ):
        assert run(stock, "-c", lacking, check=False) is None, lacking
    text = run(stock, "-m", "conformance", laptop, cwd=board)
    assert_conforms(text, 22, exact_solutions, tmp_path)


def test_so_does_a_stand_in_for_circuitpython(board, laptop, exact_solutions, tmp_path):
    text = run(program("micropython-single"), "circuitpython.py", laptop, cwd=board)
    assert_conforms(text, 24, exact_solutions, tmp_path)


@pytest.mark.parametrize(
    ("job", "kilobytes", "expected"),
    [
        ("stream", 64, [1, 2, -3, 0.5, 1]),
        ("window", 64, [2, -3, 6001]),
        ("bare", 32, [1, 2, -3, 0.5]),
    ],
)
def test_the_job_fits_in_a_small_heap(board, job, kilobytes, expected):
    found = list(map(float, run_job(job, board, kilobytes).split()))
    assert found == pytest.approx(expected, rel=1e-10 if job == "window" else 1e-12)


@pytest.mark.parametrize(("runtime", "kilobytes"), [("micropython", 96), ("micropython-stock", 72)])
def test_the_example_runs_from_the_core_alone_and_its_c_agrees(core, runtime, kilobytes):
    printed = run_job("drifting_sensor", core, kilobytes, runtime=runtime)
    assert printed.endswith("2000 is 32 degrees.\n")
    model = LinearRegression.from_dict(json.loads((core / "calibration.json").read_text()))
    rows = [[0], [2000], [4095]]
    (found,) = in_c(core, COMPILERS[0], [(core / "calibrated.c").read_text()], ["predict"], [rows])
    assert found == pytest.approx(model.predict(rows), rel=1e-14 if kilobytes == 96 else 1e-5)


def test_two_sensors_that_hold_still_while_the_model_is_saved_again_and_again(core):
    found = list(map(float, run_job("sensor", core, 128).split()))
    assert found == pytest.approx([2, -3, 5.5])


@pytest.mark.parametrize(
    "beyond",
    [
        *["model.summary()", "model.fit(iter([1, 2]), [1, 2])", "model.predict([1] * 99)"],
        *["model.fit([1, 2], [1, 2], [1, 2])", "model.without(0)", "lp.normal_equation"],
        "lp.LinearRegression(degree=2).partial_fit([1], [1])",
    ],
)
def test_the_core_names_the_full_install_for_anything_else(core, beyond):
    script = (
        "import linreg_pure as lp; model = lp.LinearRegression().fit([1, 2, 3], [3, 5, 8])\n"
        f"try: {beyond}\nexcept ImportError as error: print(error)"
    )
    assert "install all of linreg_pure" in run(program("micropython"), "-c", script, cwd=core)


def test_the_core_refuses_a_gap_by_itself_and_opens_an_old_model(core):
    old = json.loads((ROOT / "tests/keeping/version_2_plain.json").read_text())
    script = (
        f"import linreg_pure as lp; model = lp.LinearRegression.from_dict({old})\n"
        "try: model.partial_fit([1, float('nan')], [1, 2])\n"
        "except lp.DataError as error: print(model.coef_, error)"
    )
    assert run(program("micropython"), "-c", script, cwd=core).startswith("[4.2] X[1][0] (row 2")


def test_the_core_does_its_job_on_the_widest_rows_that_it_takes(core):
    script = (
        "from linreg_pure import LinearRegression as L\n"
        "X = [[(k + 2) ** j % 997 / 7 for j in range(1, 10)] + [5] for k in range(16)]\n"
        "model = L().fit(X, list(range(16))).partial_fit([], [])\n"
        "for k in range(14): model.remove([X[k]], [k])\n"
        "print(*L.from_dict(model.to_dict()).predict(X[14:]))"
    )
    assert run(program("micropython"), "-c", script, cwd=core) == "14.0 15.0\n"


def test_a_board_loads_no_statistics_unless_it_asks(board):
    script = (
        "import sys, linreg_pure as lp; model = lp.LinearRegression(degree=2)\n"
        "model.fit([[k % 2, k] for k in range(40)], range(40), 2).without(1).predict([[0.5]])\n"
        "print(any('statistics' in name for name in sys.modules))"
    )
    assert run(program("micropython"), "-c", script, cwd=board) == "False\n"


def test_callbacks_that_interrupt_a_board_at_any_moment_lose_no_row(core):
    counted, kept, refused = map(int, run_job("timer", core, 2000).split())
    assert counted == kept and refused > 0


def test_a_long_stream_fits_in_a_larger_heap_from_source(tmp_path):
    lay_out_board(tmp_path, compiled=False)
    found = list(map(float, run_job("stream", tmp_path, 160).split()))
    assert found == pytest.approx([1, 2, -3, 0.5, 1], rel=1e-12)


def test_a_long_path_takes_no_room_on_a_board(tmp_path):
    """As a list, this path would not fit."""
    lay_out_board(tmp_path, compiled=True)
    script = (
        "import linreg_pure as lp\n"
        "result = lp.gradient_descent([1, 2, 3], [1, 3, 2], learning_rate=1e-4, iterations=4000)\n"
        "print(sum(1 for _ in result.path), result.path[-1] == result.theta)"
    )
    command = [program("micropython"), "-X", "heapsize=300K", "-c", script]
    assert run(*command, cwd=tmp_path) == "4001 True\n"


def test_a_steady_sensor_warns_once_on_a_board():
    script = (
        "from linreg_pure import LinearRegression\nmodel = LinearRegression()\n"
        "for k in range(30): model.partial_fit([512], [k]).predict([512])"
    )
    done = subprocess.run([program("micropython"), "-c", script], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr.count(b"RedundancyWarning")) == (0, 1)


@pytest.mark.parametrize("name", ["micropython", "micropython-single", None])
def test_the_example_runs_beside_a_copy_of_the_folder_and_its_export_without(tmp_path, name):
    shutil.copytree(ROOT / "linreg_pure", tmp_path / "linreg_pure")
    shutil.copy(ROOT / "docs/examples/drifting_sensor.py", tmp_path)
    command = [program(name)] if name else [sys.executable, "-S"]
    printed = run(*command, "drifting_sensor.py", cwd=tmp_path)
    assert printed == "A reading of 2000 is 32 degrees.\n"
    shutil.rmtree(tmp_path / "linreg_pure")
    use = "from calibrated import predict; print(predict(2000))"
    assert float(run(*command, "-c", use, cwd=tmp_path)) == pytest.approx(32_000, abs=20)


def test_precision_is_a_parameter(monkeypatch, exact_solutions):
    """Single precision without a board: results round to its digits and its range."""
    x = [1_700_000_000 + k for k in range(9)]
    saved = LinearRegression(degree=5).fit(x, [k**5 for k in range(9)]).to_dict()
    monkeypatch.setattr(FLOAT, "precision", 24)
    monkeypatch.setattr(FLOAT, "max_exponent", 128)
    for (X, y, degree), truth in zip(conformance.problems(), exact_solutions):
        model = LinearRegression(degree=degree).fit(X, y)
        assert [model.intercept_, *model.coef_] == [rounded(value, 24) for value in truth]
    model = LinearRegression.from_dict(saved)
    assert model.predict([1_700_000_010]) == [1e5]
    with pytest.raises(DataError, match="too large"):
        print(model.intercept_)  # −1.4e46


@pytest.mark.parametrize("name", ["python3.9", "pypy3"])
def test_the_command_line_gives_the_same_fit(name):
    command = "-m linreg_pure fit docs/examples/houses.csv --features size size:district --json"
    found = json.loads(run(program(name), *command.split()))
    assert found["coef"] == json.loads(run(sys.executable, *command.split()))["coef"]

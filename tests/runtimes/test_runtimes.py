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
from . import conformance
from .runtimes import NAMES, ROOT, lay_out_board, program, run, run_job, run_module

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
    assert printed == "A reading of 2000 is 32.0 degrees.\n"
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

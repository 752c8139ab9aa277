"""The unmodified package on the real runtimes."""

import json
import math
import shutil
import sys
from fractions import Fraction

import pytest

from linreg_pure import DataError, LinearRegression
from linreg_pure.runtime import FLOAT

from .. import oracle
from . import conformance
from .runtimes import NAMES, ROOT, lay_out_board, program, run, run_module, stream_in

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


@pytest.mark.parametrize("name", NAMES)
def test_every_runtime_has_the_exact_bits_and_swaps_models(name, laptop, exact_solutions, tmp_path):
    text = run_module(name, SCRIPT, laptop)
    report = json.loads(text)
    assert report["precision"] == (24 if name == "micropython-single" else 53)
    for bits, truth in zip(report["bits"], exact_solutions):
        found = [Fraction(int(top, 16), int(bottom, 16)) for top, bottom in bits]
        assert found == [rounded(value, report["precision"]) for value in truth]
    (tmp_path / "report.json").write_text(text, "utf-8")
    run(sys.executable, "-X", "utf8", "-m", SCRIPT, tmp_path / "report.json")


@pytest.mark.parametrize(("compiled", "kilobytes"), [(True, 64), (False, 160)])
def test_a_long_stream_fits_in_a_small_heap(tmp_path, compiled, kilobytes):
    lay_out_board(tmp_path, compiled)
    found = list(map(float, stream_in(tmp_path, kilobytes).split()))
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


@pytest.mark.parametrize("name", ["micropython", "micropython-single", None])
def test_the_calibration_example_runs_beside_a_copy_of_the_folder(tmp_path, name):
    shutil.copytree(ROOT / "linreg_pure", tmp_path / "linreg_pure")
    shutil.copy(ROOT / "docs/examples/calibrate.py", tmp_path)
    command = [program(name)] if name else [sys.executable, "-S"]
    assert run(*command, "calibrate.py", cwd=tmp_path) == "A reading of 2000 is 38.00 degrees.\n"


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

"""The theorems have teeth: plant a classic mistake in a copy of the lesson, and they fail."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
THEOREMS = ["tests/lesson/test_core_theorems.py", "tests/lesson/test_regression_theorems.py"]
UPDATE = "theta = subtract(theta, scale(learning_rate, gradient(theta, X, y)))"
# The file, the right code, the mistake, and the theorems that must each catch it.
MISTAKES = {
    "cost not squared": ("model", "y[i]) ** 2", "y[i])", "forms_agree"),
    "no 1/m in the cost": ("model", "/ (2 * m)", "/ 2", "difference_quotient"),
    "no 1/m in the gradient": ("model", "x_j) / m", "x_j)", "difference_quotient"),
    "update in place": (
        "descent",
        UPDATE,
        "theta = theta[:]\n        for j in range(len(theta)):"
        " theta[j] -= learning_rate * gradient(theta, X, y)[j]",
        "every_coefficient_at_once",
    ),
    "intercept not updated": (
        "descent",
        UPDATE,
        UPDATE.replace("gradient(theta, X, y)", "[0] + gradient(theta, X, y)[1:]"),
        "at_the_promised_rate",
    ),
    "no pivoting": (
        "matrix",
        "candidates.index(max(candidates))",
        "[height > 0 for height in candidates].index(True)",
        "never_taken_as_a_pivot and bare",
    ),
    "only an exact zero is singular": (
        "matrix",
        "size + entry / 10_000 == size",
        "entry == 0",
        "no_inverse_even_after_rounding and bare",
    ),
    "zeros for the normal equation": (
        "normal",
        "matvec(inverse(matmul(Xt, X)), matvec(Xt, y))",
        "[0 * column[-1] for column in Xt]",
        "agrees_with_the_normal_equation and bare",
    ),
    "zeros from the elimination, which the public form runs": (
        "fraction_free",
        "return rows, pivots",
        "return [row[:-1] + [0] for row in rows], pivots",
        "agrees_with_the_normal_equation and not bare",
    ),
}


@pytest.mark.parametrize(("module", "right", "wrong", "theorems"), MISTAKES.values(), ids=MISTAKES)
def test_the_mistake_is_caught(tmp_path, module, right, wrong, theorems):
    for folder in ("linreg_pure", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = tmp_path / "linreg_pure" / "lesson" / f"{module}.py"
    source = path.read_text("utf-8")
    assert source.count(right) == 1
    path.write_text(source.replace(right, wrong), "utf-8")
    options = ["-k", theorems, "--hypothesis-profile=first-failure", "--tb=line", "--assert=plain"]
    command = [sys.executable, "-m", "pytest", *THEOREMS, *options, "--color=no"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
    summary = output.splitlines()[-1]
    assert b" failed" in summary and b" passed" not in summary, output
    # Each failure is a theorem's own verdict, and not a crash.
    verdicts = [line for line in output.splitlines() if b"_theorems.py:" in line and b": " in line]
    assert verdicts and all(b"AssertionError" in v or b"DID NOT RAISE" in v for v in verdicts)

"""The theorems have teeth: plant a classic mistake in a copy of the source, and they fail."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UPDATE = "theta = subtract(theta, scale(learning_rate, gradient(theta, X, y)))"
# The file, the right code, the mistake, and the theorem that must catch it.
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
        "descent_and_the_normal_equation_agree",
    ),
}


@pytest.mark.parametrize(("module", "right", "wrong", "theorem"), MISTAKES.values(), ids=MISTAKES)
def test_the_mistake_is_caught(tmp_path, module, right, wrong, theorem):
    for folder in ("linreg_pure", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    path = tmp_path / "linreg_pure" / "lesson" / f"{module}.py"
    source = path.read_text("utf-8")
    assert source.count(right) == 1
    compile(source.replace(right, wrong), path, "exec")
    path.write_text(source.replace(right, wrong), "utf-8")
    command = [sys.executable, "-m", "pytest", "tests/lesson", "-k", theorem, "--tb=line"]
    done = subprocess.run(
        [*command, "--hypothesis-profile=first-failure"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 1 and b"1 failed" in done.stdout, done.stdout

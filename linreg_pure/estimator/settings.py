"""The estimator's parameters, checked and frozen."""

from ..aliases import Given
from ..errors import DataError
from ..runtime import load

PARAMETERS = ("solver", "fit_intercept", "degree", "learning_rate", "iterations", "ridge")
DEFAULTS = ["normal_equation", True, 1, None, None, 0]
MAX_TERMS = 1000


class Settings:
    """The parameters by name, and in `values` as a list. The defaults need no checking."""

    def __init__(self, values: list[Given] = DEFAULTS) -> None:
        if not all(map(_is_same, values, DEFAULTS)):
            values = load("checked.parameters").check_parameters(*values)
        self.values = values
        self.solver, self.fit_intercept, self.degree = values[:3]
        self.learning_rate, self.iterations, self.ridge = values[3:]

    def degrees(self, n: int) -> list[int]:
        """The highest power of each of n features."""
        degrees = self.degree if isinstance(self.degree, list) else [self.degree] * n
        if len(degrees) != n:
            raise DataError(f"degree has {len(degrees)} entries. Give {n}, one for each feature.")
        if sum(degrees) > MAX_TERMS:
            raise DataError(
                f"{n} features make {sum(degrees)} terms, and the limit is {MAX_TERMS}. Use fewer"
                " features or a lower degree, and check that each row of X is one sample."
            )
        return degrees


def _is_same(value: Given, default: Given) -> bool:
    return type(value) is type(default) and bool(value == default)

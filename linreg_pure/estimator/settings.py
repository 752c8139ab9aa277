"""The estimator's parameters, checked and frozen."""

from ..aliases import Any, Optional
from ..arithmetic.exact import as_number, to_float
from ..errors import DataError, brief

PARAMETERS = ("solver", "fit_intercept", "degree", "learning_rate", "iterations", "ridge")
SOLVERS = ("normal_equation", "gradient_descent")
MAX_TERMS = 1000
MAX_DEGREE = 30


class Settings:
    def __init__(
        self,
        solver: Any,
        fit_intercept: Any,
        degree: Any,
        learning_rate: Any,
        iterations: Any,
        ridge: Any = 0,
    ) -> None:
        if solver not in SOLVERS:
            raise _refusal("solver", solver, f"{SOLVERS[0]!r} or {SOLVERS[1]!r}")
        if fit_intercept not in (True, False):
            raise _refusal("fit_intercept", fit_intercept, "True or False")
        self.solver, self.fit_intercept = solver, bool(fit_intercept)

        several = isinstance(degree, (list, tuple))
        degrees: Any = [as_number(d) for d in (degree if several else [degree])]
        if not all(isinstance(d, int) and 1 <= d <= MAX_DEGREE for d in degrees):
            raise _refusal("degree", degree, f"an int from 1 to {MAX_DEGREE}")
        self.degree = degrees if several else degrees[0]

        self.learning_rate: Optional[float] = None
        self.iterations: Optional[int] = None
        if learning_rate is not None or iterations is not None:
            from ..guarded.rates import check_steps

            rate, self.iterations = check_steps(learning_rate, iterations)
            self.learning_rate = rate and to_float(rate)
        self.ridge: Any = as_number(ridge)
        if self.ridge is None or self.ridge < 0:
            raise _refusal("ridge", ridge, "a number from 0 up")
        self.values = [getattr(self, name) for name in PARAMETERS]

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


def _refusal(name: str, value: Any, wanted: str) -> DataError:
    return DataError(f"{name} is {brief(value)}. Give {wanted}.")

"""Are the estimator's parameters, and those of descent, valid?"""

from ..aliases import Given, Number, Optional, Vector
from ..arithmetic.exact import to_float
from ..errors import DataError, brief
from .scalars import as_number

SOLVERS = ("normal_equation", "gradient_descent")
MAX_DEGREE = 30


def check_parameters(
    solver: Given,
    fit_intercept: Given,
    degree: Given,
    learning_rate: Given,
    iterations: Given,
    ridge: Given,
) -> list[Given]:
    """The same, as plain values."""
    if solver not in SOLVERS:
        raise _refusal("solver", solver, f"{SOLVERS[0]!r} or {SOLVERS[1]!r}")
    if fit_intercept not in (True, False):
        raise _refusal("fit_intercept", fit_intercept, "True or False")
    several = isinstance(degree, (list, tuple))
    degrees: Vector = [as_number(d) for d in (degree if several else [degree])]
    if not all(isinstance(d, int) and 1 <= d <= MAX_DEGREE for d in degrees):
        raise _refusal("degree", degree, f"an int from 1 to {MAX_DEGREE}")
    rate, steps = check_steps(learning_rate, iterations)
    penalty = as_number(ridge)
    if penalty is None or penalty < 0:
        raise _refusal("ridge", ridge, "a number from 0 up")
    degree = degrees if several else degrees[0]
    return [solver, bool(fit_intercept), degree, rate and to_float(rate), steps, penalty]


def check_steps(learning_rate: Given, iterations: Given) -> tuple[Optional[Number], Optional[int]]:
    """The settings of gradient descent, as plain numbers."""
    rate, count = as_number(learning_rate), as_number(iterations)
    if learning_rate is not None and (rate is None or rate <= 0):
        raise _refusal("learning_rate", learning_rate, "a positive number or None")
    if iterations is not None and (not isinstance(count, int) or count < 0):
        raise _refusal("iterations", iterations, "an int from 0 up, or None")
    return rate, count


def _refusal(name: str, value: Given, wanted: str) -> DataError:
    return DataError(f"{name} is {brief(value)}. Give {wanted}.")

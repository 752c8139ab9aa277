"""Gradient descent, step by step.

Fractions grow long within two steps, so every number is written as a decimal from the start.
"""

from ..aliases import Data, Matrix, Number, Optional, Vector, Widen
from ..checked.inputs import check_samples
from ..checked.parameters import check_steps
from ..descent import gradient_descent
from ..errors import DivergenceError
from ..guarded.numbers import as_floats, convert
from ..lesson.descent import descend
from ..lesson.model import cost, gradient, hypothesis
from ..lesson.vector import subtract
from .numbers import as_meant, in_decimals
from .page import Explanation, factor, listed, number, plural, shown, subscript

MOST_WORKED = 5  # steps that are all worked in full. Of more, the first two are.
MOST_EXACT_VALUES = 1000  # exact numbers are slow, and sums of many are never short


def explain_descent(
    X: Data, y: Data, learning_rate: Optional[Number] = None, iterations: int = 3
) -> Explanation:
    """The errors, the gradient and the update in each step from zero. Late steps are tabulated."""
    X, y = check_samples(X, y)
    rate, count = check_steps(learning_rate, iterations)
    steps, warning = 3 if count is None else count, ""
    try:
        rate = gradient_descent(X, y, learning_rate=rate, iterations=0).learning_rate
    except DivergenceError as error:
        warning = str(error)

    kind: Widen = as_meant if len(X) * len(X[0]) <= MOST_EXACT_VALUES else as_floats
    X, y, rate = convert(kind, X), convert(kind, y), kind(rate)
    page, theta = Explanation(), convert(kind, [0] * (1 + len(X[0])))
    samples = plural(len(X), "sample")
    page.say(f"Descend on {samples} at the rate α = {number(in_decimals(rate))}. Start at zero.")
    page.show(f"θ = {listed(theta)}")
    runaway = cost(theta, X, y) * 10**12  # a cost at which to stop, long before any overflow

    step, path = 0, descend(theta, X, y, rate)
    next(path)  # the start
    while step < (steps if steps <= MOST_WORKED else 2) and cost(theta, X, y) <= runaway:
        step, before, theta = step + 1, theta, next(path)
        page.say(f"Step {step}. Find the predictions, the errors, the cost and its slopes. Update.")
        _show_a_step(page, before, theta, X, y, rate)

    if step < steps and cost(theta, X, y) <= runaway:
        X, y = as_floats(X), as_floats(y)
        later = enumerate(descend(as_floats(theta), X, y, as_floats(rate)), step)
        table = [["step"] + ["…" if j is None else "θ" + subscript(j) for j in shown(len(theta))]]
        table[0].append("J")
        for step, theta in later:
            J = cost(theta, X, y)
            if _is_tabulated(step):
                table.append(_table_row(step, theta, J))
            if step == steps or runaway < J:
                break
        page.say("The other steps go the same way.")
        page.tabulate(table)

    page.say(f"After {plural(step, 'step')}:")
    J = in_decimals(cost(theta, X, y))
    page.show(f"θ = {listed(convert(in_decimals, theta))},  J = {number(J)}")
    if warning:
        page.say(warning)
    page.result = as_floats(theta)
    return page


def _sum_of(errors: Vector, factors: Optional[Vector] = None, power: str = "") -> str:
    """The errors added up, each times its factor or raised to the power."""
    terms = [
        "…" if i is None else factor(errors[i]) + ("·" + factor(factors[i]) if factors else power)
        for i in shown(len(errors))
    ]
    return "(" + " + ".join(terms) + ")"


def _show_a_step(
    page: Explanation, theta: Vector, after: Vector, X: Matrix, y: Vector, rate: Number
) -> None:
    m, predictions = len(X), [hypothesis(theta, x) for x in X]
    errors, slopes = subtract(predictions, y), gradient(theta, X, y)
    numbers = [theta, after, X, rate, predictions, errors, slopes, cost(theta, X, y)]
    theta, after, X, rate, predictions, errors, slopes, J = (
        convert(in_decimals, each) for each in numbers
    )
    page.show(f"h = {listed(predictions)}")
    page.show(f"e = h − y = {listed(errors)}")
    squares = _sum_of(errors, power="²")
    page.show(f"J = {squares} / (2·{m}) = {number(J)}")
    derivatives, updates = [], []
    for j in shown(len(theta)):
        if j is None:
            derivatives.append("⋮")
            updates.append("⋮")
            continue
        name, products = "θ" + subscript(j), _sum_of(errors, [x[j - 1] for x in X] if j else None)
        derivatives.append(f"∂J/∂{name} = {products} / {m} = {number(slopes[j])}")
        change = f"{factor(rate)}·{factor(slopes[j])}"
        updates.append(f"{name} := {number(theta[j])} − {change} = {number(after[j])}")
    for formula in derivatives + updates:
        page.show(formula)


def _table_row(step: int, theta: Vector, J: Number) -> list[str]:
    entries = ["…" if j is None else number(theta[j]) for j in shown(len(theta))]
    return [f"{step:,}"] + entries + [number(J)]


def _is_tabulated(step: int) -> bool:
    """The steps up to 10, and then 20, 50, 100, 200 and so on."""
    return step <= 10 or str(step).rstrip("0") in ("1", "2", "5")

"""The common mistakes, each with the answer that it would give.

One small case fits several mistakes: with one sample, no ½ looks like no 1/(2m). So a mistake is
named only if it gives her answer in every call that the theorems have made, several of those
answers are wrong, and no other mistake does the same. No two mistakes are ever combined.
"""

from ..aliases import Callable, Iterator, Matrix, Number, Optional, Vector
from ..lesson import descent, model, normal, scaling
from ..lesson.matrix import identity, matmul, transpose
from ..lesson.vector import dot, scale, subtract
from .calling import REFUSED, Call, in_floats
from .yardsticks import Nested, entries

Answers = Iterator[tuple[str, Nested]]  # hints, and what each mistake gives; in one order always
SEVERAL = 3

ONLY_FIRST = "Only the first term counts. Is `return` inside the loop?"
ONLY_LAST = "Only the last term counts. Add each to the total, with += and not =."
SHARED_ROWS = "Every row is the last one. [[0] * n] * m repeats one list: build each row anew."
NO_MEAN = "No 1/m. Divide the sum by the number of samples, len(X)."
INTERCEPT_LAST = "The intercept is last. It should be first, as theta[0]."
NO_INTERCEPT = "The result lacks its first entry, which is the intercept's. Its feature is x₀ = 1."
RULE = "Compare |pivot| with 1e-12 times the largest |entry| in that column of A as it was given."


def of_dot(u: Vector, v: Vector) -> Answers:
    products = [a * b for a, b in zip(u, v)]
    yield "The products are not added up.", products
    yield ONLY_FIRST, products[0]
    yield ONLY_LAST, products[-1]
    yield "The first pair is left out. Python counts from 0.", sum(products[1:])
    yield "The last pair is left out. range(len(u)) reaches it.", sum(products[:-1])


def of_transpose(A: Matrix) -> Answers:
    yield "The rows come back as they were. Entry (i, j) should be A[j][i].", A
    yield SHARED_ROWS, transpose(A)[-1:] * len(A[0])


def of_matmul(A: Matrix, B: Matrix) -> Answers:
    yield "This is BA. Take the rows from A, and the columns from B.", matmul(B, A)
    yield "Rows are dotted with the rows of B. Use its columns.", matmul(A, transpose(B))
    pairs = [[a * b for a, b in zip(*rows)] for rows in zip(A, B)]
    yield "The entries are multiplied in pairs. Each should be a row dot a column.", pairs
    yield "This is AB transposed. The outer loop is over the rows of A.", transpose(matmul(A, B))
    yield SHARED_ROWS, matmul(A, B)[-1:] * len(A)


def of_hypothesis(theta: Vector, x: Vector) -> Answers:
    yield "The intercept is left out of h(x). Add theta[0].", dot(theta[1:], x)
    out_of_step = "theta[0] multiplies a feature. It stands alone, and theta[1] goes with x[0]."
    yield out_of_step, dot(theta, x)
    yield out_of_step, theta[0] + dot(theta, x)
    yield INTERCEPT_LAST, dot(theta, x + [1])


def _errors(theta: Vector, X: Matrix, y: Vector) -> Vector:
    return subtract([model.hypothesis(theta, x) for x in X], y)


def of_cost(theta: Vector, X: Matrix, y: Vector) -> Answers:
    e, m = _errors(theta, X, y), len(y)
    no_square = "The errors are not squared. A square is written ** 2."
    for factor in (1, -1, 2, -2):  # of either sign, and perhaps with * 2 for ** 2
        yield no_square, factor * sum(e) / (2 * m)
    yield no_square, sum(map(abs, e)) / (2 * m)
    yield "The sum is squared. Square each error first, and then add.", sum(e) ** 2 / (2 * m)
    yield "No ½. The cost is half the mean squared error: divide by 2m.", dot(e, e) / m
    yield NO_MEAN, dot(e, e) / 2
    yield "The sum of squares is not divided by 2m.", dot(e, e)
    yield "The sum is multiplied by m. Write / (2 * m), with its brackets.", dot(e, e) / 2 * m
    yield ONLY_FIRST, e[0] ** 2 / (2 * m)
    yield ONLY_LAST, e[-1] ** 2 / (2 * m)


def of_gradient(theta: Vector, X: Matrix, y: Vector) -> Answers:
    right = model.gradient(theta, X, y)
    yield "A wrong sign. The error is h(x) − y, and not y − h(x).", scale(-1, right)
    yield NO_MEAN, scale(len(y), right)
    yield "Twice too large. The ½ in the cost cancels the 2 from the square.", scale(2, right)
    yield "Half too small. The gradient has 1/m, and only the cost has 1/(2m).", scale(0.5, right)
    yield "The errors are not multiplied by each slope's feature.", right[:1] * len(right)
    yield NO_INTERCEPT, right[1:]
    yield "The intercept's entry stays 0. Its feature is x₀ = 1.", [0] + right[1:]


def of_gradient_descent(X: Matrix, y: Vector, rate: float, steps: int) -> Answers:
    def after(rate: float, steps: int) -> Vector:
        return descent.gradient_descent(X, y, rate, steps)

    yield "The steps go uphill. Subtract the rate times the gradient.", after(-rate, steps)
    yield "The learning rate is not used. Multiply the gradient by it.", after(1, steps)
    yield "Each step is m times too long. The gradient has 1/m.", after(rate * len(y), steps)
    yield "Each step is divided by m twice. The gradient has its 1/m.", after(rate / len(y), steps)
    yield "One step too few. range(iterations) gives the right number.", after(rate, steps - 1)
    yield "One step too many. range(iterations) gives the right number.", after(rate, steps + 1)
    for none in (0, 1):
        one_step = after(rate, 1 if steps else none)
        yield "Only one step is taken. Is `return` inside the loop?", one_step
    yield "Every step uses the first gradient. Work it out anew.", scale(steps, after(rate, 1))

    in_place, no_intercept = after(rate, 0), after(rate, 0)
    for _ in range(steps):
        for j in range(len(in_place)):
            in_place[j] -= rate * model.gradient(in_place, X, y)[j]
        step = scale(rate, model.gradient(no_intercept, X, y))
        no_intercept = [0] + subtract(no_intercept, step)[1:]
    yield "An update in place. Work out the whole gradient, and only then change theta.", in_place
    yield "The intercept stays 0. Update theta[0] too.", no_intercept


def of_standardise(X: Matrix) -> Answers:
    def scored(score: Callable[[Number, Number, Number], Number]) -> Matrix:
        shapes = [(scaling.mean(x_j), scaling.deviation(x_j)) for x_j in transpose(X)]
        return [[score(x, mu, sigma) for x, (mu, sigma) in zip(row, shapes)] for row in X]

    m, Z = len(X), scaling.standardise(X)
    unbiased = [scale(((m - 1) / m) ** 0.5, z) for z in Z]
    yield "The variance is divided by m − 1. Here it is divided by m.", unbiased
    yield "The variance has no 1/m.", [scale(m**-0.5, z) for z in Z]
    yield "No square root: this divides by σ².", scored(lambda x, mu, sigma: (x - mu) / sigma**2)
    yield "The mean is not subtracted.", scored(lambda x, mu, sigma: x / sigma)
    yield "Only μ is divided by σ. Put x − μ in brackets.", scored(lambda x, mu, sd: x - mu / sd)
    yield "The columns come back as rows. Transpose them.", transpose(Z)


def of_normal_equation(X: Matrix, y: Vector) -> Answers:
    theta = normal.normal_equation(X, y)
    yield INTERCEPT_LAST, theta[1:] + theta[:1]
    yield NO_INTERCEPT, theta[1:]
    Xt = transpose(X)
    XtX_inverse, Xty = _eliminate(matmul(Xt, X)), [dot(x_j, y) for x_j in Xt]
    no_ones = [dot(row, Xty) for row in XtX_inverse]
    yield "The intercept is left out. Put a 1 in front of each row of X.", no_ones


Pivoting = Callable[[Vector, int], int]  # from a column and j, the row of the pivot
IsZero = Callable[[Number, Vector, Vector], bool]  # from the pivot, and its column as given and now


def _largest(column: Vector, j: int) -> int:
    return max(range(j, len(column)), key=lambda i: abs(column[i]))


def _is_tiny(pivot: Number, beside: Vector, *unused: Vector) -> bool:
    return bool(abs(pivot) <= 1e-12 * max(map(abs, beside)))


def _eliminate(
    A: Matrix, choose: Pivoting = _largest, is_zero: IsZero = _is_tiny, slip: str = ""
) -> Nested:
    """The workbook's `inverse`, with a choice of pivot, a test for zero, and perhaps a slip."""
    n = len(A)
    ones = identity(n)
    if slip == "I":
        ones = [[1 - entry for entry in row] for row in ones]
    rows = [left + right for left, right in zip(A, ones)]
    for j in range(n):
        best = choose(transpose(rows)[j], j)
        end = n if slip == "swap" else 2 * n
        rows[j][:end], rows[best][:end] = rows[best][:end], rows[j][:end]
        pivot = rows[j][j]
        if pivot == 0 or is_zero(pivot, transpose(A)[j], transpose(rows)[j]):
            return REFUSED
        end = j + 1 if slip == "divide" else 2 * n
        rows[j][:end] = [entry / pivot for entry in rows[j][:end]]
        for i in range(j if slip == "above" else 0, n):
            if i != j:
                end = j + 1 if slip == "subtract" else 2 * n
                rows[i][:end] = subtract(rows[i][:end], scale(rows[i][j], rows[j]))
    return [row[:n] if slip == "left" else row[n:] for row in rows]


SLIPS = {
    "I": "The right half does not start as I. That has 1 where i == j, and 0 elsewhere.",
    "swap": "The swap leaves out the right half. Swap the whole rows.",
    "divide": "Past the pivot, the row is not divided. Keep the pivot in a variable first, or it"
    " turns to 1 on the way.",
    "subtract": "Past this column, nothing is subtracted. Keep each row's multiple in a variable"
    " first, or it turns to 0 on the way.",
    "above": "The rows above the pivot are not cleared. Subtract from every other row.",
    "left": "This is the left half, which has become I. Return the right half.",
}
PIVOTS: dict[str, Pivoting] = {
    "No rows are swapped. Bring up the entry that is largest in size.": lambda column, j: j,
    "The pivot is the first entry that is not 0, even if it is tiny. Take the largest in size.": (
        lambda column, j: next((i for i in range(j, len(column)) if column[i]), j)
    ),
    "A negative pivot is passed over. Compare the entries' sizes, with abs.": (
        lambda column, j: max(range(j, len(column)), key=column.__getitem__)
    ),
    "The pivot may come from a row above, which has its own. Look only from row j down.": (
        lambda column, j: _largest(column, 0)
    ),
}


def _below(limit: float) -> IsZero:
    return lambda pivot, *columns: bool(abs(pivot) < limit)


def of_inverse(A: Matrix) -> Answers:
    for is_zero in (_is_tiny, _below(0)):
        for slip, hint in SLIPS.items():
            yield hint, _eliminate(A, is_zero=is_zero, slip=slip)
        for hint, choose in PIVOTS.items():
            yield hint, _eliminate(A, choose, is_zero)

    def judged_by(is_zero: IsZero) -> Nested:
        return _eliminate(A, is_zero=is_zero)

    yield f"A pivot that is zero but for rounding gets through. {RULE}", judged_by(_below(0))
    for digits in range(1, 16):
        yield (
            f"The limit for zero is fixed, and suits only some units. {RULE}",
            judged_by(_below(10.0**-digits)),
        )
    signed = judged_by(lambda pivot, given, now: pivot < 0 or _is_tiny(pivot, given))
    yield "A negative pivot is taken for zero. Test its size, with abs.", signed
    whole = judged_by(lambda pivot, given, now: _is_tiny(pivot, entries(A)))
    yield f"The pivot is compared with the whole of A, whose columns differ in units. {RULE}", whole
    changed = judged_by(lambda pivot, given, now: _is_tiny(pivot, now))
    yield f"The pivot is compared with a column that elimination has changed. {RULE}", changed


MISTAKES: dict[str, Callable[..., Answers]] = {
    "dot": of_dot,
    "transpose": of_transpose,
    "matmul": of_matmul,
    "hypothesis": of_hypothesis,
    "cost": of_cost,
    "gradient": of_gradient,
    "gradient_descent": of_gradient_descent,
    "standardise": of_standardise,
    "inverse": of_inverse,
    "normal_equation": of_normal_equation,
}


def _is_reproduced(call: Call, answer: Nested) -> bool:
    if isinstance(answer, list) and isinstance(call.answer, list) and call.expected is REFUSED:
        return True  # an inverse of a singular matrix is all rounding, and no two agree
    return call.gave(answer)


def likely_mistake(calls: list[Call]) -> Optional[str]:
    """The hint for the one mistake that gives her answer in all these calls, if there is one."""
    wrong = {repr(in_floats(call.arguments)) for call in calls if not call.gave(call.expected)}
    if len(wrong) < SEVERAL:
        return None
    tables = [MISTAKES[call.name](*in_floats(call.arguments)) for call in calls]
    hints = {
        answers[0][0]
        for answers in zip(*tables)
        if all(_is_reproduced(call, answer) for call, (_, answer) in zip(calls, answers))
    }
    return hints.pop() if len(hints) == 1 else None

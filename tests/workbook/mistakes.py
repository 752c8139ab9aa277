"""The common mistakes, and how each is recognised.

One small counterexample fits several mistakes: with one sample, no ½ looks like no 1/(2m). So each
formula is written here with its mistakes as switches. A set of them is named only if it gives the
workbook's very answer on a probe, where no two sets agree by chance.
"""

from fractions import Fraction
from itertools import combinations

from ..oracle import exact, floats, least_squares, length, product, transposed
from .answers import About, expected, is_right
from .cases import leaves

ADVICE = {
    "no sum": "The products are not added up.",
    "last only": "Only the last term counts. Add each to the total, with += and not =.",
    "first only": "Only the first term counts. Is `return` inside the loop?",
    "unchanged": "The rows come back as they were. Entry (i, j) should be A[j][i].",
    "shared rows": "All the rows are one list. [[0] * n] * m repeats a row: build each anew.",
    "reversed": "This is BA. Take the rows from A, and the columns from B.",
    "rows of B": "The rows of A are dotted with the rows of B. Use its columns: transpose(B).",
    "entry by entry": "The entries are multiplied in pairs. Each should be a row dot a column.",
    "not divided": "The whole row, with its right half, must be divided by the pivot. Keep the"
    " pivot in a variable first, or it turns to 1 on the way. Return the right half.",
    "not subtracted": "From each other row, subtract a multiple of the pivot's whole row. Keep that"
    " multiple in a variable first, or it turns to 0 on the way.",
    "above not cleared": "Rows above the pivot are not cleared. Subtract from every other row.",
    "elimination": "Compare your steps with those that linreg_pure.explain_inverse shows.",
    "no pivoting": "No pivoting. Before dividing, swap up the row whose entry in this column is"
    " largest in size. Swap both of its halves.",
    "pivot from above": "Look for the pivot only from row j down. The rows above have theirs.",
    "tiny pivot": "No pivoting unless the entry is 0. A tiny pivot magnifies rounding, so always"
    " take the entry that is largest in size.",
    "signed pivot": "A negative pivot is passed over or taken for zero. Compare sizes, with abs.",
    "no intercept": "The intercept is left out of h(x). Add theta[0].",
    "misaligned": "The intercept is left out: theta[0] multiplies a feature. theta[1] goes with"
    " x[0], and theta[0] stands alone.",
    "intercept last": "The intercept is last. It should be first, as theta[0].",
    "plus y": "A wrong sign: the error is h(x) - y, and not h(x) + y.",
    "no square": "No square. Square each error, or those of opposite sign cancel.",
    "absolute": "No square: the errors' sizes are added up, where their squares should be.",
    "square of sum": "The sum is squared. Square each error first, and then add.",
    "no half": "No ½. The cost is half the mean squared error: divide by 2m.",
    "no mean": "No 1/m. Divide the sum by the number of samples, len(X).",
    "times m": "The sum is multiplied by m, so there is no 1/m. `/ 2 * m` should be `/ (2 * m)`.",
    "sign": "A wrong sign. The error is h(x) - y, and not y - h(x).",
    "twice": "Twice too large, as for a cost with no ½. That ½ cancels the 2 from the square.",
    "half": "Half as large as it should be. The gradient has 1/m, and only the cost has 1/(2m).",
    "no feature": "The errors are not multiplied by the feature that belongs to each slope.",
    "intercept dropped": "The intercept is left out. The result needs n + 1 numbers, and the first"
    " is for the intercept, whose feature is always 1.",
    "intercept fixed": "The intercept is left out: its entry stays 0. Its feature is always 1.",
    "uphill": "A wrong sign: the steps go uphill. Subtract the rate times the gradient.",
    "in place": "An update in place: later entries of theta see the new earlier ones. Work out the"
    " whole gradient first, and then change theta.",
    "stale": "The gradient is worked out only once. Work it out anew in each step.",
    "no rate": "The learning rate is not used. Multiply the gradient by it.",
    "step short": "One step too few. range(iterations) gives the right number.",
    "step over": "One step too many. range(iterations) gives the right number.",
    "one step": "Only one step is taken. Is `return` inside the loop?",
    "m - 1": "The variance is divided by m - 1. Here it is divided by m.",
    "no root": "The values are divided by the variance. Divide by its square root.",
    "not centred": "The mean is not subtracted.",
    "by rows": "Each row is standardised. It should be each column, which is one feature.",
    "columns": "The columns come back as rows. Transpose them.",
    "no ones": "The intercept is left out. Put a 1 in front of each row of X.",
}


def dot(wrong, u, v):
    terms = [a * b for a, b in zip(u, v)]
    if "no sum" in wrong:
        return terms
    return terms[-1] if "last only" in wrong else terms[0] if "first only" in wrong else sum(terms)


def transpose(wrong, A):
    rows = A if "unchanged" in wrong else transposed(A)
    return [rows[-1]] * len(rows) if "shared rows" in wrong else rows


def matmul(wrong, A, B):
    if "entry by entry" in wrong:
        return [[a * b for a, b in zip(*rows)] for rows in zip(A, B)]
    B = transposed(B) if "rows of B" in wrong else B
    rows = product(B, A) if "reversed" in wrong else product(A, B)
    return [rows[-1]] * len(rows) if "shared rows" in wrong else rows


def hypothesis(wrong, theta, x):
    features = [0, *x] if "no intercept" in wrong else x if "misaligned" in wrong else [1, *x]
    return dot((), theta, [*x, 1] if "intercept last" in wrong else features)


def errors(wrong, theta, X, y):
    of_h, of_y = -1 if "sign" in wrong else 1, 1 if "plus y" in wrong else -1
    return [of_h * (hypothesis(wrong, theta, x) + of_y * target) for x, target in zip(X, y)]


def cost(wrong, theta, X, y):
    e, m = errors(wrong, theta, X, y), len(y)
    total = sum(e) if "no square" in wrong else dot(wrong, e, e)
    total = sum(map(abs, e)) if "absolute" in wrong else total
    total = sum(e) ** 2 if "square of sum" in wrong else total
    total = total if "no mean" in wrong else total * m if "times m" in wrong else total / m
    return total if "no half" in wrong else total / 2


def gradient(wrong, theta, X, y):
    e, ones = errors(wrong, theta, X, y), [1] * len(y)
    columns = [ones] * len(theta) if "no feature" in wrong else [ones, *transposed(X)]
    factor = Fraction(1 + ("twice" in wrong), 1 + ("half" in wrong))
    slopes = [factor * dot((), e, x) / (1 if "no mean" in wrong else len(y)) for x in columns]
    if "intercept dropped" in wrong:
        return slopes[1:]
    return [0, *slopes[1:]] if "intercept fixed" in wrong else slopes


def gradient_descent(wrong, X, y, rate, steps):
    if "intercept dropped" in wrong:
        wrong = {*wrong, "intercept fixed"} - {"intercept dropped"}
        return gradient_descent(wrong, X, y, rate, steps)[1:]
    rate = (1 if "no rate" in wrong else rate) * (-1 if "uphill" in wrong else 1)
    steps = 1 if "one step" in wrong else steps - ("step short" in wrong) + ("step over" in wrong)
    theta = [0] * (1 + len(X[0]))
    for _ in range(steps):
        before = [0] * len(theta) if "stale" in wrong else list(theta)
        for j in range(len(theta)):
            theta[j] -= rate * gradient(wrong, theta if "in place" in wrong else before, X, y)[j]
    return theta


def standardise(wrong, X):
    scores = []
    for values in X if "by rows" in wrong else transposed(X):
        m = len(values)
        centred = [x - sum(values) / m for x in values]
        sigma = length(centred) / (1 if "no mean" in wrong else m - ("m - 1" in wrong)) ** 0.5
        divisor = sigma**2 if "no root" in wrong else sigma
        scores.append([x / divisor for x in (values if "not centred" in wrong else centred)])
    return scores if {"by rows", "columns"} & set(wrong) else transposed(scores)


def normal_equation(wrong, X, y):
    theta = least_squares(X, y, intercept="no ones" not in wrong)
    if "intercept dropped" in wrong:
        return theta[1:]
    return theta[1:] + theta[:1] if "intercept last" in wrong else theta


THETA, Y = exact([3, -7, 13]), exact([19, -4, 6, 31, 8])
X = exact([[2, 5], [-3, 11], [7, 1], [4, -9], [1, 6]])
IN_H = ["no intercept", "misaligned", "intercept last"]
IN_SLOPES = ["no mean", "twice", "half", "no feature", "intercept dropped", "intercept fixed"]
IN_COST = ["no square", "absolute", "square of sum", "no half", "no mean", "times m", "last only"]
IN_STEPS = ["uphill", "in place", "stale", "no rate", "step short", "step over", "one step"]

# For each function: its formula, the probe, and the mistakes that it may have.
SUSPECTS = {
    "dot": (dot, [THETA, Y[:3]], ["no sum", "last only", "first only"]),
    "transpose": (transpose, [X[:2]], ["unchanged", "shared rows"]),
    "matmul": (matmul, [X[:2], X[2:4]], ["reversed", "rows of B", "entry by entry", "shared rows"]),
    "hypothesis": (hypothesis, [THETA, X[0]], IN_H),
    "cost": (cost, [THETA, X, Y], [*IN_COST, "first only", "plus y", "sign", *IN_H]),
    "gradient": (gradient, [THETA, X, Y], ["sign", "plus y", *IN_SLOPES, *IN_H]),
    "gradient_descent": (gradient_descent, [X, Y, Fraction(1, 50), 3], IN_STEPS + IN_SLOPES),
    "standardise": (
        standardise,
        [X],
        ["m - 1", "no mean", "no root", "not centred", "by rows", "columns"],
    ),
    "normal_equation": (
        normal_equation,
        [X, Y],
        ["no ones", "intercept last", "intercept dropped"],
    ),
}


def matching_mistakes(workbook, name):
    """The fewest mistakes, up to three, that give the workbook's answer on the probe."""
    formula, probe, suspects = SUSPECTS[name]
    actual = workbook.call(name, probe).result
    probe = [argument if isinstance(argument, int) else floats([argument])[0] for argument in probe]
    for count in range(4):
        for wrong in combinations(suspects, count):
            if About(formula(wrong, *probe)) == actual:
                return [ADVICE[mistake] for mistake in wrong]
    return []


def mistakes_of_elimination(workbook, call):
    """Elimination can go wrong in too many ways to list, so go by which matrices it inverts."""
    if expected(call) is None:
        return ["The matrix is singular. Raise ValueError when a column has no pivot."]
    probes = {  # each asks one thing more than those before it
        "not divided": [[2]],
        "not subtracted": [[2, 0], [1, 4]],
        "above not cleared": [[4, 1], [1, 4]],
        "elimination": [[4, 1, 1], [1, 5, 2], [2, 1, 7]],
        "no pivoting": [[0, 1], [1, 0]],
        "pivot from above": [[1, 2], [0, 1]],
        "tiny pivot": [[Fraction(1, 10**20), 1], [1, 1]],
        "signed pivot": [[-1, 0], [0, 1]],
    }
    failed = (
        name for name, A in probes.items() if not is_right(workbook.call("inverse", [exact(A)]))
    )
    return [ADVICE[next(failed, "elimination")]]


def shape(value):
    """The shape of a result, in words.

    >>> shape([[1, 2]])
    'a list of 1 list of 2 numbers'
    """
    words, count = [], 1
    while isinstance(value, list) and value:
        words.append(f"list{'s' * (count != 1)} of {len(value)}")
        count, value = len(value), value[0]
    return " ".join(["a", *words, ("list" if value == [] else "number") + "s" * (count != 1)])


def likely_mistakes(workbook, call):
    """Sentences that name what is wrong with a failing call, if its symptom is a common one."""
    if call.is_endless:
        return ["A loop does not end. Does each `while` move towards its end?"]
    if call.error.startswith("NotImplementedError"):
        return ["The blank's own line is still there. Delete it."]
    if call.changed_its_arguments:
        return ["It changes its caller's lists. Work on new ones: [list(row) for row in A]."]
    if not call.error and call.result is None and expected(call) is not None:
        return ["Nothing is returned. Is a `return` missing?"]
    if any(isinstance(leaf, str) for leaf in leaves(call.result)):
        return ["The result should be made of numbers and lists. Is a list(...) missing?"]
    if "'list' object has no attribute" in call.error:
        return ["The arguments are lists. For NumPy, begin with np.array(...)."]
    if "for ^" in call.error:
        return ["No square: in Python, x squared is x ** 2, and not x ^ 2."]
    if call.name == "inverse":
        return mistakes_of_elimination(workbook, call) if call.is_refusal or not call.error else []
    found = matching_mistakes(workbook, call.name)
    if not found and not call.error and shape(call.result) != shape(expected(call)):
        return [f"The result should be {shape(expected(call))}, and is {shape(call.result)}."]
    if found or not call.error.startswith(("IndexError", "ValueError")):
        return found
    if call.name in ("hypothesis", "cost", "gradient", "gradient_descent"):
        return ["Is the intercept left out? theta has one more entry than a row of X."]
    if call.name in ("transpose", "matmul"):
        return ["A matrix need not be square: A has len(A) rows, and len(A[0]) columns."]
    return []

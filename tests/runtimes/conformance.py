"""Checks the package on the runtime that runs this file. It needs nothing but the package.

    micropython -m tests.runtimes.conformance [REPORT ...]

It fails with an exception, or prints a report as one line of JSON: the bits of its
coefficients and its saved models. Given other runtimes' reports, it loads their models too.
"""

import json
import math
import sys

import linreg_pure as lp
from linreg_pure import matrix, vector
from linreg_pure.arithmetic.exact import ratio, to_float
from linreg_pure.runtime import FLOAT

DOUBLE = FLOAT.precision == 53


def problems():
    """Synthetic (X, y, degree). Every number is exact in a board's 22 binary digits too."""
    state = [1]

    def draw(exponent=0):
        state[0] = state[0] * 48271 % 2147483647
        return math.ldexp(state[0] % 2**22 - 2**21, exponent - 21)

    for m, exponents in [(9, [0]), (300, [0, 3, -2]), (40, [-40, 40]), (60, list(range(9)))]:
        yield [[draw(e) for e in exponents] for _ in range(m)], [draw(5) for _ in range(m)], 1
    yield [[1_700_000_000 + 7 * k] for k in range(50)], [draw() for _ in range(50)], 3
    yield [[17 * 10**17 + k * k, k] for k in range(20)], [k**3 for k in range(20)], 1


def close(found, expected, digits=6 if DOUBLE else 3):
    assert len(found) == len(expected), (found, expected)
    for a, b in zip(found, expected):
        assert abs(a - b) <= 10**-digits * max(1, abs(b)), (found, expected)


def refuses(error, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except error as caught:
        return caught
    raise AssertionError(f"{function} did not raise {error}")


def check_lesson():
    assert vector.dot([1, 2], [3, 4]) == 11
    assert matrix.inverse([[0, 2], [4, 0]]) == [[0, 0.25], [0.5, 0]]
    assert matrix.rank([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]) == 2
    close(sum(matrix.pinv([[1, 3], [2, 6]]), []), [0.02, 0.04, 0.06, 0.12])
    assert (lp.hypothesis([1, 2], [3]), lp.cost([0, 0], [1, 2], [1, 3])) == (7, 2.5)
    assert lp.gradient([0, 0], [1, 2], [1, 3]) == [-2, -3.5]
    close(lp.normal_equation([1, 2, 3], [3, 5, 7]), [1, 2])
    close(lp.gradient_descent([1, 2, 3], [2, 4, 6]).theta, [0, 2])
    trap = [[1, 0], [1, 0], [0, 1], [0, 1]], [1, 3, 5, 7]
    close(lp.normal_equation_pinv(*trap), [8 / 3, -2 / 3, 10 / 3])
    assert "column 2" in str(refuses(lp.SingularMatrixError, lp.normal_equation, *trap))
    slow = [100, 200, 300], [3, 5, 7]
    assert refuses(lp.DivergenceError, lp.gradient_descent, *slow, learning_rate=1).result.costs
    refuses(lp.ConvergenceError, lp.gradient_descent, *slow)
    assert lp.StandardScaler().fit_transform([0.1 + 0.2, 0.3, 0.3]) == [[0], [0], [0]]
    # Ints count exactly, and the answer is rounded once, to this runtime's floats.
    for k in (10**7, 10**8):
        A, truth = [[k, k + 1], [k + 1, k + 2]], [[-k - 2, k + 1], [k + 1, -k]]
        assert matrix.inverse(A) == matrix.pinv(A) == [list(map(to_float, row)) for row in truth]
    times = [1_700_000_000 + k for k in range(6)]
    assert matrix.rank([[1, t, t * t] for t in times]) == 3
    times = [float(t) if DOUBLE else t for t in times[:3]]
    assert lp.normal_equation(times, [1, 3, 5]) == [to_float(-3399999999), 2]


def check_estimator(solver):
    model = lp.LinearRegression(solver)
    refuses(lp.NotFittedError, model.predict, [1])
    assert "row 2" in str(refuses(lp.DataError, model.fit, [1, float("nan")], [1, 2]))
    model.fit(iter([17 * 10**17 + k for k in (0, 10, 20)]), [False, True, 2])
    close(model.predict([17 * 10**17 + 30]), [3])
    model.fit([[1, 0], [1, 0], [0, 1], [0, 1]], [1, 3, 5, 7])
    close([model.intercept_, model.rank_] + model.coef_, [4, 2, -2, 2])
    feet = [2104.0, 1600.0, 2400.0, 1416.0]
    assert model.fit([[f, f * 0.09290304] for f in feet], [4, 3, 5, 2]).rank_ == 2

    x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    summary = model.fit(x[:2], y[:2]).merge(lp.LinearRegression().fit(x[2:], y[2:])).summary()
    close(summary.coef + summary.std_err, [-0.5, 2.2, 1.35**0.5, 0.18**0.5])
    close([summary.r2, model.score(x, y), summary.p[1]], [24.2 / 26] * 2 + [1 - (24.2 / 26) ** 0.5])
    close(model.predict_interval([2.5])[0], [5 + s * 4.30265273 * 1.125**0.5 for s in (-1, 1)])
    assert "column1" in str(summary) and "0.424264" in str(summary)
    figure = lp.plot_fit(model, x, y) + lp.plot_residuals(model, x, y) + lp.plot_contours(x, y)
    assert (figure + lp.plot_learning_rates(x, y)).svg.count("<g ") == 4


def check_steps_and_paths():
    x, y = [1, 2, 3], [1, 3, 2]
    result = lp.gradient_descent(x, y, learning_rate=0.1, iterations=2)
    path = result.path
    assert len(path) == 3 and list(path) == path[:] == [[0, 0], path[1], result.theta]
    close(path[-2], [1 / 5, 13 / 30])
    assert "0.624444" in str(lp.explain_descent(x, y, 0.1, 2))
    assert lp.explain_normal_equation(x, y).result == [1, 0.5]
    assert "vanished" in lp.explain_inverse([[0.1, 0.2], [0.3, 0.6]]).markdown
    assert "<animate" in lp.animate_descent(x, y, 0.1, 5).svg
    assert "path 2" in lp.plot_contours(x, y, 9, paths=[result, path]).svg
    assert "fit 2" in lp.plot_fit([result, [0, 1]], x, y).svg


def check_weights_ridge_and_removal(solver):
    x, y, weights = [0, 1, 2], [0, 1, 4], [1, 2, 1]
    a, b = (
        lp.LinearRegression(solver).fit(x, y, weights),
        lp.LinearRegression().fit([7, 9], [1, 0.5]),
    )
    model = (a + b).remove([9, 7], [0.5, 1])
    close([model.intercept_] + model.coef_ + model.leverage([1]), [-0.5, 2, 0.25])
    close(model.confidence_interval([1])[0], [1.5 + s * 12.7062047 / 2 for s in (-1, 1)])
    summary = model.summary()
    aic = 3 * math.log(2 * math.pi * math.e / 3) - math.log(2) + 4
    close(summary.covariance[1] + [summary.aic], [-0.5, 0.5, aic])
    refuses(lp.DataError, model.remove, [5], [5])
    close(lp.LinearRegression(solver, ridge=2).fit(x, y, weights).coef_, [1])


def check_statistics():
    X, y = [[1, 0], [2, 1], [3, 0], [4, 1], [5, 1]], [2, 3, 7, 8, 11]
    both = lp.LinearRegression().fit(X, [[v, 2 * v] for v in y])
    model = both.for_target(0)
    assert both.coef_[1] == [2 * slope for slope in model.coef_]
    close([model.f_test(1).f, sum(model.diagnose(X, y).leverage)], [model.summary().t[2] ** 2, 3])
    line, x = model.without(1), [row[0] for row in X]
    known = line.summary(known_variance=True)
    close(line.coef_ + [known.chi2, known.chi2_p, known.std_err[1]], [2.3, 1.9, 0.593419, 0.1**0.5])
    close([line.robust_summary(x, y, kind="HC0").std_err[1] ** 2], [0.0186])
    assert "normal quantile" in lp.plot_qq(line, x, y).svg


def check_source():
    """The exported predictor is right for timestamps, though these floats may not hold one."""
    x = [1_700_000_000 + 3600 * k for k in range(9)]
    module = {}
    exec(lp.LinearRegression(degree=3).fit(x, [k**3 - k for k in range(9)]).to_source(), module)
    close([module["predict"](x[-1] + 3600), module["predict"]([x[2] + 1800])], [720, 13.125])


def bits(model):
    return [[hex(part) for part in ratio(value)] for value in [model.intercept_] + model.coef_]


def main(paths):
    check_lesson()
    check_steps_and_paths()
    check_source()
    check_statistics()
    report = {"precision": FLOAT.precision, "bits": [], "models": []}
    for solver in ("normal_equation", "gradient_descent"):
        check_estimator(solver)
        check_weights_ridge_and_removal(solver)
        for X, y, degree in list(problems())[: None if solver == "normal_equation" else 5]:
            names = ["é😀" + str(j) for j in range(len(X[0]))]
            model = lp.LinearRegression(solver, degree=degree).fit(X, y, feature_names=names)
            report["bits"].append(bits(model))
            report["models"].append(model.to_dict())
    for path in paths:
        with open(path) as file:
            other = json.load(file)
        for saved, theirs, ours in zip(other["models"], other["bits"], report["bits"]):
            model = lp.LinearRegression.from_dict(saved)
            if other["precision"] == FLOAT.precision:
                assert bits(model) == theirs, path
            elif not saved["descents"]:
                assert bits(model) == ours, path
    json.dump(report, sys.stdout)  # in pieces, as the heap may have no room for it whole
    print()


if __name__ == "__main__":
    main(sys.argv[1:])

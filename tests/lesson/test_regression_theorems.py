"""Theorems about the cost, gradient descent and the normal equation."""

import copy
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import (
    ConvergenceError,
    DivergenceError,
    SingularMatrixError,
    StandardScaler,
    cost,
    gradient,
    gradient_descent,
    hypothesis,
    normal_equation,
    normal_equation_pinv,
)

from .. import oracle
from ..oracle import T, act, distance, exact, floats, least_squares, length, times, with_ones
from ..strategies import (
    float_problems,
    gentle_problems,
    problems,
    rationals,
    vectors,
    with_redundant_columns,
    with_theta,
)


def residuals(theta, X, y):
    return [h - target for h, target in zip(act(with_ones(X), theta), y)]


def largest_stable_rate(X):
    H = mpmath.matrix(floats(times(T(with_ones(X)), with_ones(X)))) / len(X)
    return 2 / float(max(mpmath.eigsy(H, eigvals_only=True)))


def assert_six_digits(theta, X, y):
    """Every coefficient has six digits, unless it adds next to nothing to y."""
    for found, true, column in zip(theta, least_squares(X, y), T(with_ones(X))):
        error = abs(Fraction(found) - true)
        assert error <= abs(true) / 10**6 or error * length(column) <= 1e-28 * length(y)


@given(gentle_problems())
def test_gradient_descent_and_the_normal_equation_agree(problem):
    X, y = problem
    result, theta = gradient_descent(X, y), normal_equation(X, y)
    assert result.converged
    assert result.theta == pytest.approx(theta, rel=1e-7, abs=1e-10 * length(y))
    assert_six_digits(theta, X, y)


@given(float_problems(correlated=False, reach=30, offset=6))
def test_after_scaling_they_agree_in_any_units(problem):
    Z, y = StandardScaler().fit_transform(problem[0]), problem[1]
    try:
        found = gradient_descent(Z, y).theta
    except ConvergenceError:
        assert oracle.condition(with_ones(Z)) > 50  # 100,000 steps are too few only then
    else:
        assert found == pytest.approx(normal_equation(Z, y), rel=1e-7, abs=1e-10 * length(y))


@given(with_redundant_columns(gentle_problems()))
def test_descent_from_zero_reaches_the_pseudo_inverse_solution(problem):
    X, y = problem
    assert distance(gradient_descent(X, y).theta, least_squares(X, y)) <= 1e-6 * length(y)
    assert distance(normal_equation_pinv(X, y), least_squares(X, y)) <= 1e-12 * length(y)


@given(float_problems(reach=6, offset=9), st.integers(0, 30))
def test_descent_never_claims_a_minimum_that_it_has_not_reached(problem, steps):
    X, y = problem
    result = gradient_descent(X, y, iterations=steps)
    errors = [
        (a - b) * length(x) for a, b, x in zip(result.theta, least_squares(X, y), T(with_ones(X)))
    ]
    assert len(result.costs) == steps + 1
    assert not result.converged or length(errors) <= 1e-6 * length(y)


@given(gentle_problems(), st.integers(-200, 200))
def test_the_units_of_y_do_not_change_when_descent_stops(problem, bits):
    X, y = problem
    plain, scaled = gradient_descent(X, y), gradient_descent(X, [v * 2.0**bits for v in y])
    assert scaled.theta == [t * 2.0**bits for t in plain.theta]


@given(with_theta(problems(reach=5)))
def test_the_scalar_and_matrix_forms_agree(case):
    theta, X, y = case
    e, m = residuals(theta, X, y), len(y)
    assert [hypothesis(theta, x) for x in X] == act(with_ones(X), theta)
    assert cost(theta, X, y) == act([e], e)[0] / (2 * m)
    assert gradient(theta, X, y) == [total / m for total in act(T(with_ones(X)), e)]


@given(with_theta(problems(reach=5)), rationals.map(lambda h: h or 1))
def test_the_gradient_is_the_central_difference_quotient(case, h):
    theta, X, y = case
    for j, slope in enumerate(gradient(theta, X, y)):
        up, down = ([t + s * (k == j) for k, t in enumerate(theta)] for s in (h, -h))
        assert slope == (cost(up, X, y) - cost(down, X, y)) / (2 * h)  # exact for a quadratic


@given(with_theta(problems(reach=5)), st.fractions(0, 1, max_denominator=50), st.data())
def test_the_cost_is_convex(case, share, data):
    a, X, y = case
    b = data.draw(vectors(len(a)))
    between = [share * p + (1 - share) * q for p, q in zip(a, b)]
    assert cost(between, X, y) <= share * cost(a, X, y) + (1 - share) * cost(b, X, y)


@given(with_theta(problems(reach=2)))
def test_a_step_moves_every_coefficient_at_once_down_the_gradient(case):
    theta, X, y = case
    result = gradient_descent(X, y, theta0=theta, iterations=1)
    slopes = [total / len(y) for total in act(T(with_ones(X)), residuals(theta, X, y))]
    assert result.theta == [t - result.learning_rate * g for t, g in zip(theta, slopes)]
    assert result.costs == [cost(theta, X, y), cost(result.theta, X, y)]


@given(with_theta(problems(reach=2)), st.none() | st.integers(1, 99))
def test_the_cost_falls_at_every_stable_step(case, percent):
    theta, X, y = case
    rate = percent and Fraction(largest_stable_rate(X)) * percent / 100
    costs = gradient_descent(X, y, theta0=theta, learning_rate=rate, iterations=5).costs
    least = cost(least_squares(X, y), X, y)
    assert all(after < before or before == least for before, after in zip(costs, costs[1:]))


@given(float_problems(reach=2), st.integers(101, 1000))
def test_the_cost_grows_past_two_over_the_largest_eigenvalue(problem, percent):
    X, y = problem
    H = mpmath.matrix(floats(times(T(with_ones(X)), with_ones(X))))
    steepest = mpmath.eigsy(H)[1][:, H.cols - 1]
    best = floats(least_squares(X, y))
    start = [t + (1 + length(best) + length(y)) * float(v) for t, v in zip(best, steepest)]
    limit = largest_stable_rate(X)
    with pytest.raises(DivergenceError) as caught:
        gradient_descent(X, y, theta0=start, learning_rate=limit * percent / 100)
    costs = caught.value.result.costs
    assert caught.value.max_learning_rate == pytest.approx(limit, rel=1e-9)
    assert 1 < len(costs) <= 11
    assert all(after > before for before, after in zip(costs, costs[1:]))


@given(problems(reach=5, offset=9))
def test_the_residuals_are_orthogonal_to_the_columns(problem):
    X, y = problem
    theta = normal_equation(X, y)
    assert act(T(with_ones(X)), residuals(theta, X, y)) == [0] * len(theta)
    assert theta == normal_equation_pinv(X, y)


@given(with_redundant_columns(problems(reach=2)))
def test_on_a_singular_design_one_formula_refuses_and_the_other_is_shortest(problem):
    X, y = problem
    assert normal_equation_pinv(X, y) == least_squares(X, y)
    for version in (X, floats(X)):
        with pytest.raises(SingularMatrixError, match="redundant|too few"):
            normal_equation(version, y)


@given(with_redundant_columns(problems(reach=1)))
def test_rounding_a_singular_design_does_not_change_its_shortest_solution(problem):
    X, y = problem
    tolerance = 100 * oracle.EPSILON * oracle.condition(with_ones(X)) ** 2
    truth = least_squares(X, y)
    try:
        found = normal_equation_pinv(floats(X), floats(y))
    except SingularMatrixError:
        assert oracle.condition(with_ones(X)) > 1e6  # it refuses only what is hard
    else:
        assert distance(found, truth) <= tolerance * (length(truth) + length(y))


@pytest.mark.parametrize("solve", [normal_equation, normal_equation_pinv])
@given(float_problems(reach=30, offset=9))
def test_each_formula_is_right_to_six_digits_or_refuses(solve, problem):
    X, y = problem
    try:
        theta = solve(X, y)
    except SingularMatrixError:
        assert oracle.scaled_condition(with_ones(X)) > 1e6  # it refuses only what is hard
    else:
        assert_six_digits(theta, X, y)


@given(problems(), rationals, rationals.map(lambda c: c or 1))
def test_shifting_moves_the_intercept_and_scaling_divides_the_slope(problem, shift, unit):
    X, y = problem
    b, w, *rest = normal_equation(X, y)
    assert normal_equation([[x + shift, *r] for x, *r in X], y) == [b - w * shift, w, *rest]
    assert normal_equation([[x * unit, *r] for x, *r in X], y) == [b, w / unit, *rest]
    assert normal_equation(X, [v + shift for v in y]) == [b + shift, w, *rest]
    assert normal_equation(X, [v * unit for v in y]) == [t * unit for t in (b, w, *rest)]


@given(problems(), st.data())
def test_the_order_of_the_rows_changes_nothing(problem, data):
    shuffled = T(data.draw(st.permutations(list(zip(*problem)))))
    assert normal_equation(*shuffled) == normal_equation(*problem)
    assert (
        gradient_descent(*shuffled, iterations=3).costs
        == gradient_descent(*problem, iterations=3).costs
    )


@given(float_problems(reach=250, offset=12))
def test_scaled_features_have_mean_zero_and_deviation_one_in_any_units(problem):
    X, scaler = problem[0], StandardScaler()
    Z = scaler.fit_transform(X)
    for z, x, back in zip(T(exact(Z)), T(X), T(scaler.inverse_transform(Z))):
        assert abs(sum(z)) < 1e-14 * len(z)
        assert abs(sum(v * v for v in z) / len(z) - 1) < 1e-14
        assert distance(back, x) <= 4 * oracle.EPSILON * length(x)


@given(problems(reach=5))
def test_scaling_fractions_loses_nothing(problem):
    X, scaler = problem[0], StandardScaler()
    assert scaler.inverse_transform(scaler.fit_transform(X)) == X
    assert scaler.mean_ == [sum(column) / len(X) for column in T(X)]


@given(with_theta(gentle_problems()))
def test_no_function_changes_its_arguments(case):
    theta, X, y = case
    before = copy.deepcopy(case)
    for function in (normal_equation, normal_equation_pinv, StandardScaler().fit_transform):
        function(X, y)
    cost(*case)
    gradient(*case)
    gradient_descent(X, y, theta0=theta, iterations=2)
    assert case == before

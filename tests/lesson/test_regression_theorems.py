"""Theorems about what this package adds to the core: stopping, redundancy and the last digits."""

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
    gradient_descent,
    normal_equation,
    normal_equation_pinv,
)
from linreg_pure.lesson import model as bare_model
from linreg_pure.lesson.descent import descend
from linreg_pure.lesson.normal import matrix_cost, matrix_gradient

from .. import oracle
from ..oracle import (
    EPSILON,
    distance,
    exact,
    extreme_eigenvalues,
    floats,
    least_squares,
    length,
    transposed,
    with_ones,
)
from ..strategies import (
    float_problems,
    gentle_problems,
    narrow_valleys,
    problems,
    share_of_examples,
    with_redundant_columns,
    with_theta,
)


def largest_stable_rate(X):
    return 2 / extreme_eigenvalues(X)[1]


def test_the_narrow_valleys_are_as_hard_as_the_theorem_of_rate_says():
    """100 ≤ λmax/λmin ≤ 900 in each, and a fair share have six features."""

    def has_six_features(problem):
        flattest, steepest = extreme_eigenvalues(problem[0])
        assert 99.99 < steepest / flattest < 900.01
        return len(problem[0][0]) == 6

    assert share_of_examples(has_six_features, narrow_valleys()) > 0.1


# Descent, with its stopping rule.


@given(gentle_problems())
def test_converged_descent_agrees_with_the_normal_equation(problem):
    """θ = (XᵀX)⁻¹Xᵀy, to seven digits, where descent stops by itself."""
    X, y = problem
    theta = normal_equation(X, y)
    assert theta == floats(least_squares(X, y))  # first, since the stopping rule relies on it
    result = gradient_descent(X, y)
    assert result.converged
    assert result.theta == pytest.approx(theta, rel=1e-7, abs=1e-10 * length(y))


def test_converged_descent_agrees_with_the_normal_equation_in_any_units_once_scaled():
    """θ = (ZᵀZ)⁻¹Zᵀy, to seven digits, where Z is X standardised."""

    def converges(problem):
        Z, y = StandardScaler().fit_transform(problem[0]), problem[1]
        try:
            found = gradient_descent(Z, y).theta
        except ConvergenceError:
            assert oracle.condition(with_ones(Z)) > 50  # 100,000 steps are too few only then
            return False
        assert found == pytest.approx(normal_equation(Z, y), rel=1e-7, abs=1e-10 * length(y))
        return True

    assert share_of_examples(converges, float_problems(correlated=False, reach=30, offset=6)) > 0.9


@given(with_redundant_columns(gentle_problems()))
def test_descent_from_zero_reaches_the_pseudo_inverse_solution(problem):
    """θₖ → X⁺y, because every step is a combination of the rows of X."""
    X, y = problem
    shortest = least_squares(X, y)
    assert distance(gradient_descent(X, y).theta, shortest) <= 1e-6 * length(y)
    assert distance(normal_equation_pinv(X, y), shortest) <= 1e-12 * length(y)


def test_descent_never_claims_a_minimum_that_it_has_not_reached():
    """If `converged`, the terms θⱼxⱼ are within 1e-6 ‖y‖, and each that matters has seven digits.

    Descent starts at zero, or with some digits of each slope right and the intercept that suits
    those slopes. That is on the floor of the valley, where the gradient is small and can mislead.
    """

    def claims_a_minimum(problem, digits, steps):
        X, y = problem
        best, columns = least_squares(X, y), transposed(with_ones(X))
        start = None
        if digits:
            slopes = [slope * (1 + Fraction(1, 10**digits)) for slope in best[1:]]
            start = floats([-sum(oracle.errors([0, *slopes], X, y)) / len(y), *slopes])
        result = gradient_descent(X, y, iterations=steps, theta0=start)
        assert len(result.costs) == steps + 1
        if result.converged:
            errors = [abs(t - b) * length(x) for t, b, x in zip(result.theta, best, columns)]
            for error, b, x in zip(errors, best, columns):
                assert error <= max(1e-7 * abs(b) * length(x), 1e-10 * length(y))
            assert length(errors) <= 1e-6 * length(y)
        return result.converged

    digits = st.sampled_from([14, 0, 3, 16, 6, 7, 9, 11, 12, 13, 15])
    hard = float_problems(reach=6, offset=9)
    assert 0.25 < share_of_examples(claims_a_minimum, hard, digits, st.integers(0, 30)) < 0.85


@given(gentle_problems(), st.integers(-200, 200))
def test_the_units_of_y_do_not_change_when_descent_stops(problem, bits):
    """θ(X, cy) = cθ(X, y), to the last bit if c is a power of two."""
    X, y = problem
    plain, scaled = gradient_descent(X, y), gradient_descent(X, [v * 2.0**bits for v in y])
    assert scaled.theta == [t * 2.0**bits for t in plain.theta]


@given(with_theta(problems(reach=2)))
def test_from_any_start_a_step_goes_down_the_gradient_and_both_costs_are_kept(case):
    """θ₁ = θ₀ − α∇J(θ₀), and costs = [J(θ₀), J(θ₁)]"""
    theta, X, y = case
    result = gradient_descent(X, y, theta0=theta, iterations=1)
    alpha, path = result.learning_rate, descend(theta, X, y, result.learning_rate)
    assert result.theta == [t - alpha * g for t, g in zip(theta, oracle.gradient(theta, X, y))]
    assert result.costs == [cost(theta, X, y), cost(result.theta, X, y)]
    assert [next(path), next(path)] == [theta, result.theta]


@given(with_theta(problems(reach=2)), st.none() | st.integers(1, 99))
def test_from_any_start_the_cost_falls_at_the_chosen_rate_or_any_stable_one(case, percent):
    """J(θₖ₊₁) < J(θₖ) if 0 < α < 2/λmax, unless θₖ is the minimum."""
    theta, X, y = case
    rate = percent and Fraction(largest_stable_rate(X)) * percent / 100
    costs = gradient_descent(X, y, theta0=theta, learning_rate=rate, iterations=5).costs
    least = cost(least_squares(X, y), X, y)
    assert all(after < before or before == least for before, after in zip(costs, costs[1:]))


@given(float_problems(reach=2), st.integers(101, 1000))
def test_the_cost_grows_past_two_over_the_largest_eigenvalue(problem, percent):
    """J(θₖ₊₁) > J(θₖ) if α > 2/λmax, from a start up the steepest side of the bowl."""
    X, y = problem
    _, directions = mpmath.eigsy(oracle.curvature(X))
    best, steepest = floats(least_squares(X, y)), directions[:, directions.cols - 1]
    start = [t + (1 + length(best) + length(y)) * float(v) for t, v in zip(best, steepest)]
    limit = largest_stable_rate(X)
    rate = limit * percent / 100
    with pytest.raises(DivergenceError) as caught:
        gradient_descent(X, y, theta0=start, learning_rate=rate)
    costs = caught.value.result.costs
    assert caught.value.max_learning_rate == pytest.approx(limit, rel=1e-9)
    assert 1 < len(costs) <= 11
    assert all(after > before for before, after in zip(costs, costs[1:]))
    bare_path = descend(start, X, y, rate)
    assert [bare_model.cost(next(bare_path), X, y) for _ in costs] == costs


# The matrix forms, and the two normal equations.


@given(with_theta(problems(reach=5)))
def test_the_lessons_matrix_forms_are_its_scalar_sums(case):
    """(Xθ − y)ᵀ(Xθ − y) / (2m) = J(θ), and Xᵀ(Xθ − y) / m = ∇J(θ)"""
    assert matrix_cost(*case) == bare_model.cost(*case)
    assert matrix_gradient(*case) == bare_model.gradient(*case) == oracle.gradient(*case)


@given(problems(reach=5, offset=9))
def test_at_full_rank_the_two_normal_equations_are_one(subject, problem):
    """X⁺y = (XᵀX)⁻¹Xᵀy"""
    assert subject.normal_equation_pinv(*problem) == subject.normal_equation(*problem)


@given(with_redundant_columns(problems(reach=2)))
def test_on_a_singular_design_one_formula_refuses_and_the_other_is_shortest(subject, problem):
    """If rank(X) < n + 1, XᵀX has no inverse, and X⁺y is the shortest θ with the least cost."""
    X, y = problem
    assert subject.normal_equation_pinv(X, y) == least_squares(X, y)
    with pytest.raises(SingularMatrixError):
        subject.normal_equation(X, y)


@given(with_redundant_columns(problems(reach=2)))
def test_a_singular_design_is_refused_with_the_cause_even_after_rounding(problem):
    """If rank(X) < n + 1, there are too few samples or some columns are redundant."""
    X, y = problem
    for version in (X, floats(X)):
        with pytest.raises(SingularMatrixError, match="redundant|too few"):
            normal_equation(version, y)


@given(with_redundant_columns(problems(reach=1)))
def test_rounding_a_singular_design_does_not_change_its_shortest_solution(problem):
    """‖floats(X)⁺y − X⁺y‖ ≤ 100 ε κ(X)² (‖X⁺y‖ + ‖y‖)"""
    X, y = problem
    tolerance, truth = 100 * EPSILON * oracle.condition(with_ones(X)) ** 2, least_squares(X, y)
    found = normal_equation_pinv(floats(X), floats(y))
    assert distance(found, truth) <= tolerance * (length(truth) + length(y))


@given(float_problems(reach=30, offset=9))
def test_on_floats_of_full_rank_both_normal_equations_are_right_to_the_last_digit(problem):
    """θ = (XᵀX)⁻¹Xᵀy of the floats as given, rounded once. No such problem is refused."""
    truth = pytest.approx(floats(least_squares(*problem)), rel=EPSILON, abs=0)
    assert normal_equation(*problem) == truth
    assert normal_equation_pinv(*problem) == truth


# The scaler.


@given(float_problems(reach=250, offset=12))
def test_scaled_floats_have_mean_zero_and_deviation_one_in_any_units(problem):
    """Σz = 0, Σz²/m = 1 and x = μ + σz, even where x² would overflow."""
    X, scaler = problem[0], StandardScaler()
    Z = scaler.fit_transform(X)
    restored = scaler.inverse_transform(Z)
    for z, x, back in zip(transposed(exact(Z)), transposed(X), transposed(restored)):
        assert abs(sum(z)) < 1e-14 * len(z)
        assert abs(sum(v * v for v in z) / len(z) - 1) < 1e-14
        assert distance(back, x) <= 4 * EPSILON * length(x)


@given(problems(reach=5))
def test_scaling_fractions_loses_nothing(problem):
    """μ = Σx/m, and μ + σz = x"""
    X, scaler = problem[0], StandardScaler()
    assert scaler.inverse_transform(scaler.fit_transform(X)) == X
    assert scaler.mean_ == [sum(column) / len(X) for column in transposed(X)]


@given(with_theta(gentle_problems()))
def test_neither_the_pseudo_inverse_nor_a_given_start_changes_an_argument(case):
    """After f(x), x is what it was."""
    theta, X, y = case
    before = copy.deepcopy(case)
    normal_equation_pinv(X, y)
    StandardScaler().fit_transform(X, y)
    gradient_descent(X, y, theta0=theta, iterations=2)
    assert case == before


@given(with_theta(problems()), st.integers(0, 3))
def test_the_path_holds_theta_at_the_start_and_after_each_step(case, steps):
    """path[0] = θ₀, path[k + 1] = path[k] − α∇J(path[k]), and costs[k] = J(path[k])."""
    start, X, y = case
    result = gradient_descent(X, y, iterations=steps, theta0=start)
    path = [start]
    for _ in range(steps):
        slopes = oracle.gradient(path[-1], X, y)
        path.append([t - result.learning_rate * slope for t, slope in zip(path[-1], slopes)])
    assert result.path == path and result.theta == path[-1]
    assert result.costs == [sum(e * e for e in oracle.errors(t, X, y)) / (2 * len(y)) for t in path]

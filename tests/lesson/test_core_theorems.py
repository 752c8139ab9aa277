"""The theorems of linear regression, for any module that has these ten functions:

    dot  transpose  matmul  inverse  hypothesis  cost  gradient  standardise  normal_equation
    gradient_descent(X, y, learning_rate, iterations)

That module is the parameter `subject`: the bare lesson, its public form, or your own workbook. In
the formulas, X has its column of ones, and λmin and λmax are the extreme eigenvalues of XᵀX/m.

The package meets the hard inputs of `@given`, and is exact on Fractions: for it, `subject.about(x)`
is x itself and `subject.slack` is 0. A workbook may use floats, so those two allow for its
rounding, and it meets the small inputs of `tests/workbook/cases.py`.
"""

import copy
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from .. import oracle
from ..oracle import (
    EPSILON,
    condition,
    distance,
    entries,
    exact,
    extreme_eigenvalues,
    floats,
    identity,
    length,
    matrix_times_vector,
    product,
    transposed,
    with_ones,
)
from ..strategies import (
    gentle_problems,
    in_any_units,
    matrices,
    matrices_of_known_rank,
    narrow_valleys,
    powers_of_ten,
    problems,
    rationals,
    regular_matrices,
    vectors,
    with_theta,
)

not_zero = rationals.map(lambda number: number or 1)


# The two methods agree.


@given(narrow_valleys(), st.floats(0.5, 1), st.sampled_from([0.01, 0.3, 1, 2, 5]))
def test_descent_agrees_with_the_normal_equation_at_the_promised_rate(
    subject, problem, share, patience
):
    """After k steps at a rate α ≤ 1/λmax, ‖θₖ − θ*‖ ≤ (1 − αλmin)ᵏ ‖θ₀ − θ*‖.

    θ* is the normal equation's answer, and θ₀ = 0 is the start.
    """
    X, y = problem
    flattest, steepest = extreme_eigenvalues(X)
    alpha = share / steepest
    k = math.ceil(patience / (alpha * flattest))  # which makes the factor about e ** -patience
    best, theta = subject.normal_equation(X, y), subject.gradient_descent(X, y, alpha, k)
    rounding = 1e-11 * (length(best) + length(y)) + subject.slack
    assert distance(theta, best) <= (1 - alpha * flattest) ** k * length(best) + rounding


@given(in_any_units(gentle_problems()))
def test_descent_agrees_with_the_normal_equation_in_any_units_once_standardised(subject, problem):
    """θₖ → (ZᵀZ)⁻¹Zᵀy as k grows, where Z is X standardised."""
    Z, y = subject.standardise(problem[0]), problem[1]
    flattest, steepest = extreme_eigenvalues(Z)
    k = math.ceil(30 * steepest / flattest)  # by the theorem above, e ** -30 of the way is left
    theta = subject.gradient_descent(Z, y, 1 / steepest, k)
    assert distance(theta, subject.normal_equation(Z, y)) <= 1e-11 * length(y) + subject.slack


# Vectors and matrices.


@given(vectors(4), vectors(4), vectors(4), rationals)
def test_dot_is_symmetric_and_linear(subject, u, v, w, c):
    """u · v = v · u = Σᵢ uᵢvᵢ, and (cu + w) · v = c(u · v) + w · v"""
    dot, about = subject.dot, subject.about
    assert dot(u, v) == about(sum(u[i] * v[i] for i in range(len(u))))
    assert dot(v, u) == about(dot(u, v))
    assert dot([c * a + b for a, b in zip(u, w)], v) == about(c * dot(u, v) + dot(w, v))


@given(matrices(2, 3), matrices(3, 4))
def test_the_transpose_of_a_product_is_the_reversed_product_of_transposes(subject, A, B):
    """(AB)ᵀ = BᵀAᵀ"""
    matmul, transpose, about = subject.matmul, subject.transpose, subject.about
    assert transpose(A) == about(transposed(A))
    assert matmul(A, B) == about(product(A, B))
    assert transpose(matmul(A, B)) == about(matmul(transpose(B), transpose(A)))


@given(regular_matrices())
def test_a_matrix_times_its_inverse_is_the_identity(subject, A):
    """AA⁻¹ = A⁻¹A = I"""
    A_inverse = subject.inverse(A)
    assert product(A, A_inverse) == subject.about(identity(len(A)))
    assert product(A_inverse, A) == subject.about(identity(len(A)))


@given(matrices_of_known_rank(square=True))
def test_a_singular_matrix_has_no_inverse_even_after_rounding(subject, case):
    """If rank(A) < n, then A⁻¹ does not exist, though rounding may hide the zero pivot."""
    A, _ = case
    for version in (A, floats(A)):
        with pytest.raises(ValueError):
            subject.inverse(version)


@given(regular_matrices(), st.integers(10, 300))
def test_a_tiny_entry_is_never_taken_as_a_pivot(subject, B, digits):
    """On floats, ‖found − A⁻¹‖ ≤ 20 ε κ(A) ‖A⁻¹‖, even if A's first entry is nearly zero."""
    n = len(B)
    border = [sum(row) for row in B]  # B times the ones: then det A is about −n det B, never 0
    A = floats([[Fraction(1, 10**digits)] + [1] * n] + [[b] + row for b, row in zip(border, B)])
    truth = entries(oracle.pinv(A))
    allowed = 20 * EPSILON * length(entries(A)) * length(truth) ** 2
    assert distance(entries(subject.inverse(A)), truth) <= allowed + subject.slack


@given(regular_matrices(), vectors(5, powers_of_ten(100)))
def test_the_units_of_the_columns_cost_the_inverse_no_digits(subject, A, units):
    """(AD)⁻¹ = D⁻¹A⁻¹ for a diagonal D, on floats to within 20 ε κ(A)."""
    found = subject.inverse(floats([[a * unit for a, unit in zip(row, units)] for row in A]))
    found = [[unit * entry for entry in row] for row, unit in zip(exact(found), units)]
    truth = entries(oracle.pinv(A))
    allowed = 20 * EPSILON * condition(A) * length(truth)
    assert distance(entries(found), truth) <= allowed + subject.slack


# The model.


@given(with_theta(problems(reach=5)))
def test_the_scalar_and_matrix_forms_agree(subject, case):
    """With e = Xθ − y: the predictions are Xθ, J = eᵀe / (2m), and ∇J = Xᵀe / m."""
    theta, X, y = case
    errors, m, about = oracle.errors(theta, X, y), len(y), subject.about
    predictions = matrix_times_vector(with_ones(X), theta)
    assert [subject.hypothesis(theta, x) for x in X] == about(predictions)
    assert subject.cost(theta, X, y) == about(sum(e * e for e in errors) / (2 * m))
    assert subject.gradient(theta, X, y) == about(oracle.gradient(theta, X, y))


@given(with_theta(problems(reach=5)), not_zero)
def test_the_gradient_is_the_central_difference_quotient(subject, case, h):
    """∂J/∂θⱼ = (J(θ + h eⱼ) − J(θ − h eⱼ)) / (2h), for any h, because J is a quadratic."""
    theta, X, y = case

    def cost_after_moving(j, step):
        return subject.cost([t + step * (k == j) for k, t in enumerate(theta)], X, y)

    rises = [cost_after_moving(j, h) - cost_after_moving(j, -h) for j in range(len(theta))]
    assert subject.gradient(theta, X, y) == subject.about([rise / (2 * h) for rise in rises])


@given(with_theta(problems(reach=5)), st.fractions(0, 1, max_denominator=50), vectors(4))
def test_the_cost_is_convex(subject, case, s, b):
    """J(sa + (1 − s)b) ≤ sJ(a) + (1 − s)J(b) for 0 ≤ s ≤ 1"""
    a, X, y = case
    b, cost = b[: len(a)], subject.cost
    between = [s * p + (1 - s) * q for p, q in zip(a, b)]
    assert cost(between, X, y) <= s * cost(a, X, y) + (1 - s) * cost(b, X, y) + subject.slack


# Descent.


@given(problems(reach=2), st.integers(0, 3))
def test_a_step_moves_every_coefficient_at_once_down_the_gradient(subject, problem, k):
    """θ₀ = 0, and θₖ₊₁ = θₖ − α∇J(θₖ)"""
    X, y = problem
    alpha = 1 / sum(x * x for x in entries(with_ones(X)))  # small enough to be stable
    theta = [0] * (1 + len(X[0]))
    for _ in range(k):
        theta = [t - alpha * slope for t, slope in zip(theta, oracle.gradient(theta, X, y))]
    assert subject.gradient_descent(X, y, alpha, k) == subject.about(theta)


@given(vectors(3), rationals)
def test_one_step_fits_a_single_sample(subject, x, target):
    """h(x) = y after one step at α = 1/(1 + x · x), if that sample is all there is."""
    theta = subject.gradient_descent([x], [target], 1 / (1 + sum(v * v for v in x)), 1)
    assert subject.hypothesis(theta, x) == subject.about(target)


@given(problems(reach=2), st.integers(1, 99), st.integers(0, 3))
def test_the_cost_falls_at_every_stable_step(subject, problem, percent, k):
    """J(θₖ₊₁) < J(θₖ) if 0 < α < 2/λmax, unless θₖ is the minimum."""
    X, y = problem
    alpha = Fraction(2 / extreme_eigenvalues(X)[1]) * percent / 100
    before, after = (subject.gradient_descent(X, y, alpha, steps) for steps in (k, k + 1))
    is_minimum = not any(oracle.gradient(before, X, y))
    assert is_minimum or subject.cost(after, X, y) < subject.cost(before, X, y) + subject.slack


# Scaling.


@given(problems(reach=30, offset=9))
def test_standardised_features_have_mean_zero_and_deviation_one(subject, problem):
    """z = (x − μ)/σ, so Σz = 0 and Σz²/m = 1."""
    X, m = problem[0], len(problem[0])
    Z, rounding = exact(subject.standardise(X)), 1e-14 + subject.slack
    assert len(Z) == m and len(Z[0]) == len(X[0])
    for z, x in zip(transposed(Z), transposed(X)):
        assert abs(sum(z)) < rounding * m
        assert abs(sum(v * v for v in z) / m - 1) < rounding
        centred = [value - sum(x) / m for value in x]
        sigma = length(centred) / math.sqrt(m)
        assert distance(z, [value / sigma for value in centred]) < rounding


# The normal equation.


@given(problems(reach=5, offset=9))
def test_the_errors_at_the_minimum_are_orthogonal_to_the_columns(subject, problem):
    """Xᵀ(Xθ − y) = 0 at θ = (XᵀX)⁻¹Xᵀy"""
    X, y = problem
    theta, columns = subject.normal_equation(X, y), transposed(with_ones(X))
    assert len(theta) == len(columns)
    errors = oracle.errors(theta, X, y)
    assert matrix_times_vector(columns, errors) == subject.about([0] * len(columns))


@given(problems(), rationals, not_zero)
def test_shifting_moves_the_intercept_and_scaling_divides_the_slope(subject, problem, shift, unit):
    """b + wx = (b − ws) + w(x + s) = b + (w/u)(ux); and y + s or uy does the same to the fit."""
    (X, y), solve, about = problem, subject.normal_equation, subject.about
    b, w, *rest = solve(X, y)
    assert solve([[x + shift, *others] for x, *others in X], y) == about([b - w * shift, w, *rest])
    assert solve([[x * unit, *others] for x, *others in X], y) == about([b, w / unit, *rest])
    assert solve(X, [target + shift for target in y]) == about([b + shift, w, *rest])
    assert solve(X, [target * unit for target in y]) == about([t * unit for t in (b, w, *rest)])


# Every function.


@given(problems(), st.permutations(range(9)))
def test_the_order_of_the_rows_changes_nothing(subject, problem, order):
    """θ(PX, Py) = θ(X, y) for any shuffle P, by either method."""
    shuffled = [[part[i] for i in order if i < len(part)] for part in problem]
    alpha = 1 / sum(x * x for x in entries(with_ones(problem[0])))
    descend, about = subject.gradient_descent, subject.about
    assert subject.normal_equation(*shuffled) == about(subject.normal_equation(*problem))
    assert descend(*shuffled, alpha, 3) == about(descend(*problem, alpha, 3))


@given(with_theta(gentle_problems()), regular_matrices())
def test_no_function_changes_its_arguments(subject, case, A):
    """After f(x), x is what it was."""
    theta, X, y = case
    calls = [
        (subject.dot, y, y),
        (subject.transpose, X),
        (subject.matmul, A, A),
        (subject.inverse, A),
        (subject.hypothesis, theta, X[0]),
        (subject.cost, theta, X, y),
        (subject.gradient, theta, X, y),
        (subject.gradient_descent, X, y, 0.01, 2),
        (subject.standardise, X),
        (subject.normal_equation, X, y),
    ]
    for function, *arguments in calls:
        before = copy.deepcopy(arguments)
        function(*arguments)
        assert arguments == before, function

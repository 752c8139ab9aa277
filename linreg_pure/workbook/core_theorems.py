"""The theorems of linear regression, for any `subject` that has these ten functions:

    dot  transpose  matmul  hypothesis  cost  gradient  standardise  inverse  normal_equation
    gradient_descent(X, y, learning_rate, iterations)

In the formulas, X has its column of ones, and λmin and λmax are the extreme eigenvalues of XᵀX/m.

In tests/lesson/test_core_theorems.py the subject is this package, and Hypothesis draws hard inputs.
The package is exact on Fractions, so for it `subject.about(x)` is x itself and `subject.slack` is
0. A workbook may use floats, so those two allow for its rounding, and it meets the small `cases`.
"""

import math
from fractions import Fraction
from types import SimpleNamespace as Subject

from ..aliases import Matrix, Number, Sequence, Vector
from .yardsticks import (
    EPSILON,
    design,
    distance,
    entries,
    errors,
    exact,
    extreme_eigenvalues,
    floats,
    length,
    product,
    slopes,
    times,
    transposed,
    true_inverse,
)

Problem = tuple[Matrix, Vector]  # X and y
Model = tuple[Vector, Matrix, Vector]  # θ, X and y


# The two methods agree.


def descent_agrees_with_the_normal_equation_at_the_promised_rate(
    subject: Subject, problem: Problem, share: float, patience: float
) -> None:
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


def descent_agrees_with_the_normal_equation_in_any_units_once_standardised(
    subject: Subject, problem: Problem
) -> None:
    """θₖ → (ZᵀZ)⁻¹Zᵀy as k grows, where Z is X standardised."""
    Z, y = subject.standardise(problem[0]), problem[1]
    flattest, steepest = extreme_eigenvalues(Z)
    k = math.ceil(30 * steepest / flattest)  # by the theorem above, e ** -30 of the way is left
    theta = subject.gradient_descent(Z, y, 1 / steepest, k)
    assert distance(theta, subject.normal_equation(Z, y)) <= 1e-11 * length(y) + subject.slack


# Vectors and matrices.


def dot_is_symmetric_and_linear(
    subject: Subject, u: Vector, v: Vector, w: Vector, c: Number
) -> None:
    """u · v = v · u = Σᵢ uᵢvᵢ, and (cu + w) · v = c(u · v) + w · v"""
    dot, about = subject.dot, subject.about
    assert dot(u, v) == about(sum(u[i] * v[i] for i in range(len(u))))
    assert dot(v, u) == about(dot(u, v))
    assert dot([c * a + b for a, b in zip(u, w)], v) == about(c * dot(u, v) + dot(w, v))


def the_transpose_of_a_product_is_the_reversed_product_of_transposes(
    subject: Subject, A: Matrix, B: Matrix
) -> None:
    """(AB)ᵀ = BᵀAᵀ"""
    matmul, transpose, about = subject.matmul, subject.transpose, subject.about
    assert transpose(A) == about(transposed(A))
    assert matmul(A, B) == about(product(A, B))
    assert transpose(matmul(A, B)) == about(matmul(transpose(B), transpose(A)))


def a_matrix_times_its_inverse_is_the_identity(subject: Subject, A: Matrix) -> None:
    """AA⁻¹ = A⁻¹A = I"""
    A_inverse, n = subject.inverse(A), len(A)
    identity = [[int(i == j) for j in range(n)] for i in range(n)]
    assert len(A_inverse) == n
    assert product(A, A_inverse) == subject.about(identity)
    assert product(A_inverse, A) == subject.about(identity)


def a_singular_matrix_has_no_inverse_even_after_rounding(subject: Subject, A: Matrix) -> None:
    """If rank(A) < n, then A⁻¹ does not exist, though rounding may hide the zero pivot."""
    for version in (A, floats(A)):
        try:
            found = subject.inverse(version)
        except ValueError:
            continue
        raise AssertionError(f"The inverse of {version} is given as {found}.")


def a_tiny_entry_is_never_taken_as_a_pivot(subject: Subject, B: Matrix, digits: int) -> None:
    """On floats, ‖found − A⁻¹‖ ≤ 20 ε κ(A) ‖A⁻¹‖, even if A's first entry is nearly zero."""
    n = len(B)
    border = [sum(row) for row in B]  # B times the ones: then det A is about −n det B, never 0
    A = floats([[Fraction(1, 10**digits)] + [1] * n] + [[b] + row for b, row in zip(border, B)])
    truth = true_inverse(A)
    allowed = 20 * EPSILON * length(A) * length(truth) ** 2
    assert distance(subject.inverse(A), truth) <= allowed + subject.slack


def the_units_of_the_columns_cost_the_inverse_no_digits(
    subject: Subject, A: Matrix, units: Vector
) -> None:
    """(AD)⁻¹ = D⁻¹A⁻¹ for a diagonal D, on floats to within 20 ε κ(A)."""
    found = subject.inverse(floats([[a * unit for a, unit in zip(row, units)] for row in A]))
    found = [[unit * entry for entry in row] for row, unit in zip(exact(found), units)]
    truth = true_inverse(A)
    allowed = 20 * EPSILON * length(A) * length(truth) ** 2
    assert distance(found, truth) <= allowed + subject.slack


# The model.


def the_scalar_and_matrix_forms_agree(subject: Subject, case: Model) -> None:
    """With e = Xθ − y: the predictions are Xθ, J = eᵀe / (2m), and ∇J = Xᵀe / m."""
    theta, X, y = case
    e, m, about = errors(theta, X, y), len(y), subject.about
    predictions = times(design(X), theta)
    assert [subject.hypothesis(theta, x) for x in X] == about(predictions)
    assert subject.cost(theta, X, y) == about(sum(error**2 for error in e) / (2 * m))
    assert subject.gradient(theta, X, y) == about(slopes(theta, X, y))


def the_gradient_is_the_central_difference_quotient(
    subject: Subject, case: Model, h: Number
) -> None:
    """∂J/∂θⱼ = (J(θ + h eⱼ) − J(θ − h eⱼ)) / (2h), for any h, because J is a quadratic."""
    theta, X, y = case

    def cost_after_moving(j: int, step: Number) -> Number:
        return subject.cost([t + step * (k == j) for k, t in enumerate(theta)], X, y)

    rises = [cost_after_moving(j, h) - cost_after_moving(j, -h) for j in range(len(theta))]
    assert subject.gradient(theta, X, y) == subject.about([rise / (2 * h) for rise in rises])


def the_cost_is_convex(subject: Subject, case: Model, s: Number, b: Vector) -> None:
    """J(sa + (1 − s)b) ≤ sJ(a) + (1 − s)J(b) for 0 ≤ s ≤ 1"""
    a, X, y = case
    b, cost = b[: len(a)], subject.cost
    between = [s * p + (1 - s) * q for p, q in zip(a, b)]
    assert cost(between, X, y) <= s * cost(a, X, y) + (1 - s) * cost(b, X, y) + subject.slack


# Descent.


def a_step_moves_every_coefficient_at_once_down_the_gradient(
    subject: Subject, problem: Problem, k: int
) -> None:
    """θ₀ = 0, and θₖ₊₁ = θₖ − α∇J(θₖ)"""
    X, y = problem
    alpha = 1 / sum(x * x for x in entries(design(X)))  # small enough to be stable
    theta: Vector = [0] * (1 + len(X[0]))
    for _ in range(k):
        theta = [t - alpha * slope for t, slope in zip(theta, slopes(theta, X, y))]
    assert subject.gradient_descent(X, y, alpha, k) == subject.about(theta)


def one_step_fits_a_single_sample(subject: Subject, x: Vector, target: Number) -> None:
    """h(x) = y after one step at α = 1/(1 + x · x), if that sample is all there is."""
    theta = subject.gradient_descent([x], [target], 1 / (1 + sum(v * v for v in x)), 1)
    assert subject.hypothesis(theta, x) == subject.about(target)


def the_cost_falls_at_every_stable_step(
    subject: Subject, problem: Problem, percent: int, k: int
) -> None:
    """J(θₖ₊₁) < J(θₖ) if 0 < α < 2/λmax, unless θₖ is the minimum."""
    X, y = problem
    alpha = Fraction(2 / extreme_eigenvalues(X)[1]) * percent / 100
    before, after = (subject.gradient_descent(X, y, alpha, steps) for steps in (k, k + 1))
    is_minimum = not any(slopes(before, X, y))
    assert is_minimum or subject.cost(after, X, y) < subject.cost(before, X, y) + subject.slack


# Scaling.


def standardised_features_have_mean_zero_and_deviation_one(
    subject: Subject, problem: Problem
) -> None:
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


def the_errors_at_the_minimum_are_orthogonal_to_the_columns(
    subject: Subject, problem: Problem
) -> None:
    """Xᵀ(Xθ − y) = 0 at θ = (XᵀX)⁻¹Xᵀy"""
    X, y = problem
    theta, columns = subject.normal_equation(X, y), transposed(design(X))
    assert len(theta) == len(columns)
    assert times(columns, errors(theta, X, y)) == subject.about([0] * len(columns))


def shifting_moves_the_intercept_and_scaling_divides_the_slope(
    subject: Subject, problem: Problem, shift: Number, unit: Number
) -> None:
    """b + wx = (b − ws) + w(x + s) = b + (w/u)(ux); and y + s or uy does the same to the fit."""
    (X, y), solve, about = problem, subject.normal_equation, subject.about
    b, w, *rest = solve(X, y)
    assert solve([[x + shift, *others] for x, *others in X], y) == about([b - w * shift, w, *rest])
    assert solve([[x * unit, *others] for x, *others in X], y) == about([b, w / unit, *rest])
    assert solve(X, [target + shift for target in y]) == about([b + shift, w, *rest])
    assert solve(X, [target * unit for target in y]) == about([t * unit for t in (b, w, *rest)])


# Both methods.


def the_order_of_the_rows_changes_nothing(
    subject: Subject, problem: Problem, order: Sequence[int]
) -> None:
    """θ(PX, Py) = θ(X, y) for any shuffle P, by either method."""
    shuffled = [[part[i] for i in order if i < len(part)] for part in problem]
    alpha = 1 / sum(x * x for x in entries(design(problem[0])))
    descend, about = subject.gradient_descent, subject.about
    assert subject.normal_equation(*shuffled) == about(subject.normal_equation(*problem))
    assert descend(*shuffled, alpha, 3) == about(descend(*problem, alpha, 3))

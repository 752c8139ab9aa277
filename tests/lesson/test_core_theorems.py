"""Hypothesis looks for a counterexample to each core theorem, in the lesson and its public form.

The theorems are stated in linreg_pure/workbook/core_theorems.py, so that the workbook's checker
has them too. Read them there. Here each gets its inputs: dense, correlated and badly scaled.
"""

import copy

from hypothesis import given
from hypothesis import strategies as st

from linreg_pure.workbook import core_theorems as core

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
singular_matrices = matrices_of_known_rank(square=True).map(lambda case: case[0])

INPUTS = {
    core.descent_agrees_with_the_normal_equation_at_the_promised_rate: [
        narrow_valleys(),
        st.floats(0.5, 1),
        st.sampled_from([0.01, 0.3, 1, 2, 5]),
    ],
    core.descent_agrees_with_the_normal_equation_in_any_units_once_standardised: [
        in_any_units(gentle_problems())
    ],
    core.dot_is_symmetric_and_linear: [vectors(4), vectors(4), vectors(4), rationals],
    core.the_transpose_of_a_product_is_the_reversed_product_of_transposes: [
        matrices(2, 3),
        matrices(3, 4),
    ],
    core.a_matrix_times_its_inverse_is_the_identity: [regular_matrices()],
    core.a_singular_matrix_has_no_inverse_even_after_rounding: [singular_matrices],
    core.a_tiny_entry_is_never_taken_as_a_pivot: [regular_matrices(), st.integers(10, 300)],
    core.the_units_of_the_columns_cost_the_inverse_no_digits: [
        regular_matrices(),
        vectors(5, powers_of_ten(100)),
    ],
    core.the_scalar_and_matrix_forms_agree: [with_theta(problems(reach=5))],
    core.the_gradient_is_the_central_difference_quotient: [with_theta(problems(reach=5)), not_zero],
    core.the_cost_is_convex: [
        with_theta(problems(reach=5)),
        st.fractions(0, 1, max_denominator=50),
        vectors(4),
    ],
    core.a_step_moves_every_coefficient_at_once_down_the_gradient: [
        problems(reach=2),
        st.integers(0, 3),
    ],
    core.one_step_fits_a_single_sample: [vectors(3), rationals],
    core.the_cost_falls_at_every_stable_step: [
        problems(reach=2),
        st.integers(1, 99),
        st.integers(0, 3),
    ],
    core.standardised_features_have_mean_zero_and_deviation_one: [problems(reach=30, offset=9)],
    core.the_errors_at_the_minimum_are_orthogonal_to_the_columns: [problems(reach=5, offset=9)],
    core.shifting_moves_the_intercept_and_scaling_divides_the_slope: [
        problems(),
        rationals,
        not_zero,
    ],
    core.the_order_of_the_rows_changes_nothing: [problems(), st.permutations(range(9))],
}

# A test for each, under the theorem's own name.
for theorem, strategies in INPUTS.items():
    globals()["test_" + theorem.__name__] = given(*strategies)(theorem)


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

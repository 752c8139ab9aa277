"""Inputs for the core theorems that can be worked by hand, smallest first.

They ask nothing of a workbook but the mathematics. No matrix is nearly singular, so any fixed
threshold will do, and elimination on the singular ones never rounds.
"""

import random
from fractions import Fraction
from itertools import product

from .. import oracle
from ..lesson import test_core_theorems as core

SIMPLEST_FIRST = [Fraction(k) for k in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5)]
FREE = object()  # in a form, a place for any of those numbers


def vector(n):
    return [FREE] * n


def matrix(m, n):
    return [vector(n)] * m


def samples(m, n):
    return [matrix(m, n), vector(m)]


def model(m, n):
    return [vector(1 + n), *samples(m, n)]


def leaves(value):
    """All that stands in some nested lists."""
    if not isinstance(value, list):
        return [value]
    return [leaf for item in value for leaf in leaves(item)]


def filled(form, numbers):
    """The form with the next of the numbers in each free place."""
    if isinstance(form, list):
        return [filled(part, numbers) for part in form]
    return next(numbers) if form is FREE else form


class Cases:
    """Some forms for a theorem's arguments, and the condition under which the theorem speaks."""

    def __init__(self, forms, condition=lambda *arguments: True, each=4, choices=SIMPLEST_FIRST):
        self.forms = sorted(forms, key=lambda form: len(leaves(form)))
        self.condition, self.each, self.choices = condition, each, choices

    def examples(self):
        """(form, numbers) for `each` seeded ways to fill each form."""
        draw = random.Random(0)
        for form in self.forms:
            count = 0
            while count < self.each:
                numbers = draw.choices(self.choices, k=leaves(form).count(FREE))
                if self.condition(*filled(form, iter(numbers))):
                    count += 1
                    yield form, numbers

    def simpler(self, form, numbers):
        """The examples that differ from this one by one simpler number."""
        for place, number in enumerate(numbers):
            for choice in self.choices[: self.choices.index(number)]:
                changed = numbers[:place] + [choice] + numbers[place + 1 :]
                if self.condition(*filled(form, iter(changed))):
                    yield changed

    def smallest_failure(self, failure):
        """What `failure(arguments)` returns for the simplest example on which it finds one."""
        for form, numbers in self.examples():
            if found := failure(filled(form, iter(numbers))):
                break
        else:
            return None
        candidates = self.simpler(form, numbers)
        # Each further try of an endless function would cost a long wait.
        while not found.is_endless and (numbers := next(candidates, None)):
            if smaller := failure(filled(form, iter(numbers))):
                found, candidates = smaller, self.simpler(form, numbers)
        return found


def is_regular(A, *rest):
    return is_well_conditioned(A)


def is_well_conditioned(A, limit=100):
    A_plus, rank = oracle.pinv_and_rank(A)
    size, inverse_size = (oracle.length(oracle.entries(M)) for M in (A, A_plus))
    return rank == len(A[0]) and size * inverse_size < limit


def is_singular(case):
    return oracle.rank(case[0]) < len(case[0])


def has_one_minimum(problem, *rest):
    return is_well_conditioned(oracle.with_ones(problem[0]))


def is_round(problem, *rest):
    """Whether descent gets there in some hundreds of steps."""
    return is_well_conditioned(oracle.with_ones(problem[0]), limit=7)


ANY = [(1, 1), (2, 1), (1, 2), (3, 1), (2, 2), (2, 3), (3, 2), (5, 3), (4, 5)]  # m and n
TALL = [(2, 1), (3, 1), (3, 2), (4, 2), (6, 3)]
SQUARES = [matrix(n, n) for n in (1, 2, 3, 4)]
HALF, TWO, SHUFFLE = Fraction(1, 2), Fraction(2), (2, 4, 1, 5, 0, 3)

# The most direct theorems come first, as their counterexamples are the plainest.
CASES = {
    core.test_dot_is_symmetric_and_linear: Cases([[vector(n)] * 3 + [TWO] for n in range(1, 7)]),
    core.test_the_transpose_of_a_product_is_the_reversed_product_of_transposes: Cases(
        [[matrix(m, k), matrix(k, n)] for m, k, n in [*product((1, 2), repeat=3), (3, 4, 5)]]
    ),
    core.test_a_matrix_times_its_inverse_is_the_identity: Cases(
        [[A] for A in SQUARES], is_regular, each=30, choices=SIMPLEST_FIRST[:5]
    ),
    core.test_a_singular_matrix_has_no_inverse_even_after_rounding: Cases(
        [[[A, None]] for A in SQUARES[:3]], is_singular, each=8, choices=SIMPLEST_FIRST[:3]
    ),
    core.test_a_tiny_entry_is_never_taken_as_a_pivot: Cases(
        [[B, 20] for B in SQUARES[:2]], is_regular
    ),
    core.test_the_units_of_the_columns_cost_the_inverse_no_digits: Cases(
        [[A, (10, Fraction(1, 10), 1, 1)] for A in SQUARES], is_regular
    ),
    core.test_the_scalar_and_matrix_forms_agree: Cases([[model(*shape)] for shape in ANY]),
    core.test_the_gradient_is_the_central_difference_quotient: Cases(
        [[model(*shape), HALF] for shape in TALL], each=2
    ),
    core.test_the_cost_is_convex: Cases([[model(m, n), HALF, vector(1 + n)] for m, n in TALL]),
    core.test_a_step_moves_every_coefficient_at_once_down_the_gradient: Cases(
        [[samples(*shape), k] for shape in ANY for k in (1, 2, 0)], each=3
    ),
    core.test_one_step_fits_a_single_sample: Cases([[vector(n), FREE] for n in (1, 2, 3)]),
    core.test_the_cost_falls_at_every_stable_step: Cases(
        [[samples(*shape), 90, 2] for shape in TALL], each=1
    ),
    core.test_standardised_features_have_mean_zero_and_deviation_one: Cases(
        [[samples(*shape)] for shape in TALL], has_one_minimum
    ),
    core.test_the_errors_at_the_minimum_are_orthogonal_to_the_columns: Cases(
        [[samples(*shape)] for shape in TALL], has_one_minimum
    ),
    core.test_shifting_moves_the_intercept_and_scaling_divides_the_slope: Cases(
        [[samples(*shape), TWO, HALF] for shape in TALL], has_one_minimum, each=2
    ),
    core.test_the_order_of_the_rows_changes_nothing: Cases(
        [[samples(*shape), SHUFFLE] for shape in TALL], has_one_minimum, each=2
    ),
    core.test_no_function_changes_its_arguments: Cases(
        [[model(m, n), matrix(n + 1, n + 1)] for m, n in TALL[:3]],
        lambda case, A: has_one_minimum(case[1:]) and is_regular(A),
        each=1,
    ),
    core.test_descent_agrees_with_the_normal_equation_at_the_promised_rate: Cases(
        [[samples(*shape), 1, 5] for shape in TALL], is_round, each=1
    ),
    core.test_descent_agrees_with_the_normal_equation_in_any_units_once_standardised: Cases(
        [[samples(*shape)] for shape in TALL], is_round, each=1
    ),
}

"""Inputs for the core theorems that can be worked by hand, smallest first."""

import random
from fractions import Fraction
from functools import cached_property
from itertools import product as combinations

from ..aliases import Any, Callable, Iterator, Matrix, Sequence, Vector
from ..errors import SingularMatrixError
from . import core_theorems as core
from .yardsticks import Nested, entries, exact, gram, length, true_inverse

Form = list[Nested]  # a theorem's arguments, with some places left free
Example = tuple[Form, Vector]  # a form, and the numbers for those places
FREE = object()
SIMPLEST_FIRST = exact([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, "0.5", "-1.5", "0.1"])


def filled(form: Nested, numbers: Iterator[Fraction]) -> Nested:
    """The form with the next of the numbers in each free place."""
    if isinstance(form, list):
        return [filled(part, numbers) for part in form]
    return next(numbers) if form is FREE else form


class Cases:
    """A theorem, the functions that it judges, and the inputs on which it speaks."""

    def __init__(
        self,
        theorem: Callable[..., None],
        judges: str,
        forms: list[Form],
        condition: Callable[..., bool] = lambda *arguments: True,
        each: int = 4,
        choices: Vector = SIMPLEST_FIRST,
    ) -> None:
        self.theorem, self.judges = theorem, judges.split()
        self.forms = sorted(forms, key=lambda form: len(entries(form)))
        self.condition, self.each, self.choices = condition, each, choices

    @cached_property
    def examples(self) -> list[Example]:
        """`each` seeded ways to fill each form."""
        draw, found = random.Random(0), list[Example]()
        for form in self.forms:
            wanted = len(found) + self.each
            while len(found) < wanted:
                numbers = draw.choices(self.choices, k=entries(form).count(FREE))
                if self.condition(*filled(form, iter(numbers))):
                    found.append((form, numbers))
        return found

    def simpler(self, form: Form, numbers: Vector) -> Iterator[Example]:
        """The examples that differ from this one by one simpler number."""
        for place, number in enumerate(numbers):
            for choice in self.choices[: self.choices.index(number)]:
                changed = numbers[:place] + [choice] + numbers[place + 1 :]
                if self.condition(*filled(form, iter(changed))):
                    yield form, changed


def vector(n: int) -> Form:
    return [FREE] * n


def matrix(m: int, n: int) -> Form:
    return [vector(n)] * m


def samples(m: int, n: int) -> Form:
    return [matrix(m, n), vector(m)]


def model(m: int, n: int) -> Form:
    return [vector(1 + n), *samples(m, n)]


def is_regular(A: Matrix, *rest: Any, limit: int = 100) -> bool:
    """Whether A has an inverse, and its condition number is under the limit."""
    try:
        return length(A) * length(true_inverse(A)) < limit
    except SingularMatrixError:
        return False


def has_one_minimum(problem: Sequence[Matrix], *rest: Any) -> bool:
    return is_regular(gram(problem[0]), limit=10_000)


def is_round(problem: Sequence[Matrix], *rest: Any) -> bool:
    """Whether descent gets there in some hundreds of steps."""
    return is_regular(gram(problem[0]), limit=20)


def in_two_units(factor: str, *sizes: int) -> Matrix:
    """XᵀX, where one feature is the sizes, and another is the same sizes in other units."""
    return gram([[size, size * Fraction(factor)] for size in sizes])


ANY = [(1, 1), (2, 1), (1, 2), (3, 1), (2, 2), (2, 3), (3, 2), (5, 3), (4, 5)]  # m and n
TALL = [(2, 1), (3, 1), (3, 2), (4, 2), (6, 3)]
SQUARES = [matrix(n, n) for n in (1, 2, 3, 4)]
HALF, TWO, SHUFFLE = Fraction(1, 2), Fraction(2), (2, 4, 1, 5, 0, 3)

SINGULAR = [
    # Elimination leaves a true zero.
    [[0]],
    [[1, 2], [2, 4]],
    [[1, 0], [2, 0]],
    [[1, 0, 1], [0, 1, 1], [1, 1, 2]],
    # It leaves a trace of rounding,
    [["0.1", "0.3"], ["0.3", "0.9"]],
    [["0.1", "0.7"], ["0.3", "2.1"]],
    [["0.1", "0.3"], ["0.5", "1.5"]],
    # which in large units is not small. The last are square feet beside square metres.
    [["0.1", 100_000], ["2.3", 2_300_000]],
    [["0.4", 400_000], ["2.3", 2_300_000]],
    [["0.5", 500_000], ["2.3", 2_300_000]],
    in_two_units("0.09290304", 700, 900, 1300, 1900),
    in_two_units("0.09290304", 850, 1200, 1500, 2100),
    in_two_units("0.09290304", 2104, 1600, 2400, 1416, 3000),
]
NEARLY_SINGULAR = [[[1, 1], [1, 1 + Fraction(1, 10**digits)]] for digits in (3, 4, 5, 6)]
TINY = Fraction(1, 10**15)
UNITS = [(Fraction(1, 1000),) * 4, (TINY,) * 4, (1, TINY, 1, 1), (TINY, 1, 1, 1), (1, 1 / TINY) * 2]

# The most direct theorems come first, as their counterexamples are the plainest.
CASES = [
    Cases(core.dot_is_symmetric_and_linear, "dot", [[vector(n)] * 3 + [TWO] for n in range(1, 7)]),
    Cases(
        core.the_transpose_of_a_product_is_the_reversed_product_of_transposes,
        "transpose matmul",
        [[matrix(m, k), matrix(k, n)] for m, k, n in [*combinations((1, 2), repeat=3), (3, 4, 5)]],
    ),
    Cases(
        core.a_matrix_times_its_inverse_is_the_identity,
        "inverse",
        [[A] for A in SQUARES],
        is_regular,
        each=20,
        choices=SIMPLEST_FIRST[:5],
    ),
    Cases(
        core.a_singular_matrix_has_no_inverse_even_after_rounding,
        "inverse",
        [[exact(A)] for A in SINGULAR],
        each=1,
    ),
    Cases(
        core.a_tiny_entry_is_never_taken_as_a_pivot,
        "inverse",
        [[B, 20] for B in SQUARES[:2]],
        is_regular,
    ),
    Cases(
        core.the_units_of_the_columns_cost_the_inverse_no_digits,
        "inverse",
        [[A, units] for A in SQUARES[:3] for units in UNITS],
        is_regular,
        each=3,
    ),
    Cases(
        core.a_matrix_times_its_inverse_is_the_identity,
        "inverse",
        [[exact(A)] for A in NEARLY_SINGULAR],
        each=1,
    ),
    Cases(
        core.the_scalar_and_matrix_forms_agree,
        "hypothesis cost gradient",
        [[model(*shape)] for shape in ANY],
    ),
    Cases(
        core.the_gradient_is_the_central_difference_quotient,
        "cost gradient",
        [[model(*shape), HALF] for shape in TALL],
        each=2,
    ),
    Cases(
        core.the_cost_is_convex,
        "cost",
        [[model(m, n), HALF, vector(1 + n)] for m, n in TALL],
        each=2,
    ),
    Cases(
        core.a_step_moves_every_coefficient_at_once_down_the_gradient,
        "gradient_descent",
        [[samples(*shape), steps] for shape in ANY for steps in (1, 2, 3, 0)],
        each=1,
    ),
    Cases(
        core.one_step_fits_a_single_sample,
        "hypothesis gradient_descent",
        [[vector(n), FREE] for n in (1, 2, 3)],
    ),
    Cases(
        core.the_cost_falls_at_every_stable_step,
        "cost gradient_descent",
        [[samples(*shape), 90, 2] for shape in TALL[:3]],
        has_one_minimum,
        each=1,
    ),
    Cases(
        core.standardised_features_have_mean_zero_and_deviation_one,
        "standardise",
        [[samples(*shape)] for shape in TALL],
        has_one_minimum,
    ),
    Cases(
        core.the_errors_at_the_minimum_are_orthogonal_to_the_columns,
        "normal_equation",
        [[samples(*shape)] for shape in TALL],
        has_one_minimum,
    ),
    Cases(
        core.shifting_moves_the_intercept_and_scaling_divides_the_slope,
        "normal_equation",
        [[samples(*shape), TWO, HALF] for shape in TALL],
        has_one_minimum,
        each=1,
    ),
    Cases(
        core.the_order_of_the_rows_changes_nothing,
        "gradient_descent normal_equation",
        [[samples(*shape), SHUFFLE] for shape in TALL],
        has_one_minimum,
        each=1,
    ),
    Cases(
        core.descent_agrees_with_the_normal_equation_at_the_promised_rate,
        "gradient_descent normal_equation",
        [[samples(*shape), 1, 5] for shape in TALL[1:4]],
        is_round,
        each=1,
    ),
    Cases(
        core.descent_agrees_with_the_normal_equation_in_any_units_once_standardised,
        "gradient_descent standardise normal_equation",
        [[samples(*shape)] for shape in TALL[1:4]],
        is_round,
        each=1,
    ),
]

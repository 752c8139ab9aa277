"""Small inputs of the kinds that trip regression code up, and the course's own figures."""

import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from pytest import approx

from linreg_pure import (
    ConvergenceError,
    DataError,
    DivergenceError,
    NotFittedError,
    SingularMatrixError,
    StandardScaler,
    cost,
    gradient,
    gradient_descent,
    hypothesis,
    normal_equation,
    normal_equation_pinv,
)
from linreg_pure.guarded.least_squares import LeastSquares
from linreg_pure.matrix import inverse, matmul, pinv, rank, transpose
from linreg_pure.vector import dot

from .. import oracle

FEET = [2104.0, 1600.0, 2400.0, 1416.0, 3000.0]
PRICES = [400, 330, 369, 232, 540]


def descent(X, y):
    return gradient_descent(X, y).theta


def test_a_rate_that_is_too_large_names_the_largest_stable_one():
    with pytest.raises(DivergenceError, match="4.29e-05") as caught:
        gradient_descent([100, 200, 300], [3, 5, 7], learning_rate=0.01)
    assert 1 < len(caught.value.result.costs) <= 11


@pytest.mark.parametrize("rate", [2, 1e300])
def test_a_rate_at_or_far_past_the_limit_diverges_without_infinities(rate):
    with pytest.raises(DivergenceError) as caught:
        gradient_descent([-1, 1], [3, 5], learning_rate=rate, iterations=1000)
    assert all(map(math.isfinite, caught.value.result.costs + caught.value.result.theta))


def test_a_rate_that_is_too_small_has_not_converged():
    result = gradient_descent([100, 200, 300], [3, 5, 7], learning_rate=1e-5, iterations=1000)
    assert not result.converged
    assert result.theta[0] == approx(0.0015, abs=5e-5)


def test_hopeless_descent_gives_up_early_and_suggests_scaling():
    with pytest.raises(ConvergenceError, match="StandardScaler") as caught:
        gradient_descent(FEET, PRICES)
    assert 1 < len(caught.value.result.costs) < 5000


def test_the_update_is_simultaneous():
    result = gradient_descent([1, 2], [1, 2], learning_rate=Fraction(1, 10), iterations=1)
    assert result.theta == [Fraction(15, 100), Fraction(25, 100)]


def test_descent_on_fractions_converges():
    result = gradient_descent([Fraction(-1), 0, 2], [1, 3, 7])
    assert result.theta == approx([3, 2], rel=1e-7)
    assert all(isinstance(t, Fraction) for t in result.theta)


def exact_answer(X, y):
    return oracle.floats(oracle.least_squares(X, y))


FAR_FROM_ZERO = [
    ([[1.7e9], [1.7e9 + 1], [1.7e9 + 2]], [1, 3, 5]),
    ([[1.7e9], [1.7e9 + 1], [1.7e9 + 2]], [3.4e9 + 1e5, 3.4e9 + 1e5 + 2, 3.4e9 + 1e5 + 4]),
    ([[17 * 10**17 + k] for k in (0, 10, 20)], [0, 1, 2]),
    ([[17 * 10**17 + k] for k in (0, 256, 512)], [0, 1, 2]),
    ([[1.7e15 + k] for k in range(4)], [1, 3, 5, 7]),
    ([[1.7e9 + k] for k in range(3)], [1.7e9 + 5 + k for k in range(3)]),
]
EXTREME_SIZES = [([[k * size] for k in (1, 2, 3)], [1, 2, 3]) for size in (1e-200, 1e200)]
NEARLY_PARALLEL_AND_SINGULAR = [
    ([[1700000056, 1700000035, 1700000028], [1700000035, 1700000053, 1700000014]], [0, 1]),
    ([[10**12 + 7, 10**12 + 7], [10**12 + 3, 10**12 + 1]], [2, 0]),
    ([[10**12 + 1, 5], [10**12 + 3, 5], [10**12 + 3, 5]], [7, 6, 6]),
]


@pytest.mark.parametrize("solve", [normal_equation, normal_equation_pinv])
@pytest.mark.parametrize(("X", "y"), FAR_FROM_ZERO + EXTREME_SIZES)
def test_far_offsets_and_extreme_sizes_are_right_to_the_last_digit(solve, X, y):
    assert solve(X, y) == exact_answer(X, y)


def test_timestamps():
    assert normal_equation([1.7e9, 1.7e9 + 1, 1.7e9 + 2], [1, 3, 5]) == [-3399999999, 2]


@pytest.mark.parametrize(("X", "y"), NEARLY_PARALLEL_AND_SINGULAR)
def test_nearly_parallel_columns_get_their_shortest_solution(X, y):
    assert normal_equation_pinv(X, y) == exact_answer(X, y)


@pytest.mark.parametrize(("X", "y"), FAR_FROM_ZERO + NEARLY_PARALLEL_AND_SINGULAR)
def test_descent_refuses_nearly_parallel_columns_and_its_cure_works(X, y):
    with pytest.raises(ConvergenceError, match="StandardScaler"):
        gradient_descent(X, y)
    Z = StandardScaler().fit_transform(X)
    theta, best = gradient_descent(Z, y).theta, oracle.least_squares(X, y)
    errors = oracle.errors(theta, Z, y), oracle.errors(best, X, y)
    assert oracle.distance(*errors) <= 1e-7 * oracle.length(y)


@pytest.mark.parametrize(("X", "y"), EXTREME_SIZES)
def test_descent_refuses_extreme_sizes(X, y):
    with pytest.raises(DataError, match="Column 1 of X is too (small|large).*LinearRegression"):
        gradient_descent(X, y)


def test_terms_that_cancel_need_more_digits_before_descent_has_converged():
    """Each θⱼ has eight digits right, and yet every prediction is off by 9."""
    X, y = FAR_FROM_ZERO[0]
    result = gradient_descent(X, y, theta0=[-3399999990, 2], iterations=0)
    assert (result.costs, result.converged) == ([40.5], False)


def test_descent_looks_for_the_minimum_only_once_its_gradient_is_small(monkeypatch):
    designs, build = [], LeastSquares.__init__
    monkeypatch.setattr(LeastSquares, "__init__", lambda *given: designs.append(build(*given)))
    x, y = [-1.0, 0.5, 2.0], [1.0, 2.0, 6.0]
    assert not gradient_descent(x, y, iterations=10).converged
    with pytest.raises(ConvergenceError):
        gradient_descent(FEET, PRICES)
    assert len(designs) == 0
    assert gradient_descent(x, y).converged
    assert len(designs) == 1


def test_only_a_rate_that_was_set_too_low_gets_the_advice_to_leave_it_unset():
    chosen = gradient_descent(FEET, PRICES, iterations=0).learning_rate
    for rate, is_low in [(None, False), (chosen, False), (1.5 * chosen, False), (1e-12, True)]:
        with pytest.raises(ConvergenceError, match="(?i)scale the features") as caught:
            gradient_descent(FEET, PRICES, learning_rate=rate)
        assert ("learning rate unset" in str(caught.value)) == is_low


def test_the_courses_raw_houses_get_no_advice_that_was_already_followed(data):
    with pytest.raises(ConvergenceError, match="Scale the features") as caught:
        gradient_descent(*read(data / "ex1data2.txt"))
    assert "learning rate" not in str(caught.value)


def test_a_descent_in_very_long_fractions_prints_briefly():
    result = gradient_descent([1, 2], [1, 3], learning_rate=Fraction(1, 10**9), iterations=600)
    assert result.theta[0].denominator > 10**5000
    assert len(repr(result)) < 200 and "steps=600" in repr(result)


LONG = 10**5000


@pytest.mark.parametrize(
    "call",
    [
        lambda: normal_equation(LONG, [1]),
        lambda: normal_equation([[1], [[LONG]]], [1, 2]),
        lambda: dot({LONG}, [1]),
        lambda: dot([LONG], [0.5]),
        lambda: gradient_descent([1, 2], [1, 2], iterations=-LONG),
        lambda: gradient_descent([1, 2], [1, 2], iterations=Fraction(LONG, 3)),
        lambda: gradient_descent([1, 2], [1, 2], learning_rate=-LONG),
        lambda: gradient_descent([1, 2], [1, 2], learning_rate=LONG),
        lambda: gradient_descent([1, Fraction(LONG)], [1, 2]),
        lambda: gradient_descent([1, 2], [1, 2], learning_rate=Fraction(LONG)),
    ],
)
def test_a_very_long_number_is_shortened_in_a_message(call):
    with pytest.raises(DataError) as caught:
        call()
    assert len(str(caught.value)) < 250


@pytest.mark.parametrize("column", [[0.1] * 3, [0.1 + 0.2, 0.3, 0.3], [7] * 3, [0.0] * 3])
def test_a_constant_column_scales_to_zeros(column):
    scaler = StandardScaler()
    assert scaler.fit_transform(column) == [[0], [0], [0]]
    assert scaler.scale_ == [1]
    assert scaler.transform([column[1] + 2]) == [[approx(2)]]


def test_huge_ints_scale_exactly():
    assert StandardScaler().fit_transform([10**18 + 1, 10**18 + 3]) == [[-1], [1]]


def test_an_unfitted_scaler_says_so():
    with pytest.raises(NotFittedError, match="fit"):
        StandardScaler().transform([1])


def test_a_zero_pivot():
    assert inverse([[0, 2], [4, 0]]) == [[0, 0.25], [0.5, 0]]


def test_singular_but_for_rounding_at_any_scale():
    for power in range(-300, 301):
        with pytest.raises(SingularMatrixError):
            inverse([[k / 10 * 10.0**power for k in range(i, i + 3)] for i in (1, 4, 7)])


@pytest.mark.parametrize(
    "A",
    [
        [[1e-12, 0], [0, 1e12]],
        [[365 / 462, 10 / 11], [0, 85 / 7]],  # the zero must stay exactly zero
        [[1 / (i + j + 1) for j in range(6)] for i in range(6)],
        [[1e40, 1e30, 1e30], [1e30, 1, 2], [1e30, 3, 1]],
        [[1e-200, 1e200], [1e-200, 2e200]],
    ],
)
def test_badly_scaled_but_regular(A):
    assert sum(inverse(A), []) == approx(oracle.floats(sum(oracle.pinv(A), [])), rel=1e-8, abs=0)


def test_rank_is_right_on_a_large_matrix():
    draw = random.Random(1)
    B, C = (
        [[draw.gauss(0, 1) for _ in range(n)] for _ in range(m)] for m, n in [(60, 40), (40, 60)]
    )
    assert (rank(B), rank(matmul(B, C)), rank(matmul(C, B))) == (40, 40, 40)


def test_rank_one():
    assert pinv([[Fraction(1), 3], [2, 6]]) == [
        [Fraction(k, 50) for k in r] for r in [[1, 2], [3, 6]]
    ]
    assert sum(pinv([[1, 3], [2, 6]]), []) == approx([0.02, 0.04, 0.06, 0.12])


def test_the_dummy_variable_trap():
    X, y = [[1, 0], [1, 0], [0, 1], [0, 1]], [1, 3, 5, 7]
    with pytest.raises(SingularMatrixError, match="the intercept, column 1, column 2.*pinv"):
        normal_equation(X, y)
    assert normal_equation_pinv(X, y) == [8 / 3, -2 / 3, 10 / 3]


def test_the_same_size_in_two_units():
    X = [[feet, feet * 0.09290304] for feet in FEET]
    with pytest.raises(SingularMatrixError, match="redundant: column 1, column 2 "):
        normal_equation(X, PRICES)
    both, one = normal_equation_pinv(X, PRICES), normal_equation(FEET, PRICES)
    assert [hypothesis(both, x) for x in X] == approx([hypothesis(one, x) for x in FEET], rel=1e-12)


def test_a_constant_column_is_found_among_many_rows():
    with pytest.raises(SingularMatrixError, match="the intercept, column 1 "):
        normal_equation([0.1] * 5000, [k % 7 for k in range(5000)])


def test_more_features_than_samples():
    X, y = [[1, 2, 3, 4, 5], [2, 1, 0, 7, 1], [9, 4, 4, 2, 0]], [1, 2, 3]
    with pytest.raises(SingularMatrixError, match="too few samples"):
        normal_equation(X, y)
    assert normal_equation_pinv(X, y) == approx(
        oracle.floats(oracle.least_squares(X, y)), rel=1e-12
    )


def test_decimals_count_as_floats():
    assert normal_equation([Decimal("0.5"), 1, 2.0], [2, 3, 5]) == [1.0, 2.0]


TAKES_SAMPLES = [
    normal_equation,
    normal_equation_pinv,
    gradient_descent,
    lambda X, y: cost([0, 0], X, y),
    lambda X, y: gradient([0, 0], X, y),
]


@pytest.mark.parametrize("function", TAKES_SAMPLES)
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [([1, bad, 3], [1, 2, 3], "row 2, column 1") for bad in (math.nan, None, math.inf, "2", 1j)]
    + [
        ([1, 2, 3], [1, 2, math.nan], r"y\[2\] \(row 3"),
        ([[1, 2, 3]], [2, 4, 6], r"\(1, 3\).*\(3,\).*Transpose"),
        ([[1], [2, 3]], [1, 2], r"row 2\) has 2 column"),
        ([], [], "empty"),
        ([[], []], [1, 2], "empty"),
        ("123", [1, 2, 3], "Give a list"),
        ([{0: 1}, {0: 2}], [1, 2], "row 1, column 1"),
        (None, [1], "Give a list"),
    ],
)
def test_bad_samples_are_named(function, X, y, message):
    with pytest.raises(DataError, match=message):
        function(X, y)


@pytest.mark.parametrize("function", [transpose, inverse, rank, pinv, StandardScaler().fit])
@pytest.mark.parametrize(
    ("A", "message"),
    [([[1, 2], [3, math.nan]], "row 2, column 2"), ([[1, 2], [3]], "row 2"), ([], "empty")],
)
def test_bad_matrices_are_named(function, A, message):
    with pytest.raises(DataError, match=message):
        function(A)


@pytest.mark.parametrize(
    "call",
    [
        lambda: dot([1, 2], [1]),
        lambda: dot([1e200], [1e200]),
        lambda: dot([10**400], [1.5]),
        lambda: matmul([[1, 2]], [[1, 2]]),
        lambda: inverse([[1, 2]]),
        lambda: inverse([[1e-320]]),
        lambda: hypothesis([1], [1]),
        lambda: cost([0, 1e300], [1e300], [0]),
        lambda: gradient_descent([1, 2], [1, 2], learning_rate=0),
        lambda: gradient_descent([1, 2], [1, 2], iterations=1.5),
        lambda: gradient_descent([1, 2], [1, 2], theta0=[1]),
        lambda: gradient_descent([1, 2], [1, 2], theta0=[1e300, 0]),
    ],
)
def test_mismatches_overflows_and_bad_settings_are_errors(call):
    with pytest.raises(DataError):
        call()


def read(path):
    rows = [[float(cell) for cell in line.split(",")] for line in path.read_text().split()]
    return [row[:-1] for row in rows], [row[-1] for row in rows]


def test_the_courses_figures_for_one_feature(data):
    X, y = read(data / "ex1data1.txt")
    assert cost([0, 0], X, y) == approx(32.072733877455676, rel=1e-14)
    result = gradient_descent(X, y, learning_rate=0.01, iterations=1500)
    assert result.theta == approx([-3.63029143940436, 1.166362350335582], rel=1e-12)


def test_the_courses_house_price_by_both_methods(data):
    X, y = read(data / "ex1data2.txt")
    scaler = StandardScaler().fit(X)
    theta = gradient_descent(scaler.transform(X), y).theta
    assert hypothesis(theta, scaler.transform([[1650, 3]])[0]) == approx(293081.4643, abs=1e-3)
    assert hypothesis(normal_equation(X, y), [1650, 3]) == approx(293081.4643, abs=1e-4)


def test_pinv_is_exact_where_the_rows_differ_wildly_in_size():
    A = [[1, 1, 3], [-6e-20, 6e-20, 4], [1, 2, -2], [-9, -5e20, 1e40]]
    assert pinv(A) == oracle.floats(oracle.pinv(A))


def test_descent_on_fractions_gives_up_before_they_grow_huge():
    with pytest.raises(ConvergenceError) as caught:
        gradient_descent([Fraction(k, 1000) for k in (2104, 1600, 2400)], [1, 3, 2])
    assert len(caught.value.result.costs) < 1000


def test_a_small_target_between_huge_ones_counts_in_a_singular_design():
    assert normal_equation_pinv([[1, 1]] * 3, [1e120, 3, -1e120]) == [1 / 3] * 3


def test_a_minimum_at_zero_is_found_beside_rounded_copies():
    X, y = [[0.5, 0.5], [1.5, 1.5], [2.5, 2.5]], [1, -2, 1]
    assert normal_equation_pinv(X, y) == gradient_descent(X, y).theta == [0, 0, 0]


def test_a_result_very_near_a_tie_is_rounded_only_once():
    x, y = [-0.2, 0.1, -0.1], [0, -2, -2]
    assert normal_equation(x, y) == oracle.floats(oracle.least_squares([[v] for v in x], y))


@pytest.mark.parametrize(
    ("x", "y", "rate", "cure"),
    [
        ([-1, 1], [2, 4], 1.99999, "Leave the"),
        ([1, 2, 3], [2, 4, 6], Fraction(1, 10), "Use floats"),
    ],
)
def test_slow_descent_names_its_real_cure_first(x, y, rate, cure):
    with pytest.raises(ConvergenceError, match=f"steps. {cure}"):
        gradient_descent(x, y, learning_rate=rate)


def test_a_score_too_large_to_restore_is_an_error():
    with pytest.raises(DataError, match="too large"):
        StandardScaler().fit([1, 2, 3]).inverse_transform([10**400])

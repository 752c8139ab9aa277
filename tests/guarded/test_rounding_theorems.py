"""What the public functions make of rounding: ints have none, and each float has its own."""

import random
from array import array
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import (
    SingularMatrixError,
    StandardScaler,
    cost,
    gradient,
    hypothesis,
    normal_equation,
    normal_equation_pinv,
)
from linreg_pure.guarded.independence import find_basis, has_plainly_full_rank
from linreg_pure.guarded.inverting import corrected_inverse
from linreg_pure.matrix import inverse, matmul, pinv, rank
from linreg_pure.vector import dot

from .. import oracle
from ..oracle import distance, entries, exact, floats, least_squares, length, product, transposed
from ..strategies import matrices, matrix_in_wild_units, share_of_examples, small, vectors

long_ints = st.builds(
    lambda digits, first, last: first * 10**digits + last, st.integers(15, 30), small, small
)


@st.composite
def ints_with_determinant_one(draw):
    """LU, from triangles with ones on their diagonals. Long entries make it look singular."""
    n, size = draw(st.integers(2, 4)), 10 ** draw(st.sampled_from([2, 4, 8, 20]))
    drawn = draw(matrices(n, n, small))
    L = [[size + drawn[i][j] if j < i else int(i == j) for j in range(n)] for i in range(n)]
    U = [[size + drawn[i][j] if j > i else int(i == j) for j in range(n)] for i in range(n)]
    return product(L, U)


def to_six_digits(A):
    return approx(floats(entries(A)), rel=1e-6, abs=0)


# Ints count exactly.


@pytest.mark.parametrize("k", [10**3, 10**5, 10**7, 10**8, 10**16, 10**100])
def test_consecutive_ints_have_an_inverse(k):
    """[[k, k + 1], [k + 1, k + 2]] has the determinant −1 for every k."""
    A, truth = [[k, k + 1], [k + 1, k + 2]], floats([[-k - 2, k + 1], [k + 1, -k]])
    assert rank(A) == 2
    assert inverse(A) == pinv(A)
    assert entries(inverse(A)) == to_six_digits(truth)
    assert k < 10**7 or inverse(A) == truth


def test_results_that_lie_exactly_between_two_floats_round_to_the_even_one():
    """(LU)⁻¹ is ints here, and an odd int just past 2⁵³ is as near to one float as to the next."""
    L = [[1, 0, 0], [99999993, 1, 0], [100000008, 100000003, 1]]
    A = product(L, [[1, 99999994, 99999991], [0, 1, 99999995], [0, 0, 1]])
    assert inverse(A) == floats(oracle.pinv(A))


@pytest.mark.parametrize("degree", [2, 3, 5, 7])
def test_powers_of_whole_timestamps_are_independent(degree):
    """The rows [1, t, …, tᵈ] of six different t have the rank min(6, d + 1)."""
    A = [[t**k for k in range(degree + 1)] for t in range(1_700_000_000, 1_700_000_006)]
    assert rank(A) == rank(transposed(A)) == min(6, degree + 1)


@given(ints_with_determinant_one())
def test_ints_are_singular_only_if_their_determinant_is_zero(A):
    """det A = 1 gives rank n and A⁺ = A⁻¹. A last row that is the sum of the others gives n − 1."""
    truth = to_six_digits(oracle.pinv(A))
    assert (rank(A), entries(inverse(A)), entries(pinv(A))) == (len(A), truth, truth)
    B = A[:-1] + [[sum(column) for column in transposed(A[:-1])]]
    assert rank(B) == len(A) - 1
    assert entries(pinv(B)) == to_six_digits(oracle.pinv(B))
    with pytest.raises(SingularMatrixError, match=f"rank is {len(A) - 1}"):
        inverse(B)


@given(matrices(3, 2, long_ints), vectors(3, long_ints), vectors(3, small))
def test_formulas_on_long_ints_are_exact_until_their_one_division(X, theta, misses):
    """If y = Xθ − e, then J = eᵀe / (2m) and ∇J = Xᵀe / m, however large y is beside e."""
    predictions = oracle.matrix_times_vector(oracle.with_ones(X), theta)
    y = [int(h) - miss for h, miss in zip(predictions, misses)]
    assert dot(theta, y) == sum(t * target for t, target in zip(theta, y))
    assert matmul([theta], X) == product([theta], X)
    assert [hypothesis(theta, x) for x in X] == predictions
    assert cost(theta, X, y) == sum(miss**2 for miss in misses) / 6
    assert gradient(theta, X, y) == floats(oracle.gradient(theta, X, y))


@given(st.integers(2**53, 10**30), small)
def test_a_float_beside_long_ints_does_not_round_them(k, d):
    """0.5(k + d) − 0.5k = d/2, though k + d and k may round to the same float."""
    x, halves = [k + d, k], [0.5, -0.5]
    assert dot(halves, x) == hypothesis([0, *halves], x) == d / 2
    assert matmul([halves], transposed([x])) == [[d / 2]]
    assert cost([0, *halves], [x], [0.0]) == d * d / 8
    assert gradient([0, *halves], [x], [0.0]) == floats([Fraction(d, 2) * v for v in [1, *x]])


@given(long_ints, vectors(4, small))
def test_shifting_ints_does_not_change_their_standard_scores(shift, x):
    """z(x + s) = z(x), and σ(x + s) = σ(x)"""
    near, far = StandardScaler(), StandardScaler()
    assert far.fit_transform([v + shift for v in x]) == near.fit_transform(x)
    assert far.scale_ == near.scale_


# A float is trusted to its own digits, and no further.


def single_precision_rows(X):
    return [array("f", row) for row in X]


def float32_array(X):
    return pytest.importorskip("numpy").array(X, dtype="float32")


def float32_frame(X):
    return pytest.importorskip("pandas").DataFrame(X, dtype="float32")


def float32_beside_floats(X):
    float32 = pytest.importorskip("numpy").float32
    return [[float32(first), *others] for first, *others in X]


def saved_to_15_digits(X):
    return [[float(f"{x:.15g}") for x in row] for row in X]


@pytest.mark.parametrize(
    "stored",
    [
        single_precision_rows,
        float32_array,
        float32_frame,
        float32_beside_floats,
        saved_to_15_digits,
    ],
)
@pytest.mark.parametrize(
    ("factor", "offset"), [(0.3048, 0), (1.8, 32)], ids=["metres", "Fahrenheit"]
)
def test_a_copy_in_other_units_is_redundant_however_it_was_stored(stored, factor, offset):
    """Beside x, cx + d adds nothing to the rank, and X⁺y shares the slope as it would exactly."""
    draw = random.Random(1)
    for m in (3, 8, 30, 30, 100):
        x = [draw.uniform(1, 40) for _ in range(m)]
        y = [3 * value + 5 + draw.gauss(0, 1) for value in x]
        unrounded = [[value, Fraction(factor) * value + offset] for value in exact(x)]
        X = stored(floats(unrounded))
        assert rank(X) == (2 if offset else 1)
        with pytest.raises(SingularMatrixError, match="column 1, column 2 "):
            normal_equation(X, y)
        truth = least_squares(unrounded, y)
        assert distance(normal_equation_pinv(X, y), truth) <= 1e-5 * length(truth)


@pytest.mark.parametrize(
    ("stored", "unseen", "seen"), [(list, 1e-15, 1e-13), (single_precision_rows, 1e-7, 1e-5)]
)
def test_a_difference_counts_once_it_is_larger_than_the_rounding(stored, unseen, seen):
    """[[a, a], [a, a(1 + δ)]] has rank 1 if δ is within the floats' rounding, and else rank 2."""
    for a in (0.7, 0.7e-20, 0.7e20):
        same, different = (stored([[a, a], [a, a * (1 + delta)]]) for delta in (unseen, seen))
        assert (rank(same), rank(different)) == (1, 2)
        with pytest.raises(SingularMatrixError):
            inverse(same)
        assert entries(pinv(same)) == approx([0.25 / a] * 4, rel=1e-6, abs=0)
        truth = to_six_digits(oracle.pinv([list(row) for row in different]))
        assert entries(inverse(different)) == entries(pinv(different)) == truth


@pytest.mark.parametrize("fill", [1e20, -1e20, 9.96921e36])
@pytest.mark.parametrize("row", [0, 3, 6])
def test_one_huge_value_in_two_columns_does_not_make_them_redundant(fill, row):
    """Each entry's rounding is a share of that entry, so the other rows keep their digits."""
    X = [[1.5, 2.25], [2.5, 0.75], [3.5, 4.125], [4.5, 1.5], [5.5, 7.25], [6.5, 3.5]]
    y = [1 + 3 * a - 2 * b for a, b in X]
    X.insert(row, [fill, fill])
    y.insert(row, 0)
    assert rank(X) == 2
    assert normal_equation(X, y) == normal_equation_pinv(X, y) == floats(least_squares(X, y))
    assert entries(pinv(X)) == to_six_digits(oracle.pinv(X))


@pytest.mark.parametrize("n", [2, 4, 6, 8, 10, 12, 14])
def test_a_hilbert_matrix_inverts_to_six_digits_until_rounding_makes_it_singular(n):
    """Hᵢⱼ = 1/(i + j + 1), whose condition number grows about thirtyfold with each order."""
    H = [[1 / (i + j + 1) for j in range(n)] for i in range(n)]
    if n <= 10:
        assert entries(inverse(H)) == to_six_digits(oracle.pinv(H))
    else:
        with pytest.raises(SingularMatrixError):
            inverse(H)


@pytest.mark.parametrize("sparse", [False, True], ids=["dense", "sparse"])
def test_pinv_in_wild_units_is_right_to_six_digits_or_refuses_and_seldom_refuses(sparse):
    """‖found − A⁺‖ ≤ 1e-6 ‖A⁺‖, with units from 1e-60 to 1e60.

    At full rank, A is the floats as given. Below it, A is what they were rounded from.
    """

    def is_answered(seed):
        A, true_rank = matrix_in_wild_units(random.Random(seed), sparse, largest=5)
        try:
            found = entries(pinv(floats(A)))
        except SingularMatrixError as error:
            assert "Remove the redundant columns" in str(error)
            return False
        is_full_rank = true_rank == min(len(A), len(A[0]))
        truth = entries(oracle.pinv(floats(A) if is_full_rank else A))
        assert distance(found, truth) <= 1e-6 * length(truth)
        return True

    assert share_of_examples(is_answered, st.integers(0, 10**6)) > 0.8


def test_the_quick_test_of_rank_never_contradicts_the_rule_and_often_answers():
    def is_answered(seed):
        draw = random.Random(seed)
        A = floats(matrix_in_wild_units(draw, False, largest=5)[0]) if seed % 4 == 0 else None
        if A is None:
            A = [[draw.gauss(0, 1) for _ in range(3)] for _ in range(draw.randint(2, 6))]
            A = [[a, b, a + b + c * 10.0 ** -(seed % 20 * (seed % 2))] for a, b, c in A]
        rounding = [5e-15] * len(A[0])
        if has_plainly_full_rank(A, rounding):
            assert len(find_basis(A, rounding).columns) == min(len(A), len(A[0]))
            return True
        return False

    assert 0.3 < sum(map(is_answered, range(200))) / 200 < 0.9


def test_weights_in_the_scaler_count_as_repeated_rows():
    X, weights = [[Fraction(1), 7], [Fraction(4), 7], [Fraction(9), 8]], [3, 1, 0]
    weighted = StandardScaler().fit(X, sample_weight=weights)
    repeated = StandardScaler().fit([X[0]] * 3 + [X[1]])
    assert (weighted.mean_, weighted.scale_) == (repeated.mean_, approx(repeated.scale_))
    assert weighted.var_ == approx([27 / 16, 0])


def test_one_correction_gives_each_entry_of_an_inverse_nine_digits_or_declines():
    def is_answered(seed):
        draw = random.Random(seed)
        A = [
            [draw.gauss(0, 1) * (draw.random() > seed % 3 / 5) for _ in range(6)] for _ in range(6)
        ]
        A[0] = [a * 10.0 ** -(seed % 6) + b for a, b in zip(A[0], A[1])]
        found = has_plainly_full_rank(A, [5e-15]) and corrected_inverse(A)
        if found:
            assert entries(found) == approx(floats(entries(oracle.pinv(A))), rel=1e-9, abs=0)
        return bool(found)

    assert sum(map(is_answered, range(150))) > 75

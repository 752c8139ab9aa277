"""Theorems about the bare Gauss-Jordan elimination, and its test for singularity."""

import copy
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import SingularMatrixError
from linreg_pure.lesson.matrix import gauss_jordan, inverse, is_zero

from ..oracle import floats, identity, product
from ..strategies import matrices_of_known_rank, rationals, regular_matrices


class ByHand:
    """A `report` that does each row operation to its own copy, and checks that the two match."""

    def __init__(self, A):
        self.rows = copy.deepcopy(A)

    def __call__(self, reported_rows, operation, *details):
        getattr(self, operation)(*details)
        assert self.rows == reported_rows

    def swap(self, i, other):
        assert i < other
        self.rows[i], self.rows[other] = self.rows[other], self.rows[i]

    def divide(self, i, pivot):
        j = next(j for j, entry in enumerate(self.rows[i]) if entry)
        assert abs(pivot) == max(abs(row[j]) for row in self.rows[i:])  # partial pivoting
        self.rows[i] = [entry / pivot for entry in self.rows[i]]

    def subtract(self, i, factor, other):
        assert factor != 0 and i != other
        self.rows[i] = [a - factor * b for a, b in zip(self.rows[i], self.rows[other])]


@given(matrices_of_known_rank(), st.data())
def test_replaying_the_reported_row_operations_gives_the_result(case, data):
    """Eₖ ⋯ E₂E₁A = R, where each E swaps, divides or subtracts, and each pivot is the largest."""
    A, _ = case
    by_hand = ByHand(A)
    rows, _ = gauss_jordan(A, data.draw(st.integers(1, len(A[0]))), by_hand)
    assert by_hand.rows == rows


@given(regular_matrices())
def test_the_operations_that_turn_a_into_the_identity_turn_that_into_the_inverse(A):
    """Eₖ ⋯ E₂E₁ [A | I] = [I | A⁻¹]"""
    ones = identity(len(A))
    by_hand = ByHand([left + right for left, right in zip(A, ones)])
    A_inverse = inverse(A, by_hand)
    assert by_hand.rows == [left + right for left, right in zip(ones, A_inverse)]


@given(matrices_of_known_rank())
def test_elimination_says_how_to_make_every_column_from_the_pivot_columns(case):
    """A = CF. C is the pivot columns of A, and F the reduced rows, with I in those columns."""
    A, rank = case
    rows, pivot_columns = gauss_jordan(A, len(A[0]))
    C, F = [[row[j] for j in pivot_columns] for row in A], rows[:rank]
    assert [[row[j] for j in pivot_columns] for row in F] == identity(rank)
    assert not any(any(row[:j]) for row, j in zip(F, pivot_columns))  # left to right
    assert not any(map(any, rows[rank:]))
    assert rank == 0 or product(C, F) == A


@given(matrices_of_known_rank())
def test_on_floats_a_row_without_a_pivot_ends_as_true_zeros(case):
    """Rows r + 1 to m of the reduced matrix are 0, for a rank of r, with no rounding left over."""
    A, rank = case
    rows, pivot_columns = gauss_jordan(floats(A), len(A[0]))
    assert len(pivot_columns) == rank
    assert not any(map(any, rows[rank:]))


@pytest.mark.parametrize(
    "tenths",
    [
        [[0, 1, 3], [1, 1000002, 3], [7, 7000007, 0]],  # a factor is the rest of a cancellation
        [[20, -7, -21], [10, -1, -3], [999999, 0, 0]],  # the largest number in an entry is negative
        [[999999, 1, 7, -14], [-1, 1, 0, -7], [-7000006, -999994, -49, 7]],  # so is a pivot
    ],
)
def test_floats_end_with_the_same_pivots_and_zeros_as_fractions(tenths):
    """Where the exact reduced matrix has a 0, so has that of the floats, and nowhere else."""

    def pivots_and_zeros(A):
        rows, pivot_columns = gauss_jordan(A, len(A[0]))
        return pivot_columns, [[entry == 0 for entry in row] for row in rows]

    A = [[Fraction(k, 10) for k in row] for row in tenths]
    assert pivots_and_zeros(floats(A)) == pivots_and_zeros(A)


def test_a_large_identity_is_its_own_inverse_with_no_swap_or_subtraction():
    """I⁻¹ = I. Past 256, equal ints are different objects, so indices must be compared by value."""
    ones, operations = floats(identity(260)), set()
    assert inverse(ones, lambda rows, operation, *details: operations.add(operation)) == ones
    assert operations == {"divide"}


@given(rationals, st.integers(0, 400), rationals.map(abs))
def test_among_fractions_only_zero_is_zero(entry, digits, size):
    """is_zero(e, s) exactly when e = 0"""
    assert is_zero(entry / Fraction(10) ** digits, size) is (entry == 0)


@given(st.floats(1e-250, 1e250), st.sampled_from([1, -1]))
def test_among_floats_zero_means_under_about_1e_12_of_the_size_in_any_units(size, sign):
    """is_zero(e, s) if |e| ≤ 2.7e-13 s, and not if |e| ≥ 1.2e-12 s."""
    assert is_zero(sign * 2.7e-13 * size, size)
    assert not is_zero(sign * 1.2e-12 * size, size)
    assert not is_zero(sign * size, size)


def test_the_line_is_ten_thousand_times_the_rounding_of_the_size():
    """is_zero(e, 1) for e > 0 up to 10,000 · ε/2, and no further."""
    line = 10_000 * math.ulp(1.0) / 2
    assert is_zero(0.99999 * line, 1.0) and not is_zero(1.00001 * line, 1.0)


def test_a_singular_matrix_is_refused_with_its_rank_and_the_cure(subject):
    with pytest.raises(SingularMatrixError, match="singular: its rank is 1, not 2. Use pinv"):
        subject.inverse([[1, 2], [3, 6]])

"""Theorems about vectors and matrices: exact on Fractions, and to within rounding on floats."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import SingularMatrixError
from linreg_pure.checked.rates import largest_eigenvalue
from linreg_pure.matrix import inverse, matmul, pinv, rank, transpose
from linreg_pure.vector import dot

from .. import oracle
from ..oracle import EPSILON, T, condition, distance, exact, eye, floats, length, times
from ..strategies import (
    in_other_units,
    matrices,
    matrices_of_known_rank,
    rationals,
    regular_matrices,
    vectors,
)


def flat(A):
    return sum(A, [])


@given(vectors(4), vectors(4), vectors(4), rationals)
def test_dot_is_symmetric_and_linear(u, v, w, c):
    assert dot(u, v) == dot(v, u) == oracle.act([u], v)[0]
    assert dot([c * a + b for a, b in zip(u, w)], v) == c * dot(u, v) + dot(w, v)


@given(matrices(2, 3), matrices(3, 4))
def test_the_transpose_of_a_product_is_the_reversed_product_of_transposes(A, B):
    assert matmul(A, B) == times(A, B)
    assert transpose(matmul(A, B)) == matmul(transpose(B), transpose(A))


@given(regular_matrices())
def test_a_matrix_times_its_inverse_is_the_identity(A):
    assert times(A, inverse(A)) == times(inverse(A), A) == eye(len(A))


@given(regular_matrices(), st.data())
def test_the_float_inverse_is_as_good_as_the_conditioning_allows_in_any_units(A, data):
    B, rows, columns = data.draw(in_other_units(A))
    found = exact(inverse(floats(B)))
    found = [[c * x * r for x, r in zip(row, rows)] for row, c in zip(found, columns)]
    truth = flat(oracle.pinv(A))
    assert distance(flat(found), truth) <= 20 * EPSILON * condition(A) * length(truth)


@given(regular_matrices(), st.integers(10, 300))
def test_a_tiny_entry_is_never_taken_as_a_pivot(A, digits):
    A = floats([[Fraction(1, 10**digits)] + [1] * len(A)] + [[1] + row for row in A])
    truth = flat(oracle.pinv(A))
    if condition(A) < 1e12:
        assert distance(flat(inverse(A)), truth) <= 20 * EPSILON * condition(A) * length(truth)


@given(matrices_of_known_rank(square=True), st.data())
def test_a_singular_matrix_is_refused_in_any_units_even_after_rounding(case, data):
    A = data.draw(in_other_units(case[0]))[0]
    for version in (A, floats(A)):
        with pytest.raises(SingularMatrixError):
            inverse(version)


@given(matrices_of_known_rank(), st.data())
def test_rank_depends_on_no_units_and_survives_transposing(case, data):
    A, expected = case
    B = data.draw(in_other_units(A))[0]
    assert rank(B) == rank(floats(A)) == rank(floats(B)) == rank(floats(T(B))) == expected


@given(matrices_of_known_rank())
def test_pinv_meets_the_four_penrose_conditions(case):
    A, P = case[0], pinv(case[0])
    AP, PA = times(A, P), times(P, A)
    assert times(AP, A) == A
    assert times(PA, P) == P
    assert T(AP) == AP
    assert T(PA) == PA


@given(matrices_of_known_rank(), st.integers(-150, 150))
def test_the_float_pinv_is_as_good_as_the_conditioning_allows_at_any_scale(case, digits):
    A, unit = case[0], Fraction(10) ** digits
    found = [x * unit for x in flat(exact(pinv(floats([[a * unit for a in row] for row in A]))))]
    truth = flat(oracle.pinv(A))
    assert distance(found, truth) <= 50 * EPSILON * condition(A) * length(truth)


@given(vectors(3, st.integers(1, 1000)), vectors(3))
def test_largest_eigenvalue_finds_the_one_that_was_planted(eigenvalues, v):
    size = dot(v, v) or 1
    mirror = [[(i == j) - 2 * v[i] * v[j] / Fraction(size) for j in range(3)] for i in range(3)]
    A = times([[x * value for x, value in zip(row, eigenvalues)] for row in mirror], mirror)
    assert largest_eigenvalue(floats(A)) == pytest.approx(max(eigenvalues), rel=1e-11)

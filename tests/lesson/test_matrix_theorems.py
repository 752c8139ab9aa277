"""Theorems about rank and the pseudo-inverse, and about matrices in wild units."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import SingularMatrixError, matrix
from linreg_pure.descending.rates import largest_eigenvalue
from linreg_pure.lesson.vector import add, scale, subtract

from .. import oracle
from ..oracle import (
    EPSILON,
    condition,
    distance,
    entries,
    exact,
    floats,
    identity,
    length,
    product,
    transposed,
)
from ..strategies import (
    in_other_units,
    matrices_of_known_rank,
    matrix_in_wild_units,
    rationals,
    reflected,
    regular_matrices,
    vectors,
)


@given(vectors(4), vectors(4), rationals)
def test_vectors_add_subtract_and_scale_entry_by_entry(u, v, c):
    """(u + cv)ᵢ = uᵢ + cvᵢ, and (u + v) − v = u"""
    assert add(u, scale(c, v)) == [u[i] + c * v[i] for i in range(4)]
    assert subtract(add(u, v), v) == u


@given(matrices_of_known_rank(square=True), st.data())
def test_a_singular_matrix_is_refused_in_any_units_even_after_rounding(subject, case, data):
    """If A has no inverse, nor has DAE, for diagonal D and E."""
    A, _, _ = data.draw(in_other_units(case[0]))
    for version in (A, floats(A)):
        with pytest.raises(SingularMatrixError):
            subject.inverse(version)


@given(matrices_of_known_rank(), st.data())
def test_rank_depends_on_no_units_and_survives_transposing(subject, case, data):
    """rank(A) = rank(DAE) = rank((DAE)ᵀ), for diagonal D and E with no zero on the diagonal."""
    A, expected = case
    B, _, _ = data.draw(in_other_units(A))
    for version in (B, floats(A), floats(B), floats(transposed(B))):
        assert subject.rank(version) == expected


@pytest.mark.parametrize("sparse", [False, True], ids=["dense", "sparse"])
def test_rounding_to_floats_keeps_the_rank_in_wild_units(subject, sparse):
    """rank(floats(DAE)) = rank(A), up to 8 × 8, with units from 1e-60 to 1e60."""
    draw = random.Random(1)
    for _ in range(150):
        A, rank = matrix_in_wild_units(draw, sparse)
        assert subject.rank(floats(A)) == rank, A


@given(matrices_of_known_rank())
def test_pinv_meets_the_four_penrose_conditions(subject, case):
    """P = A⁺ is the one matrix with APA = A, PAP = P, (AP)ᵀ = AP and (PA)ᵀ = PA."""
    A, P = case[0], subject.pinv(case[0])
    AP, PA = product(A, P), product(P, A)
    assert (len(P), len(P[0])) == (len(A[0]), len(A))
    assert product(AP, A) == A
    assert product(PA, P) == P
    assert transposed(AP) == AP
    assert transposed(PA) == PA


@given(regular_matrices(), st.data())
def test_the_public_inverse_is_as_good_as_the_conditioning_allows_in_any_units(A, data):
    """(DAE)⁻¹ = E⁻¹A⁻¹D⁻¹ for diagonal D and E, on floats to within 20 ε κ(A)."""
    B, row_units, column_units = data.draw(in_other_units(A))
    found = exact(matrix.inverse(floats(B)))
    found = [[c * x * r for x, r in zip(row, row_units)] for row, c in zip(found, column_units)]
    truth = entries(oracle.pinv(A))
    assert distance(entries(found), truth) <= 20 * EPSILON * condition(A) * length(truth)


@given(matrices_of_known_rank(), st.integers(-150, 150))
def test_the_public_pinv_is_as_good_as_the_conditioning_allows_at_any_scale(case, digits):
    """(cA)⁺ = A⁺/c, on floats to within 50 ε κ(A)."""
    A, unit = case[0], Fraction(10) ** digits
    found = matrix.pinv(floats([[a * unit for a in row] for row in A]))
    found, truth = [x * unit for x in entries(exact(found))], entries(oracle.pinv(A))
    assert distance(found, truth) <= 50 * EPSILON * condition(A) * length(truth)


@given(vectors(3, st.integers(1, 1000)), vectors(3))
def test_largest_eigenvalue_finds_the_one_that_was_planted(eigenvalues, normal):
    """MΛM has the eigenvalues on the diagonal of Λ, if M is a mirror."""
    mirror = [reflected(row, normal) for row in identity(3)]
    A = product([[x * value for x, value in zip(row, eigenvalues)] for row in mirror], mirror)
    assert largest_eigenvalue(floats(A)) == pytest.approx(max(eigenvalues), rel=1e-11)

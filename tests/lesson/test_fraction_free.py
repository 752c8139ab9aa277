"""Theorems about the elimination in whole numbers."""

import math
from fractions import Fraction

import pytest
from hypothesis import given

from linreg_pure import SingularMatrixError
from linreg_pure.lesson.fraction_free import eliminate
from linreg_pure.lesson.matrix import inverse

from ..oracle import exact, identity, product, transposed, with_ones
from ..strategies import problems, with_redundant_columns


def whole_gram(problem):
    """XᵀX, in units that make every entry an int."""
    X = with_ones(problem[0])
    XtX = product(transposed(X), X)
    unit = math.lcm(*(Fraction(entry).denominator for row in XtX for entry in row))
    return [[int(entry * unit) for entry in row] for row in XtX]


@given(problems(reach=20, offset=9))
def test_it_agrees_with_the_inverse_on_fractions(problem):
    """[A | I] becomes [dI | dA⁻¹], and every entry stays an int."""
    A = whole_gram(problem)
    ones = identity(len(A))
    rows, pivots = eliminate([left + list(map(int, right)) for left, right in zip(A, ones)])
    assert {type(entry) for row in rows for entry in row} == {int}
    divided = [[Fraction(entry, pivots[-1]) for entry in row] for row in rows]
    assert divided == [left + right for left, right in zip(ones, inverse(exact(A)))]


def determinant(A):
    """By expansion along the first row."""
    minors = ([row[:j] + row[j + 1 :] for row in A[1:]] for j in range(len(A)))
    return sum((-1) ** j * A[0][j] * determinant(M) for j, M in enumerate(minors)) if A else 1


@given(problems())
def test_the_pivots_are_the_leading_determinants(problem):
    A = whole_gram(problem)
    corners = [[row[:size] for row in A[:size]] for size in range(1, len(A) + 1)]
    assert eliminate(A)[1] == list(map(determinant, corners))


@given(with_redundant_columns(problems()))
def test_a_redundant_column_leaves_a_zero_pivot(problem):
    with pytest.raises(SingularMatrixError, match="combination"):
        eliminate(whole_gram(problem))

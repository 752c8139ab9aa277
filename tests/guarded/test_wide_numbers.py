"""The public functions give the same answers on either kind of wide number, in any context."""

import decimal
from fractions import Fraction

import pytest

from linreg_pure import (
    SingularMatrixError,
    StandardScaler,
    gradient_descent,
    lesson,
    normal_equation,
    normal_equation_pinv,
)
from linreg_pure.arithmetic import wide
from linreg_pure.guarded.numbers import settled
from linreg_pure.matrix import inverse, pinv, rank

from .. import oracle
from ..oracle import entries, floats, least_squares


@pytest.fixture(autouse=True, params=["as on MicroPython", "in a hostile decimal context"])
def surroundings(request, monkeypatch):
    if request.param == "as on MicroPython":
        monkeypatch.setattr(wide, "MICROPYTHON", True)
        assert isinstance(wide.with_digits(5, lambda widen: widen(1)), wide.Wide)
        yield
        return
    signals = list(decimal.getcontext().traps)
    hostile = decimal.Context(2, decimal.ROUND_UP, Emin=-3, Emax=3, clamp=1, traps=signals)
    for name in ("prec", "rounding", "Emin", "Emax", "clamp"):
        monkeypatch.setattr(decimal.DefaultContext, name, getattr(hostile, name))
    with decimal.localcontext(hostile) as context:
        yield
        assert decimal.getcontext() is context and repr(context) == repr(hostile)


@pytest.mark.parametrize(
    "A",
    [
        [[10**8, 10**8 + 1], [10**8 + 1, 10**8 + 2]],
        [[1 / (i + j + 1) for j in range(8)] for i in range(8)],
        [[0.7e-100, 0.3e100], [0.7e-100, 0.30000000001e100]],
    ],
)
def test_a_nearly_singular_matrix_inverts_to_the_last_digit(A):
    assert rank(A) == len(A)
    assert inverse(A) == pinv(A) == floats(oracle.pinv(A))


def test_a_matrix_that_is_singular_but_for_rounding():
    whole = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    A = [[k / 10 for k in row] for row in whole]
    assert rank(A) == rank(whole) == 2
    assert entries(pinv(A)) == pytest.approx([10 * p for p in entries(oracle.pinv(whole))])
    with pytest.raises(SingularMatrixError, match="rank is 2"):
        inverse(A)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[1.7e9 + k] for k in range(3)], [1, 3, 5]),
        ([[t, t * t] for t in range(1_700_000_000, 1_700_000_006)], [0.1, 4, 2, 8, 5, 7]),
        ([[1e-200, 0.1], [2e-200, 0.7], [3e-200, 0.2], [5e-200, 0.3]], [1, 2, 3, 4.5]),
    ],
)
def test_both_normal_equations_are_right_to_the_last_digit(X, y):
    assert normal_equation(X, y) == normal_equation_pinv(X, y) == floats(least_squares(X, y))


def test_redundant_columns_are_named_and_share_their_slope():
    X, y = [[x, 0.1 * x] for x in (1.5, 2.25, 7.0)], [1.515, 2.2725, 7.07]
    with pytest.raises(SingularMatrixError, match="redundant: column 1, column 2 "):
        normal_equation(X, y)
    assert normal_equation_pinv(X, y) == pytest.approx([0, 1, 0.1], abs=1e-13)


def test_decimals_are_scaled_and_descent_on_them_converges():
    Z = StandardScaler().fit_transform([decimal.Decimal("1000.25"), decimal.Decimal("1000.75")])
    assert Z == [[-1], [1]]
    assert gradient_descent(Z, [1, 5]).theta == pytest.approx([3, 2], rel=1e-7)


def test_digits_that_are_too_few_to_see_the_rank_are_doubled():
    """With 10 or 20 digits, this matrix looks singular."""
    A, tried = [[1, 1], [1, 1 + Fraction(1, 10**25)]], []

    def invert(widen):
        tried.append(widen(1) / 3)
        return lesson.matrix.inverse([list(map(widen, row)) for row in A])

    assert settled(invert, 10, "The inverse") == floats(oracle.pinv(A))
    assert len(tried) >= 4
    with pytest.raises(SingularMatrixError, match="more than 20,000 digits"):
        settled(lambda widen: lesson.matrix.inverse([[widen(0)]]), 5000, "The inverse")

"""The tails, against mpmath."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure.statistics.distributions import ENDLESS, f_tail, t_critical


@given(st.integers(1, 50), st.sampled_from([1, 2, 5, 39, 40, 200, 5000]), st.floats(-12, 4))
def test_p_values_are_accurate_far_into_the_tail(df1, df2, log_f):
    explained, rest = (Fraction(10**log_f) * df1 / df2).as_integer_ratio()
    with mpmath.workdps(60):
        x = mpmath.mpf(rest) / (explained + rest)
        expected = float(mpmath.betainc(df2 / 2, df1 / 2, 0, x, regularized=True))
    assert f_tail(explained, rest, df1, df2) == pytest.approx(expected, rel=2e-12, abs=1e-305)


@given(st.sampled_from([1, 2, 7, 100, 10**4, 10**9]), st.floats(0.01, 0.999999))
def test_the_critical_t_encloses_the_asked_probability(df, level):
    with mpmath.workdps(40):
        square = mpmath.mpf(t_critical(level, df)) ** 2
        inside = mpmath.betainc(0.5, df / 2, 0, square / (df + square), regularized=True)
        assert float(1 - inside) == pytest.approx(1 - level, rel=1e-11)


@given(st.sampled_from([1, 2, 3, 10, 99, 1000, 10**6]), st.floats(-6, 36))
def test_with_endless_degrees_of_freedom_f_is_chi_squared(df, deviations):
    chi2 = max(df + deviations * (2 * df) ** 0.5, 10.0**deviations * 1e-40)
    with mpmath.workdps(60):
        expected = float(mpmath.gammainc(df / 2, chi2 / 2, regularized=True))
    top, bottom = chi2.as_integer_ratio()
    found = f_tail(top, bottom * ENDLESS, df, ENDLESS)
    assert found == pytest.approx(expected, rel=1e-11 * max(1, df / 1000), abs=1e-305)


@given(st.floats(0.01, 0.999999))
def test_and_t_is_normal(level):
    expected = float(mpmath.sqrt(2) * mpmath.erfinv(level))
    assert t_critical(level, ENDLESS) == pytest.approx(expected, rel=1e-10)

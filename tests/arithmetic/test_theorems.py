"""The package's own number types, against the standard library's Fraction and float."""

import math
import operator
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure.arithmetic import wide
from linreg_pure.arithmetic.exact import integers, nearest, round_by_hand
from linreg_pure.arithmetic.rational import Rational, exact, sqrt
from linreg_pure.arithmetic.wide import Wide, length_in_digits, span_in_digits, with_digits

ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]

ints = st.integers(-9, 9) | st.integers(-(10**40), 10**40)
fractions = st.builds(Fraction, ints, st.integers(1, 12) | st.integers(1, 10**40))
floats = st.floats(allow_nan=False, allow_infinity=False)
rationals = st.builds(  # not in lowest terms
    lambda f, k: Rational(f.numerator * k, f.denominator * k), fractions, st.integers(1, 12)
)
numbers = ints | floats | fractions | rationals
widths = st.integers(2, 200)


def as_fraction(number):
    numerator, denominator = number.as_integer_ratio()
    assert denominator > 0
    return Fraction(numerator, denominator)


def rounded(value, bits):
    """The nearest number of so many binary digits. Python rounds a Fraction's ties to even."""
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() + 1 - bits)
    while value and abs(value) < unit * 2 ** (bits - 1):
        unit /= 2
    return round(value / unit) * unit


@given(rationals, numbers)
def test_a_rational_is_exact_with_any_number_on_either_side(a, b):
    """a ∘ b and b ∘ a are what Fractions give, for + − × and ÷. So are the comparisons."""
    for left, right in [(a, b), (b, a)]:
        exactly = as_fraction(left), as_fraction(right)
        for operation in ARITHMETIC if right else ARITHMETIC[:-1]:
            assert as_fraction(operation(left, right)) == operation(*exactly)
    for comparison in COMPARISONS:
        assert comparison(a, b) is comparison(as_fraction(a), as_fraction(b))
    assert (b < a, b > a) == (a > b, a < b)


@given(rationals, st.integers(0, 5))
def test_a_rational_has_the_sign_size_and_powers_of_its_fraction(a, power):
    """−a, |a| and aᵏ are what Fractions give, and a equals itself in lowest terms."""
    f = as_fraction(a)
    assert list(map(as_fraction, [-a, abs(a), a**power])) == [-f, abs(f), f**power]
    assert bool(a) is bool(f)
    assert [compare(a, exact(f)) for compare in COMPARISONS] == [c(f, f) for c in COMPARISONS]


@pytest.mark.parametrize("one", [Rational(1), Wide(1, 1, 10)])
def test_division_by_zero_is_an_error(one):
    for top, bottom in [(one, 0), (1, one - 1)]:
        with pytest.raises(ZeroDivisionError):
            operator.truediv(top, bottom)


@given(fractions.map(abs))
def test_a_root_is_exact_if_rational_and_otherwise_has_thirty_digits(a):
    """√(a²) = a, and |(√a)² − a| ≤ 4e-30 a"""
    assert as_fraction(sqrt(a * a)) == a
    assert abs(as_fraction(sqrt(a)) ** 2 - a) <= a * Fraction(4, 10**30)


@given(fractions, fractions, widths)
def test_a_wide_number_is_the_exact_result_rounded_once(a, b, bits):
    """a ∘ b = round(the exact a ∘ b), to the nearest number of that width, with ties to even."""
    left, right = (Wide(f.numerator, f.denominator, bits) for f in (a, b))
    a, b = rounded(a, bits), rounded(b, bits)
    assert (as_fraction(left), as_fraction(right)) == (a, b)
    for operation in ARITHMETIC if b else ARITHMETIC[:-1]:
        for pair in [(left, right), (left, b), (a, right)]:
            result = operation(*pair)
            assert (as_fraction(result), result.bits) == (rounded(operation(a, b), bits), bits)


@given(st.floats(1e-100, 1e100), st.floats(-1e100, -1e-100))
def test_a_wide_number_of_53_bits_is_a_float(a, b):
    """Within the range of floats, each operation gives the same bits."""
    left, right = (Wide(*x.as_integer_ratio(), bits=53) for x in (a, b))
    for operation in ARITHMETIC:
        assert as_fraction(operation(left, right)) == operation(a, b)


def test_a_wide_number_rounds_ties_to_even():
    found = [as_fraction(Wide(k, 1, bits=3)) for k in (9, 11, 13, 15, -9, -11)]
    assert found == [8, 12, 12, 16, -8, -12]


@pytest.mark.parametrize("on_micropython", [False, True])
@given(numbers, st.integers(5, 100))
def test_either_kind_of_wide_number_keeps_its_digits_at_any_size(on_micropython, a, digits):
    """|widen(a)⁸ − a⁸| ≤ 10³⁻ᵈ a⁸ with d digits, even where a float would overflow or vanish."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wide, "MICROPYTHON", on_micropython)
        found = with_digits(digits, lambda widen: math.prod([widen(a)] * 8))
    truth = as_fraction(a) ** 8
    assert abs(as_fraction(found) - truth) <= truth / 10 ** (digits - 3)


@given(fractions, st.integers(-1200, 850))
def test_rounding_by_hand_gives_the_nearest_float(a, exponent):
    """round(p/q) is Python's own p / q, down to the floats that vanish."""
    p, q = (a * Fraction(2) ** exponent).as_integer_ratio()
    assert round_by_hand(p, q) == nearest(p, q) == p / q


@given(st.lists(numbers, min_size=1, max_size=5))
def test_numbers_become_ints_over_one_denominator(values):
    """vᵢ = kᵢ/d"""
    numerators, denominator = integers(values)
    assert [Fraction(k, denominator) for k in numerators] == list(map(as_fraction, values))


@given(st.integers(1, 600), st.integers(-300, 300))
def test_digits_are_counted_to_within_a_few(digits, exponent):
    """10ᵈ − 1 has d digits, and lies about d powers of ten above 1, in any units."""
    number, unit = 10**digits - 1, Fraction(10) ** exponent
    assert digits <= length_in_digits(number) <= digits + 3
    assert abs(span_in_digits([0, unit, -number * unit]) - digits) <= 3

"""What counts as redundant or constant, and what the estimator then says."""

import array
import random
import warnings
from fractions import Fraction

import pytest
from pytest import approx

from linreg_pure import (
    DataError,
    LinearRegression,
    RedundancyWarning,
    SingularMatrixError,
    StandardScaler,
    hypothesis,
    normal_equation,
    normal_equation_pinv,
)

from .. import oracle
from ..models import theta

pytestmark = pytest.mark.usefixtures("each_way")


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("m", "low", "high"), [(30, -10, 40), (4, 37.8, 38), (2000, 537, 550)])
def test_a_copy_that_went_through_a_spreadsheet_is_redundant(seed, m, low, high):
    draw = random.Random(seed)
    celsius = [draw.uniform(low, high) for _ in range(m)]
    X, y = (
        [[c, float(f"{1.8 * c + 32:.15g}")] for c in celsius],
        [c + draw.random() for c in celsius],
    )
    with pytest.warns(RedundancyWarning, match="2 of 3.*column1, column2"):
        model = LinearRegression().fit(X, y)
    assert model.predict(X) == approx(LinearRegression().fit(celsius, y).predict(celsius))


def test_narrow_rows_give_the_same_bits_wherever_a_plain_row_stands():
    draw = random.Random(1)
    rows = [array.array("f", [c, 1.8 * c + 32]) for c in (draw.uniform(0, 40) for _ in range(30))]
    samples = [(row, row[0] + draw.random()) for row in rows]
    plain = ([20.0, 68.0], 20.5)
    with pytest.warns(RedundancyWarning):
        first, last = (
            LinearRegression().fit(*zip(*order)) for order in ([plain, *samples], [*samples, plain])
        )
    assert first.to_dict() == last.to_dict()
    assert first.coef_ == approx([0.5, 0.5 / 1.8], rel=0.05)


def test_removing_the_narrow_rows_restores_the_precision_of_the_others():
    X, y, row = [1 + k * 1e-9 for k in range(9)], list(range(9)), array.array("f", [1 + 2**-23])
    model = LinearRegression().fit(X, y).partial_fit([row], [4]).remove([row], [4])
    assert model.coef_ == [approx(1e9)]


def test_floats_that_vary_only_in_their_last_digits_are_constant_and_the_cures_work():
    x, y = [1.7e18 + 20 * i for i in range(100)], list(range(100))
    with pytest.warns(RedundancyWarning, match="subtract a base from the column, or give ints"):
        assert LinearRegression().fit(x, y).coef_ == [0]
    slope = float(oracle.least_squares([[v] for v in x], y)[1])
    for cured in ([v - 1.7e18 for v in x], list(map(int, x))):
        assert LinearRegression().fit(cured, y).coef_ == [slope]


@pytest.mark.parametrize(("typecode", "start", "step"), [("f", 1.7e9, 10), ("d", 1.7e18, 20_000)])
def test_real_spread_in_the_last_digits_is_not_constant(typecode, start, step):
    x, y = array.array(typecode, [start + step * i for i in range(100)]), list(range(100))
    model = LinearRegression().fit(x, y)
    assert theta(model) == oracle.floats(oracle.least_squares([[v] for v in x], y))
    assert model.coef_ == [approx(1 / step, rel=0.04)]


@pytest.mark.parametrize("huge", [1e12, 1e20, 9.97e36, -1e100])
@pytest.mark.parametrize("degree", [2, 3])
def test_one_huge_value_does_not_make_powers_redundant(huge, degree):
    x, y = [huge, 1.5, 2.5, 3.5, 4.5, 5.5], [0, 4.5, 7.5, 10.5, 13.5, 16.5]
    model = LinearRegression(degree=degree).fit(x, y)
    powers = [[Fraction(v) ** k for k in range(1, degree + 1)] for v in x]
    assert theta(model) == oracle.floats(oracle.least_squares(powers, y))
    assert model.coef_[0] == approx(3)


@pytest.mark.parametrize("typecode", "fd")
@pytest.mark.parametrize("fills", [1, 2, 9])
@pytest.mark.parametrize("fill", [1e15, 1e20, 9.97e36])
def test_fill_values_hide_neither_independence_nor_redundancy(typecode, fills, fill):
    draw = random.Random(3)
    pairs = [(draw.gauss(290, 3), draw.gauss(280, 3)) for _ in range(30)] + [(fill, fill)] * fills
    X, y = [array.array(typecode, pair) for pair in pairs], [draw.random() for _ in pairs]
    truth = oracle.least_squares(list(map(list, X)), y)
    assert theta(LinearRegression().fit(X, y)) == oracle.floats(truth)
    with pytest.warns(RedundancyWarning):
        copies = [array.array(typecode, [a, 0.3048 * a]) for a, _ in pairs]
        assert LinearRegression().fit(copies, y).rank_ == 2


@pytest.mark.parametrize("weight", [1e20, 1e40, 1e60])
def test_one_huge_weight_pins_the_line_and_hides_nothing(weight):
    x, y, weights = [0.1, 0.2, 0.35, 0.4, 0.5], [1.1, 2, 3.3, 3.9, 5.2], [1, 1, 1, weight, 1]
    through = [[v - 0.4] for v in x], [v - 3.9 for v in y]
    model = LinearRegression().fit(x, y, weights)
    assert model.coef_ == approx(oracle.least_squares(*through, intercept=False))
    assert model.summary().r2 < 1
    with pytest.warns(RedundancyWarning):
        assert LinearRegression().fit([[v, 0.3048 * v] for v in x], y, weights).rank_ == 2


def test_a_skewed_column_in_two_units_is_redundant():
    draw = random.Random(5)
    for typecode, sigma in (("d", 5), ("f", 3)):
        sizes = [draw.lognormvariate(0, sigma) for _ in range(500)]
        X = [array.array(typecode, [size, 0.3048 * size]) for size in sizes]
        with pytest.warns(RedundancyWarning):
            assert LinearRegression().fit(X, range(500)).rank_ == 2


@pytest.mark.parametrize("column", [[0.7, 0.1 * 7] * 3, [5] * 6])
def test_every_power_of_a_constant_has_slope_zero(column):
    with pytest.warns(RedundancyWarning, match="Constant"):
        assert LinearRegression(degree=5).fit(column, range(6)).coef_ == [0] * 5


def test_the_square_of_a_plus_or_minus_one_is_constant():
    with pytest.warns(RedundancyWarning, match=r"slope 0: column1\^2\."):
        assert theta(LinearRegression(degree=2).fit([-1, 1, 1], [1, 4, 6])) == [3, 2, 0]


def test_with_powers_the_standardised_coefficients_are_the_shortest():
    """Two rows of z = ±1 and two of z = ±2, but for a scale, leave a cubic's worth of freedom."""
    x, y = [1_700_000_000 + k for k in (-7, -1, 1, 7)], [1, 4, 2, 9]  # σ = 5
    z = [[Fraction(k, 5) ** power for power in range(1, 6)] for k in (-7, -1, 1, 7)]
    centred = [[v - sum(column) / 4 for v in column] for column in oracle.T(z)]
    slopes = oracle.least_squares(oracle.T(centred), y, intercept=False)
    with pytest.warns(RedundancyWarning):
        assert LinearRegression(degree=5).fit(x, y).coef_[-1] == approx(
            slopes[-1] / 5**5, rel=1e-12
        )


@pytest.mark.parametrize(
    "X", [[[1, k] for k in range(1, 6)], [[0.1 * k, 0.7 - 0.1 * k] for k in range(1, 6)]]
)
def test_terms_that_add_up_to_a_constant_make_r_squared_centred(X):
    summary = LinearRegression(fit_intercept=False).fit(X, [101, 99, 102, 100, 101]).summary()
    assert (summary.r2, summary.f_p) == (approx(0.0192, abs=5e-5), approx(0.824, abs=5e-4))
    assert (summary.df_model, summary.notes[-1:] != ["With no intercept, R² is uncentred."]) == (
        1,
        True,
    )


def test_a_full_set_of_indicators_is_an_intercept():
    X, y = [[1, 0], [1, 0], [0, 1], [0, 1], [0, 1]], [101, 99, 102, 100, 101]
    ours = LinearRegression(fit_intercept=False).fit(X, y).summary()
    usual = LinearRegression().fit([x[1] for x in X], y).summary()
    assert (ours.r2, ours.adj_r2, ours.f, ours.aic) == (usual.r2, usual.adj_r2, usual.f, usual.aic)


def test_a_target_that_is_constant_but_for_rounding_is_constant():
    y = [0.3] * 6 + [0.1 + 0.2] * 6
    model = LinearRegression().fit(range(12), y)
    summary = model.summary()
    assert (summary.r2, summary.f_p, summary.p) == (None, None, [None, None])
    assert "The target is constant" in str(summary)
    assert model.score(range(12), y) == 1


@pytest.mark.parametrize("solver", ["normal_equation", "gradient_descent"])
def test_a_row_that_the_data_says_nothing_of_is_named(solver):
    with pytest.warns(RedundancyWarning):
        model = LinearRegression(solver).fit([[1, 2], [2, 4], [3, 6]], [1, 2, 3])
    assert model.predict([[5, 10], [-1e9, -2e9]]) == approx([5, -1e9])
    with pytest.warns(RedundancyWarning, match="Row 2 .* says nothing of it. So do 1 more") as seen:
        assert model.predict([[5, 10], [5, 0], [0, 1]])[1] == approx(2.5)
    assert seen[0].filename == __file__
    for refuse in (model.confidence_interval, model.predict_interval, model.leverage):
        with pytest.raises(DataError, match="Row 1 breaks a relation"):
            refuse([[5, 0]])


def test_a_new_value_in_a_constant_column_is_such_a_row():
    with pytest.warns(RedundancyWarning):
        model = LinearRegression().fit([[0.3, 1], [0.1 + 0.2, 2], [0.3, 4]], [1, 2, 4])
    assert model.predict([[0.1 * 3, 9]]) == [9]
    with pytest.warns(RedundancyWarning, match="says nothing"):
        model.predict([[0.31, 9]])


def test_a_steady_sensor_warns_once():
    model = LinearRegression()
    with warnings.catch_warnings(record=True) as seen:
        warnings.simplefilter("always")
        for k in range(20):
            model.partial_fit([512], [k]).predict([512])
    assert [warning.filename for warning in seen] == [__file__]


def test_few_rows_of_many_features():
    draw = random.Random(6)
    X, y = [[draw.gauss(0, 1) for _ in range(200)] for _ in range(6)], [1, 4, 2, 8, 5, 7]
    with pytest.warns(RedundancyWarning, match="6 of 201"):
        assert LinearRegression().fit(X, y).predict(X) == approx(y, rel=1e-12)


CELSIUS, PULSE = [36.6, 37.1, 36.9, 37.4, 36.8, 37.0], [70, 76, 72, 80, 73, 74]


def test_a_redundant_pair_stays_redundant_once_it_is_standardised():
    X = [[c, 1.8 * c + 32] for c in CELSIUS]
    scaler = StandardScaler().fit(X)
    Z, (new,) = scaler.transform(X), scaler.transform([[37.25, 99.05]])
    with pytest.warns(RedundancyWarning, match="2 of 3.*column1, column2"):
        assert LinearRegression().fit(Z, PULSE).predict([new]) == approx([77.683], abs=5e-4)
    with pytest.raises(SingularMatrixError, match="column 1, column 2 "):
        normal_equation(Z, PULSE)
    assert hypothesis(normal_equation_pinv(Z, PULSE), new) == approx(77.683, abs=5e-4)


@pytest.mark.parametrize("scaled", [False, True])
def test_the_noise_that_a_subtraction_leaves_is_a_constant(scaled):
    times, y = [k / 10 for k in range(100, 109)], [1, 3, 4, 7, 9, 10, 13, 16]
    X = [[k, times[k + 1] - times[k]] for k in range(8)]
    if scaled:
        X = [[k, z] for k, (_, z) in enumerate(StandardScaler().fit_transform(X))]
    with pytest.warns(RedundancyWarning, match="slope 0: column2"):
        assert theta(LinearRegression().fit(X, y)) == [approx(7 / 12), approx(25 / 12), 0]
    with pytest.raises(SingularMatrixError, match="column 2 "):
        normal_equation(X, y)


@pytest.mark.parametrize("seed", range(10))
def test_start_end_and_duration_are_redundant_even_from_another_origin(seed):
    draw = random.Random(seed)
    starts = [draw.uniform(1e4, 1e4 + 10) for _ in range(20)]
    durations = [draw.uniform(0, 1) for _ in starts]
    X = [[start - 1e4, (start + d) - 1e4, d] for start, d in zip(starts, durations)]
    with pytest.warns(RedundancyWarning, match="3 of 4"):
        LinearRegression().fit(X, range(20))
    with pytest.raises(SingularMatrixError):
        normal_equation(X, range(20))


@pytest.mark.filterwarnings("ignore::linreg_pure.RedundancyWarning")
@pytest.mark.parametrize("degree", [1, 2])
def test_every_way_gives_one_verdict_on_either_side_of_the_rule(degree):
    """A column is a blend of two others, and noise that ranges from far below rounding to above."""
    draw, ranks = random.Random(0), set()
    for _ in range(150):
        noise, offset = 10 ** draw.uniform(-16, -6), draw.choice([0, 10, 1e4])
        X = [[draw.gauss(offset, 1), draw.gauss(0, 1)] for _ in range(12)]
        weight, y = draw.choice([0, 1.8]), [draw.random() for _ in X]
        X = [[a, b, 5 + weight * (a - b) + draw.gauss(0, noise)] for a, b in X]
        model = LinearRegression(degree=[1, degree, 1]).fit(X, y)
        other = LinearRegression("gradient_descent", degree=[1, degree, 1]).partial_fit(X, y)
        assert model.rank_ == other.rank_
        ranks.add(model.rank_ - degree)
        if degree == 1 and model.rank_ == 4:
            assert normal_equation(X, y) == theta(model)
        elif degree == 1:
            with pytest.raises(SingularMatrixError):
                normal_equation(X, y)
    assert ranks == {2, 3}

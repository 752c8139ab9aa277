"""Every container gives the bits that lists give, or is refused with the cause and the cure."""

import datetime
import pickle
import tracemalloc
from fractions import Fraction

import pytest
from pytest import approx

import linreg_pure as lp
from linreg_pure import DataError, LinearRegression, RedundancyWarning, StandardScaler
from linreg_pure.matrix import inverse, matmul, rank
from linreg_pure.vector import dot

from .. import oracle
from ..peers import FRAME, SERIES, WEIGHTS, X, numpy, pandas, polars, pyarrow, sparse, y

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # numpy.matrix


class OnlyArray:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


def named(array):
    return dict(zip("abc", array.T))


CONTAINERS = {
    "array": numpy.array,
    "by columns": numpy.asfortranarray,
    "objects": lambda array: array.astype(object),
    "matrix": numpy.matrix,
    "masked": numpy.ma.array,
    "records": lambda array: numpy.rec.fromarrays(array.T, names="a,b,c"),
    "only __array__": OnlyArray,
    "pandas": lambda array: pandas.DataFrame(named(array)),
    "nullable": lambda array: pandas.DataFrame(named(array)).astype("Float64"),
    "repeated names": lambda array: pandas.DataFrame(array, columns=list("aab")),
    "series of lists": lambda array: pandas.Series(array.tolist()),
    "list of series": lambda array: [row for _, row in pandas.DataFrame(named(array)).iterrows()],
    "polars": lambda array: polars.DataFrame(named(array)),
    "arrow": lambda array: pyarrow.table(named(array)),
    "csr": sparse.csr_matrix,
    "csc": sparse.csc_array,
    "coo": sparse.coo_matrix,
    "dok": sparse.dok_array,
}
ROWS = {
    "arrays": list,
    "scalars": lambda array: list(map(list, array)),
    "matrices": lambda array: list(numpy.matrix(array)),
    "sparse": lambda array: list(sparse.csr_matrix(array)),
    "polars": lambda array: list(map(polars.Series, array)),
}
TYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g", ">f8", ">i4"]


def sums(model):
    return dict(model.to_dict(), feature_names=None, checksum=None)


@pytest.mark.parametrize("make", [*CONTAINERS.values(), *ROWS.values()], ids=[*CONTAINERS, *ROWS])
def test_every_container_gives_the_bits_of_lists(make):
    rows, given = X.tolist(), make(X)
    expected = LinearRegression().fit(rows, y.tolist())
    model = LinearRegression().fit(given, y)
    assert sums(model) == sums(expected) == sums(LinearRegression().fit(given, iter(y)))
    assert model.predict(given).tolist() == expected.predict(rows)
    assert model.score(given, y) == expected.score(rows, y.tolist())
    assert lp.normal_equation(given, y) == lp.normal_equation(rows, y.tolist())
    assert matmul(given, [1, 2, 3]) == matmul(rows, [1, 2, 3])
    scores = StandardScaler().fit_transform(given)
    assert numpy.array_equal(scores, StandardScaler().fit_transform(rows))


@pytest.mark.parametrize("make", ROWS.values(), ids=list(ROWS))
def test_rows_may_come_one_by_one(make):
    assert sums(LinearRegression().fit(iter(make(X)), y)) == sums(LinearRegression().fit(X, y))
    assert lp.hypothesis([1, 2, 3, 4], make(X)[0]) == lp.hypothesis([1, 2, 3, 4], X[0].tolist())


@pytest.mark.parametrize(
    "make",
    [pandas.Series, pandas.DataFrame, polars.Series, pyarrow.array, OnlyArray, sparse.coo_array],
)
def test_y_and_the_weights_may_be_in_any_container(make):
    expected = LinearRegression().fit(X.tolist(), y.tolist(), WEIGHTS.tolist())
    assert sums(LinearRegression().fit(X, make(y), make(WEIGHTS))) == sums(expected)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_numeric_type_is_read_exactly(dtype):
    given = numpy.abs(X[:40] * [2, 1, 0.5]).round(dtype != "?").astype(dtype)
    given[::3, 1] = 0
    exact = [[Fraction(*x.astype("g").as_integer_ratio()) for x in row] for row in given]
    expected = [float(theta) for theta in oracle.least_squares(exact, y[:40].tolist())]
    for form in (given, list(given), list(map(list, given)), given.astype(object)):
        model = LinearRegression().fit(form, y[:40])
        assert [model.intercept_, *model.coef_] == expected


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
def test_an_int_column_beside_floats_stays_exact(frame):
    given = frame({"t": 17 * 10**17 + numpy.array([0, 10, 20, 30]), "x": [0.5, 0, 0, 2]})
    assert LinearRegression().fit(given, [0, 1, 2, 3]).coef_.tolist() == [0.1, 0]


@pytest.mark.parametrize("dtype", ["<f4", ">f4"])
@pytest.mark.parametrize(
    "make",
    [
        *[numpy.array, pandas.DataFrame, OnlyArray, iter, list, ROWS["scalars"]],
        lambda array: numpy.array(ROWS["scalars"](array), dtype=object),
        lambda array: polars.DataFrame(array.astype("f4")),
        lambda array: sparse.csr_array(array.astype("f4")),
    ],
)
def test_single_precision_columns_carry_their_own_rounding(make, dtype):
    both = numpy.column_stack([X[:, 1], X[:, 1] * 0.3048]).astype(dtype)
    with pytest.warns(RedundancyWarning):
        assert LinearRegression().fit(make(both), y).rank_ == 2
    assert rank(make(both)) == 1


needs_long = pytest.mark.skipif(
    numpy.finfo(numpy.longdouble).nmant < 63, reason="longdouble is no longer than a float here"
)


@needs_long
@pytest.mark.parametrize("make", [numpy.array, list, pandas.Series])
@pytest.mark.parametrize("step", [1, 0.25, 2.0**-60, 2.0**100])
def test_longdouble_keeps_its_digits(make, step):
    x, targets = make((numpy.longdouble(2**60) + numpy.arange(4)) * step), [1, 2, 4, 3]
    model = LinearRegression().fit(x, targets)
    assert model.coef_[0] == lp.normal_equation(x, targets)[1] == 0.8 / step
    assert list(model.predict(x)) == approx([1.3, 2.1, 2.9, 3.7])
    scaler = pickle.loads(pickle.dumps(StandardScaler().fit(x)))
    assert numpy.ravel(scaler.transform(x)) == approx((numpy.arange(4) - 1.5) / 1.25**0.5)


@needs_long
def test_longdouble_counts_as_rounded():
    feet = X[:, 1].astype("g") / 3
    with pytest.warns(RedundancyWarning):
        assert LinearRegression().fit(numpy.column_stack([feet, feet * 0.3048]), y).rank_ == 2
    A = X[:3].astype("g") / 3
    assert inverse(A) == approx(numpy.linalg.inv(A.astype(float)))


def doors(given):
    """The ways in for three rows of a container."""
    width = given.shape[1] if len(getattr(given, "shape", ())) == 2 else 1
    model = LinearRegression().fit(X[:, :width], y)
    return [
        lambda: LinearRegression().fit(given, [1, 3, 5]),
        lambda: model.predict(given),
        lambda: model.predict_interval(given),
        lambda: lp.normal_equation(given, [1, 3, 5]),
        lambda: StandardScaler().fit(given),
    ]


@pytest.mark.parametrize("make", [numpy.array, list, lambda times: list(times[:, None])])
@pytest.mark.parametrize("unit", ["Y", "M", "D", "s", "us", "ns"])
@pytest.mark.parametrize(("kind", "cure"), [("m8", "Divide durations"), ("M8", "Subtract a start")])
def test_times_are_refused_in_every_unit(make, unit, kind, cure):
    for door in doors(make(numpy.array([0, 12, 24], f"{kind}[{unit}]"))):
        with pytest.raises(DataError, match=cure):
            door()


@pytest.mark.parametrize("frame", [pandas.DataFrame, polars.DataFrame, pyarrow.table])
@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["Rome", "Oslo", "Rome"], "row 1, column 2, 'odd'.*'Rome'.*OneHotEncoder"),
        ([1, None, 3], "row 2, column 2, 'odd'.*leave its row out"),
        ([1.0, 2.0, float("inf")], "row 3, column 2, 'odd'.*leave its row out"),
        ([datetime.datetime(2020, 1, d) for d in (1, 2, 3)], "'odd'.*Subtract a start"),
        ([datetime.date(2020, 1, d) for d in (1, 2, 3)], "'odd'.*Subtract a start"),
        ([datetime.timedelta(d) for d in (1, 2, 3)], "'odd'.*Divide durations"),
    ],
)
def test_a_refusal_names_the_column_and_the_cure(frame, values, message):
    for door in doors(frame({"size": [1.0, 2.0, 4.0], "odd": values})):
        with pytest.raises(DataError, match=message):
            door()


def test_missing_values_are_named():
    masked = numpy.ma.array([1.0, 2, 3], mask=[0, 1, 0])
    for column in (pandas.Series([1, None, 3], dtype="Int64"), masked, list(masked), iter(masked)):
        with pytest.raises(DataError, match="row 2"):
            LinearRegression().fit(column, [1, 2, 3])
    with pytest.raises(DataError, match=r"y\[1099\] \(row 1100, column 1, 'price'\)"):
        LinearRegression().fit(FRAME, SERIES.mask(numpy.arange(1100) == 1099))


@pytest.mark.parametrize(
    ("given", "target", "message"),
    [
        (X + 1j, y, "real and imaginary parts"),
        (X[:, :, None], y, r"shape \(1100, 3, 1\). Reshape"),
        (X, y[:-1], "1100 row.* for 1099 value"),
        (FRAME, SERIES[1:], "1100 row.* for 1099 value"),
        (X[:0], y[:0], "empty"),
        (FRAME[[]], y, "0 feature"),
        (numpy.float64(3), y, "Give a list"),
        (polars.LazyFrame(named(X)), y, "Collect its rows in"),
        (polars.DataFrame({"id": polars.Series([2**100], dtype=polars.Int128)}), [1], "'id' of X"),
        (polars.DataFrame({"xyz": X}), y, "'xyz'.*a column of its own"),
        (sparse.csr_array((1100, 10**6)), y, "the limit is 1000"),
    ],
)
def test_other_containers_are_refused_with_the_cause(given, target, message):
    with pytest.raises(DataError, match=message):
        LinearRegression().fit(given, target)


def test_a_sparse_matrix_is_filled_in_a_block_at_a_time():
    def peak(m):
        k = numpy.arange(m)
        given = sparse.csr_array((numpy.ones(m), (k, k % 20)))
        tracemalloc.start()
        LinearRegression(fit_intercept=False).fit(given, k)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    small = peak(2000)
    assert peak(16_000) < 1.5 * small


# Labels


def test_rows_whose_labels_disagree_are_never_paired():
    model, before = LinearRegression().fit(FRAME, SERIES), LinearRegression().fit(FRAME, y)
    weights = pandas.Series(WEIGHTS, FRAME.index)
    for other in (SERIES[::-1], SERIES.reset_index(drop=True), SERIES[::-1].to_frame()):
        for call in (
            *[model.fit, model.partial_fit, model.remove, model.score],
            *[lp.normal_equation, lp.normal_equation_pinv, lp.gradient_descent],
            lambda X, y: lp.cost([0, 0, 0, 0], X, y),
            lambda X, y: lp.plot_residuals(model, X, y),
            lambda X, y: dot(X["a"], y),
        ):
            with pytest.raises(
                DataError,
                match=r"Row 1 has the label.*reset, give .*to_numpy.*shuffled, give .*\.loc\[",
            ):
                call(FRAME, other)
    for call in (
        lambda: model.fit(FRAME, y, weights[::-1]),
        lambda: model.fit(X, SERIES, weights[::-1]),
        lambda: model.predict_interval(FRAME, sample_weight=weights[::-1]),
    ):
        with pytest.raises(DataError, match=r"sample_weight\.loc"):
            call()
    assert model.to_dict() == before.to_dict()
    assert model.fit(FRAME, SERIES[::-1].loc[FRAME.index]).to_dict() == before.to_dict()


@pytest.mark.parametrize(
    "index",
    [
        [0.5, float("nan"), 2],
        ["a", "a", "b"],
        pandas.array([1, None, 2], dtype="Int64"),
        pandas.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
        pandas.date_range("2020", periods=3),
    ],
)
def test_any_kind_of_label_is_compared(index):
    x, target = pandas.Series([1, 2, 3], index), pandas.Series([3, 5, 7], index)
    assert LinearRegression().fit(x, target).coef_.tolist() == [2]
    with pytest.raises(DataError, match="Row 2 has the label"):
        LinearRegression().fit(x, target.iloc[[0, 2, 1]])


@pytest.mark.parametrize("wrap", [list, iter])
def test_a_series_as_a_row_must_have_the_columns_in_order(wrap):
    model, scaler, row = (
        LinearRegression().fit(FRAME, y),
        StandardScaler().fit(FRAME),
        FRAME.iloc[0],
    )
    for call in (model.predict, model.leverage, scaler.transform):
        assert numpy.array_equal(call(wrap([row])), call(FRAME[:1]))
        for rows in ([row[::-1]], [row, row[::-1]]):
            with pytest.raises(DataError, match="the same.* order"):
                call(wrap(rows))
        with pytest.raises(DataError, match=r"give \[x\] and not x"):
            call(row[::-1])
    for call in (model.fit, lp.normal_equation):
        with pytest.raises(DataError, match="Row 2 has the labels"):
            call(wrap([row, row[::-1]]), [1, 2])


@pytest.mark.parametrize("kind", ["pandas", "polars", "arrow", "records", "list of series"])
def test_names_are_kept_and_checked(kind):
    model = LinearRegression().fit(CONTAINERS[kind](X), y)
    assert model.summary().terms == ["intercept", *model.feature_names_in_] == ["intercept", *"abc"]
    for other in (
        FRAME[["b", "a", "c"]],
        FRAME.rename(columns={"a": "z"}),
        FRAME.rename(columns={"a": 0}),
    ):
        for call in (model.predict, model.predict_interval, lambda f: model.partial_fit(f, y)):
            with pytest.raises(DataError, match="same columns"):
                call(other)


def test_numbered_columns_and_the_scaler_notice_a_new_order():
    with pytest.raises(DataError, match="same columns"):
        LinearRegression().fit(pandas.DataFrame(X), y).predict(pandas.DataFrame(X)[[1, 0, 2]])
    with pytest.raises(DataError, match="same, in order"):
        StandardScaler().fit(FRAME).transform(FRAME[["b", "a", "c"]])


def test_the_advice_on_labels_says_which_cure_pairs_the_right_rows():
    frame = pandas.DataFrame({"x": [3, 1, 2, 4]})
    series = pandas.Series([6, 2, 4, 8], index=[2, 0, 1, 3])
    with pytest.raises(DataError, match=r"one index was reset, give y.to_numpy\(\)\. Only if"):
        LinearRegression().fit(frame, series)
    assert LinearRegression().fit(frame, series.to_numpy()).coef_.tolist() == [2]


ATTRIBUTES = "baselines series_name name mask tocsr typecode digits blocks dtype exactly"
ATTRIBUTES += " column_names denominator is_finite to_frame width design"


@pytest.mark.parametrize("name", ATTRIBUTES.split())
def test_a_column_may_have_the_name_of_any_attribute(name):
    frame = FRAME.rename(columns={"a": name})

    def results(frame):
        model = LinearRegression().fit(frame, SERIES).partial_fit(frame, SERIES)
        found = [model.remove(frame, SERIES).predict(frame), model.score(frame, SERIES)]
        found += [model.predict([frame.iloc[0]]), model.predict(iter([frame.iloc[0]]))]
        found += [StandardScaler().fit(frame).transform(frame), lp.normal_equation(frame, SERIES)]
        return [numpy.ravel(each).tolist() for each in found]

    assert results(frame) == results(FRAME)


@pytest.mark.parametrize("kind", ["u1", "u2", "u8", "i2", "f4"])
def test_an_export_takes_numpy_s_narrow_numbers(kind):
    module, x = {}, numpy.array([10, 120, 230], kind)
    exec(LinearRegression().fit(x, [1, 12, 23]).to_source(), module)
    for given in (x[0], [x[0]], x[:1]):
        assert module["predict"](given) == approx(1, rel=1e-14)


def test_several_targets_must_keep_their_names_and_order():
    Y = pandas.DataFrame({"p": y, "q": -y}, FRAME.index)
    model = LinearRegression().fit(FRAME, Y)
    for same in (model, LinearRegression.from_dict(model.to_dict()), model.without("a")):
        rows = FRAME[list(same.feature_names_in_)]
        for call in (same.partial_fit, same.remove, same.score):
            with pytest.raises(DataError, match="the same columns in the same order"):
                call(rows, Y[["q", "p"]])
        assert same.score(rows, Y) == approx(same.for_target(1).score(rows, Y["q"]))

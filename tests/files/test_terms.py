"""Terms and dates give what their formulas do, and a second file is read as the first was."""

import math
import pickle
from datetime import date

import pytest

from linreg_pure import DataError, LinearRegression

TEXT = "a,b,g,y\n1,4,p,2\n2,9,q,3\n4,16,r,5\n8,25,p,7\n"
A, B = [1, 2, 4, 8], [4, 9, 16, 25]


@pytest.mark.parametrize(
    ("term", "name", "formula"),
    [
        ("log(a)", "log(a)", lambda a, b: math.log(a)),
        ("SQRT( B )", "sqrt(b)", lambda a, b: math.sqrt(b)),
        ("a^2", "a^2", lambda a, b: a * a),
        ("a^-1", "a^-1", lambda a, b: 1 / a),
        ("log(a)^3", "log(a)^3", lambda a, b: math.log(a) ** 3),
        ("1:2", "a:b", lambda a, b: a * b),
        ("a:b^2:sqrt(b)", "a:b^2:sqrt(b)", lambda a, b: a * b * b * math.sqrt(b)),
        ("log(a:b^-1)", "log(a:b^-1)", lambda a, b: math.log(a / b)),
    ],
)
def test_a_term_is_its_formula(read, term, name, formula):
    table = read(TEXT, "y", term)
    assert table.names == [name]
    assert [x for (x,) in table.X] == pytest.approx(list(map(formula, A, B)), rel=1e-14)


def test_the_target_may_be_a_term(read):
    table = read(TEXT, "log(y)")
    assert (table.target, table.y) == ("log(y)", [math.log(y) for y in (2, 3, 5, 7)])
    assert table.names == ["a", "b", "g=q", "g=r"]


def test_a_column_of_the_same_name_wins(read):
    text = "x,x^2,log(x),a:b,size (m),y\n2,5,6,7,8,1\n"
    features = ["x^2", "log(x)", "a:b:x", "size (m)^2", "x^3"]
    assert read(text, "y", features).X == [[5, 6, 14, 64, 8]]


def test_powers_and_products_of_whole_numbers_are_exact(read):
    t = 1_700_000_001
    assert [[t**2, t**3]] == read(f"t,y\n{t},1\n", "y", ["t^2", "t:t^2"]).X


def test_text_in_a_product_has_a_baseline_if_the_rest_is_in_the_model(read):
    table = read(TEXT, "y", ["a", "g", "a:g"])
    assert table.names == ["a", "g=q", "g=r", "a:g=q", "a:g=r"]
    assert table.X[1:3] == [[2, 1, 0, 2, 0], [4, 0, 1, 0, 4]]
    assert read(TEXT, "y", ["g", "g:a"]).names[2:] == ["g=p:a", "g=q:a", "g=r:a"]


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ("log(x)", r"Line 3: log\(x\) has no finite value at 0"),
        ("sqrt(x)", r"Line 4: sqrt\(x\) has no finite value at -1"),
        ("x^-2", r"Line 3: x\^-2 has no finite value at 0"),
        ("z^2", "Line 4: z"),
        ("z:z", "Line 4: z:z"),
        ("x^0", "a power from 1 to 30"),
        ("x^0.5", "no column .* A term is like"),
        ("exp(x)", "no column .* A term is like"),
        ("print('x')", "no column .* A term is like"),
        ("log(" * 500 + "x" + ")" * 500, "no column .* A term is like"),
        ("log(g)", "'g' is text"),
        ("log(y)", "twice"),
        (["x:z", "z:x"], "twice"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_term_is_named(read, features, message):
    with pytest.raises(DataError, match=message):
        read("x,z,g,y\n1,1.5,p,1\n0,1,q,2\n-1,1e200,p,3\n", "y", features)


def day(*parts):
    return (date(*parts) - date(1970, 1, 1)).days


def test_dates_are_the_feature_if_there_is_no_other(read):
    rows = "2024-01-01,1\n2024-01-02,3\n2024-01-04,7\n2024-01-08,15\n"
    for text in ("date,y\n" + rows, "date,y\n" + rows * 3, rows):
        X, y, *_ = read(text)
        assert X[0] == [day(2024, 1, 1)]
        assert LinearRegression().fit(X, y).coef_ == [2.0]


def test_beside_other_features_dates_count_when_named(read):
    text = (
        "date,x,y\n2024-01-01T06:00,1,1\n2024-01-01 12:00:00.0Z,5,3\n2024-01-02T00:00+06:00,2,7\n"
    )
    assert "Left out date: it holds dates. See --features." in read(text).notes
    assert [[day(2024, 1, 1) + part] for part in (0.25, 0.5, 0.75)] == read(text, "y", "date").X
    batches = "date,x,y\n" + "2024-01-01,1,1\n2024-02-01,2,5\n" * 2
    assert read(batches).names == ["date=2024-02-01", "x"]
    assert read(batches, "y", "date", categorical="date").names == ["date=2024-02-01"]


def test_other_spellings_need_their_format(read):
    text = "date,y\n01/02/2024,1\n03/02/2024,2\nNA,3\n"
    with pytest.raises(DataError, match="dates such as '01/02/2024'.*--date-format"):
        read(text)
    assert [[day(2024, 2, 1)], [day(2024, 2, 3)]] == read(text, date_format="%d/%m/%Y").X
    assert read("d,y\n20240131,1\n20240201,2\n", date_format="%Y%m%d").X[1] == [day(2024, 2, 1)]
    with pytest.raises(DataError, match="Line 4, column 'd': '2024-02-30' is not a date"):
        read("d,y\n2024-02-28,1\n2024-02-29,2\n2024-02-30,3\n")


def sites(names):
    return "site,x,y\n" + "".join(f"{s},{k * k},{k}\n" for k, s in enumerate(names * 2))


def test_levels_worked_out_afresh_are_refused_by_the_model(read):
    first, second = read(sites("ABC")), read(sites("ACD"))
    model = LinearRegression().fit(first.X, first.y)
    assert len(model.predict(first.X)) == 6
    with pytest.raises(DataError, match="site=D"):
        model.predict(second.X)


def test_so_is_a_table_that_differs_only_in_its_baseline(read):
    first, second = read(sites("ABC")), read(sites(["A2", "B", "C"]))
    assert first.names == second.names
    model, other = (LinearRegression().fit(table.X, table.y) for table in (first, second))
    for call in (
        lambda: model.predict(second.X),
        lambda: pickle.loads(pickle.dumps(model)).leverage(second.X),
        lambda: model.partial_fit(second.X, second.y),
        lambda: model + other,
    ):
        with pytest.raises(DataError, match="baseline.*A2.*like="):
            call()
    assert model.fit(second.X, second.y).predict(second.X) == other.predict(second.X)


def test_a_title_with_a_comma_over_a_table_with_no_header(read):
    assert read("Trial 4, north field\nas measured\n1,5,2\n2,3,4\n3,8,7\n").y == [2, 4, 7]


def test_like_reads_a_file_with_the_first_ones_levels(read):
    first = read(sites("ABC"))
    second = read("x,site\n1,C\n2,a\n", like=pickle.loads(pickle.dumps(first)))
    assert second[:4] == ([[0, 1, 1], [0, 0, 2]], [], first.names, "y")
    assert read("site,x,y\nB,1,\n", like=second)[:2] == ([[1, 0, 1]], [])
    assert read("site,x,y\nB,1,5\nB,2,6\nTotal,3,11\n", like=first).y == [5, 6]
    with pytest.raises(DataError, match="Line 4, column 'site': .* level 'D'"):
        read(sites("ACD"), like=first)


def test_a_second_file_may_start_with_a_spreadsheets_error(read):
    second = read("n,x\nBob,#DIV/0!\nAnn,1\nEve,2\n", like=read("x,y\n1,3\n2,5\n"))
    assert second.X == [[1], [2]] and "Left out line 2" in second.notes[0]


def test_like_keeps_terms_and_marks(read):
    first = read("x;y\n1.250;1,5\n2.500,5;2\n-9;3\n", "y", "x^2", missing=-9)
    assert read("x\n1.250\n-9\n", like=first).X == [[1250**2]]
    assert read("x\n1.250\n1.5\n", like=first).X == [[1.25**2], [2.25]]
    with pytest.raises(DataError, match="like= chooses the columns"):
        read("x\n1\n", features="x", like=first)
    with pytest.raises(DataError, match="a whole table"):
        read("x\n1\n", like=first.X)

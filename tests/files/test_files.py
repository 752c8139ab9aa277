"""Files as people save them give the values of a clean one, or an error that names the cause."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, read_table

X, Y = [[1.5, 2000], [2.25, 1000], [-3, 12500], [4, 7]], [10, 20.5, 30, 45]
CLEAN = "a,b,y\n1.5,2000,10\n2.25,1000,20.5\n-3,12500,30\n4,7,45\n"


@pytest.fixture
def read(tmp_path):
    def reader(text, *arguments, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_table(path, *arguments, **options)

    return reader


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned": "  " + CLEAN.replace(",", "    ").replace("\n", "\n "),
    "padded": CLEAN.replace(",", " , "),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "title": "Survey of 2024\nMade by us, for you\n\n" + CLEAN,
    "padded title": "Survey,,\n,,\n" + CLEAN,
    "title with a number": "Year,2024,\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# one, two, three\n" + CLEAN.replace("-3", "# 9,9,9\n-3") + "# end\n",
    "many comments": "# remark\n" * 300 + CLEAN,
    "header in a comment": "# " + CLEAN,
    "numpy header": "# " + CLEAN.replace(",", " "),
    "units": CLEAN.replace("y\n", "y\n(m),(kg),(s)\n"),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "trailing columns": CLEAN.replace("\n", ",,\n"),
    "leading column": "," + CLEAN.replace("\n", "\n,"),
    "footer": CLEAN + "\nSource: synthetic,,\n",
    "total under a note": "n,"
    + CLEAN.replace("\n", "\nx,").removesuffix("x,")
    + "Total y,9,15507,105.5\nMax,4,12500,45\nSource: synthetic,,,\n",
    "title with a comma": "Sales, by month, net\n" + CLEAN,
    "some units": CLEAN.replace("y\n", "y\n-,kg,s\n"),
    "underlined": CLEAN.replace("y\n", "y\n--,--,--\n").replace(",", "  "),
    "printed frame": "  a b y\n0 1.5 2000 10\n1 2.25 1000 20.5\n2 -3 12500 30\n3 4 7 45\n",
    "plain units": CLEAN.replace("y\n", "y\nm,kg,s\n"),
    "octave": "% " + CLEAN.replace(",", " ") + "% end\n",
    "title with numbers": "Run 3 2024\n" + CLEAN.replace(",", " "),
    "remarks on one row": CLEAN.replace("y\n", "y,remark\n").replace("30", "30,redo"),
    "sum at the side": CLEAN.replace("\n", ",,,\n").replace("10,,,", "10,,slope,2.5"),
    "addresses": "at,a,b,y\n"
    "90210 A St,1.5,2000,10\n90211 B St,2.25,1000,20.5\n90212 C St,-3,12500,30\n"
    "90213 D St,4,7,45\n",
    "accounting": CLEAN.replace("-3", "$(3.00)"),
    "total": CLEAN + "Total,15507,105.5\n",
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "german": "a;b;y\n1,5;2.000;10 €\n2,25;1.000;20,5 €\n-3;12.500;30 €\n4;7;45 €\n",
    "french": "a;b;y\n1,5;2\u202f000;10\n2,25;1 000;20,5\n−3;12\xa0500;30\n4;7;45\n",
    "american": 'a,b,y\n1.5,"2,000",$10\n2.25,"1,000",$20.50\n(3),"12,500",$30\n4,7,$45\n',
    "full width": CLEAN.replace("1.5", "１．５"),
    "percent": "a,b,y\n150%,2000,10\n225%,1000,20.5\n-300%,12500,30\n400 %,7,45\n",
    "pandas index": ",a,b,y\n0,1.5,2000,10\n1,2.25,1000,20.5\n2,-3,12500,30\n3,4,7,45\n",
    "r row names": '"a" "b" "y"\n1 1.5 2000 10\n2 2.25 1000 20.5\n3 -3 12500 30\n4 4 7 45\n',
    "identifier": "CarID,a,b,y\n7,1.5,2000,10\n3,2.25,1000,20.5\n9,-3,12500,30\n8,4,7,45\n",
    "names": 'n,a,b,y\n#1,1.5,2000,10\n"B\nb",2.25,1000,20.5\nC,-3,12500,30\nD,4,7,45\n',
    "missing": CLEAN + "NA,1,2\n1,?,2\n1,2,\n#N/A,1,2\n1,nan,2\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_every_spelling_gives_the_same_table(read, text):
    assert read(text)[:4] == (X, Y, ["a", "b"], "y")


@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 3), min_size=1),
    st.sampled_from(",\t "),
    st.booleans(),
)
def test_whatever_csv_writes_reads_back_exactly(tmp_path_factory, rows, delimiter, header):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "round_trip.csv"
    csv.writer(text, delimiter=delimiter).writerows([("a", "b", "y")] * header + rows)
    path.write_bytes(text.getvalue().encode())
    table = read_table(path)
    assert [(*x, y) for x, y in zip(table.X, table.y)] == rows


def test_without_a_header_columns_are_numbered(read):
    assert read(CLEAN[6:])[:4] == (X, Y, ["column1", "column2"], "column3")
    assert read("2019,2020\n1,2\n3,5\n", header=True)[:4] == ([[1], [3]], [2, 5], ["2019"], "2020")


def test_aligned_headings_may_hold_spaces(read):
    assert read("floor area   sale price\n10   20\n12   25\n").names == ["floor area"]


def test_columns_are_chosen_by_name_in_any_case_or_by_number(read):
    assert read(CLEAN, "A", ["3"])[1:4] == ([1.5, 2.25, -3, 4], ["y"], "a")
    with pytest.raises(DataError, match="no column 'z'. The columns are: a, b, y"):
        read(CLEAN, "z")


def test_a_feature_that_counts_the_rows_is_kept_under_a_real_name(read):
    rows = "".join(f"{k},{k % 3},{k * k}\n" for k in range(1, 13))
    assert read("month,ads,sales\n" + rows).names == ["month", "ads"]
    assert read(rows).names == ["column2"]
    assert read("id,ads,sales\n" + rows, features="id").names == ["id"]


def test_text_becomes_indicators_and_each_decision_is_reported(read):
    table = read("id,side,y\n1,west,1\n2,East,2\n3,west ,3\n4,ＷＥＳＴ.,4\n5,aloft,NA\n6,East,5\n")
    assert (table.X, table.names) == ([[1], [0], [1], [1], [0]], ["side=west"])
    for words in ("last column, y", "Left out id", "baseline is East", "case", "value: line 6"):
        assert words in " ".join(table.notes)


def test_a_level_may_first_appear_late(read):
    table = read("g,y\n" + "b,1\nc,2\n" * 1000 + "a,3\n")
    assert (table.names, table.X[-1]) == (["g=b", "g=c"], [0, 0])


def test_numbers_may_be_read_as_levels(read):
    assert read("g,y\n1,1\n2,2\n3+,4\n", categorical="g").names == ["g=2", "g=3+"]


def test_long_integers_stay_exact(read):
    assert read("t,y\n1700000000000000001,1\n1700000000000000002,2\n").X[0] == [17 * 10**17 + 1]


def test_a_late_cell_can_settle_the_decimal_mark(read):
    assert read("x;y\n" + "1,234;1\n" * 2000 + "1,5;2\n").X[0] == [1.234]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "5,oops,6\n", "Line 6, column 'b': 'oops'"),
        ("1,oops\n2,3\n4,5\n6,7\n", "Line 1, column 'column2': 'oops'"),
        (CLEAN + "1,2,3\n" * 2000 + '1,"2\n",3\n1,1_0,3\n', "Line 2008, column 'b': '1_0'"),
        ("x,y\n" + "unknown,1\n" * 900 + "1,1\n2,2\n", "Line 2, column 'x': 'unknown'"),
        ("size,price\n50,120,500\n70,180,000\n", "Line 2 has 3 cell"),
        ("city,y\nA,unknown\nA,1\nB,2\nA,3\n", "Line 2, column 'y'"),
        ("0,1,target\n1.5,2,3\n2,3,4\n", "--header"),
        (CLEAN + "#####,5,6\n1,2,3\n", "Line 6"),
        ('x,y\n1,"950 €"\n2,"1.200 €"\n', "--decimal"),
        ("x,y\n" + "1,950 €\n" * 2000 + "2,1.200 €\n", "Line 2002.*--decimal"),
        ("x\ty\n" + "1\t999\n" * 2000 + "2\t1.000\n", "Line 2002.*--decimal"),
        (CLEAN + "5,inf,6\n", "Line 6"),
        (CLEAN + "#DIV/0!,5,6\n", "Line 6"),
        (CLEAN + "5,1e999,6\n", "Line 6"),
        (CLEAN + "5,6\n7,8,9\n", "Line 6 has 2 cell"),
        (CLEAN + "5,6,7,8\n", "Line 6 has 4 cell"),
        (CLEAN + '5,"6,7\n8,9,10\n', "Line 6 .*quotes"),
        ("x;y\n1,234;1\n2,345;2\n", "Line 2.*1234 or 1.234.*--decimal"),
        ("x;y\n1.234;1\n2.345;2\n", "--decimal"),
        ("x;y\n1.5;1\n2.5;1\n2,5;2\n", "Line 4.*--decimal"),
        ("x,y\n1,a\n2,b\n", "--target"),
        ("x,y\n1,\n,2\n", "Every row has a missing value"),
        ("x\n1\n2\n", "No column is left"),
        ("x,y\n", "no rows"),
        ("", "no rows"),
        ("größe,y\n1,2\n".encode("cp1252"), "--encoding"),
        (CLEAN.encode("utf-16-le"), "--encoding"),
        (CLEAN + "1" * 200_000, "Line 6 is over"),
        ("1," * 3000 + "1\n", "over 2000 columns"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_what_cannot_be_read_is_named(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


def test_flags_settle_what_is_ambiguous(read):
    assert read("x;y\n1,234;1\n", decimal=",").X == [[1.234]]
    assert read("x;y\n1,234;1\n", decimal=".").X == [[1234]]
    assert read("größe:y\n1:2\n".encode("cp1252"), delimiter=":", encoding="cp1252").names == [
        "größe"
    ]
    assert "--decimal" in read("x\ty\n1.234\t1\n").notes[1]
    assert read("a,1\nb,2\n" * 9 + CLEAN, skip=18)[:2] == (X, Y)
    assert read("g,y\nAA,1\nAa,2\naa,3\n", categorical="g").X == [[0, 0], [1, 0], [0, 1]]


@pytest.mark.parametrize("header", ["0,1,2", "2023,2020,2010"])
def test_a_header_may_be_numbers(read, header):
    assert read(header + "\n1.5,2.5,3.5\n0.5,0.25,7.5\n").y == [3.5, 7.5]
    assert read("0,1,2\n1,3,5\n").y == [2, 5]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1,2\n3,4\n", "no header: line 1 is data"),
        ("# Experiment 3\n1 2\n3 4\n", "no header: line 2 is data"),
        ("x,y\n1,2\n#2,3\n3,4\n", "comments on line 3"),
        ("x;y\n1,5;1.125\n", "1.125 is read as 1125"),
        ('n,x,y\na,1,2\n",2,3\n",3,4\n', "past the end of line 3"),
        ("id,n,x,y\n1,a,1,2\n2,b,3,4\n,Total,4,6\n", "line 4, summing up"),
    ],
)
def test_whatever_is_passed_over_or_guessed_is_reported(read, text, note):
    assert note in " ".join(read(text).notes)


def test_a_last_row_is_not_a_footer_for_its_name_alone(read):
    for name in ("Max", "Total Recall"):
        assert read(f"n,x,y\na,9,2\nb,3,4\n{name},5,6\n").y == [2, 4, 6]


@pytest.mark.parametrize(
    "footer",
    ["Total,10,25\n,,\nIn thousands,,\n", "Mean,2.5,6.25\nSE,1.3,2.8\n", "All,10,25\n", ",10,25\n"],
)
def test_totals_and_what_follows_them_are_no_samples(read, footer):
    assert read("m,x,y\na,1,3\nb,2,5\nc,3,8\nd,4,9\n" + footer).y == [3, 5, 8, 9]


def test_headings_that_only_look_special(read):
    assert read("# of rooms,NO,y\n1,12,3\n2,25,5\n").names == ["# of rooms", "NO"]

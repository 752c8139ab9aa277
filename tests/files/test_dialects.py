"""Files as people save them give the values of a clean one, or an error that names the cause."""

import csv
import io
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import DataError, read_table

X, Y = [[1.5, 2000], [2.25, 1000], [-3, 12500], [4, 7]], [10, 20.5, 30, 45]
CLEAN = "a,b,y\n1.5,2000,10\n2.25,1000,20.5\n-3,12500,30\n4,7,45\n"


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
    + "Total,4.75,15507,105.5\nSource: synthetic,,,\n",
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
    "markdown": "|a|b|y|\n|:--|--:|---|\n"
    + "".join(f"| {r.replace(',', ' | ')} |\n" for r in CLEAN.split()[1:]),
    "fenced": "```csv\n" + CLEAN + "```\n",
    "two lines of units": CLEAN.replace("y\n", "y\ns,V,C\n,Avg,Avg\n"),
    "spaced units": CLEAN.replace("y\n", "y\n(m),(kg),(s)\n").replace(",", " "),
    "spaced lines of units": CLEAN.replace("y\n", "y\ns,V,C\n-,Avg,Avg\n").replace(",", " "),
    "spaced title": "Some synthetic data\n" + CLEAN.replace(",", " "),
    "padded with tabs": CLEAN.replace(",", "\t\t").replace("a\t\t", "a\t"),
    "repeated header": CLEAN.replace("-3", "a,b,y\n-3"),
    "marks for a gap": CLEAN + "***,1,2\n1,---,2\n1,2,.\n",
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
    for words in ("Left out id", "baseline is East", "case", "value: line 6"):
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
        ("day,y\n2024-01-01,#DIV/0!\n2024-01-02,1\n2024-01-03,2\n", "Line 2, column 'y'"),
        ("city,y\nA,1\nB,2\nA,3\nB,<LOD\n", "Line 5, column 'y'"),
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
        ('x,y\n"1,5",1.125\n', "--decimal"),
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
    assert "1.234 is read as 1.234" in " ".join(read("x\ty\n1.234\t1\n").notes)
    assert read("a,1\nb,2\n" * 9 + CLEAN, skip=18)[:2] == (X, Y)
    assert read("g,y\nAA,1\nAa,2\naa,3\n", categorical="g").X == [[0, 0], [1, 0], [0, 1]]


@pytest.mark.parametrize("header", ["0,1,2", "2023,2020,2010"])
def test_a_header_may_be_numbers(read, header):
    assert read(header + "\n1.5,2.5,3.5\n0.5,0.25,7.5\n").y == [3.5, 7.5]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1,2\n3,4\n", "no header: line 1 is data"),
        ("# Experiment 3\n1 2\n3 4\n", "no header: line 2 is data"),
        (
            "# Readings from station\n# taken by hand each day\n1 5 2.5\n2 3 4.5\n3 8 6.5\n",
            "no header: line 3 is data",
        ),
        ("# x y\n1 2\n3 4\n", "header is the comment on line 1. See --no-header"),
        ("A title\n\nx,y\n1,2\n", "line 1, above the table"),
        ("x,y\n1,2\nx,y\n3,4\n", "line 3, where the header is repeated"),
        ("x,y\nm,kg\n1,2\n3,4\n", "line 2, of words under the header"),
        ("x,y\n1,2\n#2,3\n3,4\n", "comments on line 3"),
        ("x;y\n1,5;1.125\n", "1.125 is read as 1125"),
        ('n,x,y\na,1,2\n"b\nc",3,4\n', "past the end of line 3"),
        ("id,n,x,y\n1,a,1,2\n2,b,3,4\n,Total,4,6\n", "line 4, summing up"),
    ],
)
def test_whatever_is_passed_over_or_guessed_is_reported(read, text, note):
    assert note in " ".join(read(text).notes)


def test_headings_that_only_look_special(read):
    assert read("# of rooms,NO,y\n1,12,3\n2,25,5\n").names == ["# of rooms", "NO"]


@pytest.mark.parametrize("separator", ["\t", ", ", ";", " | ", "   "])
@pytest.mark.parametrize("label", ["Plot {}", "Jan 201{}"])
def test_a_real_separator_beats_the_spaces_in_labels(read, separator, label):
    rows = [("size", "price", "plot")]
    rows += [(str(50 + 10 * i), str(100 + i * i), label.format(k)) for i, k in enumerate("1213")]
    text = "".join(separator.join(row) + "\n" for row in rows)
    table = read(text, "price")
    assert table.names == ["size", "plot=" + label.format(2), "plot=" + label.format(3)]
    assert table.y == [100, 101, 104, 109]
    with pytest.raises(DataError, match="'plot' holds no numbers"):
        read(text)


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x;y\n1,5;R$ 5,499\n2,5;R$ 5,379\n", [5.499, 5.379]),
        ("host,x,y\n192.168.100.101,1,1.125\n192.168.100.102,2,2.250\n", [1.125, 2.25]),
        ("x;y\n1;$5,499\n2;$5,379\n", [5499, 5379]),
    ],
)
def test_nothing_is_wrong_by_a_thousand(read, text, y):
    table = read(text)
    assert (table.names, table.y) == (["x"], y)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("country,2015,since\nA,1.5,4\nB,2.5,7\n", ["2015", "since"]),
        ("country,2015,2016\nA,15,4\nB,25,7\n", ["2015", "2016"]),
        ("x_3,x,x,y\n1,2,3,4\n", ["x_3", "x", "x_3_3", "y"]),
        ("x,x,x_2\n1,2,3\n", ["x", "x_2_2", "x_2"]),
    ],
)
def test_headers_of_other_shapes_give_distinct_names(read, text, names):
    table = read(text)
    assert [*table.names, table.target] == names


def test_a_fill_value_is_missing_however_it_is_spelled(read):
    text = "x,y\n1,2\n-200,3\n4,-200.0\n5,n.d.\n6,7\n"
    assert read(text, missing=[-200, "N.D."])[:2] == ([[1], [6]], [2, 7])
    assert read("x;y\n1,5;2\n-200,0;3\n", missing=-200).X == [[1.5]]


def test_marks_for_a_gap_can_be_levels(read):
    trees = read("tree,y\n" + "None,1\n" * 4 + "Oak,2\n" * 2)
    assert (trees.names, len(trees.y)) == (["tree=Oak"], 6)
    regions = "g,y\n" + "NA,1\nEU,2\nAS,3\n" * 2 + ",4\n"
    assert read(regions, categorical="g")[1:3] == ([1, 2, 3] * 2, ["g=EU", "g=NA"])
    assert "If NA is a level, give --categorical" in read(regions).notes[-1]
    assert read(regions, categorical="g", missing="NA").y == [2, 3] * 2
    assert read("g,y\n4,1\n6,2\nNA,3\n", categorical="g").y == [1, 2]


def test_a_column_that_costs_many_rows_is_named(read):
    text = "x,extra,y\n" + "".join(f"{k},{k % 3 if k < 5 else ''},{k * k}\n" for k in range(20))
    assert "15 in extra. To keep such rows, leave extra out of --features" in read(text).notes[-1]
    assert len(read(text, features="x").y) == 20


def test_lines_can_be_passed_over(read):
    text = "x,y\n" + "".join(f"{k},{k % 7}\n" for k in range(2, 30_000))
    table = read(text, skip_lines=[3, "5-29990", "29993-"])
    assert table.X == [[2], [4], [29_991], [29_992]]
    for wrong in ("0", "9-7", "x"):
        with pytest.raises(DataError, match="names no lines"):
            read(text, skip_lines=wrong)


def written(draw, rows):
    """A table of three numbers a row, in a dialect of `draw`'s choice."""
    separator = draw.choice([",", ", ", ";", "\t", "|", " | ", " ", "   "])
    decimal = "." if "," in separator else draw.choice(".,")
    label = draw.choice([None, "N{}"] + ["Plot {}", "{} Main St"] * (separator != " "))
    gap = draw.choice(["NA", "?", "---", "***"] + [""] * (not separator.isspace()))

    def line(cells, name):
        cells = [str(cell).replace(".", decimal) for cell in cells]
        return separator.join(cells[:1] + [name] * bool(label) + cells[1:])

    header = line("aby", "name")
    body = [line(row, str(label).format(k)) for k, row in enumerate(rows)]
    totals = [round(sum(column), 2) for column in zip(*rows)]
    if label and draw.random() < 0.4:
        body.insert(draw.choice([0, len(body)]), line(totals, "Total"))
    elif draw.random() < 0.5:
        body.insert(draw.randrange(1, len(body)), line([1, gap, 2], str(label).format(99)))
    for extra in ("", "# a remark", header):
        if draw.random() < 0.2:
            body.insert(draw.randrange(1, len(body)), extra)
    above = draw.choice([[], ["Synthetic data", ""], ["# a remark"], ["Author: nobody"]])
    units = draw.choice([[], [line(["(m)", "(kg)", "(s)"], "(id)")]])
    below = draw.choice([[], ["", "Source: synthetic"], ["# end"]])
    lines = [*above, header, *units, *body, *below]
    return draw.choice(["", "\ufeff"]) + draw.choice(["\n", "\r\n", "\r"]).join(lines)


def test_a_known_table_reads_back_from_every_dialect(read):
    for seed in range(400):
        draw = random.Random(seed)
        rows = [
            [draw.randint(-999, 9999) / 100, draw.randint(10, 5000), draw.randint(1, 999) / 10]
            for _ in range(draw.randint(5, 25))
        ]
        text = written(draw, rows)
        table = read(text)
        assert [*table.names, table.target] == ["a", "b", "y"], text
        assert [[*x, y] for x, y in zip(table.X, table.y)] == rows, text

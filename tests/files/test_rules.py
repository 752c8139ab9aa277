"""The rules for headers, units, levels and notes, each on its whole kind of file."""

import copy
import io
import itertools
import json
import math
import random

import pytest

from linreg_pure import DataError, LinearRegression, read_table
from linreg_pure.files.selection import Request
from linreg_pure.files.source import Flags, open_text
from linreg_pure.files.table import read_samples
from linreg_pure.matrix import rank

NUMBERS = "1,2\n2,3\n3,5\n"


# The header


@pytest.mark.parametrize(
    "preamble",
    [
        "Device: S100, bench 2\nMode: fast\n",
        "Mode: fast\nDevice: S100, bench 2\n",
        "Device,S100\nOperator,Ann\nMode,fast\n",
        "@relation r\n@attribute x {a,b}\n@attribute y numeric\n@data\n",
    ],
)
def test_no_names_are_cut_from_a_preamble(read, preamble):
    assert read(preamble + NUMBERS)[:4] == ([[1], [2], [3]], [2, 3, 5], ["column1"], "column2")


def test_nor_from_a_line_that_may_be_a_title_or_have_its_units_below(read):
    spaced = NUMBERS.replace(",", " ")
    assert read("Time Volts\ns V\n" + spaced).names == ["column1"]
    assert read("Time Volts\n(s) (V)\n" + spaced).names == ["Time"]


def test_nor_from_one_as_wide_as_the_table(read):
    arff = "@relation r\n@attribute kind {a,b,c}\n@attribute x numeric\n@attribute y numeric\n"
    table = read(arff + "@data\na,1,2\nb,2,3\nc,3,5\n")
    assert table[1:4] == ([2, 3, 5], ["column2"], "column3")


LOGGER = (
    "Logger\tv2\t\nChannels\t2\t\nSamples\t4\t4\nDelta\t0,1\t0,1\nX\tin\tout\tComment\n"
    "\t0,5\t1,1\n\t1,5\t3,2\n\t2,5\t4,9\n\t3,5\t7,3\n"
)


def test_the_header_is_the_line_with_the_names(read):
    assert read(LOGGER, "out", "in")[:2] == ([[0.5], [1.5], [2.5], [3.5]], [1.1, 3.2, 4.9, 7.3])
    assert read(LOGGER, "log(OUT)", "in^2").X == [[0.25], [2.25], [6.25], [12.25]]


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"setting{k};{k};{k}\n" for k in range(700)) + "x,y\n" + NUMBERS,
        "Device,S100\nOperator,Ann\nx,y\n" + NUMBERS,
        "x,50\ny,20\nx,y\n" + NUMBERS,
        "y against x\nx y\n" + NUMBERS.replace(",", " "),
        "Data: x y\n" + NUMBERS.replace(",", " "),
        "x,y\nFirst run\n" + NUMBERS,
        "x,y\n# y\n" + NUMBERS,
    ],
)
def test_wherever_it_stands(read, text):
    assert read(text, "y", "x")[:2] == read(text, "y")[:2] == ([[1], [2], [3]], [2, 3, 5])


@pytest.mark.parametrize("name", ["weight", "log", "mass (kg)"])
def test_whatever_the_name_is(read, name):
    assert read(f"Device,S100\nOperator,Ann\nx,{name}\n" + NUMBERS, name)[2:4] == (["x"], name)


def test_a_row_of_data_that_holds_a_name_is_no_header(read):
    with pytest.raises(DataError, match="no column 'north'"):
        read("g,x,y\nsouth,1,2\nnorth,2,3\nsouth,3,5\n", features="north")
    assert read("nm,400,450\na,1,2\nb,2,3\n", "450", "400")[:2] == ([[1], [2]], [2, 3])


def test_pandas_numbered_header_is_a_question(read):
    text = "0,1,2\n1,4,9\n2,3,7\n0,8,20\n5,1,8\n4,4,13\n"
    with pytest.raises(DataError, match="Line 1 may name the columns"):
        read(text)
    assert (len(read(text, header=True).y), len(read(text, header=False).y)) == (5, 6)
    assert len(read(text, "2", ["0", "1"]).y) == len(read("a,b,y\n" + text).y) - 1 == 5


def test_a_printed_frames_index_is_no_feature(read):
    table = read("      x   y\n7    11   2\n3    12   3\n9    14   5\n1    15   7\n")
    assert table[:4] == ([[11], [12], [14], [15]], [2, 3, 5, 7], ["x"], "y")


def test_a_heading_may_look_like_a_measure(read):
    assert read("100m,400m\n10.5,48\n11,50\n")[2:4] == (["100m"], "400m")


@pytest.mark.parametrize("rule", ["__________", "___,___", "+---+---+", "═════"])
def test_a_rule_is_no_row(read, rule):
    assert read(f"x,y\n{rule}\n1,2\n{rule}\n2,3\n{rule}\n")[:2] == ([[1], [2]], [2, 3])


# Units and flags


@pytest.mark.parametrize("cell", ["{}C", "{} °C", "{} m/s", "{}µg", "${}", "{} €", "{}¢", "{} m2"])
@pytest.mark.parametrize("separator", [",", "\t", ";", "   "])
@pytest.mark.parametrize("header", ["t,y\n", ""])
def test_one_unit_on_every_cell_is_read(read, cell, separator, header):
    rows = [(20.5, 1), (-3, 2), (21, 4)]
    text = header + "".join(f"{cell.format(t)},{y}\n" for t, y in rows)
    assert read(text.replace(",", separator))[:2] == ([[20.5], [-3], [21]], [1, 2, 4])


@pytest.mark.parametrize(
    ("first", "second"),
    [("50¢", "$1.10"), ("5%", "12"), ("12", "5%"), ("$5", "€6"), ("5k", "500"), ("2 kg", "90 g")],
)
@pytest.mark.parametrize("rows", [1, 2000])
def test_two_units_are_an_error_that_names_both_cells(read, first, second, rows):
    with pytest.raises(DataError, match=f"Line {rows + 2}, column 'x'") as caught:
        read("x,y\n" + f"{first},1\n" * rows + f"{second},2\n" * rows)
    assert repr(first) in str(caught.value) and repr(second) in str(caught.value)


def test_a_currency_sign_may_be_left_off_and_so_may_the_unit_of_zero(read):
    assert read("x,t,y\n$5,0,1\n6,5 min,2\n").X == [[5, 0], [6, 5]]


@pytest.mark.parametrize("flag", ["{} b", "{}*", "<{}", "{} (p)", "{}†", "{} ± 0.1"])
def test_numbers_with_flags_never_become_indicators(read, flag):
    cells = [flag.format(x) for x in (1.2, 2.1)] + ["3.3"] + [flag.format(4.0)] * 2
    with pytest.raises(DataError, match="column 'x'") as caught:
        read("x,y\n" + "".join(f"{cell},{k}\n" for k, cell in enumerate(cells)))
    assert repr(cells[0]) in str(caught.value)


def test_a_last_row_of_flagged_numbers_is_no_footer(read):
    with pytest.raises(DataError, match="Line 5.*'4 p'"):
        read("x,y\n" + NUMBERS + "4 p,6 p\n")


def test_ordinals_are_words(read):
    assert read("g,y\n" + "1st,1\n2nd,2\n" * 2).names == ["g=2nd"]


def test_a_second_file_has_the_first_ones_unit(read):
    degrees, shares = read("x,y\n20C,1\n25C,2\n"), read("x,y\n20%,1\n25%,2\n")
    assert read("x\n30C\n", like=degrees).X == read("x\n30\n", like=degrees).X == [[30]]
    assert read("x\n30%\n", like=shares).X == [[0.3]]
    for cell, table in [("86F", degrees), ("30", shares), ("5%", read("x,y\n" + NUMBERS))]:
        with pytest.raises(DataError, match=f"the model's column .* '{cell}'"):
            read(f"x\n{cell}\n", like=table)


# Quotes


@pytest.mark.parametrize("separator", ["\t", ",", " "])
@pytest.mark.parametrize("dittos", [1, 2, 3])
def test_no_row_is_lost_to_a_ditto(read, separator, dittos):
    text = ("g,x,y\na,1,2\n" + '",2,3\n' * dittos + "b,3,5\nb,4,4\n").replace(",", separator)
    with pytest.raises(DataError, match="--no-quotes"):
        read(text)
    assert [[0, 1]] + [[0, 2]] * dittos + [[1, 3], [1, 4]] == read(text, quotes=False).X


# Levels


def test_levels_come_from_the_rows_that_are_used(read):
    table = read("g,x,y\na,1,2\na,2,3.1\nb,3,5\nb,4,6.2\nb,5,6.9\nc,,7\nc,,8\n")
    assert table.names == ["g=b", "x"]
    assert table.notes[-1].endswith("Gaps: 2 in x. To keep such rows, leave x out of --features.")
    assert read("g,x,y\na,1,2\na,2,3\nb,,5\nb,,6\n").names == ["x"]
    assert read("g,x,y\na,1,2\nb,2,3\nc,3,5\nd,,5\nd,,6\nd,,6\n").names == ["x"]


def test_a_row_comes_back_with_its_level_when_a_column_is_dropped(read):
    text = "g,h,x,y\na,p,1,2\na,p,2,3\na,q,3,5\na,q,4,4\nb,q,,1\nb,q,,1\n,r,5,9\n"
    assert read(text)[1:3] == ([2, 3, 5, 4, 9], ["h=q", "h=r", "x"])


def test_one_name_that_occurs_twice_makes_no_levels(read):
    rows = "".join(f"{name},{k},{k * k}\n" for k, name in enumerate("ABCDEFA"))
    assert read("name,x,y\n" + rows).names == ["x"]


def test_categorical_takes_as_many_levels_as_there_may_be_terms(read):
    def text(levels):
        return "g,y\n" + "".join(f"s{k % levels},{k}\n" for k in range(2 * levels))

    assert [len(read(text(n), categorical="g").names) for n in (60, 1001)] == [59, 1000]
    with pytest.raises(DataError, match="--categorical"):
        read(text(60), "y", "g")
    with pytest.raises(DataError, match="over 1001 different"):
        read(text(1002), "y", "g", categorical="g")


def test_products_of_text_have_full_rank_and_span_every_cell(read):
    """They span what an indicator for every combination of levels would."""
    draw = random.Random(0)
    cells = itertools.product("pq", "uvw", "km", range(2))
    rows = [{"a": a, "b": b, "c": c, "x": draw.randint(1, 99)} for a, b, c, _ in cells]
    text = "a,b,c,x,y\n" + "".join("{a},{b},{c},{x},1\n".format(**row) for row in rows)

    def every_indicator(term):
        texts = [name for name in term.split(":") if name != "x"]
        keys = [tuple(row[name] for name in texts) for row in rows]
        sizes = [row["x"] if "x" in term else 1 for row in rows]
        return [[size * (k == level) for k, size in zip(keys, sizes)] for level in set(keys)]

    terms = ["a", "b", "c", "x", "a:b", "b:c", "a:x", "b:x", "a:b:c", "a:b:x"]
    models = [["a", "b", "a:b"], ["a:b"]] + [draw.sample(terms, 3) for _ in range(25)]
    for features in models:
        ours = [[1] * len(rows)] + [list(map(int, c)) for c in zip(*read(text, "y", features).X)]
        theirs = [[1] * len(rows)] + [c for term in features for c in every_indicator(term)]
        assert len(ours) == rank(ours) == rank(theirs) == rank(ours + theirs), features


SITES = "site,x,y\n" + "".join(f"{s},{k * k},{k}\n" for k, s in enumerate("ABC" * 3))


def test_the_baseline_may_be_chosen(read):
    table = read(SITES, baseline={"SITE": "b"})
    assert (table.names, table.X.baselines) == (["site=A", "site=C", "x"], {"site": "B"})
    assert [x[:2] for x in table.X[:3]] == [[1, 0], [0, 0], [0, 1]]
    assert read("cyl,y\n4,1\n6,2\n8,4\n", baseline={"cyl": 6}).names == ["cyl=4", "cyl=8"]
    for options, message in [
        ({"baseline": {"site": "D"}}, "one of: A, B, C"),
        ({"baseline": {"site": "A"}, "features": "x"}, "no feature"),
        ({"baseline": {"site": "A"}, "features": "x", "target": "y"}, "no feature"),
        ({"baseline": {"place": "A"}}, "no column 'place'"),
        ({"baseline": "site=A"}, "Give a dict"),
    ]:
        with pytest.raises(DataError, match=message):
            read(SITES, **options)


@pytest.mark.parametrize(
    "part",
    [lambda X: X[:6], lambda X: X[:2] + X[2:6], lambda X: X.copy(), copy.copy, copy.deepcopy],
)
def test_a_part_of_a_table_keeps_its_columns_and_baselines(read, part):
    table = read(SITES)
    X = part(table.X)
    assert (X.columns, X.baselines) == (table.names, {"site": "A"})
    assert json.loads(json.dumps(X)) == list(table.X)[: len(X)]
    model = LinearRegression().fit(X, table.y[: len(X)])
    for other in (SITES.replace("B", "D"), SITES.replace("A", "AA")):
        with pytest.raises(DataError, match="site"):
            model.predict(read(other).X[:3])
        with pytest.raises(DataError, match="like="):
            X + read(other).X


# Notes, terms and sources


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_plain_table_has_no_notes(read, separator):
    text = "x,y\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,10.3\n".replace(",", separator)
    for same in (
        text,
        "# A remark\n" + text + "\n# The end\n",
        text.replace("\n", separator + "\n"),
    ):
        assert read(same).notes == []


def test_log10(read):
    table = read("x,y\n1000,2\n0.5,3\n", "y", "LOG10(x)")
    assert (table.names, table.X) == (["log10(x)"], [[3], [pytest.approx(-math.log(2, 10))]])


@pytest.mark.parametrize("typed", ["x^2", "x^-1", "log(x)^3", "z1^2", "x^2:z1", "log(x^10)"])
def test_a_power_that_lost_its_caret_to_the_shell_is_told_to_use_quotes(read, typed):
    text = "x,z1,y\n1,2,3\n"
    with pytest.raises(DataError, match=r'"x\^2", in double quotes because cmd drops'):
        read(text, "y", typed.replace("^", ""))
    assert read(text, "y", typed).names == [typed]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_open_file_is_read_from_where_it_stands_and_left_open(end):
    text = ("skip,me\nµ,y\n" + NUMBERS).replace("\n", end)
    for file in (io.StringIO(text), io.BytesIO(text.encode())):
        file.read(len("skip,me" + end))
        assert read_table(file)[1:] == ([2, 3, 5], ["µ"], "y", [])
        assert not file.closed
    with pytest.raises(DataError, match="is no file"):
        read_table([[1, 2]])


def test_the_final_samples_can_be_iterated_again():
    rows = "".join(f"{'ab'[k % 2]},{k},{k % 7}\n" for k in range(1200))
    total = f"Total,{sum(range(1200))},{sum(k % 7 for k in range(1200))}\n"
    flags = Flags(None, None, None, 0, [], [], [], None, None, True)
    with open_text(io.StringIO("g,x,y\nc,,0\n" + rows + total), "utf-8") as file:
        request = Request(None, [], None, [], [], True)
        chunks, samples = read_samples(file, flags, request, lambda design, chunks: list(chunks))
        notes = list(samples.notes)
        assert list(samples) == list(samples) == chunks
    assert [line for chunk in chunks for line in chunk.lines] == list(range(3, 1203))
    assert (samples.design.names, samples.notes) == (["g=b", "x"], notes)


def test_the_first_of_two_lines_with_the_names_is_the_header(read):
    assert read("x,extra,y\n1,,2\n2,,3\nx,extra,y\n3,1,5\n4,1,4\n", "y", "x").y == [2, 3, 5, 4]
    with pytest.raises(DataError, match="Line 5 interrupts"):
        read("x,y\n" + NUMBERS + "x,y,z\n" + "1,2,3\n" * 9, "y", "x")

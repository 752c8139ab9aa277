"""Dates and times are read as `datetime` reads them, and never come round in silence."""

import random
import re
from datetime import date, datetime, timedelta

import pytest

from linreg_pure import DataError


def table_of(cells):
    return "t,y\n" + "".join(f'"{cell}",{k}\n' for k, cell in enumerate(cells))


def times(table):
    return [t for (t,) in table.X]


def steps(table):
    return [t - table.X[0][0] for t in times(table)]


def days(moment):
    return (moment - datetime(1970, 1, 1)) / timedelta(days=1)


@pytest.mark.parametrize("spelling", ["%Y%m%d", "%Y%m%dT%H%M%S", "%Y%m%d%H%M", "%Y-%m", "%Y%m"])
def test_the_other_forms_of_iso_are_read(read, spelling):
    moments = [datetime(2023, 11, 30, 6) + timedelta(days=17 * k) for k in range(5)]
    cells = [moment.strftime(spelling) for moment in moments]
    expected = [days(datetime.strptime(cell, spelling)) for cell in cells]
    assert times(read(table_of(cells))) == expected


def test_numbers_are_dates_only_if_all_are_and_the_user_can_say_no(read):
    text = table_of([20240130, 20240131, 20240201])
    assert steps(read(text)) == [0, 1, 2]
    assert steps(read(text, date_format="none")) == [0, 1, 71]
    assert steps(read(table_of([20240130, 20240131, 20240132, 20240201]))) == [0, 1, 2, 71]
    assert steps(read(table_of([200001, 200002, 200005]))) == [0, 1, 4]


def test_elapsed_times_are_seconds(read):
    hours = range(0, 33, 8)
    assert times(read(table_of(f"{h}:00:00" for h in hours))) == [3600 * h for h in hours]
    assert times(read(table_of(["1:30", "2:05.5", "75:00"]))) == [90, 125.5, 4500]
    assert read("km,time\n5,0:25:00\n10,0:52:30\n").y == [1500, 3150]


def test_the_formats_that_are_advised_read_the_column(read):
    spellings = ["%d/%m/%y", "%m/%d/%Y", "%d.%m.%Y %H:%M", "%Y/%m/%d", "%d-%b-%y", "%B %d, %Y"]
    spellings += ["%m/%d/%Y %I:%M:%S %p"]
    for seed in range(70):
        draw, spelling = random.Random(seed), spellings[seed % len(spellings)]
        start = datetime(2021, draw.randint(1, 12), 1, 15, 30)
        cells = [
            (start + timedelta(days=k)).strftime(spelling) for k in range(draw.choice([3, 40]))
        ]
        with pytest.raises(DataError, match="holds dates") as question:
            read(table_of(cells))
        advised = re.findall(r'--date-format "(.*?)"', str(question.value))
        assert spelling in advised
        assert all(datetime.strptime(cell, other) for cell in cells for other in advised)
        table = read(table_of(cells), date_format=spelling)
        assert times(table) == [days(datetime.strptime(cell, spelling)) for cell in cells]


def test_a_year_of_two_digits_is_advised(read):
    with pytest.raises(DataError, match='--date-format "%d/%m/%y" or --date-format "%m/%d/%y"$'):
        read(table_of(["3/1/21", "4/1/21"]))


def test_a_wrong_format_is_answered_with_the_right_one(read):
    with pytest.raises(DataError, match='give --date-format "%m/%d/%y"$'):
        read(table_of(["1/30/21", "1/31/21"]), date_format="%d/%m/%Y")


@pytest.mark.parametrize(
    ("spelling", "cells", "expected"),
    [
        ("%H:%M", ["23:40", "23:50", "00:00", "00:20"], [0, 1 / 144, 2 / 144, 4 / 144]),
        ("%d/%m", ["30/12", "31/12", "01/01", "02/01"], [0, 1, 2, 3]),
        ("%y", ["67", "68", "69", "70"], [0, 365, 731, 1096]),
        ("%M:%S", ["59:00", "59:30", "00:30"], [0, 1 / 2880, 3 / 2880]),
        (None, ["23:59:58", "23:59:59", "00:00:01"], [0, 1, 3]),
        (None, ["23:40", "23:50", "00:20"], [0, 10, 40]),
    ],
)
def test_a_format_that_comes_round_names_the_jump(read, spelling, cells, expected):
    with pytest.raises(DataError, match=f"Line 4, .* from {cells[1]} to {cells[2]} .*--date-start"):
        read(table_of(cells), date_format=spelling)
    table = read(table_of(cells), date_format=spelling, date_start=cells[0])
    assert steps(table) == pytest.approx(expected, abs=1e-10)
    assert table.X[::-1] == read(table_of(cells[::-1]), like=table).X


def test_a_jump_between_two_blocks_is_seen(read):
    cells = [f"{minute // 60 % 24}:{minute % 60:02}" for minute in range(1440 - 512, 1445)]
    with pytest.raises(DataError, match="Line 514.* from 23:59 to 0:00"):
        read(table_of(cells), date_format="%H:%M")


def test_an_iso_start_settles_the_century(read):
    table = read(table_of(["67", "70"]), date_format="%y", date_start="1960-01-01")
    assert times(table) == [(date(1967, 1, 1) - date(1970, 1, 1)).days, 0]
    with pytest.raises(DataError, match="--date-start is 'soon'"):
        read(table_of(["67", "70"]), date_format="%y", date_start="soon")


def test_a_second_file_does_not_come_round_either(read):
    evening = read(table_of(["22:00:00", "23:00:00"]))
    assert times(read("t\n23:30:00\n", like=evening)) == [23.5 * 3600]
    with pytest.raises(DataError, match="from the model's samples to 00:30:00"):
        read("t\n00:30:00\n", like=evening)
    assert times(read("t\n00:30:00\n", like=evening, date_start="22:00:00")) == [24.5 * 3600]

"""Rows that sum up other rows are no samples, and rows that only look so are."""

import random

import pytest

from linreg_pure import DataError

HEADER, TOP, BOTTOM = "n,x,y\n", "a,1,2\nb,2,3\n", "c,3,5\nd,4,4\n"
ROWS = TOP + BOTTOM

LEFT_OUT = {
    "total over empty rows": ROWS + "Total,10,14\n" + ",,\n" * 1100,
    "total over a note": ROWS + "Total,10,14\n,,\nIn thousands,,\n",
    "extremes and mean": ROWS + "Min,1,2\nMax,4,5\nMean,2.5,3.5\n",
    "a statistic under another": ROWS + "Mean,2.5,3.5\nSE,1.3,2.8\n",
    "rounded mean": ROWS + "Average,3,4\n",
    "total first": "Total,10,14\n" + ROWS,
    "longer label first": "All sites,10,14\n" + ROWS,
    "statistics first": "Mean,2.5,3.5\nMax,4,5\n" + ROWS,
    "subtotals": TOP + "Subtotal,3,5\n" + BOTTOM + "Subtotal,7,9\nGrand total,10,14\n",
    "named subtotals": TOP + "East total,3,5\n" + BOTTOM + "West total,7,9\n",
    "totals with a mean": TOP + "Total,3,2.5\n" + BOTTOM + "Total,7,4.5\n",
    "means of groups": TOP + "Mean,1.5,2.5\nSD,0.7,0.7\n" + BOTTOM + "Mean,3.5,4.5\nSD,0.7,0.7\n",
    "all": ROWS + "All,10,14\n",
    "no label": ROWS + ",10,14\n",
    "total of more than is shown": ROWS + "Total world,90,80\n",
}


@pytest.mark.parametrize("text", LEFT_OUT.values(), ids=LEFT_OUT)
def test_a_summary_is_left_out_with_a_note(read, text):
    table = read(HEADER + text)
    assert table[:3] == ([[1], [2], [3], [4]], [2, 3, 5, 4], ["x"])
    assert "summing up other rows" in " ".join(table.notes)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADER + ROWS + "Summe,10,14\n", 6),
        (HEADER + "Summe,10,14\n" + ROWS, 2),
        (HEADER + ROWS + "Zwischensumme,10,14\ne,5,5\n", 6),
        (HEADER + ROWS + "Mittelwert,2.5,3.5\n", 6),
        (HEADER + ROWS + "Median,2.5,3.5\n", 6),
        (HEADER + "Good,1,2\nPoor,2,3\nAverage,3,5\n", 4),
        ("x,y\n1,2\n2,3\n3,5\n4,4\n10,14\n", 6),
    ],
)
def test_a_label_alone_or_arithmetic_alone_is_a_question(read, text, line):
    with pytest.raises(DataError, match=f"Line {line} may sum up"):
        read(text)
    assert len(read(text, data_lines=line).y) == text.count("\n") - 1
    assert len(read(text, skip_lines=line).y) == text.count("\n") - 2


@pytest.mark.parametrize(
    "text",
    [
        "a,9,2\nb,3,4\nMax,5,6\n",
        "a,9,2\nb,3,4\nTotal Recall,5,6\n",
        "Total,1,2\nShell,2,3\nTotal,4,4\nShell,3,7\nTotal,2,9\n",
        "Good,1,2\nAverage,2,3\nPoor,4,4\nAverage,3,7\n" * 30,
        "Good,1,3\nAverage,2,5\nPoor,3,7\n",
        "NO,1,2\nDK,2,3\nSE,7,7\n",
        "a,1,2\nb,2,4\nc,3,6\nd,6,12\n",
    ],
)
def test_rows_that_only_look_like_summaries_are_kept(read, text):
    assert len(read(HEADER + text).y) == text.count("\n")


def test_the_label_may_stand_in_any_column_of_text(read):
    text = "r,n,x,y\nN,a,1,2\nN,b,2,3\nN,Total,3,5\nS,a,3,5\nS,b,4,4\nS,Total,7,9\nTotal,,10,14\n"
    assert read(text)[1:3] == ([2, 3, 5, 4], ["r=S", "n=b", "x"])


def test_summaries_are_found_anywhere_in_a_long_table(read):
    draw, text, y = random.Random(0), "", []
    for group in range(3):
        rows = [(draw.randint(1, 99), draw.randint(1, 99)) for _ in range(1700)]
        text += "".join(f"r{group}-{i},{a},{b}\n" for i, (a, b) in enumerate(rows))
        text += "Group {} total,{},{}\n".format(group, *map(sum, zip(*rows)))
        y += [b for _, b in rows]
    table = read(HEADER + text)
    assert table.y == y
    with pytest.raises(DataError, match="Line 5105 may sum up"):
        read(HEADER + text + f"Summe,{sum(x for (x,) in table.X)},{sum(y)}\n")


def test_chance_seldom_makes_a_summary(read):
    draw = random.Random(0)
    for _ in range(300):
        low, high = draw.choice([(0, 1), (0, 9), (-9, 9), (1, 99)])
        rows = [f"r{i},{draw.randint(low, high)},{draw.randint(low, high)}\n" for i in range(12)]
        assert len(read(HEADER + "".join(rows)).y) == 12

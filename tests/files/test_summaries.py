"""Rows that sum up other rows are no samples, and rows that only look so are."""

import random
import re

import pytest

from linreg_pure import DataError, LinearRegression

HEADER, TOP, BOTTOM = "n,x,y\n", "a,1,2\nb,2,3\n", "c,3,5\nd,4,4\n"
ROWS = TOP + BOTTOM
SAMPLES = [[1], [2], [3], [4]], [2, 3, 5, 4], ["x"]

LEFT_OUT = {
    "total over empty rows": ROWS + "Total,10,14\n" + ",,\n" * 1100,
    "total over a note": ROWS + "Total,10,14\n,,\nIn thousands,,\n",
    "mean": ROWS + "Mean,2.5,3.5\n",
    "rounded mean": ROWS + "MEAN:,3,4\n",
    "total first": "Total,10,14\n" + ROWS,
    "subtotals": TOP + "Sub-total,3,5\n" + BOTTOM + "Sub-total,7,9\nGrand total,10,14\n",
    "named subtotals": TOP + "East total,3,5\n" + BOTTOM + "West total,7,9\n",
    "totals with a mean": TOP + "Total,3,2.5\n" + BOTTOM + "Total,7,4.5\n",
}

ASKED = {
    "extremes and mean": ROWS + "Min,1,2\nMax,4,5\nMean,2.5,3.5\n",
    "a statistic under another": ROWS + "Mean,2.5,3.5\nSE,1.3,2.8\n",
    "average": ROWS + "Average,3,4\n",
    "average of something": ROWS + "Average score,2.5,3.5\n",
    "spelled extremes": ROWS + "Minimum,1,2\nMaximum,4,5\n",
    "median": ROWS + "Median,2.5,3.5\n",
    "deviation": ROWS + "SD,1.29,1.29\n",
    "spelled deviation": ROWS + "Std. Dev.,1.29,1.29\n",
    "longer label first": "All sites,10,14\n" + ROWS,
    "statistics first": "Mean,2.5,3.5\nMax,4,5\n" + ROWS,
    "means of groups": TOP + "Mean,1.5,2.5\nSD,0.7,0.7\n" + BOTTOM + "Mean,3.5,4.5\nSD,0.7,0.7\n",
    "averages of groups": TOP + "Average,1.5,2.5\n" + BOTTOM + "Average,3.5,4.5\n",
    "all": ROWS + "All,10,14\n",
    "all, with a weighted mean": ROWS + "All,10,3.9\n",
    "overall": ROWS + "Overall,10,3.9\n",
    "margins": ROWS + "All,2.5,3.5\n",
    "no label": ROWS + ",10,14\n",
    "no labels": TOP + ",3,5\n" + BOTTOM + ",7,9\n",
    "wrong subtotal": TOP + "Subtotal,30,50\n" + BOTTOM,
    "total of more than is shown": ROWS + "Total world,90,80\n",
    "such a total first": "Total world,90,80\n" + ROWS,
    "another language": ROWS + "Summe,10,14\n",
    "another language first": "Summe,10,14\n" + ROWS,
    "its mean": ROWS + "Mittelwert,2.5,3.5\n",
    "its mean first": "Mittelwert,2.5,3.5\n" + ROWS,
    "both": ROWS + "Summe,10,14\nMittelwert,2.5,3.5\n",
}


def advice(read, text):
    """The lines that the question names for leaving out, and for keeping."""
    with pytest.raises(DataError, match="may sum up other rows") as caught:
        read(text)
    found = re.search(r"--skip-lines ([\d ]+) or .* --data-lines ([\d -]+)$", str(caught.value))
    return found[1].split(), found[2].split()


@pytest.mark.parametrize("text", LEFT_OUT.values(), ids=LEFT_OUT)
def test_a_total_or_a_mean_that_is_one_is_left_out_with_a_note(read, text):
    table = read(HEADER + text)
    assert table[:3] == SAMPLES
    assert "summing up other rows" in " ".join(table.notes)


@pytest.mark.parametrize("text", ASKED.values(), ids=ASKED)
def test_any_other_sign_is_a_question_whose_answers_both_work(read, text):
    skip, keep = advice(read, HEADER + text)
    assert read(HEADER + text, skip_lines=skip)[:3] == SAMPLES
    if "Mean" not in text:
        assert len(read(HEADER + text, "y", "x", data_lines=keep).y) == text.count("\n")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("school,size,score\na,100,70\nb,200,75\nc,300,72\nd,400,80\nAll,1000,75.6\n", 6),
        ("region,2020,2021\nN,10,12\nS,20,25\nE,30,31\nW,15,20\nAll,18.75,22\n", 6),
        ("name,age,score\nAnn,12,70\nBob,15,75\nEva,11,80\nMax,15,80\n", 5),
        ("id,x,y\n1,1,2\n2,2,3\n3,3,5\n4,4,4\nAll,9,9\n", 6),
        (HEADER + ROWS + "Zwischensumme,10,14\ne,5,5\n", 6),
        (HEADER + "Good,1,2\nPoor,2,3\nAverage,3,5\n", 4),
        ("n,x,z,y\na,-6,4,3\nb,1,2,8\nc,29,9,9\nSumme,24,15,20\n", 5),
        ("x,y\n1,2\n2,3\n3,5\n4,4\n5,7\n6,6\n21,27\n", 8),
    ],
)
def test_the_question_names_the_line(read, text, line):
    assert advice(read, text) == ([str(line)], [str(line)])
    assert len(read(text, data_lines=line).y) == text.count("\n") - 1
    assert len(read(text, skip_lines=line).y) == text.count("\n") - 2


@pytest.mark.parametrize("copies", [1, 60, 600])
def test_a_total_is_never_taken_for_a_level_without_asking(read, copies):
    text = HEADER + "Total,1,2\nShell,2,3\nTotal,4,4\nShell,3,7\nTotal,2,9\n" * copies
    assert len(read(text, data_lines=advice(read, text)[1]).y) == 5 * copies


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "a,9,2\nb,3,4\nMax,5,6\n",
        HEADER + "Good,1,2\nAverage,2,3\nPoor,4,4\nAverage,3,7\n" * 300,
        HEADER + "Good,1,3\nAverage,2,5\nPoor,3,7\nAverage,4,8\n",
        HEADER + "NO,1,2\nDK,2,3\nSE,7,7\n",
        HEADER + "a,1,2\nb,2,4\nc,3,6\nd,6,12\n",
        HEADER + "Blank,0,0\nLow,1,2\nMid,2,4\nHigh,3,6\n",
        HEADER + "a,1,2\n,2,9\nc,3,6\nd,6,1\n",
        "time,x,y\n0 min,1,2\n5 min,1,3.1\n10 min,3,2\n15 min,4,6.2\n",
        "id,x,y\n1,9,2\n2,3,4\n3,1,1\nMax,5,6\n",
    ],
)
def test_rows_that_only_look_like_summaries_are_kept(read, text):
    assert len(read(text).y) == text.count("\n") - 1


def test_a_word_inside_a_cell_that_should_be_a_number_drops_no_row(read):
    with pytest.raises(DataError, match="Line 3, column 'x': 'over max'.*--skip-lines 3"):
        read("x,y\n1,2\nover max,4\n2,3\n3,5\n")


def test_a_film_is_no_total(read):
    films = "film,budget,gross\nAlien,11,105\nTron,17,50\nDune,40,31\nTotal Recall,65,261\n"
    assert read(films).y == [105, 50, 31, 261]


def test_a_calibration_line_holds_no_total(read):
    X, y, *_ = read("conc,abs\n0,0.00\n1,0.21\n2,0.40\n3,0.61\n4,0.80\n5,1.02\n")
    assert LinearRegression().fit(X, y).coef_ == pytest.approx([0.202286], abs=1e-6)


def test_the_label_may_stand_in_any_column_of_text(read):
    text = "r,n,x,y\nN,a,1,2\nN,b,2,3\nN,Total,3,5\nS,a,3,5\nS,b,4,4\nS,Total,7,9\nTotal,,10,14\n"
    assert read(text)[1:3] == ([2, 3, 5, 4], ["r=S", "n=b", "x"])


def grouped(groups, size, label, statistic):
    draw, text, y = random.Random(0), HEADER, []
    for group in range(groups):
        rows = [(draw.randint(1, 99), draw.randint(1, 99)) for _ in range(size)]
        text += "".join(f"r{group}-{i},{a},{b}\n" for i, (a, b) in enumerate(rows))
        text += "{},{},{}\n".format(label.format(group), *map(statistic, zip(*rows)))
        y += [b for _, b in rows]
    return text, y


@pytest.mark.parametrize(("groups", "size"), [(3, 1700), (900, 3), (5, 511)])
def test_totals_are_found_anywhere_in_a_long_table(read, groups, size):
    text, y = grouped(groups, size, "Group {} total", sum)
    table = read(text)
    assert table.y == y
    summed = text + f"Summe,{sum(x for (x,) in table.X)},{sum(y)}\n"
    assert advice(read, summed)[0] == [str(summed.count("\n"))]


def test_every_average_of_a_long_table_is_named_in_one_question(read):
    text, y = grouped(60, 50, "Average", lambda values: sum(values) / 50)
    assert read(text, skip_lines=advice(read, text)[0]).y == y


NAMES = [
    "Ann",
    "Bob",
    "Max",
    "Min",
    "Eva",
    "Sam",
    "Lee",
    "Kim",
    "Ida",
    "Tom",
    "Joe",
    "Amy",
    "Ben",
    "Zoe",
    "Ian",
    "Mia",
    "Leo",
    "Ola",
    "Uma",
    "Rex",
]
PLACES = ["N", "S", "E", "W", "NE", "NW", "SE", "SW", "North", "South", "East", "West", "Centre"]


def ordinary_table(draw):
    """Synthetic rows of standards, names, times or small counts, and their header."""
    m, kind = draw.randint(4, 12), draw.choice(["standards", "names", "times", "counts"])
    if kind == "standards":
        step, first, slope = draw.choice([1, 2, 5, 10]), draw.randint(0, 1), draw.uniform(0.1, 3)
        amounts = [step * k for k in range(first, first + m)]
        rows = [[x, round(slope * x + draw.gauss(0, 0.01), 2)] for x in amounts]
        labels = draw.choice([None, [f"std{k}" for k in range(m)], draw.sample(NAMES, m)])
    elif kind == "names":
        rows = [[draw.randint(11, 16), 5 * draw.randint(12, 20)] for _ in range(m)]
        labels = draw.sample(NAMES, m)
    elif kind == "times":
        rows = [[draw.randint(1, 5), draw.randint(10, 80) / 10] for _ in range(m)]
        spelling = draw.choice(["{} min", "0:{:02}:00", "day {}"])
        labels = [spelling.format(5 * k) for k in range(m)]
    else:
        low, high = draw.choice([(0, 1), (0, 3), (0, 9), (-3, 3), (1, 5)])
        rows = [[draw.randint(low, high), draw.randint(low, high)] for _ in range(m)]
        labels = draw.choice([None, draw.sample(NAMES, m), draw.sample(PLACES, m)])
    lines = [f"{labels[i]}," if labels else "" for i in range(m)]
    body = "".join(f"{label}{x},{y}\n" for label, (x, y) in zip(lines, rows))
    return (HEADER if labels else "x,y\n") + body, rows


def test_ordinary_tables_lose_no_row_and_are_seldom_asked_about(read):
    asked, tables = 0, 1500
    for seed in range(tables):
        text, rows = ordinary_table(random.Random(seed))
        try:
            table = read(text)
        except DataError as question:
            assert "may sum up" in str(question), text
            asked += 1
        else:
            assert [[x[-1], y] for x, y in zip(table.X, table.y)] == rows, text
    assert asked < tables / 100

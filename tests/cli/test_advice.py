"""Doing what a message or a note says gives the fit that was meant."""

import json
import shlex
from pathlib import Path

import pytest

ROWS = "1 3\n2 5\n3 7\n"  # y = 1 + 2x, as in every file here
CSV = ROWS.replace(" ", ",")
NAMED = "a,1,3\nb,2,5\nc,3,7\n"

# The file, the flags of the first try, what its message says, and the flags that this means.
ERRORS = [
    ("x y\n" + ROWS + "4 9 provisional\n5 11\n", "", "--skip-lines 5 ", "--skip-lines 5"),
    ("x y\n" + ROWS + "4 9 provisional\n5 0\n", "", "--skip-lines 5-", "--skip-lines 5-"),
    ("x y\n" + ROWS + "4 9*\n", "", "--skip-lines 5", "--skip-lines 5"),
    ("x y\n" + ROWS + "4 9*\n", "", "--missing", "--missing 9*"),
    ("x,y\n" + CSV + "n.d.,n.d.\n4,9\n", "", "--missing", "--missing n.d."),
    ("x,y\n" + CSV + "\nSite B\nu,v\n1,0\n2,0\n", "", "--skip-lines 6-", "--skip-lines 6-"),
    ("x,y\n" + CSV + "Site B\nx,y\n4,9\n", "", "--skip-lines 5 ", "--skip-lines 5"),
    ("x,y\n" + CSV + "\nMore\nu,v,w\n" + "1,0,5\n" * 9, "", "--skip-lines 5-", "--skip-lines 5-"),
    ("u,v\n1,0\n2,0\nMore\nn,x,y\n" + NAMED, "", "--skip 3", "--skip 3"),
    ("Made by us, for you\n\n" + NAMED, "", "--no-header", "--no-header"),
    ("0,target\n" + CSV, "", "--header", "--header"),
    ("x;y\n1,000;3\n2,000;5\n", "", "--decimal ,", "--decimal ,"),
    ("x;y\n1.000;3\n2.000;5\n", "", "--decimal .", "--decimal ."),
    ("Plot 1  1  3\nPlot 2  2  5\n", "", "--delimiter aligned", "--delimiter aligned"),
    ("x:y\n" + ROWS.replace(" ", ":"), "", "--delimiter", "--delimiter :"),
    ("n,x,y\n" + NAMED + "Summe,6,15\n", "", "--skip-lines 5 ", "--skip-lines 5"),
    ("n,x,y\n" + NAMED + "Average,4,9\n", "", "--data-lines 5", "--data-lines 5"),
    ("x,y,n\n1,3,a\n2,5,b\n", "", "--target", "--target y"),
    ("x,z,y\n1,,3\n2,,5\n,1,0\n,2,\n", "", "--features", "--features x"),
    ("d,y\n02/01/1970,3\n03/01/1970,5\n", "", '--date-format "%d/%m/%Y"', "--date-format %d/%m/%Y"),
    ("d,y\n2 Jan 1970,3\n3 Jan 1970,5\n", "", '"%d %b %Y"', '--date-format "%d %b %Y"'),
    ("x,y\n1,3\nover max,0\n2,5\n", "", "--skip-lines 3", "--skip-lines 3"),
    ("x,y\n-1,0\n1,3\n4,5\n", "--features sqrt(x)", "--skip-lines 2", "--skip-lines 2"),
    ("2019,2020\n" + CSV + "2000,4001\n", "", "--header", "--header"),
    ("0,1\n" + CSV, "", "--header", "--header"),
    ("0,1\n" + CSV, "", "--no-header", "--no-header"),
    ("n,x,y\n" + NAMED + "All,9,9\n", "", "--skip-lines 5 ", "--skip-lines 5"),
    ("n,x,y\n" + NAMED + "# 4,4,0\n", "", "--skip-lines 5 ", "--skip-lines 5"),
    ("n,x,y\na,1,3\n# 4,4,9\n", "", "--data-lines 3", "--data-lines 3"),
    ('n\tx\ty\na\t1\t3\n"\t2\t5\n"\t3\t7\n', "", "--no-quotes", "--no-quotes"),
    ('n\tx\ty\na\t1\t3\n"\t2\t5\n', "", "--no-quotes", "--no-quotes"),
    ('n,x,y\na,1,3\n"b,7,7\nc",2,5\n', "", "--data-lines 3", "--data-lines 3"),
    ("Rate,9,9\nGain,1,1\nn,x,y\n" + NAMED, "", "--skip 2", "--skip 2"),
    ("x,y\n1,3\n2,5\n3 b,0\n", "", "--skip-lines 4", "--skip-lines 4"),
]

NOTES = [
    ("# Some prose\n" + ROWS, "", "--no-header", "--no-header"),
    ("10,20\n" + CSV, "", "--header", "--header"),
    ("id,z,y\n1,0,3\n2,1,5\n3,0,7\n", "", "--features", "--features id"),
    ("n,x,y\na,1,3\nb,3,7\nMean,2,5\n", "", "--data-lines", "--data-lines 4"),
    ("x\ty\n1.000\t2001\n2.000\t4001\n", "", "--decimal", "--decimal ,"),
]


def fitted(run, flags):
    return json.loads(run("fit", "a.csv", "--json", *shlex.split(flags)))


@pytest.mark.parametrize(("text", "first", "advice", "cure"), ERRORS)
def test_the_advice_of_an_error_works(run, text, first, advice, cure):
    Path("a.csv").write_text(text)
    assert advice in run("fit", "a.csv", *shlex.split(first), fails=True)
    assert fitted(run, f"{first} {cure}")["coef"] == [1, 2]


@pytest.mark.parametrize(("text", "first", "advice", "cure"), NOTES)
def test_the_flag_that_a_note_names_overrules_the_guess(run, text, first, advice, cure):
    Path("a.csv").write_text(text)
    guessed, told = fitted(run, first), fitted(run, f"{first} {cure}")
    assert advice in " ".join(guessed["notes"])
    assert told["coef"] == [1, 2]
    assert any(guessed[field] != told[field] for field in ("n", "terms", "coef"))

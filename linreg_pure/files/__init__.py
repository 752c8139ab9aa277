"""From a file of text to X and y. docs/command-line.md states the rules. It needs CPython.

source     the file's lines, and the flags that say how to read them
cells      one cell: a number, a gap or a word (and `dates`)
layout     the header (and `separators`)
sheet      the rows of data, without the lines that are not
summaries  the rows that are totals or means of the others (and `tallies`)
survey     what each column holds
columns    the readers of numbers, dates and levels
terms      log(x), x^2 and a:b
design     the columns and terms of a model, which can be saved and put to another file
selection  the design that the flags and the survey ask for
table      the samples, and `read_table`
"""

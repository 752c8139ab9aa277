"""From a file of text to X and y. docs/command-line.md states the rules. It needs CPython.

source      the file's lines, and the flags that say how to read them
separators  from lines to cells
cells       numbers, their units, and gaps
dates       dates and times
terms       log(x), x^2 and a:b
layout      where the table starts, and which line is its header
sheet       the rows of data, without the lines that are not
summaries   the rows that are totals or means of the others
survey      what each column holds
design      how the columns make X and y. It is saved with a model, and put to other files
selection   the design that the flags and the survey ask for
table       the samples, and `read_table`
"""

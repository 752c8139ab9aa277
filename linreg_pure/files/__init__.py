"""Files, plots and the command line.

A file goes through layout and sheet (its cells), columns (what each holds) and table (X and y).
The plots run wherever the estimator does. The rest needs CPython's standard library.
"""

"""The workbook's checker, which `python tests/run.py --mine FILE` starts.

check     runs the core theorems on each function, and gives the verdicts
cases     the small inputs, and how a failing one is made smaller
workbook  calls the learner's functions, and stops waiting for one that never returns
worker    the process in which they run
answers   the right answer to a call, and how close is close enough
mistakes  the common mistakes, and how each is recognised
report    the words of a failure
"""

"""The same sums as `estimator/rows.py` makes, for any samples: a block of rows at a time.

samples      read X, y and the weights in step, and add up their blocks
summing      the sums of one block: dot products of its columns, as integers
terms        a block's powers, as integers
predicting   h(x) for any rows
limits       are the sums too long to work with?
fast         shortcuts to the same sums, each with its proof. Skip it on a first reading
"""

"""What the public functions do around the lesson's formulas.

values, columns, inputs          check the input
containers, closer, entries      the same, for input that is not plain lists of floats or ints
arrays, scalars, labels, narrow  read arrays and frames, with their labels and their precision
layer, transformer               give arrays back, as scikit-learn expects
numbers                          choose a type of number, and round the result once
independence, inverting, design  tell the rank, invert and solve, allowing for rounded data
rates, stopping                  keep descent stable, and tell when it has arrived
"""

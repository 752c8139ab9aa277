"""Input of any kind, turned into finite numbers, or refused with the cause and the cure.

containers   what are the rows of this list, iterator or array?
columns      are they of one length, and all numbers? How many digits did those have?
scalars      is this entry a number, and if not, what should be done?
series       do rows that label their entries do so alike?
labels       do the names of the columns, and the labels of the rows, agree?
parameters   are the estimator's parameters valid?
inputs       all of that for a whole vector or matrix, as the lesson's public forms take them
"""

"""What the lesson's public forms do around its formulas, so that they are right or refuse.

numbers         which type of number should a formula run on? Its result is rounded once
independence    what is the rank of a matrix whose floats were rounded?
inverting       its inverse and its pseudo-inverse, on numbers that are wide enough
least_squares   the minimum of the cost, for the normal equations and for descent
"""

"""LinearRegression, and the usual way of a fit. Read the files in this order:

regression   the class: every method that a user calls
rows         are these plain rows of numbers? Then add their products to the sums
sums         XᵀX, Xᵀy and yᵀy, exactly: all that is kept of the samples
fit          θ, by the lesson's `fraction_free` elimination, rounded once

A call of `load` is where a rarer case turns off from this way. So do more than a few rows, which
`blocks/` sums more quickly, to the same Sums.
"""

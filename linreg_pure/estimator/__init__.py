"""LinearRegression, and the usual way of a fit. Read the files in this order:

regression   the class: every method that a user calls
settings     are its parameters valid?
rows         are these plain rows of numbers? Then add their products to the sums
sums         XᵀX, Xᵀy and yᵀy, exactly: all that is kept of the samples
fit          θ, by the lesson's `fraction_free` elimination, rounded once
predicting   h(x), as right as θ is

An import inside a function, or a call of `load`, is where a rarer case turns off from this way.
"""

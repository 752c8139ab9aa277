"""How good a fit is, and how sure: the lesson's second part. Read the files in this order:

inference       the named quantities: m, the rank, the sums of squares, s² and (XᵀX)⁻¹
formulas        each statistic of the summary, as one short formula over those
summary         which of them hold for this fit, as floats; `table` prints them
intervals       how sure a prediction is
comparing       do some features add anything? The F test between two models
score           R² on other samples
diagnostics     which row is odd? It takes a second pass over the rows
robust          errors that allow for unequal variances, from that same pass
distributions   the tails of t, F, the normal and χ²

A new statistic of the fit goes in `formulas`, and gets a name in `Summary`. One of a row goes in
`diagnostics`, and one of two models in `comparing`.
With weights, read XᵀX as XᵀWX, and each sum of squares as a weighted one.
"""

"""Linear regression as a textbook writes it: formulas, and nothing else.

Read the files in this order:

    vector    the dot product
    matrix    products; then elimination and the inverse, which can wait until you reach `normal`
    model     the hypothesis, the cost and its gradient
    descent   the update rule
    scaling   standardised features
    normal    the same model in matrix form, and the normal equation

Then `fraction_free` is the same elimination in whole numbers, which `LinearRegression` runs.

There are m samples and n features; i counts samples and j counts features. X is a list of m
rows of n numbers, with no column of ones. y holds the m targets, and theta[0] is the intercept.

In the formulas, x⁽ⁱ⁾ is sample i, Σᵢ adds up over the samples, ∇J lists the slope of J along each
θⱼ, and := means "becomes".

But for one square root, they work on any type of number. Give them all Fractions and they are
exact; give them floats and they lose digits, as floats do. They do not check their input. The
functions of the same names in `linreg_pure` do, and then call these. On floats and ints, their
normal equations call `fraction_free`, by way of the estimator.
"""

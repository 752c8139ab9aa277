"""LinearRegression: sum exactly, run the textbook formulas on the sums, and round once.

Read it in this order:

    moments     the exact sums, which are all that a fit keeps of the data
    problem     the same problem on standardised terms: its cost and its gradient
    cholesky    H = LLᵀ, and solving with it
    factor      which terms are redundant, and H⁻¹ on the others
    solving     θ, to the last digit
    inference   standard errors, leverage and intervals
    regression  the class that users see

The rest loads only when it is needed: powers, redundancy, descending, summary and saving.
"""

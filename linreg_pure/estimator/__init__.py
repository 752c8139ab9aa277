"""LinearRegression: sum exactly, run the textbook formulas on the sums, and round once.

Read it in this order:

    moments     the exact sums, which are all that a fit keeps of the data
    means       what they hold: means, variances, the total weight
    problem     the least-squares problem on standardised terms: its cost and its gradient
    cholesky    H = LLᵀ, and solving with it
    factor      which terms are redundant, and H⁻¹ on the others
    solving     θ, to the last digit; `small` is a shortcut for a few terms
    inference   standard errors, and those of the intervals
    regression  the class that users see

docs/architecture.md says what the other files hold. A board has little memory, so most of them
load only when they are needed.
"""

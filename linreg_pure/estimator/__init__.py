"""LinearRegression: sum exactly, run the textbook formulas on the sums, and round once.

`regression` is the class. It reads samples into `moments`, and a `fit` works out from those
whatever is asked for. Read the mathematics in this order:

    moments    the exact, weighted sums, which are all that is kept of the data
    means      what they hold: means, variances, the total weight
    analysis   the way to θ, with or without ridge, by these four:
      problem    the least-squares problem on standardised terms: its cost and its gradient
      cholesky   H = LLᵀ, and solving with it
      factor     which terms are redundant, and H⁻¹ on the others
      solving    θ, to the last digit (`shortest` picks one if there are many)
    inference  standard errors, and from them `intervals`
    removal    taking samples out again

`small` and `rows` are shortcuts to the same results. docs/architecture.md says what the other
files hold. A MicroPython board has little memory, so most load only when they are needed.
"""

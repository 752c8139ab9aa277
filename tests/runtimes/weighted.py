"""A weighted fit of 40 synthetic rows, and its summary: a job whose heap is measured."""

from linreg_pure import LinearRegression

X = [[k % 7 / 7, k % 13 * 0.37, k / 10] for k in range(40)]
y, weights = [k * k % 11 / 3 for k in range(40)], [1 + k % 2 for k in range(40)]
print(LinearRegression().fit(X, y, weights).summary())

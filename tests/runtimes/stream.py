"""20,000 synthetic rows of 3 features in chunks of 10: the job whose heap is measured."""

from linreg_pure import LinearRegression

model = LinearRegression()
for start in range(0, 20_000, 10):
    X = [[k % 97 / 7, k % 13 * 0.37, k / 1000] for k in range(start, start + 10)]
    model.partial_fit(X, [1 + 2 * a - 3 * b + c / 2 for a, b, c in X])
print(model.intercept_, *model.coef_, *model.predict([[1, 1, 2]]))

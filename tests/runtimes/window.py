"""The last 50 of 3,000 synthetic readings, with a prediction at each: a job whose heap is measured.

Each row is a timestamp and a 12-bit reading, and the target is a float.
"""

from array import array

from linreg_pure import LinearRegression

START = 1_700_000_000
model, readings, targets = LinearRegression(), array("H", bytes(100)), array("d", bytes(400))
for k in range(3000):
    reading = k * 1571 % 4096
    target = 1 + 2 * k - 3 * reading + (k % 3 - 1) * 1e-9
    model.partial_fit([[START + k, reading]], [target])
    if k >= 50:
        model.remove([[START + k - 50, readings[k % 50]]], [targets[k % 50]])
        prediction = model.predict([[START + k + 1, 0]])
    readings[k % 50], targets[k % 50] = reading, target
print(*model.coef_, *prediction)

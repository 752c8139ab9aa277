"""A board's whole job, on synthetic readings of two sensors: one whose heap is measured.

A callback keeps a window of the last 50 samples, from the very first. The second sensor holds
still for a while, and then both do. The main program predicts, saves, loads and exports.
"""

import json
from array import array

import micropython

from linreg_pure import LinearRegression

model, steps = LinearRegression(), [0]
window = [array("H", bytes(100)), array("H", bytes(100)), array("d", bytes(400))]


def sample(k):
    a, b = 7 if 300 <= k < 400 else k * 1571 % 4096, 9 if 150 <= k < 400 else k * k % 1009
    target = 0.5 + 2 * a - 3 * b + (k % 3 - 1) * 1e-9
    model.partial_fit([[a, b]], [target])
    if k >= 50:
        model.remove([[window[0][k % 50], window[1][k % 50]]], [window[2][k % 50]])
    window[0][k % 50], window[1][k % 50], window[2][k % 50] = a, b, target
    steps[0] += 1


for k in range(500):
    micropython.schedule(sample, k)  # as a timer does
    for _ in range(3):  # a callback starts at the next jump
        pass
    assert steps[0] == k + 1
    prediction = model.predict([[10, 5]])
    if k % 50 == 0:
        saved = LinearRegression.from_dict(json.loads(json.dumps(model.to_dict())))
        assert saved.coef_ == model.coef_ and "def predict" in saved.to_source()
        del saved
print(*model.coef_, *prediction)

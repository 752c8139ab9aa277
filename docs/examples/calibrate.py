"""Calibrate a sensor as its readings arrive, save the model, load it and predict.

Run it from the project's root on any runtime, or copy it to a board beside the package:

    micropython -m docs.examples.calibrate
"""

import json

from linreg_pure import LinearRegression


def readings():
    """Synthetic pairs of (12-bit reading, true temperature in thousandths of a degree)."""
    for step in range(2000):
        raw = 200 + step * 1571 % 3700
        wobble = step * 37 % 101 - 50
        yield raw, -20_000 + 25 * raw + raw * raw // 500 + wobble


model = LinearRegression(degree=2)
for raw, temperature in readings():
    model.partial_fit([raw], [temperature])  # the model keeps ten sums, and no readings

with open("calibration.json", "w") as file:
    json.dump(model.to_dict(), file)

with open("calibration.json") as file:
    loaded = LinearRegression.from_dict(json.load(file))

print(f"A reading of 2000 is {loaded.predict([2000])[0] / 1000:.2f} degrees.")

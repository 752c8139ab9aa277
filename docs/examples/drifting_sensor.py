"""Keep a drifting sensor calibrated: learn from each check, forget old ones, and export the result.

Run it from the project's root on any runtime, or copy it to a board beside the package:

    micropython -m docs.examples.drifting_sensor
"""

import json

from linreg_pure import LinearRegression

WINDOW = 50


def checks():
    """Synthetic pairs of a 12-bit reading and the true temperature, in thousandths of a degree.

    Ints are exact on any board. The sensor's zero creeps up, and settles two degrees higher.
    """
    for step in range(600):
        reading = 200 + step * 1571 % 3700
        drift, wobble = 5 * min(step, 400), step * 37 % 101 - 50
        yield reading, -20_000 + 25 * reading + drift + wobble


# The model keeps only sums. To forget a check it needs that check again, so keep the window.
model, window = LinearRegression(), []
for reading, temperature in checks():
    model.partial_fit([reading], [temperature])
    window.append((reading, temperature))
    if len(window) > WINDOW:
        old_reading, old_temperature = window.pop(0)
        model.remove([old_reading], [old_temperature])

# Save both, to go on after a restart.
with open("calibration.json", "w") as file:
    json.dump({"model": model.to_dict(), "window": window}, file)
with open("calibration.json") as file:
    model = LinearRegression.from_dict(json.load(file)["model"])

# A tight loop needs neither the package nor its memory: `from calibrated import predict`.
with open("calibrated.py", "w") as file:
    file.write(model.to_source())

print(f"A reading of 2000 is {model.predict([2000])[0] / 1000:.1f} degrees.")

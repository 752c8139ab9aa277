"""Keep a drifting sensor calibrated: learn from each check, forget old ones, and export the result.

Run it from the project's root on any runtime, or copy it to a board beside the package's core:

    micropython -m docs.examples.drifting_sensor
"""

import json

from linreg_pure import LinearRegression

try:
    from micropython import schedule  # runs a function as a timer's callback is run
except ImportError:

    def schedule(callback, argument):
        callback(argument)


WINDOW = 50
model, window = LinearRegression(), []


def checks():
    """Synthetic pairs of a 12-bit reading and the true temperature, in thousandths of a degree.

    Ints are exact on any board. The sensor's zero creeps up, and for a while it holds still.
    """
    for step in range(600):
        reading = 2000 if 100 < step < 200 else 200 + step * 1571 % 3700
        drift, wobble = 5 * min(step, 400), step * 37 % 101 - 50
        yield reading, -20_000 + 25 * reading + drift + wobble


def learn(check):
    """The model keeps only sums. To forget a check it needs that check again, so keep a window."""
    model.partial_fit([check[0]], [check[1]])
    window.append(check)
    if len(window) > WINDOW:
        reading, temperature = window.pop(0)
        model.remove([reading], [temperature])


# Rehearse a sensor that holds still, so that its code is loaded before any callback needs it.
LinearRegression().partial_fit([0, 0], [0, 0]).remove([0], [0])

for check in checks():
    schedule(learn, check)
    if window:
        model.predict([check[0]])  # it warns once while every reading in the window is the same

# Save the model, to go on after a restart. To go on forgetting, save the window too.
with open("calibration.json", "w") as file:
    json.dump(model.to_dict(), file)
with open("calibration.json") as file:
    model = LinearRegression.from_dict(json.load(file))

# A tight loop needs neither the package nor its memory: `from calibrated import predict`.
with open("calibrated.py", "w") as file:
    file.write(model.to_source())
with open("calibrated.c", "w") as file:
    file.write(model.to_source(language="c"))

print("A reading of 2000 is", round(model.predict([2000])[0] / 1000), "degrees.")

"""A callback adds rows to a model at every jump of the main program, which adds rows too.

It prints the rows that were accepted, those that the model has, and those that were refused.
"""

import micropython

from linreg_pure import LinearRegression, LinRegError

model, counts = LinearRegression().fit([0, 1], [1, 3]), {"accepted": 2, "refused": 0}


def sample(left):
    try:
        model.partial_fit([left], [1 + 2 * left])
        counts["accepted"] += 1
    except LinRegError:
        counts["refused"] += 1
    if left:
        micropython.schedule(sample, left - 1)  # it starts at the main program's next jump


micropython.schedule(sample, 2000)
for k in range(500):
    model.partial_fit([k], [1 + 2 * k])
print(counts["accepted"] + 500, model.to_dict()["count"], counts["refused"])

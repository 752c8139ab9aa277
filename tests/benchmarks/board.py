"""One sample at a time on MicroPython: micropython -m tests.benchmarks.board

It prints a line of table cells for each job. All data is synthetic.
"""

import gc
import time

from linreg_pure import LinearRegression

ROWS = 500
INTS = [([k % 97, k % 13, k * k % 31], k * k % 1009) for k in range(ROWS)]
FLOATS = [([k % 97 / 7, k % 13 * 0.37, k * k % 31 / 1000], k * k % 1009 / 3) for k in range(ROWS)]


def by_hand(samples):
    sums = [[0.0] * (i + 1) for i in range(5)]
    for x, y in samples:
        z = [1.0] + x + [y]
        for i, row in enumerate(sums):
            z_i = z[i]
            for j in range(i + 1):
                row[j] += z_i * z[j]


def update(samples):
    model = LinearRegression()
    for x, y in samples:
        model.partial_fit([x], [y])


def update_and_predict(samples):
    model = LinearRegression().fit(*map(list, zip(*samples[:16])))
    for x, y in samples:
        model.partial_fit([x], [y]).predict([x])


def microseconds(job, samples):
    times = []
    for _ in range(5):
        start = time.ticks_us()
        job(samples)
        times.append(time.ticks_diff(time.ticks_us(), start))
    return min(times) / len(samples)


def garbage(samples):
    """The bytes that one more row allocates."""
    model = LinearRegression()
    for x, y in samples:
        gc.collect()
        before = gc.mem_alloc()
        model.partial_fit([x], [y])
        used = gc.mem_alloc() - before
    return used


for label, samples in (("ints", INTS), ("floats", FLOATS)):
    ours, plain = microseconds(update, samples), microseconds(by_hand, samples)
    both = microseconds(update_and_predict, samples)
    kilobytes = garbage(samples[-50:]) / 1024
    print(f"{label} | {ours:.0f} µs | {ours / plain:.1f}× | {kilobytes:.1f} KB | {both:.0f} µs")

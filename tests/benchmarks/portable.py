"""A few timings that any runtime can take: micropython -m tests.benchmarks.portable"""

import random
import time

from linreg_pure import LinearRegression


def now():
    return time.ticks_us() / 1e6 if hasattr(time, "ticks_us") else time.perf_counter()


def plain_float_sums(X, y):
    """What any float solver must do at the least: XᵀX and Xᵀy."""
    columns = [[1.0] * len(y)] + list(zip(*X)) + [y]
    return [[sum(a * b for a, b in zip(u, v)) for v in columns] for u in columns[:-1]]


def best(function, *arguments):
    times = []
    for _ in range(12):
        start = now()
        function(*arguments)
        times.append(now() - start)
    return f"{min(times) * 1000:.3g} ms"


random.seed(1)
X = [[random.uniform(-9, 9) for _ in range(5)] for _ in range(1000)]
y = [sum(x) + random.random() for x in X]
model = LinearRegression().fit(X, y)
jobs = [(model.fit, X, y), (plain_float_sums, X, y), (model.predict, X), (model.summary,)]
print(" | ".join([best(*job) for job in jobs]))

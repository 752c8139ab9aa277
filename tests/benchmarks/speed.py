"""Times linreg_pure beside its peers: python -m tests.benchmarks.speed [SECTION ...]

All data is synthetic. Rivals take turns, each keeps its best time, and their answers must match.
"""

import compileall
import math
import platform
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from operator import mul
from pathlib import Path

import numpy
import pandas
import polars
from cds.ml import LinearRegression as Peer

import linreg_pure as lp
from linreg_pure.matrix import inverse, pinv, rank

from ..runtimes import runtimes

draw = random.Random(0)
KINDS = {
    "floats": lambda j: draw.gauss(0, 1),
    "decimals": lambda j: round(draw.uniform(0, 100 * (j + 1)), 2),
    "skewed": lambda j: draw.lognormvariate(0, 3),
    "integers": lambda j: draw.randint(0, 4095),
    "mixed": lambda j: draw.randint(0, 1) if j % 2 else draw.gauss(50, 10),
}


def samples(m, n, kind="floats"):
    X = [[KINDS[kind](j) for j in range(n)] for _ in range(m)]
    return X, [3 + sum(x) + draw.gauss(0, 1) for x in X]


def race(*rivals, seconds=1.5):
    """The best time of each, after checking that those which return numbers agree."""
    best, end, rounds = [math.inf] * len(rivals), time.perf_counter() + seconds, 0
    while rounds < 3 or time.perf_counter() < end:
        answers, rounds = [], rounds + 1
        for k, rival in enumerate(rivals):
            start = time.perf_counter()
            answers.append(rival())
            best[k] = min(best[k], time.perf_counter() - start)
    for answer in answers[1:]:
        if answer is not None:
            numpy.testing.assert_allclose(answer, answers[0], rtol=1e-6, atol=1e-8)
    return best


def show(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    show(*cells)
    print("|---" * len(cells) + "|")


def ms(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def geometric_mean(ratios):
    return f"**{math.prod(ratios) ** (1 / len(ratios)):.2f}×**"


def race_fit(m, n, kind):
    X, y = samples(m, n, kind)
    weights = [draw.uniform(0.1, 10) for _ in y]
    ours, peer, lstsq, weighted = race(
        lambda: lp.LinearRegression().fit(X, y).coef_,
        lambda: Peer().fit(X, y).weights,
        lambda: numpy.linalg.lstsq(numpy.column_stack([numpy.ones(m), X]), y, rcond=None)[0][1:],
        lambda: lp.LinearRegression().fit(X, y, weights) and None,
    )
    ratios = f"{peer / ours:.2f}×", ms(lstsq), f"{weighted / ours:.1f}×"
    show(f"{m:,} × {n} {kind}", ms(ours), ms(peer), *ratios)
    return peer / ours


def fit():
    heading("`fit`", "linreg_pure", "cds", "speed-up", "NumPy `lstsq`", "time taken with weights")
    shapes = [(1000, 5), (1500, 4), (100_000, 1), (60_000, 2), (20_000, 10), (5000, 20), (2000, 50)]
    mean = geometric_mean([race_fit(*shape, "floats") for shape in shapes])
    show("Geometric mean", "", "", mean, "", "")
    for kind in list(KINDS)[1:]:
        race_fit(10_000, 8, kind)
    race_fit(20, 1, "floats")
    race_fit(1000, 200, "floats")


def wide():
    heading("Many terms", "`fit`", "then `summary`")
    for m, n in [(1200, 1000), (30, 1000)]:
        X, y = samples(m, n)
        with warnings.catch_warnings(action="ignore", category=lp.RedundancyWarning):
            start = time.perf_counter()
            model = lp.LinearRegression().fit(X, y)
            fitted = time.perf_counter()
            model.summary()
        show(f"{m:,} × {n:,}", ms(fitted - start), ms(time.perf_counter() - fitted))


def race_arrays(m, n, kind, dtype=None):
    X, y = samples(m, n, kind)
    columns = {f"x{j}": numpy.array(column, dtype) for j, column in enumerate(zip(*X))}
    rows = [list(row) for row in zip(*[column.tolist() for column in columns.values()])]
    rivals = [
        (rows, y),
        (numpy.column_stack(list(columns.values())), numpy.array(y)),
        (pandas.DataFrame(columns), pandas.Series(y)),
        (polars.DataFrame(columns), polars.Series(y)),
    ]
    lists, *rest = race(
        *[lambda data=data: lp.LinearRegression().fit(*data).coef_ for data in rivals]
    )
    show(f"{m:,} × {n} {dtype or kind}", ms(lists), *[f"{t / lists:.2f}×" for t in rest])


def arrays():
    heading("`fit`", "from lists", "NumPy", "pandas", "polars")
    for shape in [(1000, 5), (100_000, 1), (20_000, 10), (5000, 20), (2000, 50)]:
        race_arrays(*shape, "floats")
    for kind in ("integers", "mixed"):
        race_arrays(10_000, 8, kind)
    race_arrays(10_000, 8, "floats", "float32")
    race_arrays(20, 1, "floats")


def numpy_descent(X, y):
    X, y = numpy.array(X), numpy.array(y)
    scale, m = X.std(axis=0), len(y)
    Z = numpy.column_stack([numpy.ones(m), (X - X.mean(axis=0)) / scale])
    theta, costs = numpy.zeros(Z.shape[1]), []
    for _ in range(1500):
        errors = Z @ theta - y
        costs.append(errors @ errors / (2 * m))
        theta -= 0.01 / m * (errors @ Z)
    return [*theta[1:] / scale, costs[-1]]


def race_descent(m, n):
    X, y = samples(m, n)
    model = lp.LinearRegression("gradient_descent", learning_rate=0.01, iterations=1500)
    ours, theirs = race(
        lambda: [*model.fit(X, y).coef_, model.costs_[-2]], lambda: numpy_descent(X, y)
    )
    show(f"{m:,} × {n}", ms(ours), ms(theirs), f"{theirs / ours:.2f}×")
    return theirs / ours


def descent():
    heading("1,500 steps", "linreg_pure", "NumPy loop", "speed-up")
    shapes = [(50, 1), (50, 10), (1000, 5), (20_000, 1), (20_000, 10)]
    show("Geometric mean", "", "", geometric_mean([race_descent(*shape) for shape in shapes]))


def race_predict(label, X, y):
    model = lp.LinearRegression().fit(X[:1000], y[:1000])
    b, w = model.intercept_, model.coef_
    ours, plain = race(lambda: model.predict(X), lambda: [b + sum(map(mul, w, x)) for x in X])
    show(label, ms(ours), ms(plain), f"{ours / plain:.2f}×")


def predict():
    heading("`predict`, 100,000 rows", "linreg_pure", "comprehension", "time taken")
    for n, kind in [(1, "floats"), (10, "floats"), (5, "mixed")]:
        race_predict(f"{n} {kind}", *samples(100_000, n, kind))
    X, y = samples(100_000, 1, "decimals")
    race_predict("1 timestamp", [[1.7e9 + x] for (x,) in X], y)


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def start():
    heading("New process", "linreg_pure", "scikit-learn", "speed-up")
    job = "from {} import LinearRegression as L; L().fit([[1.5], [2], [4]], [2, 4, 7])"
    ours, theirs = race(
        lambda: python("-c", job.format("linreg_pure")),
        lambda: python("-c", job.format("sklearn.linear_model")),
        seconds=8,
    )
    show("import and a small fit", ms(ours), ms(theirs), f"{theirs / ours:.0f}×")


BARE_PASS = """import csv, sys
rows = csv.reader(open(sys.argv[1], newline=""))
next(rows)
for row in rows: list(map(float, row))"""
# The kernel's high-water mark. getrusage would count this process, from before the fork.
PEAK = """import sys
from linreg_pure.cli.main import main
main(sys.argv[1:])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""


def race_command(folder, label, digits):
    path = Path(folder, "million.csv")
    with path.open("w") as file:
        file.write("a,b,c,d,y\n")
        for _ in range(1_000_000):
            x = [draw.gauss(0, 10) for _ in range(4)]
            file.write(",".join(f"{v:.{digits}g}" for v in [*x, sum(x) + draw.random()]) + "\n")
    ours, bare = race(
        lambda: python("-m", "linreg_pure", "fit", path), lambda: python("-c", BARE_PASS, path)
    )
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, "fit", path]).split()[-1])
    show(label, ms(ours), ms(bare), f"{ours / bare:.2f}×", f"{peak / 1024:.0f} MB")


def command():
    heading("`fit FILE`, 1,000,000 × 5", "linreg_pure", "`csv` and `float`", "time taken", "memory")
    with tempfile.TemporaryDirectory() as folder:
        race_command(folder, "5 digits a cell", 5)
        race_command(folder, "17 digits a cell", 17)


def growth():
    def stream(m):
        lp.LinearRegression().fit(
            ([k / 7, k % 13, k % 97 / 3] for k in range(m)), (k / 9 for k in range(m))
        )

    def peak(m):
        tracemalloc.start()
        stream(m)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return f"{size / 1024:.0f} KB"

    heading("Streaming", "30,000 rows", "300,000 rows", "ratio")
    small, large = race(lambda: stream(30_000), lambda: stream(300_000), seconds=4)
    show("time", ms(small), ms(large), f"{large / small:.1f}×")
    show("peak memory", peak(30_000), peak(300_000), "")


def others():
    X, y = samples(1000, 5)
    square, tall = samples(50, 50)[0], samples(200, 20)[0]
    model, window = lp.LinearRegression().fit(X, y), lp.LinearRegression().fit(X, y)
    row, target, redundant = X[:1], y[:1], [x + [0.3048 * x[0]] for x in X]
    heading("Other work (1,000 × 5 unless named)", "time")
    for label, job in {
        "`cost`": lambda: lp.cost([1.0] * 6, X, y),
        "`gradient`": lambda: lp.gradient([1.0] * 6, X, y),
        "`gradient_descent`, 100 steps": lambda: lp.gradient_descent(X, y, iterations=100),
        "`StandardScaler.fit_transform`": lambda: lp.StandardScaler().fit_transform(X),
        "`normal_equation`": lambda: lp.normal_equation(X, y),
        "`normal_equation_pinv`": lambda: lp.normal_equation_pinv(X, y),
        "the same, with a redundant column": lambda: lp.normal_equation_pinv(redundant, y),
        "`inverse`, 50 × 50": lambda: inverse(square),
        "`pinv`, 200 × 20": lambda: pinv(tall),
        "`fit` with `ridge`": lambda: lp.LinearRegression(ridge=1).fit(X, y),
        "`fit`, then `summary`": lambda: lp.LinearRegression().fit(X, y).summary(),
        "`predict_interval`": lambda: model.predict_interval(X),
        "`leverage`": lambda: model.leverage(X),
        "`a + b`": lambda: model + window,
        "`partial_fit`, one row": lambda: window.partial_fit(row, target),
        "one row in, one out, and a prediction": lambda: (
            window.partial_fit(row, target).remove(row, target).predict(row)
        ),
    }.items():
        show(label, ms(*race(job, seconds=0.4)))


def lesson():
    """The public functions on ordinary sizes."""
    regular, square, (X, y) = samples(400, 100), samples(100, 100)[0], samples(300, 40)
    indicators = [x + [float(i % 10 == k) for k in range(10)] for i, x in enumerate(X)]
    heading("The lesson's public functions", "time")
    for label, job in {
        "`normal_equation`, 400 × 100": lambda: lp.normal_equation(*regular),
        "`rank`, 100 × 100": lambda: rank(square),
        "the same, with a repeated row": lambda: rank(square[1:] + square[-1:]),
        "`inverse`, 100 × 100": lambda: inverse(square),
        "`normal_equation_pinv`, 300 × 50 with all of ten indicators": lambda: (
            lp.normal_equation_pinv(indicators, y)
        ),
    }.items():
        show(label, ms(*race(job, seconds=0.4)))


def time_statistics(m):
    X, y = samples(m, 5)
    Y = [[v, v * v, x[0] - v] for x, v in zip(X, y)]
    model = lp.LinearRegression().fit(X, y)

    def fresh():
        return model + lp.LinearRegression()  # with nothing worked out yet

    jobs = {
        "`fit`": lambda: lp.LinearRegression().fit(X, y),
        "`fit`, 3 targets": lambda: lp.LinearRegression().fit(X, Y),
        "`without`, then `coef_`": lambda: fresh().without(0).coef_,
        "`f_test`": lambda: fresh().f_test(0, 1),
        "`summary`": lambda: fresh().summary(),
        "`summary`, with known variance": lambda: fresh().summary(known_variance=True),
        "`diagnose`": lambda: fresh().diagnose(X, y),
        "`robust_summary`": lambda: fresh().robust_summary(X, y),
        "`plot_qq`": lambda: lp.plot_qq(fresh(), X, y).svg,
        "`to_source`, in C": lambda: fresh().to_source("c"),
    }
    return {label: ms(*race(job, seconds=0.3)) for label, job in jobs.items()}


def statistics():
    heading("5 features", "100 rows", "100,000 rows")
    small, large = time_statistics(100), time_statistics(100_000)
    for label in small:
        show(label, small[label], large[label])


def boards():
    heading("1,000 × 5", "`fit`", "plain float sums", "`predict`", "`summary`")
    for name in ("python3.13", "pypy3", "pyodide", "micropython"):
        show(name, runtimes.run_module(name, "tests.benchmarks.portable").strip())
    heading("MicroPython, 3 features", "heap", "one row", "beside floats", "garbage", "and predict")
    for heap in ("300K", "8M"):
        command = runtimes.program("micropython"), "-X", f"heapsize={heap}"
        for line in runtimes.run(*command, "-m", "tests.benchmarks.board").splitlines():
            show(line.replace(" | ", f" | {heap} | ", 1))
    heading("Job", "Smallest heap, 64-bit", "32-bit")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        runtimes.lay_out_board(folder, True)
        for job in ("bare", "stream", "window", "drifting_sensor", "sensor", "weighted"):
            builds = ("micropython", "micropython-stock")
            show(job, *[f"{smallest_heap(job, folder, b)} KB" for b in builds])
    heading("Flash", "files", "as source", "as `.mpy`")
    for label, files in (("core", runtimes.core_files()), ("all", runtimes.board_files())):
        show(label, len(files), *[flash(files, compiled) for compiled in (False, True)])


def smallest_heap(job, folder, runtime):
    """In KB, such that every larger one up to 192 works too."""
    size = 192
    while runtimes.run_job(job, folder, size - 1, check=False, runtime=runtime):
        size -= 1
    return size


def flash(files, compiled):
    with tempfile.TemporaryDirectory() as name:
        runtimes.lay_out_board(Path(name), compiled, files)
        sizes = [path.stat().st_size for path in Path(name, "linreg_pure").rglob("*.*")]
    blocks = sum(math.ceil(size / 4096) for size in sizes)
    return f"{sum(sizes) / 1024:.0f} KB, or {4 * blocks} KB in blocks of 4"


if __name__ == "__main__":
    every = fit, wide, arrays, descent, predict, start, command, growth, others, lesson, statistics
    sections = {f.__name__: f for f in (*every, boards)}
    print(platform.python_implementation(), platform.python_version(), "NumPy", numpy.__version__)
    compileall.compile_dir(Path(lp.__file__).parent, quiet=1)  # as pip does for the peers
    for name in sys.argv[1:] or sections:
        sections[name]()

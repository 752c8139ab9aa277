"""The libraries that these tests need, and synthetic data in their containers."""

import pytest


def peer(name):
    return pytest.importorskip(name, reason="needs the `peers` extra: python tests/run.py --peers")


numpy, pandas, polars, pyarrow = map(peer, ["numpy", "pandas", "polars", "pyarrow"])
sparse = peer("scipy.sparse")

draw = numpy.random.default_rng(0)
X = draw.normal(size=(600, 3)) + [0, 5, -2]  # more rows than one block holds
y = X @ [1, -2, 0.05] + draw.normal(size=600)
WEIGHTS = draw.lognormal(size=600)
FRAME = pandas.DataFrame(X, columns=["a", "b", "c"], index=draw.permutation(600))
SERIES = pandas.Series(y, FRAME.index, name="price")

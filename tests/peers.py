"""The libraries that these tests need, and synthetic data in their containers."""

import pytest


def peer(name):
    return pytest.importorskip(name, reason="needs the `peers` extra: python tests/run.py --peers")


class WhenUsed:
    """A library whose absence skips only the tests that call one of its functions."""

    def __init__(self, name):
        self.name = name

    def __getattr__(self, function):
        if function.startswith("_"):
            raise AttributeError(function)
        return lambda *arguments: getattr(peer(self.name), function)(*arguments)


numpy, pandas, polars = map(peer, ["numpy", "pandas", "polars"])
pyarrow = WhenUsed("pyarrow")
sparse = peer("scipy.sparse")

draw = numpy.random.default_rng(0)
X = draw.normal(size=(1100, 3)) + [0, 5, -2]  # more rows than one block holds
y = X @ [1, -2, 0.05] + draw.normal(size=1100)
WEIGHTS = draw.lognormal(size=1100)
FRAME = pandas.DataFrame(X, columns=["a", "b", "c"], index=draw.permutation(1100))
SERIES = pandas.Series(y, FRAME.index, name="price")

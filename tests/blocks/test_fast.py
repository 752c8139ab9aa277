"""The shortcuts give the bits of the plain sums."""

import math
import sys
from fractions import Fraction
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from linreg_pure.blocks import fast, summing, terms
from linreg_pure.checked.columns import Column

from ..oracle import exact
from ..runtimes.runtimes import run


@st.composite
def awkward_blocks(draw):
    """Columns on both sides of every fast path's condition."""
    m, n = draw(st.sampled_from([1, 8, 30, 1024])), draw(st.sampled_from([2, 3, 8, 35]))
    random, columns = draw(st.randoms(use_true_random=True)), []
    widest = draw(st.sampled_from([0, 8, 11, 12, 13, 14, 18, 24, 30, 600]))
    centre = draw(st.sampled_from([0, 0, 0, 60, -60, -340, -1060, 400]))
    signs = draw(st.sampled_from([[1], [1, -1], [1, -1, 0]]))
    rarity = draw(st.sampled_from([3, 300]))  # of the small values
    for _ in range(n):
        span = random.choice([widest, widest, 3])
        kind = random.choice(["float"] * 4 + ["int", "mixed"] * (not centre))
        exponents = [centre - span] + [
            centre - random.choice([0] * rarity + [span]) for _ in range(m - 1)
        ]
        column = [math.ldexp(random.choice(signs) * random.uniform(0.5, 1), e) for e in exponents]
        bits = random.choice([1, 20, 53, 53, 54 if span == 0 else 2])
        whole = [random.randint(-(2**bits), 2**bits) for _ in column]
        columns.append({"float": column, "int": whole, "mixed": column[:1] + whole[1:]}[kind])
    return columns


@given(
    awkward_blocks(),
    st.integers(1, 20),
    st.booleans(),
    st.sampled_from([[], [24], [11], [24, None]]),
)
def test_the_fast_paths_give_the_same_bits_as_the_plain_one(columns, targets, weighted, digits):
    block, weights = [Column(values) for values in columns], [abs(x) or 1 for x in columns[-1]]
    block[0].digits = (digits * len(weights))[: len(weights)]

    def summed():
        degrees = [1] * max(1, len(block) - targets)
        found = summing.sums_of(block, degrees, Column(weights) if weighted else None)
        return dict(vars(found.in_lowest_terms()), tallies=list(map(vars, found.tallies)))

    with mock.patch.object(summing, "fast", None), mock.patch.object(terms, "fast", None):
        plain = summed()
    with mock.patch.object(fast, "SUMPROD_IS_TRIPLE", False):
        assert summed() == plain
    assert summed() == plain
    w, u, v = exact([weights if weighted else [1] * len(weights), *columns[:2]])
    assert Fraction(plain["rows"][2][1], plain["unit"]) == sum(map(math.prod, zip(w, u, v)))


def test_ordinary_floats_take_the_fast_paths():
    column = Column([0.1 * k for k in range(256)] + [1e-20])
    assert fast.tally(column)
    assert bool(fast.float_sums([column] * 2, 2)) == hasattr(math, "sumprod")


def test_they_are_off_where_floats_round_twice():
    script = (
        "import sys; from linreg_pure import LinearRegression, runtime\n"
        "assert not runtime.FLOAT.rounds_twice; runtime.FLOAT.rounds_twice = sys.argv[1] == 'x87'\n"
        "x = [k / 7 for k in range(99)]\n"
        "print(LinearRegression().fit(x, x[::-1]).intercept_)\n"
        "print('linreg_pure.blocks.fast' in sys.modules)"
    )
    usual, twice = (run(sys.executable, "-c", script, unit).split() for unit in ("sse", "x87"))
    assert (usual[1], twice[1], usual[0]) == ("True", "False", twice[0])

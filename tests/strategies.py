"""Problems for the theorems: dense, correlated, badly scaled or rank-deficient.

Each has its rank by construction, so nothing is filtered away.
"""

import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from .oracle import floats, length, product, transposed

small = st.integers(-9, 9)
rationals = st.builds(Fraction, st.integers(-99, 99), st.integers(1, 12))


def vectors(n, elements=rationals):
    return st.lists(elements, min_size=n, max_size=n)


def matrices(m, n, elements=rationals):
    return vectors(m, vectors(n, elements))


def powers_of_ten(reach):
    return st.integers(-reach, reach).map(lambda k: Fraction(10) ** k)


@st.composite
def full_column_rank(draw, m, n):
    """Dense m × n Fractions of rank n: a dominant diagonal, then the rows shuffled."""
    A = draw(matrices(m, n))
    for j in range(n):
        margin = draw(st.sampled_from([Fraction(1, 7), 1, 10]))
        A[j][j] = (sum(map(abs, A[j])) + margin) * draw(st.sampled_from([1, -1]))
    return draw(st.permutations(A))


def regular_matrices():
    return st.integers(1, 5).flatmap(lambda n: full_column_rank(n, n))


@st.composite
def matrices_of_known_rank(draw, square=False):
    """(A, rank) of any shape; if square, singular."""
    m = draw(st.integers(2 if square else 1, 5))
    n = m if square else draw(st.integers(1, 5))
    rank = draw(st.integers(0, min(m, n) - square))
    if rank == 0:
        return [[Fraction(0)] * n for _ in range(m)], 0
    return product(
        draw(full_column_rank(m, rank)), transposed(draw(full_column_rank(n, rank)))
    ), rank


@st.composite
def in_other_units(draw, A, reach=100):
    """A with each row and each column multiplied by a power of ten."""
    rows = draw(vectors(len(A), powers_of_ten(reach)))
    columns = draw(vectors(len(A[0]), powers_of_ten(reach)))
    return [[r * a * c for a, c in zip(row, columns)] for row, r in zip(A, rows)], rows, columns


@st.composite
def problems(draw, correlated=True, reach=0, offset=0):
    """(X, y) in Fractions, where [1 X] has full rank.

    Each feature may lean on the one before, lie up to 10 ** offset from zero, and be in
    units from 10 ** -reach to 10 ** reach.
    """
    n = draw(st.integers(1, 3))
    X = draw(full_column_rank(n + draw(st.integers(0, 5)), n)) + [[Fraction(0)] * n]
    columns = transposed(draw(st.permutations(X)))
    for j in range(1, n if correlated else 0):
        lean = draw(st.sampled_from([0, 1, -3, 100]))
        columns[j] = [x + lean * before for x, before in zip(columns[j], columns[j - 1])]
    for j in range(n):
        shift, unit = draw(small) * 10 ** draw(st.integers(0, offset)), draw(powers_of_ten(reach))
        columns[j] = [(x + shift) * unit for x in columns[j]]
    unit = draw(powers_of_ten(reach))
    return transposed(columns), [value * unit for value in draw(vectors(len(X), rationals))]


def float_problems(**options):
    return problems(**options).map(lambda problem: tuple(floats(list(problem))))


@st.composite
def gentle_problems(draw):
    """(X, y) in floats, dense and correlated, but round enough for plain descent."""
    n = draw(st.integers(1, 3))
    unit = st.integers(-100, 100).map(lambda k: k / 64)
    anchors = [[sign * 2.0 * (i == j) for j in range(n)] for i in range(n) for sign in (1, -1)]
    X = draw(st.permutations(anchors + draw(matrices(draw(st.integers(1, 5)), n, unit))))
    lean, shift = draw(unit) / 2, draw(unit) / 2
    X = [[x + shift + (lean * row[j - 1] if j else 0) for j, x in enumerate(row)] for row in X]
    return X, floats(draw(vectors(len(X), rationals)))


def reflected(v, normal):
    """v in the mirror with that normal. Mirrors keep lengths and angles, and so eigenvalues."""
    overlap = sum(a * b for a, b in zip(v, normal)) / (sum(b * b for b in normal) or 1)
    return [a - 2 * overlap * b for a, b in zip(v, normal)]


@st.composite
def narrow_valleys(draw):
    """(X, y) in floats, with 1 to 6 features, where λmax/λmin of XᵀX is from 100 to 900.

    The roots of the eigenvalues start on a diagonal. Two mirrors make the matrix dense, and a
    third turns its first column into the ones.
    """
    n = min(6, draw(st.sampled_from(range(1, 9))))  # the widest most often
    condition = draw(st.sampled_from(range(100, 901, 50)))
    m = n + draw(st.integers(1, 5))
    eigenvalues = [1, condition] + draw(vectors(n - 1, st.integers(1, condition)))
    roots = map(math.sqrt, draw(st.permutations(eigenvalues)))
    columns = [[root * (i == j) for i in range(m)] for j, root in enumerate(roots)]
    across, down = (draw(vectors(size, st.integers(1, 9))) for size in (n + 1, m))
    rows = [reflected(row, across) for row in transposed(columns)]
    first, *features = [reflected(column, down) for column in transposed(rows)]
    level = math.copysign(length(first) / math.sqrt(m), -sum(first))
    to_ones = [entry - level for entry in first]
    features = [[x / level for x in reflected(column, to_ones)] for column in features]
    return transposed(features), floats(draw(vectors(m)))


@st.composite
def in_any_units(draw, source):
    """A problem in floats, with each feature moved up to 1e6 from zero and given other units."""
    X, y = draw(source)
    shifts = draw(vectors(len(X[0]), st.integers(-(10**6), 10**6)))
    units = draw(vectors(len(X[0]), powers_of_ten(30)))
    return [[(x + s) * float(u) for x, s, u in zip(row, shifts, units)] for row in X], y


@st.composite
def with_redundant_columns(draw, source):
    """A problem with more columns, each an exact combination of the ones and the others."""
    X, y = draw(source)
    recipes = draw(matrices(draw(st.integers(1, 2)), 1 + len(X[0]), st.integers(-2, 2)))
    X = [x + [r[0] + sum(c * v for c, v in zip(r[1:], x)) for r in recipes] for x in X]
    return transposed(draw(st.permutations(transposed(X)))), y


@st.composite
def with_theta(draw, source):
    X, y = draw(source)
    return draw(vectors(1 + len(X[0]))), X, y


def share_of_examples(check, *strategies):
    """Run a theorem as `given` does. Returns the share of examples for which it returns true.

    A theorem of the form "if A, then B" is worth little unless it often meets A.
    """
    outcomes = []

    @given(st.tuples(*strategies))
    def run(example):
        outcomes.append(bool(check(*example)))

    run()
    return sum(outcomes) / len(outcomes)


def matrix_in_wild_units(draw, sparse, largest=8):
    """(A in Fractions, its rank), from a `random.Random`: quick, for long sweeps.

    A = LR, where L has a triangle of full rank among its rows, and R among its columns.
    """

    def entry(nonzero):
        if sparse and not nonzero and draw.random() < 0.6:
            return 0
        return Fraction(draw.choice([1, -1]) * draw.randint(1, 30), draw.randint(1, 12))

    def factor(size):
        rows = [[entry(i == j) * (j <= i) for j in range(rank)] for i in range(size)]
        return draw.sample(rows, size)

    m, n = draw.randint(2, largest), draw.randint(2, largest)
    rank = draw.randint(1, min(m, n))
    A = product(factor(m), transposed(factor(n)))
    rows, columns = ([Fraction(10) ** draw.randint(-60, 60) for _ in range(k)] for k in (m, n))
    return [[r * a * c for a, c in zip(row, columns)] for row, r in zip(A, rows)], rank

"""Problems for the theorems: dense, correlated, badly scaled or rank-deficient.

Each has its rank by construction, so nothing is filtered away.
"""

from fractions import Fraction

from hypothesis import strategies as st

from .oracle import T, floats, times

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
    return times(draw(full_column_rank(m, rank)), T(draw(full_column_rank(n, rank)))), rank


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
    columns = T(draw(st.permutations(X)))
    for j in range(1, n if correlated else 0):
        lean = draw(st.sampled_from([0, 1, -3, 100]))
        columns[j] = [x + lean * before for x, before in zip(columns[j], columns[j - 1])]
    for j in range(n):
        shift, unit = draw(small) * 10 ** draw(st.integers(0, offset)), draw(powers_of_ten(reach))
        columns[j] = [(x + shift) * unit for x in columns[j]]
    unit = draw(powers_of_ten(reach))
    return T(columns), [value * unit for value in draw(vectors(len(X), rationals))]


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


@st.composite
def with_redundant_columns(draw, source):
    """A problem with more columns, each an exact combination of the ones and the others."""
    X, y = draw(source)
    recipes = draw(matrices(draw(st.integers(1, 2)), 1 + len(X[0]), st.integers(-2, 2)))
    X = [x + [r[0] + sum(c * v for c, v in zip(r[1:], x)) for r in recipes] for x in X]
    return T(draw(st.permutations(T(X)))), y


@st.composite
def with_theta(draw, source):
    X, y = draw(source)
    return draw(vectors(1 + len(X[0]))), X, y

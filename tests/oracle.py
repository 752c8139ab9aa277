"""Exact answers in Fractions. Nothing here comes from the package under test."""

import math
from fractions import Fraction

EPSILON = 2.0**-52


def exact(A):
    return [exact(a) if isinstance(a, (list, tuple)) else Fraction(a) for a in A]


def floats(A):
    return [floats(a) if isinstance(a, list) else float(a) for a in A]


def T(A):
    return [list(column) for column in zip(*A)]


def times(A, B):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]


def act(A, v):
    return [sum(a * b for a, b in zip(row, v)) for row in A]


def eye(n):
    return [[Fraction(i == j) for j in range(n)] for i in range(n)]


def with_ones(X):
    return exact([[1, *x] for x in X])


def pinv_and_rank(A):
    """By Decell's formula from the characteristic polynomial of AᵀA: no elimination at all."""
    A = exact(A)
    G, n = times(T(A), A), len(A[0])
    B, best = eye(n), ([[Fraction(0)] * len(A) for _ in range(n)], 0)
    for k in range(1, n + 1):
        GB = times(G, B)
        c = sum(GB[i][i] for i in range(n)) / k
        if c == 0:
            break
        best = [[value / c for value in row] for row in times(B, T(A))], k
        B = [[GB[i][j] - c * (i == j) for j in range(n)] for i in range(n)]
    return best


def pinv(A):
    return pinv_and_rank(A)[0]


def rank(A):
    return pinv_and_rank(A)[1]


def least_squares(X, y, intercept=True):
    """The shortest θ with the least cost."""
    return act(pinv(with_ones(X) if intercept else X), exact(y))


def length(v):
    return math.hypot(*map(float, v))


def condition(A):
    """‖A‖ ‖A⁺‖, in the Frobenius norm."""
    return length(sum(A, [])) * length(sum(pinv(A), []))


def scaled_condition(A):
    """The condition number once every column has length 1."""
    lengths = [Fraction(length(column) or 1) for column in T(A)]
    return condition([[a / size for a, size in zip(row, lengths)] for row in exact(A)])


def distance(u, v):
    return length([Fraction(a) - Fraction(b) for a, b in zip(u, v)])

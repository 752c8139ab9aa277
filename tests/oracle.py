"""Exact answers in Fractions. Nothing here comes from the package under test."""

import math
from fractions import Fraction

import mpmath

EPSILON = 2.0**-52


def exact(A):
    return [exact(a) if isinstance(a, (list, tuple)) else Fraction(a) for a in A]


def floats(A):
    return [floats(a) if isinstance(a, list) else float(a) for a in A]


def transposed(A):
    return [list(column) for column in zip(*A)]


def product(A, B):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]


def matrix_times_vector(A, v):
    return [sum(a * b for a, b in zip(row, v)) for row in A]


def identity(n):
    return [[Fraction(i == j) for j in range(n)] for i in range(n)]


T, times, act = transposed, product, matrix_times_vector  # for long formulas


def entries(A):
    return [entry for row in A for entry in row]


def with_ones(X):
    return exact([[1, *x] for x in X])


def pinv_and_rank(A):
    """By Decell's formula from the characteristic polynomial of AᵀA: no elimination at all."""
    A = exact(A)
    G, n = product(transposed(A), A), len(A[0])
    B, best = identity(n), ([[Fraction(0)] * len(A) for _ in range(n)], 0)
    for k in range(1, n + 1):
        GB = product(G, B)
        c = sum(GB[i][i] for i in range(n)) / k
        if c == 0:
            break
        best = [[value / c for value in row] for row in product(B, transposed(A))], k
        B = [[GB[i][j] - c * (i == j) for j in range(n)] for i in range(n)]
    return best


def pinv(A):
    return pinv_and_rank(A)[0]


def rank(A):
    return pinv_and_rank(A)[1]


def least_squares(X, y, intercept=True):
    """The shortest θ with the least cost."""
    return matrix_times_vector(pinv(with_ones(X) if intercept else X), exact(y))


def errors(theta, X, y):
    """Xθ − y"""
    predictions = matrix_times_vector(with_ones(X), exact(theta))
    return [h - target for h, target in zip(predictions, exact(y))]


def gradient(theta, X, y):
    """Xᵀ(Xθ − y) / m"""
    totals = matrix_times_vector(transposed(with_ones(X)), errors(theta, X, y))
    return [total / len(y) for total in totals]


def curvature(X):
    """H = XᵀX/m, as a matrix of mpmath's."""
    return mpmath.matrix(floats(product(transposed(with_ones(X)), with_ones(X)))) / len(X)


def extreme_eigenvalues(X):
    """λmin and λmax of XᵀX/m, in floats: the cost's flattest and steepest curvature."""
    eigenvalues = mpmath.eigsy(curvature(X), eigvals_only=True)
    return float(min(eigenvalues)), float(max(eigenvalues))


def length(v):
    return math.hypot(*map(float, v))


def condition(A):
    """‖A‖ ‖A⁺‖, in the Frobenius norm."""
    return length(entries(A)) * length(entries(pinv(A)))


def scaled_condition(A):
    """The condition number once every column has length 1."""
    lengths = [Fraction(length(column) or 1) for column in transposed(A)]
    return condition([[a / size for a, size in zip(row, lengths)] for row in exact(A)])


def distance(u, v):
    return length([Fraction(a) - Fraction(b) for a, b in zip(u, v)])

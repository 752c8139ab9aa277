"""Workbooks for the checker's own tests: right ones in several styles, as the text of a file."""

import json
import re
from pathlib import Path

PLAIN = """
def dot(u, v):
    return sum(a * b for a, b in zip(u, v))

def transpose(A):
    return [list(column) for column in zip(*A)]

def matmul(A, B):
    return [[dot(row, column) for column in transpose(B)] for row in A]

def inverse(A):
    n = len(A)
    M = [A[i] + [float(i == j) for j in range(n)] for i in range(n)]
    for j in range(n):
        best = max(range(j, n), key=lambda i: abs(M[i][j]))
        if abs(M[best][j]) <= 1e-12 * max(abs(row[j]) for row in A):
            raise ValueError("singular")
        M[j], M[best] = M[best], M[j]
        M[j] = [entry / M[j][j] for entry in M[j]]
        for i in range(n):
            if i != j:
                M[i] = [a - M[i][j] * b for a, b in zip(M[i], M[j])]
    return [row[n:] for row in M]

def hypothesis(theta, x):
    return theta[0] + dot(theta[1:], x)

def cost(theta, X, y):
    return sum((hypothesis(theta, x) - t) ** 2 for x, t in zip(X, y)) / (2 * len(X))

def gradient(theta, X, y):
    errors = [hypothesis(theta, x) - target for x, target in zip(X, y)]
    return [dot(errors, column) / len(X) for column in [[1] * len(X)] + transpose(X)]

def gradient_descent(X, y, learning_rate, iterations):
    theta = [0] * (len(X[0]) + 1)
    for _ in range(iterations):
        theta = [t - learning_rate * g for t, g in zip(theta, gradient(theta, X, y))]
    return theta

def standardise(X):
    columns = []
    for values in transpose(X):
        mu = sum(values) / len(values)
        sigma = (sum((x - mu) ** 2 for x in values) / len(values)) ** 0.5
        columns.append([(x - mu) / sigma for x in values])
    return transpose(columns)

def normal_equation(X, y):
    X = [[1] + x for x in X]
    Xty = [dot(column, y) for column in transpose(X)]
    return [dot(row, Xty) for row in inverse(matmul(transpose(X), X))]
"""

NUMPY = """
import math, numpy as np

dot, transpose, matmul = np.dot, np.transpose, np.matmul

def inverse(A):
    if np.linalg.cond(A / (np.abs(A).max(axis=0) + 1e-300)) > 1e12:
        raise ValueError("singular")
    return np.linalg.inv(A)

def design(X):
    return np.column_stack([np.ones(len(X)), X])

def hypothesis(theta, x):
    return np.r_[1, x] @ theta

def cost(theta, X, y):
    return np.mean((design(X) @ theta - y) ** 2) / 2

def gradient(theta, X, y):
    return design(X).T @ (design(X) @ theta - y) / len(y)

def gradient_descent(X, y, learning_rate, iterations):
    theta = np.zeros(len(X[0]) + 1)
    for _ in range(iterations):
        theta -= learning_rate * gradient(theta, X, y)
    return theta

def standardise(X):
    return (X - np.mean(X, axis=0)) / (np.std(X, axis=0) + 1e-8)

def normal_equation(X, y):
    return np.linalg.lstsq(design(X), y, rcond=None)[0]
"""


def changed(*pairs):
    """The plain solution, with each old text replaced by the new one that follows it."""
    source = PLAIN
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def trials(kind):
    """{heading: source} of the solutions in wrong.txt or right.txt."""
    text = Path(__file__).with_name(f"{kind}.txt").read_text("utf-8")
    _, *parts = re.split(r"(?m)^## (.*)\n", text)
    return dict(zip(parts[::2], parts[1::2]))


def solved(notebook):
    """The text of a notebook, with the plain solution in place of each blank."""
    notebook = json.loads(notebook)
    for cell in notebook["cells"]:
        if blank := re.match(r"def \w+\(.*\n", cell["source"][0]):
            body = PLAIN.split(blank[0])[1].split("\n\n")[0]
            cell["source"] = "".join(cell["source"]).replace("    raise NotImplementedError", body)
    return json.dumps(notebook)

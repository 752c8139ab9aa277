"""Matrices: lists of rows.

A square matrix is singular if one of its columns is a combination of the others: a sum of
multiples of them. In [[1, 2], [3, 6]], the second is twice the first. Such a matrix has no
inverse. Gauss-Jordan elimination finds the inverse, or finds that column.
"""

from ..aliases import Any, Callable, Matrix, Number, Vector
from ..errors import SingularMatrixError
from .vector import dot, scale, subtract


def transpose(A: Matrix) -> Matrix:
    """Aᵀ: its rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return [list(column) for column in zip(*A)]


def matvec(A: Matrix, v: Vector) -> Vector:
    """Av: each row of A dotted with v.

    >>> matvec([[1, 2], [3, 4]], [1, 10])
    [21, 43]
    """
    return [dot(row, v) for row in A]


def matmul(A: Matrix, B: Matrix) -> Matrix:
    """AB: entry (i, j) is row i of A dotted with column j of B.

    >>> matmul([[1, 2], [3, 4]], [[1, 0], [10, 1]])
    [[21, 2], [43, 4]]
    """
    columns = transpose(B)
    return [[dot(row, column) for column in columns] for row in A]


def identity(n: int) -> Matrix:
    """I: ones on the diagonal, zeros elsewhere.

    >>> identity(2)
    [[1, 0], [0, 1]]
    """
    return [[int(i == j) for j in range(n)] for i in range(n)]


def is_zero(entry: Number, size: Number) -> bool:
    """Whether an entry, worked out from numbers as large as `size`, is zero but for rounding.

    Rounding spoils the last few digits of `size`, so allow four: the entry is zero if adding
    entry / 10,000 to the size leaves the size unchanged. Floats have 16 digits, so for them that
    is an entry under about 1e-12 of the size. Fractions never round, so only a true zero passes.
    A change of units multiplies both arguments alike, so it does not matter.

    >>> is_zero(0.1 + 0.2 - 0.3, size=0.3), is_zero(1e-20, size=1e-20)
    (True, False)
    """
    return bool(size + entry / 10_000 == size)


def at_least(sizes: Vector, entries: Vector) -> Vector:
    """max(size, |entry|) for each pair.

    >>> at_least([5, 5], [2, -7])
    [5, 7]
    """
    return [size if size > new else new for size, new in zip(sizes, map(abs, entries))]


def ignore(*step: Any) -> None:
    """The `report` for a caller who does not want to see the steps."""


def gauss_jordan(
    A: Matrix, width: int, report: Callable[..., None] = ignore
) -> tuple[Matrix, list[int]]:
    """Reduce the first `width` columns of A. Returns the rows, and the columns that got a pivot.

    In each column, pick an entry, the pivot. Divide its row by it, and subtract multiples of that
    row from all the others to clear the column. If the rows without a pivot have only zeros there,
    the column is a combination of earlier ones, and gets none.
    `report` is called after each row operation, with the rows and what was done to them.

    >>> gauss_jordan([[0, 2, 6], [4, 0, 8]], width=2)  # 2y = 6 and 4x = 8
    ([[1.0, 0.0, 2.0], [0.0, 1.0, 3.0]], [0, 1])
    >>> gauss_jordan([[1, 2], [3, 6]], width=2)  # singular: a row vanishes
    ([[1.0, 2.0], [0.0, 0.0]], [0])
    """
    rows = [list(row) for row in A]
    # An entry's rounding error is a tiny share of the largest number that it was worked out from.
    # `sizes` keeps that number for each entry, and serves only `is_zero`. Skip it at first.
    sizes = [[abs(entry) for entry in row[:width]] for row in A]
    pivot_columns: list[int] = []
    for j in range(width):
        for row, row_sizes in zip(rows, sizes):
            if is_zero(row[j], row_sizes[j]):
                row[j] -= row[j]  # a true zero, in the entry's own type of number

        p = len(pivot_columns)  # the first row that has no pivot yet
        candidates = [abs(row[j]) for row in rows[p:]]
        if not any(candidates):
            continue
        pivot_columns.append(j)

        # Partial pivoting: take the largest entry, for a small divisor would magnify rounding.
        best = p + candidates.index(max(candidates))
        if best != p:
            rows[p], rows[best] = rows[best], rows[p]
            sizes[p], sizes[best] = sizes[best], sizes[p]
            report(rows, "swap", p, best)

        pivot = rows[p][j]
        rows[p] = [entry / pivot for entry in rows[p]]
        sizes[p] = [size / abs(pivot) for size in sizes[p]]
        report(rows, "divide", p, pivot)

        for i in range(len(rows)):
            factor = rows[i][j]
            if i != p and factor:
                rows[i] = subtract(rows[i], scale(factor, rows[p]))
                # The product brings two errors: that of the pivot's row, times the factor,
                sizes[i] = at_least(sizes[i], scale(factor, sizes[p]))
                # and that of the factor, times the pivot's row.
                factor_size = sizes[i][j]
                sizes[i] = at_least(sizes[i], scale(factor_size, rows[p][:width]))
                report(rows, "subtract", i, factor, p)
    return rows, pivot_columns


def rank(A: Matrix) -> int:
    """The number of independent columns: those that get a pivot.

    >>> rank([[1, 2], [3, 6]])
    1
    """
    _, pivot_columns = gauss_jordan(A, len(A[0]))
    return len(pivot_columns)


def inverse(A: Matrix, report: Callable[..., None] = ignore) -> Matrix:
    """A⁻¹. The row operations that turn A into I turn I into A⁻¹: [A | I] becomes [I | A⁻¹].

    >>> inverse([[0, 2], [4, 0]])
    [[0.0, 0.25], [0.5, 0.0]]
    """
    n = len(A)
    side_by_side = [left + right for left, right in zip(A, identity(n))]
    rows, pivot_columns = gauss_jordan(side_by_side, n, report)
    if len(pivot_columns) < n:
        raise SingularMatrixError(
            f"The matrix is singular: its rank is {len(pivot_columns)}, not {n}."
            " Use pinv, on exact numbers."
        )
    return [row[n:] for row in rows]


def pinv(A: Matrix) -> Matrix:
    """A⁺, the pseudo-inverse, which solves Ax = b as well as can be, for any A and b.

    Of all the x that bring Ax closest to b, x = A⁺b is the shortest: it has the least x · x.

    Elimination splits A = CF. C holds the independent columns of A, and F says how to make every
    column from those: [[1, 2], [3, 6]] is [[1], [3]] times [[1, 2]]. Then C⁺ = (CᵀC)⁻¹Cᵀ finds
    the best weights for C's columns, and F⁺ = Fᵀ(FFᵀ)⁻¹ shares them out among all of A's.

    >>> pinv([[1, 1], [1, 1]])
    [[0.25, 0.25], [0.25, 0.25]]
    """
    rows, pivot_columns = gauss_jordan(A, len(A[0]))
    if not pivot_columns:
        return transpose(A)  # all zeros
    C = [[row[j] for j in pivot_columns] for row in A]
    F = rows[: len(pivot_columns)]
    Ct, Ft = transpose(C), transpose(F)
    F_plus = matmul(Ft, inverse(matmul(F, Ft)))
    C_plus = matmul(inverse(matmul(Ct, C)), Ct)
    return matmul(F_plus, C_plus)

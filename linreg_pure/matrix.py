"""Matrices: lists of rows. One elimination gives the rank, the inverse and the pseudo-inverse."""

from .errors import DataError, SingularMatrixError
from .support.aliases import Data, Matrix, Vector
from .support.balance import Noise, balance, rescale
from .support.checks import finite
from .support.inputs import check_matrix, is_exact, same_type
from .support.runtime import FLOAT
from .vector import divide, inner, subtract_multiple


def columns_of(A: Matrix) -> Matrix:
    """Aᵀ: its rows are the columns of A."""
    return [list(column) for column in zip(*A)]


def apply(A: Matrix, v: Vector) -> Vector:
    """Av: the dot product of each row with v."""
    return [inner(row, v) for row in A]


def product(A: Matrix, B: Matrix) -> Matrix:
    """AB: entry (i, j) is row i of A dotted with column j of B."""
    columns = columns_of(B)
    return [apply(columns, row) for row in A]


def identity(n: int) -> Matrix:
    """I: ones on the diagonal, zeros elsewhere."""
    return [[int(i == j) for j in range(n)] for i in range(n)]


def transpose(A: Data) -> Matrix:
    """The transpose Aᵀ.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return columns_of(check_matrix(A))


def matmul(A: Data, B: Data) -> Matrix:
    """The product AB.

    >>> matmul([[1, 2], [3, 4]], [[1], [10]])
    [[21], [43]]
    """
    A, B = check_matrix(A), check_matrix(B, "B")
    if len(A[0]) != len(B):
        raise DataError(
            f"A has shape ({len(A)}, {len(A[0])}) and B has shape ({len(B)}, {len(B[0])})."
            " Give B one row for each column of A."
        )
    rows = same_type(A + B, divides=False)
    result: Matrix = finite(product(rows[: len(A)], rows[len(A) :]), "The product")
    return result


def gauss_jordan(rows: Matrix, width: int) -> dict[int, Vector]:
    """Reduce rows, with pivots in the first `width` columns. Returns {pivot's column: its row}.

    Each round divides one row by its pivot and clears the pivot's column in all other rows.
    The pivot is the largest entry left, because dividing by a small one magnifies rounding.

    >>> gauss_jordan([[0.0, 2.0, 6.0], [4.0, 0.0, 8.0]], 2)  # 2y = 6 and 4x = 8
    {0: [1.0, 0.0, 2.0], 1: [0.0, 1.0, 3.0]}
    """
    rows = same_type([row[:] for row in rows])
    noise = Noise(rows, width)  # tells a small number from what rounding leaves of a zero
    unused, pivots = list(range(len(rows))), {}
    while unused:
        p = max(unused, key=lambda i: max(map(abs, rows[i][:width])))
        q = max(range(width), key=lambda j: abs(rows[p][j]))
        if not rows[p][q]:
            break
        noise.spread(rows, p, q)
        rows[p] = divide(rows[p], rows[p][q])
        for i, row in enumerate(rows):
            if i != p and row[q]:
                rows[i] = subtract_multiple(row, row[q], rows[p])
        noise.erase(rows)
        unused.remove(p)
        pivots[q] = p
    return {q: rows[p] for q, p in pivots.items()}


def inverse(A: Data) -> Matrix:
    """A⁻¹, by reducing [A | I] to [I | A⁻¹].

    >>> inverse([[0, 2], [4, 0]])
    [[0.0, 0.25], [0.5, 0.0]]
    """
    A = same_type(check_matrix(A))
    n = len(A)
    if len(A[0]) != n:
        raise DataError(f"A has shape ({n}, {len(A[0])}). Give a square matrix, or use pinv.")
    A, row_units, column_units = balance(A)
    reduced = gauss_jordan([a + i for a, i in zip(A, identity(n))], n)
    if len(reduced) < n:
        raise SingularMatrixError(
            f"The matrix is singular: its rank is {len(reduced)}, not {n}. Use pinv instead."
        )
    result = rescale([reduced[j][n:] for j in range(n)], column_units, row_units)
    finite(result, "The inverse")
    return result


def factorise(A: Matrix) -> tuple[list[int], Matrix]:
    """(basis, F): independent columns C of A, by index, and the F for which A = CF.

    >>> factorise([[3.0, 6.0], [1.0, 2.0]])  # the second column is twice the first
    ([0], [[1.0, 2.0]])
    """
    A, _, units = balance(A)
    reduced = gauss_jordan(A, len(A[0]))
    basis = sorted(reduced)
    return basis, rescale(
        [reduced[j] for j in basis], [units[j] for j in basis], [-u for u in units]
    )


def rank(A: Data) -> int:
    """The number of independent columns, which is also the number of independent rows.

    >>> rank([[1, 3], [2, 6]])
    1
    """
    return len(factorise(same_type(check_matrix(A)))[0])


def duals(vectors: Matrix) -> Matrix:
    """For independent vectors vⱼ, the dᵢ in their span with dᵢ · vⱼ = 1 if i = j, else 0.

    If the vⱼ are the columns of C, the dᵢ are the rows of C⁺ = (CᵀC)⁻¹Cᵀ. Gram-Schmidt
    finds them without forming CᵀC, which would lose twice as many digits.
    """
    perpendiculars: Matrix = []
    result: Matrix = []
    for v in vectors:
        new = _perpendicular_part(v, perpendiculars)
        perpendiculars.append(new)
        dual = divide(new, finite(inner(new, v), "The length of a row or column"))
        result = [subtract_multiple(d, inner(d, v), dual) for d in result] + [dual]
    return result


def _perpendicular_part(v: Vector, others: Matrix) -> Vector:
    """The direction of what is left of v without its projections on the others."""
    v, left = divide(v, max(map(abs, v))), 1
    while left > 4 * len(others) * FLOAT.epsilon:
        for other in others:
            v = subtract_multiple(v, inner(v, other) / inner(other, other), other)
        size = max(map(abs, v))
        v, left = divide(v, size or 1), left * size
        # When most of v cancels, rounding tilts what is left, so it goes round again.
        if size > 0.25 or is_exact([v]):
            return v
    raise SingularMatrixError(
        "The entries differ so much in size that floats would give only noise."
        " Centre and rescale the data, or use Fractions or LinearRegression."
    )


def pinv(A: Data) -> Matrix:
    """The Moore-Penrose pseudo-inverse of any matrix: if A = CF, then A⁺ = F⁺C⁺.

    A⁺b is the shortest x among those that bring Ax closest to b.

    >>> pinv([[1, 1], [1, 1]])
    [[0.25, 0.25], [0.25, 0.25]]
    """
    A = same_type(check_matrix(A))
    basis, F = factorise(A)
    if not basis:
        return columns_of(A)  # all zeros
    if len(basis) == len(A):  # independent rows, so C = I and F = A will do
        result = inverse(A) if len(A) == len(A[0]) else columns_of(duals(A))
    else:
        C = [[row[j] for row in A] for j in basis]
        result = product(columns_of(duals(finite(F, "The ratio of two columns"))), duals(C))
    finite(result, "The pseudo-inverse")
    return result


def largest_eigenvalue(A: Matrix) -> float:
    """λmax of a matrix of the form XᵀX: the most that it stretches any vector.

    Squaring a matrix squares its eigenvalues, until only the largest one is left to see.

    >>> round(largest_eigenvalue([[2.0, 1.0], [1.0, 2.0]]), 9)
    3.0
    """
    power, estimate = [[float(value) for value in row] for row in A], 0.0
    while True:
        trace = sum(row[i] for i, row in enumerate(power))
        power = [divide(row, trace) for row in power]
        # trace(A · power) is a weighted mean of the eigenvalues, and it rises towards λmax.
        previous, estimate = estimate, sum(map(inner, A, power))
        if estimate <= previous:
            return previous
        power = product(power, power)

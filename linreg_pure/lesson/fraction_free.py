"""Gauss-Jordan elimination with the division put off, so that whole numbers stay whole.

`matrix.gauss_jordan` divides each row by its pivot, and floats round there. Multiplying the other
rows by the pivot clears the column just as well, and nothing rounds. `LinearRegression` solves
XᵀXθ = Xᵀy in this way.
"""

from ..aliases import Matrix, Vector
from ..errors import SingularMatrixError
from .vector import scale, subtract


def eliminate(A: Matrix) -> tuple[Matrix, Vector]:
    """Turn [XᵀX | Xᵀy], in whole numbers, into [dI | dθ]. Returns those rows, and the pivots.

    Each pivot is the determinant of the rows and columns so far, so the last one is d = det(XᵀX).
    No rows are swapped: in XᵀX, a pivot is zero only if its column of X is a combination of the
    earlier ones, and then no other row could serve.

    >>> eliminate([[2, 1, 4], [1, 3, 7]])  # 2a + b = 4 and a + 3b = 7, so a = 5/5 and b = 10/5
    ([[5, 0, 5], [0, 5, 10]], [2, 5])
    """
    rows, pivots, previous = list(A), [], 1
    for j in range(len(rows)):
        pivot = rows[j][j]
        if pivot == 0:
            raise SingularMatrixError(
                f"XᵀX is singular: column {j} of X, counting from 0, is a combination of the"
                " earlier ones. Remove it."
            )
        for i in range(len(rows)):
            if i != j:
                cleared = subtract(scale(pivot, rows[i]), scale(rows[i][j], rows[j]))
                # The previous pivot divides every entry exactly (Bareiss). That keeps them short.
                rows[i] = [entry // previous for entry in cleared]
        pivots.append(pivot)
        previous = pivot
    return rows, pivots

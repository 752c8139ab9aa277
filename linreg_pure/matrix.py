"""The public form of `lesson/matrix.py`: it checks the input, and chooses the numbers.

Fractions go straight to the lesson, and products of floats are plain float arithmetic. `rank`,
`inverse` and `pinv` are right or refuse, and `guarded/independence.py` says what is singular.
"""

from .aliases import Data, Matrix, Vector
from .checked.inputs import check_matrix, read_columns, rows_of
from .errors import DataError, SingularMatrixError
from .guarded.independence import digits_for, find_basis, has_plainly_full_rank, storage_share
from .guarded.inverting import corrected_inverse, in_floats, pinv_times
from .guarded.numbers import convert, evaluate, fraction_type, settled
from .lesson import matrix as lesson
from .runtime import FLOAT


def transpose(A: Data) -> Matrix:
    """The transpose Aᵀ.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return lesson.transpose(check_matrix(A))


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
    return evaluate(lesson.matmul, "The product", A, B)


def rank(A: Data) -> int:
    """The number of independent columns, which is also the number of independent rows.

    >>> rank([[0.1, 0.3], [0.2, 0.6]])
    1
    """
    A, rounding = _read(A)
    if fraction := fraction_type(A):
        return lesson.rank(convert(fraction, A))
    if has_plainly_full_rank(A, rounding):
        return min(len(A), len(A[0]))
    return len(find_basis(A, rounding).columns)


def inverse(A: Data) -> Matrix:
    """The inverse A⁻¹. Raises SingularMatrixError if there is none.

    >>> inverse([[0, 2], [4, 0]])
    [[0.0, 0.25], [0.5, 0.0]]
    """
    A, rounding = _read(A)
    n = len(A)
    if len(A[0]) != n:
        raise DataError(f"A has shape ({n}, {len(A[0])}). Give a square matrix, or use pinv.")
    if fraction := fraction_type(A):
        return lesson.inverse(convert(fraction, A))
    if found := in_floats(lesson.inverse, A, rounding):
        return found
    is_plainly_regular = has_plainly_full_rank(A, rounding)
    if is_plainly_regular and (found := corrected_inverse(A)):
        return found
    independent = n if is_plainly_regular else len(find_basis(A, rounding).columns)
    if independent < n:
        raise SingularMatrixError(
            f"The matrix is singular: its rank is {independent}, not {n}. Use pinv instead."
        )
    return settled(lambda widen: lesson.inverse(convert(widen, A)), digits_for(A), "The inverse")


def pinv(A: Data) -> Matrix:
    """The pseudo-inverse. Of all the x that bring Ax closest to b, A⁺b is the shortest.

    >>> pinv([[1, 1], [1, 1]])
    [[0.25, 0.25], [0.25, 0.25]]
    """
    A, rounding = _read(A)
    if fraction := fraction_type(A):
        return lesson.pinv(convert(fraction, A))
    invert = lesson.inverse if len(A) == len(A[0]) else lesson.pinv  # CᵀC would cost digits
    if len(A) >= len(A[0]) and (found := in_floats(invert, A, rounding)):
        return found
    return pinv_times(A, rounding, find_basis(A, rounding))


def _read(A: Data) -> tuple[Matrix, Vector]:
    """The rows, and for each column how far its floats may be off, as a share of their size."""
    columns = read_columns(A, "A")
    rounding = []
    for column in columns:
        precision = min([digits for digits in column.digits if digits] + [FLOAT.precision])
        rounding.append(0.0 if column.types == {int} else storage_share(precision))
    return rows_of(columns), rounding

"""The rank of a matrix whose floats have been rounded.

The rule: a matrix has rank r if some r of its rows and columns, the basis, explain every other
entry to within what the floats' rounding could cause. Ints and Fractions have no rounding.
Each entry's rounding is a share of that entry, so the rule is the same in any units.

The lesson's elimination proposes a basis. If rounding could make that singular, it is dropped.
Then, while the basis misses some entry by too much, that entry's row and column join it.
The columns of a regression have a rule of their own, in `redundancy/analysis.py`.
"""

from ..aliases import Any, Matrix, Number, Optional, Vector, Widen
from ..arithmetic.exact import to_float
from ..arithmetic.rounding import last_digit
from ..arithmetic.wide import length_in_digits, span_in_digits, with_digits
from ..errors import SingularMatrixError
from ..hard.cholesky import Cholesky
from ..hard.working import Floats
from ..lesson.matrix import gauss_jordan, inverse, matmul, matvec, transpose
from ..lesson.vector import add, dot, scale, subtract
from ..runtime import FLOAT, sumprod
from .numbers import convert, entries

SPARE_DIGITS = 20


def storage_share(precision: int) -> float:
    """How far an entry may be off, for its size: its last digit, or as when saved to 15 digits."""
    return max(last_digit(precision), 5e-15)


class Basis:
    """Independent rows and columns of a matrix, by index, and as many as there are."""

    def __init__(self, rows: list[int], columns: list[int]) -> None:
        self.rows, self.columns = rows, columns
        # For each other column, the columns of the basis that it is a combination of.
        self.made_from: dict[int, list[int]] = {}

    def tied(self) -> list[int]:
        """The columns that take part in some redundancy."""
        return sorted({k for j, parts in self.made_from.items() for k in [j] + parts})

    def block(self, A: Matrix) -> Matrix:
        """The square matrix where the rows and the columns meet."""
        return [pick(A[i], self.columns) for i in self.rows]


def find_basis(A: Matrix, rounding: Vector) -> Basis:
    """A basis of A, where the floats in column j may be off by rounding[j] of their size."""
    n = len(A[0])
    # In most tall matrices, a few rows are enough to show that every column is independent.
    stride = len(A) // (n + 2)
    if stride > 1:
        basis = _hold_to_the_rule(A[::stride], rounding)
        if len(basis.columns) == n:
            return Basis([i * stride for i in basis.rows], basis.columns)
    return _hold_to_the_rule(A, rounding)


def has_plainly_full_rank(A: Matrix, rounding: Vector) -> bool:
    """A quick test in floats, which passes most matrices. If it fails, nothing is known.

    Scale the n columns, or the rows if they are fewer, to length 1. Rounding the entries, or this
    arithmetic, changes their table of dot products by less than `margin`. So if the table less
    margin · I still has only positive pivots, no such change could make it singular.
    """
    vectors = []
    for vector in convert(to_float, transpose(A) if len(A) >= len(A[0]) else A):
        square = sumprod(vector, vector)
        if not FLOAT.epsilon**5 < square < FLOAT.epsilon**-5:  # far from overflow and underflow
            return False
        vectors.append(scale(square**-0.5, vector))
    margin = 16 * len(vectors) * (max(rounding) + len(vectors[0]) * FLOAT.epsilon)
    cholesky = Cholesky(Floats())
    for j, vector in enumerate(vectors):
        row = [sumprod(vector, other) for other in vectors[:j]] + [1 - margin]
        parts, pivot = cholesky.split(row)
        if pivot <= 0:
            return False
        cholesky.extend(parts, pivot)
    return True


def digits_for(A: Matrix) -> int:
    """Enough digits to eliminate on A without losing its smallest entries, or an exact digit."""
    return SPARE_DIGITS + 2 * span_in_digits(entries(A)) + _exact_digits(A)


def _exact_digits(A: Matrix) -> int:
    """What exact entries leave of each other is zero, or at least 10 ** -digits of their size.

    It is a ratio of determinants, and no determinant is longer than its columns put together.
    """
    longest = [
        max([length_in_digits(a) for a in column if not isinstance(a, float)] or [0])
        for column in zip(*A)
    ]
    return SPARE_DIGITS + 2 * sum(sorted(longest)[-len(A) :])


def _hold_to_the_rule(A: Matrix, rounding: Vector) -> Basis:
    """The proposed basis, with any entries added that it fails to explain."""
    proposal = with_digits(_digits_of_the_data(rounding), lambda widen: _propose(convert(widen, A)))

    def complete(widen: Widen) -> Basis:
        wide, errors = convert(widen, A), _errors(A, rounding, widen)
        basis = proposal if _is_regular(wide, errors, proposal) else Basis([], [])
        while worst := _least_explained(wide, errors, basis):
            basis = Basis(basis.rows + [worst[0]], basis.columns + [worst[1]])
        return basis

    return with_digits(digits_for(A), complete)


def _errors(A: Matrix, rounding: Vector, widen: Widen) -> Matrix:
    """How far each entry may be off. Even an exact one meets the wide numbers' own rounding."""
    least = widen(1) / 10 ** _exact_digits(A)
    shares = [least + widen(share) for share in rounding]

    def error(entry: Number, share: Number) -> Number:
        return abs(widen(entry)) * (share if isinstance(entry, float) else least)

    return [list(map(error, row, shares)) for row in A]


def _digits_of_the_data(rounding: Vector) -> int:
    """The digits to propose a basis with: a few more than the data has.

    A rounding of 5e-15 gives 17. The lesson's `is_zero` then passes what is under about 1e-13.
    """
    return 2 + span_in_digits([1, max(rounding)]) if any(rounding) else 2 * SPARE_DIGITS


def _propose(A: Matrix) -> Basis:
    """The columns that get a pivot, and the rows that get one when those columns are rows."""
    _, columns = gauss_jordan(A, len(A[0]))
    _, rows = gauss_jordan(pick(transpose(A), columns), len(A))
    return Basis(rows, columns) if len(rows) == len(columns) else Basis([], [])


def _is_regular(A: Matrix, errors: Matrix, basis: Basis) -> bool:
    """Whether rounding is too small to bring the determinant of the basis's block B to zero.

    An error e in entry (i, j) changes the determinant by e · B⁻¹[j][i] times itself.
    """
    try:
        B_inverse = inverse(basis.block(A))
    except SingularMatrixError:
        return False
    pairs = zip(basis.block(errors), transpose(B_inverse))
    return bool(sum(dot(row, absolute(column)) for row, column in pairs) < 1)


def _least_explained(A: Matrix, errors: Matrix, basis: Basis) -> Optional[tuple[int, int]]:
    """The entry (i, j) that the basis misses by the most times its allowance, if by more than one.

    On the way, it fills in `basis.made_from`.
    """
    others = [j for j in range(len(A[0])) if j not in basis.columns]
    if not others:
        return None
    explainer, worst, most = _Explainer(A, errors, basis), None, 1
    for j in others:
        misses, allowances, basis.made_from[j] = explainer.explain(j)
        for i, (miss, allowance) in enumerate(zip(misses, allowances)):
            if miss > most * allowance:
                worst, most = (i, j), miss / allowance
    return worst


class _Explainer:
    """Makes any column of A from C, the basis's columns, so that it is right in the basis's rows.

    B is the block where those rows and columns meet.
    """

    def __init__(self, A: Matrix, errors: Matrix, basis: Basis) -> None:
        self.A, self.errors, self.basis = A, errors, basis
        self.C = [pick(row, basis.columns) for row in A]
        self.C_errors = [pick(row, basis.columns) for row in errors]
        self.B_inverse = inverse(basis.block(A))
        # |CB⁻¹|: how an error in each of the basis's rows carries over to each row of A.
        self.carried = [absolute(row) for row in matmul(self.C, self.B_inverse)]

    def explain(self, j: int) -> tuple[Vector, Vector, list[int]]:
        """For column j: each row's miss, the miss that rounding allows, and the columns needed."""
        column, column_errors = [row[j] for row in self.A], [row[j] for row in self.errors]
        weights = matvec(self.B_inverse, pick(column, self.basis.rows))
        misses = absolute(subtract(column, matvec(self.C, weights)))

        # A row may miss by the rounding of its own entries,
        own = add(column_errors, matvec(self.C_errors, absolute(weights)))
        # and by what the weights take from the basis's rows: their rounding, and their own miss.
        in_basis = pick(add(own, scale(2, misses)), self.basis.rows)
        allowances = add(own, matvec(self.carried, in_basis))

        # A column is needed if its weight is more than those errors could have made it.
        weight_errors = [dot(absolute(row), in_basis) for row in self.B_inverse]
        triples = zip(self.basis.columns, weights, weight_errors)
        return misses, allowances, [k for k, weight, error in triples if abs(weight) > error]


def pick(items: list[Any], indices: list[int]) -> list[Any]:
    return [items[i] for i in indices]


def absolute(v: Vector) -> Vector:
    return [abs(entry) for entry in v]

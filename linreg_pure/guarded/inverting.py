"""The lesson's inverse and pseudo-inverse, on numbers that are wide enough for the matrix."""

from ..aliases import Callable, Matrix, Optional, Vector, Widen
from ..arithmetic.exact import integers, to_float
from ..arithmetic.rational import Rational, exact
from ..arithmetic.wide import span_in_digits
from ..errors import SingularMatrixError
from ..lesson.matrix import gauss_jordan, identity, inverse, matmul, transpose
from ..lesson.vector import add, dot, subtract
from ..runtime import FLOAT, sumprod
from .independence import Basis, absolute, digits_for, pick
from .numbers import convert, entries, settled

ONLY_NOISE = (
    "Some columns are redundant, and the rounding of the floats would decide the answer."
    " Remove the redundant columns, or use Fractions or LinearRegression."
)


def in_floats(invert: Callable[[Matrix], Matrix], A: Matrix, rounding: Vector) -> Optional[Matrix]:
    """P = invert(A) on plain floats, for a square or tall A; None unless P passes three checks.

    The bounds are cautious ones. A matrix that misses them only costs time, on wide numbers.
    """
    A = convert(to_float, A)
    try:
        P = invert(A)
    except (SingularMatrixError, ZeroDivisionError):
        return None
    columns = transpose(A)
    PA = [[sumprod(row, column) for column in columns] for row in P]
    column_sizes = [absolute(column) for column in columns]
    sizes = [[sumprod(row, column) for column in column_sizes] for row in map(absolute, P)]
    # 1. PA is I but for the rounding of its own terms, whose sizes add up to |P||A|.
    tolerance = 16 * FLOAT.epsilon
    for found, wanted, row_sizes in zip(PA, identity(len(PA)), sizes):
        if not all(abs(a - b) <= tolerance * size for a, b, size in zip(found, wanted, row_sizes)):
            return None
    # 2. A is far from singular: its determinant is hardly changed by the rounding of its entries,
    # and keeps half of its digits through the rounding of the arithmetic.
    sensitivity = sum(row[j] for j, row in enumerate(sizes))
    if not (sensitivity * max(rounding) < 1e-3 and sensitivity < FLOAT.epsilon**-0.5):
        return None
    # 3. PAP − P is about the error of P. Each entry must have kept well over half of its digits.
    tolerance = FLOAT.epsilon**0.6
    for column in transpose(P):
        errors = subtract([sumprod(row, column) for row in PA], column)
        if not all(abs(error) <= tolerance * abs(x) for error, x in zip(errors, column)):
            return None
    return P


def corrected_inverse(A: Matrix) -> Optional[Matrix]:
    """A⁻¹ from floats and one exact correction, for a matrix that is plainly regular; or None.

    If P is nearly the inverse and R = I − PA, then A⁻¹ = P + RP + R²P + … So add RP, and see
    whether the next term leaves every entry well over half of its digits.
    """
    P = inverse(convert(to_float, A))
    columns = [integers(column) for column in transpose(A)]
    PA = [[_dot(row, column) for column in columns] for row in map(integers, P)]
    R = convert(to_float, [subtract(ones, row) for ones, row in zip(identity(len(A)), PA)])
    tolerance, found = FLOAT.epsilon**0.6, []
    for column in transpose(P):
        first = [sumprod(row, column) for row in R]
        second = [sumprod(row, first) for row in R]
        found.append(add(column, first))
        if not all(abs(rest) <= tolerance * abs(x) for rest, x in zip(second, found[-1])):
            return None
    return transpose(found)


def pinv_times(
    A: Matrix,
    rounding: Vector,
    basis: Basis,
    y: Optional[Vector] = None,
    start: Optional[Vector] = None,
) -> Matrix:
    """A⁺ for the rank that the basis gives A. With a y, the column start + A⁺(y − A · start).

    Where the rank rests on rounding, so does the answer. Then it is worked out again with the
    floats moved by their rounding, and refused if that changes it.
    """
    given = (y or []) + (start or [])
    digits, what = digits_for(A) + span_in_digits(given), "A coefficient" if y else "An entry"
    if y and start:
        y = [exact(y_i) - dot(convert(exact, row), start) for row, y_i in zip(A, y)]
    if len(basis.columns) == len(A):  # any other column is a combination of all of these
        others, basis = basis.made_from, Basis(basis.rows, basis.columns)
        basis.made_from = dict.fromkeys(others, basis.columns)

    def answer(matrix: Matrix) -> Matrix:
        product = _PinvProduct(transpose(matrix), basis, y, start)
        return settled(product.on, digits, what)

    result = answer(A)
    if len(basis.columns) < min(len(A), len(A[0])) and any(pick(rounding, basis.tied())):
        found, again = entries(result), entries(answer(_nudged(A, rounding)))
        tolerance = max(rounding) ** 0.4  # six digits, if the floats have 15
        # An answer of zero has no digits to keep, so it is held to the size that it might have had.
        usual = exact(max(map(abs, given or [0]))) / (max(map(abs, entries(A))) or 1)
        size = max(absolute(found) + [to_float(usual)])
        if max(absolute(subtract(found, again))) > tolerance * size:
            raise SingularMatrixError(ONLY_NOISE)
    return result


class _PinvProduct:
    """The lesson's A⁺ = Fᵀ(FFᵀ)⁻¹ · (CᵀC)⁻¹Cᵀ, times y if there is one, from exact sums.

    C is the basis's columns, and F says how to make every column from them.
    """

    def __init__(
        self, columns: Matrix, basis: Basis, y: Optional[Vector], start: Optional[Vector]
    ) -> None:
        self.kept, self.made_from, self.start = sorted(basis.columns), basis.made_from, start
        whole = [integers(column) for column in columns]
        C = pick(whole, self.kept)
        self.CtA = [[_dot(c, column) for column in whole] for c in C]
        whole_y = integers(y) if y else None
        self.Cty = [[_dot(c, whole_y)] for c in C] if whole_y else pick(columns, self.kept)
        self.shape = len(columns), 1 if y else len(columns[0])

    def on(self, widen: Widen) -> Matrix:
        """The result, on the wide numbers that `widen` makes."""
        n, width = self.shape
        found = [[widen(0)] * width for _ in range(n)]
        if self.CtA:
            CtA = convert(widen, self.CtA)
            CtC = [pick(row, self.kept) for row in CtA]
            found = _solve(CtC, convert(widen, self.Cty))
            if len(CtA) < n:
                Ft = self._recipes(CtA, widen)
                found = matmul(Ft, _solve(matmul(transpose(Ft), Ft), found))
        if self.start:
            return [[row[0] + widen(first)] for row, first in zip(found, self.start)]
        return found

    def _recipes(self, CtA: Matrix, widen: Widen) -> Matrix:
        """Fᵀ: for each column of A, its weights on the columns of C.

        Each other column is fitted to just the columns that it is made from. Rounding would give
        the rest a tiny weight, which in other units need not be tiny at all.
        """
        kept = self.kept
        weights = {j: {j: widen(1)} for j in kept}
        sharing: dict[tuple[int, ...], list[int]] = {}  # one elimination serves all of these
        for j, parts in self.made_from.items():
            sharing.setdefault(tuple(parts), []).append(j)
        for key, made in sharing.items():
            rows = [CtA[kept.index(k)] for k in key]
            fits = _solve([pick(row, list(key)) for row in rows], [pick(row, made) for row in rows])
            for place, j in enumerate(made):
                weights[j] = {k: row[place] for k, row in zip(key, fits)}
        return [[weights[j].get(k, widen(0)) for k in kept] for j in range(len(CtA[0]))]


def _dot(u: tuple[list[int], int], v: tuple[list[int], int]) -> Rational:
    """The dot product of two columns, each given as integers and their denominator."""
    return Rational(sumprod(u[0], v[0]), u[1] * v[1])


def _solve(A: Matrix, B: Matrix) -> Matrix:
    """A⁻¹B, by the lesson's elimination: [A | B] becomes [I | A⁻¹B]."""
    rows, pivot_columns = gauss_jordan([left + right for left, right in zip(A, B)], len(A))
    if len(pivot_columns) < len(A):
        raise SingularMatrixError("The numbers have too few digits for this matrix.")
    return [row[len(A) :] for row in rows]


def _nudged(A: Matrix, shares: Vector) -> Matrix:
    """A, with each float in column j moved by up to shares[j] of its size."""
    nudged, state = [list(row) for row in A], 1
    for row in nudged:
        for j, share in enumerate(shares):
            if share and isinstance(row[j], float):
                state = state * 48271 % 2147483647  # the same scatter on every run and runtime
                row[j] = exact(row[j]) * (1 + exact(share * (state % 201 - 100) / 100))
    return nudged

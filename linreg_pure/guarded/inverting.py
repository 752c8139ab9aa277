"""The lesson's inverse and pseudo-inverse, on numbers that are wide enough for the matrix."""

from ..aliases import Callable, Matrix, Number, Optional, Result, Sequence, Vector, Widen
from ..arithmetic.exact import to_float
from ..arithmetic.rational import exact
from ..arithmetic.wide import span_in_digits
from ..errors import SingularMatrixError
from ..lesson.matrix import identity, matmul, matvec, pinv, transpose
from ..lesson.vector import subtract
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


def with_pinv(
    A: Matrix,
    rounding: Vector,
    basis: Basis,
    use: Callable[[Matrix, Widen], Result],
    what: str,
    others: Sequence[Number] = (),
) -> Result:
    """use(A⁺, widen), rounded once, for an A of the rank that the basis gives it.

    `others` are any further numbers that `use` works on. Where the rank rests on rounding, so does
    the answer. Then it is worked out again with the floats moved by their rounding, and refused if
    that changes it.
    """
    is_full_rank = len(basis.columns) == min(len(A), len(A[0]))

    def answer(nudges: Vector) -> Result:
        def compute(widen: Widen) -> Result:
            wide = _nudged(A, nudges, widen)
            if is_full_rank or not basis.columns:
                return use(pinv(wide), widen)
            C, F = _factors(wide, basis)
            return use(matmul(pinv(F), pinv(C)), widen)

        return settled(compute, digits_for(A) + span_in_digits(others), what)

    result = answer([0] * len(rounding))
    if not is_full_rank and any(pick(rounding, basis.tied())):
        found, again = entries(result), entries(answer(rounding))
        tolerance = max(rounding) ** 0.4  # six digits, if the floats have 15
        # An answer of zero has no digits to keep, so it is held to the size that it might have had.
        usual = exact(max(map(abs, others or [0]))) / (max(map(abs, entries(A))) or 1)
        if max(absolute(subtract(found, again))) > tolerance * max(
            absolute(found) + [to_float(usual)]
        ):
            raise SingularMatrixError(ONLY_NOISE)
    return result


def _nudged(A: Matrix, shares: Vector, widen: Widen) -> Matrix:
    """A in wide numbers, with each float in column j moved by up to shares[j] of its size."""
    wide, state = convert(widen, A), 1
    for i, row in enumerate(A):
        for j, share in enumerate(shares):
            if share and isinstance(row[j], float):
                state = state * 48271 % 2147483647  # the same scatter on every run and runtime
                wide[i][j] += wide[i][j] * widen(share * (state % 201 - 100) / 100)
    return wide


def _factors(A: Matrix, basis: Basis) -> tuple[Matrix, Matrix]:
    """A = CF but for rounding: the basis's columns, and how to make every column from them.

    Each other column is fitted to just the columns that it is made from. Rounding would give the
    rest a tiny weight, which in other units need not be tiny at all.
    """
    columns = transpose(A)
    fitters: dict[tuple[int, ...], Matrix] = {}
    F_columns = []
    for j, column in enumerate(columns):
        weights = {j: 0 * column[0] + 1} if j in basis.columns else {}
        if parts := basis.made_from.get(j):
            key = tuple(parts)
            if key not in fitters:
                fitters[key] = pinv(transpose(pick(columns, parts)))
            weights = dict(zip(parts, matvec(fitters[key], column)))
        F_columns.append([weights.get(k, 0 * column[0]) for k in basis.columns])
    return transpose(pick(columns, basis.columns)), transpose(F_columns)

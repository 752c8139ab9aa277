"""The inverse and the normal equation, step by step."""

from ..aliases import Any, Callable, Data, Matrix, Number, Optional, Vector, Widen
from ..arithmetic.rational import exact
from ..arithmetic.wide import with_digits
from ..checked.inputs import check_matrix, read_samples, rows_of
from ..errors import SingularMatrixError
from ..guarded.least_squares import LeastSquares
from ..guarded.numbers import as_floats, convert, settled
from ..lesson import matrix, normal
from ..matrix import inverse, rank
from ..normal import normal_equation
from .numbers import as_meant
from .page import MOST, Explanation, Grid, added, column, factor, number, plural

MOST_EXACT_ROWS = 12  # Exact numbers grow with each column of an elimination,
MOST_EXACT_PRODUCTS = 50_000  # and are slow even when they are short.
WIDE_DIGITS = 40
FIRST_OPERATIONS = 4  # those that are shown of a large elimination


class _Vanished(SingularMatrixError):
    """An elimination has left only `rank` rows."""

    def __init__(self, name: str, rank: int) -> None:
        super().__init__(
            f"{name} is singular as it is written. Give its exact values as Fractions."
        )
        self.rank = rank


def explain_inverse(A: Data) -> Explanation:
    """Each row operation that turns [A | I] into [I | A⁻¹], or that makes a row vanish.

    >>> explain_inverse([[4]])
    Write A beside I. Rows are counted from 0.
        [ 4  |  1 ]
    Divide row 0 by the pivot, 4.
        [ 1  |  1/4 ]
    The left half is I, so the right half is the inverse.
        A⁻¹ = [ 1/4 ]
    """
    given = list(A) if hasattr(A, "__next__") else A  # it is read twice
    rows = check_matrix(given)

    def work(page: Explanation, kind: Widen) -> Matrix:
        return _eliminate(page, convert(kind, rows), "A")

    is_small = len(rows) <= MOST_EXACT_ROWS
    if refusal := _refusal(inverse, given):
        return _singular(work, is_small, rank(given), refusal)
    return _regular(work, is_small)


def explain_normal_equation(X: Data, y: Data) -> Explanation:
    """XᵀX and Xᵀy, the elimination that inverts XᵀX, and θ = (XᵀX)⁻¹Xᵀy."""
    X, y = (list(part) if hasattr(part, "__next__") else part for part in (X, y))  # read twice
    features, targets = read_samples(X, y, decimal=exact)
    rows, width = rows_of(features), 1 + len(features)

    def work(page: Explanation, kind: Widen) -> Vector:
        return _solve(page, convert(kind, rows), convert(kind, targets))

    is_small = width <= MOST_EXACT_ROWS and len(rows) * width**2 <= MOST_EXACT_PRODUCTS
    if refusal := _refusal(normal_equation, X, y):
        page = _singular(work, is_small, LeastSquares(features).rank, refusal)
        page.say(str(refusal))
        return page
    return _regular(work, is_small)


def _refusal(public: Callable[..., Any], *arguments: Data) -> Optional[SingularMatrixError]:
    """The public function checks the input, and is the judge of what is singular."""
    try:
        public(*arguments)
    except SingularMatrixError as error:
        return error
    return None


def _regular(work: Callable[[Explanation, Widen], Any], is_small: bool) -> Explanation:
    """The page that `work` writes on exact numbers, or on ones wide enough for every digit."""
    pages = []

    def run(kind: Widen) -> Any:
        pages.append(Explanation())
        return work(pages[-1], kind)

    result = as_floats(run(as_meant)) if is_small else settled(run, WIDE_DIGITS, "The result")
    pages[-1].result = result
    return pages[-1]


def _singular(
    work: Callable[[Explanation, Widen], Any], is_small: bool, rank: int, refusal: Exception
) -> Explanation:
    """The page that `work` writes on the first kind of number that finds the true rank.

    If a matrix is singular but for rounding, only floats make its rows vanish.
    """

    def run(kind: Widen) -> Any:
        page = Explanation()
        try:
            work(page, kind)
        except _Vanished as vanished:
            return page if vanished.rank == rank else None
        return None

    page: Optional[Explanation] = run(as_meant) if is_small else with_digits(2 * WIDE_DIGITS, run)
    page = page or run(as_floats)
    if not page:
        raise refusal
    return page


def _solve(page: Explanation, X: Matrix, y: Vector) -> Vector:
    design = normal.with_ones(X)
    Xt = matrix.transpose(design)
    XtX, Xty = matrix.matmul(Xt, design), matrix.matvec(Xt, y)
    page.say(f"Put a 1 in front of each row, for the intercept. X has {plural(len(X), 'row')}.")
    page.show("X =", Grid(design), ",  y =", column(y))
    page.say("Dot each column of X with each column, and with y.")
    page.show("XᵀX =", Grid(Xt), Grid(design), "=", Grid(XtX))
    page.show("Xᵀy =", Grid(Xt), column(y), "=", column(Xty))
    XtX_inverse = _eliminate(page, XtX, "XᵀX")
    theta = normal.normal_equation(X, y)
    page.say("Multiply. The first entry of θ is the intercept.")
    page.show("θ = (XᵀX)⁻¹Xᵀy =", Grid(XtX_inverse), column(Xty), "=", column(theta))
    return theta


def _in_words(operation: str, row: int, amount: Number, other: int = 0) -> str:
    if operation == "swap":
        return f"Swap rows {row} and {amount}, to bring up the largest entry as the pivot."
    if operation == "divide":
        return f"Divide row {row} by the pivot, {number(amount)}."
    if amount < 0:
        return f"To row {row}, add {number(-amount)} × row {other}."
    return f"From row {row}, subtract {number(amount)} × row {other}."


def _eliminate(page: Explanation, A: Matrix, name: str) -> Matrix:
    """The lesson's inverse, with each operation that it reports written down."""
    n, count = len(A), 0
    latest = [left + right for left, right in zip(A, matrix.identity(n))]
    page.say(f"Write {name} beside I. Rows are counted from 0.")
    page.show(Grid(latest, bar=n))

    def report(rows: Matrix, *step: Any) -> None:
        nonlocal latest, count
        latest, count = rows, count + 1
        if n < MOST or count <= FIRST_OPERATIONS:
            page.say(_in_words(*step))
            page.show(Grid(rows, bar=n))

    try:
        A_inverse = matrix.inverse(A, report)
    except SingularMatrixError:
        A_inverse = []
    if n >= MOST and count > FIRST_OPERATIONS:
        page.say(f"After {plural(count - FIRST_OPERATIONS, 'more row operation')}:")
        page.show(Grid(latest, bar=n))
    if not A_inverse:
        left = sum(any(row[:n]) for row in latest)
        _show_the_vanished_row(page, latest, left, name)
        raise _Vanished(name, left)
    page.say("The left half is I, so the right half is the inverse.")
    page.show(f"{name}⁻¹ =" if len(name) == 1 else f"({name})⁻¹ =", Grid(A_inverse))
    return A_inverse


def _show_the_vanished_row(page: Explanation, rows: Matrix, rank: int, name: str) -> None:
    n = len(rows)
    rounded = ", but for rounding" if isinstance(rows[rank][0], float) else ""
    page.say(f"The left half of row {rank} has vanished{rounded}, so it can have no pivot.")
    page.show(Grid([rows[rank]], bar=n))
    terms = [f"{factor(weight)} × row {i}" for i, weight in enumerate(rows[rank][n:]) if weight]
    page.say(f"Its right half tells why. In {name} itself, {added(terms)} is all zeros.")
    page.say(f"So {name} is singular, and has no inverse: its rank is {rank}, not {n}.")

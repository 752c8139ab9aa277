"""The inverse and the normal equation, step by step."""

from ..aliases import Any, Callable, Data, Matrix, Number, Optional, Vector, Widen
from ..arithmetic.rational import exact
from ..checked.inputs import check_matrix, read_samples, rows_of
from ..checked.numbers import as_floats, convert, settled
from ..errors import SingularMatrixError
from ..lesson import matrix, normal
from ..matrix import inverse
from ..normal import normal_equation
from .numbers import as_meant
from .page import MOST, Explanation, Grid, added, column, factor, number, plural

MOST_EXACT_ROWS = 12  # Exact numbers grow with each column of an elimination,
MOST_EXACT_PRODUCTS = 50_000  # and are slow even when they are short.
FIRST_OPERATIONS = 4  # those that are shown of a large elimination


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

    return _explained(work, len(rows) <= MOST_EXACT_ROWS, _refusal(inverse, given))


def explain_normal_equation(X: Data, y: Data) -> Explanation:
    """XᵀX and Xᵀy, the elimination that inverts XᵀX, and θ = (XᵀX)⁻¹Xᵀy."""
    X, y = (list(part) if hasattr(part, "__next__") else part for part in (X, y))  # read twice
    features, targets = read_samples(X, y, decimal=exact)
    rows, width = rows_of(features), 1 + len(features)
    refusal = _refusal(normal_equation, X, y)

    def work(page: Explanation, kind: Widen) -> Vector:
        return _solve(page, convert(kind, rows), convert(kind, targets))

    is_small = width <= MOST_EXACT_ROWS and len(rows) * width**2 <= MOST_EXACT_PRODUCTS
    page = _explained(work, is_small, refusal)
    if refusal:
        page.say(str(refusal))
    return page


def _refusal(public: Callable[..., Any], *arguments: Data) -> Optional[SingularMatrixError]:
    """The public function checks the input, and is the judge of what is singular."""
    try:
        public(*arguments)
    except SingularMatrixError as error:
        return error
    return None


def _explained(
    work: Callable[[Explanation, Widen], Any], is_small: bool, refusal: Optional[Exception]
) -> Explanation:
    """The page that `work` writes, on the first kind of number that agrees with the judge."""
    page = Explanation()

    def run(kind: Widen) -> Any:
        nonlocal page
        page = Explanation()
        return work(page, kind)

    if not refusal:
        result = as_floats(run(as_meant)) if is_small else settled(run, 40, "The result")
        page.result = result
        return page
    # If a matrix is singular but for rounding, only floats make its row vanish.
    kinds: list[Widen] = [as_meant, as_floats] if is_small else [as_floats]
    for kind in kinds:
        try:
            run(kind)
        except SingularMatrixError:
            return page
    raise refusal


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
        _show_the_vanished_row(page, latest, name)
        raise SingularMatrixError(f"{name} is singular. Round the data, or use Fractions.")
    page.say("The left half is I, so the right half is the inverse.")
    page.show(f"{name}⁻¹ =" if len(name) == 1 else f"({name})⁻¹ =", Grid(A_inverse))
    return A_inverse


def _show_the_vanished_row(page: Explanation, rows: Matrix, name: str) -> None:
    n = len(rows)
    rank = sum(any(row[:n]) for row in rows)
    rounded = ", but for rounding" if isinstance(rows[rank][0], float) else ""
    page.say(f"The left half of row {rank} has vanished{rounded}, so it can have no pivot.")
    page.show(Grid([rows[rank]], bar=n))
    terms = [f"{factor(weight)} × row {i}" for i, weight in enumerate(rows[rank][n:]) if weight]
    page.say(f"Its right half tells why. In {name} itself, {added(terms)} is all zeros.")
    page.say(f"So {name} is singular, and has no inverse: its rank is {rank}, not {n}.")

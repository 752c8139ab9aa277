"""Makes the normal equation's answer in floats right, or refuses it and says why.

A rounded inverse gives a wrong θ. But applied to the exact Xᵀ(y − Xθ), it gives a fair
guess at θ's error, and each such correction gains digits. If the corrections do not die
away, floats cannot solve the problem. `given` is the columns of [1 X y], never rounded.
"""

from ..errors import SingularMatrixError
from ..matrix import apply, columns_of, duals, factorise, product
from ..vector import inner, norm
from .aliases import Matrix, Sequence, Vector
from .checks import finite
from .exact import integers, is_rounded, nearest
from .inputs import is_exact, same_type
from .runtime import FLOAT, compactly

ROUNDS = 40
TOO_CLOSE = (
    "Some columns of X are so nearly redundant, or so far from zero for their spread, that floats"
    " cannot give six correct digits. Centre them with StandardScaler, or use LinearRegression."
)


def polish(theta: Vector, given: Matrix, factors: Sequence[Matrix]) -> Vector:
    """Correct θ until it stops moving. The factors, applied in turn, stand for (XᵀX)⁻¹."""
    width, m = len(theta), len(given[0])
    numbers, unit = compactly(integers, sum(given, []))
    *columns, y = (numbers[k : k + m] for k in range(0, len(numbers), m))
    rows = columns_of(columns)
    # A coefficient that adds less than this to y is zero for every purpose that floats have.
    sizes = [nearest(max(map(abs, column)), unit) for column in columns + [y]]
    floors = [FLOAT.epsilon**2 * sizes[-1] / (size or 1.0) for size in sizes[:-1]]
    parts = list(theta)  # θ is kept as the exact sum of its start and its corrections
    for _ in range(ROUNDS):
        if not all(abs(part) < float("inf") for part in parts):
            break
        numerators, denominator = integers(parts)
        exact = [sum(numerators[j::width]) for j in range(width)]
        residuals = [target * denominator - inner(exact, x) for x, target in zip(rows, y)]
        step = [nearest(total, denominator * unit * unit) for total in apply(columns, residuals)]
        for factor in factors:
            step = apply(factor, step)
        theta = [nearest(value, denominator) for value in exact]
        settled = [abs(s) <= FLOAT.epsilon**0.75 * abs(t) for s, t in zip(step, theta)]
        if all(done or abs(s) <= floor for done, s, floor in zip(settled, step, floors)):
            keep = [done or abs(t) > 2 * floor for done, t, floor in zip(settled, theta, floors)]
            return [t + s if kept else 0.0 for t, s, kept in zip(theta, step, keep)]
        parts += step
    raise SingularMatrixError(TOO_CLOSE)


def polish_inverse(theta: Vector, given: Matrix, inverse: Matrix) -> Vector:
    """`polish` for θ = (XᵀX)⁻¹Xᵀy, provided that the inverse is more than rounding noise."""
    # Summing m products can err by m roundings, enough to make a singular XᵀX look regular.
    noise = 4 * len(given[0]) * FLOAT.epsilon
    for j, column in enumerate(same_type(given[:-1])):
        if abs(inverse[j][j]) * inner(column, column) * noise >= 1:
            raise SingularMatrixError(TOO_CLOSE)
    return polish(theta, given, [inverse])


def polish_shortest(theta: Vector, given: Matrix, X: Matrix, X_plus: Matrix) -> Vector:
    """`polish` for θ = X⁺y.

    The shortest θ is perpendicular to each v with Xv = 0. Adding the equations v · θ = 0
    to the data leaves a problem with only that one solution.
    """
    columns = columns_of(X)
    if round(sum(map(inner, X_plus, columns))) == len(theta):  # the trace of X⁺X is the rank
        return polish(theta, given, [columns_of(X_plus), X_plus])
    basis, F = factorise(X)
    if len(basis) == len(theta) or hides_an_integer_column(given[:-1]):
        raise SingularMatrixError(TOO_CLOSE)
    lengths = [norm(column) or 1.0 for column in columns]
    C_plus = duals([columns[j] for j in basis])
    _check_conditioning(C_plus, [lengths[j] for j in basis])
    # With as many independent columns as distinct rows, every other column is exactly theirs.
    exact = len(basis) == len(set(map(tuple, X)))
    exact = exact or not any(is_rounded(column, FLOAT.precision) for column in given[:-1])
    CtC_inverse = product(C_plus, columns_of(C_plus))
    equations = []
    for k, rough in enumerate(columns_of(F)):
        if k not in basis:
            recipe = polish(rough, [given[j] for j in basis + [k]], [CtC_inverse])
            v = [0.0] * len(theta)
            v[k] = -1.0
            for j, before, after in zip(basis, rough, recipe):
                v[j] = after if before or exact else 0.0  # elimination knows what is noise
            weight = max(abs(value) / length for value, length in zip(v, lengths))
            equations.append([value / weight for value in v] + [0.0])
    finite(equations, "The ratio of two columns")
    extra = columns_of(equations)
    rows_of_pinv = duals([column + more for column, more in zip(columns, extra)])
    _check_conditioning(rows_of_pinv, lengths)
    given = [column + more for column, more in zip(given, extra)]
    return polish(theta, given, [columns_of(rows_of_pinv), rows_of_pinv])


def _check_conditioning(rows_of_pinv: Matrix, lengths: Vector) -> None:
    """Among nearly parallel columns, floats cannot tell which combination is the zero one."""
    condition = norm([norm(row) * length for row, length in zip(rows_of_pinv, lengths)])
    if condition**2 * FLOAT.epsilon > 0.01:
        raise SingularMatrixError(TOO_CLOSE)


def hides_an_integer_column(columns: Matrix) -> bool:
    """Whether columns of whole numbers look redundant as floats though they are not."""
    whole = [c for c in columns if not is_rounded(c, FLOAT.precision) and not any(v % 1 for v in c)]
    rows = [list(map(int, column)) for column in whole]
    seen = len(factorise(same_type(columns_of(rows)))[0])
    if seen == len(rows):
        return False
    prime, rank = (1 << 127) - 1, 0  # modulo a prime, the rank is never too high
    while rows := [row for row in rows if any(value % prime for value in row)]:
        pivot = rows.pop()
        q = next(j for j, value in enumerate(pivot) if value % prime)
        rows = [[(a * pivot[q] - row[q] * b) % prime for a, b in zip(row, pivot)] for row in rows]
        rank += 1
    return rank > seen


def why_singular(given: Matrix, X: Matrix) -> str:
    """Why XᵀX could not be inverted, and the cure."""
    m, width = len(X), len(X[0])
    if m < width:
        return (
            f"There are too few samples: {m} cannot determine {width} coefficients."
            " Add samples, remove features, or use normal_equation_pinv."
        )
    basis, F = factorise(X)
    if len(basis) == width or (not is_exact(X) and hides_an_integer_column(given[:-1])):
        return TOO_CLOSE
    others = [k for k in range(width) if k not in basis]
    tied = sorted(others + [j for j, row in zip(basis, F) if any(row[k] for k in others)])
    names = ", ".join(f"column {j}" if j else "the intercept" for j in tied)
    return (
        f"These columns of X are redundant: {names} (counting from 1). One is constant or a"
        " combination of the others. Remove it, or use normal_equation_pinv."
    )

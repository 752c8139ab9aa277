"""Which learning rates are stable.

J is a bowl whose curvature is the matrix H = XᵀX/m. A step multiplies the distance from the
minimum, along each eigenvector of H, by 1 − αλ. So descent converges from any start exactly
when 0 < α < 2/λmax, and it is slow when the smallest λ is far below the largest.
"""

from ..aliases import Any, Callable, Matrix, Number
from ..arithmetic.exact import to_float
from ..errors import DivergenceError, finite
from ..lesson.vector import scale
from ..runtime import FLOAT, sumprod


def gram(vectors: Matrix) -> Matrix:
    """The dot product of each vector with each. For the columns of X, that is XᵀX."""
    return [[sumprod(u, v) for v in vectors] for u in vectors]


def stable_rate(H: Matrix) -> Number:
    """A rate of at most 1/λmax: no eigenvalue exceeds the largest row sum of |H| (Gershgorin).

    >>> stable_rate([[1, -1], [-1, 3]])
    0.25
    """
    return 1 / max(sum(map(abs, row)) for row in H)


def largest_eigenvalue(H: Matrix) -> float:
    """λmax of a matrix of the form XᵀX: the most that it stretches any vector.

    Squaring a matrix squares its eigenvalues, until only the largest one is left to see.

    >>> round(largest_eigenvalue([[2.0, 1.0], [1.0, 2.0]]), 9)
    3.0
    """
    power, estimate = [[float(value) for value in row] for row in H], 0.0
    while True:
        trace = sum(row[j] for j, row in enumerate(power))
        power = [scale(1 / trace, row) for row in power]
        # trace(H · power) is a weighted mean of the eigenvalues, and it rises towards λmax.
        previous, estimate = estimate, sum(map(sumprod, H, power))
        if estimate <= previous:
            return previous
        power = gram(power)  # its square, as it is symmetric


def check_rate(H: Matrix, learning_rate: Number, run: Callable[[int], Any]) -> None:
    """Raise DivergenceError unless α < 2/λmax. `run(steps)` supplies the first steps for it."""
    if learning_rate < 2 * stable_rate(H):
        return
    limit = 2 / largest_eigenvalue(H)
    if learning_rate < limit * (1 - 4 * FLOAT.epsilon):
        return
    # Ten steps show the cost climbing. Stop sooner if they would climb out of sight.
    rate = finite(to_float(learning_rate), "The learning rate")
    growth = 2 * rate / limit
    steps = 0
    while steps < 10 and growth ** (steps + 1) < 1e8:
        steps += 1
    raise DivergenceError(
        f"Gradient descent diverges at a learning rate of {rate:.6g}. The largest"
        f" stable rate on this data is about {limit:.3g}: stay well below it, or give none.",
        run(steps),
        limit,
    )

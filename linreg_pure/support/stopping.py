"""When gradient descent should stop: it has arrived, or it never will."""

from ..matrix import pinv
from ..vector import divide, norm
from .aliases import Callable, Matrix, Vector
from .inputs import is_exact
from .polish import hides_an_integer_column
from .runtime import FLOAT

MAX_FRACTION_BITS = 8000  # Fractions grow longer, and slower, with every step


def arrival_test(given: Matrix, columns: Matrix, y: Vector) -> Callable[[Vector, Vector], bool]:
    """A test, from θ and its gradient, of whether θ is the minimum. It knows no units.

    A small gradient is not enough, since a long flat valley has one everywhere. With every
    column scaled to length 1, the distance to the minimum is at most ‖gradient‖/λmin. That
    must be far below the smallest coefficient or, if one is near zero, far below y.
    """
    if not is_exact(columns) and hides_an_integer_column(given):
        return lambda theta, gradient: False  # floats cannot even see where the minimum is
    lengths = [norm(column) or 1.0 for column in columns]
    unit_columns = [divide(column, length) for column, length in zip(columns, lengths)]
    flatness = len(y) * norm([norm(row) for row in pinv(unit_columns)]) ** 2  # ≥ m/λmin
    tolerance, floor = FLOAT.epsilon**0.5, FLOAT.epsilon**0.7 * (norm(y) or 1.0)
    # A gradient in floats is only known this closely, even if it comes out as zero.
    noise = 0.0 if is_exact(columns) else FLOAT.epsilon * norm(y) / len(y)

    def arrived(theta: Vector, gradient: Vector) -> bool:
        distance = flatness * (noise + norm([g / length for g, length in zip(gradient, lengths)]))
        smallest = min(abs(t) * length for t, length in zip(theta, lengths))
        return bool(distance <= max(tolerance * smallest, floor))

    return arrived


def pace_test(budget: int) -> Callable[[Vector], bool]:
    """A test, for every step, of whether the whole budget would fail to halve the gradient.

    The fast directions die out first, so descent never regains a pace that it has lost.
    """
    window, step, earlier = budget // 100, 0, 0.0

    def hopeless(gradient: Vector) -> bool:
        nonlocal step, earlier
        step += 1
        if is_exact([gradient]) and max(g.denominator for g in gradient) >> MAX_FRACTION_BITS:
            return True
        if step % window:
            return False
        previous, earlier = earlier, norm(gradient)
        return step > window and earlier >= previous * 0.5 ** (1 / 100)

    return hopeless

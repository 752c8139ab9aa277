"""Vectors: plain lists of numbers.

Throughout the lesson, a public function checks its input and then hands it to a bare
formula. Loops call the bare formulas, so the checks stay out of their way.
"""

from .support.aliases import Data, Number, Sequence, Vector
from .support.checks import finite
from .support.inputs import check_vector, same_type
from .support.runtime import mul


def inner(u: Sequence[Number], v: Sequence[Number]) -> Number:
    """u · v = Σᵢ uᵢvᵢ"""
    return sum(map(mul, u, v))


def subtract_multiple(u: Vector, factor: Number, v: Vector) -> Vector:
    """u − factor · v: a step of descent, of elimination and of orthogonalisation.

    >>> subtract_multiple([5, 7], 2, [1, 3])
    [3, 1]
    """
    return [a - factor * b for a, b in zip(u, v)]


def divide(v: Vector, divisor: Number) -> Vector:
    """v / divisor"""
    return [a / divisor for a in v]


def norm(v: Vector) -> float:
    """‖v‖ = √(v · v)

    >>> norm([3, 4])
    5.0
    """
    largest = max(map(abs, v))
    if not largest:
        return 0.0
    unit = divide(v, largest)  # so that the squares can neither overflow nor vanish
    return float(largest * inner(unit, unit) ** 0.5)


def dot(u: Data, v: Data) -> Number:
    """The dot product u · v of two vectors of one length.

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    u = check_vector(u, "u")
    u, v = same_type([u, check_vector(v, "v", len(u))], divides=False)
    return finite(inner(u, v), "The dot product")

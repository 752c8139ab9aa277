"""The public form of `lesson/vector.py`."""

from .aliases import Data, Number
from .checked.inputs import check_vector
from .checked.labels import paired
from .guarded.numbers import evaluate
from .lesson import vector as lesson


def dot(u: Data, v: Data) -> Number:
    """The dot product u · v of two vectors of one length.

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    u, v = paired([("u", u), ("v", v)])
    u = check_vector(u, "u")
    return evaluate(lesson.dot, "The dot product", u, check_vector(v, "v", len(u)))

"""A shortcut to the moments of a few plain rows, such as a sensor gives: sum them one by one.

It needs little memory and no setting up. `samples.py` reads anything else, to the same moments.
"""

import math

from ..aliases import Any, Optional
from ..arithmetic.exact import integers
from ..arithmetic.rounding import Tally
from ..arithmetic.sums import Sums
from ..runtime import FEW_ROWS
from .moments import Moments
from .settings import Settings

MOST_TERMS = 12  # with more, the sums might near their limits, and a block is as quick


def moments_of_few(X: Any, y: Any, settings: Settings, width: Optional[int]) -> Optional[Moments]:
    """The moments, or None unless X and y are short lists of finite floats and ints."""
    if type(X) is not list or type(y) is not list or not 0 < len(X) == len(y) <= FEW_ROWS:
        return None
    total: Any = None
    for x, target in zip(X, y):
        values = (list(x) if type(x) in (list, tuple) else [x]) + [target]
        width = width or len(values) - 1
        if len(values) != width + 1 or not width or not all(map(_is_plain, values)):
            return None
        if total is None:
            degrees = settings.degrees(width)
            if sum(degrees) > MOST_TERMS:
                return None
            tallies = [Tally({}, {}) for _ in values]
        for tally, value in zip(tallies, values):
            tally.count(value)
        sums = _sums_of_row(values, degrees + [1])
        total = sums if total is None else total.plus(sums)
    return Moments(degrees, len(X), total, tallies, 0)


def _is_plain(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _sums_of_row(values: list[Any], degrees: list[int]) -> Sums:
    """zᵢzⱼ for the ones and the powers of each value, all over one denominator."""
    numerators, denominator = integers(values)
    highest = max(degrees)
    z = [denominator**highest]
    for x, degree in zip(numerators, degrees):
        z += [x**k * denominator ** (highest - k) for k in range(1, degree + 1)]
    return Sums([[z_i * z_j for z_j in z[: i + 1]] for i, z_i in enumerate(z)], z[0] ** 2)

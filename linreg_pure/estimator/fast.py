"""Three shortcuts to the same exact sums. Skip this file on a first reading.

Each returns None unless its condition holds, and then `moments` takes the plain way.
They assume 53-bit floats, and MicroPython never loads them.
"""

import math
import sys

from ..support.aliases import Any, Matrix, Optional, Vector
from ..support.runtime import sumprod

MIN_ROWS = 8  # below this, setting up costs more than it saves
GROUP = 32  # columns packed into one integer


def _grid(values: Vector) -> int:
    """A k >= 0 that makes every float times 2 ** k whole: the smallest has the finest digits."""
    if all(map(float.is_integer, values)):
        return 0
    smallest = min(map(abs, values)) or min(filter(None, map(abs, values)))
    return 53 - math.frexp(smallest)[1]


def integers(values: Vector) -> Optional[tuple[list[int], int]]:
    """Floats as numerators over one denominator. Times a power of two, a float is exact."""
    grid = _grid(values)
    try:
        scale, whole = math.ldexp(1.0, grid), math.trunc
        return [whole(value * scale) for value in values], 1 << grid
    except OverflowError:
        return None


def packed_products(columns: Matrix) -> Optional[Matrix]:
    """`moments.products`, with the integers of one row side by side in one long integer.

    x · (a · 2ʷ + b) = xa · 2ʷ + xb, so one multiplication makes many products, and one sum
    adds them all up. They stay apart because w has room for any Σ xb and its sign.
    """
    count = len(columns[0])
    if len(columns) < 7 or count < MIN_ROWS:
        return None
    sizes = [max(max(column), -min(column)).bit_length() for column in columns]
    sums: Matrix = [[] for _ in columns]
    for start in range(0, len(columns), GROUP):
        room = max(sizes[start:]) + count.bit_length() + 1
        packed, widths = columns[start], [sizes[start] + room]
        for i in range(start, len(columns)):
            if start < i < start + GROUP:
                width = sizes[i] + room
                packed = [(p << width) + x for p, x in zip(packed, columns[i])]
                widths.append(width)
            total, parts = sumprod(columns[i], packed), []
            for width in reversed(widths):
                above = (total + (1 << width - 1)) >> width
                parts.append(total - (above << width))
                total = above
            sums[i] += reversed(parts)
    return sums


def float_sums(block: list[Any]) -> Optional[tuple[Vector, Vector, Matrix]]:
    """`moments._integer_sums` from math.sumprod, without making integers of the floats.

    CPython's sumprod keeps its running total in three floats. The first two pass every
    rounding error on to the next, so only the third can lose anything. Count in units of
    the two columns' grids, where all that is added is whole. Over n <= 259 products, no
    total exceeds A = ‖u‖‖v‖, the second float stays below (n + 1) · A/2⁵³, and the third
    below 2n(n + 1) · A/2¹⁰⁶ < A/2^88.9. With both lengths under 2^70.4 the third stays
    below 2⁵², where whole floats add exactly. So the total is exact until it is returned.
    """
    count = len(block[0][0])
    if not SUMPROD_IS_TRIPLE or not MIN_ROWS <= count <= 256:
        return None
    columns, grids = [[1.0] * count], [0]
    for values, types in block:
        if not types <= {int, float}:
            return None
        if int in types:
            if max(max(values), -min(values)) > 2**53:
                return None
            values = list(map(float, values))
        grid = _grid(values)
        if grid > 400 or math.hypot(*values) > 2.0 ** (70.4 - grid):  # 400: no product underflows
            return None
        columns.append(list(values))
        grids.append(grid)
    totals, sums = [], []
    for i in range(1, len(columns)):
        minus = columns[i] + [-1.0, -1.0, -1.0]
        row = [_exact_dot(columns[j], minus, count, grids[i] + grids[j]) for j in range(i + 1)]
        totals.append(row[0])
        sums.append(row[1:])
    return [1 << grid for grid in grids[1:]], totals, sums


def _exact_dot(u: Vector, minus: Vector, count: int, grid: int) -> int:
    """(u · v) · 2 ** grid, where `minus` is v and then −1, −1, −1.

    sumprod rounds its exact total to one float. So append that float to u, where it meets
    a −1, and ask again for what is left. A result below 2⁵² units was not rounded.
    """
    total, scale = 0, 2.0**grid
    u += (0.0, 0.0, 0.0)
    for slot in (count, count + 1, count + 2):
        u[slot] = part = sumprod(u, minus)
        part *= scale
        total += int(part)
        if -(2.0**52) < part < 2.0**52:
            break
    del u[count:]
    return total


def _sumprod_is_triple() -> bool:
    """Python does not promise three floats, so try sums that fewer would get wrong."""
    a, big = 1.0 + 2.0**-52, 2.0**30
    return bool(
        sys.implementation.name == "cpython"
        and hasattr(math, "sumprod")
        and sumprod([a, a, -1.0], [a, a, 2.0 + 2.0**-50]) == 2.0**-103
        and sumprod([big, a * big, a, -big, -a * big, -1.0], [big, a, a, big, a, a * a])
        == 2.0**-104
    )


SUMPROD_IS_TRIPLE = _sumprod_is_triple()

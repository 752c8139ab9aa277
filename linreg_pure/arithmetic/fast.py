"""Shortcuts to the same exact sums and tallies. Skip this file on a first reading.

Each returns None unless its condition holds, and then its caller takes the plain way.
They assume 53-bit floats, and MicroPython never loads them.
"""

import math
import struct
import sys

from ..aliases import Any, Matrix, Number, Optional, Sequence, Vector
from ..runtime import sumprod

MIN_ROWS = 8  # below this, setting up costs more than it saves
GROUP = 16  # columns packed into one integer; more would be slower to allocate
NARROW = 5  # with fewer columns, packing costs more than it saves
WIDE = 24  # beyond this many columns of floats, packing beats sumprod
MINUS_ONES = [-1.0, -1.0, -1.0]


# From a float's top byte and from its next: the two parts of its exponent + 126.
# A float that is too large or too small for that to fit in a byte gets 0, as zero itself does.
_HIGH = bytes((byte % 128 - 56) * 16 if 56 < byte % 128 < 72 else 0 for byte in range(256))
_LOW = bytes(byte // 16 for byte in range(256))


class _Bytes:
    """A column of floats and ints, as the floats' own bytes show it. Reading those is very fast.

    `exponents` is {e: how many values have a size from 2 ** (e - 1) up to 2 ** e}. It is None if
    some value that is not zero lies beyond about 1e-33 or 1e38.
    """

    def __init__(self, values: Sequence[Number]) -> None:
        count = len(values)
        self.packed = packed = struct.Struct(f"<{count}d").pack(*values)
        high = int.from_bytes(packed[7::8].translate(_HIGH), "big")
        low = int.from_bytes(packed[6::8].translate(_LOW), "big")
        codes = (high | low).to_bytes(count, "big")
        exponents = {code - 126: codes.count(code) for code in set(codes) if code >= 16}
        counted = sum(exponents.values())
        is_complete = counted == count or counted + values.count(0) == count
        self.exponents = exponents if is_complete else None


def _bytes_of(column: Any) -> Optional[_Bytes]:
    """The column's _Bytes, read once, if floats hold all its values and they are in range."""
    if not hasattr(column, "as_bytes"):
        column.as_bytes = None
        if len(column.values) >= MIN_ROWS and column.types <= {int, float}:
            try:
                column.as_bytes = _Bytes(column.values)
            except struct.error:  # an int too large for a float
                return None
    found: Optional[_Bytes] = column.as_bytes
    if not found or found.exponents is None:
        return None
    return found if column.types == {float} or max(found.exponents, default=0) <= 53 else None


def _floats(column: Any) -> Any:
    return column.values if column.types == {float} else map(float, column.values)


def _grid(column: Any) -> int:
    """A k >= 0 that makes every value times 2 ** k whole: the smallest has the finest digits."""
    values, read = column.values, _bytes_of(column)
    if float not in column.types or all(map(float.is_integer, _floats(column))):
        return 0
    if read and read.exponents:
        return 53 - min(read.exponents)
    return 53 - math.frexp(min(filter(None, map(abs, values))))[1]


def _on_grid(values: Vector, grid: int) -> list[int]:
    """Times a power of two, a float is exact or infinite."""
    scale, whole = math.ldexp(1.0, grid), math.trunc
    return [whole(value * scale) for value in values]


def integers(column: Any) -> Optional[tuple[list[int], int]]:
    """`exact.integers` for floats whose range one float can span."""
    if column.types != {float}:
        return None
    values, grid = column.values, _grid(column)
    try:
        return _on_grid(values, grid), 1 << grid
    except OverflowError:
        return None


def packed_products(left: Matrix, right: Matrix) -> Optional[Matrix]:
    """`blocks.products`, with the integers of one row side by side in one long integer.

    x · (a · 2ʷ + b) = xa · 2ʷ + xb, so one multiplication makes many products, and one sum
    adds them all up. They stay apart because w has room for any Σ xb and its sign.
    """
    count = len(right[0])
    if len(right) < NARROW or count < MIN_ROWS:
        return None
    sizes = _lengths(right)
    left_sizes = sizes if left is right else _lengths(left)
    sums: Matrix = [[] for _ in right]
    for start in range(0, len(right), GROUP):
        room = max(left_sizes[start:]) + count.bit_length() + 1
        packed, widths = right[start], [sizes[start] + room]
        for i in range(start, len(right)):
            if start < i < start + GROUP:
                width = sizes[i] + room
                packed = [(p << width) + x for p, x in zip(packed, right[i])]
                widths.append(width)
            total, parts = sumprod(left[i], packed), []
            for width in reversed(widths):
                above = (total + (1 << width - 1)) >> width
                parts.append(total - (above << width))
                total = above
            sums[i] += reversed(parts)
    return sums


def _lengths(columns: Matrix) -> list[int]:
    return [max(max(column), -min(column)).bit_length() for column in columns]


def float_sums(block: Sequence[Any]) -> Optional[tuple[Matrix, Vector, int]]:
    """`blocks._integer_sums` from math.sumprod, without making integers of the floats.

    CPython's sumprod keeps its running total in three floats. The first two pass every
    rounding error on to the next, so only the third can lose anything. Count in units of
    the two columns' grids, where all that is added is whole. No total exceeds A = ‖u‖‖v‖.
    So after k products the second float is below (k + 1) · A/2⁵³, and after n <= 515 the
    third is below n(n + 3) · A/2¹⁰⁶ < A/2^87.9. If A² < 2²⁷⁹, that is below 2⁵², where
    whole floats add exactly. Any other pair of columns is summed in integers.
    """
    count = len(block[0].values)
    if not SUMPROD_IS_TRIPLE or not MIN_ROWS <= count <= 512:
        return None
    if len(block) > WIDE and sum(float in given.types for given in block) > WIDE:
        return None
    columns, grids, squares = [[1.0] * count], [0], [count]
    for given in block:
        if not _bytes_of(given):  # within its range, no product overflows or underflows
            return None
        column = list(_floats(given))
        grid = _grid(given)
        # Exact or not, this is good enough to bound A.
        squares.append(_exact_dot(column, column + MINUS_ONES, 2 * grid))
        columns.append(column)
        grids.append(grid)
    sizes = [square.bit_length() for square in squares]
    if sorted(sizes)[len(sizes) // 2] > 139:  # most pairs would need integers anyway
        return None
    converted: dict[int, Vector] = {}

    def whole(j: int) -> Vector:
        return converted.get(j) or converted.setdefault(j, _on_grid(columns[j], grids[j]))

    sums = [[count]]
    for i in range(1, len(columns)):
        minus, grid, room = columns[i] + MINUS_ONES, grids[i], 279 - sizes[i]
        row = [
            _exact_dot(columns[j], minus, grid + grids[j])
            if sizes[j] <= room
            else sumprod(whole(i), whole(j))
            for j in range(i)
        ]
        sums.append(row + [squares[i] if sizes[i] <= room else sumprod(whole(i), whole(i))])
    return sums, [1 << grid for grid in grids], 1


def _exact_dot(u: Vector, minus: Vector, grid: int) -> int:
    """(u · v) · 2 ** grid, where `minus` is v and then MINUS_ONES.

    sumprod rounds its exact total to one float. So put that float at the end of u, where it
    meets a −1, and ask again for what is left. A result below 2⁵² units was not rounded.
    """
    total, scale = 0, 2.0**grid
    u += (0.0, 0.0, 0.0)
    for slot in (-3, -2, -1):
        u[slot] = part = sumprod(u, minus)
        part *= scale
        total += int(part)
        if -(2.0**52) < part < 2.0**52:
            break
    del u[-3:]
    return total


def tally(column: Any) -> Optional[tuple[dict[int, int], dict[int, int]]]:
    """`blocks.tally_of`, for values of one precision that all had room for a fraction."""
    read, digits = _bytes_of(column), set(column.digits) or {53}
    precision = len(digits) == 1 and digits.pop()
    if not read or not read.exponents or not precision or max(read.exponents) >= precision:
        return None
    sizes: dict[int, int] = {}
    for exponent, count in read.exponents.items():
        sizes[(exponent + 2) // 4] = sizes.get((exponent + 2) // 4, 0) + count
    fractions = len(column.values) if float in column.types else 0
    # A whole number below 2 ** 29 ends in three bytes of zeros.
    if fractions and (max(read.exponents) > 29 or bytes(3) in read.packed):
        fractions -= sum(map(float.is_integer, _floats(column)))
    return {precision: fractions} if fractions else {}, sizes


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

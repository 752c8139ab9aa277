"""Shortcuts to the same exact sums and tallies. Skip this file on a first reading.

Each returns None unless its condition holds, and then its caller takes the plain way.
They assume floats of 53 binary digits that round once, and `terms.py` loads them only there.
"""

import math
import struct
import sys

from ..aliases import Any, Matrix, Number, Optional, Sequence, Vector
from ..checked.columns import Column
from ..runtime import sumprod

MIN_ROWS = 8  # below this, setting up costs more than it saves
GROUP = 16  # columns packed into one integer; more would be slower to allocate
NARROW = 5  # with fewer columns, packing costs more than it saves
WIDE = 24  # beyond this many columns of floats, packing beats sumprod


# From a float's top byte and from its next: the two parts of its exponent + 126.
# A float that is too large or too small for that to fit in a byte gets 0, as zero itself does.
_HIGH = bytes((byte % 128 - 56) * 16 if 56 < byte % 128 < 72 else 0 for byte in range(256))
_LOW = bytes(byte // 16 for byte in range(256))
_EVERY_CODE = bytes(range(256))
_QUARTER = bytes((code + 4) // 4 for code in range(256))  # a code's size, as a Tally has it, + 32


class _Bytes:
    """A column of floats and ints, as the floats' own bytes show it. Reading those is very fast.

    Each value has a code: 126 + the e for which its size is from 2 ** (e - 1) up to 2 ** e.
    `exponents` lists the e that occur, in order, and `sizes` is as in a Tally. They are complete
    unless some value that is not zero lies beyond about 1e-33 or 1e38.
    """

    def __init__(self, values: Sequence[Number]) -> None:
        count = len(values)
        self.packed = packed = struct.Struct(f"<{count}d").pack(*values)
        high = int.from_bytes(packed[7::8].translate(_HIGH), "big")
        low = int.from_bytes(packed[6::8].translate(_LOW), "big")
        self.codes = codes = (high | low).to_bytes(count, "big")
        absent = _EVERY_CODE.translate(None, codes)  # the second argument is what to delete
        present = _EVERY_CODE[16:].translate(None, absent)
        quarters = codes.translate(_QUARTER)
        self.exponents = [code - 126 for code in present]
        self.sizes = {k - 32: quarters.count(k) for k in set(present.translate(_QUARTER))}
        counted = sum(self.sizes.values())
        self.is_complete = counted == count or counted + values.count(0) == count

    def places_below(self, exponent: int) -> list[int]:
        """Where the values with a smaller e than that are, zeros aside."""
        places = []
        for code in [e + 126 for e in self.exponents if e < exponent]:
            place = -1
            while (place := self.codes.find(code, place + 1)) >= 0:
                places.append(place)
        return places


def _bytes_of(column: Column) -> Optional[_Bytes]:
    """The column's _Bytes, read once, if floats hold all its values and they are in range."""
    if not hasattr(column, "as_bytes"):
        column.as_bytes = None
        if len(column.values) >= MIN_ROWS and column.types <= {int, float}:
            try:
                read = _Bytes(column.values)
            except struct.error:  # an int too large for a float
                return None
            is_exact = column.types == {float} or max(read.exponents, default=0) <= 53
            column.as_bytes = read if read.is_complete and is_exact else None
    found: Optional[_Bytes] = column.as_bytes
    return found


def _floats(column: Column) -> Any:
    return column.values if column.types == {float} else map(float, column.values)


def _grid(column: Column) -> int:
    """A k >= 0 that makes every value times 2 ** k whole: the smallest has the finest digits."""
    values, read = column.values, _bytes_of(column)
    if float not in column.types or all(map(float.is_integer, _floats(column))):
        return 0
    if read and read.exponents:
        return 53 - read.exponents[0]
    return 53 - math.frexp(min(filter(None, map(abs, values))))[1]


def _on_grid(values: Sequence[Number], grid: int) -> list[int]:
    """Times a power of two, a float is exact or infinite."""
    scale, whole = math.ldexp(1.0, grid), math.trunc
    return [whole(value * scale) for value in values]


def integers(column: Column) -> Optional[tuple[list[int], int]]:
    """`exact.integers` for floats whose range one float can span."""
    if column.types != {float}:
        return None
    values, grid = column.values, _grid(column)
    try:
        return _on_grid(values, grid), 1 << grid
    except OverflowError:
        return None


def packed_products(left: Matrix, right: Matrix) -> Optional[Matrix]:
    """`summing.products`, with the integers of one row side by side in one long integer.

    x · (a · 2ʷ + b) = xa · 2ʷ + xb, so one multiplication makes many products, and one sum
    adds them all up. They stay apart because w has room for any Σ xb and its sign.
    """
    count = len(right[0])
    if len(left) < NARROW or count < MIN_ROWS:
        return None
    left_sizes = _lengths(left)
    sizes = left_sizes if left[0] is right[0] else _lengths(right)
    sums: Matrix = [[] for _ in left]
    for start in range(0, len(right), GROUP):
        room = max(left_sizes[start:]) + count.bit_length() + 1
        packed, widths = right[start], [sizes[start] + room]
        for i in range(start, len(left)):
            if start < i < min(start + GROUP, len(right)):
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


def float_sums(block: Sequence[Column], width: int) -> Optional[tuple[Matrix, Vector, int]]:
    """`summing._integer_sums` from math.sumprod, without making integers of the floats.

    CPython's sumprod keeps its running total in three floats. The first two pass every
    rounding error on to the next, so only the third can lose anything. Count in units of
    the two columns' grids, where all that is added is whole, and let no total exceed A.
    After k products the second float is below (k + 1) · A/2⁵³, and after n <= 1027 the
    third is below n(n + 3) · A/2¹⁰⁶ < A/2^85.9. If no value reaches 2⁶⁴, then A < 2¹³⁸, and that
    is below 2⁵³, where whole floats add exactly.

    So a column's grid can be no finer than 2⁻⁶⁴ of its largest value. The few rows that have a
    value too small for that grid are set aside, and summed in integers.
    """
    count = len(block[0].values)
    if not SUMPROD_IS_TRIPLE or not MIN_ROWS <= count <= 1024:
        return None
    if len(block) > WIDE and sum(float in given.types for given in block) > WIDE:
        return None
    grids, finest, aside = list[int](), list[int](), set[int]()
    for given in block:
        read = _bytes_of(given)  # within its range, no product overflows or underflows
        if not read:
            return None
        finest.append(_grid(given))
        grids.append(min(finest[-1], 64 - max(read.exponents, default=0)))
        if grids[-1] < finest[-1]:
            aside.update(read.places_below(53 - grids[-1]))
        if grids[-1] < 0 or len(aside) > count // 4:
            return None

    columns = [[*_floats(given), -1.0, -1.0, -1.0] for given in block]  # see `_exact_dot`
    rest = [_on_grid([column[i] for i in aside], grid) for column, grid in zip(columns, finest)]
    for column in columns:
        for i in aside:
            column[i] = 0.0
    sums = [[count]]
    for j, column in enumerate(columns):
        head, shift = column[:], finest[j] - grids[j]
        row = [(_exact_sum(head, grids[j]) << shift) + sum(rest[j])]
        for k in [*range(min(j, width - 1)), j]:
            total = _exact_dot(head, columns[k], grids[j] + grids[k])
            row.append((total << shift + finest[k] - grids[k]) + sumprod(rest[j], rest[k]))
        sums.append(row)
    return sums, [1] + [1 << grid for grid in finest], 1


def _exact_sum(u: Vector, grid: int) -> int:
    """Σ u · 2 ** grid, without u's last three entries.

    `sum` keeps its rounding errors in a second float, where they are whole and far below 2⁵³. So
    it rounds the exact total once, and a second call gives what that left out.
    """
    u[-3:] = 0.0, 0.0, 0.0
    most, scale = sum(u), 2.0**grid
    return int(most * scale) + int(sum(u, -most) * scale)


def _exact_dot(u: Vector, minus: Vector, grid: int) -> int:
    """(u · v) · 2 ** grid. u ends in three spare places, and `minus` is v and then −1 thrice.

    sumprod rounds its exact total to one float. So put that float at the end of u, where it
    meets a −1, and ask again for what is left. A result below 2⁵² units was not rounded.
    """
    total, scale = 0, 2.0**grid
    u[-3:] = 0.0, 0.0, 0.0
    for slot in (-3, -2, -1):
        u[slot] = part = sumprod(u, minus)
        part *= scale
        total += int(part)
        if -(2.0**52) < part < 2.0**52:
            break
    return total


def tally(column: Column) -> Optional[tuple[dict[int, int], dict[int, int]]]:
    """`summing.tally_of`, for values of one precision that all had room for a fraction."""
    read, digits = _bytes_of(column), set(column.digits) or {53}
    precision = len(digits) == 1 and digits.pop()
    if not read or not read.exponents or not precision or read.exponents[-1] >= precision:
        return None
    fractions = len(column.values) if float in column.types else 0
    # A whole number below 2 ** 29 ends in three bytes of zeros.
    if fractions and (read.exponents[-1] > 29 or bytes(3) in read.packed):
        fractions -= sum(map(float.is_integer, _floats(column)))
    return {precision: fractions} if fractions else {}, read.sizes


def _sumprod_is_triple() -> bool:
    """Python does not promise three floats, so try sums that fewer would get wrong."""
    a, big = 1.0 + 2.0**-52, 2.0**30
    return bool(
        sys.implementation.name == "cpython"
        and hasattr(math, "sumprod")
        and sumprod([a, a, -1.0], [a, a, 2.0 + 2.0**-50]) == 2.0**-103
        and sumprod([big, a * big, a, -big, -a * big, -1.0], [big, a, a, big, a, a * a])
        == 2.0**-104
        and sum([2.0**60, 1.0], -(2.0**60)) == sum([1.0, 2.0**60, -(2.0**60)]) == 1.0
    )


SUMPROD_IS_TRIPLE = _sumprod_is_triple()

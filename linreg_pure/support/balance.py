"""What Gauss-Jordan elimination needs to know about floats. Fractions need none of it.

The size of an entry means nothing while rows and columns are in different units, so
`balance` takes the units away. And a zero rarely comes out as zero, so `Noise` tells a
small number from what rounding has left behind.
"""

import math

from .aliases import Matrix, Optional, Vector
from .inputs import is_exact
from .runtime import FLOAT


def balance(A: Matrix) -> tuple[Matrix, list[int], list[int]]:
    """(B, r, c), where B[i][j] = A[i][j] / 2 ** (r[i] + c[j]).

    No entry of B is much above 1, and as many entries as can be, no two in one row or
    column, are near 1. So a good set of pivots is there to be found, whatever A's units.

    >>> balance([[8.0, 0.0], [0.0, 0.25]])[0]
    [[1.0, 0.0], [0.0, 1.0]]
    """
    if is_exact(A):
        return A, [0] * len(A), [0] * len(A[0])
    sizes = [[math.log2(abs(value)) if value else -math.inf for value in row] for row in A]
    rows = [max(row) if max(row) > -math.inf else 0.0 for row in sizes]
    columns = [max(size - r for size, r in zip(column, rows)) for column in zip(*sizes)]
    columns = [c if c > -math.inf else 0.0 for c in columns]
    owners: list[Optional[int]] = [None] * len(columns)
    for i in range(len(A)):
        if None in owners:
            _find_pivot(i, sizes, rows, columns, owners)
    if len(A) == len(columns) and None not in owners:
        _lower_the_rest(sizes, rows, columns, owners)
    rows = [max(s - c for s, c in zip(row, columns)) for row in sizes]
    r, c = [round(r) if r > -math.inf else 0 for r in rows], [round(c) for c in columns]
    return rescale(A, r, c), r, c


def _find_pivot(
    i: int, sizes: Matrix, rows: Vector, columns: Vector, owners: list[Optional[int]]
) -> None:
    """Give row i a column of its own, if there is one: a round of the Hungarian method.

    It keeps sizes[i][j] <= rows[i] + columns[j], with equality where row i owns column j.
    """
    gaps = [math.inf] * len(columns)
    paths: list[list[tuple[int, int]]] = [[]] * len(columns)  # the swaps that would win column j
    unseen = list(range(len(columns)))
    seen_rows: list[int] = []
    seen_columns: list[int] = []
    path: list[tuple[int, int]] = []
    row: Optional[int] = i
    while row is not None:
        seen_rows.append(row)
        for j in unseen:
            gap = rows[row] + columns[j] - sizes[row][j]
            if gap < gaps[j]:
                gaps[j], paths[j] = gap, path + [(row, j)]
        step, j = min((gaps[j], j) for j in unseen)
        if step == math.inf:
            return
        for k in seen_rows:
            rows[k] -= step
        for k in seen_columns:
            columns[k] += step
        gaps = [gap - step for gap in gaps]
        unseen.remove(j)
        seen_columns.append(j)
        row, path = owners[j], paths[j]
    for row, j in path:
        owners[j] = row


def _lower_the_rest(sizes: Matrix, rows: Vector, columns: Vector, owners: Vector) -> None:
    """Make the other entries smaller than the pivots where that can be, so that none ties.

    Dividing a pivot's row by 2 ** d and multiplying its column by it leaves the pivot alone.
    The d that levels the largest other entry of the row with that of the column is best.
    """
    for _ in range(8):
        for j, i in enumerate(owners):
            across = [s - rows[i] - c for s, c in zip(sizes[i], columns)]
            down = [row[j] - r - columns[j] for row, r in zip(sizes, rows)]
            across[j] = down[i] = -16  # small enough
            d = (max(across) - max(down)) / 2
            rows[i], columns[j] = rows[i] + d, columns[j] - d


def rescale(A: Matrix, r: list[int], c: list[int]) -> Matrix:
    """A[i][j] / 2 ** (r[i] + c[j]). A power of two changes no digit of a float."""
    if not any(r) and not any(c):
        return A
    return [[_ldexp(value, -i - j) for value, j in zip(row, c)] for row, i in zip(A, r)]


def _ldexp(value: float, exponent: int) -> float:
    try:
        return math.ldexp(value, exponent)
    except OverflowError:
        return math.inf


class Noise:
    """Follows an elimination on the first `width` columns of balanced rows.

    For each entry it keeps the size of the largest number that went into it, up to 1.
    An entry that has shrunk to a few roundings of that size has no true digit left.
    """

    def __init__(self, rows: Matrix, width: int) -> None:
        self.tolerance = 8 * min(len(rows), width) * FLOAT.epsilon
        self.sizes = [] if is_exact(rows) else [[abs(v) for v in row[:width]] for row in rows]

    def spread(self, rows: Matrix, p: int, q: int) -> None:
        """Account for clearing column q with row p. Call it before the rows change."""
        if not self.sizes:
            return
        pivot, pivot_size = abs(rows[p][q]), self.sizes[p][q]
        ratios = [abs(value) / pivot for value in rows[p]]
        own = [max(size, r * pivot_size) / pivot for size, r in zip(self.sizes[p], ratios)]
        for i, sizes in enumerate(self.sizes):
            factor, factor_size = abs(rows[i][q]), sizes[q]
            if factor and i != p:
                sizes = [s if s > (t := factor * o) else t for s, o in zip(sizes, own)]
                self.sizes[i] = [
                    s if s > (t := factor_size * r) else t for s, r in zip(sizes, ratios)
                ]
        self.sizes[p] = own

    def erase(self, rows: Matrix) -> None:
        """Set to zero each entry that is only noise."""
        limit = self.tolerance
        for row, sizes in zip(rows, self.sizes):
            for j, size in enumerate(sizes):
                if row[j] and -limit <= row[j] <= limit and abs(row[j]) <= limit * size:
                    row[j] = 0.0

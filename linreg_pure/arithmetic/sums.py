"""Sums of products, with no rounding at all.

Every float is an integer over a power of two, and Python's integers never round. So the sums
come out the same in any order, and what was added can be taken away again.
"""

from ..aliases import Matrix
from ..runtime import gcd
from .exact import lcm

SHORT = 8000  # columns with fewer binary digits than this between them are far within the limits


class Sums:
    """The symmetric matrix Σ w zᵢzⱼ. Entry (i, j), for j <= i, is rows[i][j] / unit."""

    def __init__(self, rows: Matrix, unit: int) -> None:
        self.rows, self.unit = rows, unit

    def plus(self, other: "Sums", sign: int = 1) -> "Sums":
        """The sums of both sets of rows or, with a sign of -1, of these without the others."""
        unit = lcm([self.unit, other.unit])
        mine, theirs = unit // self.unit, sign * (unit // other.unit)
        pairs = zip(self.rows, other.rows)
        return Sums([[a * mine + b * theirs for a, b in zip(u, v)] for u, v in pairs], unit)

    def in_lowest_terms(self) -> "Sums":
        """The same sums in their one shortest form, however the rows were chunked."""
        common = self.unit
        for row in self.rows:
            for total in row:
                common = gcd(common, total)
        if common == 1:
            return self
        return Sums([[total // common for total in row] for row in self.rows], self.unit // common)

    def check_size(self, degree: int) -> None:
        """Refuse sums that have grown too long to work with."""
        if (self.unit + max([row[-1] for row in self.rows])) >> SHORT // len(self.rows):
            from .lengths import check_sums

            check_sums(self, degree)

"""Cholesky's method: H = LLᵀ, where L has zeros above its diagonal.

It is Gauss-Jordan elimination for a matrix of the form XᵀX, at a sixth of the work. Row j of L
splits column j of X into parts along the earlier columns, and a leftover at right angles to them.
"""

from ..aliases import Matrix, Number, Union, Vector
from .working import FixedPoint, Floats


class Cholesky:
    """L, built one row at a time, in either kind of working number.

    >>> cholesky = Cholesky(Floats())
    >>> for row in ([4], [2, 10]):  # H = [[4, 2], [2, 10]], so L = [[2, 0], [1, 3]]
    ...     cholesky.extend(*cholesky.split(row))
    >>> cholesky.backward(cholesky.forward([8, 22]))  # H⁻¹b
    [1.0, 2.0]
    """

    def __init__(self, numbers: Union[Floats, FixedPoint]) -> None:
        self.numbers = numbers
        self.diagonal: Vector = []
        self.rows: Matrix = []  # of L, left of the diagonal
        self.columns: Matrix = []  # the same entries, by column

    def split(self, row: Vector) -> tuple[Vector, Number]:
        """For the next row of H, up to its diagonal: the parts, and the leftover's square."""
        parts = self.forward(row[:-1])
        return parts, row[-1] - self.numbers.dot(parts, parts)

    def extend(self, parts: Vector, leftover: Number) -> None:
        """Add the row that `split` found. Its leftover must be positive."""
        for column, part in zip(self.columns, parts):
            column.append(part)
        self.columns.append([])
        self.rows.append(parts)
        self.diagonal.append(self.numbers.sqrt(leftover))

    def forward(self, b: Vector) -> Vector:
        """L⁻¹b, from the top down: zᵢ = (bᵢ − Σₖ Lᵢₖzₖ) / Lᵢᵢ"""
        dot, divide = self.numbers.dot, self.numbers.divide
        z: Vector = []
        for b_i, row, diagonal in zip(b, self.rows, self.diagonal):
            z.append(divide(b_i - dot(row, z), diagonal))
        return z

    def backward(self, z: Vector) -> Vector:
        """(Lᵀ)⁻¹z, from the bottom up: xᵢ = (zᵢ − Σₖ Lₖᵢxₖ) / Lᵢᵢ"""
        dot, divide = self.numbers.dot, self.numbers.divide
        x: Vector = []
        for i in reversed(range(len(z))):
            x.insert(0, divide(z[i] - dot(self.columns[i], x), self.diagonal[i]))
        return x

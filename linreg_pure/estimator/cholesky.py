"""Elimination on G = XᵀX in integers, with as many binary digits as the problem needs.

Take the columns of X one at a time, and split each into what the earlier ones explain and
a leftover. That is Cholesky's method, the symmetric form of the lesson's elimination. It
finds the columns that add nothing, and a triangular W with WᵀW ≈ G⁻¹ on the others.
"""

from ..aliases import Matrix, Optional, Vector
from ..arithmetic.exact import shift
from ..runtime import bit_length, isqrt, sumprod

# Each leftover is known to this many binary digits, which leaves WᵀW good to 60 or more.
GUARD_BITS = 72


class Redundancy:
    """Σ weights[j] · (column j), for the scaled columns, has a squared length under `noise`."""

    def __init__(self, weights: Vector, noise: int, involved: list[int]) -> None:
        self.weights, self.noise, self.involved = weights, noise, involved


class Factor:
    """G with column j divided by 2 ** sizes[j], in fixed point: v stands for v / 2 ** bits.

    `rounding` lists (i, j, value, k): the floats' own rounding may leave a combination w
    of the columns with a squared length of Σ wᵢwⱼ · value / 2 ** k. A leftover within that
    makes a column redundant. With None, G is known to be regular.
    """

    def __init__(self, G: Matrix, rounding: Optional[list[tuple[int, int, int, int]]]) -> None:
        self.sizes = [(bit_length(row[j]) + 1) // 2 for j, row in enumerate(G)]
        self.bits = 120
        while not self._eliminate(G, rounding):
            self.bits *= 2

    def _eliminate(self, G: Matrix, rounding: Optional[list[tuple[int, int, int, int]]]) -> bool:
        """Try it with `bits` digits. False if they are too few to be sure of some leftover."""
        n, bits, sizes = len(G), self.bits, self.sizes
        forms = [
            (i, j, shift(v, 2 * bits - k - sizes[i] - sizes[j])) for i, j, v, k in rounding or []
        ]
        # Exact columns that are independent leave at least 1/det(G). Chasing that bound for
        # many columns would take too long, so they get a share of it.
        floor = shift(1, 2 * bits - 128 - 2 * max(sizes + [0]) * min(n, max(2, 64 // (n or 1))))
        kept: list[int] = []
        L: list[tuple[Vector, int]] = []  # each row, and its diagonal: LLᵀ = G, and W = L⁻¹
        self.rows: Matrix = []  # of W, up to the diagonal
        self.columns: Matrix = []  # of W, from the diagonal down
        self.redundancies: list[Redundancy] = []
        for j, row in enumerate(G):
            scale = 2 * bits - sizes[j]
            explained: Vector = []
            for k, (earlier, length) in zip(kept, L):
                rest = shift(row[k], scale - sizes[k]) - sumprod(earlier, explained)
                explained.append(rest // length)
            leftover = shift(row[j], scale - sizes[j]) - sumprod(explained, explained)
            # The leftover is the squared length of this combination of the columns.
            recipe = [-sumprod(c, explained[k:]) >> bits for k, c in enumerate(self.columns)]
            recipe.append(1 << bits)
            doubt = 4 * n * sumprod(recipe, recipe) >> bits  # what fixed point may have cost it
            weights = [0] * n
            for k, weight in zip(kept + [j], recipe):
                weights[k] = weight
            noise = floor + (
                sum([weights[a] * weights[b] * v for a, b, v in forms if a <= j]) >> 2 * bits
            )
            if rounding is not None and leftover + doubt <= noise:
                # A column is involved if the combination could not do without it.
                shares = zip(kept, recipe, self.columns)
                involved = [k for k, w, c in shares if w * w << 2 * bits > noise * sumprod(c, c)]
                self.redundancies.append(Redundancy(weights, noise, involved + [j]))
            elif leftover >= doubt << GUARD_BITS:
                length = isqrt(leftover)
                kept.append(j)
                L.append((explained, length))
                self.rows.append([(weight << bits) // length for weight in recipe])
                self.columns.append([])
                for column, value in zip(self.columns, self.rows[-1]):
                    column.append(value)
            else:
                return False
        return True

    def inverse_diagonal(self, j: int) -> tuple[int, int]:
        """(G⁻¹)ⱼⱼ, as a ratio."""
        return sumprod(self.columns[j], self.columns[j]), 1 << 2 * (self.bits + self.sizes[j])

    def whiten(self, v: Vector) -> tuple[Vector, int]:
        """Wv as (integers, exponent). Its squared length is vᵀG⁻¹v."""
        sizes = [bit_length(value) - size for value, size in zip(v, self.sizes) if value]
        exponent = max(sizes or [0]) - self.bits
        scaled = [shift(value, -size - exponent) for value, size in zip(v, self.sizes)]
        return [sumprod(row, scaled[: len(row)]) >> self.bits for row in self.rows], exponent

    def error_bounds(self, whitened: Vector, exponent: int) -> list[int]:
        """For a whitened residual b − Gθ: each θⱼ is within 2 ** bound[j] of the solution.

        By Cauchy-Schwarz, the error of θⱼ is at most √(G⁻¹)ⱼⱼ times that residual's length.
        """
        length = bit_length(sumprod(whitened, whitened))
        reaches = (bit_length(max(map(abs, c))) + bit_length(len(c)) for c in self.columns)
        common = (length + 1) // 2 + exponent - self.bits + 1
        return [common + reach - size for reach, size in zip(reaches, self.sizes)]

    def correction(self, whitened: Vector, exponent: int) -> tuple[Vector, int]:
        """G⁻¹v ≈ Wᵀ(Wv), as (integers, exponent)."""
        largest = max(self.sizes)
        step = [sumprod(c, whitened[j:]) >> self.bits for j, c in enumerate(self.columns)]
        return [s << largest - size for s, size in zip(step, self.sizes)], exponent - largest

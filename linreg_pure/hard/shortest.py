"""When terms are redundant, many θ fit equally well. This finds the shortest standardised one."""

from ..aliases import Matrix, Vector
from ..arithmetic.exact import magnitude, ratio
from ..arithmetic.rational import Rational, approximately, power_of_two_above, shortened
from ..lesson.matrix import transpose
from ..lesson.vector import scale, subtract
from ..redundancy.means import column, mean_square
from .cholesky import Cholesky
from .factor import Factor
from .solving import ACCURACY
from .working import FixedPoint, exactly, near_one


class Shortest:
    """Finds the shortest θ that predicts as a given one does.

    That θ is at right angles to every null vector. So take away the given one's projection on the
    null vectors or, if the other directions are fewer, keep its projection on those.
    """

    def __init__(self, factor: Factor) -> None:
        self.problem, nulls = factor.problem, factor.null_vectors()
        self.scales = scales = list(map(approximately, self.problem.scales))
        self.nulls_are_fewer = len(nulls) <= len(factor.kept)
        if self.nulls_are_fewer:
            directions = [{k: v[k] / scales[k] for k in v} for v in nulls.values()]
        else:  # each kept term, together with its share in every redundant one
            directions = [{k: scales[k]} for k in factor.kept]
            for k, direction in zip(factor.kept, directions):
                direction.update({j: -v[k] * scales[j] for j, v in nulls.items() if k in v})
        self.projection = _Projection(directions, len(scales), factor.numbers.bits)

    def coefficients(self, theta: Vector, y: int) -> list[Rational]:
        """The shortest θ's coefficients, in the data's own units."""
        slopes = [t / size for t, size in zip(theta, self.scales)]
        projected = self.projection.of(slopes)
        slopes = subtract(slopes, projected) if self.nulls_are_fewer else projected
        theta = [slope * size for slope, size in zip(slopes, self.scales)]
        worth = self.problem.coefficients_worth(mean_square(self.problem.sums, column(y)))
        return list(map(shortened, self.problem.coefficients(theta), scale(ACCURACY, worth)))


class _Projection:
    """Onto the span of some directions, each of which is {position: entry} with no zeros."""

    def __init__(self, directions: list[dict[int, Rational]], n: int, bits: int) -> None:
        # Long directions may be nearly parallel, so they take more digits.
        largest = power_of_two_above([entry for row in directions for entry in row.values()])
        self.numbers = numbers = FixedPoint(bits + 4 * max(magnitude(*ratio(largest)), 0))
        self.V: Matrix = [
            [numbers.number(row[k]) if k in row else 0 for k in range(n)] for row in directions
        ]
        self.cholesky = Cholesky(numbers)  # of VVᵀ
        for i, row in enumerate(self.V):
            products = [numbers.dot(row, other) for other in self.V[: i + 1]]
            self.cholesky.extend(*self.cholesky.split(products))

    def of(self, a: list[Rational]) -> Vector:
        """Vᵀ(VVᵀ)⁻¹Va, where the rows of V are the directions."""
        numbers, cholesky = self.numbers, self.cholesky
        scaled, size = near_one(numbers, a)
        weights = cholesky.backward(cholesky.forward([numbers.dot(row, scaled) for row in self.V]))
        return [
            size * exactly(numbers, numbers.dot(weights, entries)) for entries in transpose(self.V)
        ]

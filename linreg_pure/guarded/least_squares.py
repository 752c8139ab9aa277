"""One least-squares problem as it was given: its rank, and its minimum to the last digit.

It asks the estimator, so that the normal equations and `LinearRegression` give one verdict.
"""

from ..aliases import Matrix, Optional, Vector
from ..arithmetic.rounding import Tally
from ..blocks.summing import sums_of
from ..checked.columns import Column
from ..errors import finite
from ..estimator.fit import Fit, Settings
from ..lesson.matrix import transpose
from .independence import Basis, storage_share
from .inverting import pinv_times


class LeastSquares:
    """The problem of [1 X] and y. With no y, it only tells the rank."""

    def __init__(self, features: list[Column], y: Optional[Vector] = None) -> None:
        self.features, self.y = features, y or [0] * len(features[0].values)
        settings = Settings()
        sums = sums_of(features + [Column(self.y)], settings.degrees(len(features)))
        self.fit = Fit(settings, sums)
        self.rank = self.fit.rank()
        self.is_full_rank = self.rank == sums.width

    def minimum(self, start: Optional[Vector] = None) -> Vector:
        """The θ with the least cost. If there are many, the nearest to `start`, or to zero."""
        if self.is_full_rank:
            return finite(self.fit.solutions()[0].theta, "A coefficient")
        tallies = self.fit.sums.tallies[:-1]
        columns: Matrix = [[1] * len(self.y)] + list(map(_as_tallied, self.features, tallies))
        rounding = [0.0] + [storage_share(t.precision()) if t.precision() else 0.0 for t in tallies]
        found = pinv_times(transpose(columns), rounding, self._basis(), self.y, start)
        return [theta_j for (theta_j,) in found]

    def _basis(self) -> Basis:
        """The columns that the estimator keeps, and what it makes the others from."""
        analysis, made_from = self.fit.analysis(), {}
        for relation in analysis.constants:
            made_from[max(relation.columns())] = sorted(relation.columns())[:-1]
        for relation in analysis.relations:
            j = max(relation.columns())
            made_from[j] = sorted(analysis.unknown.needed_by(relation) - {j})
        basis = Basis([], [j for j in range(self.fit.sums.width) if j not in made_from])
        basis.made_from = made_from
        return basis

    def why_singular(self) -> str:
        """Why XᵀX has no inverse, and the cure."""
        m, width, unknown = self.fit.sums.count, self.fit.sums.width, self.fit.unknown()
        if m < width:
            return (
                f"There are too few samples: {m} cannot determine {width} coefficients."
                " Add samples, remove features, or use normal_equation_pinv."
            )
        tied = sorted(unknown.coefficients)
        names = ", ".join(f"column {j}" if j else "the intercept" for j in tied)
        return (
            f"These columns of X are redundant: {names} (counting from 1). One is constant or a"
            " combination of the others. Remove it, or use normal_equation_pinv."
        ) + str(unknown.how_to_keep_last_digits())


def _as_tallied(feature: Column, tally: Tally) -> Vector:
    """The values. If none of them was rounded, any floats are whole, and become ints."""
    if tally.precision():
        return list(feature.values)
    return [int(x) if isinstance(x, float) else x for x in feature.values]

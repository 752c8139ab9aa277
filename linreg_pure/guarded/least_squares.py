"""One least-squares problem as it was given: its rank, and its minimum to the last digit."""

from ..aliases import Matrix, Optional, Vector, Widen
from ..arithmetic.blocks import tally_of
from ..arithmetic.exact import integers, to_float
from ..arithmetic.rational import exact
from ..arithmetic.rounding import relative_rounding
from ..arithmetic.wide import length_in_digits
from ..estimator.inputs import Column
from ..lesson.matrix import matvec, transpose
from ..lesson.normal import normal_equation
from ..lesson.vector import add, subtract
from .independence import SPARE_DIGITS, find_basis
from .inverting import with_pinv
from .numbers import convert, settled


class LeastSquares:
    """The matrix [1 X], and which of its columns are independent."""

    def __init__(self, features: list[Column]) -> None:
        self.columns: Matrix = [[1] * len(features[0].values)]
        self.rounding = [0.0]
        for feature in features:
            values, rounding = _with_rounding(feature)
            self.columns.append(values)
            self.rounding.append(rounding)
        self.rows = transpose(self.columns)
        self.basis = find_basis(self.rows, self.rounding)
        self.rank = len(self.basis.columns)
        self.is_full_rank = self.rank == len(self.columns)

    def minimum(self, y: Vector, start: Optional[Vector] = None) -> Vector:
        """The θ with the least cost. If there are many, the nearest to `start`, or to zero."""
        if self.is_full_rank:
            return self._only_minimum(y)

        first = start or [0] * len(self.columns)

        def nearest(X_plus: Matrix, widen: Widen) -> Vector:
            """θ = start + X⁺(y − X · start)"""
            theta = convert(widen, first)
            residuals = subtract(convert(widen, y), matvec(convert(widen, self.rows), theta))
            return add(theta, matvec(X_plus, residuals))

        return with_pinv(self.rows, self.rounding, self.basis, nearest, "A coefficient", y + first)

    def _only_minimum(self, y: Vector) -> Vector:
        """The lesson's normal equation, with exact sums and a wide inverse.

        In small enough units each column is whole numbers, which Python sums exactly and fast.
        One wide row at the end makes each sum wide, and so all that follows from the sums.
        """
        whole, denominators = zip(*[integers(column) for column in self.columns[1:] + [y]])
        X, targets = transpose(list(whole[:-1])), whole[-1]
        longest = max(length_in_digits(max(map(abs, column))) for column in whole)

        def compute(widen: Widen) -> Vector:
            theta = normal_equation(X[:-1] + [convert(widen, X[-1])], targets)
            pairs = zip(theta, (1,) + denominators[:-1])
            return [t * denominator / denominators[-1] for t, denominator in pairs]

        return settled(compute, SPARE_DIGITS + 2 * longest, "A coefficient")

    def why_singular(self) -> str:
        """Why XᵀX has no inverse, and the cure."""
        m, width = len(self.rows), len(self.columns)
        if m < width:
            return (
                f"There are too few samples: {m} cannot determine {width} coefficients."
                " Add samples, remove features, or use normal_equation_pinv."
            )
        names = ", ".join(f"column {j}" if j else "the intercept" for j in self.basis.tied())
        return (
            f"These columns of X are redundant: {names} (counting from 1). One is constant or a"
            " combination of the others. Remove it, or use normal_equation_pinv."
        )


def _with_rounding(feature: Column) -> tuple[Vector, float]:
    """The values, and how far their floats may be off. If none was rounded, they become ints."""
    values = list(feature.values)
    precision = tally_of(feature).precision()
    if not precision:
        return [int(x) if isinstance(x, float) else x for x in values], 0.0
    low, high = exact(min(values)), exact(max(values))
    variation = to_float((high - low) / max(abs(low), abs(high)))
    return values, relative_rounding(precision, variation)

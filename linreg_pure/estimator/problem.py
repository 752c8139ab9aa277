"""The least-squares problem on standardised terms, as in `lesson/scaling.py`.

Raw columns make a bad problem for any numbers that round: a timestamp is nearly parallel to
the ones, and its square is nearly parallel to both. So both solvers work on terms with mean 0 and
deviation 1. Each is an exact combination of the raw columns, and so nothing is lost.
"""

from ..aliases import Sequence, Vector
from ..arithmetic.combination import Combination, combine
from ..arithmetic.rational import Rational, sqrt
from .means import ONES, Means, column
from .moments import Moments


class Relation:
    """A combination of the raw columns that is zero in every sample, but for rounding.

    Its mean square is at most `allowance`.
    """

    def __init__(self, combination: Combination, allowance: Rational) -> None:
        self.combination, self.allowance = combination, allowance


class Problem:
    """J(θ) = mean((Σⱼ θⱼ · terms[j] − y)²) / 2.

    With no intercept, terms are scaled and not centred. A constant term is left out, so its
    slope is 0, and `constants` has its Relation.

    Rounding the data moves a combination v of the terms by a mean square of Σ (row · v)², over
    the rows in `rounding`. Each is (j, entries), and its entries start at term j.
    """

    def __init__(self, moments: Moments, intercept: bool) -> None:
        self.means = means = Means(moments)
        self.intercept = intercept
        self.terms = [ONES] if intercept else []
        self.scales = [Rational(1)] * len(self.terms)  # the deviation of zᵏ, where z = (x − μ)/σ
        self.constants: list[Relation] = []
        self.rounding: list[tuple[int, list[Rational]]] = []

        firsts = [1 + sum(means.degrees[:f]) for f in range(len(means.degrees))]
        roundings = [means.rounding(column(j), tally) for j, tally in zip(firsts, means.tallies)]
        exact_columns = [
            j + k
            for j, degree, rounding in zip(firsts, means.degrees, roundings)
            for k in range(degree)
            if not rounding
        ]
        # Exact columns are given a rounding too small to hide anything, so one rule serves all.
        least = sqrt(means.resolution([0] + exact_columns))
        for j, degree, rounding in zip(firsts, means.degrees, roundings):
            self._add_feature(j, degree, rounding, least)

    def _add_feature(self, j: int, degree: int, rounding: Rational, least: Rational) -> None:
        """Add the terms of the feature in column j."""
        means, powers = self.means, [self.centred(column(j))]
        sigma = sqrt(means.mean_square(powers[0]))
        if degree > 1:
            from .powers import powers_about_the_mean

            powers = powers_about_the_mean(means, j, degree, rounding, self.intercept)
        rounding = rounding or sigma * least
        first, steps, previous = len(self.terms), [], Rational(1)
        for k, (lower, power) in enumerate(zip([ONES] + powers, powers), 1):
            term = self.centred(power) if degree > 1 else power
            deviation = sqrt(means.mean_square(term))
            moved = k * sqrt(means.mean_square(lower)) * rounding  # δ in x makes kxᵏ⁻¹δ in xᵏ
            if deviation > moved:
                self.terms.append(term.divided_by(deviation))
                self.scales.append(deviation / sigma**k)
                steps.append(k * previous * rounding / deviation)
                previous = deviation
            else:
                self.constants.append(Relation(term, moved**2))
                previous *= sigma
        if len(steps) > 1:
            from .powers import rounding_of_powers

            rows = rounding_of_powers(self.means, self.terms[first:], steps)
        else:
            rows = [steps] if steps else []
        self.rounding += enumerate(rows, first)

    def centred(self, a: Combination) -> Combination:
        """a − mean(a), if there is an intercept to make up for it."""
        return combine([a, ONES], [1, -self.means.mean(a).reduced()]) if self.intercept else a

    def hypothesis(self, theta: Vector) -> Combination:
        """h = Σⱼ θⱼ · terms[j]. Its weights are the coefficients in the data's own units."""
        return combine(self.terms, theta)

    def error(self, theta: Vector) -> Combination:
        """h − y"""
        return combine(self.terms + [self.means.y], theta + [-1])

    def cost(self, theta: Vector) -> Rational:
        """J(θ) = mean((h − y)²) / 2"""
        return self.means.mean_square(self.error(theta)) / 2

    def gradient(self, theta: Vector) -> list[Rational]:
        """∂J/∂θⱼ = mean((h − y) · terms[j])"""
        return self.means.products(self.error(theta), self.terms)

    def curvature(self, j: int, others: Sequence[int]) -> list[Rational]:
        """Some of row j of H = XᵀX/m, for the standardised X: the terms' correlations."""
        return self.means.products(self.terms[j], [self.terms[k] for k in others])

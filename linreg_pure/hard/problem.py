"""The least-squares problem on standardised terms, as in `lesson/scaling.py`.

Raw columns make a bad problem for any numbers that round: a timestamp is nearly parallel to
the ones, and its square is nearly parallel to both. So both solvers work on terms with mean 0 and
deviation 1. Each is an exact combination of the raw columns, and so nothing is lost.
"""

from ..aliases import Number, Sequence, Vector
from ..arithmetic.exact import integers
from ..arithmetic.rational import Rational, exact, sqrt
from ..estimator.sums import Sums
from ..redundancy.means import ONES, Combination, column, mean, mean_products, mean_square, rounding
from ..redundancy.unknown import Relation
from .powers import noise_of, powers_about_the_mean
from .resolution import resolution


def combine(parts: Sequence[Combination], factors: Sequence[Number]) -> Combination:
    """Σ factors[k] · parts[k]

    >>> x, y = Combination([0], [1]), Combination([1], [1])
    >>> combine([x, y, x], [1, 0.5, 1]).coefficients(2) == [2, 0.5]
    True
    """
    pairs = [(part, exact(factor)) for part, factor in zip(parts, factors) if factor]
    multiples, denominator = integers([factor / part.denominator for part, factor in pairs])
    totals: dict[int, int] = {}
    for (part, _), multiple in zip(pairs, multiples):
        for j, numerator in zip(part.columns, part.numerators):
            totals[j] = totals.get(j, 0) + multiple * numerator
    return Combination(list(totals), list(totals.values()), denominator)


class Problem:
    """J(θ) = mean((Σⱼ θⱼ · terms[j] − y)²) / 2, where each term is z = (x − μ)/σ.

    With no intercept, terms are scaled and not centred. A constant term is left out, so its
    slope is 0, and `constants` has its Relation. The methods take the column of the target as y.

    If each x may be off by δ, its term may be off by δ/σ. `noise` has (j, [δ/σ]) for each term j.
    Only powers have longer lists, which go on to the terms after j: see `powers.py`.
    """

    def __init__(self, sums: Sums, intercept: bool) -> None:
        self.sums, self.intercept = sums, intercept
        self.terms = [ONES] if intercept else []
        self.scales = [Rational(1)] * len(self.terms)  # a power zᵏ is its term times this
        self.noise: list[tuple[int, list[Rational]]] = []
        self.constants: list[Relation] = []

        features = [sums.powers(f) for f in range(len(sums.degrees))]
        deltas = [rounding(sums, own[0], tally) for own, tally in zip(features, sums.tallies)]
        # An exact feature is given a δ too small to hide anything, so that one rule serves all.
        unrounded = [j for own, delta in zip(features, deltas) if not delta for j in own]
        least_share = sqrt(resolution(sums, [0] + unrounded))
        for own, delta in zip(features, deltas):
            x = self.centred(column(own[0]))
            sigma = sqrt(mean_square(sums, x))
            delta = delta or least_share * sigma
            if len(own) > 1:
                self._add_powers(own, sigma, delta)
            elif sigma > delta:
                self._add(x.divided_by(sigma), Rational(1), [delta / sigma])
            else:
                self.constants.append(Relation(x, delta**2))

    def _add_powers(self, own: range, sigma: Rational, delta: Rational) -> None:
        """Add the terms of a feature whose powers are those columns."""
        powers = powers_about_the_mean(self.sums, own, delta, self.intercept)
        terms, scales, moves = [], [], []
        lower_deviation = Rational(1)  # of the power before this one
        for k, (lower, power) in enumerate(zip([ONES] + powers, powers), 1):
            centred = self.centred(power)
            deviation = sqrt(mean_square(self.sums, centred))
            error = k * sqrt(mean_square(self.sums, lower)) * delta  # δ in x makes kxᵏ⁻¹δ in xᵏ
            if deviation > error:
                terms.append(centred.divided_by(deviation))
                scales.append(deviation / sigma**k)
                moves.append(k * delta * lower_deviation / deviation)
                lower_deviation = deviation
            else:
                self.constants.append(Relation(centred, error**2))
                lower_deviation *= sigma
        for term, size, noise in zip(terms, scales, noise_of(self.sums, terms, moves)):
            self._add(term, size, noise)

    def _add(self, term: Combination, scale: Rational, noise: list[Rational]) -> None:
        self.noise.append((len(self.terms), noise))
        self.terms.append(term)
        self.scales.append(scale)

    def centred(self, a: Combination) -> Combination:
        """a − mean(a), if there is an intercept to make up for it."""
        return combine([a, ONES], [1, -mean(self.sums, a).reduced()]) if self.intercept else a

    def coefficients(self, theta: Vector) -> list[Rational]:
        """Those of h = Σⱼ θⱼ · terms[j], in the data's own units."""
        return combine(self.terms, theta).coefficients(self.sums.width)

    def error(self, theta: Vector, y: int) -> Combination:
        """h − y"""
        return combine(self.terms + [column(y)], theta + [-1])

    def cost(self, theta: Vector, y: int) -> Rational:
        """J(θ) = mean((h − y)²) / 2"""
        return mean_square(self.sums, self.error(theta, y)) / 2

    def gradient(self, theta: Vector, y: int) -> list[Rational]:
        """∂J/∂θⱼ = mean((h − y) · terms[j])"""
        return mean_products(self.sums, self.error(theta, y), self.terms)

    def curvature(self, j: int, others: Sequence[int]) -> list[Rational]:
        """Some of row j of H, where Hⱼₖ = mean(terms[j] · terms[k]): the lesson's XᵀX/m."""
        return mean_products(self.sums, self.terms[j], [self.terms[k] for k in others])

    def coefficients_worth(self, square: Rational) -> list[Rational]:
        """For each raw coefficient, the size that would give its term that mean square."""
        columns = map(column, range(self.sums.width))
        return [sqrt(square / (mean_square(self.sums, x) or 1)) for x in columns]

    def resolution(self, y: int) -> Rational:
        """Exact results of this problem are equal if they are this close."""
        return resolution(self.sums, list(range(self.sums.width)) + [y])

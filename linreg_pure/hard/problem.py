"""The least-squares problem on standardised terms, as in `lesson/scaling.py`.

Raw columns make a bad problem for any numbers that round: a timestamp is nearly parallel to
the ones, and its square is nearly parallel to both. So both solvers work on terms with mean 0 and
deviation 1. Each is an exact combination of the raw columns, and so nothing is lost.
"""

from ..aliases import Sequence, Vector
from ..arithmetic.combination import Combination, combine
from ..arithmetic.rational import Rational, sqrt
from ..estimator.moments import Moments
from .means import ONES, Means, Relation, column


class Problem:
    """J(θ) = mean((Σⱼ θⱼ · terms[j] − y)²) / 2, where each term is z = (x − μ)/σ.

    With no intercept, terms are scaled and not centred. A constant term is left out, so its
    slope is 0, and `constants` has its Relation.

    If each x may be off by δ, its term may be off by δ/σ. So rounding can give a combination
    Σⱼ vⱼ · terms[j] a mean square of Σⱼ (vⱼδⱼ/σⱼ)². `noise` has (j, [δⱼ/σⱼ]) for each feature.
    Only `powers.py` makes longer lists, which go on to the terms after j.
    """

    def __init__(self, moments: Moments, intercept: bool) -> None:
        self.means = means = Means(moments)
        self.intercept = intercept
        self.terms = [ONES] if intercept else []
        self.scales = [Rational(1)] * len(self.terms)  # a power zᵏ is its term times this
        self.noise: list[tuple[int, list[Rational]]] = []
        self.constants: list[Relation] = []

        firsts = [1 + sum(means.degrees[:f]) for f in range(len(means.degrees))]
        deltas = [means.rounding(column(j), tally) for j, tally in zip(firsts, means.tallies)]
        features = list(zip(firsts, means.degrees, deltas))
        # An exact feature is given a δ too small to hide anything, so that one rule serves all.
        exact = [j + k for j, degree, delta in features if not delta for k in range(degree)]
        least_share = sqrt(means.resolution([0] + exact))
        for j, degree, delta in features:
            x = self.centred(column(j))
            sigma = sqrt(means.mean_square(x))
            delta = delta or least_share * sigma
            if degree > 1:
                from .powers import add_powers

                add_powers(self, j, degree, sigma, delta)
            elif sigma > delta:
                self.add_term(x.divided_by(sigma), Rational(1), [delta / sigma])
            else:
                self.constants.append(Relation(x, delta**2))

    def add_term(self, term: Combination, scale: Rational, noise: list[Rational]) -> None:
        self.noise.append((len(self.terms), noise))
        self.terms.append(term)
        self.scales.append(scale)

    def centred(self, a: Combination) -> Combination:
        """a − mean(a), if there is an intercept to make up for it."""
        return combine([a, ONES], [1, -self.means.mean(a).reduced()]) if self.intercept else a

    def hypothesis(self, theta: Vector) -> Combination:
        """h = Σⱼ θⱼ · terms[j]. Its coefficients are those in the data's own units."""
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
        """Some of row j of H, where Hⱼₖ = mean(terms[j] · terms[k]): the lesson's XᵀX/m."""
        return self.means.products(self.terms[j], [self.terms[k] for k in others])

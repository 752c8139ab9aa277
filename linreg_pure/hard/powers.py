"""The terms of a feature whose degree is above 1, and how rounding moves them."""

from ..aliases import Any
from ..arithmetic.combination import Combination
from ..arithmetic.exact import integers
from ..arithmetic.fixed import FixedPoint
from ..arithmetic.lengths import length
from ..arithmetic.rational import Rational, sqrt
from ..arithmetic.working import exactly
from ..lesson.vector import scale, subtract
from .cholesky import Cholesky
from .means import ONES, Means, Relation, column


def add_powers(problem: Any, j: int, degree: int, sigma: Rational, delta: Rational) -> None:
    """Give a Problem the terms of the feature in column j, whose values may be off by δ."""
    means = problem.means
    powers = _powers_about_the_mean(means, j, degree, delta, problem.intercept)
    terms, scales, shifts = [], [], []
    lower_deviation = Rational(1)  # of the power before this one
    for k, (lower, power) in enumerate(zip([ONES] + powers, powers), 1):
        centred = problem.centred(power)
        deviation = sqrt(means.mean_square(centred))
        rounding = k * sqrt(means.mean_square(lower)) * delta  # δ in x makes kxᵏ⁻¹δ in xᵏ
        if deviation > rounding:
            terms.append(centred.divided_by(deviation))
            scales.append(deviation / sigma**k)
            shifts.append(k * delta * lower_deviation / deviation)
            lower_deviation = deviation
        else:
            problem.constants.append(Relation(centred, rounding**2))
            lower_deviation *= sigma
    for term, size, noise in zip(terms, scales, _noise(means, terms, shifts)):
        problem.add_term(term, size, noise)


def _powers_about_the_mean(
    means: Means, j: int, degree: int, delta: Rational, intercept: bool
) -> list[Combination]:
    """(x − μ)ᵏ for k = 1…degree, or xᵏ with no intercept. The raw powers start at column j."""
    mu = Rational(0)
    # If x is only ever ±c, then x² is constant, and shows it only if x is left as it is.
    square_is_constant = means.variance(column(j + 1)) <= (
        4 * means.mean_square(column(j)) * delta**2
    )
    if intercept and not square_is_constant:
        mu = means.mean(column(j)).reduced()
    powers, polynomial = [], [Rational(1)]  # its coefficients, from x⁰ up
    for k in range(1, degree + 1):
        polynomial = subtract([Rational(0)] + polynomial, scale(mu, polynomial + [Rational(0)]))
        raw_columns = [0] + list(range(j, j + k))
        powers.append(Combination(raw_columns, *integers(polynomial)))
    return powers


def _noise(means: Means, terms: list[Combination], shifts: list[Rational]) -> list[list[Rational]]:
    """The lists of `Problem.noise` for one feature's terms.

    Powers are much alike, so rounding moves them together. All that it can fake is each one's
    new part: what the lower powers leave of it. That part is x times the new part of the power
    before. So rounding moves it by shifts[k] times the length of that earlier part.
    """
    longest = max([length(means.sums, j) for j in terms[-1].columns]) if terms else 0
    numbers = FixedPoint(256 + 2 * longest)
    cholesky, earlier_part = Cholesky(numbers), Rational(1)
    noise: list[list[Rational]] = []
    shares: list[Rational] = []  # how far rounding moves each new part, as a share of its length
    for k, term in enumerate(terms):
        correlations = means.products(term, terms[: len(shares)] + [term])
        parts, leftover = cholesky.split([numbers.number(value) for value in correlations])
        for entries, share, part in zip(noise, shares, parts):
            entries.append(share * exactly(numbers, part))  # this term holds that part too
        new_part, rounding = sqrt(exactly(numbers, max(leftover, 0))), shifts[k] * earlier_part
        if new_part > rounding and k == len(shares):
            cholesky.extend(parts, leftover)
            shares.append(rounding / new_part)
            noise.append([rounding])
            earlier_part = new_part
        else:  # x has too few distinct values, so all that is left of this power is rounding
            noise.append([max(rounding, 2 * new_part)])
    return noise

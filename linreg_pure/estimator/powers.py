"""The terms of a feature whose degree is above 1, and how rounding moves them."""

from ..arithmetic.combination import Combination
from ..arithmetic.exact import integers
from ..arithmetic.fixed import FixedPoint
from ..arithmetic.lengths import length
from ..arithmetic.rational import Rational, sqrt
from ..arithmetic.working import exactly
from ..lesson.vector import scale, subtract
from .cholesky import Cholesky
from .means import Means, column


def powers_about_the_mean(
    means: Means, j: int, degree: int, rounding: Rational, intercept: bool
) -> list[Combination]:
    """(x − μ)ᵏ for k = 1…degree, or xᵏ with no intercept. The raw powers start at column j."""
    mu = Rational(0)
    # If x is only ever ±c, then x² is constant, and shows it only if x is left as it is.
    square_is_constant = means.variance(column(j + 1)) <= (
        4 * means.mean_square(column(j)) * rounding**2
    )
    if intercept and not square_is_constant:
        mu = means.mean(column(j)).reduced()
    powers, polynomial = [], [Rational(1)]  # its coefficients, from x⁰ up
    for k in range(1, degree + 1):
        polynomial = subtract([Rational(0)] + polynomial, scale(mu, polynomial + [Rational(0)]))
        raw_columns = [0] + list(range(j, j + k))
        powers.append(Combination(raw_columns, *integers(polynomial)))
    return powers


def rounding_of_powers(
    means: Means, terms: list[Combination], steps: list[Rational]
) -> list[list[Rational]]:
    """The rows of `Problem.rounding` for one feature's terms, of which rounding moves each a step.

    Powers are much alike, so rounding moves them together, and only each one's new part counts:
    what the lower powers leave of it. That part is x times the new part of the power before.
    So rounding moves it by its step times the length of that earlier part.
    """
    longest = max([length(means.sums, j) for j in terms[-1].columns])
    numbers = FixedPoint(256 + 2 * longest)
    cholesky, previous = Cholesky(numbers), Rational(1)
    rows: list[list[Rational]] = []
    moves: list[Rational] = []  # how far rounding moves each new part, for its length
    for k, term in enumerate(terms):
        correlations = means.products(term, terms[: len(moves)] + [term])
        along, leftover = cholesky.split([numbers.number(value) for value in correlations])
        for row, move, part in zip(rows, moves, along):
            row.append(move * exactly(numbers, part))
        moved, new = steps[k] * previous, sqrt(exactly(numbers, max(leftover, 0)))
        if new > moved and k == len(moves):
            cholesky.extend(along, leftover)
            moves.append(moved / new)
            previous = new
            rows.append([moved])
        else:  # x has too few distinct values, so all that is left of this power is rounding
            rows.append([max(moved, 2 * new)])
    return rows

"""The terms of a feature whose degree is above 1, and how rounding moves them."""

from ..arithmetic.exact import integers
from ..arithmetic.rational import Rational, binomials, sqrt
from ..estimator.sums import Sums
from ..redundancy.means import Combination, column, mean, mean_products, mean_square, variance
from .cholesky import Cholesky
from .resolution import bits_in
from .working import FixedPoint, exactly


def powers_about_the_mean(
    sums: Sums, own: range, delta: Rational, intercept: bool
) -> list[Combination]:
    """(x − μ)ᵏ for k = 1…degree, or xᵏ with no intercept. `own` are the columns x, x², …"""
    x, square = column(own[0]), column(own[1])
    # If x is only ever ±c, then x² is constant, and shows it only if x is left as it is.
    square_is_constant = variance(sums, square) <= 4 * mean_square(sums, x) * delta**2
    mu = mean(sums, x).reduced() if intercept and not square_is_constant else Rational(0)
    columns = [0] + list(own)
    return [
        Combination(columns[: len(coefficients)], *integers(coefficients))
        for coefficients in binomials(-mu, Rational(1), len(own))
    ]


def noise_of(sums: Sums, terms: list[Combination], moves: list[Rational]) -> list[list[Rational]]:
    """For each of one feature's terms, how far one source of rounding moves it and the later ones.

    Powers are much alike, so rounding moves them together. To count each one's error apart would
    call a sound polynomial redundant. All that rounding can fake is a power's *new part*: what the
    lower powers leave of it. So each new part is one source of rounding.

    moves[k] is how far rounding x moves term k. Its new part is about x times the one before, so
    that part's error is moves[k] times the length of the one before. A later power holds some of
    this new part, and takes on the error in proportion. For x and x², the result is

        [[the error of x, what x² takes on of it], [the error of the new part of x²]]
    """
    if not terms:
        return []
    # A new part can be as small as the sums are long, and must still have digits to spare.
    numbers = FixedPoint(256 + 2 * max([bits_in(sums, j) for j in terms[-1].columns]))
    cholesky = Cholesky(numbers)  # it splits each term into the earlier new parts, and its own
    noise: list[list[Rational]] = []
    lengths: list[Rational] = []  # of the new parts that stand clear of their own errors
    for k, term in enumerate(terms):
        correlations = mean_products(sums, term, terms[: len(lengths)] + [term])
        parts, leftover = cholesky.split([numbers.number(value) for value in correlations])
        for source, part, whole in zip(noise, parts, lengths):
            own_error, share = source[0], exactly(numbers, part) / whole
            source.append(own_error * share)

        new_length = sqrt(exactly(numbers, max(leftover, 0)))
        error = moves[k] * (lengths[-1] if lengths else 1)
        if new_length > error and len(lengths) == k:
            cholesky.extend(parts, leftover)
            lengths.append(new_length)
            noise.append([error])
        else:  # x has too few distinct values, so all that is left of this power is rounding
            # An error above the new part itself is sure to make the power redundant.
            noise.append([max(error, 2 * new_length)])
    return noise

"""The normal equation XᵀXθ = Xᵀy for a few terms, solved exactly.

By Cramer's rule, each θⱼ is a whole number over det(XᵀX). With a few terms those numbers are
short, so it is quickest to solve once with that many digits and read them off. With many terms
they would be very long, and `solving.py` takes over. So it does if some term may be redundant.
"""

from ..aliases import Matrix, Optional
from ..arithmetic.exact import nearest
from ..arithmetic.fixed import FixedPoint
from ..arithmetic.rounding import relative_rounding
from ..hard.cholesky import Cholesky
from ..runtime import bit_length, sumprod
from .moments import Moments, Solution

MOST_TERMS = 8
MOST_BITS = 1500


def solve_small(moments: Moments, intercept: bool) -> Optional[Solution]:
    """The exact solution, or None if the problem is not small or may be redundant."""
    sums, used = moments.sums.rows, range(0 if intercept else 1, moments.width)
    lengths = [bit_length(sums[j][j]) for j in used]
    # No determinant is longer than its columns together, and in Cramer's rule y stands in for one.
    bits = sum(lengths) + max(0, bit_length(sums[-1][-1]) - min(lengths)) // 2
    if len(used) > MOST_TERMS or bits > MOST_BITS:
        return None
    XtX = [[sums[max(j, k)][min(j, k)] for k in used] for j in used]
    Xty = [sums[-1][j] for j in used]

    numbers = FixedPoint(bits + 16)
    cholesky, determinant = Cholesky(numbers), 1
    for j, row in enumerate(XtX):
        parts, leftover = cholesky.split(list(map(numbers.number, row[: j + 1])))
        determinant = numbers.whole(determinant * leftover)  # of the rows and columns so far
        if determinant <= 0:
            return None
        cholesky.extend(parts, leftover)
    theta = cholesky.backward(cholesky.forward(list(map(numbers.number, Xty))))

    numerators = [numbers.whole(t * determinant) for t in theta]
    is_exact = all(sumprod(row, numerators) == b * determinant for row, b in zip(XtX, Xty))
    if not is_exact or not _is_far_from_redundant(moments, XtX, determinant):
        return None
    return Solution([0] * used[0] + numerators, determinant)


def _is_far_from_redundant(moments: Moments, XtX: Matrix, determinant: int) -> bool:
    """Whether the rule in `factor.py` is sure to keep every term.

    With the columns scaled to length 1, no combination of length 1 has a sum of squares below a
    third of the determinant. Rounding each value by a share δ gives one of δ² at most. If
    any degree is above 1, the bound is 32δ.
    """
    precisions = [tally.precision() for tally in moments.tallies[:-1]]
    if not any(precisions):  # no value was rounded
        return True
    squares = 1
    for j, row in enumerate(XtX):
        squares *= row[j]
    delta = relative_rounding(min([digits for digits in precisions if digits]))
    bound = delta**2 if max(moments.degrees) == 1 else 32 * delta
    return nearest(determinant, squares) > 4 * bound

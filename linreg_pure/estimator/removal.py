"""Taking rows out of a fit, and the test that real samples could have left what remains."""

from ..aliases import Optional
from ..errors import DataError
from ..runtime import compactly, sumprod
from .moments import Moments
from .small import solve_small


def without(moments: Moments, removed: Moments) -> Optional[Moments]:
    """The moments of the rows that remain, or None if none does."""
    # Without lowest terms, the denominator of every row ever seen would linger.
    rest = moments.plus(removed, sign=-1).in_lowest_terms()
    if rest.count == 0 and not any(map(any, rest.sums.rows)):
        return None
    if not could_be_real(rest):
        raise DataError(
            "No samples could have the sums that this removal would leave, so nothing was removed."
            " Remove only rows that were added, with the same values and weights."
        )
    return rest


def could_be_real(moments: Moments) -> bool:
    """Whether some `count` rows with positive weights could have these sums."""
    rows = moments.sums.rows
    if moments.count <= 0 or rows[0][0] <= 0 or not _powers_agree(moments):
        return False
    solution = moments.count > moments.width and compactly(solve_small, moments, True)
    if solution:  # XᵀX is sound, so it remains that Σ (y − h)² = yᵀy − θ · Xᵀy is not negative
        *Xty, yty = rows[-1]
        return bool(yty * solution.denominator >= sumprod(solution.numerators, Xty))
    from .possible import are_possible

    return are_possible(moments)


def _powers_agree(moments: Moments) -> bool:
    """Whether Σ xʲ · xᵏ is the same for all j and k with one total."""
    first, rows = 1, moments.sums.rows
    for degree in moments.degrees:
        own = [0] + list(range(first, first + degree))
        for j in range(1, degree):
            if any(rows[own[j + 1]][own[k]] != rows[own[j]][own[k + 1]] for k in range(j)):
                return False
        first += degree
    return True

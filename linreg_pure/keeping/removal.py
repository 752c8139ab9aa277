"""Taking rows out of a fit, and the test that real samples could have left what remains."""

from ..aliases import Optional
from ..errors import DataError
from ..estimator.fit import Fit
from ..estimator.moments import Moments
from ..runtime import sumprod


def checked_rest(rest: Fit) -> Optional[Fit]:
    """The fit that a removal would leave, if that is possible; None if no row remains."""
    if rest.moments.count == 0 and not any(map(any, rest.moments.sums.rows)):
        return None
    if not could_be_real(rest):
        raise DataError(
            "No samples could have the sums that this removal would leave, so nothing was removed."
            " Remove only rows that were added, with the same values and weights."
        )
    return rest


def could_be_real(fit: Fit) -> bool:
    """Whether some `count` rows with positive weights could have the fit's sums."""
    # Without lowest terms, the denominator of every row ever removed would linger.
    moments = fit.moments = fit.moments.in_lowest_terms()
    if moments.count <= 0 or moments.sums.rows[0][0] <= 0 or not _powers_agree(moments):
        return False
    if fit.settings.fit_intercept and moments.count > moments.width and fit.try_small():
        # XᵀX is sound, so it remains that Σ (y − h)² = yᵀy − θ · Xᵀy is not negative.
        solution = fit.solution()
        *Xty, yty = moments.sums.rows[-1]
        return bool(yty * solution.denominator >= sumprod(solution.numerators, Xty))
    from ..hard.possible import are_possible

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

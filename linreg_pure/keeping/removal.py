"""Could real samples have left what remains after a removal, or what a saved model holds?"""

from ..aliases import Optional
from ..errors import DataError
from ..estimator.fit import Fit
from ..estimator.sums import Sums
from ..runtime import load, sumprod


def checked_rest(rest: Fit) -> Optional[Fit]:
    """The fit that a removal would leave, if that is possible; None if no row remains."""
    if rest.sums.count == 0 and not any(map(any, rest.sums.rows)):
        return None
    rest.sums = rest.sums.in_lowest_terms()  # or the denominator of every old row would linger
    if not could_be_real(rest):
        raise DataError(
            "No samples could have the sums that this removal would leave, so nothing was removed."
            " Remove only rows that were added, with the same values and weights."
        )
    return rest


def could_be_real(fit: Fit) -> bool:
    """Whether some `count` rows with positive weights could have the fit's sums."""
    sums = fit.sums
    if sums.count <= 0 or sums.rows[0][0] <= 0 or not _powers_agree(sums):
        return False
    is_plain = fit.settings.fit_intercept and sums.count > sums.width
    if not (is_plain and fit.by_elimination()):
        return bool(load("redundancy.possible").are_possible(sums))
    # XᵀX is sound, so it remains that Σ (y − h)² = yᵀy − θ · Xᵀy is not negative.
    for row, solution in zip(sums.rows[sums.width :], fit.solutions()):
        if row[-1] * solution.denominator < sumprod(solution.numerators, row[:-1]):
            return False
    return True


def _powers_agree(sums: Sums) -> bool:
    """Whether Σ xʲ · xᵏ is the same for all j and k with one total."""
    for f, degree in enumerate(sums.degrees):
        if degree > 1:
            own = [0] + list(sums.powers(f))
            if sums.block(own[1:], own[:-1]) != sums.block(own[:-1], own[1:]):
                return False
    return True

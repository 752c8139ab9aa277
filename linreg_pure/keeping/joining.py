"""Adding one fit's samples to another's, or taking them out if real samples would be left."""

from ..aliases import Optional
from ..errors import DataError, brief
from ..estimator.fit import Fit
from ..estimator.settings import Settings
from ..estimator.sums import Sums
from ..runtime import load, sumprod


def under(settings: Settings, fit: Fit) -> Fit:
    """Another model's samples under these settings, which must ask for the same degrees."""
    moved = Fit(settings, fit.sums, fit.labels)
    _check_alike(fit, moved)
    return moved


def merge(fit: Fit, more: Fit) -> Fit:
    """The fit of both sets of samples, under the settings that came with the new ones."""
    _check_alike(fit, more)
    labels = more.labels.after(fit.labels) if more.labels else fit.labels
    sums = fit.sums.plus(more.sums)
    sums.check_size()
    return fit.followed_by(more.settings, sums, labels)


def remove(fit: Fit, leaving: Fit) -> Optional[Fit]:
    """The fit of the other samples, if that is possible; None if none remains."""
    _check_alike(fit, leaving)
    rest = fit.followed_by(leaving.settings, fit.sums.plus(leaving.sums, sign=-1), fit.labels)
    if rest.sums.count == 0 and not any(map(any, rest.sums.rows)):
        return None
    if not could_be_real(rest):
        raise DataError(
            "No samples could have the sums that this removal would leave, so nothing was removed."
            " Remove only rows that were added, with the same values and weights."
        )
    return rest


def _check_alike(fit: Fit, other: Fit) -> None:
    """Both must have the same targets, and the degrees that the other's settings ask for."""
    wanted = other.settings.degrees(len(fit.sums.degrees))
    for sums in (fit.sums, other.sums):
        if sums.degrees != wanted:
            raise DataError(
                f"Samples with features of degrees {brief(sums.degrees)} cannot join a model of"
                f" degrees {brief(wanted)}. Use the same features and degree throughout."
            )
    mine, theirs = len(fit.sums.targets()), len(other.sums.targets())
    if mine != theirs:
        raise DataError(f"The samples have {theirs} target(s). Give {mine}, as the model has.")


def could_be_real(fit: Fit) -> bool:
    """Whether some `count` rows with positive weights could have the fit's sums."""
    # Without lowest terms, the denominator of every row ever removed would linger.
    sums = fit.sums = fit.sums.in_lowest_terms()
    if sums.count <= 0 or sums.rows[0][0] <= 0 or not _powers_agree(sums):
        return False
    is_plain = fit.settings.fit_intercept and sums.count > sums.width
    if not (is_plain and fit.is_usual()):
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

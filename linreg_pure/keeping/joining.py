"""Can the samples of two fits go together? If so, their sums add."""

from ..aliases import Optional
from ..errors import DataError, brief
from ..estimator.fit import Fit, Settings
from .removal import checked_rest


def under(settings: Settings, fit: Fit) -> Fit:
    """Another model's samples under these settings, which must ask for the same degrees."""
    moved = Fit(settings, fit.sums, fit.labels)
    _check_alike(fit, moved)
    return moved


def join(fit: Fit, other: Fit, sign: int) -> Optional[Fit]:
    """The fit with the other's samples added, or taken out, under the settings that they bring."""
    _check_alike(fit, other)
    labels = other.labels.after(fit.labels) if other.labels and sign > 0 else fit.labels
    sums = fit.sums.plus(other.sums, sign)
    sums.check_size()
    joined = fit.followed_by(other.settings, sums, labels)
    return joined if sign > 0 else checked_rest(joined)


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

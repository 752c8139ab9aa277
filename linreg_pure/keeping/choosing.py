"""A smaller model is a choice of rows and columns of the sums. It needs no second pass."""

from ..aliases import Given, Sequence
from ..checked.labels import Labels
from ..checked.scalars import as_number
from ..errors import DataError, brief
from ..estimator.fit import Fit, Settings
from ..estimator.sums import Sums


def for_target(fit: Fit, j: Given) -> Fit:
    count, place = len(fit.sums.targets()), as_number(j)
    if not isinstance(place, int) or not 0 <= place < count:
        raise DataError(f"There is no target {brief(j)}. Give an int from 0 to {count - 1}.")
    chosen = _choose(fit, range(len(fit.sums.degrees)), [place])
    if chosen.labels:
        chosen.labels.y_is_column, chosen.labels.targets = False, None
    if fit.solved and fit.solved[place].descent:
        chosen.solved = [fit.solved[place]]
    return chosen


def without(fit: Fit, features: Sequence[Given]) -> Fit:
    kept = features_left(fit, features)
    if not kept:
        raise DataError("That would leave no feature. Keep at least one, or use f_test.")
    return _choose(fit, kept, range(len(fit.sums.targets())))


def features_left(fit: Fit, features: Sequence[Given]) -> list[int]:
    """The indices of all the other features than those, which are names or indices."""
    dropped = {_index_of(fit, feature) for feature in features}
    return [f for f in range(len(fit.sums.degrees)) if f not in dropped]


def _index_of(fit: Fit, feature: Given) -> int:
    n, index = len(fit.sums.degrees), as_number(feature)
    names = fit.names() or []
    if isinstance(feature, str) and names.count(feature) == 1:
        return names.index(feature)
    if isinstance(index, int) and 0 <= index < n:
        return index
    others = ", or one of " + brief(names) if names else ""
    raise DataError(
        f"{brief(feature)} is not one feature. Give each as an argument of its own: an index from"
        f" 0 to {n - 1}{others}."
    )


def _choose(fit: Fit, features: Sequence[int], targets: Sequence[int]) -> Fit:
    """The fit that those features and targets would have had alone."""
    sums, n = fit.sums, len(fit.sums.degrees)
    terms = [0] + [j for f in features for j in sums.powers(f)]
    columns = terms + [sums.width + t for t in targets]
    rows = [sums.block([j], terms[:place] + [j])[0] for place, j in enumerate(columns)]
    tallies = [sums.tallies[f] for f in features] + [sums.tallies[n + t] for t in targets]
    degrees = [sums.degrees[f] for f in features]
    chosen = Sums(degrees, sums.count, rows, sums.unit, tallies, sums.log_weights)

    solver, intercept, degree, *others = fit.settings.values
    settings = Settings(
        [solver, intercept, degrees if isinstance(degree, list) else degree] + others
    )
    return Fit(settings, chosen.in_lowest_terms(), fit.labels and _labels_of(fit.labels, features))


def _labels_of(labels: Labels, features: Sequence[int]) -> Labels:
    """A text column keeps its baseline while any indicator of it, such as "site=B", is left."""
    names = labels.names and [labels.names[f] for f in features]
    baselines = {
        text: level
        for text, level in (labels.baselines or {}).items()
        if any(f":{text}=" in ":" + name for name in names or [])
    }
    return Labels(names, baselines or None, labels.are_arrays, labels.y_is_column, labels.targets)

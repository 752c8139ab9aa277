"""From the sums to θ: the normal equation XᵀXθ = Xᵀy, by the lesson's elimination."""

from ..aliases import Any, Optional
from ..arithmetic.exact import nearest
from ..arithmetic.rounding import rounding_share
from ..errors import DataError, SingularMatrixError
from ..lesson.fraction_free import eliminate
from ..runtime import MICROPYTHON, bit_length, compactly, load, warn
from .settings import Settings
from .sums import Solution, Sums

# The elimination's numbers grow as long as all the sums of squares put together. Past either of
# these, Cholesky's method in `hard/` is quicker.
MOST_TERMS = 12
MOST_BITS = 1400


def solve(sums: Sums, intercept: bool) -> Optional[list[Solution]]:
    """The exact θ of each target, or None if some term may be redundant."""
    terms = list(range(0 if intercept else 1, sums.width))
    try:
        rows, pivots = eliminate(sums.block(terms, terms + list(sums.targets())))  # [XᵀX | Xᵀy]
    except SingularMatrixError:
        return None
    determinant = pivots[-1]
    if min(pivots) < 0 or not _is_far_from_redundant(sums, intercept, determinant):
        return None
    no_intercept = [] if intercept else [0]
    return [
        Solution(no_intercept + [row[t] for row in rows], determinant)
        for t in range(len(terms), len(rows[0]))
    ]


def _is_far_from_redundant(sums: Sums, intercept: bool, determinant: int) -> bool:
    """Whether rounding of the data is far too small to matter, so `redundancy/` need not be asked.

    Standardise the terms. Then no combination of them of length 1 has a mean square below a third
    of their determinant. Rounding, if it moves each by a share δ of its spread, can give one a
    mean square of δ² at most. With powers, which are much alike, the bound is 32δ.
    """
    rows = sums.rows
    m, has_powers = rows[0][0], max(sums.degrees) > 1
    spreads, bound = m if intercept else 1, 0.0
    for f in range(len(sums.degrees)):
        precision = sums.tallies[f].precision()
        for j in sums.powers(f):
            size = m * rows[j][-1]  # m² times the mean square
            spread = size - rows[j][0] ** 2 if intercept else size  # m² times the variance
            determinant, spreads = determinant * m, spreads * spread
            if precision:
                delta_squared = rounding_share(precision) ** 2 * nearest(size, spread)
                bound = max(bound, 32 * delta_squared**0.5 if has_powers else delta_squared)
    return not bound or nearest(determinant, spreads) > 4 * bound


class Fit:
    """What a fitted model knows: its settings, its sums, and what follows from them.

    Each result is worked out when it is first asked for, and then kept. New samples make a new
    Fit, so a call that fails changes nothing. `labels` is None if the samples were plain lists,
    and otherwise a `checked.labels.Labels`.
    """

    solved: Optional[list[Solution]] = None  # for each target
    warned: Optional[set[int]] = None  # the terms that the last warning was about
    predictors: Any = None  # kept by `blocks/predicting.py`
    inference: Any = None  # kept by `statistics/`
    _is_usual: Optional[bool] = None
    _analysis: Any = None

    def __init__(self, settings: Settings, sums: Sums, labels: Any = None) -> None:
        self.settings, self.sums, self.labels = settings, sums, labels

    def solutions(self) -> list[Solution]:
        """θ for each target."""
        if not self.is_usual() and self.solved is None:
            self.solved = compactly(self.analysis().solve)
        return self.solved or []

    def is_usual(self) -> bool:
        """Whether one elimination settles this fit. To find out is also to solve it."""
        if self._is_usual is None:
            if self._suits_elimination():
                self.solved = solve(self.sums, self.settings.fit_intercept)
                self._is_usual = self.solved is not None
            else:
                self._is_usual = False
        return self._is_usual

    def _suits_elimination(self) -> bool:
        sums, settings = self.sums, self.settings
        if settings.solver != "normal_equation" or settings.ridge or sums.width > MOST_TERMS:
            return False
        # A board would rather wait than load `hard/` in the middle of a long run.
        squares = [row[-1] for row in sums.rows[: sums.width]]
        return MICROPYTHON or sum(map(bit_length, squares)) <= MOST_BITS

    def analysis(self) -> Any:
        """A closer look at the terms, as a `redundancy.analysis.Analysis`."""
        if self._analysis is None:
            if self._suits_elimination() and max(self.sums.degrees) == 1:
                kind = load("redundancy.few_terms").FewTerms
            else:
                kind = load("hard.many_terms").ManyTerms
            self._analysis = compactly(kind, self.sums.in_lowest_terms(), self.settings)
        return self._analysis

    def unknown(self) -> Any:
        """What the samples do not determine, as a `redundancy.unknown.Unknown`; None if they do."""
        return None if self.is_usual() else self.analysis().unknown

    def warn_once(self) -> None:
        """Warn if the samples leave some terms unknown, unless the last warning named the same."""
        unknown = self.unknown()
        terms = unknown and unknown.coefficients
        if terms and terms != self.warned:
            warn(unknown.describe(self.names()))
        self.warned = terms

    def names(self) -> Optional[list[str]]:
        """The features' names, if they have any."""
        return self.labels.names if self.labels else None

    def rank(self) -> int:
        """The number of independent terms, counting the intercept."""
        if self.is_usual():
            return self.sums.width - (not self.settings.fit_intercept)
        return int(self.analysis().rank())

    def check_one_target(self) -> None:
        if len(self.sums.targets()) > 1:
            raise DataError("This needs a single target. Choose one with model.for_target(j).")

    def followed_by(self, settings: Settings, sums: Sums, labels: Any) -> "Fit":
        """The fit after samples have come or gone. It does not repeat this one's warning."""
        following = Fit(settings, sums, labels)
        following.warned = self.warned
        return following

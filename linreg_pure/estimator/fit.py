"""From the settings and the sums to θ: XᵀXθ = Xᵀy, by the lesson's elimination."""

from ..aliases import Any, Given, Optional
from ..arithmetic.exact import nearest
from ..arithmetic.rounding import rounding_share
from ..errors import DataError, SingularMatrixError
from ..lesson.fraction_free import eliminate
from ..runtime import MICROPYTHON, bit_length, compactly, load, warn
from .sums import Solution, Sums

PARAMETERS = ("solver", "fit_intercept", "degree", "learning_rate", "iterations", "ridge")
DEFAULTS = ["normal_equation", True, 1, None, None, 0]
MAX_TERMS = 1000  # the intercept aside

# The elimination's numbers grow as long as all the sums of squares put together. Past either of
# these, Cholesky's method in `hard/` is quicker.
MOST_COEFFICIENTS = 12
MOST_BITS = 1400


def solve(sums: Sums, intercept: bool) -> list[Solution]:
    """The exact θ of each target, or none at all if some term may be redundant."""
    terms = list(range(0 if intercept else 1, sums.width))
    try:
        rows, pivots = eliminate(sums.block(terms, terms + list(sums.targets())))  # [XᵀX | Xᵀy]
    except SingularMatrixError:
        return []
    determinant = pivots[-1]
    are_real = min(pivots) > 0  # only a wrong removal or a damaged file gives a negative one
    if not are_real or not _is_far_from_redundant(sums, intercept, determinant):
        return []
    no_intercept = [] if intercept else [0]
    return [
        Solution(no_intercept + [row[t] for row in rows], determinant)
        for t in range(len(terms), len(rows[0]))
    ]


def _is_far_from_redundant(sums: Sums, intercept: bool, determinant: int) -> bool:
    """Whether rounding of the data is far too small to matter. Skip the proof on a first reading.

    Standardise the terms, and let D be the determinant of their correlations. No combination of
    them of length 1 has a mean square below D/e, where e = 2.718… If each may be off by δ of its
    spread, the rule in `redundancy/analysis.py` allows one δ² at most. So D > 4δ² is safe. For a
    power k < 32, `hard/powers.py` allows about (kδ)²/D, so with powers, D > 4 · 32δ is.
    """
    rows = sums.rows
    weight, has_powers = rows[0][0], max(sums.degrees) > 1  # Σ w, which is m if every w is 1
    # D is det(XᵀX) over the product of the terms' Σ (x − x̄)², and of Σ 1 for the intercept.
    above, below, bound = determinant, weight if intercept else 1, 0.0
    for f in range(len(sums.degrees)):
        precision = sums.tallies[f].precision()
        for j in sums.powers(f):
            size = weight * rows[j][-1]
            spread = size - rows[j][0] ** 2 if intercept else size  # Σ (x − x̄)², times the weight
            above, below = above * weight, below * spread
            if precision:
                delta_squared = rounding_share(precision) ** 2 * nearest(size, spread)
                bound = max(bound, 32 * delta_squared**0.5 if has_powers else delta_squared)
    return not bound or nearest(above, below) > 4 * bound


class Settings:
    """The estimator's parameters, checked and frozen: by name, and in `values` as a list.

    The defaults need no checking.
    """

    def __init__(self, values: list[Given] = DEFAULTS) -> None:
        if not all(map(_is_same, values, DEFAULTS)):
            values = load("checked.parameters").check_parameters(*values)
        self.values = values
        self.solver, self.fit_intercept, self.degree = values[:3]
        self.learning_rate, self.iterations, self.ridge = values[3:]

    def degrees(self, n: int) -> list[int]:
        """The highest power of each of n features."""
        degrees = self.degree if isinstance(self.degree, list) else [self.degree] * n
        if len(degrees) != n:
            raise DataError(f"degree has {len(degrees)} entries. Give {n}, one for each feature.")
        if sum(degrees) > MAX_TERMS:
            raise DataError(
                f"{n} features make {sum(degrees)} terms, and the limit is {MAX_TERMS}. Use fewer"
                " features or a lower degree, and check that each row of X is one sample."
            )
        return degrees


def _is_same(value: Given, default: Given) -> bool:
    return type(value) is type(default) and bool(value == default)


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
    _eliminated: Optional[list[Solution]] = None
    _analysis: Any = None

    def __init__(self, settings: Settings, sums: Sums, labels: Any = None) -> None:
        self.settings, self.sums, self.labels = settings, sums, labels

    def solutions(self) -> list[Solution]:
        """θ for each target: by elimination if that will do, and otherwise after a closer look."""
        if self.solved is None:
            self.solved = self.by_elimination() or compactly(self.analysis().solve)
        return self.solved

    def by_elimination(self) -> list[Solution]:
        """The solutions, if one elimination settles this fit. Otherwise the list is empty."""
        if self._eliminated is None:
            is_few = self._suits_elimination()
            self._eliminated = solve(self.sums, self.settings.fit_intercept) if is_few else []
        return self._eliminated

    def _suits_elimination(self) -> bool:
        sums, settings = self.sums, self.settings
        if settings.solver != "normal_equation" or settings.ridge or sums.width > MOST_COEFFICIENTS:
            return False
        # A board would rather wait than load `hard/` in the middle of a long run.
        squares = [row[-1] for row in sums.rows[: sums.width]]
        return MICROPYTHON or sum(map(bit_length, squares)) <= MOST_BITS

    def analysis(self) -> Any:
        """A closer look at the terms, as a `redundancy.analysis.Analysis`."""
        if self._analysis is None:
            sums, settings = self.sums.in_lowest_terms(), self.settings
            if self._suits_elimination() and max(sums.degrees) == 1:
                kind, more = load("redundancy.few_terms").FewTerms, []
            else:
                is_descent = settings.solver == "gradient_descent"
                descent = [settings.learning_rate, settings.iterations] if is_descent else []
                kind, more = load("hard.many_terms").ManyTerms, [settings.ridge, descent]
            self._analysis = compactly(kind, sums, settings.fit_intercept, *more)
        return self._analysis

    def unknown(self) -> Any:
        """What the samples do not determine, as a `redundancy.unknown.Unknown`; None if they do."""
        return None if self.by_elimination() else self.analysis().unknown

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
        if self.by_elimination():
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

"""One fit: the settings, the moments, and what follows from them, each worked out only once."""

from ..aliases import Any, Optional
from ..runtime import compactly, warn
from .moments import Moments, Solution
from .prediction import Predictor
from .settings import Settings
from .small import solve_small


class Fit:
    """What a fitted estimator knows. New data makes a new Fit, so a failure changes nothing."""

    solved: Optional[Solution] = None
    is_small = False  # whether `solve_small` solved it
    warned: Any = None  # the terms that the last warning was about
    inference: Any = None  # see `inference_of`
    _analysis: Any = None
    _predictor: Optional[Predictor] = None

    def __init__(self, settings: Settings, moments: Moments, names: Optional[list[str]]) -> None:
        self.settings, self.moments, self.names = settings, moments, names

    def warn_once(self) -> None:
        """Warn if the samples leave some terms unknown, unless the last warning named the same."""
        unknown = self.unknown()
        terms = unknown and unknown.coefficients
        if terms and terms != self.warned:
            warn(unknown.describe(self.names))
        self.warned = terms

    def analysis(self) -> Any:
        """The `Analysis` of the problem. A small fit needs none, so a board need not load it."""
        if self._analysis is None:
            from ..hard.analysis import Analysis

            self._analysis = compactly(Analysis, self.moments, self.settings)
        return self._analysis

    def try_small(self) -> bool:
        """Solve by the shortcut for a few terms, if nothing has been tried. True if it applies."""
        settings = self.settings
        is_plain = settings.solver == "normal_equation" and not settings.ridge
        if is_plain and not self.solved and not self._analysis:
            try:
                self._solve_small()
            except MemoryError:  # a board's heap may only be in too many pieces
                compactly(self._solve_small)
        return self.is_small

    def _solve_small(self) -> None:
        self.moments = self.moments.in_lowest_terms()
        self.solved = solve_small(self.moments, self.settings.fit_intercept)
        self.is_small = self.solved is not None

    def unknown(self) -> Any:
        """What the samples do not determine, as a `redundancy.Unknown`; None if they do."""
        return None if self.try_small() else self.analysis().unknown

    def solution(self) -> Solution:
        self.try_small()
        if self.solved is None:
            self.solved = compactly(self.analysis().solve)
        return self.solved

    def predictor(self) -> Predictor:
        if self._predictor is None:
            self._predictor = Predictor(self.moments, self.solution())
        return self._predictor

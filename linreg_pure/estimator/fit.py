"""One fit: the settings, the moments, and what follows from them, each worked out only once."""

from ..aliases import Any, Iterable, Optional, Vector
from ..errors import DataError
from ..runtime import compactly, warn
from .moments import Moments, Solution
from .settings import Settings
from .small import solve_small


class Fit:
    """What a fitted estimator knows. New data makes a new Fit, so a failure changes nothing."""

    def __init__(self, settings: Settings, moments: Moments, names: Optional[list[str]]) -> None:
        self.settings, self.moments, self.names = settings, moments, names
        self.solved: Optional[Solution] = None
        self.is_small = False  # whether `solve_small` solved it
        self.warned: Any = None  # the terms that the last warning was about
        self.inference: Any = None  # see `inference_of`
        self._analysis: Any = None
        self._predictor: Any = None

    def term_names(self) -> list[str]:
        """The intercept, then each power of each feature."""
        found = ["intercept"]
        for f, degree in enumerate(self.moments.degrees):
            name = self.names[f] if self.names else f"column{f + 1}"
            found += [name] + [f"{name}^{k}" for k in range(2, degree + 1)]
        return found

    def check_names(self, names: Optional[list[str]]) -> None:
        """Refuse columns with other names than the fit's, or in another order."""
        if not names:
            return
        known = self.names or [str(j) for j in range(len(names))]  # how pandas numbers its columns
        if names != known and (self.names or set(names) == set(known)):
            raise DataError(
                f"The columns are {names!r}, and the model has {known!r}."
                " Give the same columns in the same order."
            )

    def warn_once(self, depth: int) -> None:
        """Warn if the samples leave some terms unknown, unless the last warning named the same."""
        unknown = self.unknown()
        terms = unknown and unknown.coefficients
        if terms and terms != self.warned:
            warn(unknown.describe(self.term_names()), depth + 1)
        self.warned = terms

    def analysis(self) -> Any:
        """The `Analysis` of the problem. A small fit needs none, so a board need not load it."""
        if self._analysis is None:
            from .analysis import Analysis

            self._analysis = compactly(Analysis, self.moments, self.settings)
        return self._analysis

    def unknown(self) -> Any:
        """What the samples do not determine, as a `redundancy.Unknown`; None if they do."""
        settings = self.settings
        is_plain = settings.solver == "normal_equation" and not settings.ridge
        if is_plain and not self.solved and not self._analysis:
            self.solved = compactly(solve_small, self.moments, settings.fit_intercept)
            self.is_small = self.solved is not None
        return None if self.is_small else self.analysis().unknown

    def solution(self) -> Solution:
        self.unknown()
        if self.solved is None:
            self.solved = compactly(self.analysis().solve)
        return self.solved

    def predict(self, blocks: Iterable[Any]) -> Vector:
        """h(x) for each row of each block."""
        if self._predictor is None:
            from .prediction import Predictor

            self._predictor = Predictor(self.moments, self.solution())
        found: Vector = self._predictor.predict(blocks)
        return found

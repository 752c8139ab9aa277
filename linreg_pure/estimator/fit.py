"""One fit: the settings, the moments, and what follows from them, worked out on first use."""

from ..aliases import Any, Optional
from ..arithmetic.exact import nearest, ratio
from ..checked.values import as_number, brief, check_steps
from ..errors import DataError
from ..runtime import compactly
from .equations import Equations, Solution
from .moments import MAX_DEGREE, MAX_TERMS, Moments

SOLVERS = ("normal_equation", "gradient_descent")


class Settings:
    """The estimator's parameters, checked and frozen."""

    def __init__(
        self, solver: Any, fit_intercept: Any, degree: Any, learning_rate: Any, iterations: Any
    ) -> None:
        if solver not in SOLVERS:
            raise DataError(f"solver is {brief(solver)}. Give {SOLVERS[0]!r} or {SOLVERS[1]!r}.")
        if fit_intercept not in (True, False):
            raise DataError(f"fit_intercept is {brief(fit_intercept)}. Give True or False.")
        several = isinstance(degree, (list, tuple))
        degrees: Any = [as_number(d) for d in (degree if several else [degree])]
        if not all(isinstance(d, int) and 1 <= d <= MAX_DEGREE for d in degrees):
            raise DataError(f"degree is {brief(degree)}. Give an int from 1 to {MAX_DEGREE}.")
        rate, self.iterations = check_steps(learning_rate, iterations)
        self.learning_rate = rate and nearest(*ratio(rate))
        self.solver, self.fit_intercept = solver, bool(fit_intercept)
        self.degree = degrees if several else degrees[0]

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


class Fit:
    """What a fitted estimator knows. New data makes a new Fit, so a failure changes nothing."""

    def __init__(self, settings: Settings, moments: Moments, names: Optional[list[str]]) -> None:
        self.settings, self.moments, self.names = settings, moments, names
        self.solved: Optional[Solution] = None
        self.warned = False
        self.form: Any = False  # `float_form`, once a prediction has asked for it
        self._equations: Optional[Equations] = None

    def term_names(self) -> list[str]:
        """The intercept, then each power of each feature."""
        names = self.names or [f"column{f + 1}" for f in range(len(self.moments.degrees))]
        terms = self.moments.terms()
        return ["intercept"] + [names[f] + (f"^{k}" if k > 1 else "") for f, k in terms]

    def equations(self) -> Equations:
        if self._equations is None:
            self.moments = compactly(self.moments.in_lowest_terms)
            self._equations = compactly(Equations, self.moments, self.settings.fit_intercept)
        return self._equations

    def solution(self) -> Solution:
        if self.solved is None:
            settings = self.settings
            if settings.solver == "normal_equation":
                self.solved = compactly(self.equations().solve)
            else:
                from .iteration import solve_by_descent

                rate, steps = settings.learning_rate, settings.iterations
                self.solved = solve_by_descent(self.equations(), rate, steps)
        return self.solved

    def redundancy(self) -> Optional[str]:
        """What to tell the user if the data does not determine every coefficient."""
        equations = self.equations()
        if not equations.constant and equations.rank == len(equations.used):
            return None
        from .redundancy import describe

        return describe(equations, self.term_names())

"""How wide the numbers must be, for a problem that floats cannot factor."""

from ..aliases import Callable, Result
from ..arithmetic.exact import magnitude, ratio
from ..arithmetic.fixed import FixedPoint
from ..arithmetic.rational import Rational
from ..errors import DataError
from .problem import Problem

FEWEST_BITS = 128
MAX_WORK = 10**13  # terms · rank² · (decimal digits)²: about a minute on a laptop


def wide_factor(problem: Problem, attempt: Callable[..., Result], bits: int = 0) -> Result:
    """attempt(problem, numbers), on wider and wider numbers until it is sure.

    Unless `bits` is given, the first are wide enough to see the smallest rounding in the data.
    """
    n = len(problem.terms)
    if not bits:
        smallest = min([row[0] for _, row in problem.noise] or [Rational(1)])
        bits = max(FEWEST_BITS, 16 + magnitude(*ratio(n**3 / smallest**2)))
    rank = min(n, problem.means.count) if problem.noise else n
    while n * rank**2 * (bits * 3 // 10) ** 2 <= MAX_WORK:
        factor = attempt(problem, FixedPoint(bits))
        if factor.is_sure:  # type: ignore[attr-defined]
            return factor
        bits *= 2
    raise DataError(
        f"These {n} terms are so nearly redundant that solving needs {bits * 3 // 10} digits,"
        " which would take too long. Use fewer features or a lower degree."
    )

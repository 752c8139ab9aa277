"""The normal equation, solved until every digit of θ is certain.

J is a bowl with curvature H, so from any θ its minimum lies at θ − H⁻¹∇J(θ). From θ = 0 that is
the lesson's (XᵀX)⁻¹Xᵀy. H⁻¹ is rounded, so one such step falls a little short. But ∇J is exact,
so the next step makes up for the first, and its length tells how much can still be missing.
"""

from ..aliases import Optional, Vector
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational, shortened
from ..lesson.vector import scale, subtract
from ..redundancy.means import column, mean_square
from .factor import Factor
from .problem import Problem

# Predictions need more digits than a float holds, because their terms may cancel. No term's
# error is allowed to be more than this share of y.
ACCURACY = Rational(1, 2**80)


def minimum(factor: Factor, y: int, accuracy: Rational = ACCURACY) -> tuple[Vector, list[Rational]]:
    """The minimum on the kept terms: θ for the standardised terms, and the raw coefficients."""
    problem, sensitivities = factor.problem, factor.sensitivities()
    negligible = scale(accuracy, problem.coefficients_worth(mean_square(problem.sums, column(y))))
    theta = [Rational(0)] * len(problem.terms)
    while True:
        step, distance = factor.newton_step(problem.gradient(theta, y))
        errors = scale(distance, sensitivities)
        if all(error <= limit for error, limit in zip(errors, negligible)):
            certain = _certain(problem.coefficients(theta), errors, problem, y)
            if certain:
                return theta, certain
        theta = subtract(theta, step)


def _certain(
    coefficients: list[Rational], errors: list[Rational], problem: Problem, y: int
) -> Optional[list[Rational]]:
    """The coefficients without their uncertain digits, if each one's range rounds to one float.

    Shortening moves a value by 4 errors at most, so the truth is then within 5.
    """
    found = [shortened(value, error) for value, error in zip(coefficients, errors)]
    for value, error in zip(found, errors):
        if to_float(value - 5 * error) != to_float(value + 5 * error):
            # A true value of zero, or one halfway between two floats, would never pass that test.
            # It is taken to be so once it is within the sums' resolution.
            resolution = problem.resolution(y)
            if error > resolution * min(abs(value) or Rational(1), Rational(1)):
                return None
    return found

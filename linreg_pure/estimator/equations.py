"""The normal equation Gθ = b on exact moments, solved until every digit of θ is certain."""

from ..aliases import Any, Matrix, Optional, Vector
from ..arithmetic.exact import nearest, shift
from ..runtime import FLOAT, bit_length, sumprod
from .cholesky import Factor
from .moments import Moments

NOISY_BITS = 2


class Solution:
    """θ = numerators / 2 ** bits, with more digits than floats hold. θ₀ is the intercept."""

    def __init__(self, numerators: Vector, bits: int) -> None:
        self.numerators, self.bits = numerators, bits
        self.theta = [nearest(numerator, 1 << bits) for numerator in numerators]
        self.descent: Any = None  # the lesson's record of the steps, if there were any


class Equations:
    """Gθ = b for the terms in `used`, which are indices into the moments.

    A constant term is left out, so its slope is 0. If other terms are redundant, G is
    given more equations that single out the shortest solution; see `redundancy`.
    """

    def __init__(self, moments: Moments, intercept: bool) -> None:
        self.moments, self.intercept = moments, intercept
        sums, terms = moments.sums, [(-1, 0)] + moments.terms()
        self.constant = [j for j in range(1, len(terms)) if self._is_constant(j, *terms[j])]
        self.used = [j for j in range(not intercept, len(terms)) if j not in self.constant]
        self.G = self.gram(self.used)
        self.b = [sums[-1][j] for j in self.used]
        self.boost = 0  # G and b have been multiplied by 4 ** boost
        self.factor = Factor(self.G, self.rounding(self.used, []))
        if self.factor.redundancies:
            from .redundancy import add_shortest_rule, well_spread

            if trusted := well_spread(self):
                self.factor = Factor(self.G, self.rounding(self.used, trusted))
        # The rule for the shortest solution replaces `factor`; this one keeps the redundancies.
        self.first_factor, self.rank = self.factor, len(self.factor.rows)
        if self.factor.redundancies:
            add_shortest_rule(self)

    def _is_constant(self, j: int, feature: int, power: int) -> bool:
        """Whether a term varies by no more than its rounding (or is zero, with no intercept)."""
        spread, digits = self.moments.spread(j, self.intercept), self.moments.precisions[feature]
        if not digits:
            return spread == 0
        return spread << 2 * (digits - NOISY_BITS) <= power * power * self.moments.spread(j, False)

    def gram(self, chosen: list[int]) -> Matrix:
        """XᵀX for some terms."""
        sums = self.moments.sums
        return [[sums[i][j] if j <= i else sums[j][i] for j in chosen] for i in chosen]

    def rounding(self, chosen: list[int], trusted: list[int]) -> list[tuple[int, int, int, int]]:
        """`rounding` for a Factor of some terms: a relative error ε in x makes one of kε in xᵏ."""
        moments, found = self.moments, []
        terms = [(-1, 0)] + moments.terms()
        for a, i in enumerate(chosen):
            feature, power = terms[i]
            digits = moments.precisions[feature] if power and feature not in trusted else 0
            for b in range(max(0, a - power + 1), a + 1 if digits else 0):
                other, other_power = terms[chosen[b]]
                if other == feature:
                    value = (1 if a == b else 2) * power * other_power * moments.sums[i][chosen[b]]
                    found.append((a, b, value, 2 * (digits - NOISY_BITS)))
        return found

    def residual(self, numerators: Vector, bits: int) -> Vector:
        """(b − Gθ) · 2 ** bits, exactly."""
        return [(b << bits) - sumprod(row, numerators) for row, b in zip(self.G, self.b)]

    def solution(self, numerators: Vector, bits: int) -> Solution:
        """θ for the used terms, with zeros put in for the others."""
        everything = [0] * (len(self.moments.sums) - 1)
        for j, numerator in zip(self.used, numerators):
            everything[j] = numerator
        return Solution(everything, bits)

    def solve(self, tolerance: Optional[int] = None) -> Solution:
        """θ, close enough to round as the exact solution does.

        Each round adds G⁻¹(b − Gθ) with the exact residual and a rough inverse, and gains
        60 binary digits or more. Also, no term's error may be longer than 2 ** tolerance
        as a column: by default a hundred binary digits below y, for the predictions' sake.
        """
        factor = self.factor
        if tolerance is None:
            tolerance = bit_length(self.moments.sums[-1][-1]) // 2 - 100
        # θⱼ is a ratio with det(G) below the line. So if it is this close to the midpoint
        # of two floats, it is that midpoint, and no more rounds could settle it.
        tie = -2 * sum(factor.sizes) - FLOAT.max_exponent - FLOAT.precision - 8
        numerators, bits, residual = [0] * len(self.used), 0, self.b
        while any(residual):
            whitened, exponent = factor.whiten(residual)
            bounds = factor.error_bounds(whitened, exponent - bits)
            if max(map(sum, zip(bounds, factor.sizes))) <= tolerance + self.boost:
                found = _rounded_for_certain(numerators, bits, bounds, tie)
                if found:
                    return self.solution(*found)
            numerators, bits = add(numerators, bits, *factor.correction(whitened, exponent - bits))
            residual = self.residual(numerators, bits)
        return self.solution(numerators, bits)


def add(numerators: Vector, bits: int, step: Vector, exponent: int) -> tuple[Vector, int]:
    """numerators / 2 ** bits + step · 2 ** exponent, exactly."""
    finer = max(bits, -exponent)
    return [(a << finer - bits) + (s << finer + exponent) for a, s in zip(numerators, step)], finer


def _rounded_for_certain(
    numerators: Vector, bits: int, bounds: list[int], tie: int
) -> Optional[tuple[Vector, int]]:
    """θ without its doubtful digits, if all that each θⱼ could be rounds to one float.

    Dropping those digits lands exactly on a solution that is short, such as 0 or a midpoint.
    """
    finer = max(bits, -min(bounds))
    one, result = 1 << finer, []
    for numerator, bound in zip(numerators, bounds):
        grid = shift(4, bound + finer)
        value = ((numerator << finer - bits) + grid // 2) & -grid
        if bound > tie and nearest(value - grid, one) != nearest(value + grid, one):
            return None
        result.append(value)
    return result, finer

"""The rule of `redundancy/analysis.py` in working numbers, and H⁻¹ on the terms that it keeps."""

from ..aliases import Matrix, Number, Union, Vector
from ..arithmetic.exact import magnitude, ratio
from ..arithmetic.rational import Rational
from ..errors import DataError
from ..redundancy.means import Combination, checked_square
from ..redundancy.unknown import Relation
from .cholesky import Cholesky
from .problem import Problem, combine
from .working import FixedPoint, Floats, exactly, near_one

FEWEST_BITS = 128
MAX_WORK = 10**13  # terms · rank² · (decimal digits)²: about a minute on a laptop


class Factor:
    """Cholesky's factor of H for the terms in `kept`, if the working numbers were enough.

    Each term j leaves a combination v of the terms: itself, less its fit to those kept before it.
    For a kept term, `orthonormal` has v scaled to a mean square of 1. With those as the rows of Q,
    H⁻¹ = QᵀQ. For any other term, `redundant` has (j, v, the most that rounding allows v).
    """

    def __init__(self, problem: Problem, numbers: Union[Floats, FixedPoint]) -> None:
        self.problem, self.numbers, self.cholesky = problem, numbers, Cholesky(numbers)
        self.kept: list[int] = []
        self.orthonormal: Matrix = []
        self.redundant: list[tuple[int, Vector, Number]] = []
        n = len(problem.terms)
        noise = [(j, list(map(numbers.number, entries))) for j, entries in problem.noise]
        self.is_sure = True
        for j in range(n):
            self.is_sure = self.is_sure and self._decide(j, n, noise)

    def _decide(self, j: int, n: int, noise: list[tuple[int, Vector]]) -> bool:
        """Keep term j or find it redundant. False if these numbers cannot tell which."""
        numbers, dot = self.numbers, self.numbers.dot
        row = [numbers.number(h) for h in self.problem.curvature(j, self.kept + [j])]
        parts, leftover = self.cholesky.split(row)

        v = [0] * n  # the leftover is its mean square
        for k, weight in zip(self.kept, self.cholesky.backward(parts)):
            v[k] = -weight
        v[j] = numbers.number(1)
        moves = [dot(entries, v[k : k + len(entries)]) for k, entries in noise if k <= j]
        allowance = dot(moves, moves)  # Σₖ (vₖδₖ/σₖ)²
        error = n**3 * numbers.error(dot(v, v))  # the most that the leftover itself can be off

        if leftover - numbers.margin * error > allowance:
            self.cholesky.extend(parts, leftover)
            self.kept.append(j)
            length = self.cholesky.diagonal[-1]
            self.orthonormal.append([weight and numbers.divide(weight, length) for weight in v])
            return True
        if isinstance(numbers, Floats):  # sharing out a redundant term needs more digits of v
            return False
        checked_square(exactly(numbers, leftover + error))  # raises if the sums are impossible
        self.redundant.append((j, v, allowance))
        return bool(leftover + error <= allowance)

    def null_vectors(self) -> dict[int, dict[int, Rational]]:
        """{j: v} for each redundant term j, without v's zeros. Adding v to θ changes nothing."""
        return {
            j: {k: exactly(self.numbers, weight) for k, weight in enumerate(v) if weight}
            for j, v, _ in self.redundant
        }

    def relations(self) -> list[Relation]:
        """The same, as combinations of the raw columns."""
        terms, nulls, found = self.problem.terms, self.null_vectors(), []
        for j, _, allowance in self.redundant:
            combination = combine([terms[k] for k in nulls[j]], list(nulls[j].values()))
            found.append(Relation(combination, exactly(self.numbers, allowance)))
        return found

    def newton_step(self, gradient: list[Rational]) -> tuple[Vector, Rational]:
        """About H⁻¹∇J, which is the way from the minimum to θ; and a bound on its length.

        The length is the root mean square by which that way changes the predictions. That is
        ‖L⁻¹∇J‖, and doubling it more than covers the rounding of L.
        """
        numbers = self.numbers
        scaled, size = near_one(numbers, [gradient[j] for j in self.kept])
        u = self.cholesky.forward(scaled)
        step = [Rational(0)] * len(gradient)
        for j, entry in zip(self.kept, self.cholesky.backward(u)):
            step[j] = size * exactly(numbers, entry)
        return step, 2 * size * exactly(numbers, numbers.sqrt(numbers.dot(u, u)))

    def sensitivities(self) -> list[Rational]:
        """How far each raw coefficient can move while the predictions move by a length of 1.

        For the coefficient of term j that is √(H⁻¹)ⱼⱼ, and each raw one is a sum of those.
        """
        numbers, problem = self.numbers, self.problem
        sizes = [
            Combination(t.columns, list(map(abs, t.numerators)), t.denominator)
            for t in problem.terms
        ]
        diagonal = [numbers.dot(column, column) for column in zip(*self.orthonormal)]
        roots = [exactly(numbers, numbers.sqrt(entry)) for entry in diagonal]
        return combine(sizes, roots).coefficients(problem.sums.width)


def factorise(problem: Problem) -> Factor:
    """The factor in floats, if they are sure of it, and otherwise in wide numbers."""
    if len(problem.terms) <= problem.sums.count or not problem.noise:
        factor = Factor(problem, Floats())
        if factor.is_sure:
            return factor
    return wide_factor(problem)


def wide_factor(problem: Problem, bits: int = 0) -> Factor:
    """The factor on wider and wider numbers until it is sure.

    Unless `bits` is given, the first are wide enough to see the smallest rounding in the data.
    """
    n = len(problem.terms)
    if not bits:
        smallest = min([row[0] for _, row in problem.noise] or [Rational(1)])
        bits = max(FEWEST_BITS, 16 + magnitude(*ratio(n**3 / smallest**2)))
    rank = min(n, problem.sums.count) if problem.noise else n
    while n * rank**2 * (bits * 3 // 10) ** 2 <= MAX_WORK:
        factor = Factor(problem, FixedPoint(bits))
        if factor.is_sure:
            return factor
        bits *= 2
    raise DataError(
        f"These {n} terms are so nearly redundant that solving needs {bits * 3 // 10} digits,"
        " which would take too long. Use fewer features or a lower degree."
    )

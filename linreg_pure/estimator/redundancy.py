"""When columns are redundant, many θ fit equally well. This picks one, and names the columns.

It picks the θ whose standardised slopes are shortest, as gradient descent on standardised
features does. Unlike the shortest θ itself, that choice does not depend on the units.
"""

from ..support.aliases import Matrix, Vector
from ..support.runtime import bit_length, isqrt, sumprod
from ..support.text import printable
from .cholesky import Factor
from .equations import Equations


def add_shortest_rule(equations: Equations) -> None:
    """Make the equations regular, with the shortest solution as their only one.

    That solution is perpendicular, in standardised units, to each direction v that changes
    no prediction. Adding (v · θ)² to the cost leaves it a minimum and lifts all the others.
    """
    moments, factor = equations.moments, equations.factor
    bits, largest, ones = factor.bits, max(factor.sizes), moments.sums[0][0]
    boost = bits + bit_length(ones)
    spreads = (moments.spread(j, equations.intercept) for j in equations.used)
    deviations = [isqrt((spread << 2 * boost) // ones) for spread in spreads]
    directions: Matrix = []
    for redundancy in factor.redundancies:
        scaled = zip(redundancy.weights, deviations, factor.sizes)
        v = _unit(
            [weight * deviation << largest - size for weight, deviation, size in scaled], bits
        )
        for other in directions:
            overlap = sumprod(v, other) >> bits
            v = [a - (overlap * b >> bits) for a, b in zip(v, other)]
        directions.append(_unit(v, bits))
    rules = [
        [v[j] * deviation >> bits for v in directions] for j, deviation in enumerate(deviations)
    ]
    equations.G = [
        [(value << 2 * boost) + sumprod(u, v) for value, v in zip(row, rules)]
        for row, u in zip(equations.G, rules)
    ]
    equations.b = [value << 2 * boost for value in equations.b]
    equations.boost, equations.factor = boost, Factor(equations.G, None)


def _unit(v: Vector, bits: int) -> Vector:
    length = isqrt(sumprod(v, v))
    return [(value << bits) // length for value in v]


def undetermined(equations: Equations) -> list[int]:
    """The terms whose coefficients the data does not determine; 0 is the intercept."""
    found = set(equations.constant)
    if any(equations.moments.sums[j][0] for j in found):
        found.add(0)  # a constant that is not zero could stand in for the intercept
    for redundancy in equations.first_factor.redundancies:
        found.update(equations.used[k] for k in redundancy.involved)
    return sorted(found)


def describe(equations: Equations, names: list[str]) -> str:
    """Which terms are redundant, what was done about it, and what to do."""
    count = len(names) - (not equations.intercept)
    text = f"The rank is {equations.rank} of {count}."
    if equations.moments.count < count:
        text += f" There are too few samples ({equations.moments.count})."
    if equations.constant:
        text += f" Constant, so given slope 0: {', '.join(names[j] for j in equations.constant)}."
    tied = {equations.used[k] for r in equations.first_factor.redundancies for k in r.involved}
    if tied:
        text += f" Redundant, so sharing their effect: {', '.join(names[j] for j in sorted(tied))}."
    return printable(text + " Remove a column or add samples to determine every coefficient.")

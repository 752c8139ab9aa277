"""When columns are redundant, many θ fit equally well. This picks one, and names the columns.

It picks the θ whose standardised slopes are shortest, as gradient descent on standardised
features does. Unlike the shortest θ itself, that choice does not depend on the units.
"""

from ..aliases import Any, Matrix, Vector
from ..runtime import bit_length, isqrt, sumprod
from ..text import printable
from .cholesky import Factor

Equations = Any


def well_spread(equations: Equations) -> list[int]:
    """The features whose powers only seem redundant, because an outlier's rounding dwarfs the rest.

    Powers are truly redundant if x has few distinct values. Then the leftover of some xᵏ, over
    that of the power before it, is as small as the rounding of x.
    """
    moments, found, first = equations.moments, [], 1
    for feature, (degree, digits) in enumerate(zip(moments.degrees, moments.precisions)):
        own = [0] * equations.intercept + list(range(first, first + degree))
        G = equations.gram(own)
        if degree > 1 and digits and Factor(G, equations.rounding(own, [])).redundancies:
            sums, alone = moments.sums, Factor(G, [])
            # The last entry of a row of W is one over the scaled leftover's length.
            lengths = [
                (1 << 2 * alone.bits + s) // row[-1] for row, s in zip(alone.rows, alone.sizes)
            ]
            if not alone.redundancies and all(
                after**2 * sums[0][0] << 3 * digits // 2 > before**2 * sums[first][first]
                for before, after in zip(lengths, lengths[1:])
            ):
                found.append(feature)
        first += degree
    return found


def _standardised_slopes(equations: Equations, bits: int) -> list[list[tuple[int, int]]]:
    """The coefficient of each zᵏ, where z = (x − μ)/σ, as (position in θ, weight) pairs.

    Put x = μ + σz into Σ θᵢxⁱ, and zᵏ gets σᵏ · Σᵢ C(i, k) μⁱ⁻ᵏ θᵢ: just σθ₁ at degree 1. The
    weights are also times √m · 2 ** bits, in the units of the sums, to be the size of G's root.
    """
    moments, slopes = equations.moments, []
    ones, positions = moments.sums[0][0], {j: k for k, j in enumerate(equations.used)}
    scale = isqrt(ones << 2 * bits)
    for j, (feature, k) in enumerate(moments.terms(), 1):
        mu = moments.sums[j - k + 1][0] * equations.intercept  # these two are over `ones`
        sigma = isqrt(moments.spread(j - k + 1, equations.intercept) << 128)
        pairs, choose = [], 1
        for i in range(k, moments.degrees[feature] + 1):
            if j + i - k in positions:
                weight = choose * mu ** (i - k) * sigma**k * scale // (ones**i << 64 * k)
                pairs.append((positions[j + i - k], weight))
            choose = choose * (i + 1) // (i + 1 - k)
        slopes.append(pairs)
    return slopes


def add_shortest_rule(equations: Equations) -> None:
    """Make the equations regular, with the shortest solution as their only one.

    That solution is perpendicular, in standardised slopes, to each direction v that changes
    no prediction. Adding (v · slopes)² to the cost leaves it a minimum and lifts all the others.
    """
    factor, G = equations.factor, equations.G
    bits, largest = factor.bits, max(factor.sizes)
    boost = bits + bit_length(equations.moments.sums[0][0])
    slopes = _standardised_slopes(equations, boost)
    directions: Matrix = []
    across: Matrix = [[] for _ in slopes]  # the same, transposed
    for redundancy in factor.redundancies:  # Gram-Schmidt, so that every direction weighs the same
        theta = [w << largest - size for w, size in zip(redundancy.weights, factor.sizes)]
        v = _unit([sum([weight * theta[k] for k, weight in pairs]) for pairs in slopes], bits)
        shown = [(k, value) for k, value in enumerate(v) if value]
        overlaps = [sum([d[k] * value for k, value in shown]) >> bits for d in directions]
        directions.append(
            _unit([(a << bits) - sumprod(overlaps, c) for a, c in zip(v, across)], bits)
        )
        for column, value in zip(across, directions[-1]):
            column.append(value)
    rules = [[0] * len(directions) for _ in G]
    for pairs, column in zip(slopes, across):
        for k, weight in pairs:
            rules[k] = [rule + (weight * value >> bits) for rule, value in zip(rules[k], column)]
    for i, u in enumerate(rules):
        for j in range(i + 1):
            G[i][j] = G[j][i] = (G[i][j] << 2 * boost) + sumprod(u, rules[j])
    equations.b = [value << 2 * boost for value in equations.b]
    equations.boost, equations.factor = boost, Factor(G, None)


def _unit(v: Vector, bits: int) -> Vector:
    length = isqrt(sumprod(v, v))
    return [(value << bits) // length for value in v]


def _tied(equations: Equations) -> set[int]:
    """The terms that take part in some redundancy."""
    return {equations.used[k] for r in equations.first_factor.redundancies for k in r.involved}


def undetermined(equations: Equations) -> list[int]:
    """The terms whose coefficients the data does not determine; 0 is the intercept."""
    found = set(equations.constant)
    if any(equations.moments.sums[j][0] for j in found):
        found.add(0)  # a constant that is not zero could stand in for the intercept
    return sorted(found | _tied(equations))


def describe(equations: Equations, names: list[str]) -> str:
    """Which terms are redundant, what was done about it, and what to do."""
    count = len(names) - (not equations.intercept)
    text = f"The rank is {equations.rank} of {count}."
    if equations.moments.count < count:
        text += f" There are too few samples ({equations.moments.count})."
    if equations.constant:
        text += f" Constant, so given slope 0: {', '.join(names[j] for j in equations.constant)}."
    if tied := _tied(equations):
        text += f" Redundant, so sharing their effect: {', '.join(names[j] for j in sorted(tied))}."
    return printable(text + " Remove a column or add samples to determine every coefficient.")

"""Whether any samples could have given some sums. A wrong removal or a damaged file may not."""

from ..estimator.moments import Moments
from .factor import factorise
from .means import ImpossibleSums, Means, column
from .problem import Problem
from .redundancy import relations_of


def are_possible(moments: Moments) -> bool:
    """They are if no combination of the columns, y among them, has a negative mean square.

    Nor can there be more independent columns than rows.
    """
    # The same sums, with y counted as one more feature.
    everything = Moments(
        moments.degrees + [1], moments.count, moments.sums, moments.tallies, moments.log_weights
    )
    try:
        factor = factorise(Problem(everything, intercept=True))
    except ImpossibleSums:
        return False
    if len(factor.kept) > moments.count:
        return False

    # Elimination stops at a combination a that is zero, and has not tried it on later columns.
    # Cauchy-Schwarz does that: mean(ab)² <= mean(a²) · mean(b²).
    means, columns = Means(moments), [column(j) for j in range(everything.width)]
    squares = list(map(means.mean_square, columns))
    for relation in relations_of(factor):
        square, *products = means.products(relation.combination, [relation.combination] + columns)
        if any(ab**2 > square * b_square for ab, b_square in zip(products, squares)):
            return False
    return True

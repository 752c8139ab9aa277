"""Could any samples have given these sums? A wrong removal or a damaged file may not."""

from ..estimator.fit import Fit, Settings
from ..estimator.sums import Sums
from .means import ImpossibleSums, column, mean_products, mean_square


def are_possible(sums: Sums) -> bool:
    """They are if no combination of the columns, y among them, has a negative mean square."""
    try:
        return all(_is_possible(_with_y(sums, y)) for y in sums.targets())
    except ImpossibleSums:
        return False


def _with_y(sums: Sums, y: int) -> Sums:
    """The same sums, with the target in column y counted as one more feature."""
    rows = sums.rows[: sums.width] + [sums.rows[y]]
    tallies = sums.tallies[: len(sums.degrees)] + [sums.tallies[y - len(sums.rows)]]
    return Sums(sums.degrees + [1], sums.count, rows, sums.unit, tallies, sums.log_weights)


def _is_possible(sums: Sums) -> bool:
    """The rule for redundancy raises at a negative leftover. Two things it leaves to test.

    It stops at a combination a that is zero, and has not tried it on later columns. So test
    mean(ab)² <= mean(a²) · mean(b²). And there cannot be more independent columns than rows.
    """
    analysis, columns = Fit(Settings(), sums).analysis(), [column(j) for j in range(sums.width)]
    squares = [mean_square(sums, b) for b in columns]
    for relation in analysis.constants + analysis.relations:
        square, *products = mean_products(
            sums, relation.combination, [relation.combination] + columns
        )
        if any(ab**2 > square * b_square for ab, b_square in zip(products, squares)):
            return False
    return bool(analysis.rank() <= sums.count)

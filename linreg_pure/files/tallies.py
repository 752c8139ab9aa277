"""The arithmetic of a summary row: whether its numbers are the sums or means of some others."""

import math
from typing import NamedTuple

from ..aliases import Number, Vector


class Tally(NamedTuple):
    """Of the values in one column of some rows."""

    size: int = 0
    total: Number = 0
    least: Number = math.inf
    greatest: Number = -math.inf

    def plus(self, other: "Tally") -> "Tally":
        least, greatest = min(self.least, other.least), max(self.greatest, other.greatest)
        return Tally(self.size + other.size, self.total + other.total, least, greatest)

    def has_sum(self, value: Number) -> bool:
        """Whether a value is the sum, to three digits."""
        return math.isclose(value, self.total, rel_tol=0.001)

    def has_telling_sum(self, value: Number) -> bool:
        """Whether it is also unlike the values that make it, and so is seldom there by chance."""
        return self.has_sum(value) and not self.least <= value <= self.greatest

    def has_mean(self, value: Number, tolerance: float) -> bool:
        return self.size > 1 and abs(value - self.total / self.size) <= tolerance

    def has(self, statistic: str, value: Number) -> bool:
        """Whether a value is the "sum", an "extreme", or the "mean" to the digits that it shows."""
        if statistic == "sum":
            return self.has_sum(value)
        if statistic == "extreme":
            return self.size > 1 and value in (self.least, self.greatest)
        decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])
        return self.has_mean(value, 0.501 / 10**decimals + abs(value) / 1e12)


def tally_of(values: Vector, with_extremes: bool) -> Tally:
    try:
        extremes = (min(values), max(values)) if with_extremes else ()
        return Tally(len(values), sum(values, 0.0), *extremes)
    except (TypeError, OverflowError):  # a gap, or an int beyond floats
        values = [value for value in values if value is not None and abs(value) < 1e308]
        return tally_of(values, with_extremes) if values else Tally()


def paired(row: Vector, tallies: list[Tally], fewest: int = 1) -> list[tuple[Number, Tally]]:
    """Each number of a row with the tally of its column, if that is of `fewest` values or more."""
    pairs = [(value, t) for value, t in zip(row, tallies) if value is not None]
    return [(value, t) for value, t in pairs if abs(value) < 1e308 and t.size >= fewest]


def exceeds(row: Vector, tallies: list[Tally]) -> bool:
    pairs = paired(row, tallies)
    return bool(pairs) and all(value > t.greatest for value, t in pairs)


def adds_up(row: Vector, tallies: list[Tally], or_means: bool = False) -> bool:
    """Whether the numbers alone show a summary: of three rows or more, in two columns."""
    shapes = set()  # columns in proportion agree by chance as often as one column does
    for value, t in paired(row, tallies, fewest=3):
        is_mean = t.has_mean(value, (t.greatest - t.least) / 1000)
        if not (is_mean or t.has_sum(value)):
            return False
        is_telling_mean = or_means and is_mean and t.least < value < t.greatest
        if value and (t.has_telling_sum(value) or is_telling_mean):
            shapes.add(round(t.greatest / value, 9))
    return len(shapes) > 1

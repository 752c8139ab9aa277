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
        """Whether a value is the sum to three digits, and unlike the values that make it."""
        is_like = self.least <= value <= self.greatest
        return not is_like and abs(value - self.total) <= abs(value) / 1000

    def has_mean(self, value: Number, tolerance: float) -> bool:
        return self.size > 1 and abs(value - self.total / self.size) <= tolerance


def tally_of(values: Vector, with_extremes: bool) -> Tally:
    try:
        extremes = (min(values), max(values)) if with_extremes else ()
        return Tally(len(values), sum(values, 0.0), *extremes)
    except (TypeError, OverflowError):  # a gap, or an int beyond floats
        values = [value for value in values if value is not None and abs(value) < 1e308]
        return tally_of(values, with_extremes) if values else Tally()


def _paired(row: Vector, tallies: list[Tally], fewest: int = 1) -> list[tuple[Number, Tally]]:
    pairs = [(value, t) for value, t in zip(row, tallies) if value is not None]
    return [(value, t) for value, t in pairs if abs(value) < 1e308 and t.size >= fewest]


def is_statistic(name: str, row: Vector, tallies: list[Tally], in_any_column: bool) -> bool:
    """Whether a row's numbers are the "sum", "mean" or "extreme" of the tallied ones."""
    checks = []
    for value, t in _paired(row, tallies):
        if name == "sum":
            checks.append(t.has_sum(value) or (value == t.total and not in_any_column))
        elif name == "mean":
            decimals = len(f"{value:.9f}".rstrip("0").partition(".")[2])
            checks.append(t.has_mean(value, 0.501 / 10**decimals + abs(value) / 1e12))
        else:
            checks.append(t.size > 1 and value in (t.least, t.greatest))
    return any(checks) and (in_any_column or all(checks))


def exceeds(row: Vector, tallies: list[Tally]) -> bool:
    return all(value > t.greatest for value, t in _paired(row, tallies))


def adds_up(row: Vector, tallies: list[Tally], or_means: bool = False) -> bool:
    """Whether the numbers alone show a summary: of three rows or more, in two columns."""
    pairs = _paired(row, tallies, fewest=3)
    sums = [(value, t) for value, t in pairs if t.has_sum(value)]
    means = [(value, t) for value, t in pairs if t.has_mean(value, (t.greatest - t.least) / 1000)]
    # Columns in proportion agree by chance as often as one column does.
    shapes = {round(t.greatest / value, 9) for value, t in sums + means * or_means if value}
    return len(shapes) > 1 and len(sums) + len(means) >= len(pairs)

"""The terms of a block of rows, as integers: the ones, and the powers of each column."""

from ..aliases import Any, Iterator, Matrix, Sequence, Vector
from ..arithmetic.exact import integers, lcm
from ..checked.columns import Column
from ..runtime import FLOAT, MICROPYTHON, mul

fast: Any = None  # its proofs need floats of 53 binary digits, rounded once
if not MICROPYTHON and not FLOAT.rounds_twice:
    from . import fast


def whole_numbers(column: Column) -> tuple[Sequence[int], int]:
    """A column as integers, and their common denominator."""
    if column.types == {int}:
        return column.values, 1
    return (fast and fast.integers(column)) or integers(column.values)


def powers_of(columns: Sequence[Column], degrees: list[int]) -> tuple[Matrix, Vector]:
    """The ones, then the powers 1…degree of each column, as integers; and their denominators."""
    powers: Matrix = [[1] * len(columns[0].values)]
    denominators = [1]
    for column, degree in zip(columns, degrees):
        numerators, denominator = whole_numbers(column)
        for power in range(1, degree + 1):
            powers.append(list(map(mul, powers[-1], numerators) if power > 1 else numerators))
            denominators.append(denominator**power)
    return powers, denominators


def terms_by_row(columns: Sequence[Column], degrees: list[int]) -> Iterator[Vector]:
    """Each row's terms over a common denominator, as `rows.terms_of` gives them."""
    powers, denominators = powers_of(columns, degrees)
    common = lcm(set(denominators))
    factors = [common // denominator for denominator in denominators]
    scaled = [z if k == 1 else [k * entry for entry in z] for z, k in zip(powers, factors)]
    yield from zip(*scaled)

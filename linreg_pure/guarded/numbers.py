"""Which type of number a formula runs on, and how its result comes back."""

from ..aliases import Any, Callable, Number, Optional, Result, Widen
from ..arithmetic.exact import to_float
from ..arithmetic.rational import exact
from ..arithmetic.wide import narrowed, with_digits
from ..errors import SingularMatrixError, finite, too_large
from ..runtime import FLOAT

MAX_DIGITS = 20_000


def convert(function: Callable[[Number], Number], numbers: Result) -> Result:
    """The function applied to a number, or to each one in a vector or matrix."""
    converted: Any
    if not isinstance(numbers, list):
        converted = function(numbers)
    elif numbers and isinstance(numbers[0], list):
        converted = [convert(function, row) for row in numbers]
    else:
        converted = list(map(function, numbers))
    return converted  # type: ignore[no-any-return]


def entries(*arguments: Any) -> list[Number]:
    """All the numbers in some vectors and matrices, in one list."""
    found: list[Number] = []
    for argument in arguments:
        for row in argument if isinstance(argument[0], list) else [argument]:
            found += row
    return found


def fraction_type(*arguments: Any) -> Optional[type]:
    """Fraction, if the vectors and matrices hold some of those and otherwise only ints."""
    types = set(map(type, entries(*arguments))) - {int}
    kind = types.pop() if len(types) == 1 else None
    return kind if hasattr(kind, "denominator") else None


def as_floats(numbers: Result, what: str = "A value") -> Result:
    """A number, vector or matrix with each number rounded once."""
    return finite(convert(to_float, numbers), what)


def evaluate(formula: Callable[..., Result], what: str, *arguments: Any) -> Result:
    """A formula of sums and products, on numbers that hold its vectors and matrices exactly.

    Ints and Fractions stay as they are. Any float makes the result a float. If some argument
    has more digits than a float holds, the formula runs exactly, and only its result is rounded.
    """
    given, numbers = list(arguments), entries(*arguments)
    if len(set(map(type, numbers))) > 1:
        if fraction := fraction_type(numbers):
            return formula(*convert(fraction, given))
        if not all(map(_fits_a_float, numbers)):
            return as_floats(formula(*convert(exact, given)), what)
        given = convert(float, given)
    return without_overflow(formula, what, *given)


def _fits_a_float(number: Number) -> bool:
    return type(number) is float or (type(number) is int and abs(number) <= 2**FLOAT.precision)


def without_overflow(formula: Callable[..., Result], what: str, *arguments: Any) -> Result:
    """formula(*arguments), or a clear error. Python's floats either overflow quietly, or raise."""
    try:
        return finite(formula(*arguments), what)
    except OverflowError:
        pass  # raised below, so that the message stands alone
    raise too_large(what)


def settled(compute: Callable[[Widen], Result], digits: int, what: str) -> Result:
    """compute(widen) on wider and wider numbers, until two runs round to the same floats.

    Doubling the digits squares the rounding error, so a result that it leaves alone is right. But
    two runs can lose the same small number, so the first `digits` must span all of the input.
    """
    results: list[Result] = []
    while digits < MAX_DIGITS:
        try:
            results.append(_in_floats(compute, digits))
        except SingularMatrixError:
            results = []  # the callers have found the rank, so the digits were too few
        if len(results) > 1 and results[-1] == results[-2]:
            return finite(results[-1], what)
        digits *= 2
    raise SingularMatrixError(
        f"{what} would need more than {MAX_DIGITS:,} digits. Rescale the data, or use Fractions."
    )


def _in_floats(compute: Callable[[Widen], Result], digits: int) -> Result:
    return convert(lambda value: narrowed(value, digits), with_digits(digits, compute))

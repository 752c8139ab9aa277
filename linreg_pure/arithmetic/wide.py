"""Wide numbers: they round as floats do, but keep as many digits as they are asked to.

Exact numbers grow longer with every step of an elimination. These do not, and they neither
overflow nor underflow.
"""

from ..aliases import Callable, Iterable, Number, Result, Widen
from ..runtime import FLOAT, MICROPYTHON, bit_length
from .exact import count_of, magnitude, ratio, to_float
from .rational import Rational

if not MICROPYTHON:
    import decimal


class Wide(Rational):
    """A Rational that is rounded to `bits` binary digits after every operation.

    >>> Wide(1, 3, bits=4).as_integer_ratio()
    (11, 32)
    """

    def __init__(self, numerator: int, denominator: int, bits: int) -> None:
        last = magnitude(numerator, denominator) - bits if numerator else 0
        digits = count_of(numerator, denominator, last)
        super().__init__(digits << max(last, 0), 1 << max(-last, 0))
        self.bits = bits

    def result(self, numerator: int, denominator: int) -> "Wide":
        return Wide(numerator, denominator, self.bits)


def with_digits(digits: int, compute: Callable[[Widen], Result]) -> Result:
    """compute(widen), where `widen` gives numbers of that many decimal digits.

    They are Decimals where the runtime has those, because Decimals are ten times as fast.

    >>> with_digits(5, lambda widen: widen(1) / 3)
    Decimal('0.33333')
    """
    if MICROPYTHON:
        bits = digits * 10 // 3
        return compute(lambda value: Wide(*ratio(value), bits=bits))
    # Every setting that matters is given, so that the caller's own context changes nothing.
    traps = [decimal.InvalidOperation, decimal.DivisionByZero]
    context = decimal.Context(
        digits, decimal.ROUND_HALF_EVEN, decimal.MIN_EMIN, decimal.MAX_EMAX, traps=traps
    )
    with decimal.localcontext(context):
        return compute(lambda value: context.divide(*ratio(value)))


def narrowed(value: Number, digits: int) -> float:
    """A result of that many digits as a float.

    Its later half may be noise, so that goes first. Otherwise it would decide, differently at each
    width, which way to round a result that lies exactly between two floats.

    >>> narrowed(Rational(2**53 + 1) + 1e-30, digits=40) == 2**53
    True
    """
    return to_float(Wide(*ratio(value), bits=max(digits * 5 // 3, 2 * FLOAT.precision)))


def length_in_digits(value: Number) -> int:
    """At least the number of decimal digits in a numerator and its denominator together.

    >>> length_in_digits(999), length_in_digits(0.125)
    (4, 2)
    """
    return sum(map(bit_length, ratio(value))) * 302 // 1000 + 1


def span_in_digits(values: Iterable[Number]) -> int:
    """About how many powers of ten lie between the smallest value and the largest, zeros aside.

    >>> span_in_digits([0, 0.001, -1000])
    6
    """
    sizes = [abs(value) for value in values if value] or [1]
    return (magnitude(*ratio(max(sizes))) - magnitude(*ratio(min(sizes)))) * 3 // 10 + 1

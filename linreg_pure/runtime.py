"""Everything that differs between CPython, PyPy, Pyodide and MicroPython."""

import math
import sys

from .aliases import Any, Callable, Number, Sequence

MICROPYTHON = sys.implementation.name == "micropython"

# Rows held in memory at a time. A board has little of it.
BLOCK = 16 if MICROPYTHON else 512
# So few that it is best to sum them one by one.
FEW_ROWS = BLOCK if MICROPYTHON else 1


def _sum_of_products(u: Sequence[Number], v: Sequence[Number]) -> Number:
    return sum(map(mul, u, v))


# The dot product where time matters. From 3.12 on, CPython has one in C.
sumprod: Callable[[Sequence[Number], Sequence[Number]], Number]
sumprod = getattr(math, "sumprod", _sum_of_products)


class FloatFormat:
    """Floats have `precision` binary digits and stay below 2 ** max_exponent."""

    def __init__(self) -> None:
        precision, max_exponent = 1, 1
        while 1.0 + math.ldexp(1.0, -precision) != 1.0:
            precision += 1
        while math.isfinite(math.ldexp(1.0, max_exponent - 1) * 2.0):
            max_exponent *= 2
        self.precision, self.max_exponent = precision, max_exponent

    @property
    def epsilon(self) -> float:
        """The gap between 1 and the next float."""
        return math.ldexp(1.0, 1 - self.precision)


# 53 and 1024 on a laptop; 24 and 128 on most boards.
FLOAT = FloatFormat()


try:
    from _thread import allocate_lock
except ImportError:  # a runtime with no threads

    class allocate_lock:  # type: ignore[no-redef]
        def __enter__(self) -> None:
            pass

        def __exit__(self, *error: Any) -> None:
            pass


# Held while a model's sums change, so that threads which share a model lose no rows.
LOCK = allocate_lock()

if not MICROPYTHON:
    import warnings
    from math import gcd as gcd
    from math import isqrt as isqrt
    from operator import mul as mul
    from operator import sub as sub

    bit_length = int.bit_length

    class RedundancyWarning(UserWarning):
        """The data does not determine every coefficient."""

    PlainWarning = UserWarning

    class MissingAttribute(AttributeError):
        """A second base for an error that `hasattr` should take as a no."""

    def compactly(function: Any, *arguments: Any) -> Any:
        """Call a function that builds something lasting amid much garbage."""
        return function(*arguments)

    def history(like: Number) -> Any:
        """An empty sequence, to which thousands of numbers like this one will be appended."""
        return []

    def warn(message: str, depth: int, kind: type[Warning] = RedundancyWarning) -> None:
        """Warn, pointing `depth` calls above the caller."""
        warnings.warn(message, kind, stacklevel=depth + 2)

else:
    import gc
    from array import array

    def gcd(a: int, b: int) -> int:  # type: ignore[misc]
        while b:
            a, b = b, a % b
        return abs(a)

    def isqrt(n: int) -> int:  # type: ignore[misc]
        root = 1 << (bit_length(n) + 1) // 2
        while root * root > n:
            root = (root + n // root) // 2
        return root

    def mul(a: Number, b: Number) -> Number:  # type: ignore[misc]
        return a * b

    def sub(a: Number, b: Number) -> Number:  # type: ignore[misc]
        return a - b

    def bit_length(n: int) -> int:  # type: ignore[misc]
        bits, n = 0, abs(n)
        for step in (1024, 256, 64, 16):  # bin() of a long number would take too much memory
            while rest := n >> step:
                bits, n = bits + step, rest
        return bits + len(bin(n)) - 2 if n else 0

    class RedundancyWarning(Exception):  # type: ignore[no-redef]
        pass

    PlainWarning = Exception  # type: ignore[assignment, misc]

    class MissingAttribute:  # type: ignore[no-redef]
        pass  # a class cannot have two built-in exceptions as bases here

    def compactly(function: Any, *arguments: Any) -> Any:
        # Nothing on this heap ever moves. Collecting often packs what lasts at one end of it,
        # and leaves the rest in one piece.
        heap: Any = gc
        before = heap.threshold()
        heap.collect()
        heap.threshold(heap.mem_free() // 16)
        try:
            return function(*arguments)
        finally:
            heap.threshold(before)

    def history(like: Number) -> Any:
        # Floats kept in a list lie scattered over the heap, and leave no room for it to grow.
        return array("d") if isinstance(like, float) else []

    def warn(message: str, depth: int, kind: type[Warning] = RedundancyWarning) -> None:
        print(
            "RedundancyWarning:" if kind is RedundancyWarning else "Warning:",
            message,
            file=sys.stderr,
        )

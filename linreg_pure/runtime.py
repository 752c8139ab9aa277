"""What a runtime lacks, supplied. Each is asked what it has, and not what it is called."""

import gc
import math
import sys

from .aliases import Any, Callable, Number, Optional, Result, Sequence
from .errors import LinRegError

# MicroPython and its relatives, such as CircuitPython, have only a little of the standard library.
MICROPYTHON = not hasattr(sys, "float_info")

# Rows held in memory at a time. A board has little of it.
BLOCK = 16 if MICROPYTHON else 1024
# So few that it is best to sum them one by one.
FEW_ROWS = BLOCK if MICROPYTHON else 7

PACKAGE = __name__[: -len("runtime")]  # "linreg_pure.", or more inside another package

INFINITY = float("inf")  # not every board's math has it


class FloatFormat:
    """Floats have `precision` binary digits and stay below 2 ** max_exponent."""

    def __init__(self) -> None:
        precision, max_exponent = 1, 1
        while 1.0 + math.ldexp(1.0, -precision) != 1.0:
            precision += 1
        while math.isfinite(math.ldexp(1.0, max_exponent - 1) * 2.0):
            max_exponent *= 2
        self.precision, self.max_exponent = precision, max_exponent
        self.epsilon = math.ldexp(1.0, 1 - precision)  # the gap between 1 and the next float
        # The x87 unit of old PCs rounds to 64 digits and then to 53, which makes this 1e16 + 4.
        large = 1e16
        self.rounds_twice = large + 2.9999 > large + 2.0


# 53 and 1024 on a laptop; 24, or on some boards 22, and 128.
FLOAT = FloatFormat()

if not MICROPYTHON:
    import warnings
    from math import gcd as gcd
    from math import isqrt as isqrt
    from operator import mul as mul
    from operator import sub as sub

    bit_length = int.bit_length
    PlainWarning = UserWarning

    class RedundancyWarning(UserWarning):
        """The data does not determine every coefficient."""

    def warn(message: str, kind: type[Warning] = RedundancyWarning) -> None:
        """Warn, pointing at the line outside this package that led here."""
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(PACKAGE):
            frame, level = frame.f_back, level + 1
        warnings.warn(message, kind, stacklevel=level)

else:
    _last_warning = ""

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
        while n >> 20:  # fewer digits than that fit any float exactly
            step = 400 if n >> 400 else 60 if n >> 60 else 20
            bits, n = bits + step, n >> step
        return bits + math.frexp(n)[1]

    PlainWarning = Exception  # type: ignore[assignment, misc]

    class RedundancyWarning(Exception):  # type: ignore[no-redef]
        pass

    def warn(message: str, kind: type[Warning] = RedundancyWarning) -> None:
        # As elsewhere, a loop does not repeat one warning.
        global _last_warning
        if message != _last_warning:
            label = "RedundancyWarning:" if kind is RedundancyWarning else "Warning:"
            print(label, message, file=getattr(sys, "stderr", sys.stdout))
        _last_warning = message


def _sum_of_products(u: Sequence[Number], v: Sequence[Number]) -> Number:
    return sum(map(mul, u, v))


# The dot product where time matters. From 3.12 on, CPython has one in C.
sumprod: Callable[[Sequence[Number], Sequence[Number]], Number]
sumprod = getattr(math, "sumprod", _sum_of_products)

try:
    import _thread
    from _thread import get_ident

    _new_lock = getattr(_thread, "RLock", _thread.allocate_lock)
except ImportError:  # a runtime with no threads

    def get_ident() -> int:
        return 0

    class _new_lock:  # type: ignore[no-redef]
        def __enter__(self) -> None:
            pass

        def __exit__(self, *error: object) -> None:
            pass


class Turns:
    """Lets one caller at a time change a model, so that no row is lost.

    Another thread waits. A timer's callback or a signal handler cannot: it runs on the very thread
    that it would wait for. So it is refused.

    What if it comes after the lock is taken, and before the owner is noted? CPython's RLock lets it
    in, and it finishes before the main program has read anything. On MicroPython it cannot come
    there: a callback starts only at a branch or a loop.
    """

    def __init__(self) -> None:
        self.lock = _new_lock()
        self.owner: Optional[int] = None

    def take(self, change: Callable[..., Result], a: Any, b: Any, c: Any) -> Result:
        """change(a, b, c), once it is this caller's turn. On a board, *arguments would be slow."""
        thread = get_ident()
        if self.owner == thread:
            raise LinRegError(
                "A callback interrupted a change to this model, so its own change was not made."
                " Try it again later, or make every change from one place."
            )
        with self.lock:
            try:
                self.owner = thread
                return change(a, b, c)
            finally:
                self.owner = None


_heap: Any = gc
_HEAP_IS_SMALL = hasattr(gc, "threshold") and _heap.mem_free() + _heap.mem_alloc() < 600_000


def compactly(function: Any, *arguments: Any) -> Any:
    """Call a function that builds something lasting amid much garbage.

    Nothing on a board's heap ever moves. Collecting often packs what lasts at one end of it, and
    leaves the rest in one piece. That takes time, so it is done only where the heap is small.
    """
    if not _HEAP_IS_SMALL:
        return function(*arguments)
    before = _heap.threshold()
    _heap.collect()
    _heap.threshold(_heap.mem_free() // 16)
    try:
        return function(*arguments)
    finally:
        _heap.threshold(before)


def load(name: str) -> Any:
    """Import a module of this package on first use, where a rarer case turns off the usual way.

    A board's heap holds every module that is loaded, and its small install lacks most of them.
    """
    arguments = PACKAGE + name, None, None, ["__name__"]
    if not MICROPYTHON or arguments[0] in sys.modules:
        return __import__(*arguments)
    try:
        gc.collect()  # which is all that firmware with no threshold can do to pack it
        return compactly(__import__, *arguments)
    except ImportError as error:
        cause = str(error)
    raise ImportError(
        f"{cause}. The core takes short, even lists of numbers, at the default parameters. For"
        " anything else, install all of linreg_pure from package.json."
    )

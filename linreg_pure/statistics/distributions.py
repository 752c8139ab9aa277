"""The tails of Student's t and of F, accurate far out. Both are an incomplete beta function."""

import math

from ..arithmetic.exact import nearest, ratio
from ..runtime import FLOAT, bit_length

# So many degrees of freedom that t is the normal distribution, and F is χ² over its own, to every
# digit of a float.
ENDLESS = 1 << FLOAT.precision + 24


def f_tail(explained: int, unexplained: int, df1: int, df2: int) -> float:
    """P(F > (explained / df1) / (unexplained / df2)), for two sums of squares.

    With df1 = 1 it is the two-sided p of t = √F. It takes the two sums and not their
    ratio, so that nothing overflows and 1 − x is as accurate as x.

    >>> round(f_tail(1, 1, 1, 1), 12)  # |t| > 1 on one degree of freedom
    0.5
    """
    if not explained or not unexplained:
        return 0.0 if explained else 1.0
    if unexplained * (df1 + 2) <= explained * (df2 + 2):  # here the fraction converges fast
        return _incomplete_beta(df2 / 2, df1 / 2, unexplained, explained)
    return 1.0 - _incomplete_beta(df1 / 2, df2 / 2, explained, unexplained)


def t_critical(level: float, df: int) -> float:
    """The t for which P(|T| <= t) = level.

    >>> round(t_critical(0.95, 10), 3)
    2.228
    """
    # The tail is convex, so Newton's method climbs from zero and never overshoots.
    t, log_peak = 0.0, -_log_beta(df / 2, 0.5) - math.log(df) / 2
    while True:
        top, bottom = ratio(t)
        excess = f_tail(top * top, df * bottom * bottom, 1, df) - (1 - level)
        step = excess / (2 * math.exp(log_peak - (df + 1) / 2 * _log1p(t * t / df)))
        t += step
        if step <= t * FLOAT.epsilon**0.6:  # the next step would be about its square
            return t


def _incomplete_beta(a: float, b: float, part: int, rest: int) -> float:
    """Iₓ(a, b) at x = part / (part + rest), by DiDonato and Morris's continued fraction."""
    x, y = nearest(part, part + rest), nearest(rest, part + rest)
    base = a * y - b * x + 1
    fraction = upper = a * base / (a + 1)
    lower, k = 0.0, 0
    while abs(upper * lower - 1) > 4 * FLOAT.epsilon or not k:  # Lentz's method
        k += 1
        s = a + 2 * k - 1
        above = (a + k - 1) / s * (a + b + k - 1) / s * k * (b - k) * x * x
        below = k + k * (b - k) * x / s + (a + k) * (base + k * (1 + y)) / (s + 2)
        upper, lower = below + above / upper, 1 / (below + above * lower)
        fraction *= upper * lower
    power = a * _log_share(part, rest) + b * _log_share(rest, part)
    return math.exp(power - _log_beta(a, b) - math.log(fraction))


def _log_share(part: int, rest: int) -> float:
    """log(part / (part + rest)), even where that ratio rounds to 1 or to 0."""
    if rest <= part:
        return -_log1p(nearest(rest, part))
    bits = bit_length(part + rest) - bit_length(part)
    return math.log(nearest(part << bits, part + rest)) - bits * math.log(2)


def _log1p(x: float) -> float:
    """log(1 + x). The factor undoes the rounding of 1 + x."""
    rounded = 1 + x
    return x if rounded == 1 else math.log(rounded) * (x / (rounded - 1))


def _log_beta(a: float, b: float) -> float:
    """log B(a, b) = log Γ(a) + log Γ(b) − log Γ(a + b), by Stirling's series.

    Written so, two large log-gammas never cancel, and a board needs no lgamma of its own.
    """
    logs = 0.0
    while min(a, b) < 20:  # the series needs that much, and B(a, b) = B(a + 1, b) · (a + b)/a
        a, b = min(a, b), max(a, b)
        logs += math.log((a + b) / a)
        a += 1

    def series(z: float) -> float:
        w = 1 / z / z
        return (1 / 12 - (1 / 360 - (1 / 1260 - w / 1680) * w) * w) / z

    powers = (a - 0.5) * _log1p(b / a) + (b - 0.5) * _log1p(a / b)
    root = math.log(2 * math.pi / (a + b)) / 2
    return logs - powers + root + series(a) + series(b) - series(a + b)

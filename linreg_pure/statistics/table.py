"""A summary as text."""

import math

from ..aliases import Any, Optional
from ..runtime import FLOAT
from ..text import aligned, printable, showable


def as_table(summary: Any) -> str:
    """A row for each term, then the statistics of the whole fit, then the notes."""
    tail = 50 * (1 - summary.level)
    rows = [["", "coef", "std err", "t", "p", f"{tail:.4g}%", f"{100 - tail:.6g}%"]]
    for i, term in enumerate(summary.terms):
        low, high = summary.conf_int[i] or (None, None)
        numbers = [_text(summary.coef[i]), _text(summary.std_err[i]), _text(summary.t[i], 4)]
        if summary.t[i]:  # then neither is zero, though it may be too small for a float
            numbers = ["tiny" if text == "0" else text for text in numbers]
        name = showable(printable(term))
        rows.append([name] + numbers + [_p(summary.p[i]), _text(low), _text(high)])

    lines, df = ["  ".join(row) for row in aligned(rows, left=1)], summary.df_residual
    f_test = f"F({summary.df_model}, {df}) = {_text(summary.f)}, p = {_p(summary.f_p)}"
    lines += [
        "",
        f"n = {summary.n}, R² = {_r2(summary.r2)}, adjusted R² = {_r2(summary.adj_r2)}",
        f"Residual deviation = {_text(summary.residual_sd)}, degrees of freedom = {df}",
        f_test.replace("= <", "< "),
    ]
    return showable("\n".join(lines + ["Note: " + note for note in summary.notes]))


def _text(value: Optional[float], digits: int = 6) -> str:
    return "undefined" if value is None else f"{value:.{digits}g}"


def _r2(value: Optional[float]) -> str:
    """Enough digits that a fit which is not exact does not show as 1."""
    if value is None or not 0.999 < value < 1:
        return _text(value, 4)
    return _text(value, min(17, 2 - int(math.log(1 - value, 10))))


def _p(value: Optional[float]) -> str:
    """A p below the range of floats is not zero."""
    exponent = int(0.293 * FLOAT.max_exponent)
    return f"<1e-{exponent}" if value is not None and value < 10.0**-exponent else _text(value, 3)

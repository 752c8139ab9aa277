"""A summary as text."""

import math

from ..aliases import Any, Optional
from ..runtime import FLOAT
from ..text import aligned, printable, showable


def as_table(summary: Any) -> str:
    """A row for each term, then the statistics of the whole fit, then the notes."""
    lines = ["  ".join(row).rstrip() for row in aligned(_rows(summary), left=1)]
    df = summary.df_residual
    lines += [
        "",
        f"n = {summary.n}, R² = {_r2(summary.r2)}, adjusted R² = {_r2(summary.adj_r2)}",
        f"Residual deviation = {shown(summary.residual_sd)}, degrees of freedom = {df}",
        f"Sums of squares: model = {shown(summary.ss_model)}, residual ="
        f" {shown(summary.ss_residual)}; log-likelihood = {shown(summary.log_likelihood)}",
    ]
    if summary.errors == "known":
        lines.append(f"Chi-squared({df}) = {shown(summary.chi2)}, {_p_is(summary.chi2_p)}")
        lines.append("The errors follow from the known variances, and not from the residuals.")
    else:
        lines.append(f_line(summary.f, summary.f_p, (summary.df_model, df)))
        if summary.errors not in (None, "usual"):
            lines.append(f"The errors and F are robust to unequal variances ({summary.errors}).")
    return showable("\n".join(lines + ["Note: " + note for note in summary.notes]))


def _rows(summary: Any) -> list[list[str]]:
    tail, statistic = 50 * (1 - summary.level), "z" if summary.errors == "known" else "t"
    rows = [["", "coef", "std err", statistic, "p", f"{tail:.4g}%", f"{100 - tail:.6g}%"]]
    for i, term in enumerate(summary.terms):
        low, high = summary.conf_int[i] or (None, None)
        numbers = [shown(summary.coef[i]), shown(summary.std_err[i]), shown(summary.t[i], 4)]
        if summary.t[i]:  # then neither is zero, though it may be too small for a float
            numbers = ["tiny" if text == "0" else text for text in numbers]
        name = showable(printable(term))
        rows.append([name] + numbers + [shown_p(summary.p[i]), shown(low), shown(high)])
    if len(list(filter(None, summary.vif))) > 1:  # a lone slope's is always 1
        cells = ["VIF"] + [shown(vif) if vif else "" for vif in summary.vif]
        rows = [row + [cell] for row, cell in zip(rows, cells)]
    return rows


def f_line(f: Optional[float], p: Optional[float], df: tuple[int, int]) -> str:
    return f"F({df[0]}, {df[1]}) = {shown(f)}, {_p_is(p)}"


def _p_is(value: Optional[float]) -> str:
    return f"p = {shown_p(value)}".replace("= <", "< ")


def shown(value: Optional[float], digits: int = 6) -> str:
    return "undefined" if value is None else f"{value:.{digits}g}"


def _r2(value: Optional[float]) -> str:
    """Enough digits that a fit which is not exact does not show as 1."""
    if value is None or not 0.999 < value < 1:
        return shown(value, 4)
    return shown(value, min(17, 2 - int(math.log(1 - value, 10))))


def shown_p(value: Optional[float]) -> str:
    """A p below the range of floats is not zero."""
    exponent = int(0.293 * FLOAT.max_exponent)
    return f"<1e-{exponent}" if value is not None and value < 10.0**-exponent else shown(value, 3)

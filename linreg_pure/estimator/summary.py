"""The table that a reader of R or statsmodels knows."""

import math

from ..aliases import Any, Optional
from ..arithmetic.exact import nearest
from ..checked.values import finite
from ..runtime import FLOAT
from ..text import printable
from .distributions import f_tail, t_critical
from .fit import Fit
from .inference import Squares, check_level, square_root
from .redundancy import undetermined

COLLINEAR = 10  # a variance inflation factor above this is worth a note


class Summary:
    """The statistics of a fit. The lists follow `terms`; what is undefined is None."""

    def __init__(self, fit: Fit, level: float) -> None:
        self.level = check_level(level)
        squares, equations = Squares(fit), fit.equations()
        first = 0 if equations.intercept else 1
        self.terms = fit.term_names()[first:]
        self.coef: list[float] = finite(fit.solution().theta[first:], "A coefficient")
        self.n, self.rank, self.df_residual = fit.moments.count, equations.rank, squares.df
        self.df_model = self.rank - equations.intercept
        self.converged = bool(squares.is_minimum)
        self._describe_fit(squares, self.n - equations.intercept)

        self.std_err: list[Optional[float]] = [None] * len(self.terms)
        self.t, self.p = self.std_err[:], self.std_err[:]
        self.conf_int: list[Optional[tuple[float, float]]] = [None] * len(self.terms)
        self.collinear: list[str] = []
        unknown = undetermined(equations)
        critical = t_critical(self.level, squares.df) if squares.df > 0 else 0.0
        for position, j in enumerate(equations.used):
            if j in unknown:
                continue
            top, bottom = equations.factor.inverse_diagonal(position)
            inflation = top * fit.moments.spread(j, equations.intercept) << 2 * equations.boost
            if inflation > COLLINEAR * bottom * fit.moments.sums[0][0]:
                self.collinear.append(self.terms[j - first])
            if squares.df > 0 and self.converged:
                variance = squares.variance(equations, top, bottom)
                self._describe_term(j - first, squares, j, variance, critical)
        self.notes = self._notes(fit, squares)

    def _describe_fit(self, squares: Squares, total_df: int) -> None:
        total, residual, df = squares.total, squares.residual, squares.df
        self.r2 = _ratio(squares.explained, total, "R²")
        self.adj_r2 = _ratio(total * df - residual * total_df, total * df, "R²")
        self.residual_sd = _ratio(*square_root(residual, squares.unit * df), "The deviation")
        explained = max(squares.explained, 0)
        self.f = self.f_p = None
        if self.converged and residual and df and self.df_model:
            self.f = _ratio(explained * df, residual * self.df_model, "F")
            self.f_p = f_tail(explained, residual, self.df_model, df)

    def _describe_term(
        self, i: int, squares: Squares, j: int, variance: tuple[int, int], critical: float
    ) -> None:
        top, bottom = square_root(*variance)
        error = self.std_err[i] = finite(nearest(top, bottom), "A standard error")
        low, high = self.coef[i] - critical * error, self.coef[i] + critical * error
        finite([low, high], "A confidence interval")
        self.conf_int[i] = low, high
        if top:
            top, bottom = squares.solution.numerators[j] * bottom, top << squares.solution.bits
            self.t[i] = _ratio(top, bottom, "A t statistic")
            self.p[i] = f_tail(top * top, squares.df * bottom * bottom, 1, squares.df)

    def _notes(self, fit: Fit, squares: Squares) -> list[str]:
        redundancy = fit.redundancy()
        candidates: list[tuple[Any, Any]] = [
            (redundancy, redundancy),
            (
                self.collinear,
                f"Strongly collinear (variance inflation over {COLLINEAR}), so their separate"
                f" effects are uncertain: {printable(', '.join(self.collinear))}.",
            ),
            (not fit.settings.fit_intercept, "With no intercept, R² is uncentred."),
            (not squares.total, "The target is constant, so R² is undefined."),
            (not squares.df, "No degrees of freedom are left, so the errors are undefined."),
            (squares.df and not squares.residual, "The fit is exact, so t, p and F are undefined."),
            (not self.converged, "Descent has not converged, so the errors are undefined."),
        ]
        return [note for applies, note in candidates if applies]

    def __repr__(self) -> str:
        tail = 50 * (1 - self.level)
        rows = [["", "coef", "std err", "t", "p", f"{tail:.4g}%", f"{100 - tail:.6g}%"]]
        for i, term in enumerate(self.terms):
            low, high = self.conf_int[i] or (None, None)
            numbers = [_text(self.coef[i]), _text(self.std_err[i]), _text(self.t[i], 4)]
            if self.t[i]:  # then neither is zero, though it may be too small for a float
                numbers = ["tiny" if text == "0" else text for text in numbers]
            rows.append([printable(term)] + numbers + [_p(self.p[i]), _text(low), _text(high)])
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines, df = [], self.df_residual
        for row in rows:
            pads = [" " * (width - len(cell)) for cell, width in zip(row, widths)]
            lines.append("  ".join([row[0] + pads[0]] + [a + b for a, b in zip(pads[1:], row[1:])]))
        lines += [
            "",
            f"n = {self.n}, R² = {_r2(self.r2)}, adjusted R² = {_r2(self.adj_r2)}",
            f"Residual deviation = {_text(self.residual_sd)}, degrees of freedom = {df}",
            f"F({self.df_model}, {df}) = {_text(self.f)}, p = {_p(self.f_p)}".replace("= <", "< "),
        ]
        return "\n".join(lines + ["Note: " + note for note in self.notes])


def _ratio(top: int, bottom: int, what: str) -> Optional[float]:
    return finite(nearest(top, bottom), what) if bottom else None


def _text(value: Optional[float], digits: int = 6) -> str:
    return "undefined" if value is None else f"{value:.{digits}g}"


def _r2(value: Optional[float]) -> str:
    """Enough digits that a fit which is not exact does not show as 1."""
    if value is None or not 0.999 < value < 1:
        return _text(value, 4)
    return _text(value, min(17, 2 - int(math.log10(1 - value))))


def _p(value: Optional[float]) -> str:
    """A p below the range of floats is not zero."""
    exponent = int(0.293 * FLOAT.max_exponent)
    return f"<1e-{exponent}" if value is not None and value < 10.0**-exponent else _text(value, 3)

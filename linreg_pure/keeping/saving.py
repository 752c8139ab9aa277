"""A fit as plain JSON data, and back. docs/saved-models.md describes the format.

Long integers and all other numbers are written as text, since JSON readers round numbers.
"""

from ..aliases import Any, Number
from ..arithmetic.exact import nearest, ratio
from ..arithmetic.rational import Rational
from ..arithmetic.rounding import Tally
from ..arithmetic.sums import Sums
from ..errors import DataError, brief
from ..estimator.fit import Fit
from ..estimator.moments import Moments, Solution
from ..estimator.settings import Settings
from ..estimator.weights import LOG_UNIT
from .removal import could_be_real

FORMAT = "linreg_pure"
VERSION = 2
# The keys that the checksum covers, in each version.
CONTENT = {
    1: "settings feature_names count precisions sums descent",
    2: "settings feature_names count unit sums log_weights tallies descent",
}
DAMAGED = "The saved model is damaged: it is not as it was written. Restore it, or fit again."


def checksum(data: Any, total: int = 1) -> int:
    """A hash of JSON data that comes out the same on every runtime."""
    if isinstance(data, dict):
        data = [[key, data[key]] for key in sorted(data)]
    if isinstance(data, list):
        for item in data:
            total = checksum(item, total)
        data = "]"
    for code in map(ord, ('"' + data if isinstance(data, str) else str(data)) + ","):
        if code < 0xD800:  # JSON readers disagree about the characters beyond
            total = (total * 257 + code) % 2147483647
    return total


def _text(value: Number) -> str:
    return "/".join(map(hex, ratio(value)))


def _exact(text: str) -> Rational:
    top, bottom = [int(part, 16) for part in text.split("/")]
    if bottom <= 0:
        raise DataError(DAMAGED)
    return Rational(top, bottom)


def _float(text: str) -> float:
    return nearest(*ratio(_exact(text)))


def _ridge(text: str) -> Number:
    """As a float if one can hold it. Rounding it would change the coefficients."""
    return _float(text) if _exact(text) == _float(text) else _exact(text)


def _pairs(counts: dict[int, int]) -> list[list[int]]:
    return [[key, counts[key]] for key in sorted(counts)]


def _counts(pairs: list[list[int]]) -> dict[int, int]:
    return {int(key): int(count) for key, count in pairs}


def encode(fit: Fit) -> dict[str, Any]:
    settings, moments, solution = fit.settings, fit.moments, fit.solved
    sums, rate = moments.sums.in_lowest_terms(), settings.learning_rate
    saved: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "settings": {
            "solver": settings.solver,
            "fit_intercept": settings.fit_intercept,
            "degree": settings.degree[:] if isinstance(settings.degree, list) else settings.degree,
            "learning_rate": rate and _text(rate),
            "iterations": settings.iterations,
            "ridge": _text(settings.ridge),
        },
        "feature_names": fit.names and list(fit.names),
        "count": moments.count,
        "unit": hex(sums.unit),
        "sums": [[hex(total) for total in row] for row in sums.rows],
        "log_weights": hex(moments.log_weights),
        "tallies": [
            {"rounded": _pairs(t.rounded), "sizes": _pairs(t.sizes)} for t in moments.tallies
        ],
        "descent": None,
    }
    if solution and solution.descent:  # the moments alone would not give the same steps everywhere
        saved["descent"] = {
            "numerators": [hex(numerator) for numerator in solution.numerators],
            "denominator": hex(solution.denominator),
            "costs": [_text(cost) for cost in solution.descent.costs],
            "learning_rate": _text(solution.descent.learning_rate),
            "converged": solution.descent.converged,
        }
    saved["checksum"] = _checksum_of(saved)
    return saved


def _checksum_of(saved: dict[str, Any]) -> int:
    return checksum([saved[key] for key in CONTENT[saved["version"]].split()])


def load(saved: Any) -> Fit:
    """The fit, if it is whole and real samples could have given its sums."""
    fit = decode(saved)
    if not could_be_real(fit):
        raise DataError(DAMAGED)
    return fit


def decode(saved: Any) -> Fit:
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise DataError(f"{brief(saved)} is not a saved model. Give the result of to_dict().")
    version = saved.get("version")
    if isinstance(version, int) and version > VERSION:
        raise DataError(
            f"The saved model has format version {version}, which is newer than this release"
            f" reads ({VERSION}). Upgrade linreg_pure."
        )
    try:
        if saved["checksum"] == _checksum_of(saved):
            return _read(_from_version_1(saved) if version == 1 else saved)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        pass
    raise DataError(DAMAGED)


def _read(saved: dict[str, Any]) -> Fit:
    given, names, steps = dict(saved["settings"]), saved["feature_names"], saved["descent"]
    given["learning_rate"] = given["learning_rate"] and _float(given["learning_rate"])
    given["ridge"] = _ridge(given["ridge"]) or 0
    settings = Settings(**given)
    tallies = [Tally(_counts(t["rounded"]), _counts(t["sizes"])) for t in saved["tallies"]]
    sums = Sums(
        [[int(total, 16) for total in row] for row in saved["sums"]], int(saved["unit"], 16)
    )
    degrees = settings.degrees(len(tallies) - 1)
    moments = Moments(degrees, int(saved["count"]), sums, tallies, int(saved["log_weights"], 16))
    is_triangle = list(map(len, sums.rows)) == list(range(1, moments.width + 2))
    if abs(moments.log_weights) > 1000 * LOG_UNIT * moments.count:  # no float's log is so large
        raise DataError(DAMAGED)
    if not is_triangle or sums.unit <= 0 or not degrees or (names and len(names) != len(degrees)):
        raise DataError(DAMAGED)
    fit = Fit(settings, moments, names and list(names))
    if steps:
        from ..descent import Descent

        fit.solved = Solution(
            [int(k, 16) for k in steps["numerators"]], int(steps["denominator"], 16)
        )
        if len(fit.solved.theta) != moments.width:
            raise DataError(DAMAGED)
        costs, rate = [_float(cost) for cost in steps["costs"]], _float(steps["learning_rate"])
        fit.solved.descent = Descent(fit.solved.theta, costs, rate, steps["converged"])
    return fit


def _from_version_1(saved: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no weights and no ridge. Of each feature's tally it kept only the precision."""
    count, steps = saved["count"], saved["descent"]
    rounded = [[[digits, count]] if digits else [] for digits in saved["precisions"] + [0]]
    return dict(
        saved,
        settings=dict(saved["settings"], ridge=_text(0)),
        unit=hex(int(saved["sums"][0][0], 16) // count),
        log_weights=hex(0),
        tallies=[{"rounded": pairs, "sizes": []} for pairs in rounded],
        descent=steps and dict(steps, denominator=hex(2 ** steps["bits"])),
    )

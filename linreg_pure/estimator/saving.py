"""A fit as plain JSON data, and back. docs/saved-models.md describes the format.

Long integers and all floats are written as text, since JSON readers round numbers.
"""

from ..aliases import Any
from ..arithmetic.exact import nearest, ratio
from ..checked.values import brief
from ..errors import DataError
from .equations import Solution
from .fit import Fit, Settings
from .moments import Moments

FORMAT = "linreg_pure"
VERSION = 1
CONTENT = ("settings", "feature_names", "count", "precisions", "sums", "descent")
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


def _float_text(value: float) -> str:
    return "/".join(map(hex, ratio(value)))


def _float_from(text: str) -> float:
    top, bottom = text.split("/")
    return nearest(int(top, 16), int(bottom, 16))


def encode(fit: Fit) -> dict[str, Any]:
    settings, moments, solution = fit.settings, fit.moments.in_lowest_terms(), fit.solved
    rate = settings.learning_rate
    saved: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "settings": {
            "solver": settings.solver,
            "fit_intercept": settings.fit_intercept,
            "degree": settings.degree[:] if isinstance(settings.degree, list) else settings.degree,
            "learning_rate": rate and _float_text(rate),
            "iterations": settings.iterations,
        },
        "feature_names": fit.names and list(fit.names),
        "count": moments.count,
        "precisions": list(moments.precisions),
        "sums": [[hex(total) for total in row] for row in moments.sums],
        "descent": None,
    }
    if solution and solution.descent:  # the moments alone would not give the same steps everywhere
        saved["descent"] = {
            "numerators": [hex(numerator) for numerator in solution.numerators],
            "bits": solution.bits,
            "costs": [_float_text(cost) for cost in solution.descent.costs],
            "learning_rate": _float_text(solution.descent.learning_rate),
            "converged": solution.descent.converged,
        }
    saved["checksum"] = checksum([saved[key] for key in CONTENT])
    return saved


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
        if version == VERSION and saved["checksum"] == checksum([saved[key] for key in CONTENT]):
            return _version_1(saved)
    except (LookupError, TypeError, ValueError, AttributeError):
        pass
    raise DataError(DAMAGED)


def _version_1(saved: dict[str, Any]) -> Fit:
    given, names, steps = dict(saved["settings"]), saved["feature_names"], saved["descent"]
    given["learning_rate"] = given["learning_rate"] and _float_from(given["learning_rate"])
    settings, precisions = Settings(**given), list(saved["precisions"])
    sums = [[int(total, 16) for total in row] for row in saved["sums"]]
    moments = Moments(settings.degrees(len(precisions)), precisions, saved["count"], sums)
    fit = Fit(settings, moments, names and list(names))
    if steps:
        from ..descent import Descent

        fit.solved = Solution([int(text, 16) for text in steps["numerators"]], steps["bits"])
        costs, rate = [_float_from(c) for c in steps["costs"]], _float_from(steps["learning_rate"])
        fit.solved.descent = Descent(fit.solved.theta, costs, rate, steps["converged"])
    return fit

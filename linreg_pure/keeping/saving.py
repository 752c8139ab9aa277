"""A fit as plain JSON data, and back. docs/saved-models.md describes the format.

Long integers and all other numbers are written as text, since JSON readers round numbers.
"""

from ..aliases import Given, Number, Saved
from ..arithmetic.exact import nearest, ratio
from ..arithmetic.rational import Rational
from ..arithmetic.rounding import Tally
from ..errors import DataError, brief
from ..estimator.fit import PARAMETERS, Fit, Settings
from ..estimator.sums import LOG_UNIT, Solution, Sums
from ..runtime import load
from .removal import could_be_real

FORMAT = "linreg_pure"
VERSION = 3
# The keys that the checksum covers, in each version.
CONTENT = {
    1: "settings feature_names count precisions sums descent",
    2: "settings feature_names count unit sums log_weights tallies descent",
    3: "settings feature_names target_names baselines count targets unit sums log_weights tallies"
    " descents",
}
DAMAGED = "The saved model is damaged: it is not as it was written. Restore it, or fit again."


def checksum(data: Given, total: int = 1) -> int:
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
    _require(bottom > 0)
    return Rational(top, bottom)


def _float(text: str) -> float:
    return nearest(*ratio(_exact(text)))


def _ridge(text: str) -> Number:
    """As a float if one can hold it. Rounding it would change the coefficients."""
    return _float(text) if _exact(text) == _float(text) else _exact(text)


def _pairs(counts: dict[int, int]) -> list[list[int]]:
    return [[key, counts[key]] for key in sorted(counts) if counts[key]]


def _counts(pairs: list[list[int]]) -> dict[int, int]:
    return {int(key): int(count) for key, count in pairs}


def to_dict(fit: Fit) -> Saved:
    settings, sums, names = fit.settings, fit.sums.in_lowest_terms(), fit.names()
    baselines, rate = fit.labels and fit.labels.baselines, settings.learning_rate
    targets = fit.labels and fit.labels.targets
    saved: Saved = {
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
        "feature_names": names and list(names),
        "target_names": list(targets) if targets else None,
        "baselines": dict(baselines) if baselines else None,
        "count": sums.count,
        "targets": len(sums.targets()),
        "unit": hex(sums.unit),
        "sums": [[hex(total) for total in row] for row in sums.rows],
        "log_weights": hex(sums.log_weights),
        "tallies": [{"rounded": _pairs(t.rounded), "sizes": _pairs(t.sizes)} for t in sums.tallies],
        # The sums alone would not give the same steps of descent on every runtime.
        "descents": [_encode_descent(each) for each in fit.solved or [] if each.descent],
    }
    saved["checksum"] = _checksum_of(saved)
    return saved


def _encode_descent(solution: Solution) -> Saved:
    return {
        "numerators": [hex(numerator) for numerator in solution.numerators],
        "denominator": hex(solution.denominator),
        "costs": [_text(cost) for cost in solution.descent.costs],
        "learning_rate": _text(solution.descent.learning_rate),
        "converged": solution.descent.converged,
    }


def _checksum_of(saved: Saved) -> int:
    return checksum([saved[key] for key in CONTENT[saved["version"]].split()])


def from_dict(saved: Given) -> Fit:
    """The fit, if it is whole and real samples could have given its sums."""
    fit = decode(saved)
    _require(could_be_real(fit))
    return fit


def decode(saved: Given) -> Fit:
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
            return _read(saved if version == VERSION else load("keeping.versions").migrated(saved))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        pass
    raise DataError(DAMAGED)


def _read(saved: Saved) -> Fit:
    given = dict(saved["settings"])
    given["learning_rate"] = given["learning_rate"] and _float(given["learning_rate"])
    given["ridge"] = _ridge(given["ridge"]) or 0
    settings = Settings([given[name] for name in PARAMETERS])
    fit = Fit(settings, _read_sums(saved, settings))
    names, targets = list(saved["feature_names"] or []), list(saved["target_names"] or [])
    _require(len(names) in (0, len(fit.sums.degrees)) and len(targets) in (0, saved["targets"]))
    if names or targets:
        baselines = saved["baselines"] and dict(saved["baselines"])
        fit.labels = load("checked.labels").Labels(
            names or None, baselines, targets=targets or None
        )
    if saved["descents"]:
        fit.solved = [_read_descent(steps, fit.sums.width) for steps in saved["descents"]]
        _require(len(fit.solved) == saved["targets"] and settings.solver == "gradient_descent")
    return fit


def _read_sums(saved: Saved, settings: Settings) -> Sums:
    tallies = [Tally(_counts(t["rounded"]), _counts(t["sizes"])) for t in saved["tallies"]]
    targets, count, unit = saved["targets"], int(saved["count"]), int(saved["unit"], 16)
    _require(0 < targets < len(tallies) and unit > 0)
    rows = [[int(total, 16) for total in row] for row in saved["sums"]]
    degrees = settings.degrees(len(tallies) - targets)
    sums = Sums(degrees, count, rows, unit, tallies, int(saved["log_weights"], 16))
    _require(list(map(len, rows)) == list(range(1, sums.width + 1)) + [sums.width + 1] * targets)
    _require(abs(sums.log_weights) <= 1000 * LOG_UNIT * count)  # no float's log is so large
    return sums


def _read_descent(steps: Saved, width: int) -> Solution:
    solution = Solution([int(k, 16) for k in steps["numerators"]], int(steps["denominator"], 16))
    _require(len(solution.theta) == width)
    costs, rate = [_float(cost) for cost in steps["costs"]], _float(steps["learning_rate"])
    solution.descent = load("descending.stopping").Descent(
        solution.theta, costs, rate, steps["converged"]
    )
    return solution


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise DataError(DAMAGED)

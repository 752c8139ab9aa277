"""Do some features add anything? Compare the fit with the one that lacks them."""

from ..aliases import Given, Sequence
from ..arithmetic.exact import to_float
from ..arithmetic.rational import Rational
from ..errors import DataError, finite
from ..estimator.fit import Fit, Settings
from ..keeping.choosing import features_left, without
from .formulas import f_ratio, p_of_f
from .inference import Inference, inference_of, sum_of_squares
from .table import f_line


class FTest:
    """`p` is the chance of so large an `f` if the features add nothing. `df` has F's two."""

    def __init__(self, f: float, p: float, df: tuple[int, int]) -> None:
        self.f, self.p, self.df = f, p, df

    def __repr__(self) -> str:
        return f_line(self.f, self.p, self.df)


def f_test(fit: Fit, features: Sequence[Given]) -> FTest:
    """F = ((the smaller model's ss_residual − this one's) / the terms that it lacks) / s²"""
    if not features:
        raise DataError("Give the features to test, by name or by index.")
    full = inference_of(fit)
    if reason := full.why_no_test():
        raise DataError("There is no F test. " + reason)
    residual, rank = _without(fit, features)
    terms = full.rank - rank
    if terms <= 0:
        raise DataError(
            "There is no F test: the other features can stand in for these exactly. Test the"
            " redundant features together, or refit without one of them."
        )
    f = f_ratio(full, max(residual - full.ss_residual, Rational(0)), terms)
    return FTest(finite(to_float(f), "F"), p_of_f(f, terms, full.df), (terms, full.df))


def _without(fit: Fit, features: Sequence[Given]) -> tuple[Rational, int]:
    """The residual and the rank of the smaller model. With no feature left, h is ȳ, or 0."""
    intercept = fit.settings.fit_intercept
    if not features_left(fit, features):
        return sum_of_squares(fit.sums, fit.sums.width, intercept), int(intercept)
    smaller = without(fit, features)
    # However the fit was found, the smaller one must be the true minimum.
    settings = Settings(["normal_equation"] + smaller.settings.values[1:])
    inference = Inference(Fit(settings, smaller.sums))
    return inference.ss_residual, inference.rank

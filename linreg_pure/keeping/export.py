"""What `to_python.py` and `to_c.py` share: a form of h(x) that narrow floats can work out.

A board's floats may have only seven digits, which cannot even hold a timestamp. So each feature
is measured from a short number near its mean, and for int readings that is exact. It is then
counted in a power of two near its spread, so that no power or coefficient leaves a float's range.
"""

from ..aliases import Given, Optional
from ..arithmetic.exact import count_of, ratio, to_float
from ..arithmetic.rational import Rational, binomials, power_of_two_above, sqrt
from ..errors import DataError, brief, finite
from ..estimator.fit import Fit
from ..redundancy.means import column, mean, variance


class Centred:
    """One feature's share of h(x), as c₀ + c₁z + c₂z² + … in z = (x − centre) / unit."""

    def __init__(self, fit: Fit, f: int) -> None:
        own, solution, names = fit.sums.powers(f), fit.solutions()[0], fit.names()
        self.name = names[f] if names else None
        self.unit = unit = power_of_two_above([sqrt(variance(fit.sums, column(own[0])))])
        # The multiple of the unit that is nearest to the mean. It is short, so floats can hold it.
        self.centre = unit * count_of(*ratio(mean(fit.sums, column(own[0])) / unit), exponent=0)
        self.coefficients = [Rational(0)] * (1 + len(own))
        for j, power in zip(own, binomials(self.centre, unit, len(own))):
            theta_j = Rational(solution.numerators[j], solution.denominator)
            for k, coefficient in enumerate(power):
                self.coefficients[k] += coefficient * theta_j


def parts_of(fit: Fit, name: Given, reserved: str) -> tuple[str, list[Centred]]:
    """h(x) as a constant and the features' shares, for a function whose name is not `reserved`."""
    if not _is_identifier(name) or f" {name} " in " " + reserved:
        raise DataError(
            f"name is {brief(name)}. Give ASCII letters, digits and underscores that start with a"
            " letter, and are not a word of the language."
        )
    fit.check_one_target()
    features, solution = [Centred(fit, f) for f in range(len(fit.sums.degrees))], fit.solutions()[0]
    intercept = Rational(solution.numerators[0], solution.denominator)
    return literal(sum([feature.coefficients[0] for feature in features], intercept)), features


def horner(coefficients: list[Rational], f: int) -> str:
    """c₁z + c₂z² + … as an expression in the z of feature f. It leaves out c₀.

    >>> horner([Rational(9), Rational(1), Rational(-2)], 0)
    'z0 * (1.0 + z0 * -2.0)'
    """
    text = literal(coefficients[-1])
    for coefficient in reversed(coefficients[1:-1]):
        text = f"({literal(coefficient)} + z{f} * {text})"
    return f"z{f} * {text}"


def literal(value: Rational) -> str:
    return repr(finite(to_float(value), "A number in the predictor"))


def minus(centre: Rational, most: float, spelled: str) -> str:
    """The subtraction of the centre in two steps: `most` of its size, and then any rest.

    >>> minus(Rational(5, 2), 2, "2"), minus(Rational(-1, 4), 0, "0")
    (' - 2 - 0.5', ' + 0.25')
    """
    sign, rest = " + " if centre < 0 else " - ", abs(centre) - most
    return (sign + spelled if most else "") + (sign + literal(rest) if rest else "")


def comment(before: str, name: Optional[str], after: str) -> str:
    """The name on one line and in ASCII, without the * and ? that could end or join C's lines."""
    if name is None:
        return ""
    safe = [c if " " <= c <= "~" and c not in "*?" else f"\\u{ord(c):04x}" for c in name]
    return before + "".join(safe) + after


def _is_identifier(name: Given) -> bool:
    if not isinstance(name, str) or not name[:1].isalpha():
        return False
    return all(c <= "z" and (c.isalpha() or c.isdigit() or c == "_") for c in name)

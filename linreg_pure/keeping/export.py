"""A fit as a few lines of Python, which predict with no package and no imports.

A board's floats may have only seven digits, which cannot even hold a timestamp. So each feature
is measured from a short number near its mean, and for int readings that is exact. It is then
counted in a power of two near its spread, so that no power or coefficient leaves a float's range.
"""

from ..arithmetic.exact import count_of, ratio, to_float
from ..arithmetic.rational import Rational, power_of_two_above, sqrt
from ..errors import finite
from ..estimator.fit import Fit
from ..hard.means import Means, column, hypothesis_of
from ..lesson.vector import add, scale


def source_of(fit: Fit) -> str:
    """The text of a module with predict(x), for one row."""
    means = Means(fit.moments)
    theta = hypothesis_of(fit.solution()).coefficients(means.width)
    constant, j = theta[0], 1
    variables, terms = [], []
    for f, degree in enumerate(means.degrees):
        unit = power_of_two_above([sqrt(means.variance(column(j)))])
        centre = _centre(means.mean(column(j)), unit)
        at_the_centre, *coefficients = _about(theta[j : j + degree], centre, unit)
        constant, j = constant + at_the_centre, j + degree
        note = f"  # {_as_comment(fit.names[f])}" if fit.names else ""
        z = f"z{f}"
        variables.append(f"    {z} = (x[{f}]{_minus(centre)}) / {_float(unit)}{note}")
        terms.append("    y += " + _horner(coefficients, z))
    lines = [
        "def predict(x):",
        f'    """The prediction for one row of {len(terms)} number(s). Give timestamps as ints."""',
    ]
    if len(terms) == 1:
        lines.append("    x = [x] if isinstance(x, (int, float)) else x")
    lines += [f"    if len(x) != {len(terms)}:"]
    lines += [f'        raise ValueError("Give a row of {len(terms)} number(s).")']
    return "\n".join(
        lines + variables + [f"    y = {_float(constant)}"] + terms + ["    return y\n"]
    )


def _centre(mean: Rational, unit: Rational) -> Rational:
    """The multiple of the unit that is nearest to the mean. It is short, so floats can hold it."""
    return unit * count_of(*ratio(mean / unit), exponent=0)


def _about(theta: list[Rational], centre: Rational, unit: Rational) -> list[Rational]:
    """θ₁x + θ₂x² + … as coefficients of 1, z, z², …, where x = centre + unit · z."""
    polynomial = [Rational(0)]
    for coefficient in reversed(theta):  # Horner's rule: add the next θ, and multiply by x
        polynomial[0] += coefficient
        times_z = [Rational(0)] + scale(unit, polynomial)
        polynomial = add(scale(centre, polynomial) + [Rational(0)], times_z)
    return polynomial


def _horner(coefficients: list[Rational], z: str) -> str:
    """c₁z + c₂z² + … as an expression.

    >>> _horner([Rational(1), Rational(-2)], "z")
    'z * (1.0 + z * -2.0)'
    """
    text = _float(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        text = f"({_float(coefficient)} + {z} * {text})"
    return f"{z} * {text}"


def _float(value: Rational) -> str:
    return repr(finite(to_float(value), "A number in the predictor"))


def _minus(centre: Rational) -> str:
    """The subtraction of the centre. Its whole part comes first, as an int, which is exact.

    >>> _minus(Rational(5, 2)), _minus(Rational(-1, 4))
    (' - 2 - 0.5', ' + 0.25')
    """
    sign = " + " if centre < 0 else " - "
    whole, rest = divmod(abs(centre.numerator), centre.denominator)
    parts = [str(whole)] if whole else []
    parts += [_float(Rational(rest, centre.denominator))] if rest else []
    return "".join([sign + part for part in parts])


def _as_comment(name: str) -> str:
    """The name on one line and in ASCII, so that it is only text in any file's encoding."""
    return "".join([c if " " <= c <= "~" else f"\\u{ord(c):04x}" for c in name])

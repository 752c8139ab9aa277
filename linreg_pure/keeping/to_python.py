"""A fit as a few lines of Python, which predict with no package and no imports."""

from ..aliases import Given
from ..estimator.fit import Fit
from .export import comment, horner, literal, minus, parts_of

# The keywords, and the names that the text itself uses.
RESERVED = (
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield float getattr hasattr int isinstance len ValueError "
)


def to_source(fit: Fit, name: Given) -> str:
    constant, features = parts_of(fit, name, RESERVED)
    n = len(features)
    lines = [
        f"def {name}(x):",
        f'    """The prediction for one row of {n} number(s). Give timestamps as ints."""',
    ]
    if n == 1:
        lines += ['    x = [x] if isinstance(x, (int, float)) or getattr(x, "ndim", 1) == 0 else x']
    lines += [
        '    x = [v.item() if hasattr(v, "item") else v for v in x]  # NumPy\'s ints wrap around',
        f"    if len(x) != {n}:",
        f'        raise ValueError("Give a row of {n} number(s).")',
    ]
    for f, feature in enumerate(features):
        # The centre's whole part comes first, as an int, which is exact.
        whole = int(abs(feature.centre.numerator) // feature.centre.denominator)
        shift = minus(feature.centre, whole, str(whole))
        note = comment("  # ", feature.name, "")
        lines.append(f"    z{f} = (x[{f}]{shift}) / {literal(feature.unit)}{note}")
    lines.append(f"    y = {constant}")
    lines += [f"    y += {horner(each.coefficients, f)}" for f, each in enumerate(features)]
    return "\n".join(lines + ["    return y\n"])

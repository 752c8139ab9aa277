"""A fit as one function in C99, which needs no header and is also C++."""

from ..aliases import Given
from ..arithmetic.exact import to_float
from ..estimator.fit import Fit
from .export import comment, horner, literal, minus, parts_of

# The keywords of C, and of the C++ that Arduino compiles.
RESERVED = (
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
    "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double dynamic_cast else "
    "enum explicit export extern false float for friend goto if inline int long main mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true try typedef "
    "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
)


def to_source(fit: Fit, name: Given) -> str:
    constant, features = parts_of(fit, name, RESERVED)
    lines = [
        f"/* The prediction for one row of {len(features)} number(s). */",
        "double " + name + "(const double x[]) {",
    ]
    for f, feature in enumerate(features):
        nearest = abs(feature.centre)
        shift = minus(feature.centre, to_float(nearest), literal(nearest))
        note = comment("  /* ", feature.name, " */")
        lines.append(f"    const double z{f} = (x[{f}]{shift}) / {literal(feature.unit)};{note}")
    lines.append(f"    double y = {constant};")
    lines += [f"    y += {horner(each.coefficients, f)};" for f, each in enumerate(features)]
    return "\n".join(lines + ["    return y;", "}\n"])

"""The terms that people write: a column, a function of one, a whole power, and products a:b.

    term   = factor | factor ":" term
    factor = atom | atom "^" whole number
    atom   = column | ("log" | "log10" | "sqrt") "(" term ")"

A term is parsed into a column's name or a list, which JSON can hold. No text is ever evaluated.
"""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache
from operator import mul
from typing import Any, Optional, Union

from ..aliases import Number, Vector
from ..errors import DataError, brief
from .source import fault

# A name, [function, term], ["^", term, power] or [":", term, term].
Term = Union[str, list[Any]]

FUNCTIONS = {"log": math.log, "log10": math.log10, "sqrt": math.sqrt}
CALL = r"\b(log|log10|sqrt)\s*\("  # the functions that a user may write
MAX_POWER = 30
MAX_OPERATIONS = 30


def parse(text: str, name_of: Callable[[str], Optional[str]]) -> Optional[Term]:
    """The term that a text spells, if any. Wherever `name_of` knows a column, that column wins.

    >>> parse("log(a):b^-2", {"a": "a", "b": "b"}.get)
    [':', ['log', 'a'], ['^', 'b', -2]]
    """

    @cache
    def term(text: str) -> Optional[Term]:
        if found := factor(text):
            return found
        for colon in re.finditer(":", text):
            left = factor(text[: colon.start()])
            if left and (right := term(text[colon.end() :])):
                return [":", left, right]
        return None

    def factor(text: str) -> Optional[Term]:
        if found := atom(text):
            return found
        match = re.fullmatch(r"(.+)\^\s*([+-]?[0-9]{1,9})\s*", text)
        if not match or not (base := atom(match[1])):
            return None
        if not 1 <= abs(power := int(match[2])) <= MAX_POWER:
            raise DataError(f"{brief(text)} needs a power from 1 to {MAX_POWER}, with either sign.")
        return base if power == 1 else ["^", base, power]

    def atom(text: str) -> Optional[Term]:
        if name := name_of(text.strip()):
            return name
        match = re.fullmatch(rf"(?i)\s*{CALL}(.+)\)\s*", text)
        inner = match and term(match[2])
        return [match[1].lower(), inner] if match and inner else None

    return term(text) if sum(map(text.count, ":(^")) <= MAX_OPERATIONS else name_of(text)


def spelled(term: Term) -> str:
    if isinstance(term, str):
        return term
    if term[0] == ":":
        return f"{spelled(term[1])}:{spelled(term[2])}"
    return f"{spelled(term[1])}^{term[2]}" if term[0] == "^" else f"{term[0]}({spelled(term[1])})"


def factors(term: Term) -> list[Term]:
    """The terms whose product this is."""
    return [term[1], *factors(term[2])] if isinstance(term, list) and term[0] == ":" else [term]


def unordered(terms: list[Term]) -> tuple[str, ...]:
    """What the factors of a:b and of b:a have in common."""
    return tuple(sorted(map(spelled, terms)))


def is_power(term: Term) -> bool:
    return isinstance(term, list) and term[0] == "^"


def columns_in(*terms: Optional[Term]) -> list[str]:
    """The names of the columns that some terms use, each once."""
    names: list[str] = []
    for term in filter(None, terms):
        if isinstance(term, str):
            names.append(term)
        else:
            names += columns_in(*term[1:]) if term[0] == ":" else columns_in(term[1])
    return list(dict.fromkeys(names))


def evaluate(term: Term, columns: dict[str, Vector], lines: Sequence[int]) -> Vector:
    """A term of numeric columns, at each row. A value outside its domain is an error."""
    if isinstance(term, str):
        return columns[term]
    values = evaluate(term[1], columns, lines)
    if term[0] == ":":
        return product(term, values, evaluate(term[2], columns, lines), lines)
    if term[0] == "^":
        return _apply(term, pow, lines, _exact(values), [term[2]] * len(values))
    return _apply(term, FUNCTIONS[term[0]], lines, values)


def product(term: Term, left: Vector, right: Vector, lines: Sequence[int]) -> Vector:
    return _apply(term, mul, lines, _exact(left), _exact(right))


def _exact(values: Vector) -> Vector:
    """Whole numbers as ints, whose powers and products are not rounded."""
    return list(map(int, values)) if all(value % 1 == 0 for value in values) else values


def _apply(term: Term, function: Any, lines: Sequence[int], *operands: Vector) -> Vector:
    results: list[Number] = []
    try:
        results.extend(map(function, *operands))
        if all(map(math.isfinite, results)):
            return results
    except (ValueError, ArithmeticError):
        pass
    i = next((i for i, result in enumerate(results) if not abs(result) < 1e308), len(results))
    at = " and ".join(brief(values[i]) for values in operands[: 1 + (function is mul)])
    raise fault(lines[i], f"{spelled(term)} has no finite value at {at}. Choose another term.")

"""The names of the features, and of their terms."""

from ..aliases import Any, Data, Optional
from ..checked import containers
from ..errors import DataError


def names_for(X: Data, given: Any, known: Any) -> Optional[list[str]]:
    """The given names, or else those of X's columns, if any. `known` is any earlier Fit."""
    given = [given] if isinstance(given, (str, int)) else given
    names = containers.names_of(X) if given is None else list(map(str, given))
    if names and known:
        check_names(names, known.names)
    return names


def check_names(names: list[str], known: Optional[list[str]]) -> None:
    """Refuse columns with other names than the known ones, or in another order."""
    expected = known or [str(j) for j in range(len(names))]  # how pandas numbers its columns
    if names != expected and (known or set(names) == set(expected)):
        raise DataError(
            f"The columns are {names!r}, and the model has {expected!r}."
            " Give the same columns in the same order."
        )


def term_names(names: Optional[list[str]], degrees: list[int]) -> list[str]:
    """The intercept, then each power of each feature.

    >>> term_names(["size", "age"], [2, 1])
    ['intercept', 'size', 'size^2', 'age']
    """
    found = ["intercept"]
    for f, degree in enumerate(degrees):
        name = names[f] if names else f"column{f + 1}"
        found += [name] + [f"{name}^{k}" for k in range(2, degree + 1)]
    return found

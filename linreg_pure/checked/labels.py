"""What comes with the numbers: the names of the columns, and the labels of the rows.

Values whose labels disagree are refused and not matched, because only the caller knows whether
the labels or the order is right: an index that was reset on one side still matches, with the wrong
rows.
"""

from ..aliases import Any, Callable, Data, Given, Optional, Shaped
from ..errors import DataError, brief
from ..runtime import load
from .containers import from_array, readable
from .series import rows_alike


class Labels:
    """What a fit keeps of its samples beside their sums.

    `names` are the features', and `targets` those of several targets. `baselines` has, for each
    text column of a table, the level with no indicator of its own. `are_arrays` says whether
    results should be arrays, as the samples were, and `y_is_column` whether y then had two axes.
    """

    def __init__(
        self,
        names: Optional[list[str]] = None,
        baselines: Optional[dict[str, Optional[str]]] = None,
        are_arrays: bool = False,
        y_is_column: bool = False,
        targets: Optional[list[str]] = None,
    ) -> None:
        self.names, self.baselines, self.targets = names, baselines, targets
        self.are_arrays, self.y_is_column = are_arrays, y_is_column

    def after(self, earlier: Optional["Labels"]) -> "Labels":
        """These labels joined to earlier ones, which they must agree with. The earlier win."""
        earlier = earlier or Labels()
        _check_names(self.names, earlier.names)
        _check_names(self.targets, earlier.targets)
        if self.baselines and earlier.baselines and self.baselines != earlier.baselines:
            raise DataError(
                f"The table's baseline levels are {self.baselines}, and the model's are"
                f" {earlier.baselines}. Read it with read_table(path, like=the first table)."
            )
        names, baselines = earlier.names or self.names, earlier.baselines or self.baselines
        first_arrays = earlier if earlier.are_arrays else self
        targets = earlier.targets or self.targets
        return Labels(names, baselines, first_arrays.are_arrays, first_arrays.y_is_column, targets)

    # The shapes of results, which are those that scikit-learn gives.

    def result(self, values: list[Any]) -> Shaped:
        return load("arrays.results").as_array(values) if self.are_arrays else values

    def attribute(self, values: list[Any], dtype: type = float) -> Shaped:
        if self.are_arrays:
            return load("arrays.results").as_array(values, dtype, read_only=True)
        return values

    def predictions(self, rows: list[Any]) -> Shaped:
        found = self.result(rows)
        return found.reshape(len(rows), -1) if self._keeps_axis(found) else found

    def by_target(self, values: list[Any], has_axis: bool) -> Shaped:
        found = self.attribute(values)
        return found if len(values) > 1 or (has_axis and self._keeps_axis(found)) else found[0]

    def _keeps_axis(self, result: Shaped) -> bool:
        """Whether the result has an axis for its one target, as y had. A list never does."""
        return self.y_is_column and not isinstance(result, list)


def labels_in(X: Given, y: Given = None, names: Given = None) -> Labels:
    """The labels of readable samples. Any `names` that are given stand for X's own."""
    if names is not None:
        names = [str(name) for name in ([names] if isinstance(names, (str, int)) else names)]
    elif (name := getattr(X, "series_name", None)) and isinstance(name, str):
        names = [name]
    else:
        names = as_names(getattr(X, "columns", []))
    are_arrays = from_array(X) or from_array(y)
    if from_array(y):
        y_is_column = len(y.shape) == 2
    else:
        y_is_column = isinstance(y, (list, tuple)) and bool(y) and hasattr(y[0], "__len__")
    targets = as_names(y.columns) if from_array(y) and y.width > 1 else None
    baselines = getattr(X, "baselines", None)
    return Labels(names, baselines, are_arrays, are_arrays and y_is_column, targets)


def as_names(labels: Data) -> Optional[list[str]]:
    """Labels as text, or None if they are only 0, 1, 2, …, as pandas gives by default."""
    labels = list(labels)
    return None if labels == list(range(len(labels))) else [str(label) for label in labels]


def _check_names(names: Optional[list[str]], known: Optional[list[str]]) -> None:
    """Refuse columns with other names than the known ones, or in another order."""
    if not names:
        return
    expected = known or [str(j) for j in range(len(names))]  # how pandas numbers its columns
    if names != expected and (known or set(names) == set(expected)):
        raise DataError(
            f"The columns are {names!r}, and the model has {expected!r}."
            " Give the same columns in the same order."
        )


def is_plain(values: Given) -> bool:
    """Whether it is a list of lists or of numbers, and so has no labels to look for."""
    return type(values) is list and bool(values) and type(values[0]) in (list, tuple, float, int)


def new_rows(X: Given, n: int, known: Optional[Labels]) -> tuple[Data, Labels]:
    """X for a fitted model of n features, made readable, and the labels that shape its results."""
    if is_plain(X):
        return X, known or Labels()

    def check(labels: Data) -> None:
        _check_names(as_names(labels), known.names if known else None)

    X = later_rows(X, n, "LinearRegression", check)
    return X, labels_in(X).after(known)


def later_rows(X: Given, n: int, owner: str, check: Callable[[Data], None]) -> Given:
    """X, made readable, for an `owner` that was fitted on n features.

    An iterator cannot be looked at yet. So if its rows turn out to have labels, `check` gets them.
    """
    if hasattr(X, "__next__"):
        return rows_alike(X, check)
    X = readable(X, "X")
    if from_array(X) and X.width != n:
        cure = "Give the same columns that it was fitted on."
        if len(X.shape) == 1:
            cure = "Reshape your data: for a single sample, give [x] and not x."
        raise DataError(  # in scikit-learn's words, which people search for
            f"X has {X.width} features, but {owner} is expecting {n} features as input. {cure}"
        )
    return X


def paired(containers: list[tuple[str, Given]]) -> list[Given]:
    """Each (name, values), made readable. Their rows go together, so any labels must agree."""
    found = [readable(values, name) for name, values in containers]
    labelled = [rows for rows in found if from_array(rows) and rows.index is not None]
    for one, other in zip(labelled, labelled[1:]):
        if len(one) == len(other):  # otherwise, reading them gives a better message
            _check_same_index(one, other)
    return found


def _check_same_index(one: Given, other: Given) -> None:
    if hasattr(one.index, "equals") and one.index.equals(other.index):
        return
    for i, (label, theirs) in enumerate(zip(one.index, other.index)):
        if label not in {theirs}:  # unlike !=, this has an answer for a missing label
            raise DataError(
                f"Row {i + 1} has the label {brief(label)} in {one.name} and {brief(theirs)} in"
                f" {other.name}. If the rows are in the same order and one index was reset, give"
                f" {other.name}.to_numpy(). Only if neither index was reset, and one side was"
                f" sorted or shuffled, give {other.name}.loc[{one.name}.index]."
            )

"""The one place where arrays, frames and sparse matrices become rows. A board never loads it.

No library is imported, and none has a branch of its own. A container is known by what it has:

    __array__   a NumPy array. Whoever makes that has loaded NumPy.
    columns     the names of a frame's columns. Each is read alone, so that it keeps its own type:
                as one array, a column of long ints beside one of floats would lose digits.
    tocsr       a sparse matrix, whose zeros are filled in for one block of rows at a time.
    index       labels for the rows.
"""

import sys
from functools import cached_property

from ..aliases import Any, Array, Given, Iterable, Iterator, Optional, Sequence, Vector
from ..checked.scalars import NUMERIC, digits_of, numbers_of
from ..checked.series import labels_of, rows_alike
from ..errors import DataError
from ..runtime import BLOCK


class ArrayRows:
    """A container's rows as plain finite numbers, with what plain numbers cannot show.

    `name` is the argument's. `columns` has a frame's names, `series_name` that of a series, and
    `index` the rows' labels.
    """

    def __init__(self, container: Array, name: str) -> None:
        self.name, self.index = name, labels_of(container)
        self.columns: list[Given] = []
        self.series_name = container.name if hasattr(type(container), "to_frame") else None
        self._sparse = container.tocsr() if _is_sparse_matrix(container) else None
        if self._sparse is not None:
            self.shape = container.shape
        else:
            self.shape, self.columns, self._arrays = _split(container, name)
        self.width: int = self.shape[1] if len(self.shape) == 2 else 1
        if not self.width:
            raise DataError(
                f"{name} has 0 feature(s) (shape={self.shape}) while a minimum of 1 is required."
                " Give each row at least one number."
            )

    def __len__(self) -> int:
        return int(self.shape[0])

    def __iter__(self) -> Iterator[Given]:
        for block in self.blocks():
            yield from block

    @cached_property
    def digits(self) -> list[Optional[int]]:
        """For each column, the binary digits of its floats, or None for Python's own."""
        if self._sparse is not None:
            return [digits_of(self._sparse.dtype)] * self.width
        return [_digits_in(array) for array in self._arrays]

    def blocks(self) -> Iterator[Sequence[Given]]:
        """The rows, BLOCK at a time. A single column comes as flat lists."""
        for first in range(0, len(self), BLOCK):
            rows = slice(first, first + BLOCK)
            if self._sparse is not None:
                pieces = self._sparse[rows].toarray().T
            else:
                pieces = [array[rows] for array in self._arrays]
            columns = [self._numbers(piece, first, j) for j, piece in enumerate(pieces)]
            yield columns[0] if self.width == 1 else list(zip(*columns))

    def _numbers(self, piece: Array, first: int, j: int) -> Vector:
        """A piece of column j: at once if NumPy can convert it, and otherwise entry by entry."""
        is_numbers = piece.ndim == 1 and _converts_exactly(piece.dtype)
        if is_numbers and sys.modules["numpy"].isfinite(piece).all():
            return _entries(piece.astype(int) if piece.dtype == bool else piece)
        label = self.columns[j] if self.columns else self.series_name or None
        return numbers_of(_entries(piece), self.name, first, j, label)


def as_numpy(container: Array, name: str = "A row") -> Array:
    """The container as a plain NumPy array, in which a masked entry is None."""
    if hasattr(type(container), "tocsr"):
        return container.toarray()
    try:
        array = container.__array__()
    except Exception as error:  # each library has its own
        raise DataError(
            f"{name}, a {type(container).__name__}, gives no NumPy array ({error})."
            " Convert it to lists of numbers."
        ) from error
    numpy = sys.modules["numpy"]
    if isinstance(container, numpy.ndarray) and numpy.any(getattr(container, "mask", False)):
        return numpy.where(container.mask, None, array)
    return numpy.asarray(array)


def precision_of(container: Array) -> Optional[int]:
    """The binary digits of its floats, unless they are those of Python's own."""
    return digits_of(as_numpy(container).dtype)


def row_of(container: Array) -> list[Given]:
    """The entries of one row, not yet checked. A row of a matrix may itself be a 1 × n matrix."""
    array = as_numpy(container)
    is_row = array.ndim < 2 or array.shape[:-1] == (1,)
    return _entries(array.reshape(-1) if is_row else array)


def _entries(array: Array) -> list[Given]:
    entries: list[Given] = array.tolist() if _converts_exactly(array.dtype) else list(array)
    return entries


def _converts_exactly(dtype: Any) -> bool:
    """Whether `tolist` is right. It strips a time of its unit, and cannot hold a longdouble."""
    return bool(dtype.kind in NUMERIC and dtype.itemsize <= 8)


def _is_sparse_matrix(container: Array) -> bool:
    return hasattr(type(container), "tocsr") and len(container.shape) == 2


def _split(container: Array, name: str) -> tuple[tuple[int, ...], list[Given], Sequence[Given]]:
    """The shape, the columns' names if there are any, and each column as a flat array."""
    if isinstance(container, (list, tuple)):
        array, names = _stacked(rows_alike(container)), list(labels_of(container[0]))
    elif named := _named_columns(container):
        arrays = [as_numpy(column, f"Column {label!r} of {name}") for label, column in named]
        return (len(arrays[0]), len(arrays)), [label for label, _ in named], arrays
    else:
        array, names = as_numpy(container, name), []
        if array.ndim == 1 and len(array) and _is_row(array[0]):
            array = _stacked(array)
    if array.ndim not in (1, 2):
        raise DataError(
            f"{name} has shape {array.shape}. Reshape it to one row for each sample, with one"
            " column for each feature."
        )
    return array.shape, names, array.T if array.ndim == 2 else [array]


def _named_columns(container: Array) -> list[tuple[Any, Any]]:
    """(name, column) for each column of a frame or of an array of records. Others have none."""
    if getattr(container, "ndim", 2) == 1 or not hasattr(type(container), "columns"):
        fields = getattr(getattr(container, "dtype", None), "names", None) or []
        return [(field, container[field]) for field in fields]
    if hasattr(type(container), "items"):  # this also tells apart two columns of one name
        return list(container.items())
    names = container.column_names if hasattr(container, "column_names") else container.columns
    return [(name, container[name]) for name in names]


def _is_row(entry: Given) -> bool:
    return isinstance(entry, (list, tuple)) or getattr(entry, "ndim", 0) == 1


def _stacked(rows: Iterable[Given]) -> Array:
    """Separate rows as one array. Rows of different types keep them, as objects."""
    rows = [as_numpy(row) if hasattr(row, "__array__") else row for row in rows]
    types = {getattr(row, "dtype", object) for row in rows}
    return sys.modules["numpy"].array(rows, types.pop() if len(types) == 1 else object)


def _digits_in(array: Array) -> Optional[int]:
    """The fewest binary digits among a column's floats. Objects each have their own type."""
    if array.dtype != object:
        return digits_of(array.dtype)
    numpy = sys.modules["numpy"]
    kinds = [kind for kind in set(map(type, array)) if issubclass(kind, numpy.floating)]
    return min(filter(None, [digits_of(numpy.dtype(kind)) for kind in kinds]), default=None)

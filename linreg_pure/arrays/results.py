"""Results as arrays or frames, for a caller who gave those."""

import sys

from ..aliases import Any, Array, Matrix, Shaped


def as_array(values: list[Any], dtype: type = float, read_only: bool = False) -> Shaped:
    """A NumPy array, or the list itself if a model was unpickled where NumPy is not loaded.

    An attribute is `read_only`, because writing into a copy would silently do nothing.
    """
    numpy = sys.modules.get("numpy")
    if numpy is None:
        return values
    array = numpy.array(values, dtype)
    array.flags.writeable = not read_only
    return array


def as_frame(library: str, rows: Matrix, names: list[str], index: Array) -> Array:
    """A frame of "pandas" or "polars". Only pandas has an index."""
    frame = __import__(library).DataFrame
    if library == "polars":
        return frame(rows, schema=names, orient="row")
    return frame(rows, columns=names, index=index)

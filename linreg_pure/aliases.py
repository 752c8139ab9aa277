"""The names used in type annotations."""

if hasattr(list, "__class_getitem__"):  # whether list[int] means anything here
    from collections.abc import Callable as Callable
    from collections.abc import Iterable as Iterable
    from collections.abc import Iterator as Iterator
    from collections.abc import Sequence as Sequence
    from typing import Any as Any
    from typing import Optional as Optional
    from typing import TypeVar
    from typing import Union as Union

    Number = Any  # a float, an int or a Fraction; no static type covers all three
    Vector = list[Number]
    Matrix = list[Vector]  # a list of rows
    Data = Iterable[Any]  # numbers or rows as a caller gives them, not yet checked
    Given = Any  # one thing as a caller gives it, not yet checked
    Weights = Union[Data, float, None]  # one for each row, or one for all
    Array = Any  # an array, a frame or a sparse matrix, of any library
    Shaped = Any  # a result as a list, or as an array if the input was one
    Saved = dict[str, Any]  # plain JSON data
    Widen = Callable[[Number], Number]  # makes a wide number of any number
    Result = TypeVar("Result")  # a number, a vector or a matrix
else:

    def __getattr__(name: str) -> None:
        """MicroPython never evaluates an annotation, so any value can stand in."""

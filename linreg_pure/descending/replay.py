"""A long sequence that takes no room, for a board's small heap."""

from ..aliases import Any, Callable, Iterator, Vector


class Replay:
    """The first `count` vectors of `begin()`, worked out again whenever they are read.

    >>> squares = Replay(lambda: ([k * k] for k in range(99)), 4)
    >>> len(squares), squares[-1], squares[:2]
    (4, [9], [[0], [1]])
    """

    def __init__(self, begin: Callable[[], Iterator[Vector]], count: int) -> None:
        self.begin, self.count = begin, count

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Vector]:
        for _, vector in zip(range(self.count), self.begin()):
            yield list(vector)

    def __getitem__(self, index: Any) -> Any:
        places: Any = range(self.count)[index]
        if isinstance(places, int):
            return self[places : places + 1][0]
        wanted = set(places)
        steps = zip(range(max(wanted or [-1]) + 1), self)
        found = {k: vector for k, vector in steps if k in wanted}
        return [found[k] for k in places]

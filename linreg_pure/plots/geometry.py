"""Lines in pixels: which part lies in the panel, and which points are worth drawing."""

import math

from ..runtime import MICROPYTHON

if not MICROPYTHON:  # noqa: SIM108, for mypy takes no ternary as an alias
    Points = list[tuple[float, float]]
else:
    Points = list  # type: ignore[misc]

BEYOND = 4  # pixels outside the panel at which a line is cut, so that its end does not show
FAR = 1e15  # a point further out than this is as good as infinitely far


def _inside(start: float, end: float, size: float) -> tuple[float, float]:
    """The shares of the way from start to end between which it lies within 0 … size."""
    low, high = -BEYOND, size + BEYOND
    if start == end:
        return (0, 1) if low <= start <= high else (1, 0)
    first, last = sorted([(low - start) / (end - start), (high - start) / (end - start)])
    return max(first, 0), min(last, 1)


def clipped(points: Points, width: float, height: float) -> list[Points]:
    """The pieces of a line that lie in a box.

    >>> clipped([(0, 0), (0, 208), (8, 208), (8, 0)], 100, 100)
    [[(0, 0), (0.0, 104.0)], [(8.0, 104.0), (8, 0)]]
    """
    points = [(x, max(-FAR, min(y, FAR))) for x, y in points]
    pieces: list[Points] = []
    is_joined = False
    for (x0, y0), (x1, y1) in zip(points, points[1:] or points):
        across, up = _inside(x0, x1, width), _inside(y0, y1, height)
        first, last = max(across[0], up[0]), min(across[1], up[1])
        if first <= last:
            start, end = ((x0 + t * (x1 - x0), y0 + t * (y1 - y0)) for t in (first, last))
            if not is_joined:
                pieces.append([start])
            pieces[-1].append(end)
        is_joined = first <= last == 1
    return pieces


def _apart(a: tuple[float, float], b: tuple[float, float]) -> float:
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


def lengths_along(points: Points) -> list[float]:
    """The length of the line up to each point."""
    lengths = [0.0]
    for a, b in zip(points, points[1:]):
        lengths.append(lengths[-1] + _apart(a, b))
    return lengths


def thinned(points: Points) -> Points:
    """The line without the points that lie within a pixel or so of the one before."""
    kept = points[:1]
    for point in points[1:-1]:
        if _apart(point, kept[-1]) > 1.2:
            kept.append(point)
    return kept + points[-1:]


def spaced(points: Points, gap: float) -> Points:
    """The points that lie at least that gap from the last two that were kept, as in a zigzag."""
    kept: Points = []
    for point in points:
        if all(_apart(point, other) >= gap for other in kept[-2:]):
            kept.append(point)
    return kept


def along(points: Points, gap: int) -> Points:
    """A point in each cell of a grid that the line passes through, and at both its ends."""
    found, line = {}, thinned(points)
    for (x0, y0), (x1, y1) in zip(line, line[1:]):
        count = 1 + int(_apart((x0, y0), (x1, y1)) / gap)
        for k in range(count):
            x, y = x0 + (x1 - x0) * k / count, y0 + (y1 - y0) * k / count
            found[x // gap, y // gap] = x, y
    return list(found.values()) + points[:1] + points[-1:]

"""The few rows that `fit` keeps from a stream of any length, to look at once it has a model."""

import heapq
import math
import random
from operator import mul, sub
from typing import NamedTuple, Optional

from ..aliases import Number, Vector
from ..blocks.predicting import predictions
from ..errors import LinRegError
from ..estimator.fit import DEFAULTS, Fit, Settings
from ..estimator.sums import Sums
from ..files.table import Chunk

FIRST_ROWS = 1000
MAX_ROWS = 5000
MAX_SURPRISES = 500
MAX_GUIDE_TERMS = 100  # with more, solving along the way would take too long


class Sample(NamedTuple):
    line: int
    x: Vector
    y: Number
    weight: Number


def _sample_at(chunk: Chunk, i: int) -> Sample:
    weight = 1 if chunk.weights is None else chunk.weights[i]
    return Sample(chunk.lines[i], [column[i] for column in chunk.columns], chunk.y[i], weight)


class Notable:
    """The rows with the least and the greatest value of each column, and the first rows."""

    def __init__(self) -> None:
        self._first: list[Sample] = []
        self._records: dict[tuple[int, int], tuple[Number, Sample]] = {}

    def add(self, chunk: Chunk) -> None:
        room = FIRST_ROWS - len(self._first)
        self._first += [_sample_at(chunk, i) for i in range(min(room, len(chunk.y)))]
        for j, column in enumerate([*chunk.columns, chunk.y, *filter(None, [chunk.weights])]):
            for sign, value in ((-1, min(column)), (1, max(column))):
                record = self._records.get((j, sign))
                if record is None or sign * value > sign * record[0]:
                    self._records[j, sign] = value, _sample_at(chunk, column.index(value))

    def samples(self, others: list[Sample]) -> list[Sample]:
        """The extreme rows, then some others, and then the first ones, each once."""
        found = [sample for _, sample in self._records.values()] + others + self._first
        return list({sample.line: sample for sample in found}.values())


class Surprises:
    """The rows that the fit so far predicts worst: one from each chunk, and the worst of those.

    A row can sway a long file's fit without being extreme in any one column, but not without being
    far from what the other rows predict. The guide is solved anew whenever the rows have doubled.
    """

    def __init__(self, intercept: bool) -> None:
        self._settings = Settings(["normal_equation", intercept, *DEFAULTS[2:]])
        self._guide: Optional[Fit] = None
        self._due = 1
        self._worst: list[tuple[float, Sample]] = []  # a heap

    def add(self, chunk: Chunk, earlier: Sums) -> None:
        """`earlier` are the sums of the chunks before this one."""
        if earlier.count >= self._due and earlier.width <= MAX_GUIDE_TERMS:
            self._guide, self._due = Fit(self._settings, earlier), 2 * earlier.count
        if self._guide is None:
            return
        try:
            X = chunk.columns[0] if len(chunk.columns) == 1 else list(zip(*chunk.columns))
            (fitted,), _ = predictions(self._guide, X)
            self._keep_the_worst(chunk, list(map(sub, chunk.y, fitted)))
        except (LinRegError, OverflowError):
            self._guide = None  # the rows so far cannot be fitted, and the whole file may yet be

    def _keep_the_worst(self, chunk: Chunk, misses: Vector) -> None:
        if chunk.weights:
            misses = list(map(mul, misses, map(math.sqrt, chunk.weights)))
        worst = max(min(misses), max(misses), key=abs)
        heapq.heappush(self._worst, (abs(worst), _sample_at(chunk, misses.index(worst))))
        if len(self._worst) > MAX_SURPRISES:
            heapq.heappop(self._worst)

    def samples(self) -> list[Sample]:
        """The worst first."""
        return [sample for _, sample in sorted(self._worst, reverse=True)]


class Reservoir:
    """A fair, repeatable choice of at most MAX_ROWS rows."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.count, self._random = 0, random.Random(0).random

    def add(self, chunk: Chunk) -> None:
        for i in range(len(chunk.y)):
            self.count += 1
            if self.count <= MAX_ROWS:
                self.samples.append(_sample_at(chunk, i))
            elif (place := int(self._random() * self.count)) < MAX_ROWS:
                self.samples[place] = _sample_at(chunk, i)
